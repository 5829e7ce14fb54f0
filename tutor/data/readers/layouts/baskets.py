"""A row for each transaction, with its items in cells or listed in one cell."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tutor.data.readers.grid import Cells, cell
from tutor.data.readers.options import Alternative, AmbiguousError
from tutor.data.readers.table import Baskets, Table
from tutor.data.readers.vocabulary import MISSING, NUMBER, Role, all_match, code_stem, is_plural, numbered_columns
from tutor.data.words import listing

CERTAIN_RUN = 20
"""So many rows do not start with 1, 2, 3 and so on by chance."""
_BRACKETS = {"{": "}", "[": "]", "(": ")", "<": ">", "⟨": "⟩"}
_EMPTY = {"∅", "set()"}


def read(table: Table) -> Baskets:
    ids = table.id_columns() if table.header or table.options.id_column else []
    if not ids and table.options.id_column is None and not _counts_items(table, 0) and _starts_with_ids(table):
        ids = [0]
    notes = [f"ids in {table.name(ids[0])}"] if ids and table.grid.separator else []
    rows = _item_cells(table, ids, notes)
    if "" in table.cell_counts:
        rows = [[text for text in row if text] for row in rows]
    padding = {text for text in table.cell_counts if text and text.casefold() in MISSING}
    is_trailing = (
        all(later in padding for row in rows for text, later in pairwise(row) if text in padding) if padding else False
    )
    if (
        is_trailing
        and all(len(row) == table.width for row in table.rows)
        and not any(row[0] in padding for row in rows if row)
    ):
        rows = [[text for text in row if text not in padding] for row in rows]
        notes.append(f"{listing(sorted(padding))} taken as no item")
    split = table.options.split or ("none" if numbered_columns(table.header) else None)
    if split != "none":
        rows = _unbracketed(rows)
    if split == "letters" or (split != "none" and all(len(row) <= 1 for row in rows)):
        names = [table.header[column] for column in table.with_role(Role.ITEM)]
        rows = _split_lists(rows, split, bool(ids), all(map(is_plural, names)), notes)
    return Baskets(rows, table.column(ids[0]) if ids else None, notes)


def _starts_with_ids(table: Table) -> bool:
    if table.width < 2 or not table.is_unique(0):
        return False
    firsts = table.column(0)
    stem = code_stem(firsts)
    others = {text for text, count in table.cell_counts.items() if text and count > (text in table.values(0))}
    if stem is None:
        return (
            table.width == 2
            and 2 * sum(bool(re.search("[,;|]", cell(row, 1))) for row in table.rows) >= len(table.rows)
            and not table.is_dates(0)
        )
    if len(firsts) == 1:
        return stem in ("t", "tid")
    alike = sum(code_stem([text]) == stem for text in others)
    if 2 * alike <= len(others) and (stem or not alike or not others & table.values(0)):
        return True
    # The first column looks like the items, so only its being in sequence can set it apart.
    numbers = [int(text) for text in firsts] if all(text.isdecimal() and len(text) < 16 for text in firsts) else []
    strides = {later - earlier for earlier, later in pairwise(numbers)}
    if len(numbers) < 3 or len(strides) > 1 or min(strides) <= 0:
        return False
    if len(numbers) >= CERTAIN_RUN or (
        numbers[0] >= 100 and not others & table.values(0) and max(map(len, others)) < len(firsts[0])
    ):
        return True
    if numbers[0] > 1 and others & table.values(0):
        return False
    raise AmbiguousError(
        "Is column 1 an id or an item?",
        Alternative("an id", {"id_column": "1"}),
        Alternative("an item", {"id_column": "none"}),
    )


def _item_cells(table: Table, ids: Sequence[int], notes: list[str]) -> list[Cells]:
    """If the header's last column has items, they go on as far as each row does."""
    columns = table.chosen(table.options.item_column) or numbered_columns(table.header)
    listed = [column for column in range(min(table.width, 6)) if table.width > 1 and _has_lists(table, column)]
    columns = columns or listed[:1]
    if not columns:
        named = table.with_role(Role.ITEM) or table.with_role(Role.ITEM_CODE)
        columns = [column for column in named if not _counts_items(table, column)]
    if not columns:
        first = 0
        while first < table.width - 1 and (first in ids or table.is_dates(first)):
            first += 1
        if _counts_items(table, first) and table.options.id_column != "none":
            notes.append(f"{table.name(first)} counts the items")
            first += 1
        columns = [column for column in range(first, table.width) if column not in ids]
    elif columns[-1] == len(table.header) - 1 and not _has_lists(table, columns[-1]):
        columns += range(len(table.header), table.width)
    notes += table.ignoring([*ids[:1], *columns])
    if columns and columns == list(range(columns[0], table.width)):
        return [row[columns[0] :] for row in table.rows] if columns[0] else table.rows
    return [[cell(row, column) for column in columns] for row in table.rows]


def _has_lists(table: Table, column: int) -> bool:
    """Whether each cell is a whole list in brackets, and some list has more than one item."""
    cells = [cell(row, column) for row in table.rows[:50]]
    return all(_BRACKETS.get(text[:1]) == text[-1:] for text in cells) and any("," in text for text in cells)


def _counts_items(table: Table, column: int) -> bool:
    counts = table.values(column)
    if not all_match(NUMBER, counts) or not all(cell(row, column) == str(len(row) - column - 1) for row in table.rows):
        return False
    items = {text for row in table.rows[:50] for text in row[column + 1 :]}
    return not all_match(NUMBER, items) or bool(table.header) or (len(counts) > 1 and len(table.rows) > 4)


def _unbracketed(rows: list[Cells]) -> list[Cells]:
    """Takes off the brackets around each basket, and the quotes of a Python list, if nearly all rows have them."""

    def is_bracketed(row: Cells) -> bool:
        return not row or row[0] in _EMPTY or _BRACKETS.get(row[0][0]) == row[-1][-1]

    if 2 * sum(map(is_bracketed, rows[:50])) <= len(rows[:50]) or not any(
        row and is_bracketed(row) for row in rows[:50]
    ):
        return rows
    opened = []
    for row in rows:
        if row and is_bracketed(row):
            row = [] if row[0] in _EMPTY else [row[0][1:], *row[1:]]
            row[-1:] = [text[:-1] for text in row[-1:]]
        opened.append([name for text in row if (name := _unquoted(text))])
    return opened


def _unquoted(text: str) -> str:
    name = text.strip()
    return name[1:-1] if name[:1] in ("'", '"') and name.count(name[0]) == 2 and name[-1] == name[0] else name


def _split_lists(rows: list[Cells], split: str | None, has_ids: bool, is_list: bool, notes: list[str]) -> list[Cells]:
    texts = [" ".join(row) for row in rows]
    mark = next((mark for mark in (*",;|，、\n", " + ") if any(mark in text for text in texts)), None)
    if split == "letters" or (mark is None and _is_letters(set(texts) - {""}, has_ids)):
        notes.append("each letter is an item")
        return [re.findall(r"I\d+|\w", text) for text in texts]
    # Under a header such as "Item", a name with a space is one name, unless its words are letters or codes.
    is_list = is_list or all(len(word) <= 3 for text in texts for word in text.split())
    if mark is None and has_ids and is_list and any(" " in text for text in texts):
        notes.append("items split at spaces")
        return [text.split() for text in texts]
    between = mark or "\n"
    return [
        [name for part in text.replace("\n", between).split(between) if (name := _unquoted(part))] for text in texts
    ]


def _is_letters(texts: set[str], has_ids: bool) -> bool:
    if all(len(text) == 1 or re.fullmatch(r"I\d+", text) for text in texts):
        return False
    is_in_order = all(text.isalnum() and list(text) == sorted(set(text)) for text in texts)
    if all(re.fullmatch(r"[A-Z]+|(I\d+)+", text) for text in texts):
        return has_ids or is_in_order
    if is_in_order and has_ids and sum(len(text) > 1 for text in texts) > 1:
        raise AmbiguousError(
            f'Is "{max(sorted(texts), key=len)}" one item or several?',
            Alternative("an item for each character", {"split": "letters"}),
            Alternative("one item", {"split": "none"}),
        )
    return False
