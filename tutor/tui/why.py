"""Asks what became of an itemset or a rule. Each line of the answer leads to its step."""

from collections.abc import Sequence

from textual import events

from tutor.course.run import Run
from tutor.course.why import Story, story_of
from tutor.patterns.typed import parse_question
from tutor.render.chrome import GoTo
from tutor.render.lines import Line, Span, fit, gap, restyled, window, wrap
from tutor.render.prose import sentence
from tutor.text.errors import InputError
from tutor.text.words import harmless
from tutor.tui.dialog import ListDialog


class WhyDialog(ListDialog[int]):
    def __init__(self, run: Run, question: str) -> None:
        keys, example = "Enter asks, then jumps · ↑↓ line · Esc closes", "an itemset such as A,B or a rule such as A->B"
        super().__init__("Why?", keys, question, example)
        self.run = run
        self.asked: str | None = None
        self.story: Story | None = None
        self.fault = ""
        if question:
            self.ask(question)

    def ask(self, text: str) -> None:
        self.asked, self.story, self.fault, self.picked = text, None, "", 0
        try:
            self.story = story_of(parse_question(text, self.run.database), self.run)
        except InputError as error:
            self.fault = harmless(str(error))

    def steps(self) -> list[int]:
        return [step for step, _ in self.story.moments if step] if self.story else []

    def on_input_submitted(self) -> None:
        if self.input.value != self.asked:
            self.ask(self.input.value)
            self.sheet.redraw()
        elif self.steps():
            self.finish(self.steps()[self.picked])

    def length(self) -> int:
        return len(self.steps())

    def on_click(self, click: events.Click) -> None:
        if isinstance(target := self.sheet.target_of(click), GoTo):
            self.finish(target.step)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        spell = self.app.glyphs.spell
        if self.story is None:
            hint = Span("Type what you wonder about, and press Enter.", "dim")
            return [[], *wrap([Span(spell(f"✗ {self.fault}"), "bad") if self.fault else hint], width)]
        head = [[], *wrap(sentence(spell(self.story.verdict)), width), []]
        steps, margin = self.steps(), len(f"▶ step {len(self.run.trace)}  ")
        lines: list[Line] = []
        middle = 0
        for step, text in self.story.moments:
            if step is None:
                lines += wrap(restyled(sentence(spell(text)), "accent"), width)
                continue
            is_picked = step == steps[self.picked]
            middle = len(lines) + 1 if is_picked else middle
            lead = fit([Span("▶" if is_picked else " ", "accent"), Span(f" step {step}", "primary")], margin)
            for place, line in enumerate(wrap(sentence(spell(text)), width - margin)):
                lines.append(
                    restyled(fit([*([gap(margin)] if place else lead), *line], width), "cursor" * is_picked, GoTo(step))
                )
        room = height - len(head)
        if len(lines) <= room:
            return head + lines
        shown = window(len(lines), middle, room - 1)
        return [*head, *lines[shown.start : shown.stop], [Span(spell("  ↓ more") * (shown.stop < len(lines)), "dim")]]
