"""Scanning the database to count candidates, and testing the counts against min_sup."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from tutor.patterns.itemsets import Counts, Itemset
from tutor.toolkit import counting_events as events
from tutor.toolkit.base import Algorithm
from tutor.toolkit.candidates import CandidateIndex
from tutor.toolkit.tables import Baskets, CountTable
from tutor.trace.costs import Search

WORK_OF_A_BLOCK_COUNT = 4


def scan(run: Algorithm, label: str, candidates: CountTable, rows: Baskets, *, are_candidates: bool = True) -> None:
    """Counts the candidates that are not yet ruled out in each row that is not struck out.

    Pattern growth generates no itemsets to test. It counts the items that it meets, which are no candidates.
    """
    trace = run.trace
    meter = run.meter
    counter = RowCounter(run, label, candidates, rows, candidates.unmarked())
    live = counter.live
    numbers = rows.unmarked()
    meter.begin_scan()
    meter.hold(len(live))
    if are_candidates:
        meter.count_candidates(live)
    trace.show(rows, candidates)
    example = live[-1] if live else ()
    trace.step(label, events.ScanBegun(meter.scans, len(numbers), len(live), example, run.database, meter.scans_begun))
    counter.count_rows(numbers)
    trace.step(label, events.ScanEnded(meter.scans, len(numbers), len(live), counter.index.longest, meter.scans_begun))


def keep_frequent(
    run: Algorithm,
    label: str,
    candidates: CountTable,
    frequent: CountTable | None = None,
    row_noun: str = "transaction",
) -> Counts:
    """Marks each counted candidate as kept or dropped, and copies the kept ones to `frequent`."""
    kept = {}
    counted = candidates.unmarked()
    destination = "" if frequent is None else frequent.title
    run.meter.release(len(counted))
    for candidate in counted:
        count = candidates[candidate]
        candidates.judge(candidate, count >= run.min_count)
        if count >= run.min_count:
            kept[candidate] = count
            if frequent is not None:
                frequent[candidate] = count
        run.trace.step(label, events.Tested(candidate, count, run.min_count, destination, row_noun))
    return kept


def open_counters(run: Algorithm, candidates: Collection[Itemset]) -> None:
    """Their counting begins. The counters are held until `keep_frequent` has judged them."""
    run.meter.hold(len(candidates))
    run.meter.count_candidates(candidates)


def read_blocks(run: Algorithm, rows: Baskets, numbers: Sequence[int], search: Search) -> Iterator[Sequence[int]]:
    """The rows that each step of a scan takes: one, or a block of them once the scan is long."""
    for block in run.trace.batches(numbers):
        run.meter.read_database([rows[row] for row in block], search)
        yield block


class RowCounter:
    """Adds rows to the counts of the `live` candidates, with the steps that show it."""

    def __init__(
        self, run: Algorithm, label: str, candidates: CountTable, rows: Baskets, live: Iterable[Itemset]
    ) -> None:
        self.run = run
        self.label = label
        self.candidates = candidates
        self.rows = rows
        self.live = list(live)
        self.index = CandidateIndex(self.live)

    def count_rows(self, numbers: Sequence[int]) -> None:
        for block in read_blocks(self.run, self.rows, numbers, Search.of(self.live)):
            if len(block) == 1:
                self.count_row(block[0])
            else:
                self.add_block(block, self.counts_in(block))

    def count_row(self, row: int) -> Sequence[Itemset]:
        """Returns the candidates that it contains."""
        trace = self.run.trace
        tid = self.run.database.tids[row]
        basket = self.rows[row]
        contained = self.index.held_by(basket)
        trace.spend(len(basket))
        for candidate in contained:
            self.candidates[candidate] += 1
            trace.step(self.label, events.Counted(row, tid, candidate, self.candidates[candidate]))
        trace.step(self.label, events.Scanned(row, tid, basket, contained, self.index.longest))
        return contained

    def counts_in(self, block: Sequence[int]) -> Counts:
        """The counts above 0 within some rows, found all at once since no step shows a single row."""
        self.run.trace.spend(WORK_OF_A_BLOCK_COUNT * len(self.live))
        part = self.run.database.part(block)
        if self.index.longest == 1:
            return {items: count for items in self.live if (count := part.item_counts[items[0]])}
        return {items: count for items in self.live if (count := part.count(items))}

    def add_block(self, block: Sequence[int], gains: Counts) -> None:
        for candidate, gain in gains.items():
            self.candidates[candidate] += gain
        tids = self.run.database.tids
        scanned = events.ScannedBlock(
            block, tids[block[0]], tids[block[-1]], len(gains), sum(gains.values()), self.index.longest
        )
        self.run.trace.step(self.label, scanned)
