"""A column, and what its name and its first cells show of it."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter

from tutor.readers.grid import Cells, cell
from tutor.readers.marks import is_flag, is_marked
from tutor.readers.vocabulary import DATE, NUMBER, Role, code_stem, counts_up

SAMPLE = 200
"""So many rows show what kind of cells a column has."""
FEW_ROWS = 3
"""So few rows show a pattern by chance, or miss one."""
LIST_MARK = re.compile(r"[,;|\n]")
_FIGURES = re.compile(r"[\d\W]*[A-Za-z]{0,9}[\d\W]+")
_ENCLOSED = re.compile(r"[{\[(<⟨].*[}\])>⟩]", re.DOTALL)


def come_again(names: list[str]) -> bool:
    """Whether at least a quarter of them are repeats, as among the items of baskets."""
    return len(set(names)) <= len(names) * 3 / 4


@dataclass(eq=False)
class InputColumn:
    rows: list[Cells]
    place: int
    name: str
    role: Role
    sample: list[str] = field(default_factory=list)
    """Its cells in the first rows, without the blank ones."""

    def __str__(self) -> str:
        return f'"{self.name}"' if self.name else f"column {self.place + 1}"

    @cached_property
    def cells(self) -> list[str]:
        try:
            return list(map(itemgetter(self.place), self.rows))
        except IndexError:
            return [cell(row, self.place) for row in self.rows]

    @cached_property
    def values(self) -> set[str]:
        return set(self.cells) - {""}

    def take_as_blank(self, texts: frozenset[str]) -> None:
        if not self.values.isdisjoint(texts):
            self.cells = ["" if text in texts else text for text in self.cells]
            self.values -= texts

    @property
    def is_filled(self) -> bool:
        return len(self.sample) == min(len(self.rows), SAMPLE)

    @property
    def repeats(self) -> bool:
        return len(set(self.sample)) < len(self.sample)

    @property
    def is_unique(self) -> bool:
        return self.is_filled and not self.repeats and len(self.values) == len(self.rows)

    @cached_property
    def stem(self) -> str | None:
        return code_stem(self.sample)

    @property
    def counts_up(self) -> bool:
        return len(self.sample) > 2 and counts_up(self.sample)

    def is_all(self, pattern: re.Pattern[str]) -> bool:
        return bool(self.sample) and all(map(pattern.fullmatch, self.sample))

    @property
    def has_numbers(self) -> bool:
        return self.is_all(NUMBER)

    @property
    def has_dates(self) -> bool:
        return self.is_all(DATE) or (self.role is Role.DATE and self.is_all(_FIGURES))

    @property
    def has_sets(self) -> bool:
        return self.is_all(_ENCLOSED)

    @cached_property
    def has_lists(self) -> bool:
        """Whether its cells list things that come again, which "Smith, Ann" and "3,50" do not."""
        if sum(bool(LIST_MARK.search(text)) for text in self.sample) <= len(self.sample) / 4 or self.has_numbers:
            return False
        parts = [part.strip(" {}[]()'\"") for text in self.sample for part in LIST_MARK.split(text)]
        return self.has_sets or come_again(parts) or len(self.sample) <= FEW_ROWS

    @cached_property
    def has_flags(self) -> bool:
        return all(map(is_flag, set(self.sample)))

    @cached_property
    def has_marks(self) -> bool:
        """Yes, no, quantities or its own name. One slip is allowed, so that the reader can name it."""
        odd = sum(is_marked(text) is None and text != self.name for text in self.sample)
        return odd == 0 or (odd == 1 and sum(map(is_flag, self.sample)) > 2)
