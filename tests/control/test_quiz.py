import io
import sys

import pytest

from tutor.cli.quiz import ask_in_lines
from tutor.control.quiz import Quiz
from tutor.quiz.cards import Card, Outcome
from tutor.quiz.progress import Progress
from tutor.render.glyphs import Glyphs
from tutor.text.errors import InputError


class Double(Card):
    topic, hint, form = "support", "Add it to itself.", "a number"

    def __init__(self, number):
        self.prompt, self.solution = f"What is twice {number}?", str(2 * number)

    def judge(self, typed):
        if not typed.isdecimal():
            raise InputError("That is not a number.")
        return Outcome(True, "Right.") if typed == self.solution else self.given_up()


CARDS = [Double(1), Double(2), Double(3)]


@pytest.fixture
def clock(monkeypatch):
    seconds = [1000]
    monkeypatch.setattr("tutor.control.quiz.monotonic", lambda: seconds[0])
    return seconds


def answer(quiz, typed):
    quiz.question.typed = typed
    quiz.answer()


def test_an_unreadable_answer_costs_nothing_and_a_verdict_is_recorded_once():
    quiz = Quiz(CARDS, Progress())
    answer(quiz, "two")
    assert (quiz.fault, quiz.score, Progress().mastery()) == ("That is not a number.", (0, 0), {})
    answer(quiz, "2")
    quiz.answer()
    quiz.help_out()
    assert (quiz.fault, quiz.score, Progress().mastery()) == ("", (1, 1), {"support": (1, 1)})


def test_help_is_a_hint_and_then_the_solution():
    quiz = Quiz(CARDS, Progress())
    quiz.help_out()
    assert quiz.question.has_hint and quiz.score == (0, 0)
    quiz.help_out()
    assert (quiz.question.outcome.text, Progress().mastery()) == ("It is 2.", {"support": (0, 1)})


def test_a_drill_draws_a_card_only_after_a_verdict_and_ends_past_the_last():
    supply = iter(CARDS)
    quiz = Quiz(supply, Progress())
    quiz.forward()
    assert quiz.place == 0 and next(supply) is CARDS[1]
    quiz.skip()
    quiz.forward()
    answer(quiz, "6")
    quiz.back()
    quiz.forward()
    assert (quiz.place, quiz.score, quiz.is_over) == (1, (1, 2), False)
    quiz.forward()
    assert quiz.is_over


def test_an_exam_comes_round_to_what_was_left_and_hands_itself_in(clock):
    quiz = Quiz(CARDS, Progress(), minutes=2)
    quiz.help_out()
    answer(quiz, "4")
    answer(quiz, "7")
    assert (quiz.place, quiz.question.has_hint, quiz.seconds_left) == (0, False, 120)
    answer(quiz, "2")
    assert (quiz.result, quiz.seconds_left) == ("You got 2 of 3.", None)


def test_when_the_time_is_up_what_is_typed_counts_and_a_blank_is_not_recorded(clock):
    quiz = Quiz(CARDS, Progress(), minutes=1)
    quiz.question.typed = "2"
    clock[0] += 59
    quiz.check_time()
    assert quiz.score == (0, 0)
    clock[0] += 1
    quiz.check_time()
    assert (quiz.result, Progress().mastery()) == ("Time is up. You got 1 of 3.", {"support": (1, 1)})


@pytest.mark.parametrize(
    ("lines", "verdicts", "score"), [("2\nhint\nskip\n6\n", 3, "2 of 3"), ("2\nquit\n", 1, "1 of 1"), ("", 0, "0 of 0")]
)
def test_an_exam_in_plain_text_gives_no_hints_and_keeps_its_verdicts_for_the_end(
    lines, verdicts, score, monkeypatch, capsys
):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    ask_in_lines(CARDS, Glyphs(), minutes=20)
    asking, _, review = capsys.readouterr().out.rpartition("Or: skip, quit.")
    assert "▌" not in asking and "Hint" not in asking
    assert review.count("▌") == verdicts and review.endswith(f"{score} right.\n")
