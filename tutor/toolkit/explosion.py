"""Refusing at once a search whose result is plainly too large to record."""

from heapq import nlargest

from tutor.patterns.itemsets import Item
from tutor.toolkit.base import Problem
from tutor.trace.recorder import Trace

LONG_ROW = 12
"""Shorter rows have too few subsets to matter."""
ROWS_TRIED = 400


def refuse_explosion(problem: Problem, trace: Trace) -> None:
    """Picks frequent itemsets with no item in common from the longest rows. Each of their subsets will take a step.

    This proves that a run is too large, never that it is not: the limits of the trace stop the rest on the way.
    """
    database = problem.database
    min_count = problem.min_count
    long_rows = [basket for basket in database.baskets if len(basket) >= LONG_ROW]
    if len(long_rows) < min_count:
        return
    counts = database.item_counts
    used: set[Item] = set()
    subsets = 0
    for basket in nlargest(ROWS_TRIED, long_rows, key=len):
        rows = database.holders(())
        size = 0
        for item in sorted(basket, key=counts.__getitem__, reverse=True):
            if counts[item] < min_count:
                break
            if item in used:
                continue
            both = rows & database.holders((item,))
            if both.bit_count() >= min_count:
                used.add(item)
                rows = both
                size = size + 1
                trace.expect_subsets(size)
        subsets += 2**size - 1
        trace.expect(subsets)
