"""Marks a student's file against their own variant, with partial and follow-through credit."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from tutor.data.errors import InputError
from tutor.data.readers.reading import decoded, load
from tutor.data.words import harmless, listing
from tutor.exam.class_list import file_stem
from tutor.exam.manifest import Exam
from tutor.exam.questions import WORDINGS, Question
from tutor.quiz.answers import COLLECTIONS, difference
from tutor.quiz.homework import read_parts, summary_of
from tutor.quiz.marking import Answers, mark
from tutor.quiz.parts import LABEL, NAME, Part
from tutor.trace.asking import Form
from tutor.trace.recorder import TooLargeError

LARGEST_FILE = 200_000
_QUESTION = re.compile(r"[#*\s]*(?:question|q)\s*(\d{1,3})(?!\d)[.:]?\s*(.*)", re.IGNORECASE)
_SHORT_NAME = re.compile(rf"{LABEL}(?:(base|tids|support|confidence|lift)\s*[:=])?", re.IGNORECASE)
_LIKE_AN_ANSWER = re.compile(r"\{|->|\b[A-Z]+ ?: ?\d")
# What Moodle puts before a file's own name, and a browser after it.
_WRAPPING = re.compile(r".*_assignsubmission_file_| \(\d+\)$")
MOST_REMARKS = 4


class Score(NamedTuple):
    question: int
    part: Part
    out_of: int
    marks: Fraction | None
    """None if the answer could not be read."""
    comment: str
    mistakes: tuple[str, ...] = ()


class Script(NamedTuple):
    """What one student handed in. With no scores, `remarks` says why."""

    student: str
    file: str
    scores: Sequence[Score] = ()
    remarks: Sequence[str] = ()

    @property
    def total(self) -> Fraction:
        return sum((score.marks or Fraction() for score in self.scores), Fraction())

    @property
    def unread(self) -> int:
        """The marks that are left to give by hand."""
        return sum(score.out_of for score in self.scores if score.marks is None)

    @property
    def is_perfect(self) -> bool:
        return bool(self.scores) and all(score.marks == score.out_of for score in self.scores)


def mark_class(exam: Exam, files: Sequence[Path]) -> Iterator[Script]:
    """A script for each student, in the exam's order, and then one for each file that is nobody's."""
    owners = {file_stem(student).casefold(): student for student in exam.variants}
    # A spreadsheet or a student may drop the zeros at the start of an id.
    short = Counter(stem.lstrip("0") for stem in owners)
    owners = {stem.lstrip("0"): student for stem, student in owners.items() if short[stem.lstrip("0")] == 1} | owners
    handed_in: dict[str | None, list[Path]] = {}
    for file in files:
        stems = (
            file_stem(name.strip()).casefold()
            for name in (file.stem, file.name, _WRAPPING.sub("", Path(file.stem).stem))
        )
        handed_in.setdefault(next((owners[stem] for stem in stems if stem in owners), None), []).append(file)
    for student, questions in exam.variants.items():
        own = handed_in.get(student, [])
        names = harmless(listing([file.name for file in own]))
        if len(own) != 1:
            yield Script(student, names, remarks=["Not marked: there are several files." if own else "No file."])
            continue
        try:
            yield _marked(student, names, _text_of(own[0]), questions)
        except InputError as error:
            yield Script(student, names, remarks=[f"Not marked: {harmless(str(error))}"])
    for file in handed_in.get(None, []):
        yield Script("", harmless(file.name), remarks=["Not marked: its name is no student's id."])


def _text_of(file: Path) -> str:
    raw = load(file)
    if len(raw) > LARGEST_FILE or raw.startswith((b"PK\x03\x04", b"%PDF", b"{\\rtf")):
        raise InputError(f"It is not plain text of at most {LARGEST_FILE // 1000} kB.")
    try:
        return decoded(raw, None)[0].removeprefix("\ufeff")
    except InputError:
        raise InputError("It is not plain text.") from None


def _marked(student: str, name: str, text: str, questions: Sequence[Question]) -> Script:
    lines: dict[int, list[tuple[int, str]]] = {}
    current = int(len(questions) == 1)
    for number, line in enumerate(text.splitlines(), 1):
        if heading := _QUESTION.fullmatch(line):
            current = int(heading[1])
            line = heading[2]
        is_known = 1 <= current <= len(questions)
        lines.setdefault(current, []).append((number, _named(line, questions[current - 1]) if is_known else line))
    read = [read_parts(lines.get(number, []), question.task) for number, question in enumerate(questions, 1)]
    remarks = [harmless(" ".join(fault.split())) for _, faults in read for _, fault in faults][:MOST_REMARKS]
    for current, own in lines.items():
        loose = takewhile(lambda entry: not NAME.match(entry[1]), own) if 1 <= current <= len(questions) else own
        strays = (number for number, line in loose if NAME.match(line) or _LIKE_AN_ANSWER.search(line))
        remarks += [f"Line {number} is under no question or part of this paper." for number in islice(strays, 1)]
    if not any(answers for answers, _ in read):
        cause = f"{remarks[0]} Is it for another paper?" if remarks else "It has no answers."
        raise InputError(f'{cause} An answer follows the name of its part, under a line such as "Question 1".')
    if remarks:
        remarks += [f'It has no line "Question {n}".' for n in range(1, len(questions) + 1) if n not in lines]
    scores: list[Score] = []
    for number, (question, (answers, faults)) in enumerate(zip(questions, read, strict=True), 1):
        for part, out_of in question.marks.items():
            # An answer that seems to be missing may be within the text that could not be read.
            if any(part == unread for unread, _ in faults) or (remarks and part not in answers):
                scores.append(Score(number, part, out_of, None, f"? {part} was not read. Mark it by hand."))
            else:
                scores.append(_scored(number, question, part, answers))
    return Script(student, name, scores, remarks)


def _named(line: str, question: Question) -> str:
    """On a paper, its letter or its bare kind is enough to name a part: "(c) 0.86", "lift: 0.86"."""
    found = _SHORT_NAME.match(line)
    if NAME.match(line) or not found:
        return line
    parts = list(question.marks)
    same_kind = [part for part in parts if part.kind == (found[2] or "").lower()]
    lettered = parts[ord(found[1].lower()) - ord("a") :][:1] if found[1] else []
    meant = lettered or same_kind
    return f"{meant[0]}: {line[found.end() :]}" if len(meant) == 1 else line


def _scored(number: int, question: Question, part: Part, answers: Answers) -> Score:
    out_of = question.marks[part]
    if part not in answers:
        return Score(number, part, out_of, Fraction(), f"✗ {part} is not answered.")
    verdict, rows = mark(question.task, part, answers), len(question.request.database)
    share, comment = _share(answers[part], verdict.expected, part, rows), summary_of(verdict)
    if not verdict.difference and share < 1:
        comment += " Figures that were asked for are missing."
    earlier = {other: answer for other, answer in answers.items() if other.turn < part.turn}
    with suppress(TooLargeError, ZeroDivisionError):
        implied = question.method(earlier).work_out(part)
        followed = _share(answers[part], implied, part, rows)
        # An early error that leaves less than half of the work must not earn the whole mark.
        if part.form in COLLECTIONS and 2 * len(implied) < len(verdict.expected):
            followed *= Fraction(2 * len(implied), len(verdict.expected))
        if followed > share and not verdict.follows:
            comment += " It is marked against your earlier answers."
        share = max(share, followed)
    mistakes = tuple(mistake.name for mistake in verdict.mistakes)
    return Score(number, part, out_of, round(share * out_of, 2), comment, mistakes)


def _share(given: Any, expected: Any, part: Part, rows: int) -> Fraction:
    """The right entries, out of those that are expected or extra. One with a wrong or missing figure is half right."""
    if part.form in (Form.NUMBERS, Form.PATH):
        return Fraction(sum(a == b for a, b in zip(given, expected, strict=False)), max(len(given), len(expected), 1))
    found = difference(given, expected, part.form, rows)
    if part.form not in (*COLLECTIONS, Form.TIDS) or not (given or expected):
        return Fraction(not found)
    halves = {entry[0] for entry in found.miscounted}
    if WORDINGS[part.kind].needs_figures:
        halves |= {key for key, figure in given if figure is None and key in expected}
    return (len(expected) - len(found.missing) - Fraction(len(halves), 2)) / (len(expected) + len(found.extra))
