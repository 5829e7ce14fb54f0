import subprocess
import sys

import pytest

from tutor.course.lesson import LessonError
from tutor.course.lesson_file import read_lesson
from tutor.render.lines import plain
from tutor.render.prose import emphasised, paragraphs

FRONT = '+++\nalgorithm = "apriori"\nmin_support = "1"\n+++\n'
DATA = "## Data\nT1: a, b\nT2: a\n"


@pytest.fixture
def lesson_of(tmp_path):
    def read(body):
        (tmp_path / "own.md").write_text(FRONT + body, encoding="utf-8")
        return read_lesson(tmp_path / "own.md", None)

    return read


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("one\ntwo\n\n\nthree", ["one two", "", "three"]),
        ("Then:\n- a\ngoes on\n    * b\n\n- c", ["Then:", "• a goes on", "• b", "", "• c"]),
        ("Then:\n3. a\n3) b", ["Then:", "3. a", "3) b"]),
        ("9. a\n10. b", ["9. a", "10. b"]),
        ("The count is\n12. Next", ["The count is 12. Next"]),
        ("1994. Apriori\n+ a\n> b\n### c", ["1994. Apriori + a > b ### c"]),
        ("*a* __b__ `c` [d](e) <f> &amp; \\*", ["*a* __b__ `c` [d](e) <f> &amp; \\*"]),
        ("- " * 12 + "deep", ["• " + "- " * 11 + "deep"]),
    ],
)
def test_pages_know_paragraphs_and_lists_and_show_the_rest_as_typed(typed, shown):
    assert list(map(plain, paragraphs(typed, 60))) == shown


def test_any_pair_of_double_stars_is_bold():
    assert [span.text for span in emphasised("**Note:**text and **支持度：**是") if span.role] == ["Note:", "支持度："]


def test_a_heading_in_a_fence_starts_no_section_and_any_fence_closes_it(lesson_of):
    lesson = lesson_of(f"## C #\n````\n## inside\n~~~\n### deeper\n## Next\n{DATA}")
    assert [(page.title, page.line) for page in lesson.introduction] == [("C #", 5), ("Next", 10)]


def test_an_answer_goes_on_only_while_it_is_indented(lesson_of):
    (concept,) = lesson_of(f"{DATA}## Question: Why?\n- Yes,\n  truly.\n* No. [strictly-above]\nBecause.").concepts
    assert concept.options == {"Yes, truly.": "", "No.": "strictly-above"}
    assert concept.reason == "Because."


def test_a_fault_in_fenced_data_has_the_line_of_the_lesson_file(lesson_of):
    with pytest.raises(LessonError, match=r"own\.md:5: Line 9 has a quotation mark"):
        _ = lesson_of('## Data\nOur shop:\n```csv\na,b\n"c,d\n```\n').database


def test_listing_our_lessons_imports_neither_markdown_nor_progress_bars():
    code = "import sys; from tutor.cli.main import main; main(['list']); print(*sys.modules)"
    words = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split()
    assert b"fp-growth" in words
    assert not {b"markdown_it", b"rich.progress"} & set(words)
