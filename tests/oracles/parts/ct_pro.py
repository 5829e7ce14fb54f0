from collections import Counter

from tests.oracles import definitions
from tests.oracles.parts.parallel_projection import frequent_with, order_of


def item_table(given, _=None):
    return order_of(given, rarest_first=False)


def in_indexes(given):
    """The baskets, and all the indexes in order."""
    index_of = {item: str(index) for index, item in enumerate(item_table(given), 1)}
    return [[index_of[item] for item in basket if item in index_of] for basket in given.baskets], list(
        index_of.values()
    )


def mapped(given, _):
    baskets, _ = in_indexes(given)
    return Counter(frozenset(basket) for basket in baskets if basket)


def node_count(given, _):
    """A row takes the nodes of an FP-tree's row that has every index before its first one too."""
    baskets, indexes = in_indexes(given)
    filled = [indexes[: min(map(int, basket))] + basket for basket in baskets if basket]
    return len(definitions.fp_tree([indexes, *filled], indexes))


def prefixes(given, item):
    return definitions.pattern_base(*in_indexes(given), str(item_table(given).index(item) + 1))


def local_items(given, item):
    order = item_table(given)
    return frequent_with(given, item, order[: order.index(item)])


ORACLES = {
    "order": item_table,
    "mapped": mapped,
    "counters": lambda given, _: definitions.fp_tree(*in_indexes(given)),
    "cfp-nodes": node_count,
    "prefixes": prefixes,
    "local-items": local_items,
}
