"""Rules for text with a row on each line: what decorates the lines, and what parts their cells."""

import re
from collections.abc import Callable, Sequence

from tutor.readers.column import FEW_ROWS
from tutor.readers.formats.delimited import ALIGNED
from tutor.readers.grid import TOP, Grid
from tutor.readers.guessing.margins import SENTENCE_SPACES
from tutor.readers.vocabulary import Role, column_names, is_technical, role_of
from tutor.text.words import plural

FIRST_LINES = 300
SEARCHED_LINES = 20 * FIRST_LINES
"""The first lines that are not blank are looked for among so many."""
LONGEST_TITLE = 200
_RULE = re.compile(r"(?=.*[-=─━═]{2})[-=+|:\s─━═┌┐└┘├┤┬┴┼╭╮╰╯┏┓┡┩┳╇╞╪╡╔╗╚╝╠╣╦╩╬]+|\|(\s*:?-+:?\s*\|)+|```\w*")
_COMMENT = re.compile(r"(#+|%|//)( |$)")
PROMPT = re.compile(r"^ *(?:##?>?|>>>|\.\.\.)(?: |$)")
_TITLE_WITH_A_COMMA = re.compile(r"[^\W\d]{3}.*(?: \d+[,;] |[,;] (?:\w+ ){1,3}\d+$|[,;](?: \w+){4})")
_GAP_BEFORE_COMMAS = re.compile(r" *+(?:[^, ]++ )++ ++[^, ](?!.*, {2})")
_FULL_WIDTH = str.maketrans("，；、：｛｝", ",;,:{}")
# Each applies only if nearly all lines have it: bullets, R's row labels, full stops, and marks that end a statement.
_HABITS: list[tuple[re.Pattern[str], Callable[[str], str]]] = [
    (re.compile(r"\s*[-*•–◦▪]\s+\S.*"), lambda line: line.lstrip()[1:].lstrip()),
    (re.compile(r" *\[\d+\] +\{.*"), lambda line: line.replace("] ", "]  ", 1).replace("} ", "}  ")),
    (re.compile(r" *\[\d+,\] .*"), lambda line: re.sub(r"^ *\[(\d+),\]", r"\1", " ".join(line.split()))),
    (re.compile(r".*([^\W\d]|[})\]])\.\s*|.*[})\]][,;]\s*"), lambda line: line.rstrip()[:-1]),
]
_ENCLOSED = re.compile(r'"[^"]*"|\{[^{}]*\}|\[[^\[\]]*\]|\([^()]*\)|<[^<>]*>|⟨[^⟨⟩]*⟩')


def has_prompts(lines: list[str]) -> bool:
    """What Python or R printed may have the console's mark before every line."""
    if not PROMPT.match("".join(lines[:TOP]).lstrip()):
        return False
    filled = list(filter(str.strip, lines))
    return len(filled) > 1 and all(map(PROMPT.match, filled))


def bare_lines(lines: list[str], notes: list[str]) -> list[str]:
    """Without what slides, documents and terminals put around a table. Every line keeps its number."""
    if not all(map(str.isascii, lines)):
        lines = _plain_punctuation("\n".join(lines)).split("\n")
    marked = [place for place, line in enumerate(lines) if line and not line[0].isalnum()]
    unwanted = [place for place in marked if _RULE.fullmatch(lines[place].strip())]
    comments = [place for place in marked if _COMMENT.match(lines[place])]
    if comments and len(comments) < len(lines) - lines.count(""):
        notes.append(f"{plural(len(comments), 'comment line')} skipped")
        unwanted += comments
    for place in unwanted:
        lines[place] = ""
    sample = list(filter(str.strip, lines[:FIRST_LINES]))
    nearly_all = max(len(sample) - 1 - len(sample) // 5, 2)  # all but a header and a fifth
    for habit, without in _HABITS:
        if sum(bool(habit.fullmatch(line)) for line in sample) >= nearly_all:
            lines = [without(line) if habit.fullmatch(line) else line for line in lines]
    return lines


def _plain_punctuation(text: str) -> str:
    if not re.search("[,;]", text):
        text = text.translate(_FULL_WIDTH)
    return re.sub(r"(?m)(^|(?<=[,;\t ]))“([^“”\n]*)”(?=[,;\t ]|$)", r'"\2"', re.sub("[│┃║┆]", "|", text))


def likeliest_separator(lines: Sequence[str]) -> str:
    """The one in most lines. Of two, the outer is the one that always comes equally often, or else first."""
    filled = list(filter(str.strip, lines[:SEARCHED_LINES]))[:FIRST_LINES]
    sample = [_ENCLOSED.sub("_", line).rstrip() for line in filled]

    def merit(separator: str) -> tuple[int, bool, int]:
        holding = [line for line in sample if separator in line]
        is_steady = len({line.count(separator) for line in holding}) == 1
        return len(holding), is_steady, -sum(line.index(separator) for line in holding)

    best = max("\t|;,", key=merit)
    rows = _without_prose(sample)
    are_lists_in_columns = best == "," and len(rows) > 2 and all(map(_GAP_BEFORE_COMMAS.match, rows))
    if any(best in line for line in rows) and not are_lists_in_columns:
        return best
    if sum(ALIGNED not in line.strip() for line in rows) <= min(max(len(rows) - 2, 0), 2):
        return ALIGNED
    return "," if "," in "".join(filled) and all(line.strip().isalnum() or line == "_" for line in sample) else " "


def _without_prose(lines: list[str]) -> list[str]:
    """A comma in a title, or in a sentence above or below, does not make a file of spaced baskets a CSV file."""
    has_title = (
        len(lines) > FEW_ROWS
        and _TITLE_WITH_A_COMMA.match(lines[0][:LONGEST_TITLE])
        and all(" " in line.strip() for line in lines)
    )
    rows = lines[1:] if has_title else lines
    return [line for line in rows if not (line[-1] in ".?:" and line.count(" ") > SENTENCE_SPACES)] or lines


def join_spaced_names(grid: Grid, lines: Sequence[str]) -> None:
    """Spaces also cut a header such as `Transaction ID`, and hide a blank name above the row labels of pandas and R."""
    rows = grid.rows
    if grid.separator == " ":
        for row in rows[:TOP]:
            names = column_names(row)
            if len(names) < len(row) and Role.OTHER not in map(role_of, names) and any(map(is_technical, names)):
                row[:] = names
    if len(rows) > 1 and lines[grid.lines[0] - 1][0] == " " and rows[1][0] in ("0", "1", "[1]"):
        headers = (names for names in (rows[0], " ".join(rows[0]).split()) if len(names) + 1 == len(rows[1]))
        rows[0] = next((["", *names] for names in headers), rows[0])
    # Pandas prints the name of its index on a line of its own.
    if len(rows) > 3 and len(rows[1]) == 1 and len(rows[2]) > 2 and {*rows[2][1:], *rows[3][1:]} == {"0", "1"}:
        rows[:2] = [rows[1] + rows[0][1 - len(rows[2]) :]]
        grid.lines[:2] = grid.lines[1:2]
