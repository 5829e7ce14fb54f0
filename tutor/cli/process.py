"""The process's own streams and signals, which may be closed, full or sent at any time."""

import errno
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TextIO

from tutor.text.errors import explained

SIGNALLED = 128  # a shell reports this plus the signal's number


def prepare_streams() -> None:
    """Python gives None for a closed stream. Here, using one is an error like any other."""
    for name, mode, access in (("stdin", "r", os.O_WRONLY), ("stdout", "w", os.O_RDONLY), ("stderr", "w", os.O_WRONLY)):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe in a code page that lacks our signs.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def standard_output() -> Iterator[TextIO]:
    """If its reader has seen enough and left, the block just ends."""
    with explained("Cannot write the output"):
        try:
            try:
                yield sys.stdout
            finally:
                sys.stdout.flush()
        except OSError as error:
            _discard(sys.stdout)
            is_closed_pipe = error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL)
            if not is_closed_pipe:
                raise


def note(text: str) -> None:
    """A note that cannot be written must not cost the result."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Python flushes again on exit, which must not fail too."""
    with suppress(OSError), open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


@contextmanager
def tidy_on_signals() -> Iterator[None]:
    """Being told to end unwinds the program as Ctrl+C does, so that no half-written file stays."""

    def end(number: int, _: object) -> NoReturn:
        raise SystemExit(SIGNALLED + number)

    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in endings if is_main and signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, end)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
