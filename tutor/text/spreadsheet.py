"""CSV whose text cells a spreadsheet cannot take for formulas."""

import csv
import io
from collections.abc import Iterable, Iterator

FORMULA_SIGNS = "=+-@"


def inert(text: str) -> str:
    """An apostrophe before a formula sign is how a spreadsheet is told that a cell is text."""
    return "'" + text if text.lstrip("' ").startswith(tuple(FORMULA_SIGNS)) else text


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(inert(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue().removesuffix("\r\n")
