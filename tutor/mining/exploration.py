"""The state of the explorer: thresholds, a filter and an order, and the rules that they give."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any

from tutor.mining.miner import Query, mine
from tutor.mining.results import MinedRules
from tutor.mining.transactions import Transactions
from tutor.patterns.database import Database
from tutor.patterns.rules import Rule
from tutor.patterns.thresholds import MinSupport, exact_percent

Watcher = Callable[[str], None] | None
Start = Callable[[MinSupport, Fraction, Watcher], "Exploration"]

ANY = Query(0)
CONFIDENCE_STEP = Fraction(5, 100)
# Round shares: eight in each power of ten below 10%, and then every 5%.
SUPPORT_STEPS = [
    *(Fraction(digits, 10**power) for power in range(9, 2, -1) for digits in (10, 15, 20, 30, 40, 50, 60, 80)),
    *(Fraction(share, 100) for share in range(10, 101, 5)),
]


@dataclass(frozen=True)
class Exploration:
    """A change makes a new one, so a change that fails or is cancelled loses nothing."""

    database: Database
    source: str
    data: Transactions
    support: MinSupport
    query: Query
    order: str
    is_rising: bool
    condition: str
    every: MinedRules
    """In order, before the filter."""

    @classmethod
    def of(
        cls,
        database: Database,
        source: str,
        support: MinSupport,
        confidence: Fraction,
        watcher: Watcher,
        query: Query = ANY,
        order: str = "lift",
        condition: str = "",
    ) -> "Exploration":
        data = Transactions.of_baskets(database.written)
        blank = cls(
            database, source, data, support, query, order, False, condition, mine(data, Query(data.size + 1)).rules
        )
        return blank.mined(support, confidence, watcher)

    @cached_property
    def rules(self) -> MinedRules:
        return self.every.where(self.condition) if self.condition else self.every

    @property
    def confidence(self) -> Fraction:
        return self.query.min_confidence or Fraction()

    def page(self, first: int, length: int) -> list[tuple[int, Rule]]:
        return list(enumerate(self.rules[first : first + length], first))

    def mined(self, support: MinSupport, confidence: Fraction, watcher: Watcher) -> "Exploration":
        query = self.query._replace(min_count=support.count(self.data.size), min_confidence=confidence)
        every = mine(self.data, query, watcher).rules.sorted(self.order, rising=self.is_rising)
        return self._ready(support=support, query=query, every=every)

    def sorted(self, order: str, *, rising: bool = False) -> "Exploration":
        return self._ready(order=order, is_rising=rising, every=self.every.sorted(order, rising=rising))

    def filtered(self, condition: str) -> "Exploration":
        return self._ready(condition=condition.strip())

    def next_support(self, by: int) -> MinSupport:
        """The next round share that gives another count."""
        count = self.query.min_count
        size = self.data.size
        beyond = [share for share in SUPPORT_STEPS if by * (ceil(share * size) - count) > 0]
        if not beyond:
            return self.support
        share = min(beyond) if by > 0 else max(beyond)
        return MinSupport(share, exact_percent(share))

    def next_confidence(self, by: int) -> Fraction:
        steps = self.confidence // CONFIDENCE_STEP + 1 if by > 0 else ceil(self.confidence / CONFIDENCE_STEP) - 1
        return min(max(steps * CONFIDENCE_STEP, Fraction()), Fraction(1))

    def _ready(self, **changes: Any) -> "Exploration":
        changed = replace(self, **changes)
        len(changed.rules)  # the filter's work, and its faults, belong to the change
        return changed
