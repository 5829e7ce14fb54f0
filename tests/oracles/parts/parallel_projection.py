from collections import Counter

from tests.oracles import definitions


def order_of(given, rarest_first=True):
    return definitions.item_order(given.baskets, given.min_count, given.settings.get("ties", "name"), rarest_first)


def later_items(given, item):
    order = order_of(given)
    return order[order.index(item) + 1 :]


def cut_down(baskets, item, kept):
    rows = (frozenset(basket) & set(kept) for basket in baskets if item in basket)
    return dict(Counter(row for row in rows if row))


def frequent_with(given, item, others):
    counts = {(other,): definitions.count(given.baskets, [item, other]) for other in others}
    return {items: count for items, count in counts.items() if count >= given.min_count}


ORACLES = {
    "order": lambda given, _: order_of(given),
    "projection": lambda given, item: cut_down(given.baskets, item, later_items(given, item)),
    "local-items": lambda given, item: frequent_with(given, item, later_items(given, item)),
}
