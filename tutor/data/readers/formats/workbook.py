"""Spreadsheets: xlsx, xls and ods."""

import io

from tutor.data.errors import InputError
from tutor.data.readers.grid import Grid
from tutor.data.readers.options import Alternative, AmbiguousError, Options
from tutor.data.readers.reshaping import cut_to_table
from tutor.data.words import listing

LARGEST_UNPACKED = 500_000_000
MOST_CELLS = 30_000_000


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(raw: bytes, options: Options) -> Grid:
    import zipfile

    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if (
            raw[:2] == b"PK"
            and sum(f.file_size for f in zipfile.ZipFile(io.BytesIO(raw)).infolist()) > LARGEST_UNPACKED
        ):
            raise InputError(f"This workbook unpacks to more than {LARGEST_UNPACKED // 10**6} MB. Save it as CSV.")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        visible = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        wanted = [name for name in workbook.sheet_names if name.casefold() == (options.sheet or "").casefold()]
        if options.sheet and not wanted:
            raise InputError(f'There is no sheet "{options.sheet}". The workbook has {listing(workbook.sheet_names)}.')
        every = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in wanted or visible)
        sheets = [sheet for sheet in every if sheet.height]
    except (CalamineError, zipfile.BadZipFile):
        raise InputError("This is a binary file, and not a workbook that can be read. Save the table as CSV.") from None
    if len(sheets) > 1:
        choices = (Alternative(f'the sheet "{sheet.name}"', {"sheet": sheet.name}) for sheet in sheets)
        raise AmbiguousError("Which sheet has the transactions?", *choices)
    grid = Grid(separator="cell")
    for sheet in sheets:
        if sheet.height * sheet.width > MOST_CELLS:
            raise InputError(f"The sheet has more than {MOST_CELLS:,} cells.")
        grid.notes.append(f'sheet "{sheet.name}"')
        for number, row in enumerate(sheet.to_python(), (sheet.start or (0, 0))[0] + 1):
            grid.add(number, map(_text, row))
    cut_to_table(grid)
    return grid


def _text(value: object) -> str:
    """A workbook keeps every number as a float, and shows 7.0 as 7."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
