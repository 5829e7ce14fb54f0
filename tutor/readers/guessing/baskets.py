"""Rules for a table with a basket in each row: which columns are its id, and which its items."""

import re

from tutor.readers.column import FEW_ROWS, InputColumn
from tutor.readers.guessing.cells import names_in_cells
from tutor.readers.guessing.choosing import choose
from tutor.readers.guessing.ids import CERTAIN_RUN, named_ids, starts_with_ids
from tutor.readers.table import InputTable, Plan
from tutor.readers.vocabulary import ITEMS, NUMBER


def plan(table: InputTable) -> Plan:
    ids = table.chosen(table.options.id_column) if table.options.id_column else named_ids(table)[:1] or _first(table)
    items = table.chosen(table.options.item_column) or table.numbered or _item_columns(table, ids)
    if items and items[-1].place == len(table.header) - 1 and not items[-1].has_sets:
        items = items + table.columns[len(table.header) :]  # the items go on as far as each row does
    items = [column for column in items if column not in ids]
    parts = names_in_cells(table, items, has_ids=bool(ids))
    return Plan(table, "baskets", ids, items, parts, blanks=table.options.blanks or "skip")


def _first(table: InputTable) -> list[InputColumn]:
    """The first column, if it has ids."""
    first = table.columns[0]
    if first.counts_up and table.width > 2 and _counts_items(table, table.columns[1]):
        return [first]
    return [first] if not _counts_items(table, first) and choose(starts_with_ids(table), []) else []


def _item_columns(table: InputTable, ids: list[InputColumn]) -> list[InputColumn]:
    named = [column for column in table.having(*ITEMS) if column not in ids and not _counts_items(table, column)]
    if lists := _columns_of_lists(table, ids):
        return [column for column in named if column in lists][:1] or named[:1] or lists[:1]
    if named:
        return [column for column in named if column.role is named[0].role]
    return _past_leading_columns(table, ids)


def _past_leading_columns(table: InputTable, ids: list[InputColumn]) -> list[InputColumn]:
    """Before the items there may be other ids, a date, and the number of items."""
    heads_a_list = table.columns[len(table.header) - 1] if table.width > len(table.header) > 1 else None
    items = table.besides(*ids, *(column for column in named_ids(table) if column is not heads_a_list))
    if table.options.id_column != "none":
        tids = [column.sample for column in ids]
        start = next((place for place, own in enumerate(items) if not own.has_dates and own.sample not in tids), 0)
        has_count = len(items) > start + 1 and _counts_items(table, items[start])
        return items[start + 1 if has_count else start :]
    return items


def _columns_of_lists(table: InputTable, ids: list[InputColumn]) -> list[InputColumn]:
    """In a plain file, a cell with a comma is just a name."""
    is_a_table = bool(table.header or ids) and (table.is_full or table.width <= len(table.header))
    return [column for column in table.besides(*ids) if (is_a_table or column.has_sets) and column.has_lists]


def _counts_items(table: InputTable, column: InputColumn) -> bool:
    """Whether each of its cells is the number of items that follow."""
    if not column.is_filled or not column.has_numbers:
        return False
    rests = [row[column.place + 1 :] for row in table.sample]
    right = sum(count in _sizes(rest) for count, rest in zip(column.sample, rests, strict=True))
    if not all(NUMBER.fullmatch(text) for rest in rests for text in rest):
        return right >= len(rests) * 9 / 10  # a few may be miscounted
    # Among numbers it may be chance, unless it holds for many rows of different lengths.
    is_varied = len(set(column.sample)) > 1 and len(rests) >= CERTAIN_RUN // 2
    return right == len(rests) > FEW_ROWS and (is_varied or bool(table.header) or column.place > 0)


def _sizes(cells: list[str]) -> set[str]:
    """One cell may be one item, or a list."""
    return {str(len(cells)), str(len(re.findall(r"[^\s,;]+", cells[0])))} if len(cells) == 1 else {str(len(cells))}
