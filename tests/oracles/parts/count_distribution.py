from tests.oracles.definitions import candidates, count


def sites(given):
    """The baskets of each."""
    rows = len(given.baskets)
    number = min(int(given.settings.get("sites", 3)), rows)
    return [[given.baskets[row] for row in range(rows) if row * number // rows == site] for site in range(number)]


def counts(given, subject):
    k, site = subject
    return {items: count(sites(given)[site - 1], items) for items in candidates(given.baskets, given.min_count, k)}


def sent(given, k):
    numbers = range(1, len(sites(given)) + 1)
    return sum(len(counts(given, (k, sender))) for sender in numbers for receiver in numbers if sender != receiver)


ORACLES = {"counts": counts, "sent": sent}
