"""A Moodle XML bank: a category for each question of the exam, and in it a Cloze question for each variant.

Nothing is typed but numbers, so no notation can be marked wrong. A part offers every set of its size, which gives
nothing of another part away.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from html import escape
from itertools import combinations, permutations
from math import lcm
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tutor.exam.manifest import Exam
from tutor.exam.papers import answers_grid, database_grid
from tutor.exam.questions import Question
from tutor.exam.variants import LEVELS
from tutor.export.document import TableFigure
from tutor.export.web import pieces
from tutor.patterns.database import Database
from tutor.patterns.itemsets import Itemset, without
from tutor.patterns.rules import Split
from tutor.quiz.method import Method
from tutor.quiz.parts import Part
from tutor.text.words import braces, plural

_SETS = {
    "C": "C{}: tick the candidates that the scan counts.",
    "L": "L{}: tick the frequent itemsets.",
    "FP": "Tick the itemsets that are frequent within part {}.",
    "frequent": "Tick every frequent itemset.",
    "closed": "Tick the closed frequent itemsets.",
    "maximal": "Tick the maximal frequent itemsets.",
}


class Field(NamedTuple):
    label: str
    answer: str
    """In the Cloze syntax, without its weight."""


def as_moodle(exam: Exam) -> str:
    quiz = Element("quiz")
    for number, first in enumerate(next(iter(exam.variants.values())), 1):
        # In a category's path, a slash that is part of a name is written twice.
        path = f"$course$/{escape(exam.title, False).replace('/', '//').strip('/')}/Question {number}: {first.title}"
        _text(SubElement(quiz, "question", type="category"), "category", path)
        for student, questions in exam.variants.items():
            question, entry = questions[number - 1], SubElement(quiz, "question", type="cloze")
            _text(entry, "name", escape(f"{question.title}, variant {student}", False))
            _text(entry, "questiontext", "\n".join(_statement(question)), format="html")
            _text(entry, "generalfeedback", _table(answers_grid(question)), format="html")
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, "unicode")}\n'


def _text(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = text


def _statement(question: Question) -> Iterator[str]:
    right = question.method()
    yield f"<p>{escape(question.instructions, False)}</p>"
    yield _table(database_grid(right.database))
    asked = {part: _asked(part, right.work_out(part), right) for part in question.marks}
    # A part's marks are shared equally among its fields, and Moodle takes only whole weights.
    shares = {part: Fraction(question.marks[part], sum(map(len, rows))) for part, (_, rows) in asked.items()}
    scale = lcm(*(share.denominator for share in shares.values()))
    for part, (prompt, rows) in asked.items():
        weight = int(shares[part] * scale)
        yield f"<p><strong>{escape(prompt, False)}</strong> ({plural(question.marks[part], 'mark')})</p>"
        for row in rows:
            yield f"<div>{' '.join(f'{field.label}{{{weight}:{field.answer}}}' for field in row)}</div>"


def _table(grid: TableFigure) -> str:
    """Moodle has none of our style sheet, and its own gives cells no padding."""
    return re.sub(r"<(t[dh])\b", r'<\1 style="padding: 0.2em 0.8em"', "".join(pieces(grid)))


def _asked(part: Part, answer: Any, right: Method) -> tuple[str, list[list[Field]]]:
    """The prompt, and the rows of fields. Which fields there are depends on the table alone, never on an answer."""
    items, subject = right.database.items, part.subject
    match part.kind:
        case "buckets":
            loads = [_number(f"bucket {bucket}", load) for bucket, load in enumerate(answer)]
            return "Give the count of each bucket.", [loads]
        case "order":
            places = enumerate([*answer, *["none"] * (len(items) - len(answer))], 1)
            menus = [_choice("MULTICHOICE", f"{place}. ", items, [item]) for place, item in places]
            return "Which item is at each place of the header table?", [menus]
        case "tree":
            nodes = [_number(item, sum(path[-1] == item for path in answer)) for item in items]
            return "Build the FP-tree. How many nodes of each item does it have?", [nodes]
        case "base":
            others = without(items, (subject,))
            totals = [_number(item, sum(n for path, n in answer.items() if item in path)) for item in others]
            prompt = (
                f"In the conditional pattern base of {subject}, add up the counts of the paths that hold each item."
            )
            return prompt, [totals]
        case "tids":
            return f"Tick the TID list of {braces(subject)}.", [[_boxes("", right.database.tids, answer)]]
        case "support":
            return f"What is the support count of {braces(subject)}?", [[_number("count", answer)]]
        case "confidence" | "lift":
            prompt = f"What is the {part.kind} of {subject}? Give a number with two decimals, not a percentage."
            return prompt, [[Field("", f"NUMERICAL:={float(answer):.4f}:0.01")]]
        case "rules":
            return "Find every strong rule. Either side may have several items.", _rule_fields(answer, items)
        case "misleading":
            prompt = "Some strong rules have a lift below 1. Tick each item that is on the right side of one."
            return prompt, [[_boxes("", items, {item for split in answer for item in split.consequent})]]
    return _SETS[part.kind].format(subject), _set_fields(part, answer, right.database)


def _set_fields(part: Part, answer: Collection[Itemset], database: Database) -> list[list[Field]]:
    longest = max(LEVELS, *map(len, database.baskets))
    rows: Mapping[str, Sequence[int]] = {"": [part.size]}
    if not part.size:
        rows = {"With 1 item: ": [1], "With 2 items: ": [2], "With more: ": range(3, longest + 1)}
    fields = []
    for label, sizes in rows.items():
        offered = (",".join(items) for size in sizes for items in combinations(database.items, size))
        fields.append([_boxes(label, offered, [",".join(items) for items in answer if len(items) in sizes])])
    return fields


def _rule_fields(answer: Collection[Split], items: Itemset) -> list[list[Field]]:
    """There are too many longer rules to offer them all, so those are counted."""
    pairs = {f"{left} ⇒ {right}": Split((left,), (right,)) for left, right in permutations(items, 2)}
    ticked = [name for name, split in pairs.items() if split in answer]
    return [
        [_boxes("Tick those with one item on each side: ", pairs, ticked)],
        [_number("Count those with three items or more in all", len(answer) - len(ticked))],
    ]


def _number(name: str, figure: int) -> Field:
    return Field(f"{name}: ", f"NUMERICAL:={figure}:0")


def _boxes(label: str, options: Iterable[str], right: Collection[str]) -> Field:
    """Moodle shares the mark among the right boxes, and takes as much off for each wrong one."""
    return _choice("MULTIRESPONSE_H", label, options, right or ["none"])


def _choice(kind: str, label: str, options: Iterable[str], right: Collection[str]) -> Field:
    marked = (f"={option}" if option in right else option for option in [*options, "none"])
    return Field(label, f"{kind}:{'~'.join(marked)}")
