"""The step of a run that shows where an answer went wrong."""

from tutor.course.run import Run
from tutor.course.why import story_of
from tutor.patterns.rules import Split
from tutor.quiz.marking import Verdict
from tutor.text.words import braces


def step_showing(verdict: Verdict, run: Run) -> int:
    part, found = verdict.part, verdict.difference
    keys = [*found.extra, *found.missing, *(entry[0] for entry in found.miscounted)]
    if part.kind == "tree" and (step := _first_node(run, keys)):
        return step
    landmarks = {
        "buckets": ("HashScanEnded", ""),
        "order": ("Ordered", ""),
        "tree": ("TreeBuilt", ""),
        "base": ("BaseFound", braces([str(part.subject)])),
        "parent": ("Weighed", braces([str(part.subject)])),
        "expected": ("SupportExpected", str(part.subject)),
        "bins": ("BinsCut", str(part.subject)),
        "wanted": ("Saved", ""),
        "FP": ("PartRead", f"P{part.subject}"),
    }
    if part.kind in landmarks:
        return next(run.trace.find(*landmarks[part.kind]), len(run.trace))
    about = (
        part.subject
        if isinstance(part.subject, tuple) and not (part.kind == "rules" and keys)
        else next(iter(keys), None)
    )
    if part.kind == "support" and isinstance(about, Split):
        about = about.items
    steps = [step for step, _ in story_of(about, run).moments if step] if about else []
    if part.kind == "C" and found.missing and not found.extra:
        steps = steps[:1]
    return steps[-1] if steps else len(run.trace)


def _first_node(run: Run, paths: list[object]) -> int | None:
    nodes = ((number, getattr(step.event, "node", None)) for number, step in enumerate(run.trace.steps, 1))
    return next((number for number, node in nodes if node and node.path() in paths), None)
