"""Homework: marking what can be read of it, and writing the model answer."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from types import MappingProxyType
from typing import Any, NamedTuple

from tutor.algorithms.dhp.events import Filtered
from tutor.assessment.answer_file import Section, numbered_lines, sections_of
from tutor.assessment.answers import written
from tutor.assessment.doubts import doubt_about, doubt_about_figures
from tutor.assessment.parsing import parse_answer
from tutor.course.run import Run
from tutor.patterns.itemsets import name_order
from tutor.patterns.typed import masked
from tutor.quiz.marking import Answers, Marker, Task, Verdict, own_convention
from tutor.quiz.method import Method
from tutor.quiz.owners import is_part_of
from tutor.quiz.parts import Part
from tutor.text.errors import InputError
from tutor.trace.asking import Form

MOST_TID_FIELDS = 15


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


def task_of(run: Run, fixed: Collection[str]) -> Task:
    if not run.algorithm.finds_all:
        results = {Part("frequent"): run.itemsets, Part("rules"): {rule.split: rule.confidence for rule in run.rules}}
        return Task(run.request.algorithm, replace(run.problem, database=run.database), results=results)
    failed = (e.candidate for e in run.trace.events(Filtered) if e.total < e.min_count and len(e.candidate) > 2)
    return Task(run.request.algorithm, run.problem, fixed, frozenset(failed))


def parts_of_run(run: Run) -> list[Part]:
    """The parts of the model answer."""
    work = run.algorithm.work() if run.algorithm.finds_all else {}
    parts = [Part("buckets")] * ("buckets" in work)
    parts += [Part(kind, int(k)) for k in work.get("candidates", ()) for kind in "CL"]
    if "bases" in work:
        parts += [Part("order"), Part("tree"), *(Part("base", item) for item in work["bases"])]
    if "tids" in work:
        parts += [Part("tids", items) for items in run.itemsets]
    parts += [Part("FP", number) for number in range(1, len(work.get("parts", ())) + 1)]
    parts += [Part("frequent")] * (not work.get("candidates")) + [
        Part(kind) for kind in ("closed", "maximal") if kind in work
    ]
    return parts + [Part("rules")] * (run.problem.min_confidence is not None or bool(run.rules))


def parts_to_offer(run: Run) -> list[Part]:
    """The fields of a form, which must not give away how far the levels go, the item order or the frequent pairs."""
    parts = [part for part in parts_of_run(run) if part.kind != "tids"]
    if not run.algorithm.finds_all:
        return parts
    if levels := max(part.size for part in parts):
        parts += [Part(kind, k) for k in range(levels + 1, max(levels + 1, 4) + 1) for kind in "CL"]
    if "tids" in run.algorithm.work():
        items = [items[0] for items in run.itemsets if len(items) == 1]
        parts += [Part("tids", some) for size in (1, 2, 3) for some in combinations(items[:8], size)][:MOST_TID_FIELDS]
    parts += [Part(kind) for kind in ("frequent", "closed", "maximal")]
    return sorted(dict.fromkeys(parts), key=lambda part: (part.turn, name_order(str(part))))


def model_answer(run: Run) -> Iterator[str]:
    task = task_of(run, ())
    method = Method(run.problem, own_convention(task))
    answers = {part: task.results[part] if task.results else method.work_out(part) for part in parts_of_run(run)}
    return (f"{part}: {written(answer, part.form)}" for part, answer in answers.items())


def mark_homework(task: Task, text: str) -> Marked:
    return mark_sections(task, sections_of(numbered_lines(text), task.problem))


def mark_sections(task: Task, sections: Sequence[Section]) -> Marked:
    """A part is wrong only if it was read whole and in one way only. The others are right, or unread."""
    unread = [section for section in sections if section.fault]
    readable: dict[Part, Section] = {}
    answers: dict[Part, Any] = {}
    for section in sections:
        if section.part and not section.fault:
            try:
                answers[section.part] = _parsed(section.part, section.text, task)
                readable[section.part] = section
            except InputError as error:
                unread.append(replace(section, fault=str(error)))
    verdicts = []
    marker = Marker(task, answers)
    for part in sorted(answers, key=lambda part: part.turn):
        try:
            verdict = marker.mark(part)
            if verdict.difference and (doubt := _doubt(verdict, readable[part], answers[part], task)):
                raise InputError(doubt)
        except InputError as error:
            unread.append(replace(readable[part], fault=str(error)))
            marker.withdraw(part)
        else:
            verdicts.append(verdict)
    return Marked(verdicts, sorted(unread, key=lambda section: min(section.lines, default=0)), marker.answers)


def _parsed(part: Part, text: str, task: Task) -> Any:
    if task.results and part not in task.results and part.kind not in ("support", "confidence", "lift"):
        raise InputError(f"{task.algorithm} has no part {part}. It has frequent, rules, support, confidence and lift.")
    if part.form is Form.RULES and task.problem.min_confidence is None and not task.results:
        raise InputError("Rules can be checked only against a minimum confidence. Give one, as in -c 70%.")
    database = task.problem.database
    answer = parse_answer(text, part.form, database, part.size)
    if part.kind == "order":
        counts = [int(count) for count in re.findall(r":\s*(\d{1,12})", masked(text))]
        if counts and counts != [database.item_counts[item] for item in answer]:
            raise InputError("Its counts are not those of its items. Check them, or give the order alone.")
    return answer


def _doubt(verdict: Verdict, section: Section, given: Any, task: Task) -> str:
    part, database = verdict.part, task.problem.database
    if not is_part_of(part, task.algorithm):
        return f"It cannot be checked for {task.algorithm}, whose working has no such part in this form."
    if section.gap and verdict.difference.extra:
        return f"It is unclear whether what follows line {section.gap} belongs to it."
    if part.kind == "base" and given and all(part.subject in path for path, _ in given):
        return f"Each of its paths has {part.subject} itself. Give only what is above it."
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
    first, last = min(section.lines, default=0), max(section.lines, default=0)
    place = f"line {first}" if first == last else f"lines {first} to {last}"
    if section.part is None:
        return f"? {place.capitalize()} {'was' if first == last else 'were'} not read. {section.fault}"
    where = f", on {place}," if section.lines else ""
    return f"? {section.part}{where} was not read. {section.fault}"
