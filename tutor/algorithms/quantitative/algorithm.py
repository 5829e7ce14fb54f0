"""Quantitative rules (Srikant and Agrawal, 1996): ranges are made from the data, and mined as items."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import Any

from tutor.patterns.attributes import Numbers, attribute_of
from tutor.patterns.binning import Interval, are_told_apart, equi_depth
from tutor.patterns.itemsets import Counts, Itemset
from tutor.patterns.thresholds import exact_percent
from tutor.text.errors import InputError
from tutor.text.words import listing, percent, plural
from tutor.toolkit.attribute_mining import TARGET, AttributeMining
from tutor.toolkit.levelwise import mine_levels
from tutor.toolkit.settings import Setting, share, whole_number
from tutor.trace.asking import Ask, Form
from tutor.trace.diagrams import NumberLine
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode

INTERVALS = whole_number("intervals", "4", "base intervals for each numeric attribute", 1, 30)
MAX_SUPPORT = share("max_sup", "50%", "neighbours merge while a range has at most this share of the rows")
NUMERIC = Setting("numeric", "", "the attributes to cut, as in age, income; by default all with numbers", str)


class Quantitative(AttributeMining):
    title = "Quantitative rules"
    settings = (INTERVALS, MAX_SUPPORT, NUMERIC, TARGET)
    code = Pseudocode(
        "Quantitative rules",
        """
        base  | cut each numeric attribute, equi-depth
        merge | merge neighbours, up to max_sup
        join  | for each size: join and prune, as Apriori does
        veto  |   skip two ranges of one attribute
        count |   count the other candidates
        keep  |   keep those that reach min_sup
        rule  | test the rules
        """,
    )

    def run(self) -> Counts:
        self.choose_target()
        named = [self.attributes.find(name) for name in self.setting(NUMERIC).split(",") if name.strip()]
        if not (names := named or self.attributes.numeric):
            raise InputError("No column has numbers. For categories alone, use multidimensional.")
        self.ranges: dict[str, list[Interval]] = {}
        columns = [self.attributes.numbers(name) for name in dict.fromkeys(names)]
        self.database = self.attributes.recoded({column.name: self.cut(column) for column in columns})
        return {items: count for level in mine_levels(self) for items, count in level.items()}

    def cut(self, column: Numbers) -> list[list[str]]:
        """For each row, every range that it is in."""
        name, values, total = column.name, column.known(), len(self.database)
        self.trace.spend(8 * total)
        self.trace.phase(name)
        base = equi_depth(values, Fraction(len(values), self.setting(INTERVALS) or 1))
        line = NumberLine(self.trace, f"Ranges of {name}", values)
        keys = [line.add("base", own, own.label(column.unit)) for own in base]
        self.trace.show(self.rows, line)
        self.trace.step("base", BaseCut(name, keys, [own.count(values) for own in base]))
        ranges, most = list(base), self.setting(MAX_SUPPORT)
        has_room = are_told_apart([Interval(a.low, b.high).label(column.unit) for a, b in combinations(base, 2)])
        for start, first in enumerate(base, 1):
            for end, last in enumerate(base[start:], start + 1):
                merged = Interval(first.low, last.high)
                label, count = merged.label(column.unit), merged.count(values)
                key = line.add(label if has_room else f"base {start}-{end}", merged, plural(count, "row"))
                line.spans.mark(key, Mark.KEPT if count <= most * total else Mark.DROPPED)
                self.trace.step("merge", Merged(key, name, label, count, total, most))
                if count > most * total:
                    break
                ranges.append(merged)
        self.ranges[name] = ranges
        self.trace.step("merge", RangesMade(name, len(base), len(ranges) - len(base)))
        self.trace.close(line)
        own_base = cache(lambda value: next(own for own in base if own.high >= value))
        labels = {own: [r.label(column.unit) for r in ranges if r.low <= own.low <= r.high] for own in base}
        return [[] if value is None else labels[own_base(value)] for value in column.values]

    def why_pruned(self, items: Itemset) -> str | None:
        twice = (a for a, b in combinations(map(attribute_of, items), 2) if a == b in self.ranges)
        return next((f"two ranges of {name} say no more than one" for name in twice), None) or super().why_pruned(items)

    def work(self) -> dict[str, Any]:
        return {"ranges": {name: [own.as_json() for own in ranges] for name, ranges in self.ranges.items()}}


@event
class BaseCut(Event):
    in_solution = True
    name: str
    keys: Sequence[Hashable]
    counts: Sequence[int]

    def narrate(self) -> str:
        return (
            f"The values of {self.name} are sorted and cut into {plural(len(self.keys), 'base interval')}, with "
            f"{listing([f'{count:,}' for count in self.counts], room=50)} rows. Equal values stay together."
        )

    def focus(self) -> Sequence[Hashable]:
        return self.keys

    def subject(self) -> str:
        return self.name


@event
class Merged(Event):
    key: Hashable
    name: str
    label: str
    count: int
    transactions: int
    max_support: Fraction

    def ask(self) -> Ask | None:
        prompt = f"Neighbours merge into {self.name} {self.label}. How many rows does that range have?"
        return Ask(prompt, Form.COUNT, self.count, "Add up its base intervals.") if self.transactions <= 40 else None

    def narrate(self) -> str:
        own, most = Fraction(self.count, self.transactions), exact_percent(self.max_support)
        verdict = (
            f"within max_sup {most}, so it is an item too"
            if own <= self.max_support
            else f"above max_sup {most}, so it is no item, and the merging from this start ends"
        )
        share_text = percent(own, self.max_support)
        return (
            f"Neighbours merge into {self.label}, which has {plural(self.count, 'row')} ({share_text}). "
            f"That is {verdict}."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return ((f"{self.name}={self.label}",),)

    def focus(self) -> Sequence[Hashable]:
        return (self.key,)


@event
class RangesMade(Event):
    level = Level.PHASE
    name: str
    base: int
    merged: int

    def narrate(self) -> str:
        return (
            f"{self.name} gives {plural(self.base, 'base interval')} and {plural(self.merged, 'merged range')}. "
            "Each is an item, and a row holds all those that its value is in."
        )

    def subject(self) -> str:
        return self.name
