"""Where a drill or a mock exam stands, on the screen and in plain text alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from time import monotonic

from tutor.control.attempt import Attempt
from tutor.quiz.cards import Card, Outcome
from tutor.quiz.progress import Progress
from tutor.text.errors import InputError
from tutor.text.words import harmless


@dataclass
class Question(Attempt):
    card: Card
    outcome: Outcome | None = None


class Quiz:
    """With `minutes` it is an exam: no hints, and no verdict until it is handed in."""

    def __init__(self, cards: Iterable[Card], progress: Progress, minutes: int | None = None) -> None:
        self.progress = progress
        self.supply = iter(cards)
        self.is_exam = minutes is not None
        self.questions = list(map(Question, self.supply)) if self.is_exam else [Question(next(self.supply))]
        self.deadline = None if minutes is None else monotonic() + 60 * minutes
        """None outside an exam, and once it is handed in."""
        self.is_over = False
        """Whether a drill has gone past its last card."""
        self._turn_to(0)

    def _turn_to(self, place: int) -> None:
        self.place = place
        self.question = self.questions[place]
        self.fault = ""
        """Why the last answer could not be read."""
        self.result = ""

    @property
    def score(self) -> tuple[int, int]:
        """How many were right, and how many have a verdict."""
        verdicts = [question.outcome.is_right for question in self.questions if question.outcome]
        return sum(verdicts), len(verdicts)

    @property
    def seconds_left(self) -> float | None:
        return None if self.deadline is None else max(self.deadline - monotonic(), 0)

    def open_places(self) -> list[int]:
        """From the next question on, and round to this one."""
        places = [*range(self.place + 1, len(self.questions)), *range(self.place + 1)]
        return [place for place in places if not self.questions[place].outcome]

    # Answering

    def answer(self) -> None:
        """Judges what is typed. An answer that cannot be read costs nothing."""
        if not self.question.outcome:
            try:
                self._settle(self.question.card.judge(self.question.typed))
            except InputError as error:
                self.fault = harmless(str(error))

    def skip(self) -> None:
        self._settle(self.question.card.given_up())

    def help_out(self) -> None:
        """A hint first, and then the solution. In an exam it leaves the question for later."""
        if self.question.outcome:
            return
        if self.deadline:
            self._turn_to(self.open_places()[0])
        elif self.question.has_hint:
            self.skip()
        else:
            self.question.has_hint = True
            self.fault = ""

    def _settle(self, outcome: Outcome) -> None:
        self._record(self.question, outcome)
        self.fault = ""
        if not self.deadline:
            return
        if self.open_places():
            self._turn_to(self.open_places()[0])
        else:
            self.hand_in()

    def _record(self, question: Question, outcome: Outcome) -> None:
        question.outcome = outcome
        self.progress.answered(question.card.topic, outcome.is_right, outcome.mistakes)

    def check_time(self) -> None:
        if self.seconds_left == 0:
            self.hand_in("Time is up. ")

    def hand_in(self, reason: str = "") -> None:
        """An answer that is typed counts, even if Enter was never pressed."""
        if not self.deadline:
            return
        self.deadline = None
        for place in self.open_places():
            question = self.questions[place]
            try:
                self._record(question, question.card.judge(question.typed.strip()))
            except InputError:
                question.outcome = question.card.given_up()
        self._turn_to(0)
        self.result = f"{reason}You got {self.score[0]} of {len(self.questions)}."

    # Moving, once a question has its verdict

    def forward(self) -> None:
        if not self.question.outcome:
            return
        if self.place + 1 < len(self.questions):
            self._turn_to(self.place + 1)
        elif card := next(self.supply, None):
            self.questions.append(Question(card))
            self._turn_to(self.place + 1)
        else:
            self.is_over = not self.is_exam

    def back(self) -> None:
        if self.question.outcome and self.place:
            self._turn_to(self.place - 1)
