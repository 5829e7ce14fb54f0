"""Mistakes with hierarchies, bins and constraints."""

from fractions import Fraction

from tutor.patterns.constraints import Constraint
from tutor.patterns.itemsets import Item, Itemset
from tutor.patterns.rules import Split
from tutor.quiz.mistakes.base import Mistake


class ParentAsSum(
    Mistake, id="parent-as-sum", name="a parent's support as the sum of its children's", drill="parent", parts="parent"
):
    """The children's counts were added up. A transaction with two of them counts once for their parent."""

    def parent(self, item: Item) -> int:
        return sum(self.count((child,)) for child in self.taxonomy.children[item])


class ExpectedUnscaled(
    Mistake, id="expected-unscaled", name="the ancestor rule's support expected", drill="expected", parts="expected"
):
    """That is the support of the rule above. Multiply it by the share that the child has of its parent."""

    def expected(self, split: Split) -> Fraction:
        return self.expectation(split).above.support


class WidthDepthSwapped(
    Mistake, id="width-depth-swapped", name="equi-width and equi-depth swapped", drill="bins", parts="bins"
):
    """Equi-width bins have the same span, whatever they hold. Equi-depth bins hold the same number of values."""

    def bins(self, kind: str) -> tuple[int, ...]:
        return super().bins("equi-depth" if kind == "equi-width" else "equi-width")


class MonotonePruned(
    Mistake, id="monotone-pruned", name="a monotone constraint used to prune", drill="wanted", parts="wanted"
):
    """Sets were dropped because a subset fails the constraint. A sum that is too low can still grow, so keep them."""

    def meets(self, items: Itemset, constraint: Constraint) -> bool:
        return all(constraint.holds([item]) for item in items)
