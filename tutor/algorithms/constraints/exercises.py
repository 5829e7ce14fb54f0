"""The parts, mistakes, drills and exam question on constraints."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from tutor.algorithms.constraints import events
from tutor.assessment.exercises import Drill, Exercises
from tutor.assessment.mistakes import Mistake
from tutor.assessment.parts import AnyPart, Part
from tutor.assessment.random_problems import Size, random_baskets
from tutor.assessment.subjects import A_NAME
from tutor.assessment.working import Working
from tutor.patterns.itemsets import Counts
from tutor.toolkit.base import Problem
from tutor.trace.asking import Form


class WantedSets(Part[str]):
    name = "wanted"
    form = Form.COUNTED_SETS
    about = A_NAME
    shown_by = events.Saved

    def rework(self, work: Working) -> Counts:
        found: Counts = work.run.itemsets
        return found


def _pruned_from_the_start(work: Working, part: WantedSets) -> Counts:
    (constraint,) = work.run.constraints
    return {items: n for items, n in part.rework(work).items() if all(constraint.holds([item]) for item in items)}


MONOTONE_PRUNED = Mistake(
    "monotone-pruned",
    "a monotone constraint used to prune",
    "Sets were dropped because a subset fails the constraint. A sum that is too low can still grow, so keep them.",
    {WantedSets: _pruned_from_the_start},
)


def _with_prices(size: Size, chance: Random) -> Problem | None:
    problem = random_baskets(size, chance)
    if problem is None:
        return None
    prices = zip(problem.database.items, chance.sample(range(1, 10), 9), strict=False)
    facts = {"prices": {item.casefold(): Fraction(price) for item, price in prices}}
    return replace(problem, facts=facts, settings={"where": f"sum ≥ {chance.randint(6, 9)}"})


def _prices_in_words(work: Working, part: AnyPart) -> str:
    prices = work.problem.facts["prices"]
    return f"Prices: {', '.join(f'{item} {prices[item.casefold()]}' for item in work.problem.database.items)}."


DRILL = Drill(
    "constraints",
    lambda work, chance: WantedSets(work.problem.settings["where"]),
    "Which frequent itemsets meet the constraint {}?",
    "Find all the frequent itemsets first: this constraint cannot prune.",
    [MONOTONE_PRUNED],
    draw=_with_prices,
    facts=_prices_in_words,
)

EXERCISES = Exercises(drills=[DRILL])
