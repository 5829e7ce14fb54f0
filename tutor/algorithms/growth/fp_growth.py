"""FP-growth (Han, Pei and Yin, 2000), as on slides A16 to A20.

A suffix is the itemset whose extensions are being sought. Its conditional pattern base is the paths that lead
to it, and its conditional tree is the FP-tree of that base.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from tutor.algorithms.growth import fp_events as events
from tutor.algorithms.growth.fp_events import Prefix
from tutor.algorithms.growth.fp_tree import FPNode, FPTree, Path
from tutor.algorithms.ordering import Ordering
from tutor.algorithms.tables import COUNT, ITEM, Baskets, CountTable, found_table, spaced
from tutor.patterns.itemsets import Counts, Item, Itemset, itemset
from tutor.text.words import braces
from tutor.trace.panels import Mark, Panel
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import Column, Table

Base = Table[Prefix, int]

MINING = Pseudocode(
    "FP-growth: mine(tree, suffix)",
    """
    item    | for each item of the header, last first:
    found   |   suffix + item is frequent
    base    |   base ← the path above each of its nodes
    recount |   count the base; drop infrequent items
    tree    |   build the base's conditional tree
    path    |   if one path: take every combination
    recurse |   else: mine(that tree, suffix + item)
    """,
)


class FPGrowth(Ordering):
    title = "FP-growth"
    costs = ("scans", "nodes")
    costs_note = "It has no candidates. It counts the items of each base, in memory."
    code = Pseudocode(
        "FP-growth: build the tree",
        """
        count  | scan D: count each item
        order  | keep the frequent, commonest first
               | scan D again; for each transaction:
        sort   |   sort its frequent items in that order
        insert |   from the root, for each item:
        shared |     if a child has it: add 1 to it
        new    |     else: add a child, and link it
        built  | mine(tree, {})
        """,
    )

    def run(self) -> Counts:
        self.tree: FPTree | None = None
        self.bases: dict[Item, Base] = {}
        order = self.order_items(self.count_items())
        if not order:
            return {}
        self.tree = self.build_tree(self.sort_rows(order), order)
        self.found = found_table(self.trace)
        self.trace.follow(MINING)
        self.trace.close()
        self.mine(self.tree, ())
        return dict(self.found)

    def build_tree(self, rows: Baskets, order: CountTable) -> FPTree:
        self.trace.phase("tree")
        tree = FPTree(self.trace, "FP-tree", dict(order))
        self.trace.close(order, self.item_counts)
        self.trace.show(rows, tree.header, tree)
        self.trace.step("insert", events.TreeBegun(len(order)))
        for block in self.trace.blocks(len(rows)):
            before = len(tree.nodes)
            if len(block) > 1:
                for row in block:
                    self.trace.spend(len(list(tree.insert(rows[row], 1))))
                self.trace.step("insert", events.InsertedBlock(block, len(tree.nodes) - before))
                continue
            row, tid = block.start, self.database.tids[block.start]
            outcome = tree.forecast(rows[row])
            for node, is_new in tree.insert(rows[row], 1):
                inserted = events.Inserted(row, tid, node, node.value, is_new, len(tree.links[node.key,]), outcome)
                self.trace.step("new" if is_new else "shared", inserted)
        self.trace.step("built", events.TreeBuilt(len(tree.nodes) - 1, sum(map(len, rows.values())), order.order))
        return tree

    def mine(self, tree: FPTree, suffix: Itemset) -> None:
        for (item,) in reversed(tree.header.order):
            if not suffix:
                self.trace.phase(item)
            grown, before = itemset((*suffix, item)), len(self.found)
            with self.trace.scope(item):
                self.found[grown] = tree.header[item,]
                self.trace.show(tree.header, tree, self.found)
                self.trace.step("found", events.Grown(grown, item, self.found[grown]))
                base = self.pattern_base(tree, item, grown)
                if not suffix:
                    self.bases[item] = base
                if base:
                    self.mine_base(base, grown)
                if not suffix:
                    self.trace.show(tree.header, tree, self.found)
                    self.trace.step("item", events.ItemMined(item, self.found.order[before:]))

    def pattern_base(self, tree: FPTree, item: Item, suffix: Itemset) -> Base:
        path_column = Column("Path", lambda row: spaced(row.key.items))
        base: Base = Table(self.trace, f"Base of {braces(suffix)}", path_column, COUNT)
        base.suffix = suffix
        self.trace.show(tree.header, tree, base)
        chain = tree.links[item,]
        for block in self.trace.blocks(len(chain)):
            for node in chain[block.start : block.stop]:
                prefix = Prefix(node.path()[:-1])
                self.trace.spend(len(prefix.items))
                self.meter.hold(len(prefix.items))
                if prefix.items:
                    base[prefix] = node.value
            self.trace.step("base", events.LinkFollowed(node, prefix, block.stop, len(block), len(chain), base))
        self.trace.step("base", events.BaseFound(suffix, item, base))
        return base

    def mine_base(self, base: Base, suffix: Itemset) -> None:
        counts = self.recount(base, suffix)
        if not counts:
            return
        tree = self.conditional_tree(base, counts, suffix)
        if path := tree.single_path():
            self.combine(tree, path, suffix)
        else:
            self.trace.show(tree.header, tree, self.found)
            self.trace.step("recurse", events.Recursed(suffix))
            self.mine(tree, suffix)

    def recount(self, base: Base, suffix: Itemset) -> Counts:
        """The items that are frequent within the base, in the order of the first tree."""
        totals: Counter[Item] = Counter()
        for prefix, count in base.items():
            self.trace.spend(len(prefix.items))
            for item in prefix.items:
                totals[item] += count
        self.meter.read_memory([prefix.items for prefix in base])
        self.meter.hold(len(totals))
        table: CountTable = Table(self.trace, f"With {braces(suffix)}", ITEM, COUNT)
        table.suffix = suffix
        self.trace.show(base, table)
        self.recounted: Panel = table
        for item in self.in_order(list(totals)):
            table[item,] = totals[item]
            table.mark((item,), Mark.KEPT if totals[item] >= self.min_count else Mark.DROPPED)
            self.trace.step("recount", events.Recounted(item, suffix, base, totals[item], self.min_count))
        kept = {items: count for items, count in table.items() if count >= self.min_count}
        self.meter.release(len(totals))
        if not kept:
            self.trace.step("tree", events.NothingLeft(suffix))
        return kept

    def conditional_tree(self, base: Base, counts: Counts, suffix: Itemset) -> FPTree:
        tree = FPTree(self.trace, f"Tree of {braces(suffix)}", counts, f"Header of {braces(suffix)}")
        tree.suffix = tree.header.suffix = suffix
        self.meter.read_memory([prefix.items for prefix in base])
        self.trace.show(base, self.recounted, tree)
        for block in self.trace.blocks(len(base)):
            for prefix in base.order[block.start : block.stop]:
                kept: Path = tuple(item for item in prefix.items if (item,) in counts)
                passed = list(tree.insert(kept, base[prefix]))
                self.trace.spend(len(prefix.items))
            new = sum(is_new for _, is_new in passed)
            end = passed[-1][0] if passed else tree.root
            self.trace.step("tree", events.PathInserted(suffix, prefix, base[prefix], end, new, len(block)))
        self.meter.release(sum(len(prefix.items) for prefix in base))
        self.trace.close(self.recounted)
        return tree

    def combine(self, tree: FPTree, path: list[FPNode], suffix: Itemset) -> None:
        self.trace.expect(2 ** len(path))
        self.trace.show(tree, self.found)
        self.trace.step("path", events.SinglePath(suffix, path))
        for nodes in self.combinations(path):
            items = itemset((*suffix, *(node.key for node in nodes)))
            self.found[items] = nodes[-1].value
            self.trace.step("path", events.Combined(items, suffix, nodes))

    def combinations(self, path: list[FPNode]) -> Iterable[Sequence[FPNode]]:
        return (nodes for size in range(1, len(path) + 1) for nodes in combinations(path, size))

    def work(self) -> dict[str, Any]:
        nodes = self.tree.depth_first() if self.tree else ()
        return {
            "order": list(self.rank),
            "tree": [{"path": node.path(), "count": node.value} for node in nodes],
            "bases": {
                item: [{"path": prefix.items, "count": count} for prefix, count in base.items()]
                for item, base in self.bases.items()
            },
        }
