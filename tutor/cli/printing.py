"""The commands that print a run. Each imports only the export that it needs."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace

from tutor.algorithms.catalog import find_algorithm
from tutor.cli.progress import progress_line
from tutor.cli.requests import (
    Asked,
    record_with_progress,
    request_for_file,
    request_from,
    settings_from,
    threshold_note,
)
from tutor.cli.streams import tell, text_width
from tutor.course.request import Request
from tutor.course.run import Run
from tutor.patterns.database import Database
from tutor.render.glyphs import Glyphs
from tutor.text.errors import InputError
from tutor.toolkit.settings import check_settings
from tutor.trace.events import Level
from tutor.trace.recorder import TooLargeError, Trace


def trace(arguments: Namespace) -> Iterable[str]:
    from tutor.export.steps import steps_as_jsonl, steps_as_text

    run = _recorded(request_from(arguments), arguments)
    detail = Level[arguments.detail.upper()]
    if arguments.format == "html":
        from tutor.export.web_player import steps_as_html

        return [steps_as_html(run, detail)]
    if arguments.format == "jsonl":
        return steps_as_jsonl(run, detail)
    return steps_as_text(run, detail, Glyphs(arguments.ascii), text_width(arguments))


def solve(arguments: Namespace) -> Iterable[str] | bytes:
    if arguments.format in ("md", "html", "pdf"):
        return _handout(arguments)
    from tutor.export.solution import solution_as_json, solution_as_text

    run = _recorded(request_from(arguments), arguments)
    match arguments.format:
        case "json":
            return [solution_as_json(run)]
        case "answers":
            from tutor.assessment.homework import model_answer
            from tutor.quiz.tasks import task_of

            return model_answer(task_of(run))
    return solution_as_text(run, Glyphs(arguments.ascii), text_width(arguments))


def _handout(arguments: Namespace) -> Iterable[str] | bytes:
    from tutor.export.markdown import as_markdown
    from tutor.export.pdf import Printer
    from tutor.export.solution import solution_as_document
    from tutor.export.web import as_html

    if arguments.format == "pdf" and arguments.output in (None, "-") and sys.stdout.isatty():
        raise InputError("A PDF cannot be shown in the terminal. Name a file for it, as in -o solution.pdf.")
    printer = Printer() if arguments.format == "pdf" else None  # a missing library need not wait for the run
    run = _recorded(request_from(arguments), arguments)
    document = solution_as_document(run, can_draw=arguments.format != "md")
    if printer:
        return printer.pdf(document)
    return as_markdown(document) if arguments.format == "md" else [as_html(document)]


def why(arguments: Namespace) -> Iterable[str]:
    from tutor.course.why import Question, story_of
    from tutor.export.story import story_as_json, story_as_text
    from tutor.patterns.typed import parse_itemset, parse_rule

    def question(database: Database) -> Question:
        if arguments.rule is None:
            return parse_itemset(arguments.itemset, database)
        return parse_rule(arguments.rule, database)

    asked = request_from(arguments)
    if find_algorithm(asked.request.algorithm).finds_all:
        question(asked.request.database)  # a slip need not wait for the run
    run = record_with_progress(asked.request)
    story = story_of(question(run.database), run)
    tell([*asked.notes, threshold_note(run.problem)], arguments)
    return [story_as_json(story)] if arguments.format == "json" else story_as_text(story, Glyphs(arguments.ascii))


def compare(arguments: Namespace) -> Iterable[str]:
    from tutor.algorithms.comparison import comparable, run_alone
    from tutor.export.comparison import comparison_as_json, comparison_as_text

    names = (
        comparable() if arguments.algorithms == ["all"] else list(dict.fromkeys(map(str.lower, arguments.algorithms)))
    )
    known = {setting.key: setting for name in names for setting in find_algorithm(name).settings}
    if len(names) < 2:
        raise InputError("Name at least two different algorithms, or all.")
    settings = settings_from(arguments.set)
    check_settings(settings, known, "These algorithms have")
    request, notes = request_for_file(
        Request(names[0], Database([]), "", arguments.min_support, arguments.min_confidence), arguments
    )
    problem = replace(request.problem(), settings=settings)
    everyone = []
    for name in names:
        try:
            with progress_line(name) as show:
                everyone.append(run_alone(name, problem, Trace(lambda trace: show(trace.progress)))[1])
        except TooLargeError as error:
            raise InputError(f"{name}: {error}") from None
    tell([*notes, threshold_note(problem)], arguments)
    if arguments.format == "json":
        return [comparison_as_json(everyone, problem)]
    return comparison_as_text(everyone, Glyphs(arguments.ascii), text_width(arguments))


def _recorded(asked: Asked, arguments: Namespace) -> Run:
    run = record_with_progress(asked.request)
    notes = [*asked.notes, threshold_note(run.problem)]
    if not run.itemsets and arguments.format != "text":
        notes.append(run.trace[len(run.trace)].event.narrate())
    tell(notes, arguments)
    return run
