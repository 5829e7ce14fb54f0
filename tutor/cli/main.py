"""The entry point: runs a command, and turns each way it can fail into a message and an exit code."""

from collections.abc import Sequence

from tutor.cli.exit_codes import BAD_INPUT, INTERRUPTED
from tutor.cli.parsing import parse_arguments
from tutor.cli.process import note, prepare_streams, standard_output, tidy_on_signals
from tutor.text.errors import InputError, explained
from tutor.text.words import harmless


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        with tidy_on_signals(), explained():
            return _run(argv)
    except InputError as error:
        note(f"rule-tutor: {harmless(str(error))}")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(argv: Sequence[str] | None) -> int:
    arguments = None
    with standard_output():  # --help prints
        arguments = parse_arguments(argv)
    if arguments is None:
        return 0
    from tutor.cli.commands import run_command  # after parsing, so that --help is instant

    return run_command(arguments)
