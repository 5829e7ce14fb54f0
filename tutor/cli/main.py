"""The entry point: runs a command, and turns each way it can fail into a message and an exit code."""

import io
import os
import sys
from collections.abc import Sequence

from tutor.cli.arguments import parse_arguments
from tutor.cli.exit_codes import BAD_INPUT, INTERRUPTED
from tutor.data.errors import InputError
from tutor.data.words import harmless


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows would write a pipe in a code page that lacks our signs
    try:
        arguments = parse_arguments(argv)
        from tutor.cli.commands import run_command  # after parsing, so that --help is instant

        code = run_command(arguments)
        sys.stdout.flush()
        return code
    except InputError as error:
        print(f"rule-tutor: {harmless(str(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has seen enough. Python flushes again on exit, which must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
