"""Variants that are all different, equally hard, and hold the chosen traps.

Few random tables meet all that, so each starts as a drill's table and is changed a cell at a time until it does.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import count, islice
from math import ceil
from statistics import median_low
from typing import NamedTuple

from tutor.algorithms.catalog import find_algorithm
from tutor.assessment.answers import COLLECTIONS
from tutor.course.request import Request
from tutor.exam.questions import WORDINGS, Question, exercise_for
from tutor.exam.spread import dealt_figure, subject_with, subjects_by_figure, usual_figures
from tutor.patterns.database import Database
from tutor.patterns.itemsets import itemset
from tutor.patterns.thresholds import exact_percent
from tutor.quiz.drills import DIFFICULTIES, random_rows
from tutor.quiz.method import Method
from tutor.quiz.parts import Part
from tutor.text.errors import InputError
from tutor.text.words import listing
from tutor.toolkit.candidates import join_count

# No I or O, which look like digits, and no L, N, T, X or Y, which stand for other things here.
LETTERS = "ABCDEFGHJKMPRSW"
ROWS = {"easy": 6, "medium": 8, "hard": 10}
LEVELS, LONGEST_ROW = 3, 5
PILOTS, SAMPLES, CHANGES, RESTARTS = 7, 12, 250, 60
USUAL_CONFIDENCE = "70%"

Rows = list[tuple[str, ...]]


class Trap(NamedTuple):
    meaning: str
    is_held: Callable[[Method], bool]


TRAPS = {
    "pruned": Trap(
        "a candidate lost to the subset prune",
        lambda right: join_count(list(right.own_level(2)), overlap=False) > len(right.candidates(3)),
    ),
    "survivor": Trap(
        "a candidate that survives the prune and fails the count",
        lambda right: len(right.candidates(3)) > len(right.own_level(3)),
    ),
    "tie": Trap(
        "two frequent items with the same count",
        lambda right: len(set(right.own_level(1).values())) < len(right.own_level(1)),
    ),
    "threshold": Trap(
        "a support exactly on the threshold",
        lambda right: right.problem.min_support.value * len(right.database) in right.frequent().values(),
    ),
    "low-lift": Trap("a strong rule with a lift below 1", lambda right: bool(right.misleading())),
}


class Workload(NamedTuple):
    candidates: int
    frequent: int
    purchases: int
    nodes: int
    entries: int
    """In all the answers together."""

    def distance(self, target: "Workload") -> int:
        return sum(max(abs(own - wanted) - slack, 0) for own, wanted, slack in zip(self, target, SLACK, strict=True))


SLACK = Workload(candidates=0, frequent=0, purchases=1, nodes=1, entries=1)


class Goal(NamedTuple):
    workload: Workload | None
    figures: Mapping[str, Fraction]
    """For each measure, the answer that some itemset or rule must have."""


class Setter:
    """Sets one question of an exam, in any number of variants."""

    def __init__(self, algorithm: str, difficulty: str, traps: Sequence[str] | None, confidence: str | None) -> None:
        self.algorithm, self.difficulty, self.exercise = algorithm, difficulty, exercise_for(algorithm)
        self.traps = sorted(set(self.exercise.traps if traps is None else traps))
        needs_rules = "low-lift" in self.traps or find_algorithm(algorithm).needs_confidence
        self.confidence = confidence or (USUAL_CONFIDENCE if needs_rules else None)
        self.size = DIFFICULTIES[difficulty]._replace(rows=(ROWS[difficulty],) * 2)
        self.support = self._support()
        self.measures = self.exercise.measures
        if "low-lift" in self.traps and not self.measures:
            self.measures = ("lift",)
        self.taken: set[tuple[tuple[str, ...], ...]] = set()

    def _support(self) -> str:
        """No support can be exactly 30% of 8 rows, so that trap gets the fraction which the same count makes."""
        # In half of the table, a lower share would make a single transaction frequent.
        usual = Fraction(2, 5) if self.algorithm == "partition" else Fraction(3, 10)
        rows = ROWS[self.difficulty]
        return exact_percent(Fraction(ceil(usual * rows), rows) if "threshold" in self.traps else usual)

    def variant(self, seed: int, student: str, number: int) -> Question:
        """The same for the same seed and student, unless an earlier variant happens to have that very table."""
        chance = random.Random(f"{seed} {student} {number}")
        figures = {
            measure: dealt_figure(usual, student, f"{seed} {number} {measure}")
            for measure, usual in self.figures.items()
        }
        tables = self._tables(chance, Goal(self.target, figures))
        rows = next(rows for rows in tables if tuple(sorted(rows)) not in self.taken)
        self.taken.add(tuple(sorted(rows)))
        question = self._question(rows)
        database = question.request.database
        measured = [Part(kind, subject_with(figure, kind, database, chance)) for kind, figure in figures.items()]
        parts = self._parts(question.method(), measured)
        return question._replace(marks={part: WORDINGS[part.kind].marks for part in parts})

    @cached_property
    def pilots(self) -> list[Method]:
        """A few tables that hold the traps. They do not depend on the seed."""
        tables = self._tables(random.Random(self.difficulty), Goal(None, {}))
        return [self._question(next(tables)).method() for _ in range(PILOTS)]

    @cached_property
    def target(self) -> Workload:
        """That of a middling pilot."""
        workloads = list(map(self.workload, self.pilots))
        middle = Workload(*map(median_low, zip(*workloads, strict=True)))
        return min(workloads, key=middle.distance)

    @cached_property
    def figures(self) -> dict[str, list[Fraction]]:
        """For each measure, the answers that tables of the target's workload can be made to have."""
        if not self.measures:
            return {}
        tables = islice(self._tables(random.Random(self.difficulty), Goal(self.target, {})), SAMPLES)
        samples = list(map(Database, tables))
        return {measure: usual_figures(measure, samples) for measure in self.measures}

    def workload(self, right: Method) -> Workload:
        answers = (right.work_out(part) for part in self._parts(right) if part.form in COLLECTIONS)
        return Workload(
            sum(len(right.candidates(k)) for k in range(1, LEVELS + 2)),
            len(right.frequent()),
            right.database.item_counts.total(),
            len(right.tree()),
            sum(map(len, answers)),
        )

    def _tables(self, chance: random.Random, goal: Goal) -> Iterator[Rows]:
        failures = 0
        while failures < RESTARTS:
            letters = sorted(chance.sample(LETTERS, self.size.items + 1))
            rows = list(map(itemset, random_rows(self.size, letters, chance)))
            fault = self._fault(rows, goal)
            for _ in range(CHANGES):
                if not any(fault):
                    break
                changed = _changed(rows, letters, chance)
                if (new_fault := self._fault(changed, goal, fault)) <= fault:
                    rows, fault = changed, new_fault
            failures += any(fault)
            if not any(fault):
                yield rows
        raise InputError(
            f"No {self.difficulty} {self.algorithm} question was found that holds {listing(self.traps) or 'its work'}. "
            "Pick fewer traps, another --difficulty or another -c."
        )

    def _fault(self, rows: Rows, goal: Goal, to_beat: tuple[int, ...] = ()) -> tuple[int, ...]:
        """How far the table is from what is wanted: the gravest and cheapest tests first, and no more than needed."""
        fault: tuple[int, ...] = ()
        for amount in self._shortfalls(rows, goal):
            fault += (amount,)
            if to_beat and fault > to_beat:
                break
        return fault

    def _shortfalls(self, rows: Rows, goal: Goal) -> Iterator[int]:
        right, items = self._question(rows).method(), self.size.items
        yield (size := abs(len(right.database.items) - items - 1) + abs(len(right.own_level(1)) - items))
        yield (depth := abs(next(k for k in count() if not right.own_level(k + 1)) - LEVELS))
        missing = sum(not TRAPS[trap].is_held(right) for trap in self.traps)
        yield (work := 3 * missing + (self.workload(right).distance(goal.workload) if goal.workload else 0))
        if not (size or depth or work):
            yield sum(figure not in subjects_by_figure(kind, right.database) for kind, figure in goal.figures.items())

    def _question(self, rows: Rows) -> Question:
        database = Database(rows, [f"T{number}" for number in range(1, len(rows) + 1)])
        request = Request(self.algorithm, database, "exam", self.support, self.confidence, self.exercise.settings)
        return Question(request, {})

    def _parts(self, right: Method, measured: Sequence[Part] = ()) -> list[Part]:
        parts = self.exercise.parts(right)
        if self.confidence and not self.exercise.measures:
            parts.append(Part("rules"))
        parts += measured
        if "low-lift" in self.traps:
            parts.append(Part("misleading"))
        return parts


def _changed(rows: Rows, letters: Sequence[str], chance: random.Random) -> Rows:
    """An item is added to a row, taken from it, or moved to another."""
    changed, item = list(rows), chance.choice(letters)
    for row in chance.sample(range(len(rows)), chance.choice((1, 2))):
        if 1 <= len(items := set(rows[row]) ^ {item}) <= LONGEST_ROW:
            changed[row] = itemset(items)
    return changed
