"""A column for each item, with a yes, a no or a quantity in each cell."""

import re

from tutor.data.errors import InputError
from tutor.data.readers.grid import cell
from tutor.data.readers.options import Alternative, AmbiguousError
from tutor.data.readers.table import Baskets, Table
from tutor.data.readers.vocabulary import MISSING, SUMS, Role, numbered_columns
from tutor.data.words import listing

YES = {"true", "t", "yes", "y", "x", "✓", "✔", "√", "wahr", "vrai", "verdadero", "ja", "oui", "sí", "si", "ya", "是"}
NO = MISSING | {"false", "f", "no", "n", "✗", "falsch", "faux", "falso", "nein", "non", "tidak", "否"}
_QUANTITY = re.compile(r"\d{1,15}([.,]\d{1,20})?([eE][-+]\d\d)?")


def _quantity(text: str) -> float | None:
    return float(text.replace(",", ".")) if _QUANTITY.fullmatch(text) else None


def is_present(text: str, name: str = "") -> bool | None:
    """None for a cell that is neither a yes nor a no."""
    if (quantity := _quantity(text)) is not None:
        return quantity > 0
    return True if text.casefold() in YES or (text and text == name) else False if text.casefold() in NO else None


def is_flag(text: str) -> bool:
    return is_present(text) is not None and _quantity(text) in (None, 0, 1)


def fits(table: Table) -> bool:
    if not table.header:
        cells = {text.casefold() for text in table.cell_counts}
        is_full = table.width > 2 and len(table.rows) > 1 and all(len(row) == table.width for row in table.rows)
        return is_full and (cells <= {"0", "1"} or cells <= {"true", "false"})
    # The first rows dismiss most other files before any whole column is read.
    if table.width > len(table.header) or any(sum(is_present(t) is None for t in row) > 3 for row in table.rows[:20]):
        return False
    amounts = sum(_quantity(text) not in (None, 0, 1) for row in table.rows[:1] for text in row)
    if amounts > 3 and all(map(_QUANTITY.fullmatch, table.header)):
        return False
    columns = _item_columns(table)
    names = [table.header[column] for column in columns]
    if len(columns) < 2 or len(set(names)) < len(names) or {Role.ITEM, Role.ITEM_CODE} & set(table.roles):
        return False
    cells = set().union(*map(table.values, columns))
    odd = {text for text in cells if is_present(text) is None}
    if odd:
        return _is_mostly_flags(table, odd)
    others = [
        c for c in range(table.width) if _is_text(table, c) and c not in _id_columns(table) and not table.is_dates(c)
    ]
    if others:
        return _ask_about_text_columns(table, others, columns)
    is_binary = all(_quantity(text) in (None, 0, 1) for text in cells)
    words = {text.casefold()[0] for text in cells if is_present(text) and not text[0].isdigit()}
    is_full = all(len(row) == table.width for row in table.rows)
    if any(_QUANTITY.fullmatch(name) for name in names):
        return is_binary and is_full and (len(names) > 2 or cells.isdisjoint(names)) and not set(names) <= {"0", "1"}
    if not is_binary:
        has_gaps = any(not is_present(text) for text in cells) or "" in table.cell_counts
        return has_gaps and not words and not numbered_columns(table.header) and (is_full or table.grid.is_padded)
    is_marked = is_full or table.grid.is_padded or table.grid.separator in ("", "cell")
    return (
        is_marked
        and len(words) <= 2
        and any(map(is_present, cells))
        and not all(is_present(n) is not None for n in names)
    )


def _ask_about_text_columns(table: Table, texts: list[int], columns: list[int]) -> bool:
    """Many yes-or-no columns beside a few of text may be items with remarks, or may all be attributes."""
    if table.options.layout:
        return table.options.layout == "one-hot"
    are_flags = all(table.values(column) and _is_flags(table, column) for column in columns)
    is_full = all(len(row) >= table.width - len(texts) for row in table.rows)
    if len(columns) < 3 * len(texts) or table.grid.layouts or not are_flags or not is_full:
        return False
    raise AmbiguousError(
        "Are the yes-or-no columns items, or is every column an attribute?",
        Alternative(f"items, without {listing(texts, table.name)}", {"layout": "one-hot", "header": "yes"}),
        Alternative("attributes", {"layout": "attributes", "header": "yes"}),
    )


def _is_mostly_flags(table: Table, odd: set[str]) -> bool:
    """A slip in one cell does not make it another layout: `read` then names the cell."""
    flags = sum(count for text, count in table.cell_counts.items() if text.casefold() in {"0", "1", "true", "false"})
    slips = sum(table.cell_counts[text] for text in odd)
    return slips <= 2 and flags >= 8 * slips and len(table.rows) > 2 * slips


def read(table: Table) -> Baskets:
    baskets: list[list[str]] = [[] for _ in table.rows]
    columns = _item_columns(table)
    for column in columns:
        name = cell(table.header, column) or str(column + 1)
        meanings = {text: is_present(text, name) for text in (*table.values(column), "")}
        for row, text in enumerate(table.column(column)):
            if meanings[text]:
                baskets[row].append(name)
            elif meanings[text] is None:
                raise InputError(
                    f'Line {table.line(row)} has "{text}" under {table.name(column)}, '
                    "where a one-hot table needs a yes, a no or a quantity."
                )
    ids = _id_columns(table)[:1]
    notes = table.ignoring(ids + columns) if table.header else ["items named by their column numbers"]
    return Baskets(baskets, table.column(ids[0]) if ids else None, notes)


def _id_columns(table: Table) -> list[int]:
    ids = [column for column in table.id_columns() if table.options.id_column or not _is_flags(table, column)]
    if ids or table.options.id_column or not table.header:
        return ids
    firsts = table.column(0)
    is_counting = len(firsts) > 2 and firsts == [str(number) for number in range(1, len(firsts) + 1)]
    return [0] if table.is_unique(0) and (is_counting or all(is_present(text) is None for text in firsts)) else []


def _is_flags(table: Table, column: int) -> bool:
    """An item may be called "member" or "date"."""
    return not table.is_unique(column) and all(map(is_flag, table.values(column)))


def _is_text(table: Table, column: int) -> bool:
    name = cell(table.header, column)
    return (
        bool(table.values(column))
        and not any(is_present(text, name) for text in table.values(column))
        and any(is_present(text, name) is None for text in table.values(column))
    )


def _item_columns(table: Table) -> list[int]:
    ids = _id_columns(table)
    sums = [column for column, name in enumerate(table.header) if name.casefold() in SUMS]
    return [column for column in range(table.width) if column not in ids + sums and not _is_text(table, column)]
