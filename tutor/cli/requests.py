"""RUN on the command line: `LESSON` or `ALGORITHM FILE`, with its options."""

import sys
from argparse import Namespace
from pathlib import Path

from tutor.algorithms.catalog import find_algorithm
from tutor.course.lesson import find_lesson
from tutor.course.request import Request
from tutor.data.errors import InputError
from tutor.data.reading import read_bytes
from tutor.data.words import harmless


def request_from(arguments: Namespace) -> Request:
    name = arguments.name.lower()
    if arguments.file is not None:
        find_algorithm(name)
        request = _request_for_file(name, arguments.file)
    elif "." in name or "/" in name:
        example = f"rule-tutor {arguments.command} apriori {arguments.name} -s 2"
        raise InputError(f"Name the algorithm before the file, as in: {example}")
    else:
        request = Request.of_lesson(find_lesson(name))
    request = request.with_options(arguments.min_support, arguments.min_confidence, _settings(arguments.set))
    request.check()
    return request


def _request_for_file(algorithm: str, file: str) -> Request:
    source = "standard input" if file == "-" else harmless(Path(file).name)
    try:
        return Request(
            algorithm, read_bytes(sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()), source
        )
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _settings(pairs: list[str]) -> dict[str, str]:
    settings = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f'--set takes KEY=VALUE, such as join=overlap, and "{pair}" has no "=".')
        settings[key.strip().lower()] = value.strip()
    return settings
