"""Cuts an answer file into sections. No line that looks like an answer is left out of them."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from tutor.assessment.line_kinds import (
    is_bare_answer,
    is_date,
    looks_like_answer,
    may_add_to_an_answer,
    restates_the_question,
    starts_something_else,
    tells_of_working,
)
from tutor.assessment.parts import AnyPart
from tutor.assessment.task import Task
from tutor.patterns.database import Database
from tutor.text.errors import InputError

COMMENT = "# "
Line = tuple[int, str]
"""Its number, and its text as written."""
NO_NAME = "It looks like an answer, but does not start with a part's name and a colon."


@dataclass
class Section:
    """The lines of one answer. With a `fault` it cannot be marked."""

    part: AnyPart | None
    text: str = ""
    lines: dict[int, str] = field(default_factory=dict)
    """As they were written, by number."""
    fault: str = ""
    gap: int | None = None
    """A blank line, a rule or a comment between its entries. What follows it may be another list."""


def numbered_lines(text: str) -> list[Line]:
    return list(enumerate(re.split("\r\n?|\n", text.removeprefix("\ufeff")), 1))


def tidy(line: str) -> str:
    return " ".join(line.replace("：", ": ").split())


def sections_of(lines: Iterable[Line], task: Task) -> list[Section]:
    """A part starts at its name, and runs on until the next, or until a heading. `# ` starts a comment."""
    blocks: list[list[Line]] = [[]]
    for number, written in lines:
        if task.vocabulary.name_in(tidy(written)):
            blocks.append([])
        blocks[-1].append((number, written))
    sections = []
    loose = [blocks[0]]
    for block in blocks[1:]:
        section, rest = _named(block, task)
        sections.append(section)
        loose.append(rest)
    given = {section.part for section in sections if section.text}
    rows = {tid: row for row, tid in enumerate(task.problem.database.tids)}

    def is_stray(line: str, looks_like: Callable[[str, Database], bool]) -> bool:
        if line.startswith(COMMENT):
            return _is_only_answer(line.removeprefix(COMMENT), given, task)
        return bool(line) and looks_like(line, task.database) and not restates_the_question(line, task.problem, rows)

    for place, block in enumerate(loose):
        looks_like = may_add_to_an_answer if place else looks_like_answer
        if strays := {number: written for number, written in block if is_stray(tidy(written), looks_like)}:
            sections.append(Section(None, lines=strays, fault=NO_NAME))
    sections = [section for section in sections if section.text or section.fault]
    _refuse_repeats(sections)
    return sections


def _is_only_answer(comment: str, given: Collection[AnyPart | None], task: Task) -> bool:
    """In Markdown, `# L2: …` is a heading and no comment. Beside another L2 it is an earlier try."""
    name = task.vocabulary.name_in(comment)
    with suppress(InputError):
        return bool(name and comment[name.end :].strip() and name.part(task.database) not in given)
    return False


def _named(block: list[Line], task: Task) -> tuple[Section, list[Line]]:
    """The section that the block's first line names, and the lines that are not its own."""
    first = tidy(block[0][1])
    database = task.database
    name = task.vocabulary.name_in(first)
    assert name
    section = Section(None, lines=dict(block[:1]))
    try:
        section.part = name.part(database)
    except InputError as error:
        section.fault = str(error)
        return section, block[1:]
    opening = first[name.end :].strip()
    entries = [opening] if opening else []
    others: list[Line] = []
    remark = gap = None
    for place, (number, written) in enumerate(block[1:], 1):
        line = tidy(written)
        if not line:
            gap = gap or number
            continue
        is_comment = line.startswith((COMMENT, "```"))
        is_bare = not is_comment and is_bare_answer(line, database) and not is_date(line)
        if not is_bare and starts_something_else(line, section.part, task.vocabulary):
            others += block[place:]
            break
        if is_bare or (not is_comment and may_add_to_an_answer(line, database)):
            if entries and remark:
                section.fault = f"Line {remark} stands between its entries, and may change what the later ones mean."
            if entries:
                section.gap = section.gap or gap
            entries.append(line)
            section.lines[number] = written
            remark = gap = None
        elif tells_of_working(line) if is_comment else re.search(r"\w", line):
            remark = remark or number
        else:
            gap = gap or number
        if is_comment:
            others.append((number, written))
    if remark and not entries:
        section.fault = f"Line {remark} has no answer that can be read."
    section.text = "\n".join(entries)
    return section, others


def _refuse_repeats(sections: list[Section]) -> None:
    """Nothing shows which of two answers to one part is meant."""
    by_part: dict[AnyPart, list[Section]] = {}
    for section in sections:
        if section.part:
            by_part.setdefault(section.part, []).append(section)
    for first, *others in by_part.values():
        for other in others:
            first.fault = other.fault = f"It is given twice, on lines {min(first.lines)} and {min(other.lines)}."
