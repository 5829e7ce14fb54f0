"""What a step means. Each algorithm defines its own events beside its code."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from typing import ClassVar, TypeVar, dataclass_transform

from tutor.patterns.itemsets import Item, Itemset
from tutor.text.words import braces
from tutor.trace.asking import Ask

E = TypeVar("E", bound="Event")


class Level(IntEnum):
    """How much a step matters. A level of detail shows its own steps and those above it."""

    FINE = 0
    STEP = 1
    PHASE = 2

    def __str__(self) -> str:
        return self.name.lower()


class Event:
    """The meaning of one step. It holds the numbers that it speaks of, and changes nothing."""

    __slots__ = ()
    level: ClassVar[Level] = Level.STEP
    in_solution: ClassVar[bool] = False
    """Whether a worked solution quotes this step, as it does the end of each phase."""
    considers: ClassVar[bool] = True
    """False if the step only touches its itemsets in passing, without treating them as candidates."""

    @property
    def kind(self) -> str:
        """The name by which lessons, bookmarks and exports know this kind of event."""
        return type(self).__name__

    def narrate(self) -> str:
        """What just happened and why, with the real numbers."""
        raise NotImplementedError

    def itemsets(self) -> Collection[Itemset]:
        """The itemsets in whose story this step belongs."""
        return ()

    def focus(self) -> Sequence[Hashable]:
        """The keys of the rows and nodes to point at, the most important first."""
        return list(self.itemsets())

    def lit_items(self) -> Collection[Item]:
        """The items to light up inside the rows that are pointed at."""
        return ()

    def ask(self) -> Ask | None:
        """What a student can work out before seeing this step."""
        return None

    def judged(self) -> Hashable | None:
        """The key of the row on which this step gives a verdict."""
        return None

    def subject(self) -> str:
        """What tells this event from others of its kind; lessons attach their notes by it."""
        return " ".join(map(braces, islice(self.itemsets(), 1)))


@dataclass_transform(frozen_default=True)
def event(kind: type[E]) -> type[E]:
    """Makes an event class a frozen dataclass. Comparing and printing are left out: they slow the start."""
    return dataclass(frozen=True, slots=True, eq=False, repr=False, match_args=False)(kind)
