"""The tables and columns that many algorithms show."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from tutor.patterns.database import Database
from tutor.patterns.itemsets import Item, Itemset
from tutor.text.words import comma, is_code, percent
from tutor.trace.recorder import Trace
from tutor.trace.table import Column, Items, Kind, Row, Table

Baskets = Table[int, tuple[Item, ...]]
CountTable = Table[Itemset, int]

LISTED = 24


def braced(items: Sequence[Item]) -> Items:
    return Items(items, comma(items), "{", "}")


def spaced(items: Sequence[Item]) -> Items | str:
    """A basket or a path as the slides write it, with commas only where spaces would not do."""
    return Items(items, " " if all(map(is_code, items)) else ", ") if items else "∅"


ITEMSET = Column("Itemset", lambda row: braced(row.key))
ITEM = Column("Item", lambda row: Items(row.key))
COUNT = Column("Count", lambda row: "" if row.value is None else row.value, Kind.FIGURE)
TALLY = COUNT._replace(kind=Kind.TALLY)


class Some(NamedTuple):
    """A list that may be long: its length, and as much of its start as a table can show."""

    size: int = 0
    first: tuple[str, ...] = ()

    def plus(self, *more: str) -> "Some":
        return Some(self.size + len(more), self.first if len(self.first) == LISTED else (self.first + more)[:LISTED])

    def cell(self) -> Items | str:
        return Items(self.first, closing=" …" * (self.size > len(self.first))) if self.size else "∅"


def support_column(database: Database) -> Column:
    def cell(row: Row) -> str:
        return "" if row.value is None else percent(Fraction(row.value, len(database)))

    return Column("Support", cell, Kind.FIGURE)


def tids_column(database: Database, most: int = 12) -> Column:
    def cell(row: Row) -> str:
        tids = [database.tids[holder] for holder in islice(database.rows_holding(row.key), most + 1)]
        return " ".join(tids[:most]) + " …" * (len(tids) > most)

    return Column("TIDs", cell)


def basket_table(
    trace: Trace, title: str, database: Database, cell: Callable[[Sequence[Item]], Items | str] = spaced
) -> Baskets:
    """A table with a row for each transaction, keyed by its row number in the database."""
    tid = Column("TID", lambda row: database.tids[row.key], Kind.LABEL)
    return Table(trace, title, tid, Column("Items", lambda row: cell(row.value)))


def database_table(trace: Trace, database: Database) -> Baskets:
    rows = basket_table(trace, "Database D", database)
    rows.fill(dict(enumerate(database.baskets)))
    return rows


def found_table(trace: Trace) -> CountTable:
    """Where a depth-first algorithm collects its results."""
    found: CountTable = Table(trace, "Found", ITEMSET, COUNT, empty="none yet")
    found.last()
    found.in_solution = False
    return found


def part_table(trace: Trace, title: str, database: Database, rows: range) -> Baskets:
    """Some of the rows, under the numbers that they have in the whole database."""
    table = basket_table(trace, title, database)
    table.fill({row: database.baskets[row] for row in rows})
    return table
