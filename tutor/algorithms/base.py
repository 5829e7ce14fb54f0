"""What an algorithm is given, and what it must provide."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, TypeVar

from tutor.algorithms.settings import Setting, Settings
from tutor.data.database import Database
from tutor.data.itemsets import Counts
from tutor.data.thresholds import MinSupport
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.recorder import Trace
from tutor.trace.table import Table

T = TypeVar("T")


@dataclass(frozen=True)
class Problem:
    database: Database
    min_support: MinSupport
    min_confidence: Fraction | None
    settings: Mapping[str, str]

    @property
    def min_count(self) -> int:
        return self.min_support.count(len(self.database))


class Algorithm:
    """A subclass in a file of its own is found by the file's name: `fp_growth.py` is `fp-growth`."""

    title: ClassVar[str]
    code: ClassVar[Pseudocode]
    settings: Settings = ()
    costs: ClassVar[tuple[str, ...]] = ("scans", "candidates")
    """The running costs that the player shows."""
    needs_confidence: ClassVar[bool] = False
    finds_all: ClassVar[bool] = True
    """Whether its result is all the frequent itemsets of plain baskets, as exams and the homework check assume."""

    def __init__(self, problem: Problem, trace: Trace, rows: Table[int, Any]) -> None:
        self.problem = problem
        self.database = problem.database
        self.min_count = problem.min_count
        self.trace = trace
        self.rows = rows
        """The panel of the database, keyed by row number."""

    def setting(self, setting: Setting[T]) -> T:
        return setting.read(self.problem.settings)

    def run(self) -> Counts:
        """Records the steps and returns every frequent itemset with its count."""
        raise NotImplementedError

    def work(self) -> dict[str, Any]:
        """The intermediate results for `solve --format json`, once the run is over."""
        return {}
