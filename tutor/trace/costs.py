"""The rule that decides what a run costs.

An algorithm reports what it does, such as reading some rows or counting some candidates. Only the meter turns that
into the figures that the heading, the narration and `compare` show.
"""

from collections.abc import Callable, Collection, Iterator, Sized
from contextlib import contextmanager
from typing import NamedTuple

from tutor.patterns.itemsets import Itemset
from tutor.trace.history import History

SCANS = "scans"
ROWS_READ = "rows read"
ROWS_IN_MEMORY = "rows in memory"
CANDIDATES = "candidates"
COMPARISONS = "comparisons"
PEAK_SIZE = "peak size"

MEASURES = {
    SCANS: "passes begun over the database",
    ROWS_READ: "transactions read from the database",
    ROWS_IN_MEMORY: "projected rows, paths, entries and TID lists read in memory",
    CANDIDATES: "itemsets that were generated and then counted, not the pruned ones",
    COMPARISONS: "items and TIDs looked at, and itemsets tried on a row",
    PEAK_SIZE: "the most counters, nodes, TIDs and projected items held at once",
}


class Search(NamedTuple):
    """What is done with each row that is read."""

    looks_at_items: bool
    itemsets_tried: int

    @classmethod
    def of(cls, itemsets: Collection[Itemset]) -> "Search":
        """An item of the row finds its own counter. Each larger itemset is tried on the row in turn."""
        larger = sum(len(items) > 1 for items in itemsets)
        return cls(larger < len(itemsets), larger)


EACH_ITEM = Search(looks_at_items=True, itemsets_tried=0)
OWN_SEARCH = Search(looks_at_items=False, itemsets_tried=0)
"""For a reader that tries other itemsets on each row, and reports them to `Meter.try_itemsets`."""


class Meter:
    """Keeps each measure's running total. Writing a structure is free: it is paid for when it is held and read."""

    def __init__(self, now: Callable[[], int]) -> None:
        self.totals = {measure: History(now(), 0) for measure in MEASURES}
        self._now = now
        self._counted: set[Itemset] = set()
        self._held = 0
        self.scans_begun = 0
        """With those of demonstrations, so that each scan of a run has a number of its own."""

    @property
    def scans(self) -> int:
        return self.totals[SCANS].latest

    def begin_scan(self) -> None:
        """Sites that each read their own share make one scan between them."""
        self.scans_begun += 1
        self._add(SCANS, 1)

    def read_database(self, rows: Collection[Sized], search: Search = EACH_ITEM) -> None:
        """Transactions, whole or trimmed."""
        self._read(ROWS_READ, rows, search)

    def read_memory(self, rows: Collection[Sized], search: Search = EACH_ITEM) -> None:
        """Rows of a structure that the algorithm built. They count each time that they are read."""
        self._read(ROWS_IN_MEMORY, rows, search)

    def intersect(self, length: int, other_lengths: Collection[int]) -> None:
        """One TID list with each of some others. A list is a row of the vertical table, and its TIDs are its items."""
        self._add(ROWS_IN_MEMORY, 2 * len(other_lengths))
        self._add(COMPARISONS, length * len(other_lengths) + sum(other_lengths))

    def try_itemsets(self, number: int) -> None:
        """Itemsets that were tried on, or made from, rows that have been reported as read."""
        self._add(COMPARISONS, number)

    def count_candidates(self, candidates: Collection[Itemset]) -> None:
        """Their counting begins. An itemset is one candidate, however many sites or blocks it is counted in."""
        before = len(self._counted)
        self._counted.update(candidates)
        self._add(CANDIDATES, len(self._counted) - before)

    def hold(self, entries: int) -> None:
        """Counters, nodes, TIDs or items of rows in memory. Neither the database nor the result counts."""
        self._held += entries
        if self._held > self.totals[PEAK_SIZE].latest:
            self.totals[PEAK_SIZE].write(self._now(), self._held)

    def release(self, entries: int) -> None:
        self._held -= entries

    @contextmanager
    def holding(self) -> Iterator[None]:
        """What is held inside the block is released at its end."""
        held = self._held
        yield
        self._held = held

    def restart(self) -> None:
        """What came before was a demonstration, and is no cost of finding the itemsets."""
        self._counted.clear()
        self._held = 0
        for total in self.totals.values():
            total.write(self._now(), 0)

    def _read(self, measure: str, rows: Collection[Sized], search: Search) -> None:
        comparisons = search.itemsets_tried * len(rows)
        if search.looks_at_items:
            comparisons += sum(map(len, rows))
        self._add(measure, len(rows))
        self._add(COMPARISONS, comparisons)

    def _add(self, measure: str, amount: int) -> None:
        if amount:
            total = self.totals[measure]
            total.write(self._now(), total.latest + amount)
