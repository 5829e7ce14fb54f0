from tests.oracles import definitions
from tests.oracles.parts.hierarchies import extended, frequent_across_levels, has_own_ancestor


def candidates(given, size):
    found = definitions.candidates(extended(given), given.min_count, size)
    return {items: count for items, count in found.items() if not has_own_ancestor(items, given)}


ORACLES = {
    "ancestors": lambda given, basket: definitions.with_ancestors(basket, given.facts["taxonomy"]) - set(basket),
    "parent": lambda given, parent: definitions.count(extended(given), [parent]),
    "C": candidates,
    "L": lambda given, size: {items: n for items, n in frequent_across_levels(given).items() if len(items) == size},
    "frequent": lambda given, _: frequent_across_levels(given),
}
