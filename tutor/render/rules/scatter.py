"""The scatter plot: support across and confidence up. It has every rule, since a cell stands for all that are in it."""

from math import ceil, log
from typing import NamedTuple

import numpy as np

from tutor.mining.arrays import Array
from tutor.render.canvas import Canvas
from tutor.render.lines import Line, Span
from tutor.render.rules.choosing import RuleTarget

MARGIN, FOOT = 6, 2
WIDE_RANGE = 20
DENSITIES = {1: "·", 2: "•", 10: "●", 100: "■"}
TICK_GAPS, LEAST_TICK_GAP = 4, 8
LEGEND = "· 1 rule  • 2+  ● 10+  ■ 100+"


class Dot(NamedTuple):
    x: int
    y: int
    rules: int
    first: int
    """The place of its first rule in the list."""
    role: str


class Scatter:
    def __init__(self, support: Array, confidence: Array, lift: Array) -> None:
        self.support = support
        self.confidence = confidence
        self.lift = lift
        self.least, self.most = float(support.min()), float(support.max())
        self.is_logarithmic = self.most > WIDE_RANGE * self.least
        # The axis of confidence ends at multiples of 5%. In the top 5% it starts at a whole percent below the lowest.
        if confidence.min() < 0.95:
            self.lowest = int(confidence.min() * 20) / 20
        else:
            self.lowest = int(confidence.min() * 100 - 1e-9) / 100
        self.highest = max(ceil(confidence.max() * 20) / 20, self.lowest + 0.01)
        self._dots: dict[tuple[int, int], list[Dot]] = {}

    @property
    def x_title(self) -> str:
        return "support, on a log scale" if self.is_logarithmic else "support"

    def cells(self, places: slice, columns: int, rows: int) -> tuple[Array, Array]:
        """Row 0 is at the top."""
        support = self.support[places]
        if self.is_logarithmic:
            across = np.log(support / self.least) / log(self.most / self.least)
        else:
            across = (support - self.least) / (self.most - self.least or 1)
        down = (self.highest - self.confidence[places]) / (self.highest - self.lowest)
        return (across * (columns - 1) + 0.5).astype(np.intp), (down * (rows - 1) + 0.5).astype(np.intp)

    def dots(self, columns: int, rows: int) -> list[Dot]:
        """A dot has the colour of the highest lift in it."""
        if (columns, rows) not in self._dots:
            x, y = self.cells(slice(None), columns, rows)
            keys = y * columns + x
            size = columns * rows
            counts = np.bincount(keys, minlength=size)
            firsts = np.full(size, len(keys))
            lifts = np.zeros(size)
            np.minimum.at(firsts, keys, np.arange(len(keys)))
            np.maximum.at(lifts, keys, self.lift)
            self._dots[columns, rows] = [
                Dot(key % columns, key // columns, int(counts[key]), int(firsts[key]), _lift_role(lifts[key]))
                for key in counts.nonzero()[0].tolist()
            ]
        return self._dots[columns, rows]

    def support_at(self, across: float) -> str:
        span = (
            self.least * (self.most / self.least) ** across
            if self.is_logarithmic
            else self.least + (self.most - self.least) * across
        )
        return f"{100 * span:.3g}%"

    def confidence_at(self, down: float) -> str:
        return f"{100 * (self.highest - (self.highest - self.lowest) * down):.3g}%"


def _lift_role(lift: float) -> str:
    if lift >= 2:
        return "good"
    return "primary" if lift > 1 else "dim"


def scatter_lines(plot: Scatter, selected: int | None, width: int, height: int) -> list[Line]:
    columns, rows = max(width - MARGIN - 3, 2), max(height - FOOT - 1, 2)
    canvas = Canvas(width, rows + FOOT + 1)
    for y in range(rows):
        is_marked = y in (0, rows // 2, rows - 1)
        if is_marked:
            canvas.write(0, y, Span(plot.confidence_at(y / (rows - 1)).rjust(MARGIN - 1), "dim"))
        canvas.stroke(MARGIN - 1, y, "┤" if is_marked else "│", "faint")
    canvas.stroke(MARGIN - 1, rows, "└" + "─" * (columns + 1), "faint")
    for x in range(0, columns, max((columns - 1) // TICK_GAPS, LEAST_TICK_GAP)):
        label = plot.support_at(x / (columns - 1))
        canvas.stroke(MARGIN + 1 + x, rows, "┬", "faint")
        canvas.write(min(MARGIN + x, width - len(label)), rows + 1, Span(label, "dim"))
    for dot in plot.dots(columns, rows):
        glyph = DENSITIES[max(least for least in DENSITIES if least <= dot.rules)]
        canvas.write(MARGIN + 1 + dot.x, dot.y, Span(glyph, f"bold {dot.role}", RuleTarget(dot.first)))
    if selected is not None:
        (x,), (y,) = (own.tolist() for own in plot.cells(slice(selected, selected + 1), columns, rows))
        canvas.stroke(MARGIN + x, y, "▶◆", "changed")
    key = [Span("   lift: ", "dim"), Span("to 1, ", "dim"), Span("above 1, ", "primary"), Span("2 or more", "good")]
    return [*canvas.lines()[:-1], [Span(f" confidence ↑  {plot.x_title} →", "dim"), *key]]
