"""A tree that records itself. Nodes are added and their values change; none is removed."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Generic, TypeVar

from tutor.trace.history import History
from tutor.trace.panels import Panel
from tutor.trace.recorder import ENTRY_WORK, Trace

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Node(Generic[K, V]):
    __slots__ = ("by_key", "children", "history", "key", "number", "parent")

    def __init__(self, number: int, key: K, parent: "Node[K, V] | None", history: History[V]) -> None:
        self.number = number
        self.key = key
        self.parent = parent
        self.history = history
        self.children: list[Node[K, V]] = []
        self.by_key: dict[K, Node[K, V]] = {}

    @property
    def value(self) -> V:
        return self.history.values[-1]

    @property
    def born(self) -> int:
        return self.history.steps[0]

    def lineage(self) -> list["Node[K, V]"]:
        """The nodes from just below the root down to this one."""
        nodes = []
        node = self
        while node.parent is not None:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    def path(self) -> tuple[K, ...]:
        return tuple(node.key for node in self.lineage())


def born_by(nodes: Sequence[Node[K, V]], step: int) -> int:
    """How many of `nodes`, which are in order of birth, exist at `step`."""
    return bisect_right(nodes, step, key=lambda node: node.born)


class Tree(Panel, Generic[K, V]):
    def __init__(self, trace: Trace, title: str, root: tuple[K, V], label: Callable[[K, V], str]) -> None:
        super().__init__(trace, title)
        self.label = label
        self.root: Node[K, V] = Node(0, root[0], None, History(trace.now, root[1]))
        self.nodes = [self.root]
        self.links: dict[Hashable, list[Node[K, V]]] = {}
        """Chains of nodes. The chain of a key in focus is drawn as a dotted line."""
        self._log(self.root)

    def add(self, parent: Node[K, V], key: K, value: V) -> Node[K, V]:
        self.trace.spend(ENTRY_WORK)
        node = Node(len(self.nodes), key, parent, History(self.trace.now, value))
        parent.children.append(node)
        parent.by_key[key] = node
        self.nodes.append(node)
        self._log(node)
        return node

    def write(self, node: Node[K, V], value: V) -> None:
        node.history.write(self._log(node), value)

    def depth_first(self) -> Iterator[Node[K, V]]:
        """Every node below the root, each before its children."""
        waiting = self.root.children[::-1]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.children[::-1]
