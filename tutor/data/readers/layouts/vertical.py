"""A row for each item, with the ids of the transactions that hold it."""

import re

from tutor.data.itemsets import name_order
from tutor.data.readers.grid import cell
from tutor.data.readers.options import Alternative, AmbiguousError
from tutor.data.readers.table import Baskets, Table
from tutor.data.readers.vocabulary import Role, code_stem, is_plural

_TID = re.compile(r"""[^\s,;|{}\[\]()<>'"]+""")


def fits(table: Table) -> bool:
    if runs_down_the_columns(table):
        return True
    item, lists = _columns(table)
    if table.width < 2 or not table.is_unique(item):
        return False
    if table.header:
        is_named = (table.roles[item] in (Role.ITEM, Role.ITEM_CODE) or table.header[item] == "x") and table.roles[
            lists
        ] in (Role.BASKET, Role.INDEX)
        if not is_named:
            return False
        is_listed = any(len(_TID.findall(text)) > 1 for text in table.values(lists)) or table.width > len(table.header)
        return (
            (is_plural(table.header[lists]) or is_listed)
            if item < lists
            else (is_plural(table.header[lists]) and is_listed)
        )
    items = code_stem(table.values(0))
    if items in ("", "t", "tid") or code_stem(_tids(table.rows[0])) is None:
        return False
    tids = [tid for row in table.rows for tid in _tids(row)]
    stem = code_stem(set(tids))
    if stem is None or stem == items or len(set(tids)) == len(tids):
        return False
    if stem in ("t", "tid"):
        return True
    if stem or table.options.id_column not in (None, table.grid.implied.get("id_column")):
        return False
    raise AmbiguousError(
        f'Is "{table.rows[0][0]}" an item with the ids of its transactions, or a transaction with its items?',
        Alternative("an item", {"layout": "vertical"}),
        Alternative("a transaction", {"layout": "baskets", "id_column": "1"}),
    )


def read(table: Table) -> Baskets:
    if runs_down_the_columns(table):
        lists, notes = [(name, [tid for tid in table.column(c) if tid]) for c, name in enumerate(table.header)], []
    else:
        item, first = _columns(table)
        end = None if first >= len(table.header) - 1 else first + 1
        lists = [(cell(row, item), _TID.findall(" ".join(row[first:end]))) for row in table.rows]
        notes = table.ignoring([item, first])
    if all(len(tids) == 1 and tids[0].isdecimal() and list(tids[0]) == sorted(set(tids[0])) for _, tids in lists):
        lists = [(name, list(tids[0])) for name, tids in lists]
        notes.append("each digit is a TID")
    baskets: dict[str, list[str]] = {}
    for name, tids in lists:
        for tid in tids:
            baskets.setdefault(tid, []).append(re.sub(r"^\{(.*)\}$|^t\((.*)\)$", r"\1\2", name))
    order = sorted(baskets, key=name_order)
    return Baskets([baskets[tid] for tid in order], order, notes)


def runs_down_the_columns(table: Table) -> bool:
    """Items across the top, and beneath each its TIDs, rising, in lists of different lengths."""
    if table.width != len(table.header) or table.width < 3 or len(table.rows) < 3 or set(table.roles) != {Role.OTHER}:
        return False
    if not all(text.isdecimal() and len(text) < 10 for text in table.cell_counts if text):
        return False
    lengths = set()
    for cells in map(table.column, range(table.width)):
        tids = [int(text) for text in cells if text]
        if "" in cells[: len(tids)] or tids != sorted(set(tids)):
            return False
        lengths.add(len(tids))
    return len(lengths) > 1


def _columns(table: Table) -> tuple[int, int]:
    """Of the items, and of their lists."""
    items = table.with_role(Role.ITEM, Role.ITEM_CODE) or [0]
    lists = table.with_role(Role.BASKET) or [c for c in table.with_role(Role.INDEX) if c > items[0]] or [1]
    return items[0], lists[0]


def _tids(row: list[str]) -> list[str]:
    return _TID.findall(" ".join(row[1:]))
