"""Rules for a table that comes in parts, or lies on its side."""

from itertools import compress, pairwise, product, zip_longest

from tutor.readers.column import FEW_ROWS
from tutor.readers.grid import TOP, Cells, Grid
from tutor.readers.guessing.ids import ID_STEM
from tutor.readers.marks import is_flag
from tutor.readers.vocabulary import IDS, ITEMS, Role, code_stem, counts_up, is_technical, role_of
from tutor.text.words import plural

WIDEST = 100
"""A table in parts has no more columns."""


def rejoin(grid: Grid) -> None:
    """A table in parts has its header again, further down or further to the right."""
    names = next((row for row in grid.rows[:TOP] if are_column_names(row)), None)
    if names is None:
        return
    top = grid.rows.index(names)
    if again := grid.rows.count(names) - 1:
        kept = [place <= top or row != names for place, row in enumerate(grid.rows)]
        grid.rows = list(compress(grid.rows, kept))
        grid.lines = list(compress(grid.lines, kept))
        grid.notes.append(f"{plural(again, 'repeat')} of the header skipped")
    starts = [place for place, name in enumerate(names) if name and names[place : place + 2] == names[:2]]
    if len(starts) > 1:
        rows = list(zip(grid.lines[top + 1 :], grid.rows[top + 1 :], strict=True))
        del grid.rows[top:], grid.lines[top:]
        grid.add(rows[0][0] - 1 if rows else 1, names[: starts[1]])
        for (start, stop), (line, row) in product(pairwise([*starts, None]), rows):
            grid.add(line, row[start:stop])
        grid.notes.append(f"{len(starts)} parts side by side")


def are_column_names(row: Cells) -> bool:
    roles = {role_of(name) for name in row[:WIDEST] if name}
    has_both = not roles.isdisjoint(IDS) and not roles.isdisjoint(ITEMS)
    return has_both and len(row) < WIDEST and any(map(is_technical, row))


def turn_upright(grid: Grid) -> None:
    rows = grid.rows
    names = [" ".join(row) for row in rows[:2]]
    alternates = len(rows) > FEW_ROWS and len(rows) % 2 == 0 and all(len(row) == 1 for row in rows[2::2])
    if alternates and role_of(names[0]) in IDS and role_of(names[1]) is Role.ITEM:  # pasted from a slide, a cell a line
        grid.rows = [names, *(tid + items for tid, items in zip(rows[2::2], rows[3::2], strict=True))]
        grid.lines = grid.lines[::2]
    elif len(rows) > 1 and len(rows[0]) > 2 and (_has_ids_across(rows) or _is_on_its_side(rows)):
        line = grid.lines[0]
        grid.rows = []
        grid.lines = []
        tids = rows[0] if _has_ids_across(rows) else ["TID", *rows[0][1:]]
        for column in zip_longest(tids, *rows[1:], fillvalue=""):
            grid.add(line, column)
        grid.notes.append("a column for each transaction")


def _has_ids_across(rows: list[Cells]) -> bool:
    """T1, T2 and T3, each above its items."""
    stem = code_stem(rows[0])
    is_unlike = code_stem(rows[1][:1]) != stem and not all(map(is_flag, rows[1]))
    return bool(stem and ID_STEM.fullmatch(stem)) and is_unlike and counts_up(rows[0])


def _is_on_its_side(rows: list[Cells]) -> bool:
    """A row of ids above a row of items, or above a yes or no for each item."""
    corner = role_of(rows[0][0])
    stem = code_stem(rows[0][1:])
    if len(rows) == 2 and corner in IDS and role_of(rows[1][0]) is Role.ITEM:
        return True
    has_ids = stem in ("", "t", "tid") if corner is Role.ITEM else stem in ("t", "tid") and not rows[0][0]
    has_flags = has_ids and all(is_flag(text) for row in rows[1:] for text in row[1:])
    return has_flags and code_stem([row[0] for row in rows[1:]]) not in ("", "t")
