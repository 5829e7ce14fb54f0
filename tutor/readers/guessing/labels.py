"""Rules for transactions that are written with a label, as in `T100: tea, jam`."""

import re
from collections.abc import Sequence

from tutor.readers.column import SAMPLE
from tutor.readers.formats.delimited import spaced_cells
from tutor.readers.grid import TOP, Grid, cell
from tutor.readers.vocabulary import IDS, Role, code_stem, column_names, counts_up, is_rising, role_of

MOST_TYPED_LINES = 1_000
"""A longer file comes from a program, and has a row on each line."""
_LABELLED = re.compile(
    r"([^:=]{1,40}?)\s*(?::(?!\d\d)|\s=|=(?=[\s{\[])|->|→|\s[-–—]\s)\s*(.*)|[(\[]?(\d+|[a-z]|[ivx]+)[.)\]]\s+(.*)", re.S
)
_NUMBERED = re.compile(r"([A-Za-z#]{0,5}[-_]?\d+)(?:\s+\d+[-./]\d+[-./]\d+)?(?:\s*(\(.*)|\s+(.*))?", re.DOTALL)
_CODED_LINE = re.compile(r"\s*(?:[A-Za-z]+ ?|\[)\d+(?:\s?([:=])|\s\s|\] )")
_NEXT_LABEL = re.compile(r"(?<=\S)[,;.]?\s++(?=\(?(?:[Tt]\d+\s?[:={]|[A-Za-z]{1,3}\d+ ?[:=] ?\{))")
_INDENT = re.compile(r"^\s*[-*•]\s+|^\s{2,}")

Labels = dict[int, tuple[str, str]]


def one_to_a_line(lines: list[str]) -> tuple[list[str], Sequence[int]]:
    """`T1: {a, b}, T2: {c}` is two rows, and a list that runs on is one. It also gives the line of each row."""
    if len(lines) > MOST_TYPED_LINES or not any(map(_CODED_LINE.match, lines)):
        return lines, range(1, len(lines) + 1)
    rows: dict[tuple[int, int], str] = {}
    for number, line in enumerate(lines, 1):
        last = next(reversed(rows), (0, 0))
        above = rows.get(last, "").rstrip()
        if _runs_on(above, line):
            rows[last] = above + (" " if above[-1] in ",:" else ", ") + _INDENT.sub("", line)
        else:
            parts = _NEXT_LABEL.split(line) if _LABELLED.match(line) else [line]
            rows |= {(number, place): row.rstrip(". ") if parts[1:] else row for place, row in enumerate(parts)}
    return list(rows.values()), [number for number, _ in rows]


def _runs_on(above: str, line: str) -> bool:
    label = _CODED_LINE.match(above)
    if not label or not line.strip() or _CODED_LINE.match(line):
        return False
    return above[-1] == "," or bool(label[1] and _INDENT.match(line))


def split_off_labels(grid: Grid) -> None:
    """`T100: tea, jam` and `100 tea, jam` have their id in the same cell as their first item."""
    is_spaced = grid.separator == " "
    top = Grid(grid.rows[:SAMPLE], separator=grid.separator)
    for pattern in [_LABELLED] if is_spaced else [_LABELLED, _NUMBERED]:
        labelled = _labelled_rows(grid, pattern) if _labelled_rows(top, pattern) else {}
        if labelled:
            for place, (label, rest) in labelled.items():
                grid.rows[place] = [label, *spaced_cells(rest)] if is_spaced else [label, rest, *grid.rows[place][1:]]
            grid.has_labels = True
            _keep_only_a_header(grid, min(labelled))
            return


def _keep_only_a_header(grid: Grid, above: int) -> None:
    """Rows with no label, above those with one, are no transactions."""
    for row in grid.rows[:above]:
        names = column_names(row[0].split())
        if len(names) > 1 and role_of(names[0]) in IDS and grid.separator != " ":
            row[:1] = [names[0], names[-1]]
    if above and role_of(grid.rows[above - 1][0]) is Role.OTHER:
        grid.drop(0, above, "title")


def _labelled_rows(grid: Grid, pattern: re.Pattern[str]) -> Labels:
    """Nothing, unless every row has a label from some row near the top on, and none above it has one of that kind."""
    labelled: Labels = {}
    for place, row in reversed(list(enumerate(grid.rows))):
        found = pattern.fullmatch(" ".join(row) if grid.separator == " " else row[0])
        if not found:
            break
        label, *rest = (part for part in found.groups() if part is not None)
        labelled[place] = (label, "".join(rest))
    top = min(labelled, default=TOP)
    stem = code_stem([label for label, _ in labelled.values()][:-1])
    if top < TOP and (not labelled[top][1] or stem) and code_stem([labelled[top][0]]) != (stem or ""):
        del labelled[top]  # a title such as "Table 1: Sales", or one that ends in a colon
    if not labelled or top >= min(TOP, max(len(grid.rows) - 1, 2)):
        return {}
    return labelled if _are_labels(grid, labelled, pattern) and not _has_baskets_above(grid, labelled, top) else {}


def _has_baskets_above(grid: Grid, labelled: Labels, top: int) -> bool:
    """A row with the label before the first, or with an item of the others."""
    first = labelled[min(labelled)][0]
    items = {text for place, (_, rest) in labelled.items() for text in (rest, *grid.rows[place][1:]) if text}
    return any(
        counts_up([*re.findall(r"\w+", row[0])[:1], first]) or (grid.separator != " " and not items.isdisjoint(row))
        for row in grid.rows[:top]
    )


def _are_labels(grid: Grid, labelled: Labels, pattern: re.Pattern[str]) -> bool:
    """In `2 eggs, tea` and `tea:2, jam:1`, the numbers are amounts."""
    labels = [label for _, (label, _) in sorted(labelled.items())]
    if sum(bool(rest) for _, rest in labelled.values()) <= len(labels) / 2:
        return False
    if pattern is _NUMBERED:
        return len(set(labels)) == len(labels) and (
            not labels[0].isdecimal() or (len(labels) > 1 and is_rising(labels))
        )
    if any(rest.isdecimal() and ":" in cell(grid.rows[place], 1) for place, (_, rest) in labelled.items()):
        return False
    return len(set(labels)) > 1 or len(labels) == 1
