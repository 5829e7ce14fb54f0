"""Where a command's output and notes go, and where a screen's keys come from."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from time import monotonic
from typing import TextIO, TypeVar

from tutor.course.request import Request
from tutor.course.run import Run, record
from tutor.data.errors import InputError
from tutor.data.saving import whole_file
from tutor.render.glyphs import Glyphs
from tutor.trace.recorder import Trace

T = TypeVar("T")

WRONG, BAD_INPUT = 1, 2
BAR = 30


def output(path: str | None, *, force: bool) -> AbstractContextManager[TextIO]:
    if path in (None, "-"):
        return nullcontext(sys.stdout)
    file = Path(str(path))
    if file.is_file() and file.stat().st_size and not force:
        raise InputError(f"{path} already exists. Add --force to replace it.")
    return whole_file(file)


def tell(notes: Iterable[str], arguments: Namespace) -> None:
    for note in notes:
        print(Glyphs(arguments.ascii).spell(note), file=sys.stderr)


@contextmanager
def progress_line() -> Iterator[Callable[[Trace], None] | None]:
    """A watcher that shows how far a recording is once it has taken a second, on a line that is wiped afterwards."""
    start, shown = monotonic(), 0

    def show(trace: Trace) -> None:
        nonlocal shown
        if monotonic() > start + 1:
            shown = sys.stderr.write(f"\rRecording: {len(trace):,} steps so far. Ctrl-C stops.")
            sys.stderr.flush()

    try:
        yield show if sys.stderr.isatty() else None
    finally:
        sys.stderr.write(f"\r{' ' * shown}\r" * bool(shown))


def with_progress_bar(things: Sequence[T], verb: str) -> Iterator[T]:
    """The bar is drawn only in a terminal, and wiped afterwards."""
    shown = 0
    try:
        for done, thing in enumerate(things):
            if sys.stderr.isatty():
                filled = BAR * done // len(things)
                shown = sys.stderr.write(f"\r{verb} [{'#' * filled:.<{BAR}}] {done:,} of {len(things):,}")
                sys.stderr.flush()
            yield thing
    finally:
        sys.stderr.write(f"\r{' ' * shown}\r" * bool(shown))


def record_with_progress(request: Request) -> Run:
    with progress_line() as watcher:
        return record(request, watcher)


def claim_terminal() -> None:
    """After data was piped in, the keys have to come from the terminal itself."""
    advice = "This screen needs a terminal. To print instead, use rule-tutor list, trace or solve."
    if not sys.stdout.isatty():
        raise InputError(advice)
    if not sys.stdin.isatty():
        try:
            os.dup2(os.open("CONIN$" if os.name == "nt" else os.ttyname(sys.stdout.fileno()), os.O_RDWR), 0)
        except OSError:
            raise InputError(advice) from None
