"""Its parts, mistakes, drills and exam question."""

from tutor.algorithms.apriori.exercises import STOPPED_EARLY
from tutor.assessment.exercises import ExamQuestion, Exercises

EXERCISES = Exercises(
    mistakes=[STOPPED_EARLY],
    exam=ExamQuestion(
        "Use FUP, and show your working. The last 3 transactions are new, and the others were mined before.",
        settings={"new": "3"},
    ),
)
