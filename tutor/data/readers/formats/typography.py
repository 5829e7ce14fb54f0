"""Takes off what slides, documents and terminals put around a table. Every line keeps its number."""

import re
from collections.abc import Callable

from tutor.data.words import plural

SAMPLE = 50

_RULE = re.compile(
    r"(?=.*[-=─━═]{2})[-=+|:\s─━═┌┐└┘├┤┬┴┼╭╮╰╯┏┓┡┩┳╇]+|\|(\s*:?-+:?\s*\|)+|```\w*|\\(hline|begin|end|\w+rule)\b.*"
)
_COMMENT = re.compile(r"(#+|%|//)( |$)")
_FULL_WIDTH = str.maketrans("，；、：", ",;,:")
# Each applies only if nearly all lines have it: bullets, R's row labels, the rows of a LaTeX table, and full stops.
_HABITS: list[tuple[re.Pattern[str], Callable[[str], str]]] = [
    (re.compile(r"\s*[-*•–]\s+\S.*"), lambda line: line.lstrip()[1:].lstrip()),
    (re.compile(r"\[\d+\] +\{.*"), lambda line: line.replace("] ", "]  ", 1).replace("} ", "}  ")),
    (re.compile(r".* & .*\\\\(\s*\\hline)?\s*"), lambda line: line.rpartition("\\\\")[0].replace(" & ", "\t")),
    (re.compile(r".*[^\W\d]\.\s*"), lambda line: line.rstrip()[:-1]),
]


def bare_lines(lines: list[str], notes: list[str]) -> list[str]:
    text = "\n".join(lines)
    if not text.isascii():
        text = re.sub("[│┃║]", "|", text)
        if not re.search("[,;\t]", text):
            text = text.translate(_FULL_WIDTH)
        lines = re.sub(r"(?m)(^|(?<=[,;\t ]))“([^“”\n]*)”(?=[,;\t ]|$)", r'"\2"', text).split("\n")
    marked = [place for place, line in enumerate(lines) if line[:1] and not line[0].isalnum()]
    comments = [place for place in marked if _COMMENT.match(lines[place])]
    if len(comments) == sum(map(bool, map(str.strip, lines))):
        comments = []
    if comments:
        notes.append(f"{plural(len(comments), 'comment line')} skipped")
    for place in comments + [place for place in marked if _RULE.fullmatch(lines[place].strip())]:
        lines[place] = ""
    sample = [line for line in lines[: 4 * SAMPLE] if line.strip()][:SAMPLE]
    for habit, without in _HABITS:
        if sum(bool(habit.fullmatch(line)) for line in sample) >= max(len(sample) - 1, 2):
            lines = [without(line) if habit.fullmatch(line) else line for line in lines]
    return lines
