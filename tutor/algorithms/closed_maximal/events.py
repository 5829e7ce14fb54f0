"""The search for closed and maximal itemsets, in words."""

from collections.abc import Hashable, Sequence

from tutor.patterns.itemsets import Counts, Itemset
from tutor.text.words import braces, listing, plural
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event

CLOSED = "closed"
MAXIMAL = "maximal"
NEITHER = "neither"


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
    verdict: str
    twin: Itemset | None
    supersets: Sequence[Itemset]
    counts: Counts

    def ask(self) -> Ask | None:
        hint = "Look at its supersets: is any frequent, and has any the same count?"
        prompt = f"Is {braces(self.items)} maximal, only closed, or neither?"
        return Ask(prompt, Form.WORD, self.verdict, hint, [self.items], (MAXIMAL, CLOSED, NEITHER))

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
        if self.twin:
            return self.items, self.twin
        return self.items, *self.supersets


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
