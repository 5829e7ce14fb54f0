"""`rule-tutor check`: verdicts as text or JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from tutor.course.run import Run
from tutor.quiz.homework import first_error, summary_of
from tutor.quiz.marking import Verdict
from tutor.quiz.showing import step_showing
from tutor.render.glyphs import Glyphs


def marks_as_text(verdicts: Sequence[Verdict], run: Run, glyphs: Glyphs) -> Iterator[str]:
    first = first_error(verdicts)
    ending = (
        f"The first wrong part is {first.part}. Step {step_showing(first, run)} of the run shows it."
        if first
        else "All correct."
    )
    return (glyphs.finish(glyphs.spell(line)) for line in [*map(summary_of, verdicts), ending])


def marks_as_data(verdicts: Sequence[Verdict], run: Run) -> dict[str, Any]:
    first = first_error(verdicts)
    return {
        "correct": first is None,
        "first_error": first and _part(first) | {"step": step_showing(first, run)},
        "parts": [_part(verdict) for verdict in verdicts],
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
