"""Its parts, mistakes, drills and exam question."""

from tutor.algorithms.fp_growth.parts import RarestFirstOrder
from tutor.assessment.exercises import Exercises
from tutor.assessment.parts import Frequent

EXERCISES = Exercises([RarestFirstOrder, Frequent])
