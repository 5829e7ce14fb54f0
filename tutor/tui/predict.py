"""Predict mode: the player stops before each step that has a question, and asks for it."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.widgets import Input

from tutor.course.run import Run
from tutor.quiz.answers import written
from tutor.quiz.predicting import how_to_answer, is_right, next_question
from tutor.render.chrome import Hint
from tutor.render.lines import Line, Span
from tutor.text.errors import InputError
from tutor.text.words import harmless
from tutor.trace.asking import Ask
from tutor.trace.events import Level
from tutor.tui.experiments import ExperimentingPlayer

HINTS = [
    Hint("Enter", "answer", "enter"),
    Hint("Tab", "hint, then solution", "pick_panel(1)"),
    Hint("PageUp", "back", "back", 1),
    Hint("Esc", "stop predicting", "leave"),
]


class PredictingPlayer(ExperimentingPlayer):
    AUTO_FOCUS = ""

    def __init__(self, run: Run, step: int = 1, detail: Level = Level.STEP, *, predicting: bool = False) -> None:
        super().__init__(run, step, detail)
        self.predicting = predicting
        self.input = Input(compact=True, classes="answer", disabled=True, select_on_focus=False)
        self.input.display = False
        self.has_hint = False
        self.score = [0, 0]
        """Right at the first try, and asked."""

    def load(self, run: Run, step: int) -> None:
        super().load(run, step)
        self.answered: set[int] = set()
        self.asked: int | None = None
        self.begun: dict[int, str] = {}
        """What was typed for each question that was left unanswered."""

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.input

    @property
    def question(self) -> Ask | None:
        return self.trace[self.asked].event.ask() if self.asked else None

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if self.asked is None:
            return super().draw(width, height)
        lines, self.boxes = self.view.draw_question(self.asked, width, height, HINTS, self.aside)
        return lines

    def warning_before_quitting(self) -> str:
        return "The answer that you have begun will be lost." if self.asked and self.input.value.strip() else ""

    def action_predict(self) -> None:
        self.predicting = not self.predicting
        self.say("Predict is on: → now asks for a step before it shows it." if self.predicting else "Predict is off.")

    def advance(self) -> bool:
        target = self.trace.after(self.step, self.detail)
        asked = next_question(self.trace, self.step, target, self.answered) if self.predicting else None
        if asked is None:
            return super().advance()
        self.go(self.trace.before(asked, Level.STEP))
        self.asked, self.has_hint = asked, False
        assert self.question
        self.input.value = self.begun.get(asked, "")
        self.input.cursor_position = len(self.input.value)
        self.input.placeholder = f"Your answer: {how_to_answer(self.question)}"
        self.input.disabled, self.input.display = False, True
        self.set_focus(self.input)
        self.sheet.redraw()
        return False

    def go(self, step: int) -> None:
        if self.asked:
            self.begun[self.asked], self.asked = self.input.value, None
            self.set_focus(None)
            self.input.disabled, self.input.display = True, False
        super().go(step)

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        if (question := self.question) is None:
            return
        try:
            if submitted.value.strip() and is_right(submitted.value, question, self.run.database):
                self.reveal("✓ Right.", "good", is_first_try=not self.has_hint)
            else:
                self.help_out("✗ Not quite. " * bool(submitted.value.strip()))
        except InputError as error:
            self.say(harmless(str(error)), "accent")

    def help_out(self, verdict: str = "") -> None:
        """A hint first, and then the solution."""
        assert self.question
        if self.has_hint:
            self.reveal(
                f"{verdict}The answer is {written(self.question.answer, self.question.form)}.",
                "bad",
                is_first_try=False,
            )
        else:
            self.has_hint = True
            self.input.select_all()
            self.say(f"{verdict}Hint: {self.question.hint}", "accent")

    def reveal(self, verdict: str, role: str, *, is_first_try: bool) -> None:
        assert self.asked
        self.answered.add(self.asked)
        self.score = [self.score[0] + is_first_try, self.score[1] + 1]
        self.go(self.asked)
        self.aside = [Span(verdict, role), Span(" {} of {} at the first try.".format(*self.score), "dim")]
        self.sheet.redraw()

    def action_pick_panel(self, by: int) -> None:
        self.help_out() if self.asked else super().action_pick_panel(by)

    async def action_enter(self) -> None:  # type: ignore[override]
        await self.input.action_submit() if self.asked else super().action_enter()

    def action_forward(self) -> None:
        if not self.asked:
            super().action_forward()

    def action_back(self) -> None:
        self.go(self.step) if self.asked else super().action_back()

    def action_leave(self) -> None:
        if self.asked:
            self.go(self.step)
            self.action_predict()
        else:
            super().action_leave()

    def clicked(self, target: object) -> None:
        if not self.asked:
            super().clicked(target)
