"""Records a whole run: the lesson's pages, the algorithm, the rules and the result."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from string import Template

from tutor.algorithms.base import Algorithm, Problem
from tutor.algorithms.catalog import find_algorithm
from tutor.algorithms.rule_generation import CONFIDENCE, RULE, SUPPORT, RuleTested, generate_rules
from tutor.algorithms.tables import COUNT, ITEMSET, CountTable, database_table, support_column
from tutor.course.events import Finished, PageShown, Started
from tutor.course.landmarks import step_at
from tutor.course.lesson import Lesson, LessonError, Page, Remark
from tutor.course.request import Request
from tutor.data.errors import InputError
from tutor.data.itemsets import Counts, level_order
from tutor.data.memory import collector_paused
from tutor.data.rules import Rule, Split, ranked
from tutor.data.words import listing
from tutor.trace.panels import Panel, Prose
from tutor.trace.recorder import Note, Trace
from tutor.trace.table import Table


@dataclass(frozen=True)
class Run:
    request: Request
    problem: Problem
    algorithm: Algorithm
    trace: Trace
    itemsets: Counts
    rules: list[Rule]

    @property
    def title(self) -> str:
        return self.request.lesson.title if self.request.lesson else self.algorithm.title


def record(request: Request, watcher: Callable[[Trace], None] | None = None) -> Run:
    """`watcher` is called now and then during a long recording, and may raise to cancel it."""
    problem, lesson, trace = request.problem(), request.lesson, Trace(watcher)
    with collector_paused():
        rows = database_table(trace, problem.database)
        algorithm = find_algorithm(request.algorithm)(problem, trace, rows)
        for name in algorithm.costs:
            trace.cost(name, 0)
        _introduce(trace, problem, lesson, rows)

        trace.follow(algorithm.code)
        found = algorithm.run()

        rules = []
        if problem.min_confidence is not None:
            frequent: CountTable = Table(trace, "Frequent", ITEMSET, COUNT)
            frequent.fill(found)
            rules = ranked(generate_rules(trace, rows, frequent, problem.min_confidence))
        itemsets = {items: found[items] for items in sorted(found, key=level_order)}
        _conclude(trace, problem, itemsets, rules)

    if lesson and request.is_as_on_slides:
        if lesson.summary:
            _summarise(trace, lesson.summary, lesson.paper)
        for remark in lesson.remarks:
            attach(trace, lesson, remark)
    return Run(request, problem, algorithm, trace, itemsets, rules)


def _introduce(trace: Trace, problem: Problem, lesson: Lesson | None, rows: Panel) -> None:
    trace.phase("start")
    pages = lesson.introduction if lesson else []
    for number, page in enumerate(pages, 1):
        trace.show(rows, Prose(trace, page.title, page.text))
        trace.step(None, PageShown(page.title, page.text, number, len(pages)))
        trace.close()
    trace.follow(None)
    trace.show(rows)
    trace.step(None, Started(problem))


def _conclude(trace: Trace, problem: Problem, itemsets: Counts, rules: list[Rule]) -> None:
    trace.phase("result")
    trace.follow(None)
    trace.close()
    frequent: CountTable = Table(
        trace, "Frequent itemsets", ITEMSET, COUNT, support_column(problem.database), empty="none"
    )
    frequent.fill(itemsets)
    trace.show(frequent)
    closest = None
    if problem.min_confidence is not None:
        strong: Table[Split, Rule] = Table(trace, "Strong rules", RULE, SUPPORT, CONFIDENCE, empty="none")
        strong.fill({rule.split: rule for rule in rules})
        trace.show(frequent, strong)
        if not rules:
            closest = max((e.rule for e in trace.events(RuleTested)), key=lambda rule: rule.confidence, default=None)
    trace.step(None, Finished(problem, itemsets, len(rules), closest))


def _summarise(trace: Trace, summary: Page, paper: str) -> None:
    trace.phase("summary")
    text = summary.text + f"\n\n**Paper:** {paper}" * bool(paper)
    trace.show(Prose(trace, summary.title, text))
    trace.step(None, PageShown(summary.title, text, 0, 0))


def attach(trace: Trace, lesson: Lesson, remark: Remark) -> None:
    """`$count` in a remark stands for that field of its event, so its figures are the run's own."""
    try:
        number = step_at(trace, remark.event, remark.subject)
    except InputError as error:
        raise LessonError(lesson.file, remark.line, error) from None
    event, template = trace[number].event, Template(remark.text)
    every = {field.name: getattr(event, field.name) for field in fields(event)}  # type: ignore[arg-type]
    values = {name: value for name, value in every.items() if isinstance(value, int | str)}
    for name in set(template.get_identifiers()) - set(values):
        known = f"It has {listing([f'${known}' for known in values], room=200)}." if values else "It has none."
        raise LessonError(lesson.file, remark.line, f"{event.kind} has no figure ${name}. {known} Write $$ for a $.")
    trace.notes.setdefault(number, []).append(Note(template.safe_substitute(values), remark.is_erratum))
    if remark.is_erratum and event.judged():
        trace.flags[event.judged()] = number
