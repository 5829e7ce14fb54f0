"""Pictures that keep no state of their own: each is another way to look at tables."""

from collections.abc import Sequence
from typing import Any

from tutor.data.itemsets import Item, Itemset, itemset
from tutor.trace.panels import Panel
from tutor.trace.recorder import Trace
from tutor.trace.table import Row, Table


class Lattice(Panel):
    """The itemsets of `tables` by size. Over a few `items`, it also has all the itemsets that no table mentions."""

    MOST_ITEMS = 6
    legend = "✓ yes  ✗ no  ? candidate  ⊘ ruled out"
    shows_ruled_out = True
    after_sign = ""

    def __init__(self, trace: Trace, items: Itemset = (), title: str = "Itemset lattice") -> None:
        super().__init__(trace, title)
        self.items = items if len(items) <= self.MOST_ITEMS else ()
        self.in_solution = bool(self.items)
        self.tables: list[Table[Itemset, Any]] = []
        self.last()

    def sign(self, row: Row) -> str:
        return row.mark.value if row.mark else "?"

    def text(self, row: Row) -> str:
        """What stands beside an itemset's name."""
        return ""

    def last_write(self, step: int) -> int:
        return max((table.last_write(step) for table in self.tables), default=0)


class Triangle(Panel):
    """A count for each pair of `items`, kept in `cells` under the pair together with the panel's suffix."""

    def __init__(self, items: Sequence[Item], suffix: Itemset, cells: Table[Itemset, int]) -> None:
        super().__init__(cells.trace, cells.title)
        self.items = items
        self.suffix = suffix
        self.cells = cells

    def key(self, first: Item, second: Item) -> Itemset:
        return itemset((*self.suffix, first, second))

    def last_write(self, step: int) -> int:
        return self.cells.last_write(step)


class Venn(Panel):
    """Two overlapping sets of transactions. The table is keyed by (in the left set, in the right set)."""

    def __init__(self, names: Sequence[str], regions: Table[tuple[bool, bool], Any]) -> None:
        super().__init__(regions.trace, regions.title)
        self.names = names
        self.regions = regions

    def last_write(self, step: int) -> int:
        return self.regions.last_write(step)
