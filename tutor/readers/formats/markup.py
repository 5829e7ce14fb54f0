"""Tables in Markdown and LaTeX. A cell gives its text, without its formatting."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from tutor.readers.grid import QUOTED, Grid
from tutor.text.errors import InputError

LONGEST = 300_000
"""Characters. The parsers are slow, and a longer table comes from a program: its bars are enough to read it by."""
MOST_LATEX_LINES = 1_000
_DELIMITER_ROW = re.compile(r"^[ >]*+\|?(?: *+:?-++:? *+\|)++(?: *+:?-++:?)? *+$", re.MULTILINE)
_FORMATTING = re.compile(r"</?(?:b|i|u|em|strong|span|font|center|sub|sup|code|div|p)\b[^>]*>", re.IGNORECASE)
_MATHEMATICS = re.compile(r"\$(?!\s)([^$]+)\$(?!\d)")
_ENVIRONMENT = re.compile(
    r"\\begin\{(tabular[x*]?|array|longtable|tabu)\}(?:\s*(?:\[[^\]]*\]|\{(?:[^{}]|\{[^{}]*\})*\}(?=\s*\{)))*"
    r"\s*\{(?:[^{}]|\{[^{}]*\})*\}(.*?)\\end\{\1\}",
    re.DOTALL,
)
_RULING = re.compile(
    r"(?<!\\)%.*|\\(?:hline|\w{3,6}rule|end(?:first)?head)\b|\\(?:cline|cmidrule(?:\(\w*\))?|rowcolor|cellcolor)\{[^{}]*\}"
    r"|\\multi(?:column|row)\{[^{}]*\}\{[^{}]*\}"
)
_LAYOUT = re.compile(r"\\(?:begin|end)\{[\w*]+\}|\\item\b|\\\\|(?<!\\)&")
_FONT = re.compile(r"\\(?:text(?!back|less|greater)\w*|math[a-z]{2,3}|mbox|emph|underline|[bi][ft]|left|right)\b")


def marked_up_tables(text: str) -> list[Grid]:
    """None, if the text is not such a document."""
    tables: list[Grid] = []
    if len(text) > LONGEST:
        if text.count("\\\\") > MOST_LATEX_LINES and "&" in text:
            raise InputError(f"A table in LaTeX may have up to {LONGEST:,} characters. Save it as CSV.")
        return tables
    if "\\" in text:
        tables += _latex_tables(text)
    if "|" in text and _DELIMITER_ROW.search(text):
        tables += _markdown_tables(text)
    return [grid for grid in tables if grid.rows]


def _new_grid(format_name: str) -> Grid:
    return Grid(notes=[f"a table in {format_name}; text around it skipped"], separator="cell", marks_header=True)


def _markdown_tables(text: str) -> Iterator[Grid]:
    from markdown_it import MarkdownIt

    lines = text.split("\n")
    row = list[str]()
    line = 0
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text):
        if token.type == "table_open":
            grid = _new_grid("Markdown")
        elif token.type == "tr_open" and token.map:
            row = []
            line = token.map[0]
        elif token.type == "inline":
            row.append(_markdown_text(token.content, [child.content for child in token.children or ()]))
        elif token.type == "tr_close" and "|" in lines[line]:  # a caption right beneath is a row by the rules
            if len(re.split(r"(?<!\\)\|", lines[line].strip(" |>"))) > len(row):
                return  # the rules would drop its last cells
            grid.add(line + 1, row)
        elif token.type == "table_close":
            yield grid


def _markdown_text(source: str, pieces: list[str]) -> str:
    """Mathematics is taken from the source, where its backslashes are still whole."""
    if _MATHEMATICS.search(source):
        return _MATHEMATICS.sub(lambda found: latex_text(found[1]), source.strip("*"))
    return _FORMATTING.sub("", re.sub(r"<br ?/?>", "\n", "".join(pieces)))


def _latex_tables(text: str) -> Iterator[Grid]:
    """Rows that were copied without their environment are a table too."""
    spans = [found.span(2) for found in _ENVIRONMENT.finditer(text)]
    if not spans and len(re.findall(r"&(?!\s*=).*\\\\", text)) > 1:
        spans = [(0, len(text))]
    for start, end in spans:
        grid = _new_grid("LaTeX")
        line = text.count("\n", 0, start) + 1
        for row in re.split(r"\\\\(?:\[[^\]\n]*\])?|\\tabularnewline", _RULING.sub("", text[start:end])):
            if "&" in row or not re.search(r"\\(?:begin|end|caption)", row):
                blank_lines = row.count("\n") - row.lstrip().count("\n")
                grid.add(line + blank_lines, map(latex_text, re.split(r"(?<!\\)&", row)))
            line += row.count("\n")
        yield grid


def without_latex(lines: list[str]) -> list[str]:
    """For sets that are written as mathematics or as a list, with no table around them."""
    if len(lines) > MOST_LATEX_LINES or sum(line.count("\\{") + line.count("\\item ") for line in lines) < 2:
        return lines
    return [latex_text(_LAYOUT.sub("", line)) for line in lines]


def latex_text(source: str) -> str:
    """A command that is not known stays as it is written, so that it is noticed."""
    if re.fullmatch(r"[^\W_]*", source.strip()):  # the library is slow to start on each cell
        return source.strip()
    source = _FONT.sub("", source).replace("\\checkmark", "✓")
    try:
        text = _converter()(source)
    except (ValueError, LookupError, AttributeError, TypeError, RecursionError):  # the library has no error of its own
        raise InputError(f'"{source.strip()[:QUOTED]}" is not LaTeX that can be read. Save the table as CSV.') from None
    return " ".join(re.sub(r"_(?=\d)", "", text).split())


@cache
def _converter() -> Callable[[str], str]:
    from pylatexenc import latex2text

    macros = latex2text.get_default_latex_context_db()
    macros.set_unknown_macro_spec(latex2text.MacroTextSpec("", lambda node: f"\\{node.macroname}"))
    convert: Callable[[str], str] = latex2text.LatexNodes2Text(latex_context=macros).latex_to_text
    return convert
