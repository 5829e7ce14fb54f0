"""Its parts, mistakes, drills and exam question."""

from tutor.algorithms.apriori.exercises import MISTAKES_IF_USED
from tutor.assessment.exercises import Exercises
from tutor.assessment.parts import Frequent

EXERCISES = Exercises([Frequent], mistakes=MISTAKES_IF_USED, takes_any_method=True)
