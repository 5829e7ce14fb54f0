"""Mistakes with DHP, Partition and Eclat."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from tutor.algorithms.partition.algorithm import parts_of
from tutor.patterns.itemsets import Itemset, itemset
from tutor.quiz.mistakes.base import Mistake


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

    is_made_once = True

    def min_count(self, transactions: int) -> int:
        return super().min_count(len(self.database))


class LocalAsGlobal(
    Mistake, id="local-as-global", name="locally frequent taken as global", drill="global", parts="frequent"
):
    """The union of the parts' itemsets is only the candidates. The second scan must count them in all the data."""

    algorithms = ("partition",)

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
