"""A part whose answer is some ranges of one numeric attribute, such as its clusters."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise
from typing import Any

from tutor.assessment.parts import Part
from tutor.assessment.subjects import A_NAME
from tutor.assessment.working import Working
from tutor.patterns.attributes import Numbers
from tutor.patterns.binning import Interval, parse_range
from tutor.patterns.database import Database
from tutor.text.errors import InputError
from tutor.trace.asking import Form

HOW_TO_WRITE = "Write a range from its least value to its greatest, as in 21-26."
_BRACKETED = re.compile(r"\[([^\[\],]+),([^\[\],]+)\]")
_SPACED_DASH = re.compile(r" +(?:to|[-–]|\.\.) +")


class Ranges(Part[str]):
    """A range is known by the values that it holds, so 20-29 is 21-26 if those are the least and the greatest."""

    form = Form.ITEMS
    about = A_NAME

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
        typed = self.intervals(words, work.run)
        right = self.intervals(self.answer(work.run), work.run)
        is_right = right in _half_open_readings(typed, sorted(set(self.column(work.run).known())))
        return self.labels(right if is_right else typed, work.run)

    def names(self, work: Working) -> Database:
        """Every range from one value to another."""
        values = dict.fromkeys(self.column(work.run).known())
        return Database([self.labels(map(Interval._make, combinations_with_replacement(values, 2)), work.run)])

    def event_subject(self) -> str:
        return self.subject


def _half_open_readings(intervals: Sequence[Interval], values: Sequence[Fraction]) -> Iterator[list[Interval]]:
    """In 20-30, 30-40 a value on the border is meant to be in just one range: either the lower or the upper."""
    borders = {lower.high for lower, upper in pairwise(intervals) if lower.high == upper.low}
    above = {value: higher for value, higher in pairwise(values) if value in borders}
    below = {value: lower for lower, value in pairwise(values) if value in borders}
    yield [Interval(above.get(own.low, own.low), own.high) for own in intervals]
    yield [Interval(own.low, below.get(own.high, own.high)) for own in intervals]


def _holding_the_same(label: str, values: Sequence[Fraction], unit: str) -> Interval:
    try:
        typed = parse_range(label, unit)
    except InputError:
        raise InputError(f'"{label}" is not a range. {HOW_TO_WRITE}') from None
    low = values[0] if typed.low is None else typed.low
    high = values[-1] if typed.high is None else typed.high
    held = list(filter(typed.holds, values[bisect_left(values, low) : bisect_right(values, high)]))
    return Interval(held[0], held[-1]) if held else Interval(low, high)
