"""A database as text to edit, and as a file to keep. Both read back as exactly what they show."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

from tutor.patterns.database import Database
from tutor.patterns.itemsets import Item
from tutor.patterns.typed import quoted
from tutor.readers.names import tidy_database
from tutor.readers.repeats import check_size
from tutor.system.files import ordinary
from tutor.system.saving import format_promised_by, whole_file
from tutor.text.errors import InputError
from tutor.text.spreadsheet import csv_lines

_LINE = re.compile(r'\s*+(?:("(?:[^"]|"")*"|[^:,"]*+)\s*+:(?=\s|$))?(.*)')
_TIMES = re.compile(r"(.*) [×*] ?(\d{1,12})\s*")
_ITEM = re.compile(r'\s*(?:"((?:[^"]|"")*)"|([^",][^,]*))?\s*(?:,|$)')


def editable(database: Database) -> str:
    """A line such as `T100: I1, I2` for each transaction or, where many repeat, such as `I1, I2 ×18`."""
    names = {item: quoted(item) for item in database.items}
    runs = [(basket, len(list(same))) for basket, same in groupby(database.baskets)]
    is_a_third_shorter = len(runs) < len(database) * 2 / 3
    if is_a_third_shorter and all(database.baskets) and database.tids == Database(database.baskets).tids:
        return "".join(f"{', '.join(map(names.__getitem__, basket))} ×{times}\n" for basket, times in runs)
    rows = zip(database.tids, database.baskets, strict=True)
    return "".join(
        f"{quoted(tid)}: {', '.join(map(names.__getitem__, basket))}".rstrip() + "\n" for tid, basket in rows
    )


def read_edited(text: str, original: Database) -> Database:
    """A line needs no id. A name typed in another letter case means the item that is already there."""
    known = {item.casefold(): item for item in original.items} | {item: item for item in original.items}
    needs_commas = any(" " in item for item in original.items)
    baskets: list[list[str]] = []
    tids: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            times = 1
            if found := _TIMES.fullmatch(line):
                line = found[1]
                times = int(found[2])
            parts = _LINE.fullmatch(line.rstrip())
            assert parts
            names = _names(parts[2], number)
            if not needs_commas and '"' not in line:
                names = [word for name in names for word in (name.split() if _are_items(name, line, known) else [name])]
            if times > 1:
                check_size(len(baskets) + times)
            baskets += [[known.get(name) or known.setdefault(name.casefold(), name) for name in names]] * times
            tid = "".join(_names(parts[1] or "", number))
            tids += ["" if copy else tid for copy in range(times)]
    if not any(baskets):
        raise InputError("There must be at least one transaction with an item.")
    return tidy_database(baskets, _completed(tids), keep_case=True)[0]


def as_csv(database: Database) -> list[str]:
    """With a cell for each item, the one form in which no name can be taken for a list."""
    header = ["TID", *(f"Item {number + 1}" for number in range(max(map(len, database.baskets))))]
    rows = ((tid, *basket) for tid, basket in zip(database.tids, database.baskets, strict=True))
    return list(csv_lines([header, *rows]))


def save(database: Database, path: Path) -> None:
    if (promised := format_promised_by(path.name)) not in (None, "csv"):
        raise InputError(f"The file would be CSV, not .{promised}. End its name in .csv.")
    text = "".join(f"{line}\n" for line in as_csv(database))
    with whole_file(ordinary(path)) as stream:
        stream.write(text if text.isascii() else f"\ufeff{text}")  # the mark tells Excel it is UTF-8


def _are_items(name: str, line: str, known: Mapping[str, Item]) -> bool:
    """Where no item has a space, spaces part items too: in a line with no comma, or between items that exist."""
    return "," not in line or all(word.casefold() in known for word in name.split())


def _names(text: str, line: int) -> list[str]:
    if '"' not in text:
        return list(filter(None, map(str.strip, text.split(","))))
    position = 0
    names = []
    while position < len(text):
        found = _ITEM.match(text, position)
        if found is None:
            raise InputError(f'Line {line} has a quotation mark (") that is not closed where its name ends.')
        names.append((found[1] or "").replace('""', '"') or (found[2] or "").strip())
        position = found.end()
    return [name for name in names if name]


def _completed(tids: Sequence[str]) -> list[str]:
    """A new line's id follows the one above it: T400 gives T500, and 9 gives 10."""
    done: list[str] = []
    taken = set(tids)
    for tid in tids:
        above = re.fullmatch(r"(.*?)(\d{1,12})", done[-1]) if done and not tid else None
        stem = above[1] if above else ""
        number = int(above[2]) if above else len(done)
        stride = 100 if above and number % 100 == 0 and number and f"{stem}{number - 1}" not in taken else 1
        while not tid:
            number += stride
            tid = "" if f"{stem}{number}" in taken else f"{stem}{number}"
        taken.add(tid)
        done.append(tid)
    return done
