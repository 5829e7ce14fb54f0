"""A homework file: reading it, marking it, and writing the model answer."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from tutor.algorithms.levelwise.dhp_events import Filtered
from tutor.course.run import Run
from tutor.data.database import Database
from tutor.data.errors import InputError
from tutor.data.itemsets import name_order
from tutor.quiz.answers import written
from tutor.quiz.marking import Answers, Task, Verdict, mark, own_convention
from tutor.quiz.method import Convention, Method
from tutor.quiz.parsing import parse_answer
from tutor.quiz.parts import NAME, Part, part_named

MOST_TID_FIELDS = 15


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


def parse_part(part: Part, text: str, task: Task) -> Any:
    if task.results and part not in task.results and part.kind not in ("support", "confidence", "lift"):
        raise InputError(f"{task.algorithm} has no part {part}. It has frequent, rules, support, confidence and lift.")
    if part.kind == "rules" and task.problem.min_confidence is None and not task.results:
        raise InputError("Rules can be checked only against a minimum confidence. Give one, as in -c 70%.")
    return parse_answer(text, part.form, task.problem.database, part.size)


def read_homework(text: str, task: Task) -> Answers:
    answers, faults = read_parts(enumerate(text.splitlines(), 1), task)
    if faults:
        raise InputError(faults[0][1])
    if not answers:
        raise InputError("There is no answer in it. Start each with the name of its part, as in L1: {A}:3 {B}:2")
    return answers


def read_parts(lines: Iterable[tuple[int, str]], task: Task) -> tuple[Answers, list[tuple[Part | None, str]]]:
    """A part starts at its name, and runs on until the next. Lines that start with # are comments.

    It gives the parts that can be read, and a fault for each that cannot.
    """
    sections: dict[Part, tuple[int, list[str]]] = {}
    faults: list[tuple[Part | None, str]] = []
    current: list[str] = []
    for number, line in lines:
        if not line.strip() or line.lstrip().startswith(("# ", "```")):
            continue
        if name := NAME.match(line):
            current, part = [line[name.end() :]], None
            try:
                part = part_named(name, task.problem.database)
                if part in sections:
                    raise InputError(f"{part} was already given on line {sections[part][0]}.")
                sections[part] = (number, current)
            except InputError as error:
                faults.append((part, f"Line {number}: {error}"))
        elif _could_be_answer(line, task.problem.database):
            current.append(line)
    answers = {}
    for part, (number, text) in sections.items():
        try:
            if "".join(text).strip():
                answers[part] = parse_part(part, "\n".join(text), task)
        except InputError as error:
            faults.append((part, f"Line {number}: {error}"))
    return answers, faults


def _could_be_answer(line: str, database: Database) -> bool:
    """A line such as "Thanks" is not. One with a sign, a number or anything like an item may be."""
    if re.search(r"[\d{}()\[\]<>:=⇒→∅]|\bnone\b", line) or any(
        name in line.casefold() for name in database.folded_names if len(name) > 1
    ):
        return True
    letters = {letter for name in database.folded_names for letter in name}
    return any(set(word) <= letters for word in re.findall(r"\w+", line.casefold()))


def mark_homework(task: Task, answers: Answers) -> list[Verdict]:
    methods: dict[Convention, Method] = {}
    return [mark(task, part, answers, methods) for part in sorted(answers, key=lambda part: part.turn)]


def first_error(verdicts: Sequence[Verdict]) -> Verdict | None:
    return next((verdict for verdict in verdicts if verdict.difference), None)


def summary_of(verdict: Verdict) -> str:
    if not verdict.difference:
        return f"✓ {verdict.part} is right{f', by {verdict.convention}' * bool(verdict.convention)}."
    if verdict.follows:
        return f"→ {verdict.part} is wrong, but follows from your earlier answers. {verdict.difference}"
    return f"✗ {verdict.part} is wrong. {verdict.explanation}"
