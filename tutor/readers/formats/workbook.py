"""Spreadsheets: xlsx, xls and ods."""

from io import BytesIO
from typing import TYPE_CHECKING

from tutor.readers.formats.objects import cell_text
from tutor.readers.grid import Grid
from tutor.readers.options import Alternative, AmbiguousError
from tutor.text.errors import InputError
from tutor.text.words import listing

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

LARGEST_UNPACKED = 500_000_000
MOST_CELLS = 30_000_000


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(raw: bytes, name: str | None) -> Grid:
    from python_calamine import CellError

    sheets = _filled_sheets(raw, name)
    grid = Grid(separator="cell")
    if len(sheets) > 1:
        choices = (Alternative(f'the sheet "{sheet.name}"', {"sheet": sheet.name}) for sheet in sheets)
        raise AmbiguousError("Which sheet has the transactions?", *choices)
    for sheet in sheets:
        if sheet.height * sheet.width > MOST_CELLS:
            raise InputError(f"The sheet has more than {MOST_CELLS:,} cells.")
        grid.notes.append(f'sheet "{sheet.name}"')
        values = sheet.to_python(preserve_errors=True)
        rows = [[own.value if isinstance(own, CellError) else cell_text(own) for own in row] for row in values]
        top, left = sheet.start or (0, 0)
        if not _is_ods(raw):
            _fill_merged_cells(rows, sheet, top, left)
        for number, row in enumerate(rows, top + 1):
            grid.add(number, row)
    return grid


def _fill_merged_cells(rows: list[list[str]], sheet: "CalamineSheet", top: int, left: int) -> None:
    """A cell that is merged downwards belongs to each of its rows, unless it is in the header."""
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        if first > top and 0 <= column - left < sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]


def _is_ods(raw: bytes) -> bool:
    """The library cannot give the merged cells of such a file."""
    return b"opendocument" in raw[:100]


def _filled_sheets(raw: bytes, name: str | None) -> list["CalamineSheet"]:
    """The one that is named, or else those that are not hidden."""
    from zipfile import BadZipFile, ZipFile

    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if raw[:2] == b"PK" and sum(part.file_size for part in ZipFile(BytesIO(raw)).infolist()) > LARGEST_UNPACKED:
            raise InputError(f"This workbook unpacks to more than {LARGEST_UNPACKED // 10**6} MB. Save it as CSV.")
        workbook = CalamineWorkbook.from_filelike(BytesIO(raw))
        visible = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        wanted = [own for own in workbook.sheet_names if own.casefold() == name.casefold()] if name else visible
        if name and not wanted:
            raise InputError(f'There is no sheet "{name}". The workbook has {listing(workbook.sheet_names)}.')
        every = (workbook.get_sheet_by_name(own, load_merged_cells=not _is_ods(raw)) for own in wanted)
        return [sheet for sheet in every if sheet.height]
    except (CalamineError, BadZipFile):
        raise InputError("This is a binary file, and not a workbook that can be read. Save the table as CSV.") from None
