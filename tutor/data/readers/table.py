"""A grid whose header, if it has one, is known: what the reader of a layout is given."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from tutor.data.errors import InputError
from tutor.data.readers.grid import Cells, Grid, cell
from tutor.data.readers.options import Options
from tutor.data.readers.vocabulary import DATE, IDS, Role, all_match, role_of
from tutor.data.words import listing

_FIGURES = re.compile(r"[\d\W]*[A-Za-z]{0,9}[\d\W]+")


class Baskets(NamedTuple):
    """What a layout's reader returns. Names are still as the file has them."""

    baskets: Sequence[Sequence[str]]
    tids: Sequence[str] | None
    notes: list[str]


@dataclass
class Table:
    grid: Grid
    options: Options
    header: Cells
    """Empty if there is none."""
    start: int
    """The grid's first row of data."""
    _values: dict[int, set[str]] = field(default_factory=dict)

    @cached_property
    def rows(self) -> list[Cells]:
        return self.grid.rows[self.start :]

    @cached_property
    def width(self) -> int:
        return max([len(self.header), *map(len, self.rows)])

    @cached_property
    def roles(self) -> list[Role]:
        return [role_of(name) for name in self.header] + [Role.OTHER] * (self.width - len(self.header))

    @cached_property
    def cell_counts(self) -> Counter[str]:
        return self.grid.cell_counts - Counter(chain.from_iterable(self.grid.rows[: self.start]))

    def line(self, row: int) -> int:
        return self.grid.lines[self.start + row]

    def name(self, column: int) -> str:
        return f'"{self.header[column]}"' if cell(self.header, column) else f"column {column + 1}"

    def column(self, column: int) -> list[str]:
        return [row[column] if column < len(row) else "" for row in self.rows]

    def values(self, column: int) -> set[str]:
        """The different cells of a column that are not blank."""
        if column not in self._values:
            self._values[column] = set(self.column(column)) - {""}
        return self._values[column]

    def is_unique(self, column: int) -> bool:
        first = [cell(row, column) for row in self.rows[:500]]
        return len(set(first)) == len(first) and len(self.values(column)) == len(self.rows)

    def is_dates(self, column: int) -> bool:
        return self.is_all(DATE, column) or (self.roles[column] is Role.DATE and self.is_all(_FIGURES, column))

    def is_all(self, pattern: re.Pattern[str], column: int) -> bool:
        """Whether a column has cells, and all match. Its first rows mostly settle that."""
        first = (text for row in self.rows[:20] if (text := cell(row, column)))
        return all(map(pattern.fullmatch, first)) and all_match(pattern, self.values(column))

    def with_role(self, *roles: Role) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def chosen(self, option: str | None) -> list[int] | None:
        """The columns that an option names, by header or by number; None if it was not given."""
        if option is None:
            return None
        names = [name.casefold() for name in self.header]
        columns = []
        for word in [option] if option.casefold() in names else [part.strip() for part in option.split(",")]:
            if word.isdecimal() and len(word) < 7 and 1 <= int(word) <= self.width:
                columns.append(int(word) - 1)
            elif word.casefold() in names:
                columns.append(names.index(word.casefold()))
            elif word != "none":
                known = f"are {listing(self.header)}" if self.header else f"have the numbers 1 to {self.width}"
                raise InputError(f'There is no column "{word}". The columns {known}.')
        return columns

    def reference(self, *columns: int) -> str:
        """How an option would name these columns."""
        names = [cell(self.header, column) for column in columns]
        is_usable = all(
            name and "," not in name and not name.isdecimal() and self.header.count(name) == 1 for name in names
        )
        return ",".join(names if is_usable else (str(column + 1) for column in columns))

    def id_columns(self) -> list[int]:
        """For layouts with a row for each transaction: the columns that name it, the best first."""
        chosen = self.chosen(self.options.id_column)
        if chosen is not None:
            return chosen
        named = [column for column in self.with_role(*IDS) if column == 0 or cell(self.header, column)]
        return sorted(named, key=lambda column: (self.roles[column] is not Role.BASKET, not self.is_unique(column)))

    def tids(self, columns: Sequence[int]) -> list[str]:
        return list(map(" ".join, zip(*map(self.column, columns), strict=True)))

    def ignoring(self, used: Sequence[int]) -> list[str]:
        unused = [column for column in sorted(set(range(len(self.header))) - set(used)) if self.header[column] != "#"]
        return [f"{listing(unused, self.name, room=50)} not used"] if unused else []
