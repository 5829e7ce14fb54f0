"""Which function does each command. It is imported only when called, so that no command waits for another's code."""

from argparse import Namespace
from importlib import import_module
from typing import Any

from tutor.cli.streams import output
from tutor.data.memory import collector_paused

# These return their exit code.
ACTIONS = {
    None: "screens.open_screens",
    "play": "screens.play",
    "quiz": "screens.quiz",
    "explore": "explore.explore",
    "exam": "exam.exam",
    "lesson": "lessons.lesson",
}
# These return lines or bytes, alone or with an exit code.
PRINTERS = {
    "list": "listing.listing",
    "progress": "listing.progress",
    "trace": "printing.trace",
    "solve": "printing.solve",
    "why": "printing.why",
    "compare": "printing.compare",
    "check": "check.check",
    "mine": "mine.mine",
}


def run_command(arguments: Namespace) -> int:
    """Returns the exit code."""
    command = arguments.command
    if arguments.version:
        from importlib.metadata import version

        print(f"rule-tutor {version('rule-tutor')}")
        return 0
    if command in ACTIONS:
        return int(_call(ACTIONS[command], arguments))
    if command == "check" and arguments.exam is None and arguments.answers is None:
        return int(_call("screens.check_on_screen", arguments))
    with output(arguments.output, force=arguments.force) as stream:
        result = _call("exam.check_exam" if command == "check" and arguments.exam else PRINTERS[command], arguments)
        content, code = result if isinstance(result, tuple) else (result, 0)
        if isinstance(content, bytes):
            stream.buffer.write(content)
        else:
            stream.writelines(f"{line}\n" for line in content)
    return int(code)


def _call(name: str, arguments: Namespace) -> Any:
    module, _, function = name.partition(".")
    with collector_paused(freeze_above=0):  # modules live for good, so no later search need look at them
        command = getattr(import_module(f"{__package__}.{module}"), function)
    return command(arguments)
