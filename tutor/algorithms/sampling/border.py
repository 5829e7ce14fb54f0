"""The negative border, and how it grows after a miss."""

from collections.abc import Collection
from itertools import count, groupby

from tutor.patterns.itemsets import Itemset, level_order
from tutor.toolkit.candidates import join_count, next_level
from tutor.trace.recorder import Trace

WORK_OF_A_JOIN = 4
MOST_PER_SCAN = 5_000
"""Growing the border until it is stable can explode, so past this many itemsets it goes on after another scan."""


def levels_of(itemsets: Collection[Itemset]) -> list[list[Itemset]]:
    return [list(level) for _, level in groupby(sorted(itemsets, key=level_order), key=len)]


def negative_border(sampled: Collection[Itemset], items: Itemset, trace: Trace) -> list[Itemset]:
    """The itemsets outside `sampled` whose proper subsets are all in it. The work is charged to `trace`."""
    levels = levels_of(sampled)
    trace.spend(WORK_OF_A_JOIN * sum(join_count(level, overlap=False) for level in levels))
    candidates: list[Itemset] = [(item,) for item in items]
    for level in levels:
        candidates += next_level(level, sampled)
        trace.expect(len(candidates))
    return [candidate for candidate in candidates if candidate not in sampled]


def beyond_the_border(frequent: Collection[Itemset], counted: Collection[Itemset], trace: Trace) -> list[Itemset]:
    """The uncounted itemsets that could still be frequent, if all those like them turned out to be."""
    possible = set(frequent)
    beyond: list[Itemset] = []
    for size in count(1):
        level = sorted((items for items in possible if len(items) == size), key=level_order)
        if not level or len(beyond) >= MOST_PER_SCAN:
            break
        trace.spend(WORK_OF_A_JOIN * join_count(level, overlap=False))
        for items in next_level(level, possible):
            if items not in counted:
                possible.add(items)
                beyond.append(items)
                trace.expect(len(beyond))
    return beyond
