"""A grid with certain rows taken as its header, and a plan: all that is needed to read it with no further guess."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress
from operator import itemgetter
from typing import NamedTuple

from tutor.readers.column import SAMPLE, InputColumn
from tutor.readers.grid import Cells, Grid
from tutor.readers.options import Options
from tutor.readers.vocabulary import Role, numbered_columns, role_of
from tutor.text.errors import InputError
from tutor.text.words import listing


@dataclass(eq=False)
class InputTable:
    grid: Grid
    options: Options
    header: Cells
    """Empty if there is none."""
    top: int
    """The grid's first row that is no title."""
    start: int
    """Its first row of data."""
    is_header_sure: bool = False

    def __post_init__(self) -> None:
        self.rows = self.grid.rows[self.start :]
        self.sample = self.rows[:SAMPLE]
        lengths = set(map(len, self.rows))
        self.width = max(len(self.header), *lengths, 0)
        self.is_full = lengths == {self.width}

    @cached_property
    def columns(self) -> list[InputColumn]:
        columns = [InputColumn(self.rows, place, name, role_of(name)) for place, name in enumerate(self.header)]
        columns += [InputColumn(self.rows, place, "", Role.OTHER) for place in range(len(columns), self.width)]
        for row in self.sample:
            for column, text in compress(zip(columns, row, strict=False), row):
                column.sample.append(text)
        return columns

    @property
    def first(self) -> InputColumn:
        """The first column that is more than the rows' numbers."""
        return self.columns[1 if self.header[:1] == ["#"] and self.width > 1 else 0]

    @cached_property
    def numbered(self) -> list[InputColumn]:
        return [self.columns[place] for place in numbered_columns(self.header)]

    @cached_property
    def cells(self) -> set[str]:
        return self.grid.below_top.union(*self.sample)

    def having(self, *roles: Role) -> list[InputColumn]:
        """In the order of the roles."""
        return [column for role in roles for column in self.columns[: len(self.header)] if column.role is role]

    def besides(self, *columns: InputColumn) -> list[InputColumn]:
        taken = set(columns)
        return [column for column in self.columns if column not in taken]

    def cells_in(self, columns: Collection[InputColumn]) -> Iterable[Iterable[str]]:
        """Row by row."""
        if len(columns) == self.width:
            return self.rows
        is_wanted = list(map(set(columns).__contains__, self.columns))
        if is_wanted == sorted(is_wanted):  # the last ones, which are quicker to slice
            return map(itemgetter(slice(is_wanted.count(False), None)), self.rows)
        return (compress(row, is_wanted) for row in self.rows)

    def different_cells(self, columns: Sequence[InputColumn]) -> set[str]:
        """Without another pass over the rows, where they are known already."""
        if len(columns) == 1:
            return columns[0].values
        return self.cells if len(columns) == self.width else set(chain.from_iterable(self.cells_in(columns)))

    def line(self, row: int) -> int:
        return self.grid.lines[self.start + row]

    def chosen(self, option: str | None) -> list[InputColumn]:
        """The columns that an option names, by header or by number."""
        if option is None:
            return []
        known = {column.name.casefold(): column for column in reversed(self.columns) if column.name}
        known |= {str(column.place + 1): column for column in self.columns}
        words = [option] if option.casefold() in known else [part.strip() for part in option.split(",")]
        for word in words:
            if word.casefold() not in known and word != "none":
                named = [name for name in self.header if name not in ("", "#")]
                names = f"are {listing(named)}" if named else f"have the numbers 1 to {self.width}"
                raise InputError(f'There is no column "{word}". The columns {names}.')
        return [known[word.casefold()] for word in words if word != "none"]

    def reference(self, *columns: InputColumn) -> str:
        """How an option would name these columns."""
        names = [column.name for column in columns]
        if all(name and "," not in name and not name.isdecimal() and self.header.count(name) == 1 for name in names):
            return ",".join(names)
        return ",".join(str(column.place + 1) for column in columns)


class Plan(NamedTuple):
    table: InputTable
    layout: str
    ids: Sequence[InputColumn]
    """The columns that name a transaction. For TID lists, those that hold the lists."""
    items: Sequence[InputColumn]
    parts: Mapping[str, Sequence[str]] | None = None
    """The names or TIDs in each different cell, unless every cell is one name."""
    merges: bool = False
    """Whether rows with one id are one basket."""
    blanks: str = "skip"
    """With `keep`, a row with no id belongs to the one above, and with no ids at all a blank row is a transaction."""
    quantity: InputColumn | None = None
    """The column that says if a row was bought at all."""
