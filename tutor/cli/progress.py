"""How far long work is. It shows only in a terminal, and is wiped afterwards. Rich is imported only to show it."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress, ProgressColumn

T = TypeVar("T")

PATIENCE = 1
"""Work that takes fewer seconds shows no line."""


@contextmanager
def progress_line(verb: str) -> Iterator[Callable[[str], None]]:
    """Gives a watcher, which is told how far the work is."""
    start = monotonic()
    display: Progress | None = None

    def show(how_far: str) -> None:
        nonlocal display
        text = f"{verb}: {how_far}. Ctrl-C stops."
        if display:
            display.update(display.task_ids[0], description=text)
        elif monotonic() - start > PATIENCE and sys.stderr.isatty():
            display = stack.enter_context(_display())
            display.add_task(text)

    with ExitStack() as stack:
        yield show


@contextmanager
def progress_bar(things: Sequence[T], verb: str, *, is_ascii: bool) -> Iterator[Iterable[T]]:
    """Gives the things, and counts them as they are taken. Rich draws its bar with signs that are not ASCII."""
    if not sys.stderr.isatty():
        yield things
        return
    from rich.progress import BarColumn, MofNCompleteColumn

    count = MofNCompleteColumn(separator=" of ")
    with _display(count) if is_ascii else _display(BarColumn(), count) as display:
        yield display.track(things, description=verb)


def _display(*columns: "ProgressColumn") -> "Progress":
    from rich.console import Console
    from rich.progress import Progress, TextColumn

    words = TextColumn("{task.description}", markup=False)
    # Redirecting would send a result that is printed meanwhile to standard error.
    return Progress(words, *columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
