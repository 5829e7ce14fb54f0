"""Mistakes with rules, and with closed and maximal itemsets."""

from collections.abc import Iterable
from fractions import Fraction

from tutor.patterns.itemsets import Counts
from tutor.patterns.rules import Rule, Split
from tutor.quiz.mistakes.base import Mistake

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
