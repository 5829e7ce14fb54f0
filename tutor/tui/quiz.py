"""Drills, a lesson's concept questions, and the timed mock exam with its review."""

from collections.abc import Callable, Iterable, Sequence
from time import monotonic

from textual.app import ComposeResult
from textual.widgets import Input

from tutor.quiz.cards import Card, Outcome
from tutor.quiz.page import card_lines, outcome_lines
from tutor.render.chrome import Hint, hints_line
from tutor.render.lines import Line, Span, gap, restyled, spread, wrap
from tutor.text.errors import InputError
from tutor.text.words import harmless, plural
from tutor.tui.fields import answer_line
from tutor.tui.keys import QUIT, THEME, Key, bindings
from tutor.tui.sheet import SheetScreen

KEYS = [
    Key("enter,right,down", "next"),
    Key("left,up", "previous"),
    Key("tab", "help_out"),
    Key("s", "show"),
    Key("escape", "leave"),
    THEME,
    QUIT,
]
LEAVE, SHOW = Hint("Esc", "leave", "leave"), Hint("s", "show it in the player", "show")


class QuizScreen(SheetScreen):
    """With `minutes` it is an exam: no hints, and no verdict until the review. `then` follows the last card."""

    BINDINGS = bindings(KEYS)
    AUTO_FOCUS = "Input"

    def __init__(
        self, title: str, cards: Iterable[Card], minutes: int | None = None, then: Callable[[], None] | None = None
    ) -> None:
        super().__init__()
        self.heading, self.supply, self.then = title, iter(cards), then
        self.cards = list(self.supply) if minutes else [next(self.supply)]
        self.outcomes: dict[int, tuple[str, Outcome]] = {}
        self.place = 0
        self.is_exam = bool(minutes)
        self.deadline = monotonic() + 60 * minutes if minutes else None
        """None outside an exam, and once it is over."""
        self.message: Line = []
        self.has_hint = False
        self.input = answer_line(placeholder="Your answer", classes="answer")
        self.begun: dict[int, str] = {}
        """What is typed for each question of an exam that was left for later."""

    @property
    def card(self) -> Card:
        return self.cards[self.place]

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.input

    def on_mount(self) -> None:
        if self.is_exam:
            self.set_interval(1, self.tick)

    def tick(self) -> None:
        if self.deadline and monotonic() >= self.deadline:
            self.review("Time is up. ")
        self.sheet.redraw()

    def turn_to(self, place: int) -> None:
        self.place, self.message, self.has_hint = place, [], False
        is_open = place not in self.outcomes
        self.input.value = self.begun.pop(place, "")
        self.input.cursor_position = len(self.input.value)
        self.input.disabled, self.input.display = not is_open, is_open
        self.set_focus(self.input if is_open else None)
        self.sheet.redraw()

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        if self.place in self.outcomes:
            return
        try:
            self.settle(submitted.value, self.card.judge(submitted.value))
        except InputError as error:
            self.message = [Span(harmless(f"{error} That costs nothing: try again."), "accent")]
            self.sheet.redraw()

    def settle(self, typed: str, outcome: Outcome) -> None:
        self._note(self.place, typed, outcome)
        if not self.deadline:
            self.turn_to(self.place)
        elif self._open_places():
            self.turn_to(self._open_places()[0])
        else:
            self.review()

    def _note(self, place: int, typed: str, outcome: Outcome) -> None:
        self.outcomes[place] = (harmless(typed), outcome)
        self.app.progress.answered(self.cards[place].topic, outcome.is_right, outcome.mistakes)

    def _open_places(self) -> list[int]:
        """From the next question on, and round to this one."""
        places = [*range(self.place + 1, len(self.cards)), *range(self.place + 1)]
        return [place for place in places if place not in self.outcomes]

    def review(self, opening: str = "") -> None:
        """An answer that is typed counts, even if Enter was never pressed."""
        if not self.deadline:
            return
        self.deadline, self.begun[self.place] = None, self.input.value
        for place in self._open_places():
            typed = self.begun.pop(place, "").strip()
            try:
                self._note(place, typed, self.cards[place].judge(typed))
            except InputError:
                self.outcomes[place] = (harmless(typed) or "nothing", self.cards[place].given_up())
        self.turn_to(0)
        self.message = [Span(f"{opening}You got {self.right()} of {len(self.cards)}. → goes through them.", "primary")]
        self.sheet.redraw()

    def right(self) -> int:
        return sum(outcome.is_right for _, outcome in self.outcomes.values())

    def action_help_out(self) -> None:
        if self.place in self.outcomes:
            return
        if self.deadline:
            self.begun[self.place] = self.input.value
            self.turn_to(self._open_places()[0])
        elif self.has_hint:
            self.settle(self.input.value.strip() or "nothing", self.card.given_up())
        else:
            self.has_hint, self.message = True, [Span(f"Hint: {self.card.hint}", "accent")]
            self.sheet.redraw()

    async def action_next(self) -> None:
        if self.place not in self.outcomes:
            return
        if self.place + 1 == len(self.cards) and (card := next(self.supply, None)):
            self.cards.append(card)
        if self.place + 1 < len(self.cards):
            self.turn_to(self.place + 1)
        elif not self.is_exam:
            self.app.go_back(None)
            if self.then:
                self.then()

    def action_previous(self) -> None:
        if self.place in self.outcomes and self.place:
            self.turn_to(self.place - 1)

    async def action_submit(self) -> None:
        await self.input.action_submit()

    def action_show(self) -> None:
        if self.place in self.outcomes:
            self.app.play(*self.card.shown(self.outcomes[self.place][1]))

    def action_leave(self) -> None:
        if self.deadline:
            unanswered = plural(len(self._open_places()), "question is", "questions are")
            self.app.confirm("Hand in?", f"{unanswered} still open, and the clock goes on.", self.review)
        elif warning := self.warning_before_quitting():
            self.app.confirm("Leave?", warning, self.app.action_go_back)
        else:
            self.app.go_back(None)

    def warning_before_quitting(self) -> str:
        if self.deadline:
            return "The exam is not handed in, and will be lost."
        if self.place not in self.outcomes and self.input.value.strip():
            return "The answer that you have begun will be lost."
        return ""

    def draw(self, width: int, height: int) -> Sequence[Line]:
        glyphs, done = self.app.glyphs, self.outcomes.get(self.place)
        lines = [self._heading(width), *card_lines(self.card, glyphs, width), []]
        if done:
            lines += [
                [Span("  You said: ", "dim"), Span(done[0])],
                *outcome_lines(self.card, done[1], glyphs, min(width, 120)),
            ]
        else:
            lines += [[gap(2), *line] for line in wrap([Span(f"Type {self.card.form}.", "dim")], width - 3)]
        notes = self.message or [Span(self.app.progress.fault, "dim")]
        lines += [[gap(2), *line] for line in wrap([s._replace(text=glyphs.spell(s.text)) for s in notes], width - 3)]
        lines = lines[: height - 1] if len(lines) < height else [lines[0], *lines[len(lines) - height + 2 :]]
        return [*lines, *[[]] * (height - 1 - len(lines)), hints_line(self._hints(bool(done)), glyphs, width)]

    def _heading(self, width: int) -> Line:
        total = f" of {len(self.cards)}" * self.is_exam
        left = [
            Span(f" {self.heading}", "title"),
            Span(f" · question {self.place + 1}{total} · {self.card.topic}", "dim"),
        ]
        if self.deadline:
            right = [Span("{}:{:02} left ".format(*divmod(max(round(self.deadline - monotonic()), 0), 60)), "changed")]
        else:
            right = [Span(f"{self.right()} of {len(self.outcomes)} right ")]
        return restyled(spread(left, right, width), "band")

    def _hints(self, is_done: bool) -> list[Hint]:
        if is_done:
            return [Hint("Enter", "next", "next"), Hint("←", "previous", "previous", 1), SHOW, LEAVE]
        help_out = "later" if self.deadline else "solution" if self.has_hint else "hint"
        leave = LEAVE._replace(label="hand in") if self.deadline else LEAVE
        return [Hint("Enter", "answer", "submit"), Hint("Tab", help_out, "help_out"), leave]
