"""The strong rules of many itemsets at once.

Items move to the right side one at a time. A move never raises the confidence, so only strong rules are moved on from.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from tutor.mining.arrays import Array
from tutor.mining.itemsets import PrefixTree
from tutor.mining.limits import Budget


class Splits(NamedTuple):
    """For each rule, three itemsets."""

    whole: Array
    left: Array
    right: Array


def strong_rules(
    tree: PrefixTree, sources: Array, min_confidence: Fraction, longest_right: int, budget: Budget
) -> Splits:
    """`sources` are the itemsets to split, in rising order."""
    none = np.empty(0, np.int32)
    found = [Splits(none, none, none)]
    total = 0
    caps = _largest_left_counts(tree, min_confidence)
    finder = cache(tree.finder)
    subsets: list[list[Array]] = []
    for size, level in enumerate(tree.subsets(), 1):
        subsets.append(level)
        whole = sources[slice(*sources.searchsorted(tree.starts[size - 1 : size + 1]))].astype(np.int32)
        # Rules stand in the order of the place from which their last item moved; `ready` says how many may use a place.
        rules = Splits(whole, whole, whole)
        ready = [len(whole)] * size
        for moved in range(min(size - 1, longest_right)):
            left_size = size - moved
            places = rules.left - np.intp(tree.starts[left_size - 1])
            cap = caps.take(rules.whole)
            steps = []
            for place, usable in enumerate(ready[:left_size]):
                left = subsets[left_size - 1][place].take(places[:usable])
                strong = np.flatnonzero(tree.counts.take(left) <= cap[:usable])
                total += len(strong)
                budget.found(total, "rules")
                wholes = rules.whole.take(strong)
                right = finder(moved + 1)(rules.right.take(strong), _item_at(tree, wholes, size - 1 - place - moved))
                steps.append(Splits(wholes, left.take(strong), right))
            rules = Splits(*map(np.concatenate, zip(*steps, strict=True)))
            ready = np.cumsum([len(step.whole) for step in steps]).tolist()
            found.append(rules)
            if not ready[-1]:
                break
    return Splits(*map(np.concatenate, zip(*found, strict=True)))


def _largest_left_counts(tree: PrefixTree, min_confidence: Fraction) -> Array:
    """For each itemset, the count up to which a left side gives a strong rule. Whole numbers keep it exact."""
    above, below = min_confidence.as_integer_ratio()
    if not above:
        return np.full(len(tree), tree.data.size, np.int32)
    counts = tree.counts.astype(np.int64 if below * tree.data.size <= np.iinfo(np.int64).max else object)
    caps: Array = np.minimum(counts * below // above, tree.data.size).astype(np.int32)
    return caps


def _item_at(tree: PrefixTree, itemsets: Array, from_the_end: int) -> Array:
    for _ in range(from_the_end):
        itemsets = tree.parents.take(itemsets)
    return tree.items.take(itemsets)
