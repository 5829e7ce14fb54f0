"""Items and itemsets. An itemset is a tuple of names in name order, so equal sets are equal tuples."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

Item = str
Itemset = tuple[Item, ...]
Counts = dict[Itemset, int]

_LONGEST_NUMBER = 20
_DIGITS = re.compile(r"[0-9]+")


@lru_cache(maxsize=1 << 18)
def name_order(item: Item) -> str:
    """A sort key that ignores letter case and reads digits as numbers: 9 before 10, I2 before I11."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(_LONGEST_NUMBER), item.casefold()) + "\0" + item


def itemset(items: Iterable[Item]) -> Itemset:
    return tuple(sorted(set(items), key=name_order))


def level_order(items: Itemset) -> tuple[int, list[str]]:
    """A sort key for itemsets: the small ones first, then by name."""
    return len(items), [name_order(item) for item in items]


def immediate_subsets(items: Itemset) -> Iterator[Itemset]:
    """The subsets with one item fewer."""
    return combinations(items, len(items) - 1)


def proper_subsets(items: Itemset) -> Iterator[Itemset]:
    """Every subset but the empty one and the whole, the small ones first."""
    for size in range(1, len(items)):
        yield from combinations(items, size)


def without(items: Itemset, others: Itemset) -> Itemset:
    return tuple(item for item in items if item not in others)
