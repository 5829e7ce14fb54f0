"""All the frequent itemsets, as a prefix tree in three arrays."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import Any, TypeVar

import numpy as np

from tutor.mining.arrays import Array
from tutor.mining.transactions import Transactions
from tutor.patterns.itemsets import Item, Itemset, name_order

T = TypeVar("T")

LARGEST_INDEX, SPARSEST_INDEX = 1 << 23, 64
"""An index with more slots, in all or for each itemset, gives way to binary search."""


class PrefixTree:
    """An itemset is a number. It is its parent with one more item; the short ones come first, in order of parent.

    A single item's number is the item's, and its parent is -1.
    """

    def __init__(self, data: Transactions, infrequent: int, levels: Sequence[Sequence[Array]]) -> None:
        """Each level has parents, by their number within the level before, and items and counts."""
        self.data = data
        self.names = data.names[infrequent:]
        self.starts = [0, *np.cumsum([len(items) for _, items, _ in levels]).tolist()]
        self.parents = np.concatenate([own[0] + start for own, start in zip(levels, [0, *self.starts], strict=False)])
        self.items, self.counts = (np.concatenate([own[part] for own in levels]) for part in (1, 2))
        self.levels = [slice(*ends) for ends in pairwise(self.starts)]

    def __len__(self) -> int:
        return len(self.items)

    def lengths(self, numbers: Array) -> Array:
        return np.searchsorted(self.starts, numbers, "right")

    def finder(self, size: int) -> Callable[[Array, Array], Array]:
        """A way to find the itemsets of this size that are given parents with given items."""
        if size == 1:
            return lambda _, items: items
        level = self.levels[size - 1]
        above = self.levels[size - 2]
        width = len(self.names)

        def keys(parents: Array, items: Array) -> Array:
            combined: Array = (parents - np.intp(above.start)) * width + items
            return combined

        known = keys(self.parents[level], self.items[level])
        if (above.stop - above.start) * width > min(LARGEST_INDEX, SPARSEST_INDEX * len(known)):
            return lambda parents, items: (known.searchsorted(keys(parents, items)) + level.start).astype(np.int32)
        index = np.empty((above.stop - above.start) * width, np.int32)
        index[known] = np.arange(level.start, level.stop)
        return lambda parents, items: index.take(keys(parents, items))

    def subsets(self) -> Iterator[list[Array]]:
        """For each level, and each place in its itemsets: the itemsets that are left without the item at that place."""
        shorter: list[Array] = []
        for size, level in enumerate(self.levels, 1):
            parents = self.parents[level]
            if shorter:
                find = self.finder(size - 1)
                places = parents - np.intp(self.starts[size - 2])
                shorter = [find(subsets.take(places), self.items[level]) for subsets in shorter]
            shorter = [*shorter, parents]
            yield shorter

    def closed(self) -> Array:
        return self._without_superset(lambda subsets, level: subsets[self.counts[subsets] == self.counts[level]])

    def maximal(self) -> Array:
        return self._without_superset(lambda subsets, _: subsets)

    def _without_superset(self, beaten: Callable[[Array, slice], Array]) -> Array:
        is_kept = np.ones(len(self), bool)
        for level, subsets in islice(zip(self.levels, self.subsets(), strict=True), 1, None):
            for own in subsets:
                is_kept[beaten(own, level)] = False
        return is_kept

    def holding(self, item: Item) -> Array:
        holds: Array = self.items == (self.names.index(item) if item in self.names else -1)
        for level in self.levels[1:]:
            holds[level] |= holds[self.parents[level]]
        return holds

    def made(self, numbers: Array, make: Callable[[Any], T], names: Sequence[str] | None = None) -> list[T]:
        """`make` of each itemset's names, in name order. It is called once for each different itemset."""
        distinct, places = np.unique(numbers, return_inverse=True)
        in_order = np.array(names or self.names, object)[self._by_name]
        results: list[T] = []
        for size, (start, stop) in enumerate(pairwise(distinct.searchsorted(self.starts)), 1):
            if start == stop:
                continue
            nodes = distinct[start:stop]
            ranks = np.empty((stop - start, size), np.int32)
            for place in range(size):
                ranks[:, place] = self._ranks[self.items[nodes]]
                nodes = self.parents[nodes]
            ranks.sort(axis=1)
            results += map(make, in_order[ranks].tolist())
        return list(map(results.__getitem__, places.tolist()))

    def itemsets(self, numbers: Array) -> list[Itemset]:
        return self.made(numbers, tuple)

    @cached_property
    def _by_name(self) -> Array:
        return np.array(sorted(range(len(self.names)), key=lambda item: name_order(self.names[item])), np.intp)

    @cached_property
    def _ranks(self) -> Array:
        return self._by_name.argsort()
