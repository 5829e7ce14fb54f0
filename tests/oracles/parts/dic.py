"""Each itemset has a stop at which it starts, and perhaps one at which it becomes a box."""

from math import ceil

from tests.oracles.definitions import count, frequent_itemsets, items_in


def blocks_of(given):
    length = int(given.settings.get("block", ceil(len(given.baskets) / 3)))
    return [given.baskets[start : start + length] for start in range(0, len(given.baskets), length)]


def read_between(given, start, stop):
    blocks = blocks_of(given)
    return [basket for number in range(start, stop) for basket in blocks[number % len(blocks)]]


def timetable(given):
    starts, boxes = {}, {frozenset(): 0}
    for items in sorted(frequent_itemsets([items_in(given.baskets)], 1), key=len):
        if all(items - {item} in boxes for item in items):
            start = starts[items] = max(boxes[items - {item}] for item in items)
            for stop in range(start + 1, start + len(blocks_of(given)) + 1):
                if count(read_between(given, start, stop), items) >= given.min_count:
                    boxes.setdefault(items, stop)
    return starts, boxes


def at_stop(stops, stop):
    return {items: None for items in stops if stops[items] == stop}


def rows_read(given, _):
    starts, _ = timetable(given)
    return len(read_between(given, 0, max(starts.values()))) + len(given.baskets) if starts else 0


ORACLES = {
    "started": lambda given, stop: at_stop(timetable(given)[0], stop),
    "new-boxes": lambda given, stop: at_stop(timetable(given)[1], stop),
    "rows-read": rows_read,
}
