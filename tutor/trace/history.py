"""A value that remembers its past, so that any step can be read back without replaying the ones before."""

from bisect import bisect_right
from typing import Generic, TypeVar

V = TypeVar("V")


class History(Generic[V]):
    __slots__ = ("steps", "values")

    def __init__(self, step: int, value: V) -> None:
        self.steps = [step]
        self.values = [value]

    def write(self, step: int, value: V) -> None:
        if self.steps[-1] == step:
            self.values[-1] = value
        else:
            self.steps.append(step)
            self.values.append(value)

    def at(self, step: int) -> V | None:
        """The value once `step` was done, or None if it did not exist yet."""
        writes = bisect_right(self.steps, step)
        return self.values[writes - 1] if writes else None
