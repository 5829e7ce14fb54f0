"""Asks which step to go to."""

from textual.app import ComposeResult
from textual.widgets import Input, Static

from tutor.trace.recorder import Trace
from tutor.tui.dialog import Dialog


class GoToDialog(Dialog[int]):
    def __init__(self, trace: Trace, step: int) -> None:
        super().__init__("Go to", "Enter goes · Esc cancels")
        self.trace = trace
        self.step = step

    def contents(self) -> ComposeResult:
        yield Static(f"A step from 1 to {len(self.trace)}, or a phase of the timeline:", classes="remark")
        yield Input(compact=True, max_length=200)
        yield self.message

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        text = submitted.value.strip()
        digits = text.replace(",", "")
        starts = [phase.start for phase in self.trace.phases if phase.name.casefold() == text.casefold()]
        if not text:
            self.finish(None)
        elif digits.isdecimal() and 1 <= int(digits) <= len(self.trace):
            self.finish(int(digits))
        elif starts:
            self.finish(next((start for start in starts if start > self.step), starts[0]))
        else:
            self.fail(f'This run has no step or phase "{text}".')
