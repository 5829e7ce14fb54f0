"""Student ids: reading a list of them, and turning each into a file name."""

import re
from collections.abc import Sequence

from tutor.readers.grid import Grid, cell
from tutor.readers.side_table import read_side_table
from tutor.text.errors import InputError
from tutor.text.words import listing

MOST_VARIANTS = 5_000
LONGEST_ID = 60
CANVAS_ID_COLUMNS = 4
HEADER_ROWS = 8
"""A header stands within so many rows of the top."""
# The likeliest first. NIM and NPM are the student numbers of Indonesian universities.
_ID_HEADERS = [
    r"(student|sis|sis user|matric\w*|candidate)? ?(id|id ?number|number|no|nr)"
    r"|nim|npm|matrikel ?(nummer|nr)|net ?id|学号",
    r"user ?(name|id)?|login( id)?|e-?mail( address)?",
    r"students?|ids|(full |student )?names?|nom|nama|nombre|teilnehmer",
]
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def numbered(variants: int) -> list[str]:
    return [f"{number:03}" for number in range(1, variants + 1)]


def file_stem(student: str) -> str:
    """One plain name, whatever the id holds: no separator, no dot at either end, and no device of Windows."""
    stem = re.sub(r"[^\w.@+-]|^[.-]|\.$", "_", student)
    return f"_{stem}" if _RESERVED.fullmatch(stem) else stem


def read_class_list(raw: bytes, column_name: str | None) -> list[str]:
    grid = read_side_table(raw)
    start, column = _id_column(grid, column_name)
    lines: dict[str, int] = {}
    students = []
    for row, line in zip(grid.rows[start:], grid.lines[start:], strict=True):
        student = cell(row, column)
        if not student and _is_filler(row):
            continue
        if not student or len(student) > LONGEST_ID:
            raise InputError(
                f"Line {line} needs an id of 1 to {LONGEST_ID} characters in column {column + 1}. "
                "Delete it if it is no student."
            )
        if (earlier := lines.setdefault(file_stem(student).casefold(), line)) != line:
            raise InputError(f'The ids on lines {earlier} and {line} would share the file name "{file_stem(student)}".')
        students.append(student)
    if not 1 <= len(students) <= MOST_VARIANTS:
        raise InputError(f"It has {len(students):,} ids, and an exam takes 1 to {MOST_VARIANTS:,}.")
    return students


def _is_filler(row: Sequence[str]) -> bool:
    """Canvas puts such rows below its header."""
    is_nameless = len(row) > CANVAS_ID_COLUMNS and not any(row[:CANVAS_ID_COLUMNS])
    return is_nameless or row[0].casefold() == "points possible"


def _id_column(grid: Grid, name: str | None) -> tuple[int, int]:
    """The first row of ids, and their column."""
    top = [[re.sub(r"[\W_]+", " ", text).strip().casefold() for text in row] for row in grid.rows[:HEADER_ROWS]]
    patterns = _ID_HEADERS if name is None or name.isdecimal() else [re.sub(r"[\W_]+", " ", name).strip().casefold()]
    headers = [
        (place + 1, column)
        for pattern in patterns
        for place, row in enumerate(top)
        for column, text in enumerate(row)
        if re.fullmatch(pattern, text)
    ]
    start = headers[0][0] if headers else 0
    if name and re.fullmatch(r"\d{1,3}", name) and int(name):
        return start, int(name) - 1
    # A column of 1, 2, 3 that is headed "No" only counts the rows.
    others = [(row, c) for row, c in headers if row == start and top[row - 1][c] not in ("no", "nr", "number")]
    if others:
        return others[0]
    if headers:
        return headers[0]
    if name is None and max(map(len, grid.rows)) == 1:
        # A first line with no digit, above ids that all have one, is a title or a header.
        has_digits = [any(map(str.isdigit, row[0])) for row in grid.rows]
        has_title = len(has_digits) > 2 and not has_digits[0] and all(has_digits[1:])
        return (1 if has_title else 0), 0
    raise InputError(
        f"Which column has the ids? Name or number it with --id-column. The first row is {listing(grid.rows[0])}."
    )
