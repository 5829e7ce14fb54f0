from tests.oracles.definitions import count, items_in, subsets_of_size
from tests.oracles.parts.count_distribution import sites


def candidates(given, subject):
    k, site = subject
    baskets = sites(given)[site - 1]

    def is_heavy(items):
        is_local = count(baskets, items) >= given.min_share * len(baskets)
        return is_local and count(given.baskets, items) >= given.min_count

    return {
        items: count(baskets, items)
        for items in subsets_of_size(items_in(baskets), k)
        if all(map(is_heavy, subsets_of_size(items, k - 1)))
    }


def local(given, subject):
    least = given.min_share * len(sites(given)[subject[1] - 1])
    return {items: n for items, n in candidates(given, subject).items() if n >= least}


def polled(given, k):
    return {items: None for site in range(1, len(sites(given)) + 1) for items in local(given, (k, site))}


ORACLES = {"candidates": candidates, "local": local, "polled": polled}
