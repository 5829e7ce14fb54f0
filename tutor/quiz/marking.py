"""Marks one part: right under some valid convention, or wrong, and then why."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, groupby, islice, permutations, product
from typing import Any, NamedTuple

from tutor.algorithms.base import Problem
from tutor.algorithms.candidates import overlap_join
from tutor.algorithms.levelwise.apriori import JOIN, PRUNE
from tutor.algorithms.ordering import ORDER, TIES, by_count
from tutor.data.errors import InputError
from tutor.data.itemsets import Item, Itemset
from tutor.quiz.answers import Difference, difference
from tutor.quiz.method import Convention, Method
from tutor.quiz.mistakes import MISTAKES, Mistake
from tutor.quiz.parts import Part
from tutor.trace.recorder import TooLargeError

MOST_TIE_ORDERS = 24
MOST_ROWS_BY_HAND = 500
"""Above this, nobody made a mistake by hand, and redoing the work in every mistaken way would be slow."""
ORDERED = ("order", "tree", "base")
Answers = Mapping[Part, Any]


class Task(NamedTuple):
    algorithm: str
    problem: Problem
    fixed: Collection[str] = ()
    """The settings that the question states. Any valid choice of the others is right."""
    removed: frozenset[Itemset] = frozenset()
    """The candidates that DHP's later hash tables rule out, which an answer may leave in or take out."""
    results: Mapping[Part, Any] | None = None
    """For a wider problem: the run's own itemsets and rules, which no other method would give."""


class Verdict(NamedTuple):
    part: Part
    difference: Difference
    expected: Any
    convention: str = ""
    """The one that was recognised, where there is a choice."""
    mistakes: tuple[type[Mistake], ...] = ()
    follows: bool = False
    """Wrong, but right given the student's own earlier parts."""

    @property
    def explanation(self) -> str:
        if len(self.mistakes) == 1:
            return f"{self.difference} The mistake: {self.mistakes[0].name}. {self.mistakes[0].advice()}"
        each = " Or: ".join(f"{mistake.name}. {mistake.advice()}" for mistake in self.mistakes)
        return f"{self.difference}{f' Several mistakes give this answer. Either: {each}' * bool(each)}"


def own_convention(task: Task) -> Convention:
    """The one that the run itself follows."""
    database, settings = task.problem.database, task.problem.settings
    order = by_count(
        database, database.item_counts, TIES.read(settings), list(map(database.find, ORDER.read(settings)))
    )
    is_overlap = JOIN.read(settings) is overlap_join
    return Convention(is_overlap, PRUNE.read(settings), tuple(order), task.algorithm == "dhp", task.removed)


def conventions(task: Task, part: Part, answers: Answers) -> Iterator[Convention]:
    own = own_convention(task)
    is_ordered = part.kind in ORDERED or (part.kind == "frequent" and task.algorithm == "fp-growth")
    if is_ordered and not {"ties", "order"} & set(task.fixed):
        yield from (own._replace(order=order) for order in _tie_orders(task.problem, own.order, answers))
        return
    yield own
    if part.kind == "C" and part.subject > 2:
        joins = [own.overlap] if "join" in task.fixed else [False, True]
        prunes = [own.prune] if "prune" in task.fixed else [True, False]
        for overlap, prune in product(joins, prunes):
            yield own._replace(overlap=overlap, prune=prune)
            yield own._replace(overlap=overlap, prune=prune, removed=frozenset())
    elif part.kind in ("L", "frequent"):
        yield own._replace(removed=frozenset())


def _tie_orders(problem: Problem, usual: tuple[Item, ...], answers: Answers) -> Iterator[tuple[Item, ...]]:
    """Several parts must keep to one order, the one that they show. A part on its own may follow any."""
    counts = problem.database.item_counts
    ties = [list(tie) for _, tie in groupby(by_count(problem.database, counts, "name"), key=counts.__getitem__)]
    before = {(a, b) for a, b in _shown_before(answers, problem) if counts[a] == counts[b] and a != b}
    shown = tuple(sorted(usual, key=lambda item: -counts[item]))
    if any(shown.index(earlier) > shown.index(later) for earlier, later in before):
        graph = TopologicalSorter[Item]({item: [] for item in shown})
        for earlier, later in sorted(before):
            graph.add(later, earlier)
        with suppress(CycleError):
            shown = tuple(sorted(graph.static_order(), key=lambda item: -counts[item]))
    yield shown
    is_alone = sum(part.kind in ORDERED for part in answers) <= 1 and Part("order") not in answers
    if is_alone and len(problem.database) <= MOST_ROWS_BY_HAND:
        most = (MOST_TIE_ORDERS if counts[tie[0]] >= problem.min_count else 1 for tie in ties)
        ways = (list(islice(permutations(tie), limit)) for tie, limit in zip(ties, most, strict=True))
        yield usual
        yield from (sum(way, ()) for way in islice(product(*ways), MOST_TIE_ORDERS))


def _shown_before(answers: Answers, problem: Problem) -> Iterator[tuple[Item, Item]]:
    if Part("order") in answers:
        yield from combinations(answers[Part("order")], 2)
        return
    for part, answer in answers.items():
        if part.kind == "tree":
            yield from ((earlier, path[-1]) for path, _ in answer for earlier in path[:-1])
        elif part.kind == "base" and Part("tree") not in answers:
            above = dict.fromkeys(item for path, _ in answer for item in path)
            yield from ((item, part.subject) for item in above)
            others = (item for item in problem.database.items if item not in above)
            yield from ((part.subject, item) for item in others if problem.database.count((item, part.subject)))


def mark(task: Task, part: Part, answers: Answers, methods: dict[Convention, Method] | None = None) -> Verdict:
    """`methods` keeps what the right method has worked out, from one part to the next."""
    problem, given, methods = task.problem, answers[part], {} if methods is None else methods

    def against(method: Method) -> tuple[Difference, Any]:
        expected = method.work_out(part)
        return difference(given, expected, part.form, len(problem.database)), expected

    if task.results is not None and part in task.results:
        expected = task.results[part]
        return Verdict(part, difference(given, expected, part.form, len(problem.database)), expected)
    valid: list[Convention] = []
    tried = []
    for convention in conventions(task, part, answers):
        if convention in valid:
            continue
        valid.append(convention)
        try:
            found, expected = against(methods.setdefault(convention, Method(problem, convention)))
        except ZeroDivisionError:
            raise InputError(f"{part} is undefined, since one side is in no transaction.") from None
        if not found:
            return Verdict(part, found, expected, _described(convention, part, problem))
        tried.append((found, expected))
    found, expected = min(tried, key=lambda attempt: attempt[0].size())
    earlier = {other: answer for other, answer in answers.items() if other.turn < part.turn}

    def explains(kind: type[Method]) -> bool:
        with suppress(TooLargeError, ZeroDivisionError):
            for convention in valid:
                method = kind(problem, convention, earlier)
                if isinstance(method, Mistake):
                    method.answer = given
                if any(not against(variant)[0] for variant in method.variants()):
                    return True
        return False

    if earlier and explains(Method):
        return Verdict(part, found, expected, follows=True)
    return Verdict(part, found, expected, mistakes=tuple(filter(explains, possible_mistakes(task, part))))


def possible_mistakes(task: Task, part: Part) -> Iterator[type[Mistake]]:
    """A slip in one algorithm's method is no explanation of another's answer."""
    for mistake in MISTAKES.values() if len(task.problem.database) <= MOST_ROWS_BY_HAND else ():
        algorithm = {"mining": "fp-growth", "global": "partition"}.get(mistake.drill, task.algorithm)
        if part.kind in mistake.parts and task.algorithm == algorithm:
            yield mistake


def _described(convention: Convention, part: Part, problem: Problem) -> str:
    if part.kind == "C" and part.subject > 2:
        return (
            f"the {'overlap' if convention.overlap else 'prefix'} join {'with' if convention.prune else 'without'} "
            "the subset prune"
        )
    order = Method(problem, convention).order() if part.kind in ORDERED else ()
    has_ties = len({problem.database.item_counts[item] for item in order}) < len(order)
    return f"the item order {', '.join(order)}" * has_ties
