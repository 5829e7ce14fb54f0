"""TreeProjection (Agarwal, Aggarwal and Prasad, 2001), as on slide B22.

A node P of the lexicographic tree is a frequent itemset, and E(P) is the later items that extend it.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from itertools import combinations
from math import comb

from tutor.patterns.itemsets import Counts, Item, Itemset, itemset
from tutor.text.words import agree, braces, listing, named, plural, run_together
from tutor.toolkit.base import Algorithm
from tutor.toolkit.ordering import ORDER, TIES, order_items, sort_rows
from tutor.toolkit.tables import Baskets, CountTable, basket_table
from tutor.trace.asking import Ask, Form
from tutor.trace.costs import OWN_SEARCH
from tutor.trace.diagrams import Triangle
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import Table
from tutor.trace.tree import Node, Tree

Itemnode = Node[Item, int]


def _label(node: Itemnode, count: int) -> str:
    name = run_together(node.path())
    return node.key if "," in name or not name else name


class TreeProjection(Algorithm):
    title = "TreeProjection"
    costs_note = "It joins no itemsets. The cells of its matrices count in the peak size."
    settings = (TIES, ORDER)
    code = Pseudocode(
        "TreeProjection",
        """
        count   | scan D: count each item
        order   | the frequent, rarest first, extend the root
        sort    | scan D again: sort it;  mine(root, D)
        matrix  | mine(P, rows): count their pairs in a matrix
        cell    |   a frequent pair i, j: the node P + i + j
        project |   for each child P + i: project the rows
        recurse |     mine(P + i, the projected rows)
        """,
    )

    def run(self) -> Counts:
        self.order = order_items(self, rarest_first=True)
        order = self.order.table
        if not order:
            return {}
        rows = sort_rows(self, self.order)
        self.trace.phase("root")
        self.trace.close()
        self.tree: Tree[Item, int] = Tree(self.trace, "Lexicographic tree", ("root", 0), _label)
        self.tree.last()
        for (item,), count in order.items():
            self.tree.add(self.tree.root, item, count)
        self.meter.hold(sum(map(len, rows.values())))
        self.trace.show(rows, self.tree)
        self.trace.step("order", Rooted(self.tree.root.children))
        self.mine(self.tree.root, rows)
        return {itemset(node.path()): node.value for node in self.tree.nodes[1:]}

    def mine(self, node: Itemnode, rows: Baskets) -> None:
        if len(node.children) < 2:
            return
        self.grow(node, self.count_pairs(node, rows), rows)
        for child in node.children:
            if not child.children:
                continue
            if node is self.tree.root:
                self.trace.phase(child.key)
            with self.trace.scope(child.key):
                self.mine(child, self.project(rows, child))
                if node is self.tree.root:
                    self.trace.step("recurse", BranchDone(child))

    def count_pairs(self, node: Itemnode, rows: Baskets) -> Triangle:
        prefix, extensions = itemset(node.path()), [child.key for child in node.children]
        self.trace.expect(comb(len(extensions), 2))
        cells: CountTable = Table(self.trace, f"Pairs with {braces(prefix)}" if prefix else "Pairs")
        matrix = Triangle(extensions, prefix, cells)
        keys = {pair: matrix.key(*pair) for pair in combinations(extensions, 2)}
        cells.fill(dict.fromkeys(keys.values(), 0))
        self.meter.hold(len(cells))
        self.trace.show(rows, matrix, self.tree)
        for block in self.trace.blocks(len(rows)):
            numbers = rows.order[block.start : block.stop]
            pairs = sum(comb(len(rows[row]), 2) for row in numbers)
            self.trace.spend(pairs * (8 if len(block) == 1 else 1))
            self.meter.read_memory([rows[row] for row in numbers], OWN_SEARCH)
            self.meter.try_itemsets(pairs)
            gains = Counter(pair for row in numbers for pair in combinations(rows[row], 2))
            for pair, gain in gains.items():
                cells[keys[pair]] += gain
            raised = [keys[pair] for pair in gains] if len(block) == 1 else []
            self.trace.step(
                "matrix", PairsCounted(numbers, self.database.tids[numbers[0]], rows[numbers[0]], raised, node)
            )
        return matrix

    def grow(self, node: Itemnode, matrix: Triangle, rows: Baskets) -> None:
        before = len(self.tree.nodes)
        for child, later in combinations(node.children, 2):
            items = matrix.key(child.key, later.key)
            count = matrix.cells[items]
            matrix.cells.mark(items, Mark.KEPT if count >= self.min_count else Mark.DROPPED)
            grandchild = self.tree.add(child, later.key, count) if count >= self.min_count else None
            self.trace.step("cell", CellTested(items, (child.key, later.key), count, self.min_count, child, grandchild))
        self.meter.release(len(matrix.cells))
        if node is self.tree.root:
            self.trace.step("cell", PairsFound(self.tree.nodes[before:]))

    def project(self, rows: Baskets, node: Itemnode) -> Baskets:
        extensions = [child.key for child in node.children]
        wanted = set(extensions)
        projected = basket_table(self.trace, f"Rows of {braces(itemset(node.path()))}", self.database)
        projected.suffix = itemset(node.path())
        self.trace.spend(len(rows))
        self.meter.read_memory(rows.values())
        for row, items in rows.items():
            if node.key in items and (kept := tuple(item for item in items if item in wanted)):
                projected[row] = kept
        self.meter.hold(sum(map(len, projected.values())))
        self.trace.show(rows, projected, self.tree)
        self.trace.step("project", Projected(node, extensions, projected.order))
        return projected


@event
class Rooted(Event):
    nodes: Sequence[Itemnode]

    def narrate(self) -> str:
        return (
            "The lexicographic tree starts with a node for each frequent item. "
            "A node will be extended only by items that come after its own in the order."
        )


@event
class PairsCounted(Event):
    rows: Sequence[int]
    tid: str
    items: Sequence[Item]
    raised: Sequence[Itemset]
    node: Itemnode

    def narrate(self) -> str:
        if len(self.rows) > 1:
            return f"There are many rows, so this step counts the pairs of {len(self.rows):,} at once."
        if not self.raised:
            return f"Row {self.tid} has fewer than two items, so it has no pair to count."
        pairs = agree(len(self.raised), "Its one pair", f"Each of its {len(self.raised):,} pairs")
        return f"Row {self.tid} reads {', '.join(self.items)}. {pairs} adds 1 to its cell of the matrix."

    def itemsets(self) -> Sequence[Itemset]:
        return self.raised

    def focus(self) -> Sequence[Hashable]:
        return self.node, *self.rows[:100], *self.raised

    def subject(self) -> str:
        return self.tid


@event
class CellTested(Event):
    items: Itemset
    pair: tuple[Item, Item]
    count: int
    min_count: int
    parent: Itemnode
    node: Itemnode | None

    def ask(self) -> Ask | None:
        hint = "Compare its cell of the matrix with min_sup."
        return Ask(
            f"Does {braces(self.items)} get a node?",
            Form.WORD,
            "yes" if self.node else "no",
            hint,
            [self.items],
            ("yes", "no"),
        )

    def narrate(self) -> str:
        opening = f"The cell of {named(self.pair[0])} and {named(self.pair[1])} has the count {self.count:,}"
        if self.node is None:
            return (
                f"{opening}, below min_sup {self.min_count:,}. {braces(self.items)} is not frequent, and gets no node."
            )
        return (
            f"{opening}, which reaches min_sup {self.min_count:,}. {braces(self.items)} is frequent, and gets a node."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return (self.items,)

    def focus(self) -> Sequence[Hashable]:
        return self.items, self.node or self.parent


@event
class PairsFound(Event):
    level = Level.PHASE
    nodes: Sequence[Itemnode]

    def narrate(self) -> str:
        return (
            f"One matrix gave all of level 2: {plural(len(self.nodes), 'frequent pair')}. "
            "Deeper levels come from projected rows."
        )


@event
class Projected(Event):
    node: Itemnode
    extensions: Sequence[Item]
    rows: Sequence[int]

    def narrate(self) -> str:
        ending = " With one extension there is no pair, so this branch ends." * (len(self.extensions) == 1)
        return (
            f"{braces(itemset(self.node.path()))} is extended by {listing(self.extensions, named, room=50)}. "
            "The rows with "
            f"{named(self.node.key)} are projected: each keeps only those extensions, "
            f"in {plural(len(self.rows), 'row')}.{ending}"
        )

    def focus(self) -> Sequence[Hashable]:
        return self.node, *self.rows[:100]

    def lit_items(self) -> Collection[Item]:
        return self.extensions

    def subject(self) -> str:
        return braces(itemset(self.node.path()))


@event
class BranchDone(Event):
    level = Level.PHASE
    node: Itemnode

    def narrate(self) -> str:
        return f"The branch of {named(self.node.key)} is complete, and its projected rows can be thrown away."

    def focus(self) -> Sequence[Hashable]:
        return (self.node,)

    def subject(self) -> str:
        return self.node.key
