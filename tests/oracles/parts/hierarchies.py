"""What the oracles on a concept hierarchy share."""

from tests.oracles.definitions import ancestors, frequent_itemsets, with_ancestors


def extended(given):
    return [with_ancestors(basket, given.facts["taxonomy"]) for basket in given.baskets]


def has_own_ancestor(items, given):
    return any(above in items for item in items for above in ancestors(item, given.facts["taxonomy"]))


def frequent_across_levels(given):
    frequent = frequent_itemsets(extended(given), given.min_count)
    return {items: count for items, count in frequent.items() if not has_own_ancestor(items, given)}
