"""Closed and maximal itemsets, as on slide B11: two summaries of the frequent itemsets, which are taken as given."""

from collections.abc import Collection, Hashable, Sequence
from typing import Any

from tutor.patterns.itemsets import Counts, Itemset, immediate_subsets
from tutor.text.words import braces, listing, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.tables import COUNT, ITEMSET, CountTable
from tutor.toolkit.unrecorded import frequent_itemsets
from tutor.trace.asking import Ask, Form
from tutor.trace.diagrams import Lattice
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import Row, Table

CLOSED, MAXIMAL = "closed", "maximal"
EXAMPLES = 3


def immediate_supersets(frequent: Collection[Itemset]) -> dict[Itemset, list[Itemset]]:
    """Only these need a look: a larger superset is frequent, or as frequent, only if one of them is."""
    supersets: dict[Itemset, list[Itemset]] = {items: [] for items in frequent}
    for items in frequent:
        for subset in immediate_subsets(items) if len(items) > 1 else ():
            supersets.get(subset, []).append(items)
    return supersets


class Verdicts(Lattice):
    legend = "M maximal  C closed only  · neither"
    after_sign = " "

    def sign(self, row: Row) -> str:
        return {MAXIMAL: "M", CLOSED: "C"}.get(row.remark, "·" if row.mark else "") + " " * (not row.mark)

    def text(self, row: Row) -> str:
        return f":{row.value}"


class ClosedMaximal(Algorithm):
    title = "Closed and maximal itemsets"
    costs = ()
    code = Pseudocode(
        title,
        """
        given   | for each frequent itemset X:
        neither |   if a superset has X's count: neither
        closed  |   else if a superset is frequent: closed
        maximal |   else: closed and maximal
        count   | X's count ← the most of its closed supersets
        bound   | X is frequent if a maximal set holds it
        """,
    )

    def run(self) -> Counts:
        self.trace.phase("itemsets")
        counts = frequent_itemsets(self.database, self.min_count, self.trace)
        self.frequent: CountTable = Table(self.trace, "Frequent", ITEMSET, COUNT)
        self.frequent.fill(counts)
        self.lattice = Verdicts(self.trace, title="Frequent itemsets by size")
        self.lattice.tables.append(self.frequent)
        self.trace.show(self.rows, self.lattice)
        self.trace.step("given", Listed(len(counts)))
        self.closed: CountTable = Table(self.trace, "Closed", ITEMSET, COUNT, empty="none yet")
        self.maximal: CountTable = Table(self.trace, "Maximal", ITEMSET, empty="none yet")
        if counts:
            self.test(counts)
            self.recover(counts)
        return counts

    def test(self, counts: Counts) -> None:
        self.trace.phase("test")
        self.trace.close()
        self.trace.show(self.closed, self.maximal, self.lattice)
        for items, supersets in immediate_supersets(counts).items():
            twin = next((superset for superset in supersets if counts[superset] == counts[items]), None)
            verdict = "neither" if twin else CLOSED if supersets else MAXIMAL
            self.frequent.mark(items, Mark.DROPPED if twin else Mark.KEPT, "" if twin else verdict)
            if not twin:
                self.closed[items] = counts[items]
            if not supersets:
                self.maximal[items] = counts[items]
            self.trace.step(verdict, Judged(items, counts[items], twin, supersets, counts))
        self.trace.step("given", Summarised(len(counts), len(self.closed), len(self.maximal)))

    def recover(self, counts: Counts) -> None:
        left_out = [items for items in counts if items not in self.closed]
        if left_out:
            self.trace.phase("recover")
        for items in left_out[:: len(left_out) // EXAMPLES + 1]:
            closed, maximal = (
                [other for other in table if set(items) <= set(other)] for table in (self.closed, self.maximal)
            )
            self.trace.step("count", CountRecovered(items, closed, [counts[other] for other in closed]))
            self.trace.step("bound", OnlyBounded(items, maximal))

    def work(self) -> dict[str, Any]:
        return {"closed": list(self.closed), "maximal": list(self.maximal)}


@event
class Listed(Event):
    level = Level.PHASE
    frequent: int

    def narrate(self) -> str:
        return (
            f"Any itemset algorithm would find {plural(self.frequent, 'frequent itemset')} here. "
            "The picture has each with its count."
        )


@event
class Judged(Event):
    items: Itemset
    count: int
    twin: Itemset | None
    supersets: Sequence[Itemset]
    counts: Counts

    def ask(self) -> Ask | None:
        verdict = "neither" if self.twin else CLOSED if self.supersets else MAXIMAL
        hint = "Look at its supersets: is any frequent, and has any the same count?"
        prompt = f"Is {braces(self.items)} maximal, only closed, or neither?"
        return Ask(prompt, Form.WORD, verdict, hint, [self.items], (MAXIMAL, CLOSED, "neither"))

    def narrate(self) -> str:
        opening = f"{braces(self.items)} has the count {self.count:,}"
        if self.twin:
            return f"{opening}, and so has its superset {braces(self.twin)}. It is not closed, and so not maximal."
        if not self.supersets:
            return f"{opening}, and no superset of it is frequent. It is maximal, and so closed too."
        lower = listing(self.supersets, lambda items: f"{braces(items)}:{self.counts[items]}")
        return (
            f"{opening}. Its supersets have less, so it is closed. It is not maximal, because of the frequent {lower}."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return (self.items,)

    def focus(self) -> Sequence[Hashable]:
        return self.items, *([self.twin] if self.twin else self.supersets)


@event
class Summarised(Event):
    level = Level.PHASE
    frequent: int
    closed: int
    maximal: int

    def narrate(self) -> str:
        return (
            f"The {plural(self.frequent, 'frequent itemset')} come down to {self.closed:,} closed and "
            f"{self.maximal:,} maximal."
        )


@event
class CountRecovered(Event):
    items: Itemset
    closed: Sequence[Itemset]
    counts: Sequence[int]

    def narrate(self) -> str:
        above = listing(list(zip(self.closed, self.counts, strict=True)), lambda pair: f"{braces(pair[0])}:{pair[1]}")
        return (
            f"What do the closed sets alone say of {braces(self.items)}? It lies in {above}. "
            f"Its count is the highest there: {max(self.counts):,}."
        )

    def focus(self) -> Sequence[Hashable]:
        return self.items, *self.closed

    def subject(self) -> str:
        return braces(self.items)


@event
class OnlyBounded(Event):
    items: Itemset
    maximal: Sequence[Itemset]

    def narrate(self) -> str:
        return (
            f"And the maximal sets alone? {braces(self.items)} lies in {listing(self.maximal, braces)}, "
            "so it is frequent. Its count cannot be told from them."
        )

    def focus(self) -> Sequence[Hashable]:
        return self.items, *self.maximal

    def subject(self) -> str:
        return braces(self.items)
