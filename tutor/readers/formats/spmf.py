"""SPMF's transaction files: numbered items, with lines that start with @, # or % for names and comments."""

import re

from tutor.readers.grid import Grid
from tutor.text.errors import InputError

HEAD = 5_000
"""So many characters show the format."""
_ITEMS = r"\d++(?: \d++)*+"
# After the items: their utility in all and each one's own, perhaps with a time; or a time alone.
_WITH_EXTRAS = re.compile(rf"({_ITEMS}) ?(?::-?[\d.]++:-?[\d.]++(?: -?[\d.]++)*+(?::\d++)?|\|\d++) *+")
_OTHER_FORMS = {
    "a sequence of itemsets": re.compile(r".* -2\b.*|.* -1 *"),
    "in SPMF's uncertain form, with a probability for each item,": re.compile(r"(?:\d++\([\d.]++\) *+)++"),
    "a part of a graph": re.compile(r"t # \d+.*"),
    "a result of SPMF": re.compile(r".* #(?:SUP|UTIL):.*"),
}


def is_spmf(text: str) -> bool:
    """A plain FIMI file needs none of this, and is read as baskets split by spaces."""
    whole_lines = text[:HEAD].split("\n")[:-1] or [text[:HEAD]]
    lines = [line for line in whole_lines if line.strip() and line[0] not in "#%"]
    has_extras = all(map(_WITH_EXTRAS.fullmatch, lines)) and any(
        " " in line.partition("|")[0].strip() for line in lines
    )
    is_other = any(map(_other_form, lines[:1]))
    return has_extras or is_other or any(line.startswith(("@ITEM=", "@CONVERTED_FROM")) for line in lines)


def _other_form(line: str) -> str | None:
    if line.replace(" ", "").isdecimal():  # most lines, which are spared the patterns
        return None
    return next((form for form, pattern in _OTHER_FORMS.items() if pattern.fullmatch(line)), None)


def read_spmf(lines: list[str]) -> Grid:
    grid = Grid(notes=["SPMF"], implied={"header": "no", "layout": "baskets", "id_column": "none", "split": "none"})
    names = dict(re.findall(r"^@ITEM=(\d+)=(.*)", "\n".join(lines), re.MULTILINE))
    for number, line in enumerate(lines, 1):
        if not line.strip() or line[0] in "@#%":
            continue
        if form := _other_form(line):
            raise InputError(f"Line {number} is {form} and not a transaction.")
        if found := _WITH_EXTRAS.fullmatch(line):
            line = found[1]
            grid.notes = ["SPMF", "utilities and times not used"]
        grid.add(number, [names.get(item, item) for item in line.split()])
    return grid
