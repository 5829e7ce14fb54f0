"""What an algorithm is given, and what it must provide."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, TypeVar

from tutor.algorithms.rule_generation import generate_rules
from tutor.algorithms.settings import Setting, Settings
from tutor.algorithms.tables import COUNT, ITEMSET, CountTable, database_table
from tutor.patterns.database import Database
from tutor.patterns.itemsets import Counts, Itemset
from tutor.patterns.rules import Rule, Split
from tutor.patterns.thresholds import MinSupport
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.recorder import Trace
from tutor.trace.table import Column, Table

T = TypeVar("T")


@dataclass(frozen=True)
class Problem:
    database: Database
    min_support: MinSupport
    min_confidence: Fraction | None
    settings: Mapping[str, str]
    facts: Mapping[str, Any] = field(default_factory=dict)
    """What is known of the items: their taxonomy, their prices."""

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
    costs_note: ClassVar[str] = ""
    """What a reader must know to set its costs beside those of others."""
    needs_confidence: ClassVar[bool] = False
    finds_all: ClassVar[bool] = True
    """Whether its result is all the frequent itemsets of plain baskets, as exams and compare assume."""
    needs: ClassVar[tuple[str, ...]] = ()
    takes: ClassVar[tuple[str, ...]] = ()
    """The facts about items that it must have, and those that it can use."""
    layout: ClassVar[str | None] = None
    """How to read a file that could be read otherwise."""

    def __init__(self, problem: Problem, trace: Trace, rows: Table[int, Any]) -> None:
        self.problem = problem
        self.database = problem.database
        """The transactions as it counts them, which may be with ancestors or ranges."""
        self.min_count = problem.min_count
        self.trace = trace
        self.meter = trace.meter
        self.rows = rows
        """The panel of the database, keyed by row number."""

    @classmethod
    def data_table(cls, trace: Trace, problem: Problem) -> Table[int, Any]:
        return database_table(trace, problem.database)

    def setting(self, setting: Setting[T]) -> T:
        return setting.read(self.problem.settings)

    def run(self) -> Counts:
        """Records the steps and returns every frequent itemset with its count."""
        raise NotImplementedError

    def find_rules(self, found: Counts) -> list[Rule]:
        if self.problem.min_confidence is None:
            return []
        frequent: CountTable = Table(self.trace, "Frequent", ITEMSET, COUNT)
        frequent.fill(found)
        return generate_rules(self.trace, self.rows, frequent, self.problem.min_confidence)

    def work(self) -> dict[str, Any]:
        """The intermediate results for `solve --format json`, once the run is over."""
        return {}

    # For the wider problems, whose result is not simply what reaches one min_sup. None means the usual words.

    def threshold_of(self, items: Itemset) -> int:
        return self.min_count

    def thresholds(self) -> str | None:
        """For the heading."""
        return None

    def opening(self) -> str | None:
        return None

    def conclusion(self, rules: Sequence[Rule]) -> str | None:
        return None

    def rule_columns(self) -> Sequence[Column]:
        """More to show of each rule in the result."""
        return ()

    def why_not(self, items: Itemset) -> str | None:
        """Why an itemset is not in the result whatever its count, as a clause."""
        return None

    def rule_verdict(self, split: Split) -> str | None:
        return None
