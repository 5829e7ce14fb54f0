from fractions import Fraction

from tests.oracles import definitions


def contingency(given, rule):
    held = [tuple(set(side) <= set(basket) for side in rule) for basket in given.baskets]
    return [held.count(cell) for cell in [(True, True), (True, False), (False, True), (False, False)]]


def expected_count(given, rule):
    left, right = (Fraction(definitions.count(given.baskets, side), len(given.baskets)) for side in rule)
    return left * right * len(given.baskets)


def measure(name):
    return lambda given, rule: definitions.measures(given.baskets, *map(frozenset, rule))[name]


ORACLES = {"contingency": contingency, "expected-count": expected_count} | {
    name: measure(name) for name in ("lift", "chi-squared", "all-confidence", "kulczynski", "imbalance")
}
