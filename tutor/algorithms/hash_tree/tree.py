"""The hash tree, and the settings that shape it."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from tutor.algorithms.dhp.hashing import item_numbers
from tutor.patterns.itemsets import Item, Itemset
from tutor.text.words import run_together
from tutor.toolkit.base import Problem
from tutor.toolkit.settings import choice, whole_number
from tutor.trace.recorder import Trace
from tutor.trace.tree import Node, Tree

LEAF = whole_number("leaf", "3", "how many candidates a leaf holds before it splits", 1, 1_000)
BRANCHES = whole_number("branches", "", "children of a node: 3, or more if there are many items", 2, 200)
SKIP = choice("skip", "skip items too near the end of a transaction", {"off": False, "on": True})
USUAL_BRANCHES = 3
MOST_ITEMS_FOR_USUAL_BRANCHES = 15
ITEMS_TO_A_BRANCH = 3
MOST_BRANCHES_UNASKED = 40

Held = tuple[Itemset, ...]
HashNode = Node[int, Held]


class Shape(NamedTuple):
    branch_of: dict[Item, int]
    """The hash function."""
    branches: int
    capacity: int
    """Of a leaf."""


def shape_for(problem: Problem) -> Shape:
    numbers = item_numbers(problem.database.items)
    branches = BRANCHES.read(problem.settings) or _branches_for(len(numbers))
    branch_of = {item: (number - 1) % branches for item, number in numbers.items()}
    return Shape(branch_of, branches, LEAF.read(problem.settings) or 1)


def _branches_for(items: int) -> int:
    if items <= MOST_ITEMS_FOR_USUAL_BRANCHES:
        return USUAL_BRANCHES
    return min(items // ITEMS_TO_A_BRANCH, MOST_BRANCHES_UNASKED)


class CandidateTree(Tree[int, Held]):
    """A node's key is its branch, and a leaf's value its candidates, which have k items each."""

    def __init__(self, trace: Trace, title: str, shape: Shape, k: int) -> None:
        super().__init__(trace, title, (0, ()), lambda node, _: f"h={node.key}" if node.parent else "root")
        self.shape = shape
        self.k = k

    def contents(self, value: Held) -> Sequence[tuple[Hashable, str]]:
        return [(candidate, run_together(candidate)) for candidate in value]

    def leaf_of(self, candidate: Itemset) -> HashNode:
        node = self.root
        for item in candidate:
            if node.children:
                node = node.children[self.shape.branch_of[item]]
        return node

    def insert(self, candidate: Itemset) -> HashNode:
        leaf = self.leaf_of(candidate)
        self.trace.spend(len(leaf.value))
        self.write(leaf, (*leaf.value, candidate))
        return leaf

    def must_split(self, leaf: HashNode) -> bool:
        """An over-full leaf stays as it is if all k items were hashed on the way to it."""
        return len(leaf.value) > self.shape.capacity and len(leaf.lineage()) < self.k

    def by_branch(self, leaf: HashNode) -> Iterator[Held]:
        """What each child would get if the leaf split. It can have none once all k items are hashed."""
        depth = len(leaf.lineage())
        if depth < self.k:
            for branch in range(self.shape.branches):
                yield tuple(items for items in leaf.value if self.shape.branch_of[items[depth]] == branch)

    def split(self, leaf: HashNode) -> None:
        for branch, held in enumerate(self.by_branch(leaf)):
            self.add(leaf, branch, held)
        self.write(leaf, ())
        self.trace.meter.hold(self.shape.branches)

    def leaves_for(self, items: Itemset, *, skip: bool) -> Iterator[tuple[HashNode, Itemset]]:
        """Each leaf with candidates that the items reach, once, with the items that were hashed on the way."""
        waiting: list[tuple[HashNode, Itemset, int]] = [(self.root, (), 0)]
        while waiting:
            node, hashed, start = waiting.pop()
            if node.value:
                yield node, hashed
            if not node.children:
                continue
            end = len(items)
            if skip:
                end -= self.k - len(hashed) - 1  # so many items must still follow
            # Of the items that take one branch, the first leaves most to go on with.
            firsts: dict[int, int] = {}
            for position in range(start, end):
                firsts.setdefault(self.shape.branch_of[items[position]], position)
            self.trace.spend(len(items) - start)
            for branch, position in reversed(firsts.items()):
                waiting.append((node.children[branch], (*hashed, items[position]), position + 1))
