"""The mistakes that students make. Each is the right method with one step done the mistaken way."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from itertools import groupby, islice, permutations, product
from math import floor
from typing import Any, ClassVar, Self

from tutor.algorithms.growth.fp_growth import FPGrowth
from tutor.algorithms.growth.fp_tree import FPNode, FPTree, Path
from tutor.algorithms.ordering import by_count
from tutor.algorithms.passes.partition import parts_of
from tutor.algorithms.tables import database_table
from tutor.data.itemsets import Counts, Item, Itemset, itemset, proper_subsets
from tutor.data.rules import Rule, Split
from tutor.quiz.method import Method
from tutor.trace.recorder import Trace

MISTAKES: dict[str, type["Mistake"]] = {}
MOST_WAYS = 300
COUNTING = "C L order tree base frequent closed maximal rules"


class Mistake(Method):
    """Its docstring is what the student is told."""

    most_itemsets = 3_000  # nobody makes a mistake that large by hand
    id: ClassVar[str]
    name: ClassVar[str]
    drill: ClassVar[str]
    """The kind of problem that brings it out."""
    parts: ClassVar[list[str]]
    """The kinds of part in which it can show."""
    way: Any = None
    answer: Any = None
    """The answer to explain, by which a mistake with very many ways can narrow them down."""

    def __init_subclass__(cls, id: str, name: str, drill: str, parts: str) -> None:
        cls.id, cls.name, cls.drill, cls.parts = id, name, drill, parts.split()
        MISTAKES[id] = cls

    @classmethod
    def advice(cls) -> str:
        return " ".join((cls.__doc__ or "").split())

    def ways(self) -> Iterable[Any]:
        return [None]

    def variants(self) -> Iterator[Self]:
        for way in islice(self.ways(), MOST_WAYS):
            variant = copy(self)
            variant.way, variant._levels = way, {}
            yield variant


# Thresholds


class ShareAsCount(Mistake, id="share-as-count", name="count and fraction mixed up", drill="items", parts=COUNTING):
    """A share and a count were compared with each other. Make both counts first, as 40% of 5 makes 2."""

    def min_count(self, transactions: int) -> int:
        return 1


class RoundedDown(Mistake, id="rounded-down", name="min_sup rounded down", drill="items", parts=f"{COUNTING} FP"):
    """The threshold was rounded down. A count below the share does not reach it, so round up."""

    def min_count(self, transactions: int) -> int:
        return max(floor(self.problem.min_support.share(len(self.database)) * transactions), 1)


class StrictlyAbove(Mistake, id="strictly-above", name="> used for ≥", drill="items", parts=f"{COUNTING} FP"):
    """What lies exactly on the threshold was left out. Reaching the threshold is enough."""

    def ways(self) -> Iterable[str]:
        return "support", "confidence", "support confidence"

    def min_count(self, transactions: int) -> int:
        return super().min_count(transactions) + ("support" in self.way)

    def is_strong(self, rule: Rule) -> bool:
        return super().is_strong(rule) and not (
            "confidence" in self.way and rule.confidence == self.problem.min_confidence
        )


# Support


class RepeatCounted(
    Mistake, id="repeat-counted", name="a repeated item counted twice", drill="counts", parts=f"{COUNTING} support"
):
    """An item that is in one transaction twice was counted twice. Support counts transactions, not purchases."""

    def count(self, items: Itemset) -> int:
        repeats = (min(basket.count(item) for item in items) for basket in self.database.with_repeats.values())
        return super().count(items) + sum(times - 1 for times in repeats if times)


class UnionAsOr(
    Mistake, id="union-as-or", name='A∪B read as "A or B"', drill="support", parts=f"{COUNTING} support confidence"
):
    """Transactions with any of the items were counted. An itemset's support counts those with all of them."""

    def count(self, items: Itemset) -> int:
        rows = 0
        for item in items:
            rows |= self.database.holders((item,))
        return rows.bit_count()


class LeastOfParts(
    Mistake, id="least-of-parts", name="the least of the parts' supports", drill="support", parts=f"{COUNTING} support"
):
    """The smallest count of the single items was taken. That is only an upper bound: count the transactions."""

    def count(self, items: Itemset) -> int:
        return min(self.database.item_counts[item] for item in items)


class AntecedentSupport(
    Mistake,
    id="antecedent-support",
    name="a rule's support taken from its antecedent",
    drill="rule support",
    parts="support",
):
    """Only the left side was counted. A rule's support is that of both sides together."""

    def support(self, subject: Itemset | Split) -> int:
        return self.count(subject.antecedent if isinstance(subject, Split) else subject)


class BothOrders(Mistake, id="both-orders", name="AB and BA both listed", drill="pairs", parts="C L"):
    """A set was listed in two orders. An itemset has no order, so {A,B} and {B,A} are one."""

    def work_out(self, part: Any) -> Any:
        return [entry for entry in super().work_out(part).items() for _ in range(min(len(entry[0]), 2))]


# Apriori


class PruneSkipped(Mistake, id="prune-skipped", name="subset prune skipped", drill="join", parts="C"):
    """Candidates with an infrequent subset were kept. After the join, check every subset against the level before."""

    def prunes(self) -> bool:
        return False


class PruneAsFilter(
    Mistake, id="prune-as-filter", name="subset prune confused with the support filter", drill="join", parts="C"
):
    """Candidates were removed for their own count. The prune looks only at subsets; counts come later, and give Lk."""

    def work_out(self, part: Any) -> Any:
        return {items: count for items, count in super().work_out(part).items() if count >= self.threshold}


class SubsetsSuffice(
    Mistake, id="subsets-suffice", name='"all its subsets are frequent, so it is"', drill="level", parts="L frequent"
):
    """Candidates were taken as frequent without their counts. Frequent subsets make a set possible, not certain."""

    def ways(self) -> Iterable[int]:
        return 2, 3

    def level(self, k: int) -> Counts:
        return self.own_candidates(k) if k >= self.way else super().level(k)


class JoinedCandidates(Mistake, id="joined-candidates", name="Ck joined in place of Lk", drill="pairs", parts="C"):
    """Infrequent itemsets took part in the join. Only the frequent ones, Lk, are joined."""

    def ways(self) -> Iterable[int]:
        """The level from which it was done."""
        return 1, 2, 3

    def joinable(self, k: int) -> Counts:
        return self.own_candidates(k) if k >= self.way else super().joinable(k)


class StoppedEarly(Mistake, id="stopped-early", name="stopping a level early", drill="frequent", parts="C L frequent"):
    """The last level is missing. Go on until a level has no candidates, or none that is frequent."""

    def work_out(self, part: Any) -> Any:
        last = max(map(len, self.frequent()), default=0)
        return {items: count for items, count in super().work_out(part).items() if len(items) < last or last < 2}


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

    def frequent(self) -> Counts:
        return self.grown_from_bases()

    def patterns_in(self, base: Counts) -> Counts:
        paths = sorted((path for path in base if base[path] >= self.threshold and len(path) < 12), key=base.__getitem__)
        return {items: base[path] for path in paths for items in (*proper_subsets(path), path)}


class CombinationsLeftOut(
    Mistake, id="combinations-left-out", name="single-path combinations left out", drill="mining", parts="frequent"
):
    """A single path gave only its longest itemset. Every combination of its nodes is frequent too."""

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

    def frequent(self) -> Counts:
        return {items: count for items, count in super().frequent().items() if len(items) > 1}


# Rules


class Reversed(
    Mistake, id="confidence-reversed", name="confidence reversed", drill="confidence", parts="confidence rules meaning"
):
    """The count of the right side was the divisor. Confidence is out of the transactions with the left side."""

    def rule_confidence(self, rule: Rule) -> Fraction:
        return Fraction(rule.both, rule.consequents)

    def meaning(self, split: Split) -> str:
        return "reversed"


class SingleConsequents(
    Mistake, id="single-consequents", name="only one-item consequents", drill="rules", parts="rules"
):
    """Rules with several items on the right are missing. Every split of an itemset is a rule to test."""

    def is_strong(self, rule: Rule) -> bool:
        return len(rule.split.consequent) == 1 and super().is_strong(rule)


class LiftWithoutN(Mistake, id="lift-without-n", name="lift from counts without N", drill="lift", parts="lift"):
    """Counts were put into a formula for shares. With counts, lift is N × count(X ∪ Y) / (count(X) × count(Y))."""

    def lift(self, split: Split) -> Fraction:
        return super().lift(split) / len(self.database)


class ConfidenceTrusted(
    Mistake, id="confidence-trusted", name="high confidence trusted though lift ≤ 1", drill="useful", parts="useful"
):
    """The right side is at least that common anyway, so the left side does not raise its chance. Check the lift."""

    def useful(self, split: Split) -> str:
        return "yes"


class ArrowAsCause(
    Mistake, id="arrow-as-cause", name="the arrow read as cause or time order", drill="meaning", parts="meaning"
):
    """A rule says only that items occur together. The data shows neither why, nor which came first."""

    def ways(self) -> Iterable[str]:
        return "cause", "later"

    def meaning(self, split: Split) -> str:
        return str(self.way)


# Closed and maximal


class Swapped(
    Mistake, id="closed-maximal-swapped", name="closed and maximal swapped", drill="closed", parts="closed maximal"
):
    """Closed means no superset with the same count. Maximal means no frequent superset at all."""

    def closed(self) -> Counts:
        return super().maximal()

    def maximal(self) -> Counts:
        return super().closed()


class MaximalAsLongest(
    Mistake, id="maximal-as-longest", name="maximal taken as longest", drill="maximal", parts="maximal"
):
    """Only the longest itemsets were listed. A shorter one is maximal too, if none of its supersets is frequent."""

    def maximal(self) -> Counts:
        maximal = super().maximal()
        return {items: count for items, count in maximal.items() if len(items) == max(map(len, maximal))}


# The other algorithms


class BucketAsFrequent(
    Mistake, id="bucket-as-frequent", name="a passing bucket taken as a frequent pair", drill="hashed pairs", parts="L"
):
    """Pairs were kept because their bucket passed. Other pairs share that count, so each must still be counted."""

    def work_out(self, part: Any) -> Any:
        is_hashed = self.convention.hashed and part.subject == 2
        return self.own_candidates(2) if is_hashed else super().work_out(part)


class PairHashedOnce(
    Mistake, id="pair-hashed-once", name="each pair hashed only once", drill="buckets", parts="buckets"
):
    """A pair raised its bucket once in all. It does so in every transaction that holds it."""

    def hashed_pairs(self) -> Iterable[Itemset]:
        return Counter(super().hashed_pairs())


class NotScaled(
    Mistake, id="threshold-not-scaled", name="a partition's threshold not scaled", drill="local", parts="FP"
):
    """The whole database's count was used within a part. Use the same share of the part's own size."""

    def min_count(self, transactions: int) -> int:
        return super().min_count(len(self.database))


class LocalAsGlobal(
    Mistake, id="local-as-global", name="locally frequent taken as global", drill="global", parts="frequent"
):
    """The union of the parts' itemsets is only the candidates. The second scan must count them in all the data."""

    def ways(self) -> Iterable[bool]:
        return False, True

    def work_out(self, part: Any) -> Any:
        """With the counts in all the data, or with those in the parts that found each itemset."""
        union: Counter[Itemset] = Counter()
        for number in range(len(parts_of(self.problem))):
            union.update(self.local(number + 1))
        return {items: count if self.way else self.count(items) for items, count in union.items()}


class EclatUnion(Mistake, id="eclat-union", name="Eclat with union", drill="tids", parts="tids"):
    """The TID lists were united. A transaction must hold both itemsets, so take the TIDs that are on both lists."""

    def meet(self, left: Itemset, right: Itemset) -> Itemset:
        return itemset(left + right)
