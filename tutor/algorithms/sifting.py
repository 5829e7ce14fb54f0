"""The level-wise search of the wider problems: a step counts a whole candidate, and some are ruled out unseen."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice
from typing import ClassVar, NamedTuple

from tutor.algorithms.base import Algorithm, Problem
from tutor.algorithms.candidates import join_count, next_level
from tutor.algorithms.rule_generation import CONFIDENCE, FRACTION, RULE
from tutor.algorithms.sifting_events import ROWS_POINTED, Listed, RulesSifted, RuleWeighed, Sifted, Vetoed, Weighed
from tutor.algorithms.tables import COUNT, ITEMSET, Baskets, spaced, support_column
from tutor.patterns.database import Database
from tutor.patterns.itemsets import Counts, Item, Itemset, itemset, proper_subsets, without
from tutor.patterns.rules import Rule, Split
from tutor.text.words import braces, plural
from tutor.trace.events import Event
from tutor.trace.panels import Mark, Panel
from tutor.trace.recorder import Trace
from tutor.trace.table import Column, Kind, Table

TOLD_SINGLY = 3


class Outcome(NamedTuple):
    items: Itemset
    count: int | None  # type: ignore[assignment]
    """None if it was ruled out, and then why."""
    objection: str = ""


def sieve(
    items: Iterable[Item],
    count: Callable[[Itemset], int],
    threshold: int,
    objection: Callable[[Itemset], str | None],
    trace: Trace,
) -> Iterator[list[Outcome]]:
    """Each level's candidates. An objection to a set must hold for its supersets too, since they are never made."""
    level: list[Itemset] = [(item,) for item in itemset(items)]
    while level:
        trace.spend(8 * len(level))
        outcomes = [Outcome(own, None, why) if (why := objection(own)) else Outcome(own, count(own)) for own in level]
        yield outcomes
        frequent = dict.fromkeys(own.items for own in outcomes if (own.count or 0) >= threshold)
        trace.expect(join_count(list(frequent), overlap=False))
        level = list(next_level(list(frequent), frequent))


def grouped_table(trace: Trace, title: str, database: Database, *columns: Column) -> Baskets:
    """A row for each different transaction, keyed by the first that is like it. The caller fills it."""
    times = Counter(map(frozenset, database.baskets))
    if len(times) == len(database):
        label = Column("TID", lambda row: database.tids[row.key], Kind.LABEL)
    else:
        label = Column("Rows", lambda row: f"×{times[frozenset(database.baskets[row.key])]:,}", Kind.FIGURE)
    return Table(trace, title, label, *(columns or [Column("Items", lambda row: spaced(row.value))]))


def distinct_rows(database: Database) -> dict[int, tuple[Item, ...]]:
    firsts: dict[frozenset[Item], int] = {}
    rows = enumerate(database.baskets)
    return {row: basket for row, basket in rows if firsts.setdefault(frozenset(basket), row) == row}


def every_split(found: Counts) -> Iterator[Split]:
    return (Split(without(items, right), right) for items in found for right in proper_subsets(items))


class Sifting(Algorithm):
    """Its pseudocode has the labels join, veto, count, keep and rule, as far as it uses those steps."""

    finds_all = False
    costs: ClassVar[tuple[str, ...]] = ("counted",)
    split_kind: ClassVar[type[Split]] = Split
    itemset_column = ITEMSET
    extra_columns: Sequence[Column] = ()
    """For the table of rules."""

    @classmethod
    def data_table(cls, trace: Trace, problem: Problem) -> Baskets:
        rows = grouped_table(trace, "Database D", problem.database)
        rows.fill(distinct_rows(problem.database))
        return rows

    @property
    def work_of_count(self) -> int:
        return len(self.database) // 2_000

    def count(self, items: Itemset) -> int:
        self.trace.spend(self.work_of_count)
        return self.database.count(items)

    def objection(self, items: Itemset) -> str | None:
        """Why a candidate is not to be counted, as a clause."""
        return None

    def why_not(self, items: Itemset) -> str | None:
        return next(filter(None, map(self.objection, (*combinations(items, 1), *combinations(items, 2), items))), None)

    def rows_with(self, items: Itemset) -> list[int]:
        return list(islice(filter(self.rows.__contains__, self.database.rows_holding(items)), ROWS_POINTED))

    def sift(self, outcomes: Sequence[Outcome], title: str, threshold: int, suffix: Itemset = ()) -> Counts:
        """Records one level. Each of its sets is understood to come with `suffix`."""
        columns = [self.itemset_column, COUNT, *[support_column(self.database)] * (self.layout is None)]
        table: Table[Itemset, int | None] = Table(self.trace, title, *columns)
        table.suffix, size = suffix, len(outcomes[0].items)
        table.fill(dict.fromkeys(own.items for own in outcomes))
        self.trace.show(self.rows, table)
        self.trace.step("join", Listed(title, size, len(outcomes), suffix, self.joining(size)))
        vetoed = [own for own in outcomes if own.count is None]
        for some in filter(None, [*([own] for own in vetoed[:TOLD_SINGLY]), vetoed[TOLD_SINGLY:]]):
            for own in some:
                table.mark(own.items, Mark.PRUNED)
            self.trace.step("veto", Vetoed([own.items for own in some], some[0].objection, suffix, self))
        found: Counts = {}
        for items, count, _ in outcomes:
            if count is not None:
                table[items] = count
                table.mark(items, Mark.KEPT if count >= threshold else Mark.DROPPED)
                found |= {itemset(items + suffix): count} if count >= threshold else {}
                self.trace.cost("counted")
                self.trace.step("count", Weighed(items, suffix, count, threshold, self))
        self.trace.step("keep", Sifted(title, len(found), len(outcomes) - len(vetoed), len(vetoed)))
        return found

    def sift_all(self, items: Iterable[Item]) -> Counts:
        found: Counts = {}
        for k, outcomes in enumerate(sieve(items, self.count, self.min_count, self.objection, self.trace), 1):
            self.trace.phase(f"L{k}")
            found |= self.sift(outcomes, f"C{k}", self.min_count)
            self.after_level(k, found)
        return found

    def joining(self, size: int) -> str:
        return f"As in Apriori, the frequent sets of {plural(size - 1, 'item')} are joined and pruned."

    def name_of(self, items: Itemset) -> str:
        return braces(itemset(items))

    def after_level(self, k: int, found: Counts) -> None:
        pass

    # Rules

    def rule(self, split: Split) -> Rule:
        counts = map(self.count, (split.items, *split))
        return Rule(self.split_kind(*split), next(counts), next(counts), next(counts), len(self.database))

    def splits(self, found: Counts) -> Iterator[Split]:
        """Those that are worth testing."""
        self.trace.spend(sum(4 << len(items) for items in found))
        return (split for split in every_split(found) if not self.rule_objection(split))

    def rule_objection(self, split: Split) -> str | None:
        return None

    def rule_verdict(self, split: Split) -> str | None:
        return (why := self.rule_objection(split)) and f"{self.split_kind(*split)} was never tested: {why}."

    def find_rules(self, found: Counts) -> list[Rule]:
        threshold = self.problem.min_confidence
        if threshold is None:
            return []
        splits = list(self.splits(found))
        self.trace.expect(len(splits))
        self.trace.phase("rules")
        self.trace.close()
        tried: Table[Split, Rule] = Table(
            self.trace, "Rules", RULE, FRACTION, CONFIDENCE, *self.extra_columns, empty="none"
        )
        self.trace.show(tried, *self.beside_rules())
        for rule in map(self.rule, splits):
            tried[rule.split] = rule
            tried.mark(rule.split, Mark.KEPT if rule.reaches(threshold) else Mark.DROPPED)
            self.trace.step("rule", self.rule_event(rule, threshold))
        strong = [rule for rule in tried.values() if rule.reaches(threshold)]
        reason = next(filter(None, map(self.rule_objection, islice(every_split(found), 1_000))), "")
        possible = sum(2 ** len(items) - 2 for items in found)
        self.trace.step("rule", RulesSifted(len(strong), len(tried), possible, reason))
        return strong

    def beside_rules(self) -> Sequence[Panel]:
        return ()

    def rule_event(self, rule: Rule, threshold: Fraction) -> Event:
        return RuleWeighed(rule, threshold)
