"""For the templates with two open places on the left, and a value of buys on the right."""

import re

from tests.oracles.definitions import count
from tests.oracles.tables import attributes, sets_of, strong


def constant(given):
    return "buys=" + re.findall(r"\w+", given.settings["template"])[-1]


def fitting(given, size):
    def fits(items):
        return constant(given) in items and len(set(attributes(items))) == len(items)

    return sets_of(given.baskets, size + 1, fits)


def candidates(given, size):
    return {
        items: n
        for items, n in fitting(given, size).items()
        if size == 1 or all(count(given.baskets, items - {own}) >= given.min_count for own in items - {constant(given)})
    }


def level(given, size):
    return {items: n for items, n in fitting(given, size).items() if n >= given.min_count}


ORACLES = {
    "pushed": lambda given, _: [
        tid for tid, row in zip(given.tids, given.baskets, strict=True) if constant(given) in row
    ],
    "C": candidates,
    "L": level,
    "frequent": lambda given, _: level(given, 2),
    "rules": lambda given, _: strong(
        given, given.baskets, level(given, 2), lambda _, right: right == {constant(given)}
    ),
}
