"""The parts, mistakes, drills and exam question on bins and distance-based rules."""

from dataclasses import replace
from random import Random

from tutor.algorithms.distance_based import events
from tutor.assessment.exercises import Drill, Exercises
from tutor.assessment.mistakes import Mistake
from tutor.assessment.parts import Part
from tutor.assessment.random_problems import Size, random_baskets
from tutor.assessment.subjects import A_NAME
from tutor.assessment.working import Working
from tutor.patterns.database import Database
from tutor.toolkit.base import Problem
from tutor.trace.asking import Form


class BinCounts(Part[str]):
    name = "bins"
    form = Form.NUMBERS
    about = A_NAME
    shown_by = events.BinsCut

    def rework(self, work: Working) -> tuple[int, ...]:
        run = work.run
        return tuple(interval.count(run.columns[0].known()) for interval in run.bins[self.subject])

    def event_subject(self) -> str:
        return self.subject


def _the_other_bins(work: Working, part: BinCounts) -> tuple[int, ...]:
    return BinCounts("equi-depth" if part.subject == "equi-width" else "equi-width").rework(work)


WIDTH_DEPTH_SWAPPED = Mistake(
    "width-depth-swapped",
    "equi-width and equi-depth swapped",
    "Equi-width bins have the same span, whatever they hold. Equi-depth bins hold the same number of values.",
    {BinCounts: _the_other_bins},
)


def _prices(size: Size, chance: Random) -> Problem | None:
    """The least value is in the first of three bins of 10 and the greatest in the last, and none is on a border."""
    problem = random_baskets(size, chance)
    if problem is None:
        return None
    rows = 6 if len(problem.database) < 8 else 9
    inner = [value for value in range(3, 28) if value % 10]
    values = [chance.choice((1, 2)), *chance.sample(inner, rows - 2), chance.choice((28, 29))]
    database = Database([[f"price={value}"] for value in chance.sample(values, rows)])
    return replace(problem, database=database, settings={"width": "10", "depth": str(rows // 3)})


DRILL = Drill(
    "binning",
    lambda work, chance: BinCounts(chance.choice(("equi-width", "equi-depth"))),
    "How many values are in each bin, if the bins are {}?",
    "Width is a bin's span, and depth is how many values it holds.",
    [WIDTH_DEPTH_SWAPPED],
    draw=_prices,
    facts="Cut the prices, from 0 to 30, into three bins.",
    states_thresholds=False,
)

EXERCISES = Exercises(drills=[DRILL])
