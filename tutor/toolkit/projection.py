"""Mining by projected databases, as on slide B27. The two forms differ only in when a row is written where.

The projected database of an item has, of each row with that item, the items that come after it.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import chain, islice

from tutor.patterns.itemsets import Counts, Item, Itemset, itemset
from tutor.text.words import braces, listing, named, plural, run_together
from tutor.toolkit.base import Algorithm
from tutor.toolkit.counting import keep_frequent
from tutor.toolkit.ordering import ORDER, TIES, order_items, sort_rows
from tutor.toolkit.tables import COUNT, ITEM, ITEMSET, Baskets, CountTable, Excerpt, basket_table
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event
from tutor.trace.recorder import Trace
from tutor.trace.table import Column, Items, Row, Table

Path = tuple[Item, ...]

SHORT_ROW, LONG_ROWS_SHOWN = 12, 4


def _rows_cell(row: Row) -> Items | str:
    """Rows of long names need a bar between them, and a few are enough."""
    listed: Excerpt = row.value
    if all(len(text) <= SHORT_ROW and "," not in text for text in listed.first):
        return listed.cell()
    return " | ".join(listed.first[:LONG_ROWS_SHOWN]) + " | …" * (listed.size > LONG_ROWS_SHOWN)


class Databases(Table[Itemset, Excerpt]):
    """A projected database for each item. The table shows the start of each; `rows` has them whole."""

    def __init__(self, trace: Trace, prefix: Itemset, items: Sequence[Item]) -> None:
        title = f"Projected from {braces(prefix)}" if prefix else "Projected databases"
        super().__init__(trace, title, ITEM, Column("Its rows", _rows_cell))
        self.suffix = prefix
        self.rows: dict[Item, dict[int, Path]] = {item: {} for item in items}
        self.fill({(item,): Excerpt() for item in items})

    def write(self, row: int, item: Item, rest: Path) -> None:
        self.rows[item][row] = rest
        listed = self[item,]
        self[item,] = listed.plus(run_together(rest) if len(listed.first) == listed.size else "")
        self.trace.spend(4 + len(rest))
        self.trace.meter.hold(len(rest))


class Projection(Algorithm):
    """Its pseudocode has the labels `project`, `open`, `keep` and `done`."""

    settings = (TIES, ORDER)
    costs = ("scans", "peak size")

    def places(self, path: Path) -> Iterable[int]:
        """The positions in a row of the items to whose databases it is written at first."""
        raise NotImplementedError

    def retire(self, item: Item, rows: Baskets, databases: Databases) -> None:
        """Called once an item's database has been mined."""

    def run(self) -> Counts:
        self.order = order_items(self, rarest_first=True)
        self.found = self.order.counts.kept()
        order = self.order.table
        if order:
            rows = sort_rows(self, self.order)
            self.trace.close()
            self.trace.phase("project")
            self.mine((), rows, dict(rows), [item for (item,) in order])
        return self.found

    def mine(self, prefix: Itemset, shown: Baskets, paths: dict[int, Path], items: Sequence[Item]) -> None:
        databases = Databases(self.trace, prefix, items)
        self.trace.show(shown, databases)
        self.distribute("project", paths, databases)
        if not prefix:
            self.trace.step("project", AllProjected(sum(map(len, databases.rows.values()))))
        for item in items:
            if databases.rows[item]:
                self.mine_database(itemset((*prefix, item)), item, databases)

    def distribute(self, label: str, paths: dict[int, Path], databases: Databases) -> None:
        numbers = [row for row, path in paths.items() if len(path) > 1]
        for block in self.trace.blocks(len(numbers)):
            for row in numbers[block.start : block.stop]:
                path = paths[row]
                for place in self.places(path):
                    databases.write(row, path[place], path[place + 1 :])
            moved = Distributed(
                row, self.database.tids[row], path, list(self.places(path)), len(block), label == "move"
            )
            self.trace.step(label, moved)

    def mine_database(self, prefix: Itemset, item: Item, databases: Databases) -> None:
        is_top, before = len(prefix) == 1, len(self.found)
        if is_top:
            self.trace.phase(item)
        rows = basket_table(self.trace, f"Database of {braces(prefix)}", self.database)
        rows.suffix = prefix
        rows.fill(databases.rows.pop(item))
        with self.trace.scope(item):
            frequent = self.count_in(rows, item, databases)
            if len(frequent) > 1:
                wanted = set(frequent)
                self.meter.read_memory(rows.values())
                self.mine(
                    prefix, rows, {row: tuple(i for i in path if i in wanted) for row, path in rows.items()}, frequent
                )
        self.meter.release(sum(map(len, rows.values())))
        self.retire(item, rows, databases)
        if is_top:
            self.trace.show(databases)
            self.trace.step("done", DatabaseMined(item, list(islice(self.found, before, None))))
        self.trace.close(rows)

    def count_in(self, rows: Baskets, item: Item, databases: Databases) -> list[Item]:
        totals = Counter(chain.from_iterable(rows.values()))
        keys = {other: itemset((*rows.suffix, other)) for other in self.order.sort(list(totals))}
        counts: CountTable = Table(self.trace, f"With {braces(rows.suffix)}", ITEMSET, COUNT)
        counts.fill({keys[other]: totals[other] for other in keys})
        self.meter.read_memory(rows.values())
        self.meter.hold(len(counts))
        self.trace.show(databases, rows, counts)
        self.trace.step("open", DatabaseOpened(rows.suffix, item, len(rows)))
        kept = keep_frequent(self, "keep", counts)
        self.found |= kept
        return [other for other in keys if keys[other] in kept]


@event
class Distributed(Event):
    row: int
    tid: str
    path: Path
    places: Sequence[int]
    taken: int
    is_moving: bool

    def ask(self) -> Ask | None:
        prompt = f"What does row {self.tid} give to the database of {named(self.path[0])}?"
        return Ask(prompt, Form.PATH, self.path[1:], "The frequent items that come after it in the row.", [self.row])

    def narrate(self) -> str:
        opening = f"This step takes {self.taken:,} rows at once; here is the last. " * (self.taken > 1)
        row, gift = f"Row {self.tid}, which reads {run_together(self.path)},", run_together(self.path[1:])
        first = f"the database of {named(self.path[0])} gets {gift}"
        if self.is_moving:
            return f"{opening}{row} moves on to its next item: {first}."
        others = ", and that of each later item gets what follows that item" * (len(self.places) > 1)
        return f"{opening}{row} is projected: {first}{others}."

    def focus(self) -> Sequence[Hashable]:
        return self.row, *((self.path[place],) for place in self.places)

    def subject(self) -> str:
        return f"{self.tid} {run_together(self.path)}"


@event
class AllProjected(Event):
    level = Level.PHASE
    rows: int

    def narrate(self) -> str:
        return (
            f"D is projected, into {plural(self.rows, 'row')} in all. "
            "Each database can now be mined without reading D again."
        )


@event
class DatabaseOpened(Event):
    prefix: Itemset
    item: Item
    rows: int

    def narrate(self) -> str:
        return (
            f"The database of {braces(self.prefix)} has {plural(self.rows, 'row')}. All come from transactions with "
            f"{braces(self.prefix)}, so counting an item here counts it together with {braces(self.prefix)}."
        )

    def focus(self) -> Sequence[Hashable]:
        return ((self.item,),)

    def lit_items(self) -> Collection[Item]:
        return (self.item,)

    def subject(self) -> str:
        return braces(self.prefix)


@event
class DatabaseMined(Event):
    level = Level.PHASE
    item: Item
    found: Sequence[Itemset]

    def narrate(self) -> str:
        found = f": {listing(self.found, braces)}" * bool(self.found)
        return (
            f"The database of {named(self.item)} is done with. "
            f"It gave {plural(len(self.found), 'frequent itemset')}{found}."
        )

    def focus(self) -> Sequence[Hashable]:
        return ((self.item,),)

    def subject(self) -> str:
        return self.item
