"""Marks a part: right under some valid convention, or wrong, and then why."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, groupby, islice, permutations, product
from typing import Any, NamedTuple

from tutor.algorithms.apriori.levels import JOIN, PRUNE
from tutor.algorithms.partition.algorithm import parts_of
from tutor.assessment.answers import Difference, difference
from tutor.patterns.itemsets import Item, Itemset
from tutor.patterns.thresholds import MinSupport
from tutor.quiz.method import Convention, Method
from tutor.quiz.mistakes import MISTAKES, Mistake
from tutor.quiz.mistakes.base import ByHand
from tutor.quiz.owners import ANY_METHOD
from tutor.quiz.parts import Part
from tutor.text.errors import InputError
from tutor.toolkit.base import Problem
from tutor.toolkit.candidates import overlap_join
from tutor.toolkit.ordering import ORDER, TIES, by_count
from tutor.trace.recorder import TooLargeError

MOST_TIE_ORDERS = 24
FURTHEST_THRESHOLD = 2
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
    implied: Sequence[Any] = ()
    """For a wrong answer: what those parts, and any slip made once in them, lead to."""

    @property
    def explanation(self) -> str:
        if len(self.mistakes) == 1:
            return f"{self.difference} The mistake: {self.mistakes[0].name}. {self.mistakes[0].advice()}"
        each = " Or: ".join(f"{mistake.name}. {mistake.advice()}" for mistake in self.mistakes)
        return f"{self.difference}{f' Several mistakes give this answer. Either: {each}' * bool(each)}"


def own_convention(task: Task) -> Convention:
    """The one that the run itself follows."""
    database, settings = task.problem.database, task.problem.settings
    chosen = list(map(database.find, ORDER.read(settings)))
    order = by_count(database, database.item_counts, TIES.read(settings), chosen, rising=_is_rarest_first(task))
    return Convention(
        overlap=JOIN.read(settings) is overlap_join,
        prune=PRUNE.read(settings),
        order=tuple(order),
        hashed=task.algorithm == "dhp",
        removed=task.removed,
        extended=task.algorithm == "ais",
    )


def _is_rarest_first(task: Task) -> bool:
    return task.algorithm.endswith("projection")


def conventions(task: Task, part: Part, answers: Answers) -> Iterator[Convention]:
    own = own_convention(task)
    is_ordered = part.kind in ORDERED or (part.kind == "frequent" and task.algorithm == "fp-growth")
    if is_ordered and not {"ties", "order"} & set(task.fixed):
        yield from (own._replace(order=order) for order in _tie_orders(task, own.order, answers))
        return
    yield own
    if part.kind == "C" and part.subject > 2 and not own.extended:
        joins = [own.overlap] if "join" in task.fixed else [False, True]
        prunes = [own.prune] if "prune" in task.fixed else [True, False]
        for overlap, prune in product(joins, prunes):
            yield own._replace(overlap=overlap, prune=prune)
            yield own._replace(overlap=overlap, prune=prune, removed=frozenset())
    elif part.kind in ("L", "frequent"):
        yield own._replace(removed=frozenset())


def _tie_orders(task: Task, usual: tuple[Item, ...], answers: Answers) -> Iterator[tuple[Item, ...]]:
    """Several parts must keep to one order, the one that they show. A part on its own may follow any."""
    problem = task.problem
    counts = problem.database.item_counts

    def by_counts(items: Iterable[Item]) -> tuple[Item, ...]:
        return tuple(sorted(items, key=counts.__getitem__, reverse=not _is_rarest_first(task)))

    def agrees(order: tuple[Item, ...], pairs: Iterable[tuple[Item, Item]]) -> bool:
        place = {item: place for place, item in enumerate(order)}
        return all(place[earlier] <= place[later] for earlier, later in pairs)

    pairs = set(_shown_before(answers, problem))
    tied = {(a, b) for a, b in pairs if counts[a] == counts[b] and a != b}
    shown = by_counts(usual)
    if not agrees(shown, tied):
        graph = TopologicalSorter[Item]({item: [] for item in shown})
        for earlier, later in sorted(tied):
            graph.add(later, earlier)
        with suppress(CycleError):
            shown = by_counts(graph.static_order())
    yield shown
    is_alone = sum(part.kind in ORDERED for part in answers) <= 1 and Part("order") not in answers
    if is_alone or agrees(usual, pairs):  # a lesson may set an order that does not go by count
        yield usual
    if is_alone and len(problem.database) <= MOST_ROWS_BY_HAND:
        ties = [list(tie) for _, tie in groupby(by_counts(problem.database.items), key=counts.__getitem__)]
        most = (MOST_TIE_ORDERS if counts[tie[0]] >= problem.min_count else 1 for tie in ties)
        ways = (list(islice(permutations(tie), limit)) for tie, limit in zip(ties, most, strict=True))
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


class Slip(NamedTuple):
    """A decision that is made once, and then shows in every later part: a mistake, or just another threshold."""

    method: type[Method]
    min_count: int | None


class Marker:
    """Marks one student's parts, which must be taken in their turn."""

    def __init__(self, task: Task, answers: Answers) -> None:
        self.task = task
        self.answers = dict(answers)
        self._right: dict[Convention, Method] = {}
        self._slips: dict[Part, list[Slip]] = {}

    def withdraw(self, part: Part) -> None:
        """For an answer that turns out to be misread, so that nothing is taken to follow from it."""
        del self.answers[part]
        self._slips.pop(part, None)

    def mark(self, part: Part) -> Verdict:
        task = self.task
        if task.results is not None and part in task.results:
            return Verdict(part, self._difference(part, task.results[part]), task.results[part])
        valid: list[Convention] = []
        tried = []
        for convention in conventions(task, part, self.answers):
            if convention in valid:
                continue
            valid.append(convention)
            try:
                expected = self._right.setdefault(convention, Method(task.problem, convention)).work_out(part)
            except ZeroDivisionError:
                raise InputError(f"{part} is undefined, since one side is in no transaction.") from None
            found = self._difference(part, expected)
            if not found:
                return Verdict(part, found, expected, _described(convention, part, task.problem))
            tried.append((found, expected))
        found, expected = min(tried, key=lambda attempt: attempt[0].size())
        return self._explained(Verdict(part, found, expected), valid)

    def _explained(self, verdict: Verdict, valid: Sequence[Convention]) -> Verdict:
        part = verdict.part
        earlier = {other: answer for other, answer in self.answers.items() if other.turn < part.turn}

        def results_of(kind: type[Method], problem: Problem = self.task.problem) -> Iterator[Any]:
            with suppress(TooLargeError, ZeroDivisionError):
                for convention in valid:
                    method = kind(problem, convention, earlier)
                    if isinstance(method, Mistake):
                        method.answer = self.answers[part]
                    for variant in method.variants():
                        yield from variant.follow_through(part)

        def has_the_answer(results: Iterable[Any]) -> bool:
            return any(not self._difference(part, result) for result in results)

        slips = dict.fromkeys(slip for made in self._slips.values() for slip in made)
        implied = list(results_of(Method)) if earlier else []
        implied += [result for kind, count in slips for result in results_of(kind, self._problem_at(count))]
        if has_the_answer(implied):
            return verdict._replace(follows=True, implied=implied)
        mistakes = tuple(kind for kind in possible_mistakes(self.task, part) if has_the_answer(results_of(kind)))
        self._slips[part] = [Slip(mistake, None) for mistake in mistakes if mistake.is_made_once]
        if any(part.turn < other.turn for other in self.answers):
            counts = (n for n in self._other_counts() if has_the_answer(results_of(ByHand, self._problem_at(n))))
            self._slips[part] += [Slip(ByHand, count) for count in counts]
        return verdict._replace(mistakes=mistakes, implied=implied)

    def _other_counts(self) -> list[int]:
        """The thresholds that a student may have taken, for whatever reason."""
        right, rows = self.task.problem.min_count, len(self.task.problem.database)
        near = range(max(right - FURTHEST_THRESHOLD, 1), min(right + FURTHEST_THRESHOLD, rows) + 1)
        return [count for count in near if count != right and rows <= MOST_ROWS_BY_HAND]

    def _problem_at(self, count: int | None) -> Problem:
        problem = self.task.problem
        return problem if count is None else replace(problem, min_support=MinSupport(count, str(count)))

    def _difference(self, part: Part, expected: Any) -> Difference:
        return difference(self.answers[part], expected, part.form, rows_under(part, self.task.problem))


def mark(task: Task, part: Part, answer: Any) -> Verdict:
    """A part on its own."""
    return Marker(task, {part: answer}).mark(part)


def rows_under(part: Part, problem: Problem) -> int:
    """How many transactions a support in this part is a fraction of."""
    parts = parts_of(problem) if part.kind == "FP" else []
    return len(parts[part.subject - 1]) if parts and part.subject <= len(parts) else len(problem.database)


def possible_mistakes(task: Task, part: Part) -> Iterator[type[Mistake]]:
    """A slip in one algorithm's method is no explanation of another's answer."""
    if len(task.problem.database) > MOST_ROWS_BY_HAND:
        return
    # Where any method will do, a part such as L2 shows which one was used.
    algorithm = "apriori" if task.algorithm in ANY_METHOD and part.size else task.algorithm
    for mistake in MISTAKES.values():
        if part.kind in mistake.parts and (mistake.algorithms is None or algorithm in mistake.algorithms):
            yield mistake


def _described(convention: Convention, part: Part, problem: Problem) -> str:
    if part.kind == "C" and part.subject > 2 and not convention.extended:
        return (
            f"the {'overlap' if convention.overlap else 'prefix'} join {'with' if convention.prune else 'without'} "
            "the subset prune"
        )
    order = Method(problem, convention).order() if part.kind in ORDERED else ()
    has_ties = len({problem.database.item_counts[item] for item in order}) < len(order)
    return f"the item order {', '.join(order)}" if has_ties else ""
