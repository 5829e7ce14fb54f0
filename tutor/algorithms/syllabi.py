"""Finds what can be asked about each algorithm, in the `exercises.py` of its folder."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from tutor.algorithms.catalog import all_algorithms, find_algorithm, package_of
from tutor.algorithms.textbook import FOR_BASKETS, FOR_WIDER_PROBLEMS
from tutor.assessment.drills import Target, targets_of
from tutor.assessment.exercises import Exercises
from tutor.assessment.mistakes import Mistake
from tutor.assessment.task import Syllabus


@cache
def syllabus_of(name: str) -> Syllabus:
    """With no exercises of its own, an algorithm is asked for its results."""
    algorithm = find_algorithm(name)
    module = f"{package_of(name)}.exercises"
    exercises = import_module(module).EXERCISES if find_spec(module) else Exercises()
    return Syllabus(name, algorithm, exercises, FOR_BASKETS if algorithm.finds_all else FOR_WIDER_PROBLEMS)


@cache
def all_targets() -> list[Target]:
    """Of every drill."""
    return [target for name in all_algorithms() for target in targets_of(syllabus_of(name))]


@cache
def all_mistakes() -> dict[str, Mistake]:
    return {mistake.id: mistake for name in all_algorithms() for mistake in syllabus_of(name).mistakes}
