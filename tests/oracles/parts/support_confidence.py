from tests.oracles import definitions


def support(given, subject):
    items = subject if isinstance(subject[0], str) else [*subject[0], *subject[1]]
    return definitions.count(given.baskets, items)


def confidence(given, rule):
    return definitions.confidence(given.baskets, *map(frozenset, rule))


ORACLES = {"support": support, "confidence": confidence}
