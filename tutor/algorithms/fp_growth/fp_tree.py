"""The FP-tree with its header table and node links."""

from collections.abc import Iterator, Sequence

from tutor.patterns.itemsets import Counts, Item
from tutor.toolkit.tables import COUNT, ITEM, CountTable
from tutor.trace.recorder import Trace
from tutor.trace.table import Column, Row, Table
from tutor.trace.tree import Node, Tree, born_by

FPNode = Node[Item, int]
Path = tuple[Item, ...]

LINKS_SHOWN = 3


class FPTree(Tree[Item, int]):
    def __init__(self, trace: Trace, title: str, counts: Counts, header_title: str = "Header table") -> None:
        """`counts` has the frequent items in the tree's order."""
        self.header: CountTable = Table(trace, header_title, ITEM, COUNT, Column("Links", self._links_cell))
        self.header.fill(counts)
        self.header.is_derived = True
        super().__init__(trace, title, ("root", 0), lambda node, count: f"{node.key}:{count}" if count else node.key)
        self.links = {items: [] for items in counts}
        trace.meter.hold(len(counts))

    def insert(self, path: Sequence[Item], count: int) -> Iterator[tuple[FPNode, bool]]:
        """Adds a path one item at a time, giving each node that it passes and whether that node is new."""
        parent = self.root
        for item in path:
            node = self.child(parent, item)
            is_new = node is None
            if node is None:
                node = self.add(parent, item, count)
                self.links[item,].append(node)
                self.trace.cost("nodes")
                self.trace.meter.hold(1)
            else:
                self.write(node, node.value + count)
            yield node, is_new
            parent = node

    def forecast(self, path: Path) -> tuple[tuple[Item, int], ...]:
        """Each item of a path with the count that its node will have once the path is in."""
        node: FPNode | None = self.root
        counts = []
        for item in path:
            node = self.child(node, item) if node else None
            counts.append((item, node.value + 1 if node else 1))
        return tuple(counts)

    def single_path(self) -> list[FPNode] | None:
        """The nodes from top to bottom, if the tree has no fork."""
        return self.nodes[1:] if all(len(node.children) <= 1 for node in self.nodes) else None

    def _links_cell(self, row: Row) -> str:
        chain = self.links[row.key]
        length = born_by(chain, row.step)
        counts = "→".join(f"({node.history.at(row.step)})" for node in chain[: min(length, LINKS_SHOWN)])
        return f"{counts}→…" if length > LINKS_SHOWN else counts
