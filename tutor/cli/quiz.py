"""`rule-tutor quiz` with no terminal: it asks in plain lines, and reads an answer from each line of input."""

import sys
from collections.abc import Iterable

from tutor.cli.process import note
from tutor.control.quiz import Question, Quiz
from tutor.export.text import as_text
from tutor.quiz.cards import Card
from tutor.quiz.page import card_lines, outcome_lines
from tutor.quiz.progress import Progress
from tutor.render.glyphs import Glyphs
from tutor.text.errors import explained

WIDTH = 100


def ask_in_lines(cards: Iterable[Card], glyphs: Glyphs, minutes: int | None) -> None:
    """With `minutes` it is an exam, whose verdicts wait for the end."""
    quiz = Quiz(cards, Progress(), minutes)
    while not quiz.is_over and not quiz.question.outcome:
        question = quiz.question
        _say(f"\nQuestion {quiz.place + 1} ({question.card.topic})")
        _say(*as_text(card_lines(question.card, glyphs, WIDTH), glyphs))
        _read_answer(quiz)
        if not question.outcome:
            break
        if not quiz.is_exam:
            _say_verdict(question, glyphs)
            quiz.forward()
    right, answered = quiz.score
    if quiz.is_exam:
        for number, question in enumerate(quiz.questions[:answered], 1):
            _say(f"\nQuestion {number}: {glyphs.spell(question.card.prompt)}")
            _say_verdict(question, glyphs)
    _say(f"\n{right} of {answered} right.")
    if quiz.progress.fault:
        note(quiz.progress.fault)


def _read_answer(quiz: Quiz) -> None:
    """Until the question has a verdict, or the student, the input or the time ends the quiz."""
    question = quiz.question
    _say(f"Type {question.card.form}. Or: {'skip' if quiz.is_exam else 'hint, skip'}, quit.")
    while not question.outcome:
        raw = _next_line()
        question.typed = raw.decode(errors="replace").strip()
        word = question.typed.lower()
        if not raw or word == "quit":
            return
        if quiz.seconds_left == 0:
            _say("Time is up, so that answer does not count.")
            return
        if word == "skip":
            quiz.skip()
        elif word in ("hint", "?") and not quiz.is_exam:
            _say(f"Hint: {question.card.hint}")
        else:
            quiz.answer()
            if quiz.fault:
                _say(f"{quiz.fault} Try again.")


def _say_verdict(question: Question, glyphs: Glyphs) -> None:
    assert question.outcome
    _say(*as_text(outcome_lines(question.card, question.outcome, glyphs, WIDTH), glyphs))


def _next_line() -> bytes:
    with explained("Cannot read the answers"):
        return sys.stdin.buffer.readline()


def _say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)
