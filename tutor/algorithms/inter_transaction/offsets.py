"""Items that are tagged with their offset in a window, such as A(1), and how sets of them are joined."""

from collections.abc import Iterable, Iterator, Sequence

from tutor.patterns.itemsets import Item, Itemset, itemset, name_order
from tutor.patterns.rules import Split
from tutor.toolkit.candidates import prefix_join


def tagged(item: Item, offset: int) -> Item:
    return f"{item}({offset})"


def untagged(item: Item) -> Item:
    return item.rpartition("(")[0]


def offset_of(item: Item) -> int:
    return int(item.rpartition("(")[2].removesuffix(")"))


def moved(items: Iterable[Item], later: int) -> Itemset:
    return itemset(tagged(untagged(item), offset_of(item) + later) for item in items)


def shifted(items: Sequence[Item]) -> Itemset:
    """Moved back, so that its least offset is 0."""
    return moved(items, -min(map(offset_of, items)))


def in_time_order(items: Sequence[Item]) -> Itemset:
    return tuple(sorted(items, key=lambda item: (offset_of(item), name_order(item))))


def join(frequent: Iterable[Itemset], span: int) -> Iterator[Itemset]:
    """A pair is a frequent item at 0 with one at any offset. After that it is Apriori's join, in time order."""
    ordered = [in_time_order(items) for items in frequent]
    if all(len(items) == 1 for items in ordered):
        seconds = [tagged(untagged(item), offset) for offset in range(span) for (item,) in ordered]
        for place, (first,) in enumerate(ordered, 1):
            yield from (itemset((first, second)) for second in seconds[place:])
    else:
        yield from (itemset(own.candidate) for own in prefix_join(sorted(ordered)))


class Forecast(Split):
    def __str__(self) -> str:
        return " ⇒ ".join(" ∧ ".join(in_time_order(side)) for side in self)
