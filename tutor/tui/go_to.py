"""Asks which step, or which slide of a talk, to go to."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.widgets import Input, Static

from tutor.course.talk import Talk
from tutor.render.lines import Line, Span, fit, restyled, window
from tutor.trace.recorder import Trace
from tutor.tui.dialog import Dialog, ListDialog


class Pick(NamedTuple):
    """The target of a click on a stop."""

    place: int


def step_named(typed: str, trace: Trace, step: int) -> int | None:
    """A number, or the next phase of that name."""
    text = typed.strip().casefold()
    digits = text.removeprefix("step").strip().replace(",", "")
    if digits.isdecimal() and 1 <= int(digits) <= len(trace):
        return int(digits)
    starts = [phase.start for phase in trace.phases if phase.name.casefold() == text]
    return next((start for start in starts if start > step), starts[0] if starts else None)


class GoToDialog(Dialog[int]):
    def __init__(self, trace: Trace, step: int, typed: str) -> None:
        super().__init__("Go to", "Enter goes · Esc cancels")
        self.trace = trace
        self.step = step
        self.typed = typed

    def contents(self) -> ComposeResult:
        yield Static(f"A step from 1 to {len(self.trace)}, or a phase of the timeline:", classes="remark")
        yield Input(self.typed, compact=True, max_length=200, select_on_focus=False)
        yield self.message

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        text = submitted.value.strip()
        if (step := step_named(text, self.trace, self.step)) or not text:
            self.finish(step)
        else:
            self.fail(f'This run has no step or phase "{text}".')


class SlideDialog(ListDialog[tuple[int | None, int | None]]):
    """Gives a stop of the talk, or else a step of the run on show."""

    def __init__(self, talk: Talk, place: int, trace: Trace, step: int, typed: str) -> None:
        example = f'a {"slide" if talk.has_slides else "lesson"} number, a title, or "step 12"'
        super().__init__(talk.title, "Enter goes · ↑↓ pick · Esc cancels", typed, example)
        self.input.select_on_focus, self.input.max_length = False, 200
        self.talk, self.trace, self.step = talk, trace, step
        self.picked = self._match() or (0 if typed else place)

    def length(self) -> int:
        return len(self.talk.stops)

    def _match(self) -> int | None:
        text = self.input.value.strip().casefold()
        if text.isdecimal():
            return self.talk.place_of(int(text))
        return next((p for p in range(self.length()) if text and text in self.talk.title_of(p).casefold()), None)

    def on_input_changed(self) -> None:
        if (place := self._match()) is not None:
            self.picked = place
            self.sheet.redraw()

    def on_input_submitted(self) -> None:
        text = self.input.value.strip()
        if not text.isdecimal() and (step := step_named(text, self.trace, self.step)):
            self.finish((None, step))
        elif not text or self._match() is not None:
            self.finish((self.picked, None))

    def on_click(self, click: events.Click) -> None:
        if isinstance(place := self.sheet.target_of(click), Pick):
            self.finish((place.place, None))

    def draw(self, width: int, height: int) -> Sequence[Line]:
        lines: list[Line] = [[]]
        for place in window(self.length(), self.picked, height - 1):
            sign = Span("▶" if place == self.picked else " ", "accent")
            line = [sign, Span(f"{self.talk.number_of(place):>3}  ", "primary"), Span(self.talk.title_of(place))]
            lines.append(restyled(fit(line, width), "cursor" * (place == self.picked), Pick(place)))
        return lines
