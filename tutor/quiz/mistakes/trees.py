"""Mistakes in building an FP-tree and in mining it."""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice, permutations, product

from tutor.algorithms.fp_growth.algorithm import FPGrowth
from tutor.algorithms.fp_growth.fp_tree import FPNode, FPTree, Path
from tutor.patterns.itemsets import Counts, Item, itemset, proper_subsets
from tutor.quiz.mistakes.base import Mistake
from tutor.toolkit.ordering import by_count
from tutor.toolkit.tables import database_table
from tutor.trace.recorder import Trace

# The FP-tree


class RowsNotSorted(Mistake, id="rows-not-sorted", name="rows not sorted", drill="tree", parts="tree base"):
    """Transactions went into the tree as written, or by name. Sort each by the header table's order first."""

    def ways(self) -> Iterable[bool]:
        return False, True

    def sorted_rows(self, order: Path) -> Sequence[Path]:
        baskets = map(itemset, self.database.baskets) if self.way else self.database.baskets
        return [tuple(item for item in basket if item in order) for basket in baskets]


class InfrequentKept(
    Mistake, id="infrequent-kept", name="infrequent items kept", drill="tree", parts="order tree base"
):
    """Items below min_sup went into the tree. Drop them from every transaction first."""

    def order(self) -> Path:
        return self.convention.order or tuple(by_count(self.database, self.database.item_counts, "name"))

    def own_order(self) -> Path:
        given = super().own_order()
        return given + tuple(item for item in self.order() if item not in given)


class TiesVary(Mistake, id="ties-vary", name="ties ordered differently from row to row", drill="tree", parts="tree"):
    """Items with equal counts changed places between transactions. Any order of a tie will do, but keep to one."""

    def ways(self) -> Iterable[Sequence[Path]]:
        def orders(row: Path) -> list[Path]:
            ties = [list(tie) for _, tie in groupby(row, key=self.database.item_counts.__getitem__)]
            ways = (sum(way, ()) for way in islice(product(*(islice(permutations(tie), 24) for tie in ties)), 48))
            return [way for way in ways if not paths or not way or way in paths]

        order, paths = self.own_order(), {path for path, _ in self.answer or ()}
        as_written = [
            tuple(sorted((item for item in basket if item in order), key=lambda item: -self.database.item_counts[item]))
            for basket in self.database.baskets
        ]
        yield as_written
        yield from product(*map(orders, super().sorted_rows(order)[:30]))

    def sorted_rows(self, order: Path) -> Sequence[Path]:
        rows: Sequence[Path] = self.way
        return rows


class NodesMerged(Mistake, id="nodes-merged", name="nodes merged without a shared prefix", drill="tree", parts="tree"):
    """A node was reused although the path above it differs. Share one only if the whole path matches."""

    def ways(self) -> Iterable[bool]:
        return False, True

    def new_tree(self) -> FPTree:
        at_same_depth = self.way

        class Merging(FPTree):
            def child(self, parent: FPNode, key: Item) -> FPNode | None:
                others = (n for n in self.links[key,] if not at_same_depth or len(n.path()) == len(parent.path()) + 1)
                return super().child(parent, key) or next(others, None)

        return Merging(Trace(), "", {(item,): 0 for item in self.database.items})


# Mining it


class AncestorCounts(
    Mistake, id="ancestor-counts", name="a base that uses the ancestors' counts", drill="base", parts="base"
):
    """A path took the count of a node on it. It takes the count of the item's own node, at its end."""

    def ways(self) -> Iterable[int]:
        return -1, 1

    def path_count(self, path: Path) -> int:
        return self.own_tree.get(path[: self.way], 0)


class NotSummed(Mistake, id="not-summed", name="counts not summed across branches", drill="mining", parts="frequent"):
    """Each path of a base was judged alone. Add up an itemset's counts over all the paths first."""

    algorithms = ("fp-growth",)

    def frequent(self) -> Counts:
        return self.grown_from_bases()

    def patterns_in(self, base: Counts) -> Counts:
        paths = sorted((path for path in base if base[path] >= self.threshold and len(path) < 12), key=base.__getitem__)
        return {items: base[path] for path in paths for items in (*proper_subsets(path), path)}


class CombinationsLeftOut(
    Mistake, id="combinations-left-out", name="single-path combinations left out", drill="mining", parts="frequent"
):
    """A single path gave only its longest itemset. Every combination of its nodes is frequent too."""

    algorithms = ("fp-growth",)

    def frequent(self) -> Counts:
        class WholePathOnly(FPGrowth):
            def combinations(self, path: list[FPNode]) -> Iterable[Sequence[FPNode]]:
                return [path]

            def chosen_order(self) -> Sequence[Item]:
                return order

        order, trace = self.own_order(), Trace()
        trace.follow(FPGrowth.code)
        return WholePathOnly(self.problem, trace, database_table(trace, self.database)).run()


class SuffixLeftOut(Mistake, id="suffix-left-out", name="the suffix itself left out", drill="mining", parts="frequent"):
    """The single items are missing. Each suffix is a frequent itemset in its own right."""

    algorithms = ("fp-growth",)

    def frequent(self) -> Counts:
        return {items: count for items, count in super().frequent().items() if len(items) > 1}
