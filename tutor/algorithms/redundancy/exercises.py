"""The mistakes, drills and exam question on redundant rules. Its parts are in `parts.py`."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import prod
from random import Random

from tutor.algorithms.cross_level.exercises import PARENT, with_one_parent
from tutor.algorithms.redundancy.algorithm import TOLERANCE
from tutor.algorithms.redundancy.expectation import Expectation
from tutor.algorithms.redundancy.parts import (
    ExpectedConfidence,
    ExpectedSupport,
    IsRedundant,
    RedundantRules,
    ReportedRules,
    confidence_expected,
    is_as_expected,
    support_expected,
)
from tutor.algorithms.shared.hierarchies import random_hierarchy, taxonomy_in_words
from tutor.assessment.exercises import Drill, ExamQuestion, Exercises, Trap
from tutor.assessment.mistakes import Mistake
from tutor.assessment.parts import AnyPart, Frequent, PartKind
from tutor.assessment.random_problems import Size
from tutor.assessment.working import Working
from tutor.patterns.rules import Split
from tutor.patterns.thresholds import MinSupport
from tutor.toolkit.base import Problem

WIDE_TOLERANCE = "20%"
"""In a table this short, one transaction moves a support by more than the usual 10%."""
EXAM_CONFIDENCE = Fraction(1, 2)
MOST_STRONG_RULES = 8

# Mistakes


def _scaled_by_every_share(work: Working, expected: Expectation) -> Fraction:
    return expected.above.confidence * prod(swap.share for swap in expected.swaps)


EXPECTED_UNSCALED = Mistake(
    "expected-unscaled",
    "the ancestor rule's support expected",
    "That is the support of the rule above. Multiply it by the share that the child has of its parent.",
    {support_expected: lambda work, expected: expected.above.support},
    [ExpectedSupport],
)
LEFT_SIDE_SCALED = Mistake(
    "left-side-scaled",
    "the expected confidence scaled for the left side",
    "The confidence was multiplied by the share of an item on the left. Only a narrower right side lowers it.",
    {confidence_expected: _scaled_by_every_share},
    [ExpectedConfidence],
)
BENEATH_IS_REDUNDANT = Mistake(
    "beneath-is-redundant",
    "every rule beneath a strong one taken as redundant",
    "A rule was dropped just because it has a strong rule above it. It must also be near the expected values.",
    {is_as_expected: lambda work, rule: True},
    [RedundantRules, ReportedRules, IsRedundant],
)

# Drills


def _every_rule_strong(size: Size, chance: Random) -> Problem | None:
    problem = with_one_parent(size, chance)
    return problem and replace(problem, min_support=MinSupport.parse("2"), min_confidence=Fraction(0))


def _rule_of_a_child(work: Working, chance: Random) -> ExpectedSupport | None:
    database = work.problem.database
    children = [item for item in database.items if work.problem.facts["taxonomy"][item] == PARENT]
    other = chance.choice([item for item in database.items if item not in children])
    split = Split((chance.choice(children),), (other,))
    return ExpectedSupport(split) if database.count(split.items) >= work.problem.min_count else None


def _one_parent_and_others(size: Size, chance: Random) -> Problem | None:
    """With a single parent, a rule of two items has at most one rule above it."""
    families = {PARENT: "AB", "D": "", "E": ""}
    transactions = chance.randint(*size.rows)
    half = transactions // 2
    counts = [
        chance.randint(half + 1, transactions - 1),
        chance.randint(half, transactions - 1),
        chance.randint(1, half),
    ]
    problem = random_hierarchy(families, counts, transactions, 2, chance)
    return problem and replace(problem, min_confidence=Fraction(0), settings={TOLERANCE.key: WIDE_TOLERANCE})


def _about_a_pair(kind: PartKind) -> Callable[[Working, Random], AnyPart | None]:
    def pick(work: Working, chance: Random) -> AnyPart | None:
        splits = [split for split in work.run.expected if len(split.items) == 2]
        return kind(chance.choice(splits)) if splits else None

    return pick


def _rule_above(work: Working, part: AnyPart) -> str:
    return f"{taxonomy_in_words(work)} Take the rule {work.run.expected[part.subject].above.split}."


def _with_the_tolerance(work: Working, part: AnyPart) -> str:
    return f"{_rule_above(work, part)}\nA value is near if it is off by at most {WIDE_TOLERANCE} of the expected one."


DRILLS = (
    Drill(
        "hierarchies",
        _rule_of_a_child,
        "From that rule, what support would one expect of {}?",
        "Multiply that rule's support by the child's count divided by P's.",
        [EXPECTED_UNSCALED],
        draw=_every_rule_strong,
        facts=_rule_above,
        states_thresholds=False,
    ),
    Drill(
        "redundancy",
        _about_a_pair(ExpectedConfidence),
        "From that rule, what confidence would one expect of {}?",
        "Start from that rule's confidence. Multiply by the child's share of P only if the child is on the right.",
        [LEFT_SIDE_SCALED],
        draw=_one_parent_and_others,
        facts=_rule_above,
        states_thresholds=False,
        trap_odds=0.5,
    ),
    Drill(
        "redundancy",
        _about_a_pair(IsRedundant),
        "Beside that rule, is {} redundant?",
        "Work out its expected support and confidence. It is redundant if both actual values are near them.",
        [BENEATH_IS_REDUNDANT],
        draw=_one_parent_and_others,
        facts=_with_the_tolerance,
        states_thresholds=False,
        trap_odds=0.5,
    ),
)

# The exam


def _with_a_few_strong_rules(size: Size, chance: Random) -> Problem | None:
    problem = _one_parent_and_others(size, chance)
    return problem and replace(problem, min_confidence=EXAM_CONFIDENCE)


def _instructions(work: Working) -> str:
    return (
        f"{taxonomy_in_words(work)} A transaction holds {PARENT} if it holds either of them. Find the strong rules "
        f"of all levels, but none that has {PARENT} together with its own child. The rule above a rule has {PARENT} in "
        "the place of that child. A strong rule is redundant if the rule above it is strong too, and its support and "
        f"its confidence are each off by at most {WIDE_TOLERANCE} of the value that one expects from that rule."
    )


def _exam_parts(work: Working) -> list[AnyPart]:
    """Only tables with no frequent triple will do, since one has too many rules."""
    run = work.run
    if not run.expected or len(run.strong) > MOST_STRONG_RULES or any(len(items) > 2 for items in run.itemsets):
        return []
    splits = list(run.expected)
    return [ExpectedSupport(splits[0]), ExpectedConfidence(splits[-1]), RedundantRules(), ReportedRules()]


REDUNDANT = Trap("redundant", "a strong rule that is redundant", lambda work: bool(work.run.redundant))
UNEXPECTED = Trap(
    "unexpected",
    "a rule that has a strong rule above it, and still is not redundant",
    lambda work: len(work.run.redundant) < len(work.run.expected),
)

EXERCISES = Exercises(
    [Frequent, ExpectedSupport, ExpectedConfidence, RedundantRules, ReportedRules],
    DRILLS,
    exam=ExamQuestion(_instructions, _exam_parts, [REDUNDANT, UNEXPECTED], draw=_with_a_few_strong_rules),
)
