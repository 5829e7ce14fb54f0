"""The application: themes, and the ways from one screen to another."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from rich.segment import Segment
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from tutor.course.lesson import Lesson
from tutor.course.request import Request, UnclearFile
from tutor.course.run import Run, record
from tutor.render.glyphs import Glyphs
from tutor.render.palette import THEMES
from tutor.trace.events import Level
from tutor.tui.home import HomeScreen
from tutor.tui.player import PlayerScreen
from tutor.tui.sheet import Sheet

if TYPE_CHECKING:
    from tutor.tui.own_data import OwnDataScreen


class Opening(NamedTuple):
    """What to show first: a run, a request that lacks a threshold, a file to ask about, or else the course."""

    subject: Run | Request | UnclearFile | None = None
    step: int = 1
    detail: Level = Level.STEP


class TutorApp(App[None]):
    TITLE = "rule-tutor"
    CSS = (Path(__file__).parent / "style.tcss").read_text(encoding="utf-8")
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit")]

    def __init__(self, opening: Opening, glyphs: Glyphs, theme: str = "dark") -> None:
        # The terminal's own colours are what NO_COLOR asks for; Textual would else paint in greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self.opening = opening
        self.glyphs = glyphs
        self.animation_level = "none"
        for name, colours in THEMES.items():
            self.register_theme(
                Theme(
                    name,
                    dark=name == "dark",
                    primary=colours.primary,
                    accent=colours.accent,
                    success=colours.good,
                    error=colours.bad,
                    foreground=colours.ink,
                    background=colours.paper,
                    surface=colours.band,
                    panel=colours.pointed,
                )
            )
        self.theme = "ansi-dark" if self.no_color else theme

    @property
    def palette(self) -> str | None:
        return None if self.no_color else self.theme

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[_AsciiFilter()] * self.glyphs.ascii]

    def on_mount(self) -> None:
        subject, step, detail = self.opening
        self.opening = Opening()
        if isinstance(subject, Run):
            self.push_screen(PlayerScreen(subject, step, detail))
        elif isinstance(subject, Request):
            from tutor.tui.thresholds import ThresholdForm

            form = ThresholdForm(subject)
            self.push_screen(form, lambda run: self.play(run, step, detail) if run else self.exit())
        elif isinstance(subject, UnclearFile):
            self.open_own_data().start_with(subject)
        else:
            self.push_screen(HomeScreen())

    def open_own_data(self) -> "OwnDataScreen":
        from tutor.tui.own_data import OwnDataScreen

        if not self.is_screen_installed("own data"):
            self.install_screen(OwnDataScreen(), "own data")
        self.push_screen("own data")
        return self.get_screen("own data", OwnDataScreen)

    def play(self, run: Run, step: int = 1, detail: Level = Level.STEP) -> None:
        player = PlayerScreen(run, step, detail)
        if isinstance(self.screen, PlayerScreen):
            self.switch_screen(player)
        else:
            self.push_screen(player)

    def compare(self, request: Request) -> None:
        from tutor.tui.compare import CompareScreen

        self.push_screen(CompareScreen(request))

    def open_lesson(self, lesson: Lesson) -> None:
        self.play(record(Request.of_lesson(lesson)))

    def go_back(self, lesson: Lesson | None) -> None:
        """To the screen that this one was opened from, or else home, where the lesson is then picked out."""
        if len(self.screen_stack) > 2:  # Textual keeps a blank screen at the bottom
            self.pop_screen()
        else:
            self.switch_screen(HomeScreen())
        if lesson and isinstance(self.screen, HomeScreen):
            self.screen.pick(lesson)

    def action_switch_theme(self) -> None:
        if not self.no_color:
            self.theme = "light" if self.theme == "dark" else "dark"
            for screen in self.screen_stack:
                screen.query(Sheet).refresh()


class _AsciiFilter(LineFilter):
    """Catches the signs that Textual's own widgets draw."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        finish = Glyphs(ascii=True).finish
        return [Segment(finish(text), style, control) for text, style, control in segments]
