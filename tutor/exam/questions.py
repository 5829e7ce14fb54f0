"""What an exam asks about each algorithm, with every convention stated."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tutor.algorithms.catalog import find_algorithm
from tutor.algorithms.dhp.algorithm import hasher_for
from tutor.course.request import Request
from tutor.quiz.marking import Task, own_convention
from tutor.quiz.method import Method
from tutor.quiz.parts import Part
from tutor.text.words import braces


class Question(NamedTuple):
    request: Request
    marks: Mapping[Part, int]

    @property
    def title(self) -> str:
        return find_algorithm(self.request.algorithm).title

    @property
    def task(self) -> Task:
        return Task(self.request.algorithm, self.request.problem(), self.request.settings)

    def method(self, own: Mapping[Part, Any] | None = None) -> Method:
        task = self.task
        return Method(task.problem, own_convention(task), own)

    @property
    def instructions(self) -> str:
        request, problem = self.request, self.request.problem()
        text = f"An itemset is frequent if at least {request.min_support} of the transactions hold it. "
        if request.min_confidence:
            text += f"A rule is strong if it is frequent and its confidence is at least {request.min_confidence}. "
        numbers = hasher_for(problem).numbers if request.algorithm == "dhp" else {}
        numbering = ", ".join(f"{item} = {number}" for item, number in numbers.items())
        return text + exercise_for(request.algorithm).instructions.format(title=self.title, numbering=numbering)


class Exercise(NamedTuple):
    instructions: str
    parts: Callable[[Method], list[Part]]
    traps: tuple[str, ...] = ("threshold",)
    """Those that it holds unless the instructor picks others."""
    settings: Mapping[str, str] = {}
    measures: tuple[str, ...] = ()
    """Each is asked of one itemset or rule."""


class Wording(NamedTuple):
    """`{}` is the part's subject."""

    text: str
    marks: int = 2
    needs_figures: bool = False


WORDINGS = {
    "buckets": Wording("The counts of buckets 0 to 6."),
    "C": Wording("The candidates of {} items that the scan counts."),
    "L": Wording("The frequent {}-itemsets, with their counts.", needs_figures=True),
    "order": Wording("The items of the header table, in order."),
    "tree": Wording("The FP-tree, with the count of each node.", 4, needs_figures=True),
    "base": Wording("The conditional pattern base of {}, with its counts.", needs_figures=True),
    "tids": Wording("The TID list of {}."),
    "FP": Wording("The itemsets that are frequent within part {}, with their counts there.", 3, needs_figures=True),
    "frequent": Wording("Every frequent itemset, with its count.", 4, needs_figures=True),
    "closed": Wording("The closed frequent itemsets."),
    "maximal": Wording("The maximal frequent itemsets."),
    "support": Wording("The support count of {}.", 1),
    "confidence": Wording("The confidence of {}.", 1),
    "lift": Wording("The lift of {}, to two decimals."),
    "rules": Wording("Every strong rule, with its confidence. Either side may have several items.", 4, True),
    "misleading": Wording("The misleading rules: those that are strong, but have a lift below 1."),
}


def wording_of(part: Part) -> str:
    return WORDINGS[part.kind].text.format(braces(part.subject) if type(part.subject) is tuple else part.subject)


def _levels(right: Method) -> list[Part]:
    return [Part("L", 1), Part("C", 2), Part("L", 2), Part("C", 3), Part("L", 3)]


def _tree(right: Method) -> list[Part]:
    return [Part("order"), Part("tree"), *(Part("base", item) for item in sorted(right.order()[-2:])), Part("frequent")]


def _lists(right: Method) -> list[Part]:
    triple = next(iter(right.own_level(3)), right.database.items[:3])
    return [*(Part("tids", items) for items in (triple[:2], triple[::2], triple)), Part("frequent")]


def _frequent(right: Method) -> list[Part]:
    return [Part("frequent")]


_TWO_SITES = "Site 1 has the first half of the table, with the middle row if there is one, and site 2 the rest."
_LEVELWISE = Exercise(
    "Use {title}. Keep the items of a set in alphabetical order. Join two itemsets only if they differ in their last "
    "item alone, and then prune each candidate that has an infrequent subset.",
    _levels,
    ("pruned", "survivor", "threshold"),
    {"join": "prefix", "prune": "on"},
)
_EXERCISES = {
    **dict.fromkeys(("apriori", "apriori-tid", "hash-tree", "transaction-reduction"), _LEVELWISE),
    "count-distribution": _LEVELWISE._replace(
        instructions=f"{_LEVELWISE.instructions} {_TWO_SITES}", settings={**_LEVELWISE.settings, "sites": "2"}
    ),
    "fdm": Exercise(f"Use FDM, and show your working. {_TWO_SITES}", _frequent, settings={"sites": "2"}),
    "fup": Exercise(
        "Use FUP, and show your working. The last 3 transactions are new, and the others were mined before.",
        _frequent,
        settings={"new": "3"},
    ),
    "dhp": Exercise(
        "Use DHP. Number the items {numbering}. Scan 1 hashes each pair of each transaction to bucket (10x + y) mod 7, "
        "where x < y. A pair is a candidate if both its items are frequent and its bucket reaches the threshold.",
        lambda right: [Part("buckets"), *_levels(right)[:3]],
    ),
    "fp-growth": Exercise(
        "Use FP-growth. Order the frequent items by falling count, and those with equal counts alphabetically.",
        _tree,
        ("tie", "threshold"),
        {"ties": "name"},
    ),
    "eclat": Exercise("Use Eclat, with TID lists.", _lists),
    "partition": Exercise(
        "Use Partition. Part 1 is the first half of the table and part 2 the second. Within a part, the same share "
        "of that part's transactions makes an itemset frequent.",
        lambda right: [Part("FP", 1), Part("FP", 2), Part("frequent")],
        settings={"parts": "2"},
    ),
    "closed-maximal": Exercise("", lambda right: [Part("frequent"), Part("closed"), Part("maximal")]),
    "rules": Exercise("", _frequent, ("low-lift", "threshold")),
    "support-confidence": Exercise("", _frequent, ("low-lift",), measures=("support", "confidence", "lift")),
}


def exercise_for(algorithm: str) -> Exercise:
    return _EXERCISES.get(algorithm, Exercise("Use {title}, and show your working.", _frequent))
