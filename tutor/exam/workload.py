"""How much work a question is, so that all its variants can be made equally hard."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from tutor.assessment.answers import COLLECTIONS
from tutor.assessment.parts import AnyPart, Frequent
from tutor.assessment.task import Task
from tutor.assessment.working import Working
from tutor.patterns.database import Database
from tutor.patterns.itemsets import Counts, level_order
from tutor.toolkit.candidates import next_level
from tutor.toolkit.ordering import by_count


class Workload(NamedTuple):
    """Only the entries are known for a wider problem."""

    candidates: int = 0
    frequent: int = 0
    purchases: int = 0
    prefixes: int = 0
    """Of the sorted rows: the nodes of a prefix tree."""
    entries: int = 0
    """In all the answers together."""

    def distance(self, target: "Workload") -> int:
        return sum(max(abs(own - wanted) - slack, 0) for own, wanted, slack in zip(self, target, SLACK, strict=True))


SLACK = Workload(candidates=0, frequent=0, purchases=1, prefixes=1, entries=1)


def of_the_table(task: Task) -> Workload:
    """All but the entries."""
    database = task.database
    frequent = task.work.of(Frequent())
    own_candidates = task.syllabus.exercises.exam.candidates
    order = by_count(database, [items[0] for items in frequent if len(items) == 1], "name")
    rows = (tuple(item for item in order if item in basket) for basket in database.baskets)
    return Workload(
        own_candidates(task.work) if own_candidates else _level_wise_candidates(database, frequent),
        len(frequent),
        database.item_counts.total(),
        len({row[:length] for row in rows for length in range(1, len(row) + 1)}),
    )


def entries_in(parts: Iterable[AnyPart], work: Working) -> int:
    return sum(len(work.of(part)) for part in parts if part.form in COLLECTIONS)


def _level_wise_candidates(database: Database, frequent: Counts) -> int:
    levels = (list(level) for _, level in groupby(sorted(frequent, key=level_order), key=len))
    return len(database.items) + sum(1 for level in levels for _ in next_level(level, frequent))
