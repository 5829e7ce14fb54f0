from tests.oracles.parts import parallel_projection
from tests.oracles.parts.parallel_projection import cut_down, later_items, order_of


def first_written(given, item):
    order = order_of(given)
    earlier = set(order[: order.index(item)])
    return cut_down([basket for basket in given.baskets if earlier.isdisjoint(basket)], item, later_items(given, item))


ORACLES = {**parallel_projection.ORACLES, "first-written": first_written}
