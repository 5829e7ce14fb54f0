"""How large a result may grow."""

from collections.abc import Callable
from typing import NamedTuple

from tutor.text.errors import InputError

MOST_RESULTS = 6_000_000


class TooManyError(InputError):
    pass


class Budget(NamedTuple):
    most: int
    watcher: Callable[[str], None] | None = None
    """It is told how far the search is, and may raise to cancel it."""

    def found(self, results: int, noun: str) -> None:
        if results > self.most:
            raise TooManyError(noun)
        if self.watcher:
            self.watcher(f"{results:,} {noun} so far")

    def expect_subsets(self, size: int) -> None:
        """Every subset of a frequent itemset is frequent, so one long itemset shows that there are too many."""
        if 2**size - 1 > self.most:
            raise TooManyError("itemsets")
