"""Dynamic Itemset Counting (Brin, Motwani, Ullman and Tsur, 1997), which slides A15 and B9 name.

An itemset is a box once its count reaches min_sup, and a circle until then. It is dashed while it is being counted,
and solid once it has seen every transaction.
"""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import count
from typing import Any

from tutor.patterns.itemsets import Counts, Itemset, immediate_subsets, itemset, level_order
from tutor.text.words import agree, braces, listing, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.candidates import missing_subset
from tutor.toolkit.counting import RowCounter, open_counters
from tutor.toolkit.settings import whole_number
from tutor.toolkit.tables import COUNT, ITEMSET, CountTable
from tutor.trace.diagrams import Lattice
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Row, Table

BLOCK = whole_number("block", "", "transactions between two stops: by default a third", 1, 10**9)
BOX = "box"


class Shapes(Lattice):
    legend = "dashed ◌ □  solid ● ■  box: ≥ min_sup"
    shows_ruled_out = False

    def sign(self, row: Row) -> str:
        return "■" if row.mark is Mark.KEPT else "●" if row.mark else "□" if row.remark == BOX else "◌"

    def text(self, row: Row) -> str:
        return f":{row.value}"


class DIC(Algorithm):
    title = "Dynamic itemset counting"
    settings = (BLOCK,)
    costs = ("rows read", "candidates")
    costs_note = "Its last scan may stop early: see the rows read."
    code = Pseudocode(
        "DIC",
        """
        items | every item starts as a dashed circle
        loop  | while any itemset is dashed:
        scan  |   count the dashed in the next block of D
        box   |   a circle that reaches min_sup: a box
        solid |   one that has seen all of D turns solid
        start |   start those whose subsets are all boxes
        done  | return the solid boxes
        """,
    )

    def run(self) -> Counts:
        size = len(self.database)
        length = min(self.setting(BLOCK) or -(-size // 3), size)
        self.boxes: dict[Itemset, None] = {}
        self.dashed: dict[Itemset, int] = {}  # with the number of rows that had been read when it started
        self.started: dict[Itemset, int] = {}
        self.read = 0
        self.begin(length)
        for number in count(1):
            if not self.dashed:
                break
            block = range(self.read % size, min(self.read % size + length, size))
            self.count_block(number, block)
            new_boxes = list(self.promote())
            self.make_solid()
            self.start(new_boxes)
            self.trace.step("loop", BlockEnded(number, self.read, len(self.dashed)))
        self.trace.phase("end")
        self.trace.show(self.counts, self.lattice)
        levels = max(map(len, self.counts), default=0)
        self.trace.step("done", AllSolid(self.read, Fraction(self.read, size), levels))
        return {items: self.counts[items] for items in self.boxes}

    def begin(self, length: int) -> None:
        self.trace.phase("items")
        since = Column(
            "Start", lambda row: self.database.tids[self.started[row.key] % len(self.database)], CellKind.LABEL
        )
        self.counts: CountTable = Table(self.trace, "Counters", ITEMSET, since, COUNT)
        self.lattice = Shapes(self.trace, self.database.items)
        self.lattice.tables.append(self.counts)
        for item in self.database.items:
            self.add_counter((item,))
        self.trace.show(self.rows, self.lattice)
        self.trace.step("items", CountersSet(len(self.counts), length))

    def add_counter(self, items: Itemset) -> None:
        self.counts[items] = 0
        open_counters(self, [items])
        self.dashed[items] = self.started[items] = self.read

    def count_block(self, number: int, block: range) -> None:
        self.trace.phase(f"block {number}")
        if block.start == 0:
            self.meter.begin_scan()
        self.trace.spend(4 * len(self.dashed))
        RowCounter(self, "scan", self.counts, self.rows, self.dashed).count_rows(block)
        self.read += len(block)

    def promote(self) -> Iterator[Itemset]:
        for items in self.dashed:
            if items not in self.boxes and self.counts[items] >= self.min_count:
                self.boxes[items] = None
                self.counts.mark(items, None, BOX)
                self.trace.step("box", Boxed(items, self.counts[items], self.min_count))
                yield items

    def make_solid(self) -> None:
        for items in [items for items, start in self.dashed.items() if self.read - start == len(self.database)]:
            del self.dashed[items]
            self.meter.release(1)
            self.counts.mark(items, Mark.KEPT if items in self.boxes else Mark.DROPPED)
            self.trace.step("solid", TurnedSolid(items, self.counts[items], items in self.boxes))

    def start(self, new_boxes: Sequence[Itemset]) -> None:
        singles = [items[0] for items in self.boxes if len(items) == 1]
        self.trace.spend(8 * len(new_boxes) * len(singles))
        supersets = {itemset((*box, item)) for box in new_boxes for item in singles if item not in box}
        ready = [items for items in supersets if items not in self.counts and not missing_subset(items, self.boxes)]
        for items in sorted(ready, key=level_order):
            self.add_counter(items)
            self.trace.step("start", CounterStarted(items, self.database.tids[self.read % len(self.database)]))

    def work(self) -> dict[str, Any]:
        started = [{"items": items, "after_rows": rows} for items, rows in self.started.items()]
        return {"started": started, "rows_read": self.read}


@event
class CountersSet(Event):
    level = Level.PHASE
    items: int
    length: int

    def narrate(self) -> str:
        return (
            f"Each item gets a counter, {self.items:,} in all, and is a dashed circle ◌: being counted, and still "
            f"below min_sup. The scan will stop to look after every {plural(self.length, 'transaction')}."
        )


@event
class Boxed(Event):
    items: Itemset
    count: int
    min_count: int

    def narrate(self) -> str:
        return (
            f"{braces(self.items)} has the count {self.count:,}, which reaches min_sup {self.min_count:,}. "
            "It becomes a dashed box □, called suspected frequent until its count is final."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return (self.items,)


@event
class CounterStarted(Event):
    items: Itemset
    tid: str

    def narrate(self) -> str:
        subsets = listing(list(immediate_subsets(self.items)), braces)
        return (
            f"{subsets} are boxes, so {braces(self.items)} might be frequent. "
            f"It becomes a dashed circle ◌, and is counted from transaction {self.tid} on."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return (self.items,)

    def focus(self) -> Sequence[Hashable]:
        return self.items, *immediate_subsets(self.items)


@event
class TurnedSolid(Event):
    items: Itemset
    count: int
    is_box: bool

    def narrate(self) -> str:
        shape = "box ■: frequent" if self.is_box else "circle ●: not frequent"
        return (
            f"{braces(self.items)} has now seen every transaction once. "
            f"Its count {self.count:,} is final, and it is a solid {shape}."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return (self.items,)


@event
class BlockEnded(Event):
    level = Level.PHASE
    number: int
    read: int
    dashed: int

    def narrate(self) -> str:
        left = f"{plural(self.dashed, 'itemset')} {agree(self.dashed, 'is', 'are')} still dashed"
        return (
            f"Block {self.number} is done, with {plural(self.read, 'row')} read so far. "
            f"{left if self.dashed else 'Nothing is dashed any more'}."
        )

    def subject(self) -> str:
        return f"block {self.number}"


@event
class AllSolid(Event):
    level = Level.PHASE
    read: int
    passes: Fraction
    levels: int

    def narrate(self) -> str:
        passes = f"{float(self.passes):.2f}".rstrip("0").rstrip(".")
        return (
            f"The solid boxes are the frequent itemsets. DIC read {plural(self.read, 'row')}, which is {passes} times "
            f"through D. Apriori counts the same candidates in {plural(self.levels, 'scan')}."
        )
