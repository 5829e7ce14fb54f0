"""`rule-tutor check`: verdicts as text or JSON."""

from collections.abc import Iterator
from typing import Any

from tutor.assessment.answer_file import Section, tidy
from tutor.assessment.homework import Marked, summary_of, summary_of_unread
from tutor.assessment.marking import Verdict
from tutor.course.run import Run
from tutor.quiz.tasks import step_showing
from tutor.render.glyphs import Glyphs
from tutor.text.words import harmless, plural

LINES_QUOTED, LONGEST_QUOTE = 3, 90
HOW_TO_NAME = 'Start each answer with the name of its part, as in L1: {A}:3 {B}:2, and any other line with "# ".'


def marks_as_text(marked: Marked, run: Run, glyphs: Glyphs) -> Iterator[str]:
    lines = [*map(summary_of, marked.verdicts)]
    for section in marked.unread:
        lines += [summary_of_unread(section), *_quoted(section)]
    lines += _ending(marked, run)
    return (glyphs.finish(glyphs.spell(harmless(line))) for line in lines)


def _quoted(section: Section) -> Iterator[str]:
    for number, line in list(section.lines.items())[:LINES_QUOTED]:
        text = tidy(line)
        yield f"{number:>6}: {text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + '…'}"
    if len(section.lines) > LINES_QUOTED:
        yield f"        and {plural(len(section.lines) - LINES_QUOTED, 'more line')}"


def _ending(marked: Marked, run: Run) -> Iterator[str]:
    if marked.is_correct:
        yield "All correct."
    if not marked.verdicts and not marked.unread:
        yield f"There is no answer in it. {HOW_TO_NAME}"
    if marked.unread:
        count = sum(len(section.lines) for section in marked.unread)
        yield f"Not marked: {plural(count, 'line')}. What was not read is neither right nor wrong."
    if any(section.part is None for section in marked.unread):
        yield HOW_TO_NAME
    if first := marked.first_error:
        yield f"The first wrong part is {first.part}. Step {step_showing(first, run)} of the run shows it."


def marks_as_data(marked: Marked, run: Run) -> dict[str, Any]:
    first = marked.first_error
    return {
        "correct": marked.is_correct,
        "first_error": first and _part(first) | {"step": step_showing(first, run)},
        "parts": [_part(verdict) for verdict in marked.verdicts],
        "unread": [
            {"line": number, "text": line, "part": section.part and str(section.part), "reason": section.fault}
            for section in marked.unread
            for number, line in section.lines.items()
        ],
    }


def _part(verdict: Verdict) -> dict[str, Any]:
    return {
        "part": str(verdict.part),
        "correct": not verdict.difference,
        "follows": verdict.follows,
        "convention": verdict.convention,
        "mistakes": [mistake.name for mistake in verdict.mistakes],
        "explanation": verdict.explanation,
    }
