"""Between a recorded run and the task of answering it."""

from collections.abc import Collection

from tutor.algorithms.syllabi import syllabus_of
from tutor.assessment.marking import Verdict
from tutor.assessment.task import Task
from tutor.course.request import Request
from tutor.course.run import Run
from tutor.course.why import story_of
from tutor.patterns.itemsets import Itemset
from tutor.patterns.rules import Split
from tutor.patterns.thresholds import exact_percent
from tutor.toolkit.base import Problem


def task_of(run: Run, fixed: Collection[str] = ()) -> Task:
    return Task(syllabus_of(run.request.algorithm), run.problem, fixed, run.algorithm)


def request_for(algorithm: str, problem: Problem, source: str) -> Request:
    confidence = None if problem.min_confidence is None else exact_percent(problem.min_confidence)
    return Request(
        algorithm,
        problem.database,
        source,
        problem.min_support.text,
        confidence,
        problem.settings,
        None,
        problem.facts,
    )


def step_showing(verdict: Verdict, run: Run) -> int:
    """The step that shows where an answer went wrong."""

    def story(about: Itemset | Split) -> list[int]:
        return [step for step, _ in story_of(about, run).moments if step]

    return verdict.part.step_showing(run.trace, verdict.difference, story) or len(run.trace)
