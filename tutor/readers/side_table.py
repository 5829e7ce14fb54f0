"""A small table that goes with the data, such as a class list. Its cells may have spaces, so spaces never part them."""

import csv
import io

from tutor.readers.formats.workbook import is_workbook, read_workbook
from tutor.readers.grid import Grid
from tutor.readers.guessing.margins import cut_to_table
from tutor.readers.guessing.separators import bare_lines
from tutor.readers.names import tidy
from tutor.readers.reading import decoded
from tutor.text.errors import InputError

SAMPLED_LINES = 500


def read_side_table(content: bytes | str) -> Grid:
    if isinstance(content, bytes) and is_workbook(content):
        grid = read_workbook(content, None)
    else:
        grid = _split(content if isinstance(content, str) else decoded(content, None)[0])
    cut_to_table(grid)
    grid.rows = [list(map(tidy, row)) for row in grid.rows]
    if not grid.rows:
        raise InputError("It is empty.")
    return grid


def _split(text: str) -> Grid:
    grid = Grid()
    lines = bare_lines(io.StringIO(text.removeprefix("\ufeff"), newline=None).read().split("\n"), grid.notes)
    separator = max("\t;|,", key=lambda mark: sum(mark in line for line in lines[:SAMPLED_LINES]))
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in rows:
            grid.add(rows.line_num, () if row[:1] == ["sep="] else row)
    except csv.Error as error:
        raise InputError(f"Line {rows.line_num} cannot be read: {error}.") from None
    return grid
