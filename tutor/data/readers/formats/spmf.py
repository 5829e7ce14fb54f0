"""SPMF's transaction files: numbered items, with lines that start with @, # or % for names and comments."""

import re

from tutor.data.errors import InputError
from tutor.data.readers.grid import Grid


def is_spmf(text: str) -> bool:
    """A plain FIMI file needs none of this, and is read as baskets split by spaces."""
    return bool(
        re.search(r"^@(ITEM=|CONVERTED_FROM)|^(\d+ )*\d+:\d+:[\d ]+ \d+ *$| -1 -2 *$", text[:2000], re.MULTILINE)
    )


def read_spmf(lines: list[str]) -> Grid:
    grid = Grid(notes=["SPMF"], implied={"header": "no", "layout": "baskets", "id_column": "none", "split": "none"})
    names = {
        found[1]: found[2] for line in lines if line[:1] == "@" and (found := re.fullmatch(r"@ITEM=(\d+)=(.*)", line))
    }
    for number, line in enumerate(lines, 1):
        if line.rstrip().endswith(" -2"):
            raise InputError(f"Line {number} is a sequence of itemsets (it ends in -2), not a transaction.")
        if line[:1] not in "@#%":
            grid.add(number, [names.get(item, item) for item in line.partition(":")[0].split()])
    return grid
