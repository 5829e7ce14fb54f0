"""Association rules and their measures."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from tutor.data.itemsets import Counts, Itemset, itemset, level_order, without
from tutor.data.words import braces


class Split(NamedTuple):
    """The two sides of a rule, before anything is counted."""

    antecedent: Itemset
    consequent: Itemset

    @property
    def items(self) -> Itemset:
        return itemset(self.antecedent + self.consequent)

    def __str__(self) -> str:
        return f"{braces(self.antecedent)} ⇒ {braces(self.consequent)}"


class Rule(NamedTuple):
    """A split with the four counts from which every measure follows."""

    split: Split
    both: int
    antecedents: int
    consequents: int
    transactions: int

    @property
    def support(self) -> Fraction:
        return Fraction(self.both, self.transactions)

    @property
    def confidence(self) -> Fraction:
        return Fraction(self.both, self.antecedents)

    @property
    def lift(self) -> Fraction:
        return Fraction(self.both * self.transactions, self.antecedents * self.consequents)

    def reaches(self, min_confidence: Fraction) -> bool:
        return self.both * min_confidence.denominator >= min_confidence.numerator * self.antecedents


def rules_of(items: Itemset, counts: Counts, transactions: int) -> Iterator[Rule]:
    """Every way to split a frequent itemset in two, the short consequents first."""
    for size in range(len(items) - 1, 0, -1):
        for antecedent in combinations(items, size):
            consequent = without(items, antecedent)
            split = Split(antecedent, consequent)
            yield Rule(split, counts[items], counts[antecedent], counts[consequent], transactions)


def ranked(rules: Iterable[Rule]) -> list[Rule]:
    """The most confident first, then the shortest. Ties go by falling names, which is the order of slide B19."""
    by_name = sorted(rules, key=lambda rule: [level_order(side)[1] for side in rule.split], reverse=True)
    return sorted(by_name, key=lambda rule: (-rule.both / rule.antecedents, sum(map(len, rule.split))))
