"""Scanning the database to count candidates, and testing the counts: the part that most algorithms share."""

from collections.abc import Collection, Hashable, Sequence
from typing import ClassVar, NamedTuple

from tutor.algorithms.base import Algorithm
from tutor.algorithms.candidates import CandidateIndex
from tutor.algorithms.tables import ITEMSET, TALLY, Baskets, CountTable
from tutor.patterns.database import Database
from tutor.patterns.itemsets import Counts, Item, Itemset
from tutor.text.words import agree, braces, listing, plural
from tutor.trace.asking import Ask, Form
from tutor.trace.costs import SCANS, Search
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.table import Column, Table


class Pass(NamedTuple):
    """What stays the same while a scan goes through its rows."""

    label: str
    candidates: CountTable
    finder: CandidateIndex
    rows: Baskets
    search: Search


class Counting(Algorithm):
    """Its pseudocode has the labels that it passes to these methods."""

    has_candidates: ClassVar[bool] = True
    """False for pattern growth, which generates no itemsets to test: it counts the items that it meets in its rows."""
    row_noun = "transaction"
    """What a tested count is a number of."""
    scans_begun = 0
    """With those of demonstrations, so that each scan of a run has a subject of its own."""

    @property
    def scans(self) -> int:
        return self.trace.total(SCANS)

    def item_table(self, title: str, *columns: Column) -> CountTable:
        """Every item, each with a count of 0."""
        table: CountTable = Table(self.trace, title, *(columns or (ITEMSET, TALLY)))
        table.fill({(item,): 0 for item in self.database.items})
        return table

    def begin_scan(self) -> None:
        self.scans_begun += 1
        self.meter.begin_scan()

    def open_counters(self, itemsets: Collection[Itemset]) -> None:
        """Their counting begins. The counters are held until `test_support` has judged them."""
        self.meter.hold(len(itemsets))
        if self.has_candidates:
            self.meter.count_candidates(itemsets)

    def scan(self, label: str, candidates: CountTable, rows: Baskets) -> None:
        """Counts the candidates that are not yet ruled out in each row that is not struck out."""
        live, numbers = candidates.unmarked(), rows.unmarked()
        self.begin_scan()
        self.open_counters(live)
        self.trace.show(rows, candidates)
        index, last = CandidateIndex(live), live[-1] if live else ()
        self.trace.step(label, ScanBegun(self.scans, len(numbers), len(live), last, self.database, self.scans_begun))
        self.read_rows(Pass(label, candidates, index, rows, Search.of(live)), numbers)
        self.trace.step(label, ScanEnded(self.scans, len(numbers), len(live), index.longest, self.scans_begun))

    def read_rows(self, scan: Pass, numbers: Sequence[int]) -> None:
        for block in self.trace.blocks(len(numbers)):
            taken = numbers[block.start : block.stop]
            self.meter.read_database([scan.rows[row] for row in taken], scan.search)
            if len(taken) == 1:
                self.count_row(scan, taken[0])
            else:
                self.count_block(scan, taken)

    def count_row(self, scan: Pass, row: int) -> Sequence[Itemset]:
        tid, basket = self.database.tids[row], scan.rows[row]
        held = scan.finder.held_by(basket)
        self.trace.spend(len(basket))
        for candidate in held:
            scan.candidates[candidate] += 1
            self.trace.step(scan.label, Counted(row, tid, candidate, scan.candidates[candidate]))
        self.trace.step(scan.label, Scanned(row, tid, basket, held, scan.finder.longest))
        return held

    def count_block(self, scan: Pass, block: Sequence[int]) -> None:
        gains = self.block_counts(scan, block)
        for candidate, gain in gains.items():
            scan.candidates[candidate] += gain
        first, last = self.database.tids[block[0]], self.database.tids[block[-1]]
        self.trace.step(
            scan.label, ScannedBlock(block, first, last, len(gains), sum(gains.values()), scan.finder.longest)
        )

    def block_counts(self, scan: Pass, block: Sequence[int]) -> Counts:
        """The counts above 0 within some rows, found all at once since no step shows a single row."""
        self.trace.spend(4 * len(scan.finder.candidates))
        part = self.database.part(block)
        if scan.finder.longest == 1:
            return {items: count for items in scan.finder.candidates if (count := part.item_counts[items[0]])}
        return {items: count for items in scan.finder.candidates if (count := part.count(items))}

    def test_support(self, label: str, candidates: CountTable, frequent: CountTable | None = None) -> Counts:
        """Marks each counted candidate as kept or dropped, and copies the kept ones to `frequent`."""
        kept, counted = {}, candidates.unmarked()
        destination = "" if frequent is None else frequent.title
        self.meter.release(len(counted))
        for candidate in counted:
            count = candidates[candidate]
            candidates.mark(candidate, Mark.KEPT if count >= self.min_count else Mark.DROPPED)
            if count >= self.min_count:
                kept[candidate] = count
                if frequent is not None:
                    frequent[candidate] = count
            self.trace.step(label, Tested(candidate, count, self.min_count, destination, self.row_noun))
        return kept


@event
class ScanBegun(Event):
    scan: int
    rows: int
    candidates: int
    example: Itemset
    database: Database
    serial: int

    def ask(self) -> Ask | None:
        if not self.example:
            return None
        prompt = f"A scan is about to begin. What count will {braces(self.example)} have at its end?"
        hint = "Count the transactions that hold all of its items."
        return Ask(prompt, Form.COUNT, self.database.count(self.example), hint, [self.example])

    def narrate(self) -> str:
        return (
            f"Scan {self.scan} begins. It reads {plural(self.rows, 'transaction')}, one at a time, and looks in each "
            f"for {plural(self.candidates, 'item' if len(self.example) == 1 else 'candidate')}."
        )

    def subject(self) -> str:
        return f"scan {self.serial}"


@event
class Counted(Event):
    level = Level.FINE
    row: int
    tid: str
    candidate: Itemset
    count: int

    def narrate(self) -> str:
        return f"Transaction {self.tid} holds {braces(self.candidate)}, so its count rises to {self.count:,}."

    def focus(self) -> Sequence[Hashable]:
        return self.candidate, self.row

    def lit_items(self) -> Collection[Item]:
        return self.candidate

    def subject(self) -> str:
        return f"{braces(self.candidate)} in {self.tid}"


@event
class Scanned(Event):
    row: int
    tid: str
    basket: tuple[Item, ...]
    held: Sequence[Itemset]
    longest: int

    def ask(self) -> Ask | None:
        if self.longest < 2:
            return None
        hint = "A candidate counts only if every one of its items is in the transaction."
        return Ask(
            f"Which candidates does transaction {self.tid} hold?", Form.SETS, dict.fromkeys(self.held), hint, [self.row]
        )

    def narrate(self) -> str:
        if not self.basket:
            return f"Transaction {self.tid} is empty, so no count changes."
        opening = f"Transaction {self.tid} is {braces(self.basket)}."
        if not self.held:
            return f"{opening} It holds no candidate in full, so no count changes."
        if len(self.held[-1]) == 1 and len(self.held) == len(self.basket):
            return f"{opening} {agree(len(self.held), 'Its one item', f'Each of its {len(self.held)} items')} gains 1."
        gains = agree(len(self.held), ", which gains 1", ". Each gains 1")
        return f"{opening} It holds {plural(len(self.held), 'candidate')}: {listing(self.held, braces)}{gains}."

    def itemsets(self) -> Sequence[Itemset]:
        return self.held

    def focus(self) -> Sequence[Hashable]:
        return self.row, *self.held

    def subject(self) -> str:
        return self.tid


@event
class ScannedBlock(Event):
    rows: Sequence[int]
    first_tid: str
    last_tid: str
    raised: int
    gain: int
    longest: int

    def narrate(self) -> str:
        raised = plural(self.raised, "item" if self.longest == 1 else "candidate")
        return (
            f"The scan is long, so this step takes {len(self.rows):,} transactions at once, {self.first_tid} to "
            f"{self.last_tid}. They add {self.gain:,} in all to the counts of {raised}."
        )

    def focus(self) -> Sequence[Hashable]:
        return self.rows


@event
class ScanEnded(Event):
    level = Level.PHASE
    scan: int
    rows: int
    candidates: int
    size: int
    serial: int

    def narrate(self) -> str:
        counted = plural(self.candidates, "item" if self.size == 1 else "candidate")
        return (
            f"Scan {self.scan} is complete: {plural(self.rows, 'transaction')} read, {counted} counted. "
            "Each count is now a support count: the number of transactions that hold the itemset."
        )

    def subject(self) -> str:
        return f"scan {self.serial}"


@event
class Tested(Event):
    candidate: Itemset
    count: int
    min_count: int
    destination: str
    row_noun: str = "transaction"

    def narrate(self) -> str:
        opening = f"{braces(self.candidate)} is in {plural(self.count, self.row_noun)}"
        if self.count < self.min_count:
            return f"{opening}, below min_sup {self.min_count:,}. It is not frequent, so it is dropped."
        margin = "exactly" if self.count == self.min_count else "above"
        fate = f"goes into {self.destination}" if self.destination else "is kept"
        return f"{opening}, {margin} min_sup {self.min_count:,}. It is frequent, so it {fate}."

    def judged(self) -> Hashable:
        return self.candidate

    def itemsets(self) -> Sequence[Itemset]:
        return (self.candidate,)
