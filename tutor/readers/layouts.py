"""Makes the baskets that a plan describes. Nothing is guessed here."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, compress
from typing import NamedTuple

from tutor.patterns.itemsets import name_order
from tutor.readers.marks import UNKNOWN, is_marked, is_none_bought
from tutor.readers.table import InputTable, Plan
from tutor.text.errors import InputError
from tutor.text.words import listing, plural

ItemRows = Iterable[Sequence[str]]


class RawBaskets(NamedTuple):
    """Names are still as the file has them."""

    baskets: Sequence[Sequence[str]]
    tids: Sequence[str] | None


def read_plan(plan: Plan) -> RawBaskets:
    """Every column that gives neither an id nor an item is named in the notes."""
    unused = [own for own in plan.table.besides(*plan.ids, *plan.items) if own.name != "#" and (own.name or own.values)]
    if unused:
        plan.table.grid.notes.append(f"{listing(unused, str, room=50)} not used")
    if plan.layout == "vertical":
        return _from_tid_lists(plan)
    rows = {"one-hot": _marked_items, "attributes": _attribute_items}.get(plan.layout, _named_items)(plan)
    if not plan.ids:
        return RawBaskets(list(_with_blank_rows(plan.table, rows) if plan.blanks == "keep" else rows), None)
    tids = plan.ids[0].cells
    for column in plan.ids[1:]:
        tids = [f"{tid} {text}".strip() for tid, text in zip(tids, column.cells, strict=True)]
    return _merged(plan, rows, tids) if plan.merges else RawBaskets(list(rows), tids)


def _named_items(plan: Plan) -> ItemRows:
    if len(plan.items) == 1:
        cells = plan.items[0].cells
        return zip(cells) if plan.parts is None else map(plan.parts.__getitem__, cells)
    rows = plan.table.cells_in(plan.items)
    if plan.parts is None:
        return map(tuple, rows)
    return (tuple(chain.from_iterable(map(plan.parts.__getitem__, row))) for row in rows)


def _marked_items(plan: Plan) -> ItemRows:
    table = plan.table
    names = [column.name or str(column.place + 1) for column in plan.items]
    marks = _Marks()
    baskets = [tuple(compress(names, map(marks.__getitem__, row))) for row in table.cells_in(plan.items)]
    if odd := {text for text in marks if is_marked(text) is None}:
        _check_marks(plan, odd)
    return baskets


class _Marks(dict[str, bool]):
    """Judges each different cell once."""

    def __missing__(self, text: str) -> bool:
        return self.setdefault(text, is_marked(text) is not False)


def _with_blank_rows(table: InputTable, rows: ItemRows) -> ItemRows:
    by_line = dict(zip(table.grid.lines[table.start :], rows, strict=True))
    top = table.grid.lines[table.start - 1] if table.start else 0
    return [by_line.get(line, ()) for line in sorted([*by_line, *table.grid.blank_lines]) if line > top]


def _check_marks(plan: Plan, odd: set[str]) -> None:
    """A cell may also repeat its column's name."""
    for place, row in enumerate(plan.table.cells_in(plan.items)):
        for column, text in zip(plan.items, row, strict=False):
            if text in odd and text != column.name:
                raise InputError(
                    f'Line {plan.table.line(place)} has "{text}" under {column}, '
                    "where a one-hot table needs a yes, a no or a quantity."
                )


def _attribute_items(plan: Plan) -> ItemRows:
    table = plan.table
    if table.header and table.width > len(table.header):
        place = list(map(len, table.rows)).index(table.width)
        raise InputError(f"Line {table.line(place)} has {table.width} cells, and the header only {len(table.header)}.")
    names = [column.name or f"c{column.place + 1}" for column in plan.items]

    @cache
    def item(name: str, text: str) -> str:
        if text.casefold() in UNKNOWN:
            return ""
        return name if name in table.grid.lone_values else f"{name}={text}"

    return [tuple(filter(None, map(item, names, row))) for row in table.cells_in(plan.items)]


def _merged(plan: Plan, rows: ItemRows, tids: Sequence[str]) -> RawBaskets:
    notes = plan.table.grid.notes
    numbered: Iterable[tuple[str, Sequence[str]]] = zip(tids, rows, strict=True)
    none = set(filter(is_none_bought, plan.quantity.values)) if plan.quantity else set()
    if plan.quantity and none:
        is_bought = [amount not in none for amount in plan.quantity.cells]
        notes.append(f"{plural(is_bought.count(False), 'row')} with a quantity of 0 or less skipped")
        numbered = compress(numbered, is_bought)
    if blanks := tids.count(""):
        fate = "skipped" if plan.blanks == "skip" else "joined to the one above"
        notes.append(f"{plural(blanks, 'row')} with no id {fate}")
    baskets: dict[str, list[str]] = {}
    above = None
    for tid, names in numbered:
        if tid and tid != above:
            above = tid
            basket = baskets.setdefault(tid, [])
        elif not tid and plan.blanks == "skip":
            continue
        elif above is None:
            raise InputError(f"Line {plan.table.line(tids.index(''))} has no id in {plan.ids[0]}.")
        basket += names
    return RawBaskets(list(baskets.values()), list(baskets))


def _from_tid_lists(plan: Plan) -> RawBaskets:
    """With no column of items, each item heads a column of TIDs."""
    lists: Iterable[tuple[str, Iterable[str]]] = ((column.name, column.cells) for column in plan.ids)
    if plan.items:
        lists = zip(plan.items[0].cells, plan.table.cells_in(plan.ids), strict=True)
    baskets: dict[str, list[str]] = {}
    for name, cells in lists:
        item = name[2:-1] if name.startswith("t(") and name.endswith(")") else name.strip("{}")
        for tid in chain.from_iterable(map((plan.parts or {}).__getitem__, cells)):
            baskets.setdefault(tid, []).append(item)
    order = sorted(baskets, key=name_order)
    return RawBaskets([baskets[tid] for tid in order], order)
