"""The compressed FP-tree of CT-PRO. Its items are indexes from 1, the commonest first.

The left-most branch is 1-2-…-n, and its node i is PST[i]. A node's counter at level l stands for its path without
the first l indexes, so one node serves many paths.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tutor.patterns.itemsets import Item
from tutor.text.words import run_together
from tutor.trace.recorder import Trace
from tutor.trace.tree import Node, Tree

MOST_COUNTERS_SHOWN = 5
WORK_OF_A_COUNT = 4


class Counters(NamedTuple):
    size: int
    counts: Mapping[int, int]
    """By level. Those at 0 are left out."""

    def at_each_level(self) -> list[int]:
        return [self.counts.get(level, 0) for level in range(self.size)]


CFPNode = Node[int, Counters]
Indexes = tuple[int, ...]


def written(indexes: Sequence[int]) -> str:
    return run_together([str(index) for index in indexes])


class CFPTree(Tree[int, Counters]):
    as_outline = True

    def __init__(self, trace: Trace, title: str, items: Sequence[Item]) -> None:
        super().__init__(trace, title, (0, Counters(0, {})), self._label)
        self.items = items
        trace.meter.hold(len(items))  # its item table
        self.pst = [self.root]
        self.chains: dict[int, list[CFPNode]] = {}
        for index in range(1, len(items) + 1):
            self.pst.append(self._add(self.pst[-1], index, index))

    def insert(self, indexes: Indexes, count: int) -> Iterator[tuple[CFPNode, bool]]:
        """Each node that the row passes, and whether it is new."""
        level = indexes[0] - 1
        node = self.pst[level]
        for index in indexes:
            child = self.child(node, index)
            node = child or self._add(node, index, node.value.size)
            size, counts = node.value
            self.trace.spend(WORK_OF_A_COUNT + len(counts))
            self.write(node, Counters(size, {**counts, level: counts.get(level, 0) + count}))
            yield node, child is None

    def insert_whole(self, indexes: Indexes, count: int) -> list[CFPNode]:
        """Within one step."""
        return [node for node, _ in self.insert(indexes, count)]

    def counters(self, index: int) -> list[tuple[CFPNode, int, int]]:
        """The node, level and count of each counter above 0 on an index's chain."""
        return [(node, *counter) for node in self.chains[index] for counter in sorted(node.value.counts.items())]

    def items_of(self, key: Any, step: int) -> Sequence[Item]:
        return [self.items[index - 1] for index in key.path()] if isinstance(key, Node) else ()

    def _add(self, parent: CFPNode, index: int, size: int) -> CFPNode:
        node = self.add(parent, index, Counters(size, {}))
        self.chains.setdefault(index, []).append(node)
        self.trace.cost("nodes")
        self.trace.meter.hold(1)
        return node

    def _label(self, node: CFPNode, counters: Counters) -> str:
        path = node.path()
        levels = range(counters.size) if counters.size <= MOST_COUNTERS_SHOWN else sorted({0, *counters.counts})
        entries = (f"{level}:{counters.counts.get(level, 0)} ({written(path[level:])})" for level in levels)
        name = f"{node.key} PST" if self.pst[node.key] is node else str(node.key)
        return " ".join([name, *entries])
