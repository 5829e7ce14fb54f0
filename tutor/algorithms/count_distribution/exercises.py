"""Its parts, mistakes, drills and exam question."""

from dataclasses import replace

from tutor.algorithms.apriori.exercises import AS_TAUGHT, EXAM, INSTRUCTIONS, LEVEL_MISTAKES, Candidates, FrequentLevel
from tutor.assessment.exercises import Exercises

TWO_SITES = "Site 1 has the first half of the table, with the middle row if there is one, and site 2 the rest."

EXERCISES = Exercises(
    [Candidates, FrequentLevel],
    mistakes=LEVEL_MISTAKES,
    exam=replace(EXAM, instructions=f"{INSTRUCTIONS} {TWO_SITES}", settings={**AS_TAUGHT, "sites": "2"}),
)
