"""A record in each row and an attribute in each column. Each cell becomes the item `column=value`."""

import re
from collections import Counter
from itertools import chain

from tutor.data.errors import InputError
from tutor.data.readers.grid import cell
from tutor.data.readers.layouts.one_hot import is_present
from tutor.data.readers.options import Alternative, AmbiguousError
from tutor.data.readers.table import Baskets, Table
from tutor.data.readers.vocabulary import MISSING, Role, code_stem, numbered_columns

_UNKNOWN = MISSING - {"none", "-"}  # "none" is a value that an attribute may well have
_BASKETS = Alternative("baskets", {"layout": "baskets", "header": "no"})


def has_header(table: Table) -> bool:
    """Whether a first row of words that never recur names attributes, and is not a basket of rare items."""
    if not _is_full(table) or not _columns_have_own_values(table):
        return False
    has_repeats = any(len(set(row)) < len(row) for row in table.rows[:200])
    if has_repeats or (len(table.rows) >= 4 and table.width >= 3) or table.options.header == "yes":
        return True
    if len(table.rows) < 3:
        return False
    raise AmbiguousError(
        "Does the first row name attributes, or is it a basket like the others?",
        Alternative("attributes", {"layout": "attributes", "header": "yes"}),
        _BASKETS,
    )


def fits(table: Table) -> bool:
    if not _is_full(table):
        return False
    if table.header:
        is_baskets = {Role.ITEM, Role.ITEM_CODE} & set(table.roles) or numbered_columns(table.header)
        columns = [
            column for column in range(table.width) if column not in _id_columns(table) and not table.is_dates(column)
        ]
        if is_baskets or len(columns) < 2:
            return False
        for column in columns:
            if 3 * sum(bool(re.search(r"\w[;|]\s*\w", text)) for text in table.values(column)) > len(
                table.values(column)
            ):
                raise AmbiguousError(
                    f"Are the items the lists in {table.name(column)}, or is every column an attribute?",
                    Alternative("the lists", {"layout": "baskets", "item_column": table.reference(column)}),
                    Alternative("attributes", {"layout": "attributes"}),
                )
        return True
    sample = table.rows[:200]
    if table.width >= 4 and len(sample) >= 5 and 2 * sum(len(set(row)) < len(row) for row in sample) > len(sample):
        raise AmbiguousError(
            "Most rows repeat a value. Is each column an attribute, or are the rows baskets?",
            Alternative("attributes", {"layout": "attributes", "header": "no"}),
            _BASKETS,
        )
    return False


def read(table: Table) -> Baskets:
    for place, row in enumerate(table.rows):
        if table.header and len(row) > len(table.header):
            raise InputError(f"Line {table.line(place)} has {len(row)} cells, and the header only {len(table.header)}.")
    ids = _id_columns(table)
    columns = [column for column in range(table.width) if column not in ids]
    baskets: list[list[str]] = [[] for _ in table.rows]
    for column in columns:
        name = cell(table.header, column) or f"c{column + 1}"
        values = [text for text in table.values(column) if text.casefold() not in _UNKNOWN]
        # Weka's market baskets mark a product with the lone value t, beside ordinary attributes.
        items = {text: name if values == ["t"] and "ARFF" in table.grid.notes else f"{name}={text}" for text in values}
        for basket, text in zip(baskets, table.column(column), strict=True):
            if text in items:
                basket.append(items[text])
    return Baskets(baskets, table.column(ids[0]) if ids else None, table.ignoring(ids[:1] + columns))


def _id_columns(table: Table) -> list[int]:
    if table.options.id_column is not None:
        return table.id_columns()
    named = [column for column in table.id_columns() if table.is_unique(column)]
    firsts = table.column(0)
    is_counting = firsts == [str(number) for number in range(1, len(firsts) + 1)]
    is_coded = table.is_unique(0) and len(firsts) > 2 and (is_counting or bool(code_stem(firsts)))
    return named or [0] * is_coded


def _is_full(table: Table) -> bool:
    """A few rows may lack their last values."""
    short = sum(len(row) < table.width for row in table.rows)
    fits_header = not table.header or len(table.header) == table.width
    return table.width > 1 and fits_header and (not short or (table.grid.is_padded and 3 * short <= len(table.rows)))


def _columns_have_own_values(table: Table) -> bool:
    """An item turns up in any column; an attribute's values keep to theirs, unless a row has one twice."""
    columns = [{text for text in table.values(column) if is_present(text) is None} for column in range(table.width)]
    twice = {text for row in table.rows[:200] for text, count in Counter(row).items() if count > 1}
    shared = {text for text, count in Counter(chain.from_iterable(columns)).items() if count > 1} - twice
    repeats = sum(not table.is_unique(column) for column in range(table.width))
    is_mixed = bool(shared) and (len(table.rows) < 8 or 4 * len(shared) > len(set(chain.from_iterable(columns))))
    return not is_mixed and 2 * repeats >= table.width
