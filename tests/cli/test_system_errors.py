"""What the operating system refuses gets one message, and costs nobody a file."""

import errno
import io
import os
import shlex
import signal
import stat
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tutor.cli.main import main
from tutor.text import shell

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses Unix rights, links, pipes and signals")

NOBODY = 65534
LESSON = '+++\nalgorithm = "apriori"\nmin_support = "1"\ndata = "{}"\n+++\n'


@contextmanager
def without_privileges():
    """No folder is closed to root."""
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


def is_one_message(result, cause):
    code, out, notes = result
    return (code, out, notes.count("\n")) == (2, "", 1) and cause in notes


def in_a_shell(line):
    done = subprocess.run(f"{shlex.quote(sys.executable)} -m tutor {line}", shell=True, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@pytest.fixture
def odd_paths(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.symlink("loop", "loop")
    os.symlink("loop.md", "loop.md")
    os.mkfifo("pipe")
    Path("plain").write_text("a,b\n")


@pytest.mark.parametrize(
    "command",
    [
        "solve apriori -o {}",
        "solve apriori {} -s 1",
        "solve multilevel plain -s 1 --taxonomy {}",
        "check apriori --answers {}",
        "check --exam {} --answers plain",
        "exam eclat --variants 1 --difficulty easy -o {}",
        "exam eclat --class-list {} -o out",
        "lesson new {}.md",
        "solve {}.md",
        "list {}",
    ],
)
@pytest.mark.parametrize(
    ("path", "cause"), [("loop", "symbolic links"), ("n" * 300, "too long"), ("plain/x", "Not a directory")]
)
def test_a_path_that_cannot_be_used(cli, odd_paths, command, path, cause):
    assert is_one_message(cli(*command.format(path).split()), cause)
    assert sorted(os.listdir()) == ["loop", "loop.md", "pipe", "plain"]


@pytest.mark.parametrize(("data", "cause"), [("loop", "symbolic links"), ("n" * 300, "too long"), ("pipe", "a pipe")])
def test_a_lesson_whose_data_cannot_be_read(cli, odd_paths, data, cause):
    Path("own.md").write_text(LESSON.format(data))
    assert is_one_message(cli("solve", Path("own.md").absolute()), cause)


def test_a_pipe_among_a_folder_s_files_is_reported_and_not_waited_for(cli, tmp_path):
    os.mkfifo(tmp_path / "pipe.md")
    assert is_one_message(cli("list", tmp_path), "a pipe")
    assert "pipe.md: not marked. It is a pipe" in cli("check", "apriori", "--answers", tmp_path)[1]


def test_a_folder_that_may_not_be_entered_and_a_file_that_may_not_be_written(cli):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)
        (folder / "closed").mkdir(0)
        (folder / "data").write_text("a,b\n")
        (folder / "protected").write_text("precious")
        (folder / "protected").chmod(0o444)
        command = ("solve", "apriori", folder / "data", "-s", 1, "--force", "-o")
        assert cli(*command, "-")[0] == 0  # its modules are loaded while they may still be read
        with without_privileges():
            results = [cli(*command, folder / target) for target in ("closed/out", "protected")]
        assert all(is_one_message(result, "Permission denied") for result in results)
        assert (folder / "protected").read_text() == "precious"


def test_the_longest_name_can_be_written(cli, tmp_path):
    assert cli("solve", "apriori", "-o", tmp_path / ("n" * 255))[0] == 0
    assert [len(path.name) for path in tmp_path.iterdir()] == [255]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve apriori > /dev/full", "No space left"),
        ("--version > /dev/full", "No space left"),
        ("lesson steps apriori >&-", "Cannot write the output"),
        ("solve apriori - -s 1 <&-", "standard input"),
        ("quiz lift <&- > /dev/null", "Cannot read the answers"),
    ],
)
def test_a_full_or_closed_stream(line, cause):
    if "/dev/full" in line and not os.path.exists("/dev/full"):
        pytest.skip("this system has no full device")
    code, _, notes = in_a_shell(line)
    assert (code, notes.count("rule-tutor:"), cause in notes, "Error" in notes) == (2, 1, True, False)


def test_notes_that_cannot_be_written_cost_no_result():
    code, out, _ = in_a_shell("solve apriori --format answers 2>&-")
    assert (code, out[:4]) == (0, "C1: ")


@pytest.mark.parametrize(("platform", "number"), [("linux", errno.EPIPE), ("win32", errno.EINVAL)])
def test_a_reader_that_leaves_ends_the_command_quietly_with_its_own_code(monkeypatch, capsys, file, platform, number):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(number, os.strerror(number))

    answers = str(file("L3: none"))
    main(["check", "apriori", "--answers", answers])
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Closed())
        patch.setattr(sys, "platform", platform)
        code = main(["check", "apriori", "--answers", answers])
    assert (code, "rule-tutor:" in capsys.readouterr().err) == (1, False)


def test_a_replaced_file_keeps_its_rights_and_its_links(cli, file, tmp_path):
    key = file("earlier", "key.md")
    key.chmod(0o640)
    (tmp_path / "link.md").symlink_to(key)
    assert cli("solve", "apriori", "-o", tmp_path / "link.md", "--force")[0] == 0
    assert (stat.S_IMODE(key.stat().st_mode), key.read_text()[:2]) == (0o640, "# ")


def test_an_exam_is_drafted_where_it_will_stand_and_gets_the_usual_rights(cli, tmp_path, monkeypatch):
    moves, replace = [], os.replace
    monkeypatch.setattr(os, "replace", lambda old, new: (moves.append((Path(old), Path(new))), replace(old, new)))
    cli("exam", "eclat", "--variants", 1, "--difficulty", "easy", "-o", tmp_path / "exam")
    assert len(moves) == 4 and all(old.parent == new.parent for old, new in moves)
    (tmp_path / "usual").write_text("")
    assert {new.stat().st_mode for _, new in moves} == {(tmp_path / "usual").stat().st_mode}


@pytest.mark.parametrize(
    "command",
    [
        "solve apriori plain -s 1 -o plain --force",
        "mine plain -s 1 -o ./plain --force",
        "check apriori --answers plain -o plain --force",
        "check --exam exam --answers . -o plain --force",
        "check --exam exam --answers in -o m.csv --tally m.csv",
    ],
)
def test_a_result_never_replaces_its_source_or_another_result(cli, odd_paths, command):
    code, _, notes = cli(*command.split())
    assert code == 2 and ("both name" in notes or "what this command reads" in notes)
    assert Path("plain").read_text() == "a,b\n"


@pytest.mark.parametrize("command", ["solve apriori -o out.txt", "exam eclat --variants 3 --difficulty easy -o a/b"])
@pytest.mark.parametrize("number", [signal.SIGTERM, getattr(signal, "SIGHUP", None)])
def test_being_told_to_end_while_writing_leaves_nothing(tmp_path, monkeypatch, command, number):
    def signalled(*_):
        assert list(tmp_path.rglob("*.part"))
        signal.raise_signal(number)

    if signal.getsignal(number) != signal.SIG_DFL:
        pytest.skip("the tests were started with this signal ignored")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tutor.cli.printing.record_with_progress", signalled)
    monkeypatch.setattr("tutor.cli.exam.as_manifest", signalled)
    with pytest.raises(SystemExit) as ending:
        main(command.split())
    assert (ending.value.code, os.listdir()) == (128 + number, [])


@pytest.mark.parametrize("name", ["fig.tex", "talk.pptx", "notes.ipynb", "sheet.ods", "a.yaml"])
def test_an_ending_that_promises_another_format_is_refused(cli, tmp_path, name):
    assert is_one_message(cli("solve", "apriori", "-o", tmp_path / name), f"cannot write {Path(name).suffix}")
    assert cli("solve", "apriori", "-o", tmp_path / name, "--format", "text")[0] == 0


@pytest.mark.parametrize(("name", "start"), [("a.htm", "<!"), ("a.MARKDOWN", "# "), ("s-0.5", "Ap"), ("a.log", "Ap")])
def test_other_endings(cli, tmp_path, name, start):
    cli("solve", "apriori", "-o", tmp_path / name)
    assert (tmp_path / name).read_text().lstrip().startswith(start)


@pytest.mark.parametrize("value", ["Sheet 1", "a,b", "it's", "R&D", "5$ `x`", 'a "b"', "-1", "(x)", "a\\b", "名 字"])
def test_a_suggested_option_reaches_the_program_whole(value):
    typed = shell.shell_option("sheet", value)
    words = subprocess.run(f"printf '%s\\n' {typed}", shell=True, capture_output=True, text=True).stdout.splitlines()
    assert words in (["--sheet", value], [f"--sheet={value}"])


def test_windows_shells_get_double_quotes(monkeypatch):
    assert shell.shell_word("Sheet 1") == '"Sheet 1"'
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        word = shell.shell_word(r"C:\My data\5$.md")
    assert word == r'"C:\My data\5$.md"'


def test_what_xml_forbids_never_reaches_it(cli, file, tmp_path):
    odd = "x\ufffey\uffff"
    cli("explore", file(f"{odd},b\n{odd},b\n"), "-s", 1, "-o", tmp_path / "graph.svg")
    ids = file(f"id\n{odd}\n", "ids.csv")
    cli("exam", "eclat", "--class-list", ids, "--title", odd, "--format", "moodle", "-o", tmp_path)
    for name in ("graph.svg", "moodle.xml"):
        assert "x\\ufffe" in "".join(ElementTree.parse(tmp_path / name).getroot().itertext())
