"""A Moodle XML bank: a category for each question of the exam, and in it a Cloze question for each variant.

Nothing is typed but numbers, so no notation can be marked wrong. A part offers every set of its size, which gives
nothing of another part away.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from html import escape
from math import lcm
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tutor.assessment.fields import Boxes, Field, Menu, Number
from tutor.exam.manifest import Exam
from tutor.exam.papers import answers_grid, data_figure
from tutor.exam.questions import Question
from tutor.export.document import TableFigure
from tutor.export.web import pieces
from tutor.text.words import plural

TOLERANCE = 0.01


def as_moodle(exam: Exam) -> str:
    quiz = Element("quiz")
    for number, first in enumerate(next(iter(exam.variants.values())), 1):
        # In a category's path, a slash that is part of a name is written twice.
        path = f"$course$/{escape(exam.title, False).replace('/', '//').strip('/')}/Question {number}: {first.title}"
        _text(SubElement(quiz, "question", type="category"), "category", path)
        for student, questions in exam.variants.items():
            question = questions[number - 1]
            entry = SubElement(quiz, "question", type="cloze")
            _text(entry, "name", escape(f"{question.title}, variant {student}", False))
            _text(entry, "questiontext", "\n".join(_statement(question)), format="html")
            _text(entry, "generalfeedback", _table(answers_grid(question)), format="html")
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, "unicode")}\n'


def _text(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = text


def _statement(question: Question) -> Iterator[str]:
    task = question.task
    yield f"<p>{escape(question.instructions, False)}</p>"
    yield _table(data_figure(task))
    fields = {part: part.fields(task.answer(part), task.work) for part in question.marks}
    # A part's marks are shared equally among its fields, and Moodle takes only whole weights.
    shares = {part: Fraction(question.marks[part], sum(map(len, rows))) for part, rows in fields.items()}
    scale = lcm(*(share.denominator for share in shares.values()))
    for part, rows in fields.items():
        weight = int(shares[part] * scale)
        prompt = part.phrase(part.fields_wording or part.wording)
        yield f"<p><strong>{escape(prompt, False)}</strong> ({plural(question.marks[part], 'mark')})</p>"
        for row in rows:
            yield f"<div>{' '.join(f'{escape(own.label, False)}{{{weight}:{_cloze(own)}}}' for own in row)}</div>"


def _table(grid: TableFigure) -> str:
    """Moodle has none of our style sheet, and its own gives cells no padding."""
    return re.sub(r"<(t[dh])\b", r'<\1 style="padding: 0.2em 0.8em"', "".join(pieces(grid)))


def _cloze(field: Field) -> str:
    """Moodle shares the mark among the right boxes, and takes as much off for each wrong one."""
    match field:
        case Number(_, int(number)):
            return f"NUMERICAL:={number}:0"
        case Number(_, fraction):
            return f"NUMERICAL:={float(fraction):.4f}:{TOLERANCE}"
        case Menu(_, options, right):
            return f"MULTICHOICE:{_options(options, [right])}"
        case Boxes(_, options, ticked):
            return f"MULTIRESPONSE_H:{_options(options, ticked)}"


def _options(options: Iterable[str], right: Collection[str]) -> str:
    return "~".join(f"={_literal(option)}" if option in right else _literal(option) for option in options)


def _literal(text: str) -> str:
    """Cloze ends an option at any of these signs, unless a backslash stands before it."""
    return re.sub(r"[~#}]", lambda sign: f"\\{sign[0]}", escape(text, False))
