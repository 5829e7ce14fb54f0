"""Asks which of a file's readings is meant, with a preview of each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult

from tutor.readers.options import AmbiguousError, Options, Reading
from tutor.render.lines import Line, Span, fit, gap, restyled, window, wrap
from tutor.render.reading import first_baskets
from tutor.text.errors import InputError
from tutor.text.words import harmless
from tutor.tui.dialog import Dialog
from tutor.tui.sheet import Sheet


class Preview(NamedTuple):
    meaning: str
    options: Options
    outcome: Reading | str
    """The reading, or why there is none yet."""


class Doubt(NamedTuple):
    question: str
    previews: list[Preview]


def read_or_doubt(read: Callable[[Options], Reading], options: Options) -> Reading | Doubt:
    try:
        return read(options)
    except AmbiguousError as doubt:
        previews = [_preview(read, meaning, options.plus(changes)) for meaning, changes in doubt.alternatives]
        return Doubt(harmless(doubt.question), previews)


def _preview(read: Callable[[Options], Reading], meaning: str, options: Options) -> Preview:
    try:
        return Preview(harmless(meaning), options, read(options))
    except AmbiguousError as further:
        return Preview(harmless(meaning), options, harmless(f"One more question follows: {further.question}"))
    except InputError as error:
        return Preview(harmless(meaning), options, harmless(str(error)))


def doubt_lines(doubt: Doubt, picked: int | None, width: int, height: int) -> list[Line]:
    lines = wrap([Span("? ", "accent"), Span(doubt.question, "bold")], width)
    shown = window(len(doubt.previews), picked or 0, max((height - len(lines)) // 4, 1))
    room = (height - len(lines)) // len(shown) - 2
    for place in shown:
        meaning, _, outcome = preview = doubt.previews[place]
        title = [Span("▶" if place == picked else " ", "accent"), Span(f"{place + 1} ", "key"), Span(meaning)]
        if isinstance(outcome, Reading):
            title.append(Span(f": {outcome.size}", "dim"))
            body = first_baskets(outcome.database, width - 3, room)
        else:
            body = wrap([Span(outcome, "dim")], width - 3, max(room, 1))
        lines += [[], restyled(fit(title, width), "cursor" * (place == picked), preview)]
        lines += [restyled([gap(3), *line], "", preview) for line in body]
    return lines


class DoubtDialog(Dialog[Options]):
    def __init__(self, doubt: Doubt) -> None:
        super().__init__("Which reading is right?", "↑↓ pick · Enter takes it · Esc cancels")
        self.box.add_class("large")
        self.doubt = doubt
        self.picked = 0
        self.sheet = Sheet(self.draw)

    def contents(self) -> ComposeResult:
        yield self.sheet

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return doubt_lines(self.doubt, self.picked, width, height)

    def on_key(self, key: events.Key) -> None:
        previews = self.doubt.previews
        by_key = {str(number): preview for number, preview in enumerate(previews, 1)} | {"enter": previews[self.picked]}
        if key.key in by_key:
            key.stop()
            self.finish(by_key[key.key].options)
        elif key.key in ("up", "down"):
            self.picked = (self.picked + (1 if key.key == "down" else -1)) % len(previews)
            self.sheet.redraw()

    def on_click(self, click: events.Click) -> None:
        if isinstance(target := self.sheet.target_of(click), Preview):
            self.finish(target.options)
