"""Text with a row on each line: CSV in any dialect, and tables pasted from slides, Markdown or a terminal."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from tutor.data.errors import InputError
from tutor.data.readers.grid import Grid
from tutor.data.readers.options import SEPARATORS, Options
from tutor.data.readers.vocabulary import IDS, Role, role_of
from tutor.data.words import plural

SAMPLE = 300
ALIGNED = "  "

_RULE = re.compile(r"(?=.*[-=─━═]{2})[-=+|:\s─━═│┃║┌┐└┘├┤┬┴┼╭╮╰╯┏┓┡┩┳╇]+|\|(\s*:?-+:?\s*\|)+|```\w*")
_COMMENT = re.compile(r"(#+|%|//)( |$)")
_ENCLOSED = re.compile(r'"[^"]*"|\{[^{}]*\}|\[[^\[\]]*\]|\([^()]*\)')
_LABELLED = re.compile(r"([^:=]{1,40}?)\s*(?::(?!\d\d)|\s=|=(?=[\s{\[])|->|→)\s*(.*)|(\d+)[.)]\s+(.*)", re.DOTALL)
_NUMBERED = re.compile(r"([A-Za-z#]{0,5}[-_]?\d+)(?:\s+(.*))?", re.DOTALL)
_FULL_WIDTH = str.maketrans("，；、：", ",;,:")


def read_delimited(lines: list[str], options: Options) -> Grid:
    grid = Grid()
    lines = _without_decoration(lines, grid)
    declared = next((found[1] for line in lines[:1] if (found := re.fullmatch("sep=(.)", line))), None)
    lines[:1] = [""] if declared else lines[:1]
    separator = SEPARATORS.get(options.separator or "", options.separator) or declared or _likeliest_separator(lines)
    if len(separator) != 1 and separator != ALIGNED:
        raise InputError(f'A separator is one character, or one of {", ".join(SEPARATORS)}, and "{separator}" is not.')
    grid.separator = separator
    names = {character: name for name, character in SEPARATORS.items()} | {ALIGNED: "space"}
    grid.notes.append(f"{names.get(separator, separator)}-separated")
    _split(lines, separator, grid)
    _drop_blank_margin(grid)
    if options.id_column != "none":
        _split_off_labels(grid)
    _turn_upright(grid)
    return grid


def _without_decoration(lines: list[str], grid: Grid) -> list[str]:
    """Rules and comments become blank lines, so that line numbers stay true."""
    text = "\n".join(lines)
    if not text.isascii():
        text = re.sub("[│┃║]", "|", text)
        if not re.search("[,;\t]", text):
            text = text.translate(_FULL_WIDTH)
        lines = re.sub(r"(?m)(^|(?<=[,;\t ]))“([^“”\n]*)”(?=[,;\t ]|$)", r'"\2"', text).split("\n")
    marked = [place for place, line in enumerate(lines) if line[:1] and not line[0].isalnum()]
    comments = [place for place in marked if _COMMENT.match(lines[place])]
    if len(comments) == sum(map(bool, map(str.strip, lines))):
        comments = []
    if comments:
        grid.notes.append(f"{plural(len(comments), 'comment line')} skipped")
    rules = [place for place in marked if _RULE.fullmatch(lines[place].strip())]
    for place in comments + rules:
        lines[place] = ""
    return lines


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
    if all(ALIGNED in line.strip() for line in sample[len(sample) > 2 :]):
        return ALIGNED
    return "," if any("," in line for line in filled) and not is_only_in_title else " "


def _split(lines: list[str], separator: str, grid: Grid) -> None:
    has_quotes = any('"' in line for line in lines)
    if separator == ALIGNED or not has_quotes:
        for number, line in enumerate(lines, 1):
            if separator == ALIGNED:
                grid.add(number, (part.strip('"') for part in re.split(r"\s{2,}", line.strip())))
            else:
                grid.add(number, line.split(None if separator == " " else separator))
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


def _single_quoted(found: re.Match[str]) -> str:
    return found[0] if '""' in found[0] else found[0].replace('"', "'")


def _drop_blank_margin(grid: Grid) -> None:
    """The border of a Markdown table, or the unused first columns of a spreadsheet."""
    while grid.rows and not any(row[0] for row in grid.rows if len(row) > 1) and any(len(r) > 1 for r in grid.rows):
        grid.rows = [row[1:] or row for row in grid.rows]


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
            grid.rows[place] = [label, *rest.split()] if spaced else [label, rest, *grid.rows[place][1:]]
        for row in grid.rows[: min(parts)]:
            words = row[0].split()
            cuts = (cut for cut in range(1, len(words)) if role_of(" ".join(words[cut:])) is Role.ITEM)
            if cut := next((cut for cut in cuts if role_of(" ".join(words[:cut])) in IDS), None):
                row[:1] = [" ".join(words[:cut]), " ".join(words[cut:])]
        grid.implied["id_column"] = "1"
        return


def _turn_upright(grid: Grid) -> None:
    """Slides give a table as a row of ids above a row of items, or paste as one cell a line."""
    rows = grid.rows
    if len(rows) == 2 and len(rows[0]) > 2 and role_of(rows[0][0]) in IDS and role_of(rows[1][0]) is Role.ITEM:
        grid.rows = [[tid, *rows[1][place : place + 1]] for place, tid in enumerate(rows[0])]
        grid.lines = grid.lines[:1] * len(grid.rows)
        return
    names = [" ".join(row) for row in rows[:2]]
    alternates = len(rows) > 3 and len(rows) % 2 == 0 and all(len(row) == 1 for row in rows[2::2])
    if alternates and list(map(role_of, names)) == [Role.BASKET, Role.ITEM]:
        grid.rows = [names, *(tid + items for tid, items in zip(rows[2::2], rows[3::2], strict=True))]
        grid.lines = grid.lines[::2]
