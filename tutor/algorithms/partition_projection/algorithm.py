"""Partition projection (Han, Pei, Yin and Mao, 2004), as on slide B27: a row is in one database at a time."""

from collections.abc import Iterable

from tutor.patterns.itemsets import Item
from tutor.toolkit.projection import Databases, Path, Projection
from tutor.toolkit.tables import Baskets
from tutor.trace.pseudocode import Pseudocode


class PartitionProjection(Projection):
    title = "Partition projection"
    code = Pseudocode(
        title,
        """
        count   | scan D: count each item
        order   | keep the frequent, rarest first
        sort    | scan D again: sort it;  mine(D)
        project | mine: give a row's first item what follows it
        open    |   for each item: count in its database
        keep    |     keep those that reach min_sup
        done    |     mine(its database)
        move    |     move each row on to its next item
        """,
    )

    def places(self, path: Path) -> Iterable[int]:
        return (0,)

    def retire(self, item: Item, rows: Baskets, databases: Databases) -> None:
        self.trace.show(databases, rows)
        self.meter.read_memory(rows.values())
        self.distribute("move", dict(rows), databases)
