"""Basket files: one basket a line, split by commas or spaces, or a `TID,Items` table with quoted lists."""

import csv
import re

from tutor.data.database import Database
from tutor.data.errors import InputError
from tutor.data.words import harmless


def read_bytes(raw: bytes) -> Database:
    import chardet

    encodings = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "gb18030", "cp932"]
    encoding = chardet.detect(raw, max_bytes=len(raw) or 1, include_encodings=encodings)["encoding"]
    if encoding is None:
        raise InputError("This is not a text file.")
    return read_text(raw.decode(encoding))


def read_text(text: str) -> Database:
    lines = [line for line in text.splitlines() if line.strip(", \t")]
    rows = list(csv.reader(lines, skipinitialspace=True)) if "," in text else [line.split() for line in lines]
    tids = None
    if rows and rows[0][0].lower() == "tid":
        tids = [harmless(row[0]) for row in rows[1:]]
        rows = [re.split("," if "," in row[1] else " ", row[1]) for row in rows[1:]]
    if not rows:
        raise InputError("The file has no transactions.")
    return Database(([harmless(cell.strip()) for cell in row if cell.strip()] for row in rows), tids)
