"""A pattern is a set of (item, offset) pairs."""

from itertools import combinations, product

from tests.oracles.definitions import items_in
from tests.oracles.tables import strong


def span(given):
    return int(given.settings["window"])


def names(pattern):
    return frozenset(f"{item}({offset})" for item, offset in pattern)


def windows(given):
    starts = range(len(given.baskets))
    return [
        {(item, offset) for offset, row in enumerate(given.baskets[start : start + span(given)]) for item in row}
        for start in starts
    ]


def occurrences(given, pattern):
    """Wherever it starts."""
    first = min(offset for _, offset in pattern)
    return sum({(item, offset - first) for item, offset in pattern} <= window for window in windows(given))


def patterns(given, size):
    every = combinations(product(items_in(given.baskets), range(span(given))), size)
    return [pattern for pattern in every if any(offset == 0 for _, offset in pattern)]


def candidates(given, size):
    return {
        names(pattern): occurrences(given, pattern)
        for pattern in patterns(given, size)
        if size == 1 or all(occurrences(given, own) >= given.min_count for own in combinations(pattern, size - 1))
    }


def level(given, size):
    counts = {names(pattern): occurrences(given, pattern) for pattern in patterns(given, size)}
    return {items: n for items, n in counts.items() if n >= given.min_count}


def frequent(given, _):
    found = {}
    size = 1
    while larger := level(given, size):
        found |= larger
        size += 1
    return found


def rules(given, _):
    def goes_forward(left, right):
        return all(earlier[-2] < later[-2] for earlier in left for later in right)

    return strong(given, list(map(names, windows(given))), frequent(given, None), goes_forward)


ORACLES = {
    "window": lambda given, tid: names(windows(given)[given.tids.index(tid)]),
    "C": candidates,
    "L": level,
    "frequent": frequent,
    "rules": rules,
}
