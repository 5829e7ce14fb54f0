"""Rules for a table that gives each item with the ids of its transactions."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from tutor.readers.column import InputColumn
from tutor.readers.guessing.cells import EMPTY_SETS
from tutor.readers.guessing.choosing import Guess, Strength, doubt
from tutor.readers.table import InputTable, Plan
from tutor.readers.vocabulary import IDS, ITEMS, NUMBER, Role, code_stem, is_plural, is_rising

_TID = re.compile(r"""[^\s,;|{}\[\]()<>'"]+""")


def plan(table: InputTable) -> Plan:
    items: list[InputColumn] = []
    if any(tids_under_items(table)):
        lists = table.columns
    else:
        lists, items = _columns(table)
    texts = set(chain.from_iterable(table.cells_in(lists)))
    is_run_together = len(lists) == 1 and all(text.isdecimal() and list(text) == sorted(set(text)) for text in texts)
    tids = _TID
    if table.options.split == "letters" or (is_run_together and table.options.split is None):
        table.grid.notes.append("each digit is a TID")
        tids = re.compile(r"\w")
    parts: dict[str, Sequence[str]] = {text: tids.findall(text) for text in texts}
    return Plan(table, "vertical", lists, items, parts | dict.fromkeys(["", *EMPTY_SETS], ()))


def _columns(table: InputTable) -> tuple[list[InputColumn], list[InputColumn]]:
    """Those of the lists, which may go on past the header, and the one of the items."""
    likely = table.chosen(table.options.item_column) or table.having(*ITEMS) or table.columns
    item = likely[0]
    named = table.chosen(table.options.id_column) + [own for own in table.having(*IDS) if own.name]
    lists = [column for column in named + table.columns if column is not item][:1]
    if lists and lists[0].place >= len(table.header) - 1:
        lists = [column for column in table.columns[lists[0].place :] if column is not item]
    return lists, [item]


def tids_beside_items(table: InputTable) -> Iterator[Guess[str]]:
    """Each item once, with a list of codes of one kind."""
    lists, (item,) = _columns(table)
    if not lists or not item.is_unique:
        return
    tids = [tid for column in lists for text in column.sample for tid in _TID.findall(text)]
    stem = code_stem(tids)
    are_lists = len(tids) > len(item.sample) and lists[0].is_filled
    are_shared = are_lists and len(set(tids)) < len(tids) and item.stem not in ("", "t", "tid")
    if _is_named_so(item, lists[0], stem, len(tids)) or (are_shared and stem in ("t", "tid")):
        yield Guess("vertical", Strength.SURE)
    elif are_shared and stem == "" and not table.header and table.options.id_column is None:
        question = f'Is "{item.sample[0]}" an item with the ids of its transactions, or a transaction with its items?'
        yield doubt("vertical", question, "an item", layout="vertical")
        yield doubt("baskets", question, "a transaction", layout="baskets", id_column="1")


def _is_named_so(item: InputColumn, lists: InputColumn, stem: str | None, tids: int) -> bool:
    if lists.role not in IDS or (item.role not in ITEMS and item.name != "x"):
        return False
    if item.place > lists.place:
        return tids > len(item.sample) and stem is not None
    return tids > len(item.sample) or is_plural(lists.name)


def tids_under_items(table: InputTable) -> Iterator[Guess[str]]:
    """Items across the top, and beneath each its TIDs, rising, in lists of different lengths."""

    def is_a_list(column: InputColumn) -> bool:
        is_an_item = column.role is Role.OTHER and not NUMBER.fullmatch(column.name)
        is_unbroken = column.stem in ("", "t") and column.cells[: len(column.sample)] == column.sample
        return is_an_item and is_unbroken and is_rising(column.sample)

    is_ragged = not table.is_full or "" in table.cells
    if (
        table.width == len(table.header) > 2
        and len(table.rows) > 2
        and is_ragged
        and all(map(is_a_list, table.columns))
    ):
        yield Guess("vertical", Strength.SURE)
