"""Frequent itemsets with no steps, for the algorithms that start from them or mine a part on the side."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.patterns.database import Database
from tutor.patterns.itemsets import Counts, Itemset, level_order
from tutor.trace.recorder import Trace


class Extension(NamedTuple):
    items: Itemset
    rows: int
    """A bit for each row that holds the items."""
    support: int


def frequent_itemsets(database: Database, min_count: int, trace: Trace) -> Counts:
    """In level order. The work is charged to `trace`, whose limits stop a result too large to show.

    The search is depth first. So it holds one branch at a time, and meets an itemset that is too long at once.
    """
    found: Counts = {}
    work_per_test = 1 + len(database) // 4_000
    meter = trace.meter

    def mine(siblings: Sequence[Extension]) -> None:
        supports = [own.support for own in siblings]
        for position, (prefix, rows, support) in enumerate(siblings, 1):
            found[prefix] = support
            trace.expect(len(found))
            trace.expect_subsets(len(prefix))
            trace.spend(work_per_test * (len(siblings) - position + 1))
            if position == len(siblings):
                break
            meter.intersect(support, supports[position:])
            longer = [
                Extension(prefix + other[-1:], both, count)
                for other, others, _ in siblings[position:]
                if (count := (both := rows & others).bit_count()) >= min_count
            ]
            if longer:
                tids = sum(own.support for own in longer)
                meter.hold(tids)
                mine(longer)
                meter.release(tids)

    counts = database.item_counts
    items = [item for item in database.items if counts[item] >= min_count]
    with meter.holding():
        meter.hold(counts.total())
        meter.release(counts.total() - sum(counts[item] for item in items))
        mine([Extension((item,), database.holders((item,)), counts[item]) for item in items])
    return {items: found[items] for items in sorted(found, key=level_order)}
