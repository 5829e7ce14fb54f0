from fractions import Fraction
from itertools import product

from tests.oracles import definitions
from tests.oracles.parts.hierarchies import extended, frequent_across_levels
from tests.support import brute_force_rules


def strong(given):
    return brute_force_rules(frequent_across_levels(given), given.min_confidence)


def expectations(given, rule, strong_rules):
    """(how far off, support, confidence) from each strong rule above, the nearest first."""
    baskets, parents = extended(given), given.facts["taxonomy"]
    left, right = map(frozenset, rule)
    items = definitions.by_name(left) + definitions.by_name(right)
    actual = definitions.measures(baskets, left, right)
    found = []
    for names in product(*([item, *definitions.ancestors(item, parents)] for item in items)):
        above = frozenset(names[: len(left)]), frozenset(names[len(left) :])
        if above not in strong_rules or above == (left, right) or len(set(names)) < len(names):
            continue
        figures = definitions.measures(baskets, *above)
        support, confidence = figures["support"], figures["confidence"]
        for item, name in zip(items, names, strict=True):
            share = Fraction(definitions.count(baskets, [item]), definitions.count(baskets, [name]))
            support *= share
            if item in right:
                confidence *= share
        off = max(abs(actual["support"] - support) / support, abs(actual["confidence"] - confidence) / confidence)
        found.append((off, support, confidence))
    return sorted(found, key=lambda own: own[0])


def redundant(given, _=None):
    tolerance, rules = definitions.share_of(given.settings.get("tolerance", "10%")), strong(given)
    return {
        rule: confidence
        for rule, confidence in rules.items()
        if any(off <= tolerance for off, _, _ in expectations(given, rule, rules))
    }


def reported(given, _):
    dropped = redundant(given)
    return {rule: confidence for rule, confidence in strong(given).items() if rule not in dropped}


ORACLES = {
    "expected": lambda given, rule: expectations(given, rule, strong(given))[0][1],
    "expected-confidence": lambda given, rule: expectations(given, rule, strong(given))[0][2],
    "redundant": redundant,
    "is-redundant": lambda given, rule: "yes" if tuple(map(frozenset, rule)) in redundant(given) else "no",
    "rules": reported,
}
