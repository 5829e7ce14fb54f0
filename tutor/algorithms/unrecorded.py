"""Frequent itemsets with no steps, for the algorithms that start from them or mine a part on the side."""

from tutor.data.database import Database
from tutor.data.itemsets import Counts, Itemset, level_order
from tutor.trace.recorder import Trace

Extension = tuple[Itemset, int]


def frequent_itemsets(database: Database, min_count: int, trace: Trace) -> Counts:
    """In level order. The work is charged to `trace`, whose limits stop a result too large to show."""
    found: Counts = {}
    work_per_test = 1 + len(database) // 4_000
    items = [(item,) for item in database.items if database.item_counts[item] >= min_count]
    classes: list[list[Extension]] = [[(single, database.holders(single)) for single in items]]
    while classes:
        siblings = classes.pop()
        for position, (prefix, rows) in enumerate(siblings):
            found[prefix] = rows.bit_count()
            trace.expect(len(found))
            trace.expect_subsets(len(prefix))
            trace.spend(work_per_test * (len(siblings) - position))
            trace.cost("comparisons", found[prefix] * (len(siblings) - position - 1))
            longer = ((prefix + other[-1:], rows & others) for other, others in siblings[position + 1 :])
            classes.append([(items, both) for items, both in longer if both.bit_count() >= min_count])
    return {items: found[items] for items in sorted(found, key=level_order)}
