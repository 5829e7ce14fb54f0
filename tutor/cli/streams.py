"""Where a command's output goes, and where a screen's keys come from."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TextIO

from tutor.data.errors import InputError
from tutor.data.saving import whole_file


def output(path: str | None, *, force: bool) -> AbstractContextManager[TextIO]:
    if path in (None, "-"):
        return nullcontext(sys.stdout)
    file = Path(str(path))
    if file.is_file() and file.stat().st_size and not force:
        raise InputError(f"{path} already exists. Add --force to replace it.")
    return whole_file(file)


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
