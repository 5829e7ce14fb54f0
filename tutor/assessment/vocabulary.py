"""The kinds of part that one run has: how their names are found in a line, and which is worked out first."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tutor.assessment.parts import AnyPart, PartKind
from tutor.assessment.subjects import AN_ITEMSET
from tutor.patterns.database import Database

LABEL = r"[\s*-]*+(?:\(?\d?([a-z])[.)]\**+(?:\s+|$))?\**+"
"""What may stand before a part's name: a bullet, or a label such as (a)."""


class PartName(NamedTuple):
    """A part's name at the start of a line."""

    kind: PartKind
    subject: str
    end: int

    def part(self, database: Database) -> AnyPart:
        return self.kind(self.kind.about.read(self.subject, database))


class Vocabulary:
    def __init__(self, own: Sequence[PartKind], shared: Sequence[PartKind], refused: Sequence[PartKind]) -> None:
        """A new name takes its turn after the one before it in `own`."""
        names = [kind.name for kind in shared]
        place = 0
        for kind in own:
            if kind.name not in names:
                names.insert(place, kind.name)
            place = names.index(kind.name) + 1
        by_name = {kind.name: kind for kind in (*refused, *own)}
        for kind in shared:
            if by_name.get(kind.name, kind).form is not kind.form:
                raise TypeError(f"Other parts are worked out from {kind.name}, so its form must be {kind.form.name}.")
            # A shared kind gives way to the algorithm's own, unless it is that same kind and knows more.
            if all(issubclass(kind, other) for other in own if other.name == kind.name):
                by_name[kind.name] = kind
        self.kinds = {name: by_name[name] for name in names}
        self.known = sorted(by_name.values(), key=lambda kind: -len(kind.name))
        """With those that are refused. The longest comes first, so that `lift above 1` is not taken for a lift."""
        self._places = {name: place for place, name in enumerate(names)}
        self._first_level = next((self._places[name] for name in names if by_name[name].about.level), 0)

    def turn(self, part: AnyPart) -> tuple[int, int, int]:
        """A sort key: a part comes after those that it is worked out from."""
        place = self._places.get(part.name, len(self._places))
        if part.about.level:
            return self._first_level, part.about.level(part.subject), place
        return place, len(part.subject) if part.about is AN_ITEMSET else 0, 0

    def name_in(self, line: str) -> PartName | None:
        found = self._pattern.match(line)
        if found is None or found.lastindex is None:
            return None
        kind = self.known[int(str(found.lastgroup).removeprefix("kind"))]
        return PartName(kind, found[found.lastindex + 1], found.end())

    def kind_named(self, name: str) -> PartKind | None:
        return next((kind for kind in self.known if name.casefold() in map(str.casefold, _names(kind))), None)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        each = (
            f"(?P<kind{place}>(?:{'|'.join(map(_either_spelling, _names(kind)))}){kind.about.pattern})"
            for place, kind in enumerate(self.known)
        )
        return re.compile(rf"{LABEL}(?:strong )?(?:{'|'.join(each)})\**", re.IGNORECASE)


def _names(kind: PartKind) -> tuple[str, ...]:
    return kind.name, *kind.aliases


def _either_spelling(name: str) -> str:
    """A pattern for it with a hyphen or a space between its words."""
    return "[- ]".join(map(re.escape, re.split("[- ]", name)))
