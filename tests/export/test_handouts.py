import csv
import io
import sys
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from tests.support import LESSON_IDS, lesson
from tutor.export import pdf, web_player
from tutor.export.markdown import as_markdown
from tutor.export.solution import solution_as_document
from tutor.export.web import as_html
from tutor.trace.events import Level

HOSTILE = ["<script>x</script>", "a|b", "**y**", "`z```", "[l](u)", '#read("x")', "$x$", "&amp;", "a\\b", "_u_"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, text):
        self.texts.append(text)


def pdf_text(path):
    return "".join("".join(page.extract_text().split()) for page in PdfReader(path).pages)


@pytest.fixture
def hostile(file):
    text = io.StringIO()
    csv.writer(text).writerows(
        [["TID", "Item"], *([tid, item] for n, item in enumerate(HOSTILE) for tid in (n, n + 1))]
    )
    return ["fp-growth", file(text.getvalue()), "--layout", "long", "-s", "1", "-c", "100%"]


@pytest.fixture(scope="module")
def printer():
    return pdf.Printer()


@pytest.mark.parametrize("name", LESSON_IDS)
def test_every_lesson_prints_its_result_in_every_format(name, printer):
    run = lesson(name)
    result = next(run.trace.steps[n - 1].event.narrate() for n in run.trace.find("Finished"))
    markdown = (
        MarkdownIt("commonmark")
        .enable("table")
        .render("\n".join(as_markdown(solution_as_document(run, can_draw=False))))
    )
    document = solution_as_document(run, can_draw=True)
    for html in (markdown, as_html(document), web_player.steps_as_html(run, Level.PHASE)):
        assert result in "".join(Page(html).texts)
    assert "".join(result.split())[:25] in pdf_text(io.BytesIO(printer.pdf(document)))


def test_trees_are_drawn_and_tables_are_tables(cli):
    page = Page(cli("solve", "fp-growth", "--format", "html")[1])
    assert {"svg", "table", "path"} <= set(page.tags) and "I2:3" in page.texts
    markdown = cli("solve", "fp-growth", "--format", "md")[1]
    assert "| T100 | I1 I2 I5 |" in markdown and "┴" in markdown


def test_names_stay_text(cli, hostile, tmp_path):
    markdown = (
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(cli("solve", *hostile, "--format", "md")[1])
    )
    for html in (markdown, cli("solve", *hostile, "--format", "html")[1]):
        page = Page(html)
        assert not {"script", "a", "em"} & set(page.tags)
        assert set(HOSTILE) <= set(page.texts)
    assert Page(cli("trace", *hostile, "--format", "html")[1]).tags.count("script") == 2
    assert cli("solve", *hostile, "-o", tmp_path / "s.pdf")[0] == 0
    assert [name for name in HOSTILE if name not in pdf_text(tmp_path / "s.pdf")] == []


def test_a_character_with_no_font_is_reported_and_nothing_is_written(cli, file, tmp_path):
    code, _, notes = cli("solve", "apriori", file("a\u0378,b\na\u0378,b"), "-s", "2", "-o", tmp_path / "s.pdf")
    assert code == 2 and "No font on this computer has" in notes
    assert [path.name for path in tmp_path.iterdir()] == ["baskets.csv"]


def test_without_typst_the_message_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    code, out, notes = cli("solve", "apriori", "--format", "pdf")
    assert (code, out) == (2, "") and 'pip install ".[pdf]"' in notes


def test_runs_past_the_limits_are_refused(cli, monkeypatch):
    monkeypatch.setattr(web_player, "MOST_STEPS", 20)
    monkeypatch.setattr(pdf, "MOST_ROWS", 20)
    assert "--detail phase" in cli("trace", "apriori", "--format", "html")[2]
    assert cli("trace", "apriori", "--format", "html", "--detail", "phase")[0] == 0
    assert "at most 20" in cli("solve", "apriori", "--format", "pdf")[2]
