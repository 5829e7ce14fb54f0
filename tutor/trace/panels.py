"""What every recording container has in common, and the one panel that never changes."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from typing import Any, Protocol

from tutor.patterns.itemsets import Item, Itemset

FAR_RIGHT = 1 << 40
"""More than any run has panels."""


class Recording(Protocol):
    """What a panel needs of the trace that it writes to."""

    now: int

    def next_place(self) -> int: ...

    def spend(self, work: int) -> None: ...


class Mark(Enum):
    """A verdict on a row. The value is its sign, so that it never rests on colour alone."""

    KEPT = "✓"
    DROPPED = "✗"
    PRUNED = "⊘"


class Panel:
    """Something to be shown. It logs which of its entries each step wrote to."""

    in_solution = True
    """False for a panel that a worked solution would only repeat."""
    suffix: Itemset = ()
    """Items that everything in the panel is understood to come with, as in a conditional tree."""

    def __init__(self, trace: Recording, title: str) -> None:
        self.trace = trace
        self.title = title
        self.place = trace.next_place()
        self._write_steps: list[int] = []
        self._write_keys: list[Hashable] = []

    def last(self) -> None:
        """Keeps this panel to the right of those made later, as suits a list of results."""
        self.place += FAR_RIGHT

    def items_of(self, key: Any, step: int) -> Sequence[Item]:
        """The items that an entry stands for, if any."""
        is_items = isinstance(key, Iterable) and not isinstance(key, str) and all(isinstance(part, str) for part in key)
        return list(key) if is_items else ()

    def lesson_of(self, key: object) -> str:
        """The id of the lesson that an entry leads to, if any."""
        return ""

    def written(self, since: int, step: int, most: int) -> list[Hashable]:
        """The keys of the latest `most` writes after step `since` and up to `step`."""
        end = bisect_right(self._write_steps, step)
        return self._write_keys[max(bisect_right(self._write_steps, since), end - most) : end]

    def last_write(self, step: int) -> int:
        """The latest step up to `step` that wrote to the panel, or 0."""
        writes = bisect_right(self._write_steps, step)
        return self._write_steps[writes - 1] if writes else 0

    def _log(self, key: Hashable) -> int:
        step = self.trace.now
        self._write_steps.append(step)
        self._write_keys.append(key)
        return step


class Prose(Panel):
    """A page of a lesson: paragraphs and `- ` lists, with `**terms**` in bold."""

    in_solution = False

    def __init__(self, trace: Recording, title: str, text: str) -> None:
        super().__init__(trace, title)
        self.text = text
        self.last()
