"""Its parts, mistakes, drills and exam question."""

from tutor.algorithms.apriori.exercises import EXAM, LEVEL_MISTAKES, Candidates, FrequentLevel
from tutor.assessment.exercises import Exercises

EXERCISES = Exercises([Candidates, FrequentLevel], mistakes=LEVEL_MISTAKES, exam=EXAM)
