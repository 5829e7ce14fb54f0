"""Fresh problems, small enough to do by hand. One is kept only if its mistake changes the answer."""

import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tutor.assessment.answers import COLLECTIONS, difference, entries_of, written
from tutor.assessment.parsing import parse_answer
from tutor.course.request import Request
from tutor.patterns.database import Database
from tutor.patterns.itemsets import Itemset, itemset
from tutor.patterns.rules import Split
from tutor.quiz.kinds import KINDS, Kind
from tutor.quiz.marking import Task, conventions, own_convention, possible_mistakes
from tutor.quiz.method import Method
from tutor.quiz.mistakes import MISTAKES
from tutor.quiz.parts import Part
from tutor.quiz.wider_drills import SETUPS, Setup
from tutor.text.words import braces, percent
from tutor.trace.asking import Form


class Size(NamedTuple):
    rows: tuple[int, int]
    items: int
    longest_answer: int


DIFFICULTIES = {"easy": Size((4, 5), 4, 9), "medium": Size((6, 7), 5, 13), "hard": Size((8, 10), 6, 18)}
PATIENCE, MOST_ATTEMPTS = 50, 100_000
MEANINGS = {
    "together": "Of the baskets with {left}, {share} also hold {right}.",
    "reversed": "Of the baskets with {right}, {share} also hold {left}.",
    "cause": "In {share} of cases, buying {left} makes people buy {right}.",
    "later": "{share} of those who buy {left} come back for {right} later.",
}


class Drill(NamedTuple):
    kind: Kind
    request: Request
    task: Task
    part: Part
    answer: Any
    given: str
    """Earlier parts that the problem states."""
    wrong: Any
    """What the mistake that it was made for gives."""

    @property
    def prompt(self) -> str:
        subject = self.part.subject
        return self.kind.prompt.format(braces(subject) if type(subject) is tuple else subject)

    def meanings(self) -> dict[str, str]:
        split = self.part.subject
        share = percent(Method(self.task.problem, own_convention(self.task)).confidence(split))
        return {
            key: text.format(left=braces(split[0]), right=braces(split[1]), share=share)
            for key, text in MEANINGS.items()
        }


def generate(mistake: str, difficulty: str, seed: int, *, is_trap: bool = True) -> Drill:
    """Of the first few problems that show the mistake, it prefers one in which no slip can pass for a mistake."""
    chance = random.Random(f"{mistake} {difficulty} {seed}")
    attempts = (_attempt(mistake, DIFFICULTIES[difficulty], chance, is_trap) for _ in range(MOST_ATTEMPTS))
    fallback = None
    for number, drill in enumerate(attempts):
        if drill and _tells_slips_apart(drill):
            return drill
        fallback = drill or fallback
        if fallback and number >= PATIENCE:
            return fallback
    raise LookupError(f"No {difficulty} problem shows {mistake}")


def _tells_slips_apart(drill: Drill) -> bool:
    """Whether each mistake that changes the answer changes it by more than one entry, or by more than 1."""
    if drill.part.form not in (*COLLECTIONS, Form.COUNT) or drill.part.kind == "tree":
        return True

    def is_one_slip_away(wrong: Any) -> bool:
        if drill.part.form is Form.COUNT:
            return bool(abs(wrong - drill.answer) == 1)
        entries = entries_of(wrong)
        return len({key for key, _ in set(entries) ^ set(drill.answer.items())}) == 1 and len(entries) == len(
            dict(entries)
        )

    convention = own_convention(drill.task)
    methods = (kind(drill.task.problem, convention) for kind in possible_mistakes(drill.task, drill.part))
    wrongs = (variant.work_out(drill.part) for method in methods for variant in method.variants())
    return not is_one_slip_away(drill.wrong) and not any(map(is_one_slip_away, wrongs))


def _attempt(mistake: str, size: Size, chance: random.Random, is_trap: bool) -> Drill | None:
    name = MISTAKES[mistake].drill
    size = size._replace(items=size.items + 2) if name == "items" else size
    kind, database = KINDS[name], _database(size, chance, with_repeat=name == "counts")
    support = (
        f"{chance.choice([25, 30, 35, 40, 45, 50, 60])}%"
        if kind.topic in ("thresholds", "partition")
        else str(chance.choice([2, 3][: 1 + (len(database) > 6)]))
    )
    confidence = chance.choice(["60%", "70%", "75%"]) if kind.algorithm == "rules" else None
    request = Request(kind.algorithm, database, "a drill", support, confidence, kind.settings)
    if len(database.items) < size.items:
        return None
    setup = SETUPS[name](request, chance) if name in SETUPS else Setup(request, None, "")
    request = setup.request
    task = Task(kind.algorithm, request.problem(), kind.settings)
    right = Method(task.problem, own_convention(task))
    subject = setup.subject if name in SETUPS else _subject(kind, right, chance)
    if task.problem.min_count < 2 or subject == ():
        return None
    part = Part(kind.part, subject)
    answer = right.work_out(part)
    if part.form in COLLECTIONS and not 1 + (name != "join") <= len(answer) <= size.longest_answer:
        return None
    wrong = next(MISTAKES[mistake](task.problem, right.convention).variants()).work_out(part)
    if not (name not in _IS_FAIR or _IS_FAIR[name](right, subject)) or _shows(wrong, task, part) != is_trap:
        return None
    given = f"L2: {written(dict.fromkeys(right.level(2)), Form.SETS)}" if name == "join" else setup.given
    return Drill(kind, request, task, part, answer, given, wrong)


# Beyond showing its mistake, a problem must fit its wording.
_IS_FAIR: dict[str, Callable[[Method, Any], bool]] = {
    "useful": lambda right, split: right.is_strong(right.rule(split)),
    "meaning": lambda right, split: right.confidence(split) != right.confidence(Split(*split[::-1])),
}


def _shows(wrong: Any, task: Task, part: Part) -> bool:
    """Whether the mistaken answer is wrong under every valid convention."""
    if part.form is Form.WORD:
        return bool(wrong != Method(task.problem, own_convention(task)).work_out(part))
    database = task.problem.database
    typed = parse_answer(as_typed(wrong, part), part.form, database, part.size)
    rights = (Method(task.problem, convention).work_out(part) for convention in conventions(task, part, {part: typed}))
    return all(difference(typed, right, part.form, len(database)) for right in rights)


def as_typed(answer: Any, part: Part) -> str:
    """As `written`, but a set that is there twice is turned round the second time."""
    if part.form not in COLLECTIONS or isinstance(answer, dict):
        return written(answer, part.form)
    entries = entries_of(answer)
    return written(
        [(key[::-1] if (key, n) in entries[:place] else key, n) for place, (key, n) in enumerate(entries)], part.form
    )


def random_rows(size: Size, items: Sequence[str], chance: random.Random) -> list[list[str]]:
    """Some items are common and some rare, and a row's items stand in no order."""
    odds = {item: chance.uniform(0.25, 0.85) for item in items}
    rows: list[list[str]] = []
    for _ in range(chance.randint(*size.rows)):
        row = [item for item, odd in odds.items() if chance.random() < odd] or [chance.choice(list(odds))]
        rows.append(chance.sample(row, min(len(row), 4)))
    return rows


def _database(size: Size, chance: random.Random, *, with_repeat: bool) -> Database:
    rows = random_rows(size, "ABCDEFGH"[: size.items], chance)
    if with_repeat:
        row = chance.choice(rows)
        row.append(chance.choice(row))
    return Database(rows, [f"T{number}" for number in range(1, len(rows) + 1)])


def _subject(kind: Kind, right: Method, chance: random.Random) -> int | str | Itemset | Split | None:
    """() if the data has none to offer."""
    if not isinstance(kind.subject, str):
        return kind.subject
    if kind.subject == "item":
        return chance.choice(right.order()[1:]) if right.order()[1:] else ()
    sizes = (3,) if kind.subject == "triple" else (2, 3) if len(right.database) > 5 else (2,)
    choices = [items for size in sizes for items in right.own_level(size)]
    if not choices:
        return ()
    items = chance.choice(choices)
    if kind.subject != "rule":
        return items
    consequent = chance.choice(items)
    return Split(itemset(set(items) - {consequent}), (consequent,))
