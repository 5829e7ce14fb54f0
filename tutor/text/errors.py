"""The one kind of error that users are shown."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

LONGEST_QUOTE = 80
"""A message quotes, and a suggestion looks at, only so many characters of what the user gave."""


class InputError(Exception):
    """Something the user gave cannot be used. The message names the cause and stands on its own."""


@contextmanager
def explained(failure: str = "") -> Iterator[None]:
    """The one place where an operating-system error becomes a message. `failure` says what could not be done."""
    try:
        yield
    except OSError as error:
        failure = failure or f"Cannot use {error.filename or 'a file'}"
        raise InputError(f"{failure}: {error.strerror or error}.") from None


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence to append to an error when `typed` looks like a slip, else nothing."""
    names = {name.lower(): name for name in known}
    close = get_close_matches(typed[:LONGEST_QUOTE].lower(), list(names), n=1)
    return f" Did you mean {names[close[0]]}?" if close else ""
