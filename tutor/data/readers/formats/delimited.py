"""Text with a row on each line: CSV in any dialect, and tables pasted from slides, Markdown or a terminal."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from sys import intern

from tutor.data.errors import InputError
from tutor.data.readers.formats.typography import bare_lines
from tutor.data.readers.grid import Grid
from tutor.data.readers.options import SEPARATORS, Options
from tutor.data.readers.reshaping import MOST_ROWS_AROUND, cut_to_table
from tutor.data.readers.vocabulary import IDS, Role, column_names, role_of

SAMPLE = 300
ALIGNED = "  "

_ENCLOSED = re.compile(r'"[^"]*"|\{[^{}]*\}|\[[^\[\]]*\]|\([^()]*\)')
_LABELLED = re.compile(
    r"([^:=]{1,40}?)\s*(?::(?!\d\d)|\s=|=(?=[\s{\[])|->|→|\s[-–]\s)\s*(.*)|(\d+)[.)]\s+(.*)", re.DOTALL
)
_NUMBERED = re.compile(r"([A-Za-z#]{0,5}[-_]?\d+)(?:\s+\d+[-./]\d+[-./]\d+)?(?:\s+(.*))?", re.DOTALL)
_SPACED_CELL = re.compile(r'"([^"]*)"|(\{[^{}]*\}|\[[^\[\]]*\]|\S+)')


def read_delimited(lines: list[str], options: Options) -> Grid:
    grid = Grid()
    lines = bare_lines(lines, grid.notes)
    declared = next((found[1] for line in lines[:1] if (found := re.fullmatch("sep=(.)", line))), None)
    lines[:1] = [""] if declared else lines[:1]
    separator = SEPARATORS.get(options.separator or "", options.separator) or declared or _likeliest_separator(lines)
    if len(separator) != 1 and separator != ALIGNED:
        raise InputError(f'A separator is one character, or one of {", ".join(SEPARATORS)}, and "{separator}" is not.')
    grid.separator = separator
    names = {character: name for name, character in SEPARATORS.items()} | {ALIGNED: "space"}
    grid.notes.append(f"{names.get(separator, separator)}-separated")
    _split(lines, separator, grid)
    cut_to_table(grid)
    if options.id_column != "none":
        _split_off_labels(grid)
    return grid


def _likeliest_separator(lines: Sequence[str]) -> str:
    """The one in most lines. Of two, the outer is the one that always comes equally often, or else first."""
    filled = [line for line in lines[: SAMPLE * 20] if line.strip()]
    sample = [_ENCLOSED.sub("_", line) for line in filled[:SAMPLE]]

    def merit(separator: str) -> tuple[int, bool, int]:
        holding = [line for line in sample if separator in (line if separator != "\t" else line.rstrip())]
        steady = len({line.count(separator) for line in holding}) == 1
        return len(holding), steady, -sum(line.index(separator) for line in holding)

    best = max("\t|;,", key=merit)
    spaced = sum(" " in line.strip() for line in sample)
    # A lone comma in a title does not make a file of spaced baskets a CSV file.
    is_only_in_title = (
        merit(best)[0] == 1 and best in sample[0] and spaced == len(sample) > 3 and best + " " in sample[0]
    )
    if merit(best)[0] and not is_only_in_title:
        return best
    if sum(ALIGNED not in line.strip() for line in sample) <= (len(sample) > 2) + (len(sample) > 3):
        return ALIGNED
    is_listed = any(re.fullmatch(r"[^\"]*\S\s+[\[{].*", line) for line in filled[:SAMPLE] if "," in line)
    return "," if any("," in line for line in filled) and not is_only_in_title and not is_listed else " "


def _split(lines: list[str], separator: str, grid: Grid) -> None:
    if separator in (" ", ALIGNED):
        _split_at_spaces(lines, separator, grid)
        return
    if not any('"' in line for line in lines):
        for number, line in enumerate(lines, 1):
            grid.add(number, line.split(separator))
        return
    after_quote = re.compile(f'" +(?={re.escape(separator)}|$)')
    # A list in brackets has quotes of its own, which are not CSV's.
    listed = re.compile(r'(?<!")([\[{(])\s*"([^\n]*)"\s*([\]})])(?!")')
    tidied = (listed.sub(_single_quoted, after_quote.sub('"', line)) + "\n" for line in lines)
    csv.field_size_limit(1 << 30)
    reader = csv.reader(tidied, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            grid.add(start, cells)
            start = reader.line_num + 1
    except csv.Error:
        raise InputError(f'Line {start} has a quotation mark (") that is not closed where its cell ends.') from None


def _split_at_spaces(lines: list[str], separator: str, grid: Grid) -> None:
    has_marks = any(mark in "".join(lines) for mark in '"[{')
    for number, line in enumerate(lines, 1):
        if separator == ALIGNED:
            grid.add(number, (part.strip('"') for part in re.split(r"\s{2,}", line.strip())))
        elif has_marks and re.search(r'["\[{]', line):
            grid.add(number, map("".join, _SPACED_CELL.findall(line)))
        elif cells := line.split():
            grid.rows.append(list(map(intern, cells)))
            grid.lines.append(number)
    for row in grid.rows[:MOST_ROWS_AROUND] if separator == " " else ():
        names = column_names(row)
        if len(names) < len(row) and all(role_of(name) is not Role.OTHER for name in names):
            row[:] = names
    # pandas and R print no name above the row labels.
    rows = grid.rows
    if len(rows) > 1 and lines[grid.lines[0] - 1][0] == " " and rows[1][0] in ("0", "1", "[1]"):
        headers = (names for names in (rows[0], " ".join(rows[0]).split()) if len(names) + 1 == len(rows[1]))
        rows[0] = next((["", *names] for names in headers), rows[0])


def _single_quoted(found: re.Match[str]) -> str:
    return found[0] if '""' in found[0] else found[0].replace('"', "'")


def _split_off_labels(grid: Grid) -> None:
    """`T100: tea, jam` and `100 tea, jam` have their id in the same cell as their first item."""
    spaced = grid.separator == " "

    def opening(row: Sequence[str]) -> str:
        return " ".join(row) if spaced else row[0]

    for pattern in (_LABELLED,) if spaced else (_LABELLED, _NUMBERED):
        # A title or a header may stand above the first labelled row.
        if not all(pattern.fullmatch(opening(row)) for row in grid.rows[max(min(len(grid.rows) - 2, 4), 0) :][:SAMPLE]):
            continue
        matches = [pattern.fullmatch(opening(row)) for row in grid.rows]
        parts = {
            place: [part for part in found.groups() if part is not None] for place, found in enumerate(matches) if found
        }
        parts = {place: [label, "".join(rest)] for place, (label, *rest) in parts.items()}
        labels = Counter(label for label, _ in parts.values())
        if len(labels) < len(parts) or sum(bool(rest) for _, rest in parts.values()) * 2 <= len(parts):
            continue
        if len(parts) < len(grid.rows) - min(parts) or (pattern is _NUMBERED and len(parts) < 2):
            continue
        for place, (label, rest) in parts.items():
            grid.rows[place] = (
                [label, *map("".join, _SPACED_CELL.findall(rest))] if spaced else [label, rest, *grid.rows[place][1:]]
            )
        for row in grid.rows[: min(parts)]:
            names = column_names(row[0].split())
            if not spaced and len(names) > 1 and role_of(names[0]) in IDS and role_of(names[-1]) is Role.ITEM:
                row[:1] = [names[0], names[-1]]
        grid.implied["id_column"] = "1"
        return
