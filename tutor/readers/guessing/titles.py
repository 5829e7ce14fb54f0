"""Rules for a title. A line is one only if something shows that."""

import re
from collections.abc import Iterator
from itertools import chain

from tutor.readers.column import FEW_ROWS, SAMPLE
from tutor.readers.grid import TOP, Cells, Grid, line_span
from tutor.readers.guessing.choosing import Guess, Strength, doubt
from tutor.readers.guessing.ids import CERTAIN_RUN
from tutor.readers.guessing.margins import CAPTION, is_sentence, text_of
from tutor.readers.vocabulary import NUMBER, code_stem, counts_up

COUNTED_ROWS = 99
"""The rows up to this one show whether a number above them is their count."""
_TITLE_WORD = re.compile(
    r"\b(?:transactions|transactional|database|dataset|data set|table \d|exercise|homework|assignment|question|problem"
    r"|example|basket data|week \d|following|below)\b",
    re.IGNORECASE,
)
_TASK = re.compile(r"(?:exercise|homework|assignment|question|problem|example|week|lab) \d", re.IGNORECASE)
_SHORT = re.compile(r"\w{1,2}|\w?\d+")


def possible_titles(grid: Grid) -> int:
    """How many rows at the top could be a title: they have words that do not come again, and few cells."""
    for place, row in enumerate(grid.rows[: min(TOP, len(grid.rows)) - 1]):
        words = [text for text in row if text and not _SHORT.fullmatch(text)]
        is_loose = len(row) - row.count("") <= 2 or grid.separator == " " or grid.has_gap_after(place)
        if not (is_sentence(row) or _counts_rows(grid, place) or (words and is_loose and grid.is_new(place, words))):
            return place
    return min(TOP, len(grid.rows)) - 1


def _counts_rows(grid: Grid, place: int) -> bool:
    """Some programs want the number of transactions first. Among numbers it may be an item, unless rows have ids."""
    count = len(grid.rows) - place - 1
    body = grid.rows[place + 1 : COUNTED_ROWS]
    if grid.rows[place] != [str(count)]:
        return False
    is_numbered = count > FEW_ROWS and counts_up([row[0] for row in body])
    return is_numbered or count >= CERTAIN_RUN or not all(NUMBER.fullmatch(row[-1]) or len(row) == 1 for row in body)


def title_rows(grid: Grid) -> Iterator[Guess[int]]:
    """With no header to end it, a title must show in some other way. The value is its number of rows."""
    yield Guess(0, Strength.DEFAULT)
    for count in range(min(possible_titles(grid), len(grid.rows) - 2), 0, -1):
        is_set_apart = grid.has_gap_after(count - 1) and not all(map(grid.has_gap_after, (count, count + 1)))
        is_set_apart &= not grid.marks_header  # there the gap is a rule under the first row
        if _is_a_title(grid, count, is_set_apart=is_set_apart):
            yield Guess(count, Strength.SURE)
        elif is_set_apart or (count == 1 and _is_alone_in_capitals(grid)):
            question = f"Is {line_span(grid.lines[:count])} a title?"
            yield doubt(count, question, "a title", skip_lines=grid.lines[count - 1])
            yield doubt(0, question, "data", skip_lines=0)


def _is_a_title(grid: Grid, count: int, *, is_set_apart: bool) -> bool:
    title = grid.rows[:count]
    is_phrase = all(_is_a_phrase(row, grid) for row in title)
    if all(map(_speaks_as_a_title, title)) or (is_phrase and is_set_apart) or _counts_rows(grid, count - 1):
        return True
    # Else every row beneath must start with a code, or have only items such as A and I1.
    body = grid.rows[count : count + SAMPLE]
    firsts = [row[0] for row in body]
    if code_stem(firsts) is None:
        return is_phrase and all(map(_SHORT.fullmatch, chain.from_iterable(body)))
    is_a_word = len(title[-1]) == 1 and len(firsts) > 2 and counts_up(firsts) and max(map(len, body)) > 1
    return code_stem(title[-1][:1]) is None and (is_phrase or is_set_apart or is_a_word)


def _is_alone_in_capitals(grid: Grid) -> bool:
    first, *rest = map(text_of, grid.rows[:SAMPLE])
    return (len(grid.rows[0]) == 1 or grid.separator == " ") and first[0].isupper() and "".join(rest).islower()


def _is_a_phrase(row: Cells, grid: Grid) -> bool:
    has_words = " " in text_of(row) and any(code_stem([word]) is None for word in text_of(row).split())
    return has_words and (len(row) == 1 or grid.separator == " " or is_sentence(row))


def _speaks_as_a_title(row: Cells) -> bool:
    text = text_of(row)
    has_title_word = bool(_TITLE_WORD.search(text)) and " " in text and (len(row) == 1 or " " not in "".join(row))
    is_numbered = bool(CAPTION.fullmatch(text) or _TASK.match(row[0]))
    return is_sentence(row) or text[-1] == ":" or has_title_word or is_numbered
