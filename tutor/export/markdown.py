"""A document as GitHub-flavoured Markdown."""

import re
from collections.abc import Iterator
from textwrap import dedent

from tutor.export.document import Document, Heading, Listing, Room, Shelf, TableFigure, Text
from tutor.render.lines import Line, plain

# What could start markup, a table's cell, a formula, an emoji or a bare link; and a list or a rule at a line's start.
_SPECIAL = re.compile(
    r"[\\`*\[\]<|&~$#@]|(?<![a-z\d])_|_(?![a-z\d])|:(?=//|\w*[a-z]\w*:)|(?<=www)\.|^[-+=>]", re.IGNORECASE
)


def as_markdown(document: Document) -> Iterator[str]:
    yield from (f"# {_escaped(document.title)}", "", _escaped(document.subtitle))
    for block in document.blocks:
        match block:
            case Heading(text, level):
                yield from ("", f"{'#' * level} {_escaped(text)}")
            case Text(line, lead, role):
                yield from ("", _start(lead, role) + re.sub(r"^(\d+)([.)])", r"\1\\\2", _inline(line)))
            case Room():
                pass
            case Shelf(figures):
                for figure in figures:
                    assert isinstance(figure, TableFigure | Listing)
                    yield from _figure(figure)


def _start(lead: str, role: str) -> str:
    if role == "erratum":
        return "> "
    if lead == "•":
        return "- "
    return f"{lead} " if lead else ""


def _figure(figure: TableFigure | Listing) -> Iterator[str]:
    yield ""
    if figure.title:
        yield from (f"**{_escaped(figure.title.strip())}**", "")
    if isinstance(figure, TableFigure):
        yield from _table(figure)
    else:
        yield from _fenced(figure)
    if figure.caption:
        yield from ("", _escaped(figure.caption))


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _inline(line: Line) -> str:
    return _escaped(plain(line).strip())


def _table(table: TableFigure) -> Iterator[str]:
    rows = [
        [_escaped(title) for title in table.columns],
        *([_inline(cell) for cell in row.cells] for row in table.rows),
    ]
    rows.insert(1, ["--:" if is_figure else "---" for is_figure in table.is_figure])
    return (f"| {' | '.join(row)} |" for row in rows)


def _fenced(listing: Listing) -> list[str]:
    text = dedent("\n".join(plain(line).rstrip() for line in listing.lines)).strip("\n")
    fence = "```"
    while fence in text:
        fence += "`"
    return [f"{fence}text", text, fence]
