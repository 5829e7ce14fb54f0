"""What each command does. A command imports the screens or the exports only if it needs them."""

import json
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator

from tutor.algorithms.catalog import all_algorithms
from tutor.cli.requests import request_from
from tutor.cli.streams import claim_terminal, output
from tutor.course.lesson import course
from tutor.course.run import Run, record
from tutor.data.errors import InputError
from tutor.render.glyphs import Glyphs
from tutor.trace.events import Level


def run_command(arguments: Namespace) -> None:
    if arguments.version:
        from importlib.metadata import version

        print(f"rule-tutor {version('rule-tutor')}")
    elif arguments.command in (None, "play"):
        _open_screens(arguments)
    else:
        with output(arguments.output, force=arguments.force) as stream:
            lines = {"list": _list, "trace": _trace, "solve": _solve}[arguments.command](arguments)
            stream.writelines(f"{line}\n" for line in lines)


def _open_screens(arguments: Namespace) -> None:
    request = request_from(arguments) if arguments.command else None
    run = record(request) if request and request.is_complete else None
    if run and not 1 <= arguments.step <= len(run.trace):
        raise InputError(f"There is no step {arguments.step}: this run has steps 1 to {len(run.trace)}.")
    if request and not run and not sys.stdout.isatty():
        request.problem()
    claim_terminal()
    from tutor.tui.app import Opening, TutorApp

    opening = Opening(run or request, arguments.step, Level[arguments.detail.upper()]) if request else Opening()
    app = TutorApp(opening, Glyphs(arguments.ascii), arguments.theme)
    app.run()
    if app.return_code:
        raise SystemExit(app.return_code)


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
            yield f"  {setting.key + '=' + ('|'.join(setting.choices) or setting.default):<23}{setting.meaning}"


def _trace(arguments: Namespace) -> Iterable[str]:
    from tutor.export.steps import steps_as_jsonl, steps_as_text

    run, detail = _recorded(arguments), Level[arguments.detail.upper()]
    if arguments.format == "jsonl":
        return steps_as_jsonl(run, detail)
    return steps_as_text(run, detail, Glyphs(arguments.ascii), _width(arguments))


def _solve(arguments: Namespace) -> Iterable[str]:
    from tutor.export.solution import solution_as_json, solution_as_text

    run = _recorded(arguments)
    if arguments.format == "json":
        return [solution_as_json(run)]
    return solution_as_text(run, Glyphs(arguments.ascii), _width(arguments))


def _recorded(arguments: Namespace) -> Run:
    run = record(request_from(arguments))
    notes = [f"min_sup: {run.problem.min_support.echo(len(run.problem.database))}"]
    if not run.itemsets and arguments.format != "text":
        notes.append(run.trace[len(run.trace)].event.narrate())
    for note in notes:
        print(Glyphs(arguments.ascii).spell(note), file=sys.stderr)
    return run


def _width(arguments: Namespace) -> int:
    """A file or a pipe gets the same text wherever it was made."""
    return 100 if arguments.output or not sys.stdout.isatty() else max(shutil.get_terminal_size().columns, 60)
