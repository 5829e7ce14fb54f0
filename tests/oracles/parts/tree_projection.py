from tests.oracles.definitions import count, subsets_of_size
from tests.oracles.parts.parallel_projection import cut_down, frequent_with, later_items, order_of


def extensions(given, item):
    return {other for (other,) in frequent_with(given, item, later_items(given, item))}


def node_matrix(given, item):
    return {pair: count(given.baskets, pair | {item}) for pair in subsets_of_size(extensions(given, item), 2)}


ORACLES = {
    "order": lambda given, _: order_of(given),
    "matrix": lambda given, _: {pair: count(given.baskets, pair) for pair in subsets_of_size(order_of(given), 2)},
    "extensions": extensions,
    "projection": lambda given, item: cut_down(given.baskets, item, extensions(given, item)),
    "node-matrix": node_matrix,
}
