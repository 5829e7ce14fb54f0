"""The few array idioms that the miner is made of."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def spread(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """range(start, start + length) for each pair, end to end; and before that, which pair each number is from."""
    sources = np.arange(len(starts)).repeat(lengths)
    numbers = (starts - lengths.cumsum() + lengths).take(sources)
    numbers += np.arange(len(sources))
    return sources, numbers


def batches(costs: Array, budget: int) -> Iterator[slice]:
    """Neighbours that cost about the budget together. One that costs more is a batch of its own."""
    totals = costs.cumsum()
    start = 0
    while start < len(totals):
        spent = totals[start - 1] if start else 0
        stop = max(int(totals.searchsorted(spent + budget, "right")), start + 1)
        yield slice(start, stop)
        start = stop


def bitsets(sets: int, size: int, owners: Array, members: Array) -> Array:
    """A row of 64-bit words for each set. No member may be given twice."""
    words = (size + 63) // 64
    bits = np.zeros(sets * words, np.uint64)
    # A member's word is its number divided by 64, and its bit the remainder. Shifts and masks are faster.
    np.add.at(bits, owners * words + (members >> 6), np.uint64(1) << (members & 63).astype(np.uint64))
    return bits.reshape(sets, words)


def sizes(bits: Array) -> Array:
    counts: Array = np.einsum("ij->i", np.bitwise_count(bits), dtype=np.int32)  # much faster than sum on short rows
    return counts


def stable_order(keys: Array) -> Array:
    """Of whole numbers below 2^31. With each one's place in its low bits, a plain sort does it, many times faster."""
    packed = keys.astype(np.int64) << 32 | np.arange(len(keys))
    packed.sort()
    order: Array = packed & 0xFFFFFFFF
    return order
