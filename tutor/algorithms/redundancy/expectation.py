"""What a rule above leads one to expect of a rule (Srikant and Agrawal, 1995)."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from tutor.patterns.itemsets import Item, itemset
from tutor.patterns.rules import Rule, Split
from tutor.patterns.taxonomy import Taxonomy


class Swap(NamedTuple):
    """An item of a rule, and the ancestor that stands in its place in the rule above."""

    item: Item
    ancestor: Item
    share: Fraction
    is_on_right: bool


class Expectation(NamedTuple):
    rule: Rule
    above: Rule
    swaps: Sequence[Swap]

    @property
    def support(self) -> Fraction:
        return self.above.support * prod(swap.share for swap in self.swaps)

    @property
    def confidence(self) -> Fraction:
        """A narrower left side has fewer transactions above and below the line alike, so only the right one counts."""
        return self.above.confidence * prod(swap.share for swap in self.swaps if swap.is_on_right)

    @property
    def gap(self) -> Fraction:
        return gap_from(self.rule, self.support, self.confidence)


def gap_from(rule: Rule, support: Fraction, confidence: Fraction) -> Fraction:
    """How far the rule is from those expected values, as a share of them."""
    return max(abs(rule.support / support - 1), abs(rule.confidence / confidence - 1))


def expectations(rule: Rule, strong: Mapping[Split, Rule], taxonomy: Taxonomy) -> Iterator[Expectation]:
    """One from each strong rule that has ancestors in the place of some of this rule's items."""
    left, right = rule.split
    items = left + right
    counts = taxonomy.extended.item_counts
    for lifted in product(*((item, *taxonomy.above[item]) for item in items)):
        split = Split(itemset(lifted[: len(left)]), itemset(lifted[len(left) :]))
        if split in strong and split != rule.split and len(split.items) == len(items):
            swaps = [
                Swap(item, ancestor, Fraction(counts[item], counts[ancestor]), item in right)
                for item, ancestor in zip(items, lifted, strict=True)
                if item != ancestor
            ]
            yield Expectation(rule, strong[split], swaps)
