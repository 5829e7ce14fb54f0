"""Homework: marking what can be read of it, and writing the model answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any, NamedTuple

from tutor.assessment.answer_file import Section, numbered_lines, sections_of
from tutor.assessment.answers import written
from tutor.assessment.doubts import doubt_about, doubt_about_figures
from tutor.assessment.marking import Answers, Marker, Verdict
from tutor.assessment.parts import AnyPart
from tutor.assessment.task import Task
from tutor.patterns.typed import masked
from tutor.text.errors import InputError
from tutor.text.words import EVERY_NAME, listing
from tutor.trace.asking import Form


class Marked(NamedTuple):
    verdicts: Sequence[Verdict] = ()
    unread: Sequence[Section] = ()
    """Neither right nor wrong. Each has its fault."""
    answers: Answers = MappingProxyType({})
    """As they were read, for the parts that have a verdict."""

    @property
    def first_error(self) -> Verdict | None:
        return next((verdict for verdict in self.verdicts if verdict.difference), None)

    @property
    def is_correct(self) -> bool:
        return bool(self.verdicts) and not self.first_error and not self.unread


def model_answer(task: Task) -> Iterator[str]:
    return (f"{part}: {written(task.answer(part), part.form)}" for part in task.solution())


def mark_homework(task: Task, text: str) -> Marked:
    return mark_sections(task, sections_of(numbered_lines(text), task))


def mark_sections(task: Task, sections: Sequence[Section]) -> Marked:
    """A part is wrong only if it was read whole and in one way only. The others are right, or unread."""
    unread = [section for section in sections if section.fault]
    readable: dict[AnyPart, Section] = {}
    answers: dict[AnyPart, Any] = {}
    for section in sections:
        if section.part and not section.fault:
            try:
                answers[section.part] = _parsed(section.part, section.text, task)
                readable[section.part] = section
            except InputError as error:
                unread.append(replace(section, fault=str(error)))
    verdicts = []
    marker = Marker(task, answers)
    for part in list(marker.answers):
        try:
            verdict = marker.mark(part)
            if verdict.difference and (doubt := _doubt(verdict, readable[part], answers, task)):
                raise InputError(doubt)
        except InputError as error:
            unread.append(replace(readable[part], fault=str(error)))
            marker.withdraw(part)
        else:
            verdicts.append(verdict)
    return Marked(verdicts, sorted(unread, key=lambda section: min(section.lines, default=0)), marker.answers)


def _parsed(part: AnyPart, text: str, task: Task) -> Any:
    syllabus = task.syllabus
    kinds = task.vocabulary.kinds
    if part.name not in kinds:
        raise InputError(f"{syllabus.id} has no part {part}. It has {listing(list(kinds), room=EVERY_NAME)}.")
    if part.form is Form.RULES and task.problem.min_confidence is None and syllabus.algorithm.finds_all:
        raise InputError("Rules can be checked only against a minimum confidence. Give one, as in -c 70%.")
    answer = task.read(part, text)
    if part.form is Form.PATH:
        counts = [int(count) for count in re.findall(r":\s*(\d{1,12})", masked(text))]
        if counts and counts != [task.database.item_counts[item] for item in answer]:
            raise InputError("Its counts are not those of its items. Check them, or give the order alone.")
    return answer


def _doubt(verdict: Verdict, section: Section, answers: Answers, task: Task) -> str:
    part = verdict.part
    given = answers[part]
    database = task.database
    if not task.syllabus.owns(part):
        return f"It cannot be checked for {task.syllabus.id}, whose working has no such part in this form."
    if section.gap and verdict.difference.extra:
        return f"It is unclear whether what follows line {section.gap} belongs to it."
    if doubt := part.doubt(given, replace(task.work, given=answers)):
        return doubt
    return doubt_about_figures(section.text, given, verdict.difference, part.form, database) or doubt_about(
        section.text, given, verdict.expected, part.form, part.size
    )


def summary_of(verdict: Verdict) -> str:
    if not verdict.difference:
        convention = f", by {verdict.convention}" if verdict.convention else ""
        return f"✓ {verdict.part} is right{convention}."
    if verdict.follows:
        return f"→ {verdict.part} is wrong, but follows from your earlier answers. {verdict.difference}"
    return f"✗ {verdict.part} is wrong. {verdict.explanation}"


def summary_of_unread(section: Section) -> str:
    first = min(section.lines, default=0)
    last = max(section.lines, default=0)
    place = f"line {first}" if first == last else f"lines {first} to {last}"
    if section.part is None:
        return f"? {place.capitalize()} {'was' if first == last else 'were'} not read. {section.fault}"
    where = f", on {place}," if section.lines else ""
    return f"? {section.part}{where} was not read. {section.fault}"
