"""The item orders that a student may have followed. Any order of a tie is valid, if they keep to it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import groupby, islice, permutations, product

from tutor.assessment.marking import MOST_ROWS_BY_HAND
from tutor.assessment.working import Working
from tutor.patterns.itemsets import Item
from tutor.toolkit.ordering import ORDER, TIES, by_count

MOST_TIE_ORDERS = 24
Pair = tuple[Item, Item]


def is_order_stated(work: Working) -> bool:
    return TIES.key in work.fixed or ORDER.key in work.fixed


def usual_order(work: Working, *, rarest_first: bool) -> tuple[Item, ...]:
    """Of every item, as the settings have it."""
    database = work.database
    chosen = list(map(database.find, ORDER.read(work.problem.settings)))
    return tuple(by_count(database, database.item_counts, work.setting(TIES), chosen, rising=rarest_first))


def tie_orders(
    work: Working, shown: Collection[Pair], *, is_alone: bool, is_open: bool, rarest_first: bool
) -> Iterator[tuple[Item, ...]]:
    """Several parts must keep to the one order in which each `shown` pair stands. A part on its own may follow any.

    `is_open` says that the pairs do not settle the part, so each order that agrees with them is given.
    """
    counts, usual = work.database.item_counts, usual_order(work, rarest_first=rarest_first)

    def by_counts(items: Iterable[Item]) -> tuple[Item, ...]:
        return tuple(sorted(items, key=counts.__getitem__, reverse=not rarest_first))

    tied = {(a, b) for a, b in shown if counts[a] == counts[b] and a != b}
    followed = by_counts(usual)
    if not _agrees(followed, tied):
        graph = TopologicalSorter[Item]({item: [] for item in followed})
        for earlier, later in sorted(tied):
            graph.add(later, earlier)
        with suppress(CycleError):
            followed = by_counts(graph.static_order())
    yield followed

    if is_alone or _agrees(usual, shown):  # a lesson may set an order that does not go by count
        yield usual
    if (is_alone or is_open) and len(work.database) <= MOST_ROWS_BY_HAND:
        ways = []
        for count, tie in groupby(by_counts(work.database.items), key=counts.__getitem__):
            most = MOST_TIE_ORDERS if count >= work.problem.min_count else 1
            ways.append(list(islice(permutations(tie), most)))
        orders = (sum(way, ()) for way in islice(product(*ways), MOST_TIE_ORDERS))
        yield from (order for order in orders if is_alone or _agrees(order, tied))


def _agrees(order: Sequence[Item], pairs: Iterable[Pair]) -> bool:
    place = {item: place for place, item in enumerate(order)}
    return all(place[earlier] <= place[later] for earlier, later in pairs)
