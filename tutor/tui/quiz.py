"""Drills, a lesson's concept questions, and the timed mock exam with its review."""

from collections.abc import Callable, Iterable, Sequence

from textual.app import ComposeResult

from tutor.control.quiz import Quiz
from tutor.quiz.cards import Card, QuizPlan
from tutor.quiz.page import card_lines, outcome_lines
from tutor.render.chrome import Hint, hints_line
from tutor.render.lines import Line, Span, gap, restyled, spread, wrap
from tutor.text.words import harmless, plural
from tutor.tui.answer_line import AnswerLine
from tutor.tui.dialog import confirm
from tutor.tui.keys import QUIT, THEME, Key, bindings
from tutor.tui.screen import SheetScreen
from tutor.tui.shell import Shell

KEYS = [
    Key("enter,right,down", "next"),
    Key("left,up", "do('back')"),
    Key("tab", "do('help_out')"),
    Key("s", "show"),
    Key("escape", "leave"),
    THEME,
    QUIT,
]
ANSWER = Hint("Enter", "answer", "do('answer')")
HELP_OUT = Hint("Tab", "hint", "do('help_out')")
LEAVE = Hint("Esc", "leave", "leave")
SHOW = Hint("s", "show it in the player", "show")
WIDEST_VERDICT = 120
INDENT = 2


def open_quiz(app: Shell, plan: QuizPlan) -> None:
    cards = plan.cards(app.progress.weights)
    app.push_screen(QuizScreen("Mock exam", cards, plan.minutes) if plan.is_exam else QuizScreen("Drill", cards))


class QuizScreen(SheetScreen):
    """`then` follows the last card."""

    BINDINGS = bindings(KEYS)
    control: Quiz

    def __init__(
        self, title: str, cards: Iterable[Card], minutes: int | None = None, then: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__()
        self.heading = title
        self.then = then
        self.control = Quiz(cards, self.app.progress, minutes)
        self.input = AnswerLine()

    def compose(self) -> ComposeResult:
        yield self.sheet
        yield self.input

    def on_mount(self) -> None:
        self.show_state()
        if self.control.is_exam:
            self.set_interval(1, lambda: self.action_do("check_time"))

    def show_state(self) -> None:
        question = self.control.question
        self.input.follow(None if question.outcome else question)
        self.sheet.redraw()

    def on_input_submitted(self) -> None:
        self.action_do("answer")

    def action_next(self) -> None:
        self.action_do("forward")
        if self.control.is_over:
            self.app.go_back()
            self.then()

    def action_show(self) -> None:
        question = self.control.question
        if question.outcome:
            self.app.play(*question.card.shown(question.outcome))

    def action_leave(self) -> None:
        if self.control.deadline:
            unanswered = plural(len(self.control.open_places()), "question is", "questions are")
            confirm("Hand in?", f"{unanswered} still open, and the clock goes on.", lambda: self.action_do("hand_in"))
        elif warning := self.warning_before_quitting():
            confirm("Leave?", warning, self.app.go_back)
        else:
            self.app.go_back()

    def warning_before_quitting(self) -> str:
        if self.control.deadline:
            return "The exam is not handed in, and will be lost."
        return "" if self.control.question.outcome else self.control.question.warning

    def draw(self, width: int, height: int) -> Sequence[Line]:
        glyphs = self.app.glyphs
        question = self.control.question

        def indented(text: str, role: str) -> list[Line]:
            return [[gap(INDENT), *line] for line in wrap([Span(glyphs.spell(text), role)], width - INDENT - 1)]

        body = [*card_lines(question.card, glyphs, width), []]
        if question.outcome:
            body.append([Span("  You said: ", "dim"), Span(harmless(question.typed.strip()) or "nothing")])
            body += outcome_lines(question.card, question.outcome, glyphs, min(width, WIDEST_VERDICT))
        else:
            body += indented(f"Type {question.card.form}.", "dim")
        body += indented(*self._note())
        room = height - 2  # between the heading and the keys
        body = body[max(len(body) - room, 0) :]
        return [self._heading(width), *body, *[[]] * (room - len(body)), hints_line(self._hints(), glyphs, width)]

    def _note(self) -> tuple[str, str]:
        quiz = self.control
        if quiz.result:
            return f"{quiz.result} → goes through them.", "primary"
        if quiz.fault:
            return f"{quiz.fault} That costs nothing: try again.", "accent"
        if quiz.question.has_hint and not quiz.question.outcome:
            return f"Hint: {quiz.question.card.hint}", "accent"
        return quiz.progress.fault, "dim"

    def _heading(self, width: int) -> Line:
        quiz = self.control
        total = f" of {len(quiz.questions)}" if quiz.is_exam else ""
        place = Span(f" · question {quiz.place + 1}{total} · {quiz.question.card.topic}", "dim")
        if quiz.seconds_left is None:
            standing = Span("{} of {} right ".format(*quiz.score))
        else:
            standing = Span("{}:{:02} left ".format(*divmod(round(quiz.seconds_left), 60)), "changed")
        return restyled(spread([Span(f" {self.heading}", "title"), place], [standing], width), "band")

    def _hints(self) -> list[Hint]:
        if self.control.question.outcome:
            return [Hint("Enter", "next", "next"), Hint("←", "previous", "do('back')", 1), SHOW, LEAVE]
        if self.control.deadline:
            return [ANSWER, HELP_OUT._replace(label="later"), LEAVE._replace(label="hand in")]
        return [ANSWER, HELP_OUT._replace(label="solution") if self.control.question.has_hint else HELP_OUT, LEAVE]
