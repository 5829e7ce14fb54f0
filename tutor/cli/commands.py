"""What each command does. A command imports the screens or the exports only if it needs them."""

import json
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from tutor.algorithms.base import Problem
from tutor.algorithms.catalog import all_algorithms, find_algorithm
from tutor.algorithms.settings import check_settings
from tutor.cli.requests import Asked, UnclearError, request_for_file, request_from, settings_from
from tutor.cli.streams import claim_terminal, output, progress_line, record_with_progress, tell
from tutor.course.lesson import course
from tutor.course.request import Request, UnclearFile
from tutor.course.run import Run
from tutor.data.database import Database
from tutor.data.errors import InputError
from tutor.render.glyphs import Glyphs
from tutor.trace.events import Level
from tutor.trace.recorder import TooLargeError, Trace

if TYPE_CHECKING:
    from tutor.quiz.cards import QuizPlan


def run_command(arguments: Namespace) -> int:
    """Returns the exit code."""
    if arguments.version:
        from importlib.metadata import version

        print(f"rule-tutor {version('rule-tutor')}")
    elif arguments.command == "quiz":
        return _quiz(arguments)
    elif arguments.command in (None, "play") or (arguments.command == "check" and arguments.answers is None):
        return _open_screens(arguments, _subject(arguments) if arguments.command else None)
    else:
        with output(arguments.output, force=arguments.force) as stream:
            printers = {
                "list": _list,
                "trace": _trace,
                "solve": _solve,
                "why": _why,
                "compare": _compare,
                "progress": _progress,
            }
            lines, code = (
                _check(arguments) if arguments.command == "check" else (printers[arguments.command](arguments), 0)
            )
            stream.writelines(f"{line}\n" for line in lines)
        return code
    return 0


def _open_screens(arguments: Namespace, subject: "Run | Request | UnclearFile | QuizPlan | None") -> int:
    claim_terminal()
    from tutor.tui.app import Opening, TutorApp

    opening = Opening(subject)
    if arguments.command == "play":
        opening = Opening(subject, arguments.step, Level[arguments.detail.upper()], arguments.predict)
    elif arguments.command == "check":
        opening = Opening(subject, fixed=settings_from(arguments.set))
    app = TutorApp(opening, Glyphs(arguments.ascii), arguments.theme)
    app.run()
    return app.return_code or 0


def _quiz(arguments: Namespace) -> int:
    from tutor.cli.quiz import ask_in_lines
    from tutor.quiz.cards import QuizPlan, scope_of
    from tutor.quiz.progress import Progress

    plan = QuizPlan(
        arguments.name, arguments.difficulty, arguments.seed, arguments.count, arguments.exam, arguments.minutes
    )
    scope_of(plan.name)
    if sys.stdin.isatty() and sys.stdout.isatty():
        return _open_screens(arguments, plan)
    ask_in_lines(plan.cards(Progress().weights), Glyphs(arguments.ascii), plan.minutes if plan.is_exam else None)
    return 0


def _check(arguments: Namespace) -> tuple[Iterable[str], int]:
    from tutor.cli.check import check

    asked = request_from(arguments)
    run = record_with_progress(asked.request)
    report = check(run, arguments)
    tell([*asked.notes, _threshold_note(run.problem)], arguments)
    return report


def _progress(arguments: Namespace) -> Iterator[str]:
    from tutor.quiz.progress import Progress

    progress = Progress()
    if arguments.reset:
        aside = progress.reset()
        yield f"Progress was reset. What was saved is now in {aside}." if aside else "There is no progress to reset."
        return
    bookmarks, mastery = progress.bookmarks(), progress.mastery()
    yield progress.fault or f"Progress is kept in {progress.path}."
    yield from (
        f"  {name:<25}{'done' if mark.done else f'stopped at step {mark.step}'}" for name, mark in bookmarks.items()
    )
    yield from (f"  {topic:<25}{right} of the last {asked} right" for topic, (right, asked) in mastery.items())


def _threshold_note(problem: Problem) -> str:
    return f"min_sup: {problem.min_support.echo(len(problem.database))}"


def _subject(arguments: Namespace) -> Run | Request | UnclearFile:
    """In a terminal, what is missing or unclear is left for a screen to ask."""
    try:
        request, notes = request_from(arguments)
    except UnclearError as unclear:
        if sys.stdout.isatty():
            return unclear.file
        raise
    run = record_with_progress(request) if request.is_complete or not sys.stdout.isatty() else None
    if arguments.command == "check" and not sys.stdout.isatty():
        raise InputError("Name the homework file with --answers.")
    if run and arguments.command == "play" and not 1 <= arguments.step <= len(run.trace):
        raise InputError(f"There is no step {arguments.step}: this run has steps 1 to {len(run.trace)}.")
    tell(notes * sys.stdout.isatty(), arguments)
    return run or request


def _list(arguments: Namespace) -> Iterable[str]:
    entries = _algorithm_entries() if arguments.algorithms else _lesson_entries()
    if arguments.format == "json":
        return [json.dumps(entries, ensure_ascii=False)]
    return _algorithm_lines() if arguments.algorithms else _lesson_lines()


def _lesson_entries() -> list[dict[str, object]]:
    keys = ("id", "title", "chapter", "slides", "algorithm")
    return [{key: getattr(lesson, key) for key in keys} for lesson in course()]


def _algorithm_entries() -> list[dict[str, object]]:
    keys = ("key", "default", "choices", "meaning")
    return [
        {"id": name, "title": kind.title, "settings": [{key: getattr(s, key) for key in keys} for s in kind.settings]}
        for name, kind in all_algorithms().items()
    ]


def _lesson_lines() -> Iterator[str]:
    chapter = None
    for lesson in course():
        if chapter != (chapter := lesson.chapter):
            yield chapter
        yield f"  {lesson.id:<23}{lesson.title:<32}{lesson.slides}"


def _algorithm_lines() -> Iterator[str]:
    for name, kind in all_algorithms().items():
        yield f"{name:<25}{kind.title}"
        for setting in kind.settings:
            yield f"  {setting.key + '=' + ('|'.join(setting.choices) or setting.default):<22} {setting.meaning}"


def _trace(arguments: Namespace) -> Iterable[str]:
    from tutor.export.steps import steps_as_jsonl, steps_as_text

    run, detail = _recorded(request_from(arguments), arguments), Level[arguments.detail.upper()]
    if arguments.format == "jsonl":
        return steps_as_jsonl(run, detail)
    return steps_as_text(run, detail, Glyphs(arguments.ascii), _width(arguments))


def _solve(arguments: Namespace) -> Iterable[str]:
    from tutor.export.solution import solution_as_json, solution_as_text

    run = _recorded(request_from(arguments), arguments)
    if arguments.format == "json":
        return [solution_as_json(run)]
    if arguments.format == "answers":
        from tutor.quiz.homework import model_answer

        return model_answer(run)
    return solution_as_text(run, Glyphs(arguments.ascii), _width(arguments))


def _why(arguments: Namespace) -> Iterable[str]:
    from tutor.course.why import story_of
    from tutor.data.typed import parse_itemset, parse_rule
    from tutor.export.story import story_as_json, story_as_text

    asked = request_from(arguments)
    database = asked.request.database
    question = (
        parse_itemset(arguments.itemset, database) if arguments.rule is None else parse_rule(arguments.rule, database)
    )
    story = story_of(question, _recorded(asked, arguments))
    return [story_as_json(story)] if arguments.format == "json" else story_as_text(story, Glyphs(arguments.ascii))


def _compare(arguments: Namespace) -> Iterable[str]:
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
            with progress_line() as watcher:
                everyone.append(run_alone(name, problem, Trace(watcher))[1])
        except TooLargeError as error:
            raise InputError(f"{name}: {error}") from None
    tell([*notes, _threshold_note(problem)], arguments)
    if arguments.format == "json":
        return [comparison_as_json(everyone, problem)]
    return comparison_as_text(everyone, Glyphs(arguments.ascii), _width(arguments))


def _recorded(asked: Asked, arguments: Namespace) -> Run:
    run = record_with_progress(asked.request)
    notes = [*asked.notes, _threshold_note(run.problem)]
    if not run.itemsets and arguments.format != "text":
        notes.append(run.trace[len(run.trace)].event.narrate())
    tell(notes, arguments)
    return run


def _width(arguments: Namespace) -> int:
    """A file or a pipe gets the same text wherever it was made."""
    return 100 if arguments.output or not sys.stdout.isatty() else max(shutil.get_terminal_size().columns, 60)
