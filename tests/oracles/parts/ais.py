from tests.oracles.definitions import by_name, count, items_in, subsets_of_size


def extensions(given, subject):
    tid, k = subject
    basket = given.baskets[given.tids.index(tid)]
    in_order = map(by_name, subsets_of_size(basket, k))
    return {
        frozenset(items): None
        for items in in_order
        if min(count(given.baskets, items[:-1]), count(given.baskets, items[-1:])) >= given.min_count
    }


def candidates(given, k):
    if k == 1:
        made = subsets_of_size(items_in(given.baskets), 1)
    else:
        made = {items for tid in given.tids for items in extensions(given, (tid, k))}
    return {items: count(given.baskets, items) for items in made}


ORACLES = {"extensions": extensions, "C": candidates}
