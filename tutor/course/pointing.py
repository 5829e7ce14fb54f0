"""The itemset or rule that a row or a node stands for."""

from collections.abc import Hashable

from tutor.course.why import Question
from tutor.patterns.itemsets import itemset
from tutor.patterns.rules import Split
from tutor.patterns.typed import written
from tutor.trace.frame import Frame
from tutor.trace.panels import Panel


def question_at(panel: Panel, key: Hashable, step: int) -> Question | None:
    if isinstance(key, Split):
        return key
    items = panel.items_of(key, step)
    return itemset((*panel.suffix, *items)) if items else None


def question_of_step(frame: Frame) -> Question | None:
    judged = frame.event.judged()
    return judged if isinstance(judged, Split) else next(iter(frame.event.itemsets()), None)


def as_typed(question: Question) -> str:
    return " -> ".join(map(written, question)) if isinstance(question, Split) else written(question)
