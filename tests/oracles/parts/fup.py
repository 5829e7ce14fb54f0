from math import ceil

from tests.oracles.definitions import candidates, count, level


def old_and_new(given):
    new = int(given.settings.get("new") or ceil(len(given.baskets) / 3))
    start = max(len(given.baskets) - new, 0)
    return given.baskets[:start], given.baskets[start:]


def old(given, k):
    baskets, _ = old_and_new(given)
    return level(baskets, max(given.min_share * len(baskets), 1), k)


def losers(given, k):
    return {items: None for items in old(given, k) if count(given.baskets, items) < given.min_count}


def rescan(given, k):
    _, new = old_and_new(given)
    fresh = candidates(given.baskets, given.min_count, k).keys() - old(given, k).keys()
    return {items: None for items in fresh if count(new, items) >= given.min_share * len(new)}


ORACLES = {"old": old, "losers": losers, "rescan": rescan}
