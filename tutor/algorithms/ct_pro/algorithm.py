"""CT-PRO (Sucahyo and Gopalan, 2004), as on slide B25: pattern growth on a compressed tree, with no recursion."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any

from tutor.algorithms.ct_pro import events
from tutor.algorithms.ct_pro.cfp_tree import CFPNode, CFPTree, Indexes, written
from tutor.patterns.itemsets import Counts, Item, itemset
from tutor.toolkit.base import Algorithm
from tutor.toolkit.ordering import ORDER, TIES, order_items
from tutor.toolkit.tables import COUNT, ITEM, CountTable, basket_table
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Table
from tutor.trace.tree import Tree

Prefixes = Table[events.Prefix, int]
Weights = Counter[tuple[CFPNode, int]]
"""How many transactions stand behind each counter, known by its node and level."""

MINING = Pseudocode(
    "CT-PRO: mine",
    """
    item    | for each index x, the last first:
    prefix  |   each counter on x's nodes gives a prefix
    local   |   the frequent in them: a local item table
    tree    |   the prefixes: a local CFP-Tree
    pattern |   with a stack, extend x by each local item,
    push    |     pushing counts up to find longer ones
    """,
)


class CTPro(Algorithm):
    title = "CT-PRO"
    settings = (TIES, ORDER)
    costs = ("scans", "nodes")
    costs_note = "In its peak size a node is 1, however many counters it has."
    code = Pseudocode(
        "CT-PRO: build the CFP-Tree",
        """
        count  | scan D: count each item
        order  | keep the frequent, commonest first
        index  | give each an index, from 1
        sort   | scan D again: map its items to indexes
        branch | build the branch 1-2-…-n: the PST nodes
        insert | a row that starts with f enters at PST[f],
        add    |   and adds 1 at level f-1 along its path
        """,
    )

    def run(self) -> Counts:
        self.order = order_items(self)
        self.found = self.order.counts.kept()
        self.items = [item for (item,) in self.order.table]
        self.prefixes: dict[Item, Prefixes] = {}
        self.tree: CFPTree | None = None
        if self.items:
            table = self.item_table_of("Item table", self.items, {item: self.found[item,] for item in self.items})
            self.tree = tree = self.build_tree(self.map_rows(table))
            self.trace.follow(MINING)
            self.trace.close()
            for index in range(len(self.items), 0, -1):
                self.trace.phase(self.items[index - 1])
                with self.trace.scope(self.items[index - 1]):
                    self.mine(tree, table, index)
        return self.found

    def item_table_of(self, title: str, items: Sequence[Item], counts: dict[Item, int]) -> CountTable:
        """`counts` may have items that get no index."""
        indexes = {item: index for index, item in enumerate(items, 1)}
        index = Column("#", lambda row: indexes.get(row.key[0], ""), CellKind.FIGURE)
        table: CountTable = Table(self.trace, title, index, ITEM, COUNT)
        table.fill({(item,): count for item, count in counts.items()})
        return table

    def map_rows(self, table: CountTable) -> Table[int, Indexes]:
        self.trace.phase("map")
        self.meter.begin_scan()
        self.trace.close()
        tid = basket_table(self.trace, "", self.database).columns[0]
        mapped: Table[int, Indexes] = Table(
            self.trace, "Mapped", tid, Column("Row", lambda row: written(row.value) or "∅")
        )
        self.trace.show(self.rows, table, mapped)
        self.trace.step("index", events.Indexed(self.items))
        for block in self.trace.blocks(len(self.rows)):
            self.meter.read_database(self.database.baskets[block.start : block.stop])
            for row in block:
                mapped[row] = tuple(self.order.rank[item] + 1 for item in self.order.sort(self.rows[row]))
            self.trace.step(
                "sort", events.Mapped(block, self.database.tids[row], self.order.sort(self.rows[row]), mapped[row])
            )
        self.trace.step("sort", events.MapEnded(len(mapped)))
        return mapped

    def build_tree(self, mapped: Table[int, Indexes]) -> CFPTree:
        self.trace.phase("tree")
        tree = CFPTree(self.trace, "Global CFP-Tree", self.items)
        self.trace.show(mapped, tree)
        self.trace.step("branch", events.BranchBuilt(len(self.items)))
        numbers = [row for row, indexes in mapped.items() if indexes]
        for block in self.trace.blocks(len(numbers)):
            for row in numbers[block.start : block.stop]:
                for node, is_new in tree.insert(mapped[row], 1):
                    if len(block) == 1:
                        level = mapped[row][0] - 1
                        added = events.Added(
                            row, self.database.tids[row], node, level, node.value.counts[level], is_new
                        )
                        self.trace.step("insert" if node.key == level + 1 else "add", added)
            if len(block) > 1:
                self.trace.step("insert", events.AddedBlock(numbers[block.start : block.stop]))
        self.trace.step("add", events.CFPTreeBuilt(len(tree.nodes) - 1))
        return tree

    def mine(self, tree: CFPTree, table: CountTable, index: int) -> None:
        item, before = self.items[index - 1], len(self.found)
        prefixes = self.prefixes[item] = self.collect_prefixes(tree, index)
        if local_items := self.local_item_table(prefixes, item):
            self.grow_patterns(self.local_tree(prefixes, local_items, item), item)
        self.trace.step("item", events.IndexMined(item, list(self.found)[before:]))

    def collect_prefixes(self, tree: CFPTree, index: int) -> Prefixes:
        item = self.items[index - 1]
        prefixes: Prefixes = Table(
            self.trace, "Prefixes", Column("", lambda row: written(row.key.indexes)), COUNT._replace(title="n")
        )
        self.trace.show(tree, prefixes)
        counters = tree.counters(index)
        for block in self.trace.blocks(len(counters)):
            for node, level, count in counters[block.start : block.stop]:
                prefix = events.Prefix(node.path()[level:-1])
                self.trace.spend(len(prefix.indexes))
                if prefix.indexes:
                    prefixes[prefix] = prefixes.get(prefix, 0) + count
            self.trace.step("prefix", events.CounterRead(item, node, level, count, prefix, len(block)))
        self.meter.hold(sum(len(prefix.indexes) for prefix in prefixes))
        return prefixes

    def local_item_table(self, prefixes: Prefixes, item: Item) -> list[Item]:
        totals: Counter[Item] = Counter()
        for prefix, count in prefixes.items():
            totals.update({self.items[index - 1]: count for index in prefix.indexes})
        if not totals:
            return []
        order = sorted(totals, key=lambda other: (-totals[other], self.order.rank[other]))
        frequent = [other for other in order if totals[other] >= self.min_count]
        table = self.local_table = self.item_table_of(
            f"Local table of {item}", frequent, {other: totals[other] for other in order}
        )
        table.suffix = (item,)
        for other in order:
            table.mark((other,), Mark.KEPT if totals[other] >= self.min_count else Mark.DROPPED)
        self.meter.read_memory([prefix.indexes for prefix in prefixes])
        self.meter.hold(len(totals))
        self.trace.show(prefixes, table)
        self.trace.step("local", events.LocalTableMade(item, frequent, order[len(frequent) :]))
        self.meter.release(len(totals))
        return frequent

    def local_tree(self, prefixes: Prefixes, items: Sequence[Item], item: Item) -> CFPTree:
        tree = CFPTree(self.trace, f"Local CFP-Tree of {item}", items)
        tree.suffix = (item,)
        local = {self.order.rank[other] + 1: index for index, other in enumerate(items, 1)}
        self.meter.read_memory([prefix.indexes for prefix in prefixes])
        self.trace.show(prefixes, self.local_table, tree)
        for block in self.trace.blocks(len(prefixes)):
            for prefix in prefixes.order[block.start : block.stop]:
                indexes = tuple(sorted(local[index] for index in prefix.indexes if index in local))
                nodes = [node for node, _ in tree.insert(indexes, prefixes[prefix])] if indexes else []
            self.trace.step("tree", events.PrefixInserted(prefix, indexes, prefixes[prefix], nodes, len(block)))
        self.meter.release(sum(len(prefix.indexes) for prefix in prefixes))
        return tree

    def grow_patterns(self, tree: CFPTree, item: Item) -> None:
        patterns: Tree[Item, int] = Tree(
            self.trace, "Patterns", (item, self.found[item,]), lambda node, n: f"{node.key}:{n}"
        )
        patterns.suffix = (item,)
        self.trace.show(self.local_table, tree, patterns)
        counters = {i: Counter({(node, level): n for node, level, n in tree.counters(i)}) for i in tree.chains}
        stack = [(patterns.root, index, weights) for index, weights in sorted(counters.items())]
        while stack:
            parent, index, weights = stack.pop()
            other = tree.items[index - 1]
            items, count = itemset((item, *parent.path(), other)), weights.total()
            pattern = patterns.add(parent, other, count) if count >= self.min_count else None
            if pattern:
                self.found[items] = count
                self.trace.expect_subsets(len(items))
                stack += [(pattern, above, pushed) for above, pushed in sorted(self.push_up(weights).items())]
            nodes = [node for node, _ in islice(weights, 20)]
            tried = events.PatternTried(items, other, count, self.min_count, nodes, pattern)
            self.trace.step("pattern" if parent is patterns.root else "push", tried)

    def push_up(self, weights: Weights) -> dict[int, Weights]:
        """Gives each weight to the nodes above its own, as far up as its level lets the path reach."""
        pushed: dict[int, Weights] = {}
        paths = []
        for (node, level), weight in weights.items():
            ancestors = node.lineage()[level:-1]
            self.trace.spend(2 * len(ancestors))
            if ancestors:
                paths.append(ancestors)
            for ancestor in ancestors:
                pushed.setdefault(ancestor.key, Counter())[ancestor, level] += weight
        self.meter.read_memory(paths)
        return pushed

    def work(self) -> dict[str, Any]:
        nodes = self.tree.depth_first() if self.tree else ()
        return {
            "item_table": self.items,
            "cfp_tree": [
                {"path": n.path(), "counters": [n.value.counts.get(at, 0) for at in range(n.value.size)]} for n in nodes
            ],
            "prefixes": {
                item: [{"indexes": p.indexes, "count": n} for p, n in table.items()]
                for item, table in self.prefixes.items()
            },
        }
