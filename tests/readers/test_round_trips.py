"""Random databases, written in each layout and read back."""

import json
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.support import ODD_ITEMS
from tutor.patterns.database import Database
from tutor.patterns.typed import parse_itemset, written
from tutor.readers.editing import editable, read_edited, save
from tutor.readers.options import LAYOUTS, Options
from tutor.readers.reading import read_bytes, read_text
from tutor.text.errors import InputError

WORDS = ["tea", "jam", "green tea", "oats", "milk", "crème", "牛奶", "7up"]
ODDER_ITEMS = [*ODD_ITEMS[:7], "a,b", 'say "hi"', "a: b", "-1", "'=x", "A", "a", "x->y", "item", "1"]


def databases(names, least=1):
    return st.lists(st.lists(st.sampled_from(names), min_size=least, max_size=5, unique=True), min_size=2, max_size=8)


def items_of(baskets):
    return sorted({item for basket in baskets for item in basket})


def table(rows, mark):
    return "".join(mark.join(map(str, row)) + "\n" for row in rows)


def holders(baskets, item):
    return " ".join(f"T{tid}" for tid, basket in enumerate(baskets, 1) if item in basket)


def arff(baskets, row):
    header = "".join(f"@attribute '{item}' {{0, 1}}\n" for item in WORDS)
    return f"@relation r\n{header}@data\n" + "".join(row(basket) + "\n" for basket in baskets)


WRITERS = {
    "cells": lambda b, mark: table([["TID", "Items"], *([f"T{t}", *row] for t, row in enumerate(b))], mark),
    "padded": lambda b, mark: table([[f"Item {n + 1}" for n in range(5)], *([*row, *[""] * 5][:5] for row in b)], mark),
    "lists": lambda b, mark: table([["TID", "Items"], *([t, f'"{", ".join(row)}"'] for t, row in enumerate(b))], mark),
    "Markdown": lambda b, _: (
        "|TID|Items|\n|-|-|\n" + "".join(f"|{t}|{{{', '.join(row)}}}|\n" for t, row in enumerate(b))
    ),
    "Python": lambda b, _: f"data = {b!r}",
    "JSON": lambda b, _: json.dumps(b, indent=1),
    "long": lambda b, mark: table(
        [["Order", "Item", "Price"], *([t, i, 3] for t, row in enumerate(b) for i in row)], mark
    ),
    "one-hot": lambda b, mark: table([WORDS, *([int(item in row) for item in WORDS] for row in b)], mark),
    "vertical": lambda b, mark: table([["Item", "TIDs"], *([i, holders(b, i)] for i in items_of(b))], mark),
    "SPMF": lambda b, _: table(
        [[f"@ITEM={n}={i}"] for n, i in enumerate(WORDS)] + [map(WORDS.index, r) for r in b], " "
    ),
    "ARFF": lambda b, _: arff(b, lambda row: ",".join(str(int(item in row)) for item in WORDS)),
    "sparse ARFF": lambda b, _: arff(b, lambda row: "{" + ", ".join(f"{WORDS.index(i)} 1" for i in row) + "}"),
}


@pytest.mark.parametrize("layout", WRITERS)
@given(baskets=databases(WORDS), mark=st.sampled_from(",;\t|"), encoding=st.sampled_from(["utf-8", "utf-16"]))
def test_each_layout_reads_back(layout, baskets, mark, encoding):
    assume(max(map(len, baskets)) > 1)
    database = read_bytes(WRITERS[layout](baskets, mark).encode(encoding)).database
    assert list(map(set, database.baskets)) == list(map(set, baskets))


@given(st.lists(st.lists(st.sampled_from(["low", "high", "?"]), min_size=3, max_size=3), min_size=4, max_size=8))
def test_an_attribute_table_reads_back(rows):
    expected = [
        tuple(f"{name}={value}" for name, value in zip("pqr", row, strict=True) if value != "?") for row in rows
    ]
    assume(any(expected))
    assert (
        read_text(table([["id", *"pqr"], *([n, *row] for n, row in enumerate(rows))], ",")).database.baskets == expected
    )


@given(baskets=databases(ODDER_ITEMS, least=0))
def test_edited_and_saved_data_read_back_exactly(baskets, tmp_path_factory):
    assume(any(baskets))
    database = Database(baskets, [f"T {number}" for number in range(len(baskets))])
    path = tmp_path_factory.mktemp("saved") / "data.csv"
    save(database, path)
    assert read_bytes(path.read_bytes(), Options(keep_case=True)).database == database
    assert ",=" not in path.read_text(encoding="utf-8")
    assume("'=x" not in database.items)
    assert read_edited(editable(database), database) == database
    assert parse_itemset(written(database.items), database) == database.items


def test_new_lines_in_the_editor_get_ids_and_known_spellings():
    original = Database([["I1", "I2"]], ["T100"])
    assert read_edited("T100: I1\ni2 I3\n\nI1, i3", original) == Database(
        [["I1"], ["I2", "I3"], ["I1", "I3"]], ["T100", "T200", "T300"]
    )


PIECES = [
    "a",
    "B",
    "1",
    "0",
    "T1",
    "TID",
    "Items",
    "Item 1",
    "date",
    "@data",
    "@attribute x ",
    *" ,;\t|:\"'{}[]()#-\n\n\n",
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=24).map("".join), st.sampled_from([None, None, None, *LAYOUTS]))
def test_any_text_is_read_or_refused(text, layout):
    with suppress(InputError):
        database = read_text(text, Options(layout=layout)).database
        assert len(database.tids) == len(database.baskets) > 0
        assert all(item and item.isprintable() for item in database.items)


def test_spaces_part_known_items_even_beside_a_comma():
    edited = read_edited("1: bread milk,green tea", Database([["bread", "milk"]]))
    assert edited.baskets == [("bread", "milk", "green tea")]
