"""A row for each item of each transaction, as a till or a database exports it."""

from collections.abc import Sequence
from itertools import groupby

from tutor.data.errors import InputError
from tutor.data.readers.options import Alternative, AmbiguousError
from tutor.data.readers.table import Baskets, Table
from tutor.data.readers.vocabulary import IDS, NUMBER, Role, all_match, code_stem, is_plural, numbered_columns
from tutor.data.words import listing, plural


def fits(table: Table) -> bool:
    if table.width < 2 or numbered_columns(table.header) or table.options.id_column == "none":
        return False
    if table.width > len(table.header) and (table.header or any(len(row) < table.width for row in table.rows)):
        return False
    items, ids = _item_candidates(table), _id_candidates(table)
    if not items or not ids or any(table.is_unique(c) for c in table.with_role(Role.BASKET)):
        return False
    if table.roles[items[0]] in (Role.ITEM, Role.ITEM_CODE) or table.options.item_column:
        lists = sum("," in text or ";" in text for text in table.values(items[0]))
        is_listed = 2 * lists > len(table.values(items[0])) or (lists and is_plural(table.name(items[0])))
        return not is_listed and not table.is_unique(ids[0])
    return _has_the_shape(table, ids[0], items)


def _has_the_shape(table: Table, ids: int, items: Sequence[int]) -> bool:
    """With no telling name, a long table has repeating ids, one column of items, and otherwise only figures."""
    if table.roles[ids] is Role.BASKET and not table.is_unique(ids):
        return True
    if len(items) > 1 or table.is_unique(ids) or not all(len(row) > items[0] for row in table.rows):
        return False
    if table.header:
        return table.roles[ids] in IDS or (table.width == 2 and code_stem(table.values(ids)) is not None)
    stem, names = code_stem(table.values(ids)), table.values(items[0])
    if stem is not None and not any(code_stem([name]) == stem for name in names):
        return True
    groups = [tid for tid, _ in groupby(table.column(ids))]
    is_grouped = len(groups) == len(set(groups)) > 1 and len(set(map(tuple, table.rows))) == len(table.rows) > 3
    is_counted = groups == [str(number) for number in range(1, len(groups) + 1)]
    if is_grouped and table.width == 2 and (is_counted or (len(table.rows) > 5 and not names & table.values(ids))):
        raise AmbiguousError(
            "Is each row a basket of two items, or an id with one of its items?",
            Alternative("an id and an item", {"layout": "long"}),
            Alternative("a basket", {"layout": "baskets", "id_column": "none"}),
        )
    return False


def read(table: Table) -> Baskets:
    item = _item_column(table)
    ids = _id_columns(table, item)
    quantities = [column for column in table.with_role(Role.QUANTITY) if column not in (item, *ids)][:1]
    none_bought = {
        text
        for c in quantities
        for text in table.values(c)
        if NUMBER.fullmatch(text) and float(text.replace(",", ".")) <= 0
    }
    amounts = table.column(quantities[0]) if none_bought else [""] * len(table.rows)
    baskets: dict[str, list[str]] = {}
    basket, unbought, continued = None, 0, 0
    for row, (tid, name, amount) in enumerate(zip(table.tids(ids), table.column(item), amounts, strict=True)):
        if amount in none_bought:
            unbought += 1
            continue
        if tid.strip():
            basket = baskets.setdefault(tid, [])
        elif basket is None:
            raise InputError(f"Line {table.line(row)} has no id in {table.name(ids[0])}.")
        else:
            continued += 1  # merged cells, or an id written once for its rows
        if name:
            basket.append(name)
    notes = [f"ids in {listing(ids, table.name)}", f"items in {table.name(item)}"]
    notes += [f"{plural(unbought, 'row')} with a quantity of 0 or less skipped"] * bool(unbought)
    notes += [f"{plural(continued, 'row')} with no id joined to the one above"] * bool(continued)
    return Baskets(list(baskets.values()), list(baskets), notes)


def _item_candidates(table: Table) -> list[int]:
    named = table.chosen(table.options.item_column) or table.with_role(Role.ITEM) or table.with_role(Role.ITEM_CODE)
    if named:
        return named
    ids = table.chosen(table.options.id_column) or table.with_role(*IDS) or [0]
    others = [column for column in range(min(table.width, 40)) if column not in ids and not table.is_dates(column)]
    has_text = not all_match(NUMBER, table.cell_counts)
    texts = [column for column in others if has_text and not table.is_all(NUMBER, column)]
    codes = [column for column in others if table.name(column).casefold().endswith('id"')]
    return texts or codes or others[: 2 * (table.width == 2)]


def _id_candidates(table: Table) -> list[int]:
    chosen = table.chosen(table.options.id_column)
    if chosen:
        return chosen
    repeating = [column for column in table.with_role(Role.INDEX) if not table.is_unique(column)]
    named = table.with_role(Role.BASKET) or repeating or table.with_role(Role.PERSON)
    items = _item_candidates(table)[:1]
    others = [column for column in range(table.width) if column not in items and table.roles[column] is not Role.INDEX]
    return named or [column for column in others if not table.is_dates(column)][:1] or others[:1]


def _item_column(table: Table) -> int:
    columns = _item_candidates(table)
    if not columns:
        raise InputError(
            "A long table needs a column of ids and a column of items. Name them with --id-column and --item-column."
        )
    if len(columns) > 1:
        choices = (Alternative(table.name(column), {"item_column": table.reference(column)}) for column in columns)
        raise AmbiguousError("Which column has the items?", *choices)
    return columns[0]


def _id_columns(table: Table, item: int) -> list[int]:
    columns = _id_candidates(table)
    if not columns:
        raise InputError("A long table needs a column of ids beside its column of items.")
    if table.options.id_column:
        return columns
    ways = [[column] for column in columns]
    dates = [
        column for column in range(table.width) if column != item and column not in columns and table.is_dates(column)
    ]
    if table.roles[columns[0]] is not Role.BASKET and dates:
        ways.append([columns[0], dates[0]])
    distinct = list({len(set(table.tids(way))): way for way in reversed(ways)}.values())[::-1]
    if len(distinct) > 1:
        raise AmbiguousError(
            "What makes one basket?",
            *(
                Alternative(f"a basket for each {listing(way, table.name)}", {"id_column": table.reference(*way)})
                for way in distinct
            ),
        )
    return ways[0]
