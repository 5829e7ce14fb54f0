"""What is known of the items beyond the baskets: their parents, and their prices."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import groupby, pairwise
from typing import Any

from tutor.patterns.taxonomy import ROOTS
from tutor.readers.grid import Grid
from tutor.readers.marks import MISSING
from tutor.readers.side_table import read_side_table
from tutor.text.errors import InputError
from tutor.text.numbers import is_number, read_numbers

Parents = Mapping[str, str | None]
Prices = Mapping[str, Fraction]

HEADER_WITHIN = 8
"""A header is among the first so many rows."""
NAMED_OF_A_CYCLE = 12
_PARENT_HEADERS = {"parent", "category", "ancestor", "group", "department", "level1"}
_CHILD_HEADERS = {"child", "item", "product", "name"}


def read_taxonomy(content: bytes | str) -> Parents:
    """Rows of child,parent, which may go on to the grandparent. Rows about no item of the data do no harm."""
    rows = list(_lineages(read_side_table(content)))
    # NA or None stands for a gap, unless a row of its own shows that it is a name.
    gaps = MISSING - {row[0].casefold() for _, row in rows if row[0].isalpha() and row[1:] != row[:1]}
    spelled: dict[str, str] = {}
    parents: dict[str, tuple[str, int]] = {}
    for line, (first, *above) in rows:
        names = [first, *(name for name in above if name.casefold() not in gaps)]
        names = [spelled.setdefault(name.casefold(), name) for name in names]
        for child, parent in pairwise(names):
            if child == parent and child.casefold() in ROOTS:
                continue  # some databases mark the root as its own parent
            known, known_line = parents.setdefault(child, (parent, line))
            if known != parent:
                raise InputError(
                    f"{child} has two parents: {known} on line {known_line} and {parent} on line {line}. "
                    "Each row is child,parent."
                )
    try:
        TopologicalSorter({child: [parent] for child, (parent, _) in parents.items()}).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        raise InputError(
            f"It has a cycle, from line {parents[cycle[0]][1]}: {' is under '.join(cycle[:NAMED_OF_A_CYCLE])}. "
            "No item can be its own ancestor."
        ) from None
    return {name: parents[name][0] if name in parents else None for name in spelled.values()}


def _lineages(grid: Grid) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and names, from the child upward."""
    heads = [[name.casefold() for name in row] for row in grid.rows[:HEADER_WITHIN]]
    columns = next(filter(None, map(_named_columns, heads)), None)
    is_turned = any(row[0] in _PARENT_HEADERS and row[-1] in _CHILD_HEADERS for row in heads)
    previous: list[str] = []
    for row, line in zip(grid.rows, grid.lines, strict=True):
        if is_turned:
            # A spreadsheet writes a merged cell in its first row only.
            blanks = next(place for place, name in enumerate(row) if name)
            previous = row = previous[:blanks] + row[blanks:]
        if columns:
            row = [row[place] for place in columns if place < len(row)]
        elif is_turned:
            row = row[::-1]
        if len(row) > 2:
            row = [name for name, _ in groupby(row)]
        if any(row):
            yield line, [name for name in row if name]


def _named_columns(header: list[str]) -> list[int]:
    """Where a header says which columns are the child and its parent, others such as notes are no levels."""
    children = [place for place, name in enumerate(header) if name in _CHILD_HEADERS]
    if not children or "parent" not in header:
        return []
    above = [
        place for place, name in enumerate(header) if name != "parent" and ("parent" in name or name in _PARENT_HEADERS)
    ]
    return [children[0], header.index("parent"), *above]


def read_prices(content: bytes | str) -> Prices:
    """Rows of item,price, by the item's name in lower case. Lines above the first price are a title or a header."""
    grid = read_side_table(content)
    headers = ([name.casefold() for name in row] for row in grid.rows[:HEADER_WITHIN])
    header = next((row for row in headers if "price" in row and _CHILD_HEADERS.intersection(row)), ["item", "price"])
    item = next(place for place, name in enumerate(header) if name in _CHILD_HEADERS)
    cost = header.index("price")
    start = next((place for place, row in enumerate(grid.rows) if row[cost:] and is_number(row[cost])), None)
    if start is None:
        raise InputError("It has no prices. Each row is item,price.")
    rows = grid.rows[start:]
    lines = grid.lines[start:]
    width = len(grid.rows[start - 1]) if start and len(grid.rows[start - 1]) > 1 else 2
    for row, line in zip(rows, lines, strict=True):
        if not max(item, cost) < len(row) <= width or not row[item]:
            raise InputError(f"Line {line} is not item,price. A price with a decimal comma needs quotes.")
    numbers, _ = read_numbers([row[cost] for row in rows], lambda place: f"The price on line {lines[place]}")
    prices: dict[str, Fraction] = {}
    for row, line, price in zip(rows, lines, numbers, strict=True):
        if price is None or price < 0 or prices.setdefault(row[item].casefold(), price) != price:
            raise InputError(f"Line {line}: {row[item]} needs one price, of 0 or more.")
    return prices


READERS: dict[str, Callable[[bytes | str], Any]] = {"taxonomy": read_taxonomy, "prices": read_prices}
"""By the name of the option, and of the lesson's section, that gives each."""
