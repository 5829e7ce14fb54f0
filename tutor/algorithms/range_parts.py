"""A part whose answer is some ranges of one numeric attribute, such as its clusters."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise
from typing import Any

from tutor.assessment.parts import Part
from tutor.assessment.subjects import A_NAME
from tutor.assessment.working import Working
from tutor.patterns.attributes import Numbers
from tutor.patterns.binning import Interval, Range, parse_range
from tutor.patterns.database import Database
from tutor.text.errors import InputError
from tutor.text.numbers import decimal
from tutor.trace.asking import Form

HOW_TO_WRITE = "Write a range from its least value to its greatest, as in 21-26."
_BRACKETED = re.compile(r"\[([^\[\],]+),([^\[\],]+)\]")
_SPACED_DASH = re.compile(r" +(?:to|[-–]|\.\.) +")


class Ranges(Part[str]):
    """A range is known by the values that it holds, so 20-29 is 21-26 if those are the least and the greatest."""

    form = Form.ITEMS
    about = A_NAME
    may_overlap = False

    def column(self, run: Any) -> Numbers:
        column: Numbers = run.attributes.numbers(run.attributes.find(self.subject))
        return column

    def labels(self, intervals: Iterable[Interval], run: Any) -> tuple[str, ...]:
        unit = self.column(run).unit
        return tuple(dict.fromkeys(own.label(unit) for own in intervals))

    def intervals(self, labels: Iterable[str], run: Any) -> list[Interval]:
        """The ones that those stand for, the lowest first."""
        column = self.column(run)
        values = column.known()
        return sorted(_holding_the_same(label, values, column.unit) for label in labels)

    def read(self, text: str, work: Working) -> tuple[str, ...]:
        """As in `21-26, 30`, `[21,26] [30,30]` or `age=21-26; age=30`."""
        text = re.sub(rf"{re.escape(self.subject)} *=", " ", text, flags=re.IGNORECASE)
        text = _BRACKETED.sub(lambda ends: f" {ends[1].strip()}..{ends[2].strip()} ", text)
        words = re.findall(r'[^\s,;{}"]+', _SPACED_DASH.sub("..", text).rstrip(". "))
        if [word.casefold() for word in words] == ["none"]:
            return ()
        if not words or re.search(r"\{[^{}]*,", text):
            raise InputError(HOW_TO_WRITE)
        if not self.may_overlap:
            _refuse_shared_borders(words, self.column(work.run))
        return self.labels(self.intervals(words, work.run), work.run)

    def names(self, work: Working) -> Database:
        """Every range from one value to another."""
        values = dict.fromkeys(self.column(work.run).known())
        return Database([self.labels(map(Interval._make, combinations_with_replacement(values, 2)), work.run)])

    def event_subject(self) -> str:
        return self.subject


def _range(label: str, unit: str) -> Range:
    try:
        return parse_range(label, unit)
    except InputError:
        raise InputError(f'"{label}" is not a range. {HOW_TO_WRITE}') from None


def _refuse_shared_borders(labels: Sequence[str], column: Numbers) -> None:
    """In 20-30, 30-40, 40-50 a value on a border is meant to be in just one range, and nothing says which."""
    neighbours = list(pairwise(_range(label, column.unit) for label in labels))
    if all(lower.high == upper.low != upper.high for lower, upper in neighbours):
        values = set(column.known())
        for lower, upper in neighbours:
            if upper.low is not None and upper.low in values and lower.holds(upper.low):
                raise InputError(f"It is unclear which range has {decimal(upper.low)}. {HOW_TO_WRITE}")


def _holding_the_same(label: str, values: Sequence[Fraction], unit: str) -> Interval:
    typed = _range(label, unit)
    low = values[0] if typed.low is None else typed.low
    high = values[-1] if typed.high is None else typed.high
    held = list(filter(typed.holds, values[bisect_left(values, low) : bisect_right(values, high)]))
    return Interval(held[0], held[-1]) if held else Interval(low, high)
