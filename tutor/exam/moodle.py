"""A Moodle XML bank: a category for each question of the exam, and in it a Cloze question for each variant.

Nothing is typed but numbers, so no notation can be marked wrong. A part offers every set of its size, which gives
nothing of another part away.
"""

from collections.abc import Collection, Iterable, Iterator
from html import escape
from itertools import combinations
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tutor.data.rules import rules_of
from tutor.data.words import braces, plural
from tutor.exam.manifest import Exam
from tutor.exam.papers import answers_grid, database_grid
from tutor.exam.questions import Question
from tutor.exam.variants import LEVELS
from tutor.export.web import pieces
from tutor.quiz.method import Method
from tutor.quiz.parts import Part

_SETS = {
    "C": "C{}: tick the candidates that the scan counts.",
    "L": "L{}: tick the frequent itemsets.",
    "FP": "Tick the itemsets that are frequent within part {}.",
    "frequent": "Tick every frequent itemset.",
    "closed": "Tick the closed frequent itemsets.",
    "maximal": "Tick the maximal frequent itemsets.",
}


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
            _text(entry, "generalfeedback", "".join(pieces(answers_grid(question))), format="html")
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, "unicode")}\n'


def _text(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = text


def _statement(question: Question) -> Iterator[str]:
    right = question.method()
    yield f"<p>{escape(question.instructions, False)}</p>"
    yield "".join(pieces(database_grid(right.database)))
    for part in question.marks:
        prompt, *fields = _asked(part, right.work_out(part), right)
        yield f"<p><strong>{escape(prompt, False)}</strong></p>"
        yield from (f"<div>{field}</div>" for field in fields)


def _asked(part: Part, answer: Any, right: Method) -> Iterator[str]:
    """The prompt, and then a line for each field or row of fields."""
    items, subject = right.database.items, part.subject
    match part.kind:
        case "buckets":
            yield "Give the count of each bucket."
            yield _numbers((f"bucket {bucket}", load) for bucket, load in enumerate(answer))
        case "order":
            yield "Which item is at each place of the header table?"
            places = enumerate([*answer, *["none"] * (len(items) - len(answer))], 1)
            yield " ".join(f"{place}. {_choice('MULTICHOICE', [*items, 'none'], [item])}" for place, item in places)
        case "tree":
            yield "Build the FP-tree. How many nodes of each item does it have?"
            yield _numbers((item, sum(path[-1] == item for path in answer)) for item in items)
        case "base":
            yield f"In the conditional pattern base of {subject}, add up the counts of the paths that hold each item."
            totals = ((item, sum(n for path, n in answer.items() if item in path)) for item in items if item != subject)
            yield _numbers(totals)
        case "tids":
            yield f"Tick the TID list of {braces(subject)}."
            yield _choice("MULTIRESPONSE_H", right.database.tids, answer)
        case "support":
            yield from (f"What is the support count of {braces(subject)}?", _numbers([("count", answer)]))
        case "confidence" | "lift":
            yield f"What is the {part.kind} of {subject}? Give a number with two decimals, not a percentage."
            yield f"{{1:NUMERICAL:={float(answer):.4f}:0.01}}"
        case "rules":
            triple = next(iter(right.own_level(LEVELS)))
            yield "How many strong rules are there in all? Either side may have several items. Tick those below."
            yield _numbers([("strong rules", len(answer))])
            splits = [rule.split for rule in rules_of(triple, right.frequent(), len(right.database))]
            names = {split: " ⇒ ".join(map(",".join, split)) for split in splits}
            yield _choice("MULTIRESPONSE_H", names.values(), [names[split] for split in splits if split in answer])
        case _:
            yield _SETS[part.kind].format(subject)
            for size in [part.size] if part.size else range(1, max([LEVELS, *map(len, answer)]) + 1):
                ticked = [",".join(own) for own in answer if len(own) == size]
                boxes = _choice("MULTIRESPONSE_H", map(",".join, combinations(items, size)), ticked)
                yield f"With {plural(size, 'item')}: " * (not part.size) + boxes


def _numbers(figures: Iterable[tuple[str, int]]) -> str:
    return " ".join(f"{name}: {{1:NUMERICAL:={figure}:0}}" for name, figure in figures)


def _choice(kind: str, options: Iterable[str], right: Collection[str]) -> str:
    """Moodle shares the mark among the right boxes, and takes as much off for each wrong one."""
    every = dict.fromkeys([*options, "none"])
    return f"{{1:{kind}:{'~'.join('=' * (option in (right or ['none'])) + option for option in every)}}}"
