"""The parts, mistakes, drills and exam question on cross-level rules."""

from dataclasses import replace
from random import Random

from tutor.assessment.exercises import Drill, Exercises
from tutor.assessment.mistakes import Mistake
from tutor.assessment.parts import AnyPart, Part
from tutor.assessment.random_problems import Size, random_baskets
from tutor.assessment.subjects import AN_ITEM
from tutor.assessment.working import Working
from tutor.patterns.itemsets import Item
from tutor.text.words import braces, listing
from tutor.toolkit.base import Problem
from tutor.toolkit.levelwise_events import Weighed
from tutor.trace.asking import Form

PARENT = "P"


class ParentCount(Part[Item]):
    name = "parent"
    form = Form.COUNT
    about = AN_ITEM
    shown_by = Weighed

    def rework(self, work: Working) -> int:
        return work.database.count((self.subject,))

    def event_subject(self) -> str:
        return braces([self.subject])


PARENT_AS_SUM = Mistake(
    "parent-as-sum",
    "a parent's support as the sum of its children's",
    "The children's counts were added up. A transaction with two of them counts once for their parent.",
    {
        ParentCount: lambda work, part: sum(
            work.database.item_counts[child] for child in children_of_parent(work.problem)
        )
    },
)


def with_one_parent(size: Size, chance: Random) -> Problem | None:
    problem = random_baskets(size, chance)
    if problem is None:
        return None
    items = problem.database.items
    children = chance.sample(items, min(chance.choice((2, 3)), len(items) - 1))
    return replace(
        problem, facts={"taxonomy": {item: PARENT if item in children else None for item in (*items, PARENT)}}
    )


def children_of_parent(problem: Problem) -> list[Item]:
    return [item for item, parent in problem.facts["taxonomy"].items() if parent == PARENT]


def parent_in_words(work: Working, part: AnyPart) -> str:
    return f"{PARENT} is the parent of {listing(children_of_parent(work.problem))}."


DRILL = Drill(
    "hierarchies",
    ParentCount(PARENT),
    "What is the support count of {}?",
    "Count the transactions that hold at least one of its children.",
    [PARENT_AS_SUM],
    draw=with_one_parent,
    facts=parent_in_words,
    states_thresholds=False,
)

EXERCISES = Exercises(drills=[DRILL])
