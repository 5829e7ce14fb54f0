"""The parts, mistakes, drills and exam question on redundant rules."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from tutor.algorithms.cross_level.exercises import PARENT, children_of_parent, parent_in_words, with_one_parent
from tutor.algorithms.redundancy.events import SupportExpected
from tutor.algorithms.redundancy.expectation import Expectation, expectations
from tutor.assessment.exercises import Drill, Exercises
from tutor.assessment.mistakes import Mistake
from tutor.assessment.parts import Part
from tutor.assessment.random_problems import Size
from tutor.assessment.subjects import A_RULE
from tutor.assessment.working import Working
from tutor.patterns.rules import Split
from tutor.patterns.taxonomy import Taxonomy
from tutor.patterns.thresholds import MinSupport
from tutor.toolkit.base import Problem
from tutor.trace.asking import Form


class ExpectedSupport(Part[Split]):
    name = "expected"
    form = Form.SHARE
    about = A_RULE
    shown_by = SupportExpected

    def expectation(self, work: Working) -> Expectation:
        """From the rule that has the parent of the left side."""
        run, split = work.runs.own, self.subject
        taxonomy = Taxonomy(work.problem.facts["taxonomy"], work.problem.database)
        above = Split(taxonomy.above[split.antecedent[0]][:1], split.consequent)
        return next(expectations(run.rule(split), {above: run.rule(above)}, taxonomy))

    def rework(self, work: Working) -> Fraction:
        return self.expectation(work).support

    def event_subject(self) -> str:
        return str(self.subject)


EXPECTED_UNSCALED = Mistake(
    "expected-unscaled",
    "the ancestor rule's support expected",
    "That is the support of the rule above. Multiply it by the share that the child has of its parent.",
    {ExpectedSupport: lambda work, part: part.expectation(work).above.support},
)


def _draw(size: Size, chance: Random) -> Problem | None:
    problem = with_one_parent(size, chance)
    return problem and replace(problem, min_support=MinSupport.parse("2"), min_confidence=Fraction(0))


def _rule_of_a_child(work: Working, chance: Random) -> ExpectedSupport | None:
    children, database = children_of_parent(work.problem), work.problem.database
    other = chance.choice([item for item in database.items if item not in children])
    split = Split((chance.choice(children),), (other,))
    return ExpectedSupport(split) if database.count(split.items) >= work.problem.min_count else None


DRILL = Drill(
    "hierarchies",
    _rule_of_a_child,
    "From that rule, what support would one expect of {}?",
    "Multiply that rule's support by the child's count divided by P's.",
    [EXPECTED_UNSCALED],
    draw=_draw,
    facts=lambda work, part: (
        f"{parent_in_words(work, part)} Take the rule {Split((PARENT,), part.subject.consequent)}."
    ),
    states_thresholds=False,
)

EXERCISES = Exercises(drills=[DRILL])
