"""A value that remembers its past, so that any step can be read back without replaying the ones before."""

from bisect import bisect_right
from typing import Any, Generic, TypeVar

V = TypeVar("V")


class History(Generic[V]):
    """Steps and values alternate in one list: a run has a history for every cell, so each must be small."""

    __slots__ = ("_writes",)

    def __init__(self, step: int, value: V) -> None:
        self._writes: list[Any] = [step, value]

    @property
    def born(self) -> int:
        step: int = self._writes[0]
        return step

    @property
    def latest(self) -> V:
        value: V = self._writes[-1]
        return value

    def write(self, step: int, value: V) -> None:
        if self._writes[-2] == step:
            self._writes[-1] = value
        else:
            self._writes += (step, value)

    def at(self, step: int) -> V | None:
        """The value once `step` was done, or None if it did not exist yet."""
        done = bisect_right(range(0, len(self._writes), 2), step, key=self._writes.__getitem__)
        value: V | None = self._writes[2 * done - 1] if done else None
        return value
