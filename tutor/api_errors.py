"""Messages for a program's author, who has arguments and rows, not options and lines."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from tutor.readers.options import AmbiguousError
from tutor.readers.reading import AUTOMATIC
from tutor.text.errors import InputError

_NAMES = "|".join(name.replace("_", "-") for name in vars(AUTOMATIC))
_OPTION = re.compile(rf"--({_NAMES})\b(?: (none|no)\b)?")


@contextmanager
def in_python_terms(source: str) -> Iterator[None]:
    """`source` is what the advice calls the thing that was read."""
    try:
        yield
    except AmbiguousError as doubt:
        calls = (f"read({source}, {_arguments(own.changes)}) for {own.meaning}" for own in doubt.alternatives)
        raise InputError(_of_rows(f"{doubt.question} Use {', or '.join(calls)}.", source)) from None
    except InputError as error:

        def as_argument(found: re.Match[str]) -> str:
            return f"read({source}, {found[1].replace('-', '_')}={repr(found[2]) if found[2] else '…'})"

        raise InputError(_of_rows(_OPTION.sub(as_argument, str(error)), source)) from None


def _arguments(options: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def _of_rows(message: str, source: str) -> str:
    return message if source == "path" else re.sub(r"^Line(?= \d)", "Row", message).replace("The file", "The data")
