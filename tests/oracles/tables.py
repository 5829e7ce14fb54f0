"""What the oracles of the algorithms on attribute tables share. The tables have whole numbers."""

import re
from itertools import combinations

from tests.oracles.definitions import confidence, count, items_in


def attribute(item):
    return item.split("=")[0]


def attributes(items):
    return [attribute(item) for item in items]


def number(row, name):
    (item,) = [item for item in row if attribute(item) == name]
    return int(re.search(r"=(\d+)", item)[1])


def numbers(rows, name):
    return sorted(number(row, name) for row in rows)


def label(values):
    return f"{min(values)}-{max(values)}" if min(values) < max(values) else str(min(values))


def sets_of(rows, size, is_allowed):
    every = map(frozenset, combinations(items_in(rows), size))
    return {items: count(rows, items) for items in every if is_allowed(items)}


def level_oracles(rows_of, is_allowed):
    """For C, L and rules, where the candidates are the allowed sets whose subsets are all frequent."""

    def candidates(given, size):
        rows = rows_of(given)
        return {
            items: n
            for items, n in sets_of(rows, size, is_allowed).items()
            if all(count(rows, items - {item}) >= given.min_count for item in items)
        }

    def level(given, size):
        return {items: n for items, n in sets_of(rows_of(given), size, is_allowed).items() if n >= given.min_count}

    def frequent(given, _):
        return {items: n for size in range(1, 5) for items, n in level(given, size).items()}

    def rules(given, _):
        def is_wanted(left, right):
            return set(attributes(right)) == {given.settings["target"]}

        return strong(given, rows_of(given), frequent(given, None), is_wanted)

    return {"C": candidates, "L": level, "frequent": frequent, "rules": rules}


def strong(given, rows, frequent, is_wanted):
    splits = [
        (items - right, right)
        for items in frequent
        for size in range(1, len(items))
        for right in map(frozenset, combinations(items, size))
    ]
    shares = {split: confidence(rows, *split) for split in splits if is_wanted(*split)}
    return {split: share for split, share in shares.items() if share >= given.min_confidence}
