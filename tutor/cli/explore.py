"""`rule-tutor explore`."""

import sys
from argparse import Namespace
from functools import partial

from tutor.cli.mine import query_of
from tutor.cli.progress import progress_line
from tutor.cli.streams import output, read_file, tell
from tutor.mining.exploration import Exploration
from tutor.patterns.measures import measure_named
from tutor.patterns.thresholds import MinSupport, parse_confidence
from tutor.readers.reading import read_bytes
from tutor.text.errors import InputError

USUAL_CONFIDENCE = "50%"


def explore(arguments: Namespace) -> int:
    support = None if arguments.min_support is None else MinSupport.parse(arguments.min_support)
    confidence = arguments.min_confidence or USUAL_CONFIDENCE
    view = arguments.view
    query = query_of(arguments)
    order = measure_named(arguments.sort or "lift")
    if arguments.output and (support is None or view == "table"):
        raise InputError("-o writes a graph. It needs -s, and --view graph, plane or scatter.")
    if not arguments.output and not sys.stdout.isatty():
        raise InputError("This screen needs a terminal. Use rule-tutor mine, or write a graph with -o rules.svg.")
    reading, source = read_file(arguments.file, read_bytes, arguments)
    start = partial(
        Exploration.of, reading.database, source, query=query, order=order, condition="; ".join(arguments.where)
    )
    state = None
    if support:
        with progress_line("Mining") as show:
            state = start(support, parse_confidence(confidence), show)
    notes = [f"{source}: {reading}"]
    if support:
        notes.append(f"min_sup: {support.echo(len(reading.database))}")
    tell(notes, arguments)
    if arguments.output and state:
        from tutor.export.rule_svg import view_as_svg

        with output(arguments.output, force=arguments.force) as stream:
            stream.write(view_as_svg(state, view or "graph"))
        return 0
    from tutor.cli.screens import open_screens

    if state:
        return open_screens(arguments, begin=lambda app: app.open_explorer(state, view or "table"))
    return open_screens(
        arguments, begin=lambda app: app.explore(reading.database, source, None, confidence, start, view or "table")
    )
