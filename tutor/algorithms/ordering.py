"""The first scan of the pattern-growth family: count the items, put the frequent ones in order, sort the rows."""

from collections.abc import Collection, Hashable, Sequence

from tutor.algorithms.counting import Counting
from tutor.algorithms.settings import Setting, Settings, choice
from tutor.algorithms.tables import COUNT, ITEM, TALLY, Baskets, CountTable, basket_table
from tutor.patterns.database import Database
from tutor.patterns.itemsets import Counts, Item
from tutor.text.words import agree, listing, plural
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event
from tutor.trace.table import Table

TIES = choice("ties", "how items with equal counts are ordered", {"name": "name", "first-seen": "first appearance"})
ORDER = Setting(
    "order",
    "",
    "your own item order, such as f,c,a; other items follow by count",
    lambda text: [name.strip() for name in text.split("," if "," in text else None) if name.strip()],
)


def by_count(
    database: Database, items: Collection[Item], ties: str, first: Sequence[Item] = (), *, rising: bool = False
) -> list[Item]:
    """Those of `first` come before the rest, whatever their counts."""
    tie_order = database.items if ties == "name" else database.item_counts
    ranked = sorted(tie_order, key=lambda item: database.item_counts[item], reverse=not rising)
    return [item for item in dict.fromkeys([*first, *ranked]) if item in items]


class Ordering(Counting):
    """Its pseudocode has the labels `count`, `order` and `sort`."""

    settings: Settings = (TIES, ORDER)
    has_candidates = False
    rarest_first = False

    def count_items(self) -> Counts:
        self.trace.phase("count")
        self.item_counts = self.item_table("Item counts", ITEM, TALLY)
        self.scan("count", self.item_counts, self.rows)
        self.trace.phase("order")
        self.trace.show(self.rows, self.item_counts)
        return self.test_support("order", self.item_counts)

    def order_items(self, frequent: Counts) -> CountTable:
        items = {item for (item,) in frequent}
        chosen = [item for item in self.chosen_order() if item in items]
        order = by_count(self.database, items, self.setting(TIES), chosen, rising=self.rarest_first)
        self.rank = {item: rank for rank, item in enumerate(order)}
        table: CountTable = Table(self.trace, "Order", ITEM, COUNT)
        table.fill({(item,): frequent[item,] for item in order})
        has_ties = len(set(frequent.values())) < len(frequent)
        self.trace.show(self.item_counts, table)
        self.trace.step(
            "order",
            Ordered(
                order,
                "rarest" if self.rarest_first else "commonest",
                bool(chosen),
                self.setting(TIES) if has_ties else "",
            ),
        )
        return table

    def chosen_order(self) -> Sequence[Item]:
        return [self.database.find(name) for name in self.setting(ORDER)]

    def in_order(self, basket: Sequence[Item]) -> tuple[Item, ...]:
        return tuple(sorted((item for item in basket if item in self.rank), key=self.rank.__getitem__))

    def sort_rows(self, order: CountTable) -> Baskets:
        self.trace.phase("sort")
        self.begin_scan()
        baskets, tids = self.database.baskets, self.database.tids
        rows = basket_table(self.trace, "D, sorted", self.database)
        self.trace.show(self.rows, order, rows)
        for block in self.trace.blocks(len(baskets)):
            self.meter.read_database(baskets[block.start : block.stop])
            for row in block:
                rows[row] = self.in_order(baskets[row])
            if len(block) == 1:
                dropped = tuple(item for item in baskets[row] if item not in self.rank)
                self.trace.step("sort", Sorted(row, tids[row], rows[row], dropped))
            else:
                self.trace.step("sort", SortedBlock(block))
        self.trace.step("sort", SortEnded(len(rows)))
        return rows


@event
class Ordered(Event):
    level = Level.PHASE
    order: Sequence[Item]
    first: str
    is_chosen: bool
    ties: str

    def ask(self) -> Ask | None:
        if self.is_chosen or len(self.order) < 2:
            return None
        prompt = (
            "Put the frequent items in order, "
            f"the {self.first} first.{f' Equal counts go by {self.ties}.' * bool(self.ties)}"
        )
        return Ask(prompt, Form.PATH, tuple(self.order), "Leave out the items that are below min_sup.")

    def narrate(self) -> str:
        if not self.order:
            return "No item is frequent, so there is nothing to put in order and nothing to mine."
        if self.is_chosen:
            return f"The frequent items are put in the order that was set: {listing(self.order)}."
        ties = f" Equal counts go by {self.ties}." if self.ties else ""
        return f"The frequent items are put in order, the {self.first} first: {listing(self.order)}.{ties}"


@event
class Sorted(Event):
    row: int
    tid: str
    kept: Sequence[Item]
    dropped: Sequence[Item]

    def ask(self) -> Ask | None:
        hint = "Drop the items that are not in the order, and put the others as they stand there."
        return Ask(f"What does transaction {self.tid} read once it is sorted?", Form.PATH, self.kept, hint, [self.row])

    def narrate(self) -> str:
        if not self.kept:
            return f"Transaction {self.tid} has no frequent item, so nothing is left of it."
        result = f"in the items' order it reads {', '.join(self.kept)}."
        if not self.dropped:
            return f"Transaction {self.tid} has only frequent items, and {result}"
        are = agree(len(self.dropped), "is", "are")
        return f"Transaction {self.tid} loses {listing(self.dropped, room=50)}, which {are} not frequent, and {result}"

    def focus(self) -> Sequence[Hashable]:
        return self.row, *((item,) for item in self.kept)

    def lit_items(self) -> Collection[Item]:
        return self.kept

    def subject(self) -> str:
        return self.tid


@event
class SortedBlock(Event):
    rows: range

    def narrate(self) -> str:
        return f"The scan is long, so this step sorts {len(self.rows):,} transactions at once, in the same way."

    def focus(self) -> Sequence[Hashable]:
        return self.rows


@event
class SortEnded(Event):
    level = Level.PHASE
    rows: int

    def narrate(self) -> str:
        return (
            f"The sorting is complete: {plural(self.rows, 'transaction')} read. With one order for all, "
            "transactions that have the same first items start alike."
        )
