"""Rules that tell a table of transactions from one of sequences, results or counts."""

import re
from collections.abc import Sequence

from tutor.readers.column import InputColumn
from tutor.readers.grid import Grid
from tutor.readers.guessing.choosing import choose, doubt
from tutor.readers.table import InputTable
from tutor.readers.vocabulary import IDS
from tutor.text.errors import InputError

WIDEST_OF_SEQUENCES = 3
CONTINGENCY_SIZES = (3, 4)
"""Its rows, and its columns: the names, a yes, a no, and perhaps the sums."""
_SEQUENCE_NAME = re.compile(r".*\bsequen\w*|sid|序列", re.IGNORECASE)
_SEQUENCE = re.compile(r"[<⟨]\s*[\w ]*[({].*[>⟩]|\w*(?:\(\w{2,9}\)\w*)+|(?:\([\w ,]++\) ?){2,}")
_RESULT_NAME = re.compile(r"(?:sup|support|conf|confidence|lift|frequency|freq)\b.*|sup_count|antecedents?|lhs", re.I)
_FIGURE = re.compile(r"[\d.,/ %()=]+")
_NEGATED = re.compile(r"(?:not?|non|without)[ -]|[¬~!]|.*= ?no$", re.IGNORECASE)


def one_table(tables: Sequence[Grid], wanted: str | None) -> Grid:
    """Of a document's tables, those of results are passed over."""
    numbered = {str(number): grid for number, grid in enumerate(tables, 1)}
    if wanted and wanted not in numbered:
        raise InputError(f'There is no table "{wanted}". They have the numbers 1 to {len(tables)}.')
    likely = [n for n, grid in numbered.items() if not any(map(_RESULT_NAME.fullmatch, grid.rows[0]))]
    question = "Which table has the transactions?"
    ways = (doubt(n, question, f"the one on line {numbered[n].lines[0]}", sheet=n) for n in likely or numbered)
    number = wanted or choose(ways, [])
    if len(tables) > 1:
        numbered[number].notes.append(f"table {number} of {len(tables)}")
    return numbered[number]


def refuse_other_kinds(table: InputTable, layout: str) -> None:
    if table.options.split is None and _has_sequences(table, layout):
        raise InputError("These are sequences of itemsets, not transactions. Their order would be lost.")
    figures = [column for column in table.columns if _RESULT_NAME.fullmatch(column.name) and column.is_all(_FIGURE)]
    has_little_else = layout == "baskets" or (layout != "one-hot" and len(figures) >= table.width / 4)
    if figures and has_little_else and not any(column.name for column in table.having(*IDS)):
        raise InputError(
            f"With its column {figures[0]}, this is a table of results and not of transactions. "
            "If it is both, name the items' column with --item-column."
        )
    times = _column_of_times(table) if layout == "one-hot" else None
    if times:
        raise InputError(
            f"{times} seems to say how often each row occurs. Write a line such as this for each: tea, jam ×30"
        )
    if _is_a_contingency_table(table):
        raise InputError("This is a contingency table. Write each of its cells as a line such as: tea, jam ×30")


def _has_sequences(table: InputTable, layout: str) -> bool:
    sequences = sum(bool(_SEQUENCE.fullmatch(row[-1])) for row in table.sample)
    if table.width <= WIDEST_OF_SEQUENCES and any(map(_SEQUENCE_NAME.fullmatch, table.header)):
        return sequences > 0
    return (layout == "baskets" or table.width == 2) and sequences > len(table.sample) / 2


def _column_of_times(table: InputTable) -> InputColumn | None:
    """A count that is not the number of items in its row."""
    last = table.columns[-1]
    if last.name.casefold() not in ("count", "freq", "frequency") or last.has_flags or not last.is_filled:
        return None
    sizes = [str(row[1 if table.columns[0].is_unique else 0 : -1].count("1")) for row in table.sample]
    return None if sizes == last.sample else last


def _is_a_contingency_table(table: InputTable) -> bool:
    rows = table.grid.rows[table.top : table.top + max(CONTINGENCY_SIZES) + 1]
    if len(rows) not in CONTINGENCY_SIZES or not all(
        len(row) in CONTINGENCY_SIZES and row[1].isdecimal() for row in rows[1:]
    ):
        return False
    return sum(bool(_NEGATED.match(name)) for name in (*rows[0], rows[1][0], rows[2][0])) == 2
