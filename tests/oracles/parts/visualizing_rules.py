from tests.oracles import definitions
from tests.support import brute_force_rules


def strong(given):
    return brute_force_rules(definitions.frequent_itemsets(given.baskets, given.min_count), given.min_confidence)


def measured(given, name):
    return {rule: definitions.measures(given.baskets, *rule)[name] for rule in strong(given)}


def highest(name):
    def oracle(given, _):
        values = measured(given, name)
        return {rule: share for rule, share in strong(given).items() if values[rule] == max(values.values())}

    return oracle


def lift_above_1(given, _):
    lifts = measured(given, "lift")
    return {rule: share for rule, share in strong(given).items() if lifts[rule] > 1}


ORACLES = {
    "highest-lift": highest("lift"),
    "lift-above-1": lift_above_1,
    "plane-row": lambda given, row: {right: None for left, right in strong(given) if left == set(row)},
    "rightmost": highest("support"),
}
