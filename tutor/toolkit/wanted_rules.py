"""The rules of a wider problem, which wants only some splits. Its pseudocode has the label `rule`."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice

from tutor.patterns.itemsets import Counts, proper_subsets, without
from tutor.patterns.rules import Rule, Split
from tutor.toolkit.base import Algorithm
from tutor.toolkit.rule_events import RulesSifted, RuleWeighed
from tutor.toolkit.rule_generation import CONFIDENCE, FRACTION, RULE, RuleTable, judge_rules, split_count
from tutor.trace.events import Event
from tutor.trace.table import Table

WORK_OF_A_SPLIT = 4
SPLITS_SEARCHED_FOR_A_REASON = 1_000


def every_split(found: Counts) -> Iterator[Split]:
    return (Split(without(items, right), right) for items in found for right in proper_subsets(items))


def wanted_splits(run: Algorithm, found: Counts) -> list[Split]:
    run.trace.spend(WORK_OF_A_SPLIT * split_count(found))
    return [split for split in every_split(found) if not run.why_unwanted(split)]


def strong_rules(run: Algorithm, found: Counts) -> list[Rule]:
    """With no steps."""
    rules = map(run.rule, wanted_splits(run, found))
    return [rule for rule in rules if rule.reaches(run.problem.min_confidence or Fraction())]


def show_wanted_rules(
    run: Algorithm,
    found: Counts,
    event_of: Callable[[Rule, Fraction], Event] = RuleWeighed,
    splits: Sequence[Split] | None = None,
) -> list[Rule]:
    """Tests them in one table, and returns the strong ones. `splits` spares a search for the wanted ones."""
    trace = run.trace
    min_confidence = run.problem.min_confidence
    if min_confidence is None:
        return []
    if splits is None:
        splits = wanted_splits(run, found)
    trace.expect(len(splits))
    trace.phase("rules")
    trace.close()
    tried: RuleTable = Table(trace, "Rules", RULE, FRACTION, CONFIDENCE, *run.rule_columns(), empty="none")
    trace.show(tried)
    for rule, _ in judge_rules(map(run.rule, splits), min_confidence, tried):
        trace.step("rule", event_of(rule, min_confidence))
    strong = list(tried.kept().values())
    reasons = map(run.why_unwanted, islice(every_split(found), SPLITS_SEARCHED_FOR_A_REASON))
    trace.step("rule", RulesSifted(len(strong), len(tried), split_count(found), next(filter(None, reasons), "")))
    return strong
