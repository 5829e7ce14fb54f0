"""Pictures that keep no state of their own: each is another way to look at tables."""

from collections.abc import Sequence
from typing import Any

from tutor.data.itemsets import Itemset
from tutor.trace.panels import Panel
from tutor.trace.recorder import Trace
from tutor.trace.table import Table


class Lattice(Panel):
    """Every itemset over `items`, each with the count and mark that it has in one of `tables`."""

    MOST_ITEMS = 10

    def __init__(self, trace: Trace, items: Itemset) -> None:
        super().__init__(trace, "Itemset lattice")
        self.items = items
        self.tables: list[Table[Itemset, Any]] = []
        self.last()

    def last_write(self, step: int) -> int:
        return max((table.last_write(step) for table in self.tables), default=0)


class Venn(Panel):
    """Two overlapping sets of transactions. The table is keyed by (in the left set, in the right set)."""

    def __init__(self, names: Sequence[str], regions: Table[tuple[bool, bool], Any]) -> None:
        super().__init__(regions.trace, regions.title)
        self.names = names
        self.regions = regions

    def last_write(self, step: int) -> int:
        return self.regions.last_write(step)
