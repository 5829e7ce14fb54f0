"""How the guesses of several rules become one answer, or a question."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Generic, TypeVar

from tutor.readers.options import Alternative, AmbiguousError

T = TypeVar("T")


class Strength(IntEnum):
    DEFAULT = 0
    """Taken only if no rule has anything to say."""
    LIKELY = 1
    """General evidence, which gives way to any that is more particular."""
    DOUBTFUL = 2
    """If it has a rival, the user is asked."""
    SURE = 3


@dataclass(frozen=True)
class Guess(Generic[T]):
    value: T
    strength: Strength
    evidence: str = ""
    """What the reading says of it if it wins, or else the question that it raises."""
    meaning: str = ""
    options: Mapping[str, object] = field(default_factory=dict)
    """With which a user picks it."""


def doubt(value: T, question: str, meaning: str, **options: object) -> Guess[T]:
    return Guess(value, Strength.DOUBTFUL, question, meaning, options)


def choose(guesses: Iterable[Guess[T]], notes: list[str]) -> T:
    """The first of the strongest guesses. If those are doubtful, the user is offered all of them."""
    every = list(guesses)
    best = max(every, key=lambda guess: guess.strength)
    rivals = {str(guess.options): guess for guess in every if guess.strength is best.strength is Strength.DOUBTFUL}
    if len(rivals) > 1:
        raise AmbiguousError(best.evidence, *(Alternative(own.meaning, own.options) for own in rivals.values()))
    if best.evidence and not rivals:
        notes.append(best.evidence)
    return best.value
