"""RUN on the command line: `LESSON` or `ALGORITHM FILE`, with its options."""

import sys
from argparse import Namespace
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tutor.algorithms.base import Problem
from tutor.algorithms.catalog import all_algorithms, find_algorithm
from tutor.course.lesson import LESSONS, Lesson
from tutor.course.library import find_lesson, is_course_folder, is_lesson_file
from tutor.course.request import Request, UnclearFile
from tutor.course.talk import is_playlist
from tutor.data.database import Database
from tutor.data.errors import InputError
from tutor.data.readers.item_facts import READERS
from tutor.data.readers.options import AmbiguousError, Options
from tutor.data.readers.reading import load, read_bytes, read_for
from tutor.data.words import harmless, listing


class Asked(NamedTuple):
    request: Request
    notes: list[str]
    """For standard error, once the command is known to work."""


class UnclearError(InputError):
    def __init__(self, message: str, file: UnclearFile) -> None:
        super().__init__(message)
        self.file = file


def request_from(arguments: Namespace) -> Asked:
    name = arguments.name.lower()
    given = (arguments.min_support, arguments.min_confidence, settings_from(arguments.set))
    if arguments.file is not None:
        find_algorithm(name)
        return request_for_file(with_facts(Request(name, Database([]), "").with_options(*given), arguments), arguments)
    if is_playlist(name) or is_course_folder(arguments.name):
        raise InputError(f"{arguments.name} has several lessons, and only play takes that. Name one of them.")
    if not is_lesson_file(name) and ("." in name or "/" in name):
        example = f"rule-tutor {arguments.command} apriori {arguments.name} -s 2"
        raise InputError(f"Name the algorithm before the file, as in: {example}")
    request = with_facts(Request.of_lesson(checked(find_lesson(arguments.name))).with_options(*given), arguments)
    request.check()
    return Asked(request, [])


def with_facts(request: Request, arguments: Namespace) -> Request:
    kind = find_algorithm(request.algorithm)
    for name in READERS:
        if (path := getattr(arguments, name)) is None:
            continue
        if name not in kind.needs + kind.takes:
            users = [other for other, own in all_algorithms().items() if name in own.needs + own.takes]
            raise InputError(f"{request.algorithm} has no use for --{name}. That is for {listing(users)}.")
        request = request.with_facts(name, Path(path))
    return request


def checked(lesson: Lesson) -> Lesson:
    """Ours are checked before they are shipped."""
    if lesson.course != LESSONS:
        from tutor.authoring.checking import faults_of

        for fault in faults_of(lesson):
            raise fault
    return lesson


def threshold_note(problem: Problem) -> str:
    return f"min_sup: {problem.min_support.echo(len(problem.database))}"


def request_for_file(blank: Request, arguments: Namespace) -> Asked:
    """Fills in the request's data. Its options are checked first, so that a slip in one does not wait for the file."""
    file = arguments.file
    blank = replace(blank, source="standard input" if file == "-" else harmless(Path(file).name or file))
    blank.check()
    options = Options(**{field.name: getattr(arguments, field.name) for field in fields(Options)})
    try:
        raw = load(sys.stdin.buffer if file == "-" else Path(file))
        reading = read_for(find_algorithm(blank.algorithm).layout, partial(read_bytes, raw), options)
    except AmbiguousError as error:
        raise UnclearError(f"{blank.source}: {error}", UnclearFile(raw, options, blank)) from None
    except InputError as error:
        raise InputError(f"{blank.source if file == '-' else file}: {error}") from None
    request = replace(blank, database=reading.database)
    request.check()
    return Asked(request, [f"{request.source}: {reading}"])


def settings_from(pairs: list[str]) -> dict[str, str]:
    settings = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f'--set takes KEY=VALUE, such as join=overlap, and "{pair}" has no "=".')
        settings[key.strip().lower()] = value.strip()
    return settings
