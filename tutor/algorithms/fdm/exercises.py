"""Its parts, mistakes, drills and exam question."""

from tutor.algorithms.apriori.exercises import STOPPED_EARLY
from tutor.algorithms.count_distribution.exercises import TWO_SITES
from tutor.assessment.exercises import ExamQuestion, Exercises

EXERCISES = Exercises(
    mistakes=[STOPPED_EARLY], exam=ExamQuestion(f"Use FDM, and show your working. {TWO_SITES}", settings={"sites": "2"})
)
