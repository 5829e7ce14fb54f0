from tests.oracles.definitions import by_name


def tids(given, items):
    return {tid for tid, basket in zip(given.tids, given.baskets, strict=True) if set(items) <= set(basket)}


ORACLES = {"tids": tids, "diffset": lambda given, items: tids(given, by_name(items)[:-1]) - tids(given, items)}
