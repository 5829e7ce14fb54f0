"""An algorithm's run on a problem, from which the right answers come."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from tutor.patterns.database import Database
from tutor.patterns.thresholds import MinSupport
from tutor.text.errors import InputError
from tutor.toolkit.base import Algorithm, Problem
from tutor.trace.recorder import TooLargeError, Trace

MOST_REPORTS_BY_HAND = 40
"""A trace reports after a fixed amount of work. A wrong threshold that takes longer is not one that a student used."""


class Runs:
    """Nothing is run until it is needed, so that a search can try many problems."""

    def __init__(
        self,
        algorithm: type[Algorithm],
        problem: Problem,
        own: Algorithm | None = None,
        watcher: Callable[[Trace], None] | None = None,
    ) -> None:
        """`own` is the run, if it has been made."""
        self.algorithm = algorithm
        self.problem = problem
        self._own = own
        self._watcher = watcher
        self._others: dict[int, Runs] = {}
        self._fault: InputError | None = None

    @property
    def own(self) -> Algorithm:
        if self._fault:
            raise self._fault
        if self._own is None:
            try:
                self._own = self.algorithm(self.problem, Trace(self._watcher)).solve()
            except InputError as error:
                self._fault = error
                raise
        return self._own

    @property
    def database(self) -> Database:
        """With every item that an answer may name, such as ancestors and ranges."""
        return self.problem.database if self.algorithm.finds_all else self.own.database

    def at(self, min_count: int) -> "Runs":
        """The same problem with another threshold."""
        if min_count == self.problem.min_count:
            return self
        if min_count not in self._others:
            problem = replace(self.problem, min_support=MinSupport(min_count, str(min_count)))
            self._others[min_count] = Runs(self.algorithm, problem, watcher=_impatient_watcher())
        return self._others[min_count]


def _impatient_watcher() -> Callable[[Trace], None]:
    reports = count(1)

    def watch(trace: Trace) -> None:
        if next(reports) > MOST_REPORTS_BY_HAND:
            raise TooLargeError

    return watch
