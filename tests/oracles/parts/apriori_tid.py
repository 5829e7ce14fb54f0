from tests.oracles.definitions import candidates


def entry(given, subject):
    tid, k = subject
    basket = set(given.baskets[given.tids.index(tid)])
    return {items: None for items in candidates(given.baskets, given.min_count, k) if items <= basket}


def remaining(given, k):
    return [tid for tid in given.tids if entry(given, (tid, k))]


ORACLES = {"entry": entry, "remaining": remaining}
