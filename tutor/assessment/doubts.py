"""Answers that can be read in another way than ours. Such an answer may be marked right, but never wrong."""

import re
from typing import Any

from tutor.assessment.answers import Difference
from tutor.patterns.database import Database
from tutor.text.words import braces, plural
from tutor.trace.asking import Form

BY_PATHS = "Give each node by its whole path from the root, as in {A}:3 {A,B}:2."


def doubt_about(typed: str, given: Any, expected: Any, form: Form, size: int = 0) -> str:
    """Why `given` may not be what `typed` means, or nothing. `size` is how many items each set should have."""
    if form is Form.NUMBERS and len(given) != len(expected):
        return f"It has {plural(len(given), 'number')}, for {len(expected)} places. Give just the counts, in order."
    if form not in (Form.SETS, Form.COUNTED_SETS, Form.BASE, Form.TREE):
        return ""
    keys = [key for key, _ in given]
    are_single = len(keys) > 1 and all(len(key) == 1 for key in keys)
    if form is Form.TREE:
        return _about_tree(keys, are_single)
    if size:
        other = next((key for key in keys if len(key) != size), None)
        return f"It has {braces(other)} among sets of {plural(size, 'item')}." if other else ""
    has_own_brackets = len(re.findall(r"[{\[(<⟨]", typed)) >= len(keys)
    is_listed = ";" in typed or (form is not Form.BASE and all(figure for _, figure in given))
    if are_single and not has_own_brackets and not is_listed:
        return "It is unclear where each set ends. Put braces around each, as in {A,B} {C}."
    return ""


def doubt_about_figures(typed: str, given: Any, found: Difference, form: Form, database: Database) -> str:
    """The data itself may show that a figure was taken for something else."""
    if form is Form.RULES and found.miscounted:
        supports = (figure.is_count(database.count(rule.items), len(database)) for rule, figure in given if figure)
        return "Its figures are the rules' supports. Give each one's confidence." if all(supports) else ""
    if form in (Form.COUNTED_SETS, Form.PATH) and _ends_in_counts(typed, database):
        return "It is unclear which numbers are items and which are counts. Put a colon before a count, as in {1,2}:3."
    return ""


def _ends_in_counts(typed: str, database: Database) -> bool:
    """Where the items are numbers, `1 6, 2 5` may be two items with their counts."""
    groups = re.findall(r"\(([^()]*)\)", typed) or re.split(r"[,;\n]", typed)
    rows = [re.findall(r"\d+", group) for group in groups if group.strip()]
    if re.search(r"[{:=]", typed) or not all(len(row) > 1 and set(row) <= database.item_counts.keys() for row in rows):
        return False
    return 2 * sum(str(database.count(tuple(row[:-1]))) == row[-1] for row in rows) > len(rows)


def _about_tree(paths: list[tuple[str, ...]], are_single: bool) -> str:
    """Indented lists and branches both read as paths, though not as the ones that were meant."""
    if are_single:
        return f"It does not show which node is under which. {BY_PATHS}"
    known = set(paths)
    orphan = next((path for path in paths if len(path) > 1 and path[:-1] not in known), None)
    return f"It has {braces(orphan)} but not the node above it. {BY_PATHS}" if orphan else ""
