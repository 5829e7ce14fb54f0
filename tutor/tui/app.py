"""The application: themes, and the ways from one screen to another."""

import os
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from random import getrandbits
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from rich.segment import Segment
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from tutor.course.events import PageShown
from tutor.course.lesson import LESSONS, Lesson
from tutor.course.request import Request, UnclearFile
from tutor.course.run import Run, record
from tutor.course.talk import Talk
from tutor.patterns.database import Database
from tutor.quiz.drafts import Drafts
from tutor.quiz.progress import Progress
from tutor.render.glyphs import Glyphs
from tutor.render.lines import Span
from tutor.render.palette import THEMES
from tutor.text.words import harmless
from tutor.trace.events import Level
from tutor.tui.dialog import Confirmation, Typing
from tutor.tui.home import HomeScreen
from tutor.tui.player import PlayerScreen
from tutor.tui.predict import PredictingPlayer
from tutor.tui.sheet import Sheet

if TYPE_CHECKING:
    from tutor.mining.exploration import Exploration, Start
    from tutor.quiz.cards import QuizPlan
    from tutor.tui.own_data import OwnDataScreen


class Opening(NamedTuple):
    """What to show first: a run, a request that lacks a threshold, a file to ask about, a quiz, or else the course."""

    subject: "Run | Talk | Request | UnclearFile | QuizPlan | None" = None
    step: int | None = None
    detail: Level = Level.STEP
    predicting: bool = False
    fixed: Collection[str] | None = None
    """For checking homework, and not for playing: the settings that the question states."""
    course: Path = LESSONS
    presenting: bool = False
    slide: int | None = None
    begin: "Callable[[TutorApp], object] | None" = None
    """For any other start."""


class TutorApp(App[None]):
    TITLE = "rule-tutor"
    CSS = (Path(__file__).parent / "style.tcss").read_text(encoding="utf-8")
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit"), Binding("f2", "glossary", priority=True)]

    def __init__(self, opening: Opening, glyphs: Glyphs, theme: str = "dark") -> None:
        # The terminal's own colours are what NO_COLOR asks for; Textual would else paint in greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self.opening = opening
        self.course = opening.course
        self.glyphs = glyphs
        self.progress = Progress()
        self.drafts = Drafts()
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

    @property
    def is_presenting(self) -> bool:
        return any(isinstance(screen, PlayerScreen) and screen.is_projected for screen in self.screen_stack)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[_AsciiFilter()] * self.glyphs.ascii]

    def on_mount(self) -> None:
        opening, self.opening = self.opening, Opening()
        subject = opening.subject

        def start(run: Run | None) -> None:
            if run is None:
                self.exit()
            elif opening.presenting:
                self.open_talk(Talk.of_run(run), opening)
            elif opening.fixed is None:
                self.play(run, opening.step or 1, opening.detail, predicting=opening.predicting)
            else:
                self.check_homework(run, opening.fixed)

        if opening.begin:
            opening.begin(self)
        elif subject is None:
            self.push_screen(HomeScreen(self.course))
        elif isinstance(subject, Run):
            start(subject)
        elif isinstance(subject, Talk):
            self.open_talk(subject, opening)
        elif isinstance(subject, Request):
            from tutor.tui.thresholds import ThresholdForm

            self.push_screen(ThresholdForm(subject), start)
        elif isinstance(subject, UnclearFile):
            self.open_own_data(start).start_with(subject)
        else:
            self.quiz(subject)

    def open_own_data(self, use: Callable[[Run], object]) -> "OwnDataScreen":
        from tutor.tui.own_data import OwnDataScreen

        if not self.is_screen_installed("own data"):
            self.install_screen(OwnDataScreen(), "own data")
        screen = self.get_screen("own data", OwnDataScreen)
        if screen in self.screen_stack:  # one screen cannot be on the stack twice
            while self.screen is not screen:
                self.pop_screen()
        else:
            self.push_screen(screen)
        screen.use, screen.explores = use, False
        return screen

    def play(self, run: Run, step: int = 1, detail: Level = Level.STEP, *, predicting: bool = False) -> PlayerScreen:
        player = PredictingPlayer(run, step, detail, predicting=predicting)
        if isinstance(self.screen, PlayerScreen):
            self.switch_screen(player)
        else:
            self.push_screen(player)
        return player

    def open_talk(self, talk: Talk, opening: Opening) -> None:
        """Where it stopped, unless that was its end or another place is asked for."""
        place, step = 0 if opening.slide is None else talk.place_of(opening.slide), opening.step
        mark = self.progress.talk_mark(talk.address) if opening.slide is None and step is None else None
        if mark and mark[0] < len(talk.stops):
            run, first, last = talk.stretch(mark[0])
            stopped = max(first, min(mark[1].step_in(run.trace), last))
            place, step = (0, None) if (mark[0] + 1, stopped) == (len(talk.stops), last) else (mark[0], stopped)
        self.present(talk, place, step, opening.detail, asking=opening.predicting)

    def present(self, talk: Talk, place: int, step: int | None, detail: Level, *, asking: bool = False) -> None:
        from tutor.tui.presenter import Presenter

        self.push_screen(Presenter(talk, place, step, detail, asking=asking))

    def end_talk(self, run: Run, step: int) -> None:
        """Back in the screen that it was opened from, if there is one."""
        if len(self.screen_stack) <= 2:
            self.end()
            return
        self.pop_screen()
        if isinstance(self.screen, PlayerScreen) and self.screen.run is run:
            self.screen.go(step)

    async def action_quit(self) -> None:
        """No single key ends a talk, or the tutor while someone is typing in it."""
        if isinstance(self.screen, Confirmation):
            self.screen.action_close()
        elif self.is_presenting:
            await self.screen.run_action("close" if hasattr(self.screen, "action_close") else "app.go_back")
        else:
            self.end()

    def end(self) -> None:
        if warning := self._warning_before_quitting():
            self.confirm("Quit?", warning, self.exit)
        else:
            self.exit()

    def _warning_before_quitting(self) -> str:
        for fault in self.drafts.faults.values():
            return f"What you typed is not saved, and will be lost. {harmless(fault)}"
        for screen in reversed(self.screen_stack):
            if isinstance(screen, Typing) and (warning := screen.warning_before_quitting()):
                return warning
            if not screen.is_modal:
                break
        return ""

    def confirm(self, title: str, text: str, then: Callable[[], object]) -> None:
        def answered(is_sure: bool | None) -> None:
            if is_sure:
                then()

        self.push_screen(Confirmation(title, text), answered)

    def compare(self, request: Request) -> None:
        from tutor.tui.compare import CompareScreen

        self.push_screen(CompareScreen(request))

    def explore(
        self,
        database: Database,
        source: str,
        support: str | None,
        confidence: str | None,
        start: "Start | None" = None,
        view: str = "table",
    ) -> None:
        """It asks for the thresholds, unless the given ones work. `start` mines with them."""
        from tutor.mining.exploration import Exploration
        from tutor.tui.explorer_dialogs import ExploreForm

        form = ExploreForm(
            database, support or "", confidence or "50%", start or partial(Exploration.of, database, source)
        )
        self.push_screen(form, lambda state: self.open_explorer(state, view))
        if support:
            form.call_after_refresh(form.on_input_submitted)

    def open_explorer(self, state: "Exploration | None", view: str = "table") -> None:
        from tutor.tui.explorer import ExplorerScreen

        if state:
            self.push_screen(ExplorerScreen(state, view))
        elif len(self.screen_stack) == 1:
            self.exit()

    def action_explore_own_data(self) -> None:
        self.open_own_data(self.play).explores = True

    def check_homework(self, run: Run, fixed: Collection[str] = ()) -> None:
        from tutor.tui.homework import HomeworkScreen

        self.push_screen(HomeworkScreen(run, fixed))

    def quiz(self, plan: "QuizPlan | None") -> None:
        from tutor.tui.quiz import QuizScreen

        if plan:
            title, minutes = ("Mock exam", plan.minutes) if plan.is_exam else ("Drill", None)
            self.push_screen(QuizScreen(title, plan.cards(self.progress.weights), minutes))

    def open_lesson(self, lesson: Lesson) -> None:
        """Where the student stopped, unless that was its end."""
        run, bookmark = record(Request.of_lesson(lesson)), self.progress.bookmarks().get(lesson.address)
        player = self.play(run, bookmark.step_in(run.trace) if bookmark and bookmark.share < 1 else 1)
        if player.step > 1:
            player.aside = [Span("This is where you stopped. Home goes to the start.", "primary")]

    def visit_lesson(self, lesson: Lesson) -> None:
        """Over the player that is on show, to which leaving it returns."""
        self.push_screen(PredictingPlayer(record(Request.of_lesson(lesson))))

    def action_glossary(self) -> None:
        from tutor.tui.glossary import GlossaryDialog

        if isinstance(self.screen, GlossaryDialog):
            self.screen.action_close()
            return
        context = ""
        if isinstance(self.screen, PlayerScreen):
            self.screen.pause()
            event = self.screen.trace[self.screen.step].event
            context = event.text if isinstance(event, PageShown) else event.narrate()
        self.push_screen(GlossaryDialog(context))

    def close_lesson(self, lesson: Lesson, following: Lesson | None) -> None:
        from tutor.quiz.cards import concept_cards
        from tutor.tui.quiz import QuizScreen

        def go_on() -> None:
            self.open_lesson(following) if following else self.go_back(lesson)

        if lesson.concepts:
            self.push_screen(QuizScreen(lesson.title, concept_cards(lesson, getrandbits(32)), then=go_on))
        else:
            go_on()

    def go_back(self, lesson: Lesson | None) -> None:
        """To the screen that this one was opened from, or else home, where the lesson is then picked out."""
        if len(self.screen_stack) > 2:  # Textual keeps a blank screen at the bottom
            self.pop_screen()
        else:
            self.switch_screen(HomeScreen(self.course))
        if lesson and isinstance(self.screen, HomeScreen) and lesson in self.screen.lessons:
            self.screen.pick(lesson)

    def action_go_back(self) -> None:
        self.go_back(None)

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
