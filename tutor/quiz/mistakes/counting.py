"""Mistakes with thresholds, support and the levels of Apriori."""

from collections.abc import Iterable
from math import floor
from typing import Any

from tutor.patterns.itemsets import Counts, Itemset
from tutor.patterns.rules import Rule, Split
from tutor.quiz.mistakes.base import COUNTING, Mistake
from tutor.quiz.owners import JOINING, LEVELWISE

# Thresholds


class ShareAsCount(Mistake, id="share-as-count", name="count and fraction mixed up", drill="items", parts=COUNTING):
    """A share and a count were compared with each other. Make both counts first, as 40% of 5 makes 2."""

    is_made_once = True

    def min_count(self, transactions: int) -> int:
        return 1


class RoundedDown(Mistake, id="rounded-down", name="min_sup rounded down", drill="items", parts=f"{COUNTING} FP"):
    """The threshold was rounded down. A count below the share does not reach it, so round up."""

    is_made_once = True

    def min_count(self, transactions: int) -> int:
        return max(floor(self.problem.min_support.share(len(self.database)) * transactions), 1)


class StrictlyAbove(Mistake, id="strictly-above", name="> used for ≥", drill="items", parts=f"{COUNTING} FP"):
    """What lies exactly on the threshold was left out. Reaching the threshold is enough."""

    is_made_once = True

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

    algorithms = JOINING

    def prunes(self) -> bool:
        return False


class PruneAsFilter(
    Mistake, id="prune-as-filter", name="subset prune confused with the support filter", drill="join", parts="C"
):
    """Candidates were removed for their own count. The prune looks only at subsets; counts come later, and give Lk."""

    algorithms = JOINING

    def work_out(self, part: Any) -> Any:
        return {items: count for items, count in super().work_out(part).items() if count >= self.threshold}


class SubsetsSuffice(
    Mistake, id="subsets-suffice", name='"all its subsets are frequent, so it is"', drill="level", parts="L frequent"
):
    """Candidates were taken as frequent without their counts. Frequent subsets make a set possible, not certain."""

    algorithms = JOINING

    def ways(self) -> Iterable[int]:
        return 2, 3

    def level(self, k: int) -> Counts:
        return self.own_candidates(k) if k >= self.way else super().level(k)


class JoinedCandidates(Mistake, id="joined-candidates", name="Ck joined in place of Lk", drill="pairs", parts="C"):
    """Infrequent itemsets took part in the join. Only the frequent ones, Lk, are joined."""

    algorithms = JOINING

    def ways(self) -> Iterable[int]:
        """The level from which it was done."""
        return 1, 2, 3

    def joinable(self, k: int) -> Counts:
        return self.own_candidates(k) if k >= self.way else super().joinable(k)


class StoppedEarly(Mistake, id="stopped-early", name="stopping a level early", drill="frequent", parts="C L frequent"):
    """The last level is missing. Go on until a level has no candidates, or none that is frequent."""

    algorithms = LEVELWISE

    def work_out(self, part: Any) -> Any:
        last = max(map(len, self.frequent()), default=0)
        return {items: count for items, count in super().work_out(part).items() if len(items) < last or last < 2}
