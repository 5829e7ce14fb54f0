"""ARCS (Lent, Swami and Widom, 1997): bin two numbers, find the strong cells, and merge them into rectangles."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import floor
from typing import Any, NamedTuple

from tutor.algorithms.arcs import events
from tutor.algorithms.arcs.events import Cell, Tally
from tutor.patterns.attributes import Numbers, attribute_of
from tutor.patterns.binning import Interval, are_told_apart, round_width
from tutor.patterns.itemsets import Counts, Item, Itemset, itemset
from tutor.patterns.rules import Rule, Split
from tutor.text.errors import InputError
from tutor.text.words import listing, plural
from tutor.toolkit.attribute_mining import AttributeMining
from tutor.toolkit.settings import Setting, positive_numbers
from tutor.trace.diagrams import Matrix
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import Row

AXES = Setting("axes", "", "two numeric attributes, as in age, income; by default the first two", str)
GOAL = Setting("goal", "", "the right side, as in buys=TV; by default the last category's commonest value", str)
WIDTHS = positive_numbers("widths", "the width of a bin on each axis, as in 1, 10; by default about seven bins")
MOST_BINS, USUAL_BINS = 40, 8
SEARCHES_SHOWN = 3


class Axis:
    """A bin has its lower end and not its upper. For whole numbers in bins of 1, it is just that number."""

    def __init__(self, column: Numbers, width: Fraction | None) -> None:
        known = column.known()
        self.name, self.unit = column.name, column.unit
        self.is_whole = all(value.denominator == 1 for value in set(known))
        self.width = width or max(round_width(known[-1] - known[0], USUAL_BINS), Fraction(self.is_whole))
        self.is_by_ones = self.is_whole and self.width == 1
        self.first = floor(known[0] / self.width)
        self.size = floor(known[-1] / self.width) - self.first + 1
        if self.size > MOST_BINS:
            raise InputError(f"That width cuts {self.name} into {self.size:,} bins, and the most is {MOST_BINS}.")
        bins = {value: floor(value / self.width) - self.first for value in set(known)}
        self.bins = [None if value is None else bins[value] for value in column.values]

    def label(self, bins: range) -> str:
        low, high = ((self.first + end) * self.width for end in (bins.start, bins.stop))
        return Interval(low, high - 1 if self.is_by_ones else high).label(self.unit)

    @cached_property
    def labels(self) -> list[str]:
        return [self.label(range(number, number + 1)) for number in range(self.size)]

    def headings(self) -> list[str]:
        return self.labels if are_told_apart(self.labels) else [f"bin {n}" for n in range(1, self.size + 1)]


class Rectangle(NamedTuple):
    columns: range
    rows: range

    def cells(self) -> list[Cell]:
        return [(column, row) for row in self.rows for column in self.columns]


def bit_op(strong: Collection[Cell], height: int) -> Iterator[Rectangle]:
    """From each row, AND the rows above it into a mask, one at a time. Its longest run of ones is a rectangle."""
    bitmap = [0] * (height + 1)
    for column, row in strong:
        bitmap[row] |= 1 << column
    for start in range(height):
        mask, end = bitmap[start], start + 1
        while mask:
            run = max(re.finditer("1+", f"{mask:b}"[::-1]), key=lambda ones: len(ones[0]))
            yield Rectangle(range(*run.span()), range(start, end))
            mask, end = mask & bitmap[end], end + 1


class Plane(Matrix):
    legend = "rows with it/all  ✓ strong  A: in rule A"

    def text(self, row: Row) -> str:
        return f"{row.value.hits}/{row.value.rows}" if row.value.rows else "·"


class ARCS(AttributeMining):
    title = "ARCS"
    settings = (AXES, GOAL, WIDTHS)
    needs_confidence = True
    costs = ()
    code = Pseudocode(
        "ARCS",
        """
        bins   | cut two numeric attributes into bins
        fall   | put each row in its cell of the grid
        test   | a cell is strong if its rule is
        search | while any is left: find the rectangles
        merge  |   the largest is one rule; clear it
        """,
    )

    def run(self) -> Counts:
        self.x, self.y, self.goal = *self.choose_axes(), self.choose_goal()
        self.trace.phase("grid")
        title = f"{self.y.name} by {self.x.name}: {self.goal}"
        self.grid = Plane(self.trace, title, self.x.headings(), self.y.headings(), is_upward=True)
        self.grid.cells.fill({(column, row): Tally() for row in range(self.y.size) for column in range(self.x.size)})
        self.trace.show(self.rows, self.grid)
        by_ones = [axis.name for axis in (self.x, self.y) if axis.is_by_ones]
        self.trace.step("bins", events.Binned(self.x.name, self.x.size, self.y.name, self.y.size, self.goal, by_ones))
        self.fill_grid()
        self.rectangles = self.merge(self.strong_cells())
        self.database = self.attributes.recoded(
            {self.x.name: self.labels(self.x, 0), self.y.name: self.labels(self.y, 1)}
        )
        return {(items := self.split(own).items): self.count(items) for own in self.rectangles}

    def fill_grid(self) -> None:
        baskets, distinct = self.database.baskets, self.rows.order
        times = Counter(map(frozenset, baskets))
        for block in self.trace.blocks(len(distinct)):
            for row in distinct[block.start : block.stop]:
                column, line, count = self.x.bins[row], self.y.bins[row], times[frozenset(baskets[row])]
                cell = None if column is None or line is None else (column, line)
                if cell:
                    hits, rows = self.grid.cells[cell]
                    self.grid.cells[cell] = Tally(hits + count * (self.goal in baskets[row]), rows + count)
            has_goal = self.goal in baskets[row]
            self.trace.step(
                "fall", events.Fell(row, count, cell, self.cell_name(cell), self.goal, has_goal, len(block))
            )
        self.trace.step("fall", events.GridFilled(sum(bool(own.rows) for own in self.grid.cells.values())))

    def strong_cells(self) -> set[Cell]:
        self.trace.phase("cells")
        self.trace.show(self.grid)
        threshold, strong = self.problem.min_confidence or Fraction(), set()
        for cell, tally in list(self.grid.cells.items()):
            if tally.rows:
                is_strong = tally.hits >= self.min_count and Fraction(*tally) >= threshold
                strong |= {cell} if is_strong else set()
                self.grid.cells.mark(cell, Mark.KEPT if is_strong else Mark.DROPPED)
                split = self.split(Rectangle(*(range(end, end + 1) for end in cell)))
                self.trace.step("test", events.CellTested(cell, split, tally, self.min_count, threshold))
        self.trace.step("test", events.CellsFound(len(strong)))
        return strong

    def merge(self, strong: set[Cell]) -> list[Rectangle]:
        self.trace.phase("merge")
        rectangles: list[Rectangle] = []
        cells = len(strong)
        while strong:
            found = list(bit_op(strong, self.y.size))
            self.trace.spend(20 * len(found) + len(strong))
            for own in found if len(rectangles) < SEARCHES_SHOWN and len(found) > 1 else ():
                self.trace.step(
                    "search", events.Masked(own.cells(), self.y.label(own.rows), len(own.columns), len(own.rows))
                )
            largest = max(found, key=lambda own: len(own.columns) * len(own.rows))
            rectangles.append(largest)
            name = chr(ord("A") + (len(rectangles) - 1) % 26)
            for cell in largest.cells():
                strong.remove(cell)
                self.grid.cells.mark(cell, Mark.KEPT, name)
            tally = Tally(*map(sum, zip(*(self.grid.cells[cell] for cell in largest.cells()), strict=True)))
            self.trace.step("merge", events.Clustered(name, largest.cells(), self.split(largest), tally))
        self.trace.step("merge", events.ClusteringEnded(cells, len(rectangles)))
        return rectangles

    def choose_axes(self) -> tuple[Axis, Axis]:
        named = [self.attributes.find(name) for name in self.setting(AXES).split(",") if name.strip()]
        names, widths = named or self.attributes.numeric[:2], self.setting(WIDTHS)
        if len(set(names)) != 2 or len(names) != 2:
            numeric = listing(self.attributes.numeric) or "none"
            raise InputError(f"ARCS needs two columns of plain numbers for its axes, and this table has {numeric}.")
        if len(widths) not in (0, 2):
            raise InputError("Give a width for each of the two axes, as in widths=1,10.")
        self.axis_names, columns = names, list(map(self.attributes.numbers, names))
        x, y = (Axis(own, widths[place].like(own) if widths else None) for place, own in enumerate(columns))
        return x, y

    def choose_goal(self) -> Item:
        others = [name for name in self.attributes.names if name not in self.axis_names]
        others.sort(key=lambda name: name not in self.attributes.numeric)
        if self.setting(GOAL):
            goal = self.database.find(re.sub(" *= *", "=", self.setting(GOAL), count=1))
        else:
            common = (
                item for item, _ in self.database.item_counts.most_common() if [attribute_of(item)] == others[-1:]
            )
            goal = next(common, "")
        if attribute_of(goal) not in others:
            raise InputError("ARCS needs a third attribute for the right side of its rules, as in goal=buys=TV.")
        return goal

    def split(self, rectangle: Rectangle) -> Split:
        sides = (f"{axis.name}={axis.label(bins)}" for axis, bins in zip((self.x, self.y), rectangle, strict=True))
        return self.split_kind(itemset(sides), (self.goal,))

    def cell_name(self, cell: Cell | None) -> str:
        if cell is None:
            return ""
        return f"{self.x.name} {self.x.labels[cell[0]]}, {self.y.name} {self.y.labels[cell[1]]}"

    def labels(self, axis: Axis, side: int) -> list[list[str]]:
        """For each row, its bin and the sides of the rectangles that hold it."""
        spans = [*(range(n, n + 1) for n in range(axis.size)), *(own[side] for own in self.rectangles)]
        by_bin = [list(dict.fromkeys(axis.label(span) for span in spans if n in span)) for n in range(axis.size)]
        return [[] if number is None else by_bin[number] for number in axis.bins]

    def find_rules(self, found: Counts) -> list[Rule]:
        return [self.rule(self.split(own)) for own in self.rectangles]

    def why_not(self, items: Itemset) -> str | None:
        return f"ARCS reports only the largest rectangles of strong cells, each with {self.goal}"

    def rule_verdict(self, split: Split) -> str | None:
        cells = (own for own in self.trace.events(events.CellTested) if own.split == split)
        if any(self.split(own) == split for own in self.rectangles):
            return None
        return next((own.narrate() for own in cells), f"{self.split_kind(*split)} is no cell or rectangle of the grid.")

    def conclusion(self, rules: Sequence[Rule]) -> str:
        if not rules:
            return "No cell is strong, so there is no rule. Try wider bins, or lower thresholds."
        return f"The result is {plural(len(rules), 'rule')}, one for each rectangle."

    def work(self) -> dict[str, Any]:
        cells = self.grid.cells
        return {
            "cells": [
                {
                    "x": self.x.labels[x],
                    "y": self.y.labels[y],
                    **own._asdict(),
                    "strong": cells.mark_of((x, y)) is Mark.KEPT,
                }
                for (x, y), own in cells.items()
                if own.rows
            ]
        }
