"""Apriori with its candidates in a hash tree (Agrawal and Srikant, 1994): the subset step of slide A7.

The root is at depth 1. A node at depth d sends a candidate down by its d-th item, so a transaction reaches only
the leaves whose candidates it might hold.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import Any

from tutor.algorithms.apriori.algorithm import join, prune
from tutor.algorithms.apriori.levels import JOIN, PRUNE, Levels
from tutor.algorithms.dhp.hashing import item_numbers
from tutor.patterns.itemsets import Counts, Item, Itemset, itemset
from tutor.patterns.typed import parse_itemset
from tutor.text.errors import InputError
from tutor.text.words import agree, braces, listing, part_of, plural, run_together
from tutor.toolkit.base import Algorithm
from tutor.toolkit.counting import RowCounter, open_counters, read_blocks
from tutor.toolkit.settings import Setting, choice, whole_number
from tutor.toolkit.tables import ITEMSET, TALLY, CountTable
from tutor.trace.asking import Ask, Form
from tutor.trace.costs import OWN_SEARCH
from tutor.trace.events import Event, Level, event
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.recorder import Trace
from tutor.trace.table import Table
from tutor.trace.tree import Node, Tree

LEAF = whole_number("leaf", "3", "how many candidates a leaf holds before it splits", 1, 1_000)
BRANCHES = whole_number("branches", "", "children of a node: 3, or more if there are many items", 2, 200)
SKIP = choice("skip", "skip items too near the end of a transaction", {"off": False, "on": True})
GIVEN = Setting("candidates", "", "your own candidates to count first, such as 145 124 457", str, is_for_show=True)

Held = tuple[Itemset, ...]
HashNode = Node[int, Held]


class CandidateTree(Tree[int, Held]):
    """A node's key is its branch, and a leaf's value its candidates."""

    def __init__(self, trace: Trace, title: str, branch_of: dict[Item, int], branches: int, size: int) -> None:
        super().__init__(trace, title, (0, ()), lambda node, _: f"h={node.key}" if node.parent else "root")
        self.branch_of = branch_of
        self.branches = branches
        self.size = size

    def contents(self, value: Held) -> Sequence[tuple[Hashable, str]]:
        return [(candidate, run_together(candidate)) for candidate in value]

    def insert(self, candidate: Itemset) -> HashNode:
        node, items = self.root, iter(candidate)
        while node.children:
            node = node.children[self.branch_of[next(items)]]
        self.trace.spend(len(node.value))
        self.write(node, (*node.value, candidate))
        return node

    def split(self, leaf: HashNode) -> None:
        depth = len(leaf.lineage())
        for branch in range(self.branches):
            self.add(leaf, branch, tuple(items for items in leaf.value if self.branch_of[items[depth]] == branch))
        self.write(leaf, ())
        self.trace.meter.hold(self.branches)

    def leaves_for(self, items: Itemset, *, skip: bool) -> Iterator[tuple[HashNode, Itemset]]:
        """Each leaf that the items reach, once, with the items that were hashed on the way."""
        waiting: list[tuple[HashNode, Itemset, int]] = [(self.root, (), 0)]
        while waiting:
            node, hashed, start = waiting.pop()
            if not node.children:
                yield node, hashed
                continue
            # Of the items that take one branch, the first leaves most to go on with.
            firsts: dict[int, int] = {}
            for position in range(start, len(items) - (self.size - len(hashed) - 1) * skip):
                firsts.setdefault(self.branch_of[items[position]], position)
            self.trace.spend(len(items) - start)
            waiting += [(node.children[b], (*hashed, items[p]), p + 1) for b, p in reversed(firsts.items())]


class HashTree(Algorithm):
    title = "Apriori with a hash tree"
    settings = (LEAF, BRANCHES, SKIP, GIVEN, JOIN, PRUNE)
    costs = ("scans", "comparisons")
    code = Pseudocode(
        "Apriori with a hash tree",
        """
        items  | C1 ← every item;  k ← 1
        loop   | while Ck has candidates:
        insert |   put each in the leaf that it hashes to
        split  |     a full leaf splits by the next item
        scan   |   scan D; for each transaction:
        leaf   |     count in the leaves that it reaches
        keep   |   Lk ← those that reach min_sup
        join   |   Ck+1 ← join Lk with itself
        prune  |   prune those with a subset not in Lk
        done   | return L1 ∪ L2 ∪ …
        """,
    )

    def run(self) -> Counts:
        self.numbers = item_numbers(self.database.items)
        self.branches = self.setting(BRANCHES) or (3 if len(self.numbers) <= 15 else min(len(self.numbers) // 3, 40))
        self.skip = self.setting(SKIP)
        if given := self.given_candidates():
            table: CountTable = Table(self.trace, "Given", ITEMSET, TALLY)
            table.fill(dict.fromkeys(given, 0))
            self.count_with_tree(table, len(given[0]))
            self.meter.restart()
            self.trace.close()
        levels = self.levels = Levels(self)
        candidates = levels.every_item()
        while candidates.unmarked():
            if levels.k == 1:
                levels.scan(candidates, self.rows)
            else:
                self.count_with_tree(candidates, levels.k)
            frequent = levels.keep_frequent(candidates)
            if not frequent:
                break
            candidates = join(levels, frequent)
            prune(levels, candidates, frequent)
        return levels.finish()

    def work(self) -> dict[str, Any]:
        return self.levels.work()

    def given_candidates(self) -> list[Itemset]:
        text = self.setting(GIVEN)
        given = [
            parse_itemset(part, self.database) for part in text.split(";" if ";" in text else None) if part.strip()
        ]
        if len(set(map(len, given))) > 1:
            raise InputError("The candidates of one hash tree must all have the same number of items.")
        return list(dict.fromkeys(given))

    def count_with_tree(self, candidates: CountTable, k: int) -> None:
        live = candidates.unmarked()
        open_counters(self, live)
        tree = self.build_tree(candidates, k)
        self.trace.phase("scan")
        self.meter.begin_scan()
        self.compared = 0
        self.trace.show(self.rows, candidates, tree)
        counter = RowCounter(self, "scan", candidates, self.rows, live)
        for block in read_blocks(self, self.rows, range(len(self.rows)), OWN_SEARCH):
            if len(block) == 1:
                self.count_row(tree, counter, block[0])
            else:
                counter.add_block(block, self.block_counts(tree, block))
        self.trace.step(
            "scan", TreeScanEnded(self.meter.scans, self.compared, len(live) * len(self.rows), self.meter.scans_begun)
        )
        self.meter.release(len(tree.nodes) - 1)
        self.trace.close(tree)

    def build_tree(self, candidates: CountTable, k: int) -> CandidateTree:
        self.trace.phase("tree")
        branch_of = {item: (number - 1) % self.branches for item, number in self.numbers.items()}
        tree = CandidateTree(self.trace, f"Hash tree: {candidates.title}", branch_of, self.branches, k)
        capacity = self.setting(LEAF) or 1
        self.trace.show(candidates, tree)
        self.trace.step("insert", TreePlanted(tree, capacity))
        for candidate in candidates.unmarked():
            full = [tree.insert(candidate)]
            self.trace.step("insert", Placed(candidate, full[0], len(full[0].value), capacity))
            for leaf in full:
                if len(leaf.value) > capacity and len(leaf.lineage()) < k:
                    moved = leaf.value
                    tree.split(leaf)
                    self.trace.step("split", LeafSplit(leaf, moved))
                    full += leaf.children
        self.trace.step("insert", TreeGrown(len(candidates.unmarked()), sum(bool(node.value) for node in tree.nodes)))
        return tree

    def visits(self, tree: CandidateTree, row: int) -> Iterator[tuple[HashNode, Itemset, list[Itemset]]]:
        """Each leaf with candidates that a row reaches, the items that led there, and the candidates that it holds."""
        basket = set(self.rows[row])
        for leaf, hashed in tree.leaves_for(itemset(basket), skip=self.skip):
            if leaf.value:
                self.compared += len(leaf.value)
                self.trace.spend(len(leaf.value))
                yield leaf, hashed, [candidate for candidate in leaf.value if basket.issuperset(candidate)]

    def count_row(self, tree: CandidateTree, counter: RowCounter, row: int) -> None:
        before, tid, held, leaves = self.compared, self.database.tids[row], [], []
        for leaf, hashed, found in self.visits(tree, row):
            for candidate in found:
                counter.candidates[candidate] += 1
            held += found
            leaves.append(leaf)
            self.meter.try_itemsets(len(leaf.value))
            self.trace.step("leaf", LeafReached(row, tid, leaf, hashed, found))
        self.trace.step("scan", Descended(row, tid, leaves, self.compared - before, len(counter.live), held))

    def block_counts(self, tree: CandidateTree, block: Sequence[int]) -> Counts:
        before = self.compared
        gains = Counter(candidate for row in block for _, _, found in self.visits(tree, row) for candidate in found)
        self.meter.try_itemsets(self.compared - before)
        return gains


def _route(leaf: HashNode, items: Sequence[Item]) -> str:
    return ", then ".join(f"h({item}) = {branch}" for item, branch in zip(items, leaf.path(), strict=False))


@event
class TreePlanted(Event):
    tree: CandidateTree
    capacity: int

    def narrate(self) -> str:
        examples = listing(list(self.tree.branch_of.items())[:4], lambda pair: f"h({pair[0]}) = {pair[1]}", room=60)
        return (
            f"The hash tree starts as one leaf, with room for {plural(self.capacity, 'candidate')}. An item's hash is "
            f"(its number − 1) mod {self.tree.branches}, so {examples}."
        )


@event
class Placed(Event):
    candidate: Itemset
    leaf: HashNode
    load: int
    capacity: int

    def narrate(self) -> str:
        way = f"follows {_route(self.leaf, self.candidate)} to a leaf" if self.leaf.parent else "goes into the root"
        state = "" if self.load <= self.capacity else " That is more than a leaf should hold."
        if state and len(self.leaf.path()) == len(self.candidate):
            state = " It is over-full, but has no item left to split by."
        return f"{braces(self.candidate)} {way}, which now has {plural(self.load, 'candidate')}.{state}"

    def itemsets(self) -> Sequence[Itemset]:
        return (self.candidate,)

    def focus(self) -> Sequence[Hashable]:
        return self.candidate, self.leaf

    def lit_items(self) -> Collection[Item]:
        return self.candidate[: len(self.leaf.path())]


@event
class LeafSplit(Event):
    node: HashNode
    moved: Held

    def narrate(self) -> str:
        depth = len(self.node.path())
        branch = {items: child.key for child in self.node.children for items in child.history.at(child.born) or ()}
        moves = listing(self.moved, lambda items: f"{braces(items)} to h={branch[items]}", room=90)
        return f"The leaf splits. Its candidates move down by the hash of the item in position {depth + 1}: {moves}."

    def focus(self) -> Sequence[Hashable]:
        return *self.moved, self.node

    def subject(self) -> str:
        return braces(self.moved[-1])


@event
class TreeGrown(Event):
    level = Level.PHASE
    candidates: int
    leaves: int

    def narrate(self) -> str:
        return (
            "The hash tree is complete, "
            f"with {plural(self.candidates, 'candidate')} in {plural(self.leaves, 'leaf', 'leaves')}."
        )


@event
class LeafReached(Event):
    row: int
    tid: str
    leaf: HashNode
    hashed: Itemset
    held: Sequence[Itemset]

    def ask(self) -> Ask | None:
        prompt = f"Transaction {self.tid} reaches this leaf. Which of its candidates does it hold?"
        hint = "Reaching a leaf proves nothing. Check every item of each candidate."
        return Ask(prompt, Form.SETS, dict.fromkeys(self.held), hint, [self.row, self.leaf])

    def narrate(self) -> str:
        way = (
            f"follows {_route(self.leaf, self.hashed)} to a leaf" if self.hashed else "stays at the root, the only leaf"
        )
        found = f"It holds {listing(self.held, braces, room=50)}, which {agree(len(self.held), 'gains', 'gain')} 1"
        return (
            f"Transaction {self.tid} {way}, and is compared with its {plural(len(self.leaf.value), 'candidate')}. "
            f"{found if self.held else 'It holds none in full'}."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return self.held

    def focus(self) -> Sequence[Hashable]:
        return self.row, *self.held, self.leaf

    def lit_items(self) -> Collection[Item]:
        return self.hashed

    def subject(self) -> str:
        return self.tid


@event
class Descended(Event):
    row: int
    tid: str
    leaves: Sequence[HashNode]
    compared: int
    candidates: int
    held: Sequence[Itemset]

    def narrate(self) -> str:
        return (
            f"Transaction {self.tid} reached {plural(len(self.leaves), 'leaf', 'leaves')}, and was compared with "
            f"{part_of(self.compared, self.candidates, 'candidate')}. It holds {listing(self.held, braces) or 'none'}."
        )

    def focus(self) -> Sequence[Hashable]:
        return self.row, *self.held, *self.leaves

    def subject(self) -> str:
        return self.tid


@event
class TreeScanEnded(Event):
    level = Level.PHASE
    scan: int
    compared: int
    without_tree: int
    serial: int

    def narrate(self) -> str:
        return (
            f"Scan {self.scan} is complete after {plural(self.compared, 'comparison')}. "
            "Trying every candidate on every "
            f"transaction takes {self.without_tree:,}, so the tree saved {self.without_tree - self.compared or 'none'}."
        )

    def subject(self) -> str:
        return f"scan {self.serial}"
