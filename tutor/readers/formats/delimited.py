"""Text with a row on each line and a known separator: CSV in any dialect, or cells between spaces."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import compress
from sys import intern

from tutor.readers.grid import Grid
from tutor.text.errors import InputError

ALIGNED = "  "
"""Stands for two spaces or more."""
_LIST = r"\{[^{}\n]*+\}|\[[^\[\]\n]*+\]|\([^()\n]*+\)|<[^<>\n]*+>|⟨[^⟨⟩\n]*+⟩"
_SPACED_CELL = re.compile(rf'"([^"]*)"|((?:{_LIST})(?!\S)|\S+)')


def read_delimited(lines: Sequence[str], numbers: Sequence[int], grid: Grid) -> None:
    """A list in brackets is one cell, as a text in quotes is."""
    separator = grid.separator
    text = "\n".join(lines)
    has_marks = any(mark in text for mark in '"[{(<⟨')
    if separator == ALIGNED:
        for number, line in zip(numbers, lines, strict=True):
            grid.add(number, (part.strip('"') for part in re.split(r"\s{2,}", line.strip())))
    elif separator == " ":
        _add_clean([spaced_cells(line) for line in lines] if has_marks else map(str.split, lines), numbers, grid)
    elif has_marks:
        _read_csv(lines, numbers, grid)
    elif _has_blanks_at_edges(lines, separator):
        for number, line in zip(numbers, lines, strict=True):
            grid.add(number, line.split(separator))
    else:
        # With its separator, a cell of one character takes two. Python keeps just one of each such string anyway.
        is_terse = len(text) < 2.5 * text.count(separator)
        rows = (line.split(separator) if line else [] for line in lines)
        _add_clean(rows, numbers, grid, shares_names=not is_terse)


def _has_blanks_at_edges(lines: Sequence[str], separator: str) -> bool:
    """Whether any cell needs trimming, or any row ends in a blank cell."""
    if any(line[-1] == separator for line in filter(None, lines)):
        return True
    for space in " \t\xa0\u3000".replace(separator, ""):
        spaced = separator.join(["", *(line for line in lines if space in line), ""])
        if space + separator in spaced or separator + space in spaced:
            return True
    return False


def _add_clean(rows: Iterable[list[str]], numbers: Sequence[int], grid: Grid, *, shares_names: bool = True) -> None:
    """As `Grid.add` does, but several times as fast."""
    every = [list(map(intern, row)) for row in rows] if shares_names else list(rows)
    grid.rows = list(filter(None, every))
    grid.lines = list(compress(numbers, every))


def spaced_cells(line: str) -> list[str]:
    return list(filter(None, map(str.strip, map("".join, _SPACED_CELL.findall(line)))))


def _read_csv(lines: Sequence[str], numbers: Sequence[int], grid: Grid) -> None:
    mark = re.escape(grid.separator)
    cells = re.compile(rf'("(?:[^"]|"")*+") *+(?={mark}|$)|(?:^|(?<={mark})) *+({_LIST}) *+(?={mark}|$)')

    def quoted(found: re.Match[str]) -> str:
        return found[1] or '"' + found[2].replace('"', '""') + '"'

    needs_tidying = re.compile(r'" |[\[{(<⟨]').search
    csv.field_size_limit(1 << 30)  # larger than any file that is read
    tidied = ((cells.sub(quoted, line) if needs_tidying(line) else line) + "\n" for line in lines)
    reader = csv.reader(tidied, delimiter=grid.separator, skipinitialspace=True, strict=True)
    start = 0
    try:
        for row in reader:
            grid.add(numbers[start], row)
            start = reader.line_num
    except csv.Error:
        raise InputError(
            f'Line {numbers[start]} has a quotation mark (") that is not closed where its cell ends.'
        ) from None
