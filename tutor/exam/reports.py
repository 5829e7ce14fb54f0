"""A class's marks and mistakes, as CSV, JSON or feedback."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from tutor.exam.grading import Score, Script
from tutor.exam.manifest import Exam
from tutor.text.spreadsheet import csv_lines
from tutor.text.words import listing, plural


class Tally(NamedTuple):
    mistake: str
    students: list[str]


def tally(scripts: Sequence[Script]) -> list[Tally]:
    """The commonest first. An answer that several mistakes would give counts for each of them."""
    makers: dict[str, list[str]] = {}
    for script in scripts:
        for mistake in _mistakes(script):
            makers.setdefault(mistake, []).append(script.student)
    return sorted((Tally(*entry) for entry in makers.items()), key=lambda entry: -len(entry.students))


def marks_as_csv(exam: Exam, scripts: Sequence[Script]) -> Iterator[str]:
    questions = next(iter(exam.variants.values()))
    parts = [
        f"{number}{chr(ord('a') + place)} {part if isinstance(part.subject, int) else part.name} ({marks})"
        for number, question in enumerate(questions, 1)
        for place, (part, marks) in enumerate(question.marks.items())
    ]
    out_of = sum(sum(question.marks.values()) for question in questions)

    def row(script: Script) -> list[object]:
        marks = [_figure(score.marks) for score in script.scores] or [None] * len(parts)
        total = _figure(script.total) if script.scores else None
        words = ["; ".join(_mistakes(script)), " ".join(script.remarks)]
        return [script.student, script.file, total, out_of, script.unread or None, *marks, *words]

    return csv_lines(
        [["id", "file", "total", "out of", "to mark by hand", *parts, "mistakes", "remarks"], *map(row, scripts)]
    )


def tally_as_csv(scripts: Sequence[Script]) -> Iterator[str]:
    rows = ([mistake, len(students), " ".join(students)] for mistake, students in tally(scripts))
    return csv_lines([["mistake", "students", "ids"], *rows])


def marks_as_data(scripts: Sequence[Script]) -> dict[str, Any]:
    def part(score: Score) -> dict[str, Any]:
        return score._asdict() | {"part": str(score.part), "marks": _figure(score.marks)}

    students = [
        {
            "id": script.student,
            "file": script.file,
            "total": _figure(script.total) if script.scores else None,
            "to_mark_by_hand": script.unread,
            "parts": list(map(part, script.scores)),
            "remarks": script.remarks,
        }
        for script in scripts
    ]
    return {"students": students, "mistakes": [entry._asdict() for entry in tally(scripts)]}


def feedback(scripts: Sequence[Script]) -> Iterator[str]:
    for script in scripts:
        who = script.student or script.file
        if not script.scores:
            yield f"{who}: {script.remarks[0]}"
            continue
        by_hand = f", and {script.unread} to mark by hand" if script.unread else ""
        yield f"{who}: {_figure(script.total)} of {sum(score.out_of for score in script.scores)}{by_hand}"
        for score in script.scores:
            marks = "?" if score.marks is None else _figure(score.marks)
            yield f"  Q{score.question}  {f'{marks}/{score.out_of}':<7} {score.comment}"
        yield from (f"  {remark}" for remark in script.remarks)


def summary(scripts: Sequence[Script]) -> Iterator[str]:
    totals = [script.total for script in scripts if script.scores and not script.unread]
    absent = [script.student for script in scripts if not script.file]
    mean = f", with a mean of {_figure(sum(totals) / Fraction(len(totals)))}" if totals else ""
    missing = f" No file from {listing(absent)}." if absent else ""
    yield f"{plural(len(totals), 'file')} marked in full{mean}.{missing}"
    if partly := [script.file for script in scripts if script.unread]:
        yield f"Marked in part, with the rest left to mark by hand: {listing(partly)}."
    yield from (f"{script.file}: {remark}" for script in scripts if script.file for remark in script.remarks)
    if mistakes := tally(scripts):
        yield "Mistakes, by the number of students who made them:"
        yield from (f"{len(students):>5}  {mistake}" for mistake, students in mistakes)


def _mistakes(script: Script) -> list[str]:
    return list(dict.fromkeys(mistake for score in script.scores for mistake in score.mistakes))


def _figure(marks: Fraction | None) -> float | None:
    if marks is None:
        return None
    return int(marks) if marks.denominator == 1 else round(float(marks), 2)
