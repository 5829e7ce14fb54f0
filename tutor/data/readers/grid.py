"""Cells in rows: what every file format is turned into."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from sys import intern

Cells = list[str]


@dataclass
class Grid:
    """It has no blank row, and no row ends in a blank cell."""

    rows: list[Cells] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """The line of the file that each row came from."""
    notes: list[str] = field(default_factory=list)
    separator: str = ""
    is_padded: bool = False
    """Whether some row ended in blank cells."""
    implied: dict[str, object] = field(default_factory=dict)
    """Options that the format itself settles, unless the user gives them."""
    layouts: tuple[str, ...] = ()
    """The only layouts that the format can hold, if it limits them. The last is taken if no other fits."""

    @cached_property
    def cell_counts(self) -> Counter[str]:
        """To be asked only once the rows have their final shape."""
        return Counter(chain.from_iterable(self.rows))

    def add(self, line: int, cells: Iterable[str]) -> None:
        # One string for each name takes a fraction of the memory, and is quicker to count.
        row = list(map(intern, map(str.strip, cells)))
        while row and not row[-1]:
            row.pop()
            self.is_padded |= any(row)
        if row:
            self.rows.append(row)
            self.lines.append(line)


def cell(row: Sequence[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def line_span(lines: Sequence[int]) -> str:
    return f"line {lines[0]}" if len(lines) == 1 else f"lines {lines[0]}-{lines[-1]}"
