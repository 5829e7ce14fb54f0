"""Random problems that are small enough to do by hand."""

from collections.abc import Callable, Sequence
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from tutor.patterns.database import Database
from tutor.patterns.thresholds import MinSupport, parse_confidence
from tutor.toolkit.base import Problem

MOST_ITEMS_IN_A_ROW = 4
ITEM_ODDS = (0.25, 0.85)
"""Some items are common and some rare."""
PERCENTAGES = (25, 30, 35, 40, 45, 50, 60)
CONFIDENCES = ("60%", "70%", "75%")
MOST_ROWS_FOR_TWO = 6
"""In a table this short, a min_sup of 3 leaves too little to find."""


class Size(NamedTuple):
    rows: tuple[int, int]
    """The fewest and the most."""
    items: int
    longest_answer: int


DIFFICULTIES = {"easy": Size((4, 5), 4, 9), "medium": Size((6, 7), 5, 13), "hard": Size((8, 10), 6, 18)}

Draw = Callable[[Size, Random], Problem | None]
"""Makes a random problem, or None if this try came out badly."""


def random_rows(size: Size, items: Sequence[str], chance: Random) -> list[list[str]]:
    """A row's items stand in no order."""
    odds = {item: chance.uniform(*ITEM_ODDS) for item in items}
    rows: list[list[str]] = []
    for _ in range(chance.randint(*size.rows)):
        row = [item for item, odd in odds.items() if chance.random() < odd] or [chance.choice(list(odds))]
        rows.append(chance.sample(row, min(len(row), MOST_ITEMS_IN_A_ROW)))
    return rows


def numbered(rows: Sequence[Sequence[str]]) -> Database:
    return Database(rows, [f"T{number}" for number in range(1, len(rows) + 1)])


def random_baskets(
    size: Size, chance: Random, *, as_percentage: bool = False, with_confidence: bool = False, with_repeat: bool = False
) -> Problem | None:
    """Its items are A, B, C and so on, and its min_sup comes to 2 or more."""
    rows = random_rows(size, ascii_uppercase[: size.items], chance)
    if with_repeat:
        row = chance.choice(rows)
        row.append(chance.choice(row))
    if as_percentage:
        support = f"{chance.choice(PERCENTAGES)}%"
    else:
        support = chance.choice(["2", "3"] if len(rows) > MOST_ROWS_FOR_TWO else ["2"])
    confidence = parse_confidence(chance.choice(CONFIDENCES)) if with_confidence else None
    problem = Problem(numbered(rows), MinSupport.parse(support), confidence, {})
    if len(problem.database.items) < size.items or problem.min_count < 2:
        return None
    return problem


def with_more_items(size: Size, chance: Random) -> Problem | None:
    """With single items alone to find, the table can have more of them."""
    return random_baskets(size._replace(items=size.items + 2), chance, as_percentage=True)
