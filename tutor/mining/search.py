"""Eclat on arrays: an itemset's rows are a bitset, and thousands of bitsets are intersected in each call.

A common item has a bit for every row. Beneath a rare one the bits cover only that item's own rows, which makes them
short. The search is depth first by batches, so the bitsets in use fit the processor's cache whatever the result's size.
"""

from typing import NamedTuple

import numpy as np

from tutor.mining.arrays import Array, batches, bitsets, sizes, spread
from tutor.mining.itemsets import PrefixTree
from tutor.mining.limits import Budget
from tutor.mining.transactions import Transactions

COMMON = 8
"""An item in at least one row of so many is common."""
WORDS_AT_ONCE = 1 << 16
PAIRS_AT_ONCE = 1 << 16
MOST_COUNTERS_A_KEY = 16


class Nodes(NamedTuple):
    """Itemsets of one size, sorted by parent. Their numbers within their level run on from `first`."""

    size: int
    first: int
    parents: Array
    items: Array
    bits: Array


class BitsetSearch:
    def __init__(self, data: Transactions, min_count: int, longest: int, budget: Budget) -> None:
        self.min_count = min_count
        self.longest = longest
        self.budget = budget
        self.infrequent = int(data.counts.searchsorted(min_count))
        self.data = data
        self.counts = data.counts[self.infrequent :]
        is_frequent = data.items >= self.infrequent
        # Narrow numbers sort in one pass, and more of them stay in the cache.
        self.items = (data.items[is_frequent] - self.infrequent).astype(np.min_scalar_type(len(self.counts)))
        self.rows = data.rows[is_frequent]
        self.levels: list[list[tuple[Array, Array, Array]]] = []
        self.totals: list[int] = []

    def run(self) -> PrefixTree:
        total = len(self.counts)
        self.keep(1, np.full(total, -1), np.arange(total), self.counts)
        rare = int(self.counts.searchsorted(self.data.size / COMMON))
        if self.longest > 1 and rare:
            self.from_rare_items(rare)
        if self.longest > 1 and rare < total:
            is_common = self.items >= rare
            bits = bitsets(
                total - rare, self.data.size, self.items[is_common].astype(np.intp) - rare, self.rows[is_common]
            )
            self.grow(Nodes(1, rare, np.full(total - rare, -1), np.arange(rare, total), bits))
        levels = [tuple(map(np.concatenate, zip(*chunks, strict=True))) for chunks in self.levels]
        return PrefixTree(self.data, self.infrequent, levels)

    def keep(self, size: int, parents: Array, items: Array, counts: Array) -> int:
        """Adds itemsets to the result, and gives the number of the first within its level."""
        if size > len(self.levels):
            self.levels.append([])
            self.totals.append(0)
            self.budget.expect_subsets(size)
        self.levels[size - 1].append((parents.astype(np.int32), items.astype(np.int32), counts.astype(np.int32)))
        self.totals[size - 1] += len(items)
        self.budget.found(sum(self.totals), "itemsets")
        return self.totals[size - 1] - len(items)

    def grow(self, nodes: Nodes) -> None:
        """Joins each itemset with its later siblings, and goes on from the frequent results."""
        places = np.arange(len(nodes.items))
        later = nodes.parents.searchsorted(nodes.parents, "right") - places - 1
        if nodes.size == self.longest or not later.any():
            return
        for batch in batches(later, WORDS_AT_ONCE // nodes.bits.shape[1]):
            left, right = spread(places[batch] + 1, later[batch])
            bits = nodes.bits[batch].take(left, axis=0)
            bits &= nodes.bits.take(right, axis=0)
            counts = sizes(bits)
            kept = (counts >= self.min_count).nonzero()[0]
            if len(kept):
                parents = nodes.first + batch.start + left[kept]
                items = nodes.items[right[kept]]
                first = self.keep(nodes.size + 1, parents, items, counts[kept])
                bits = bits.take(kept, axis=0)
                self.grow(Nodes(nodes.size + 1, first, parents, items, bits))

    def from_rare_items(self, rare: int) -> None:
        """Counts each rare item's pairs from its own rows, which costs far less than trying every pair."""
        total = len(self.counts)
        starts = np.concatenate([[0], self.counts.cumsum()])
        purchases = self.items.argsort(kind="stable")[: starts[rare]]
        row_ends = np.bincount(self.rows).cumsum().astype(np.int32).take(self.rows)
        later = row_ends.take(purchases) - purchases - 1
        for batch in batches(np.add.reduceat(later, starts[:rare]), PAIRS_AT_ONCE):
            own = slice(starts[batch.start], starts[batch.stop])
            counts = self.counts[batch]
            sources, partners = spread(purchases[own] + 1, later[own])
            keys = (np.arange(len(counts)) * total).repeat(counts).take(sources)
            keys += self.items.take(partners)
            pairs, pair_counts, numbers = _tally(keys, len(counts) * total, self.min_count)
            parents = batch.start + pairs // total
            items = pairs % total
            first = self.keep(2, parents, items, pair_counts) if len(pairs) else 0
            if self.longest > 2 and (parents[1:] == parents[:-1]).any():
                hits = (numbers >= 0).nonzero()[0]
                own_rows = spread(np.zeros_like(counts), counts)[1].take(sources.take(hits))
                bits = bitsets(len(pairs), int(counts[-1]), numbers.take(hits), own_rows)
                self.grow(Nodes(2, first, parents, items, bits))


def _tally(keys: Array, span: int, least: int) -> tuple[Array, Array, Array]:
    """The keys that come often enough, their counts, and for each key its place among them, or else -1."""
    if span > MOST_COUNTERS_A_KEY * len(keys):  # a counter for every possible key would be mostly zeros
        distinct, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
    else:
        distinct = None
        places = keys
        counts = np.bincount(keys, minlength=span)
    kept = np.flatnonzero(counts >= least)
    numbers = np.full(len(counts), -1)
    numbers[kept] = np.arange(len(kept))
    return kept if distinct is None else distinct[kept], counts[kept], numbers.take(places)
