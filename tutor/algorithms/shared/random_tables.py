"""Random tables of attributes, small enough for a drill or an exam."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from random import Random

from tutor.assessment.random_problems import Size, numbered
from tutor.patterns.thresholds import MinSupport
from tutor.toolkit.base import Problem

AGES = range(20, 60)
USUAL_SUPPORT = Fraction(3, 10)
USUAL_CONFIDENCE = Fraction(7, 10)
FEWEST_ROWS = 6
"""A shorter table has too few rows that are alike."""

Cell = str | int | tuple[str, ...]
"""One value, or several."""
Columns = Mapping[str, Sequence[Cell]]


def row_count(size: Size, chance: Random) -> int:
    return max(chance.randint(*size.rows), FEWEST_ROWS)


def random_column(values: Sequence[Cell], rows: int, chance: Random) -> list[Cell]:
    """It has each value at least once."""
    return chance.sample([*values, *chance.choices(values, k=rows - len(values))], rows)


def table_problem(
    columns: Columns,
    settings: Mapping[str, str],
    *,
    min_count: int | None = None,
    min_confidence: Fraction | None = None,
) -> Problem:
    rows = [
        [item for name, cell in zip(columns, cells, strict=True) for item in _items(name, cell)]
        for cells in zip(*columns.values(), strict=True)
    ]
    return Problem(numbered(rows), support_of(min_count or usual_count(len(rows))), min_confidence, settings)


def usual_count(rows: int) -> int:
    return ceil(USUAL_SUPPORT * rows)


def support_of(count: int) -> MinSupport:
    return MinSupport.parse(str(count))


def _items(name: str, cell: Cell) -> list[str]:
    values = cell if isinstance(cell, tuple) else (cell,)
    return [f"{name}={value}" for value in values]
