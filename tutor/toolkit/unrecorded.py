"""Frequent itemsets with no steps, for the algorithms that start from them or mine a part on the side."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.patterns.database import Database
from tutor.patterns.itemsets import Counts, Itemset, level_order
from tutor.toolkit.base import work_of_a_count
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
    work_per_test = 1 + work_of_a_count(database) // 2  # one intersection, where a count takes several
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
            longer = []
            for other, other_rows, _ in siblings[position:]:
                both = rows & other_rows
                count = both.bit_count()
                if count >= min_count:
                    longer.append(Extension(prefix + other[-1:], both, count))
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
