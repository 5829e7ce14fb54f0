"""The one kind of error that users are shown."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Something the user gave cannot be used. The message names the cause and stands on its own."""


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence to append to an error when `typed` looks like a slip, else nothing."""
    names = {name.lower(): name for name in known}
    close = get_close_matches(typed.lower(), list(names), n=1)
    return f" Did you mean {names[close[0]]}?" if close else ""
