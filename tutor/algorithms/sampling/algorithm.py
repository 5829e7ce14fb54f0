"""Sampling (Toivonen, 1996), which slide A15 names.

S is what is frequent in a sample. Its negative border is the minimal itemsets outside it: if none of those is frequent
in the database, nothing was missed.
"""

import random
from collections.abc import Collection, Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil

from tutor.patterns.itemsets import Counts, Itemset, immediate_subsets, level_order
from tutor.patterns.thresholds import exact_percent
from tutor.text.errors import InputError
from tutor.text.words import agree, braces, listing, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.candidates import join_count, next_level
from tutor.toolkit.counting import keep_frequent, scan
from tutor.toolkit.local_mining import explodes, mine_part
from tutor.toolkit.settings import Setting, whole_number
from tutor.toolkit.tables import ITEMSET, TALLY, CountTable, basket_table
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Table

MOST_PER_SCAN = 5_000
"""Growing the border until it is stable can explode, so past this many itemsets it goes on after another scan."""


def _seeds(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not 1 <= len(words) <= 5 or not all(word.isdecimal() and len(word) < 16 for word in words):
        raise InputError("Give a whole number, or up to five with commas between them.")
    return [int(word) for word in words]


SEED = Setting("seed", "1", "which sample is drawn; several, as in 1,2, draw in turn", _seeds)
SAMPLE = whole_number("sample", "", "how many transactions to draw: by default half", 1, 10**9)
LOWERED = whole_number("lowered", "80", "the sample's threshold, as a percentage of min_sup", 1, 100)


class Sampling(Algorithm):
    title = "Sampling"
    settings = (SEED, SAMPLE, LOWERED)
    costs_note = "The sample adds to the rows read, and is not a scan."
    code = Pseudocode(
        "Sampling",
        """
        draw   | draw a sample of D; lower min_sup for it
        mine   | S ← the itemsets frequent in the sample
        border | border ← those just outside S
        scan   | scan D: count S and the border
        keep   | keep those that reach min_sup
        lucky  | if none of the border is frequent: done
        grow   | else: grow the border, and scan again
        """,
    )

    def run(self) -> Counts:
        for seed in self.setting(SEED):
            self.trace.close()
            self.meter.restart()
            frequent = self.attempt(seed)
        return frequent

    def attempt(self, seed: int) -> Counts:
        sampled = self.mine_sample(seed)
        border = self.negative_border(sampled)
        source = Column("From", lambda row: "S" if row.key in sampled else "border", CellKind.LABEL)
        candidates: CountTable = Table(self.trace, "Candidates", ITEMSET, source, TALLY)
        candidates.fill(dict.fromkeys([*sampled, *border], 0))
        frequent = self.scan_and_test(candidates) if candidates else {}
        missed = [items for items in border if items in frequent]
        self.trace.step("grow" if missed else "lucky", BorderChecked(missed, seed))
        counted = set(candidates)
        while missed and (beyond := list(self.beyond(frequent, counted))):
            self.trace.phase("grow")
            candidates = Table(self.trace, "Grown border", ITEMSET, TALLY)
            candidates.fill(dict.fromkeys(beyond, 0))
            self.trace.show(candidates)
            self.trace.step("grow", BorderGrown(beyond))
            frequent |= self.scan_and_test(candidates)
            counted.update(beyond)
        if missed:
            self.trace.step("lucky", Repaired(len(frequent), self.meter.scans))
        return frequent

    def mine_sample(self, seed: int) -> CountTable:
        self.trace.phase("sample")
        size, chance = len(self.database), random.Random(seed)
        lowered = self.setting(LOWERED) or 100
        share = self.problem.min_support.share(size) * lowered / 100
        # random() is the one draw that Python promises to keep the same from version to version.
        rows = sorted(sorted(range(size), key=lambda _: chance.random())[: self.setting(SAMPLE) or (size + 1) // 2])
        min_count = ceil(share * len(rows))
        is_raised = min_count < 2 <= self.min_count and explodes(self.rows[row] for row in rows)
        sample = basket_table(self.trace, "Sample", self.database)
        sample.fill({row: self.rows[row] for row in rows})
        self.trace.show(self.rows, sample)
        self.trace.step("draw", SampleDrawn(rows, size, share, min_count, lowered < 100, is_raised, seed))
        sampled = mine_part(self, "mine", "S", rows, min_count + is_raised, sample)
        self.trace.step("mine", SampleMined(len(sampled)))
        return sampled

    def negative_border(self, sampled: CountTable) -> CountTable:
        self.trace.phase("border")
        border: CountTable = Table(self.trace, "Negative border", ITEMSET)
        self.trace.show(sampled, border)
        levels = [list(level) for _, level in groupby(sorted(sampled, key=level_order), key=len)]
        self.trace.spend(4 * sum(join_count(level, overlap=False) for level in levels))
        singles = [(item,) for item in self.database.items]
        for items in [*singles, *(items for level in levels for items in next_level(level, sampled))]:
            if items not in sampled:
                border[items] = 0
                self.trace.step("border", OnBorder(items, border))
        self.trace.step("border", BorderFound(len(border)))
        return border

    def scan_and_test(self, candidates: CountTable) -> Counts:
        self.trace.phase("scan")
        scan(self, "scan", candidates, self.rows)
        self.trace.phase("test")
        return keep_frequent(self, "keep", candidates)

    def beyond(self, frequent: Collection[Itemset], counted: Collection[Itemset]) -> Iterator[Itemset]:
        """The uncounted itemsets that could still be frequent, if all those like them turned out to be."""
        possible, size, new = set(frequent), 1, 0
        while new < MOST_PER_SCAN and (
            level := sorted((items for items in possible if len(items) == size), key=level_order)
        ):
            self.trace.spend(4 * join_count(level, overlap=False))
            for items in next_level(level, possible):
                if items not in counted:
                    possible.add(items)
                    new += 1
                    self.trace.expect(new)
                    yield items
            size += 1


@event
class SampleDrawn(Event):
    in_solution = True
    rows: Sequence[int]
    transactions: int
    share: Fraction
    min_count: int
    is_lowered: bool
    is_raised: bool
    seed: int

    def narrate(self) -> str:
        threshold = "To miss less, its threshold is lowered" if self.is_lowered else "Its threshold is the same share"
        text = (
            f"A sample of {len(self.rows):,} is drawn at random from {plural(self.transactions, 'transaction')}. "
            f"{threshold}: {exact_percent(self.share)} of {len(self.rows):,} → at least {self.min_count:,}."
        )
        if self.is_raised:
            return f"{text} That would make every subset of every row frequent, so 2 is used."
        return text

    def focus(self) -> Sequence[Hashable]:
        return self.rows

    def subject(self) -> str:
        return f"seed {self.seed}"


@event
class SampleMined(Event):
    level = Level.PHASE
    found: int

    def narrate(self) -> str:
        return (
            f"S, the guess from the sample, has {plural(self.found, 'itemset')}. "
            "It may have too many, and it may lack some."
        )


@event
class OnBorder(Event):
    items: Itemset
    border: Collection[Itemset]

    def ask(self) -> Ask | None:
        if len(self.border) > 12 or self.items != next(iter(self.border)):
            return None
        hint = "They are the items outside S, and the sets outside S whose proper subsets are all in it."
        return Ask("Which itemsets are on the negative border of S?", Form.SETS, dict.fromkeys(self.border), hint)

    def narrate(self) -> str:
        if len(self.items) == 1:
            return (
                f"{braces(self.items)} is not in S. A single item has no subset to rule it out, so it is on the border."
            )
        subsets = listing(list(immediate_subsets(self.items)), braces)
        return f"{braces(self.items)} is not in S, although its subsets {subsets} are. So it is on the border."

    def itemsets(self) -> Sequence[Itemset]:
        return (self.items,)

    def focus(self) -> Sequence[Hashable]:
        return self.items, *immediate_subsets(self.items)


@event
class BorderFound(Event):
    level = Level.PHASE
    size: int

    def narrate(self) -> str:
        return (
            f"The negative border has {plural(self.size, 'itemset')}. Every itemset outside S holds one of them, "
            "so counting them will show whether the sample missed anything."
        )


@event
class BorderChecked(Event):
    level = Level.PHASE
    missed: Sequence[Itemset]
    seed: int

    def narrate(self) -> str:
        if not self.missed:
            return "A lucky sample: nothing on the border is frequent, so nothing beyond it is. The answer is exact."
        return (
            f"An unlucky sample: {listing(self.missed, braces)} on the border {agree(len(self.missed), 'is', 'are')} "
            "frequent. Larger itemsets beyond the border might be frequent too."
        )

    def focus(self) -> Sequence[Hashable]:
        return self.missed

    def subject(self) -> str:
        return f"seed {self.seed}"


@event
class BorderGrown(Event):
    level = Level.PHASE
    added: Sequence[Itemset]

    def narrate(self) -> str:
        return (
            f"The border grows by each uncounted itemset that has no infrequent subset: {listing(self.added, braces)}. "
            "That takes another scan."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return self.added


@event
class Repaired(Event):
    level = Level.PHASE
    frequent: int
    scans: int

    def narrate(self) -> str:
        return (
            f"Every uncounted itemset now has an infrequent subset. The answer, {plural(self.frequent, 'itemset')}, "
            f"is exact, and took {plural(self.scans, 'scan')}."
        )
