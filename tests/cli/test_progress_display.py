import io
import sys

import pytest

from tutor.cli import progress

SHOW_CURSOR, ERASE_LINE = "\x1b[?25h", "\x1b[2K"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def terminal(monkeypatch):
    def attach():
        monkeypatch.setattr(sys, "stderr", Terminal())
        return sys.stderr

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "PATIENCE", -1)
    return attach


def test_the_line_is_plain_text_and_is_wiped_even_on_ctrl_c(capsys, terminal):
    screen = terminal()
    with pytest.raises(KeyboardInterrupt), progress.progress_line("Mining") as show:
        show("[bold] first")
        print("a result")
        show("[/] second")
        raise KeyboardInterrupt
    _, found, after = screen.getvalue().rpartition("Mining: [/] second. Ctrl-C stops.")
    assert found and SHOW_CURSOR in after and after.endswith(ERASE_LINE)
    assert capsys.readouterr().out == "a result\n"


@pytest.mark.parametrize("is_ascii", [False, True])
def test_the_bar_counts_what_is_taken(terminal, is_ascii):
    screen = terminal()
    with progress.progress_bar("abc", "Setting", is_ascii=is_ascii) as letters:
        assert list(letters) == ["a", "b", "c"]
    assert "3 of 3" in screen.getvalue()
    assert screen.getvalue().isascii() == is_ascii


def test_a_pipe_gets_no_progress(capsys, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", -1)
    with progress.progress_line("Mining") as show, progress.progress_bar("ab", "Setting", is_ascii=False) as letters:
        for letter in letters:
            show(letter)
    assert capsys.readouterr().err == ""
