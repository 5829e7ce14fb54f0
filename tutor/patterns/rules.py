"""Association rules and their measures."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from tutor.patterns.itemsets import Counts, Itemset, itemset, level_order, without
from tutor.patterns.measures import MEASURES, Value, measure_named
from tutor.text.words import braces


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
        return self._exactly("support")

    @property
    def confidence(self) -> Fraction:
        return self._exactly("confidence")

    @property
    def lift(self) -> Fraction:
        return self._exactly("lift")

    @property
    def table(self) -> dict[tuple[int, int], int]:
        """The 2x2 table with its sums, by (column, row): with the right side, without, either; and so for the left."""
        _, both, left, right, total = self
        rows = [(both, left), (right - both, total - left), (right, total)]
        return {(c, r): n for r, (some, all_) in enumerate(rows) for c, n in enumerate((some, all_ - some, all_))}

    @property
    def expected(self) -> dict[tuple[int, int], Fraction]:
        """The table that independent sides would give."""
        table = self.table
        return {(c, r): Fraction(table[c, 2] * table[2, r], self.transactions) for c, r in table}

    def measure(self, name: str) -> Value:
        known = measure_named(name)
        if known in MEASURES:
            return MEASURES[known].of(*self[1:])
        return Fraction(self.both if known == "count" else sum(map(len, self.split)))

    def shown(self, name: str) -> str:
        return MEASURES[name].shown(self.measure(name))

    def _exactly(self, name: str) -> Fraction:
        return Fraction(*MEASURES[name].quotient(*self[1:]))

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
