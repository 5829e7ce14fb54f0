"""Your own data: paste, type or open a table, see how it was read, and run an algorithm on it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import TextArea

from tutor.course.request import Request, UnclearFile
from tutor.course.run import Run
from tutor.readers.options import LAYOUTS, Options, Reading
from tutor.readers.reading import load, read_bytes, read_text
from tutor.render.chrome import Hint, hints_line, title_line
from tutor.render.lines import Line, Span, wrap
from tutor.render.reading import reading_lines
from tutor.system.files import ordinary
from tutor.text.errors import InputError
from tutor.text.words import harmless
from tutor.tui.ambiguity import Doubt, DoubtDialog, Preview, doubt_lines, read_or_doubt
from tutor.tui.fields import Choice, field, text_area
from tutor.tui.file_picker import FilePicker
from tutor.tui.sheet import Sheet
from tutor.tui.thresholds import ThresholdForm
from tutor.tui.waiting import alongside, in_background

if TYPE_CHECKING:
    from tutor.tui.app import TutorApp

EXAMPLE = "Paste a table here, or type\none basket a line:\n\nbread, milk\nbread, jam, eggs\nmilk, jam"
HINTS = [
    Hint("Ctrl+R", "run it", "run"),
    Hint("Ctrl+O", "open a file", "open"),
    Hint("Tab", "next field", "app.focus_next", 2),
    Hint("Esc", "home", "leave", 1),
]
AUTOMATIC = "automatic"
DRAFT = "own-data"
READ_AT_ONCE = 20_000  # characters; a longer text is read once the typing pauses


class Opened(NamedTuple):
    name: str
    raw: bytes


class OwnDataScreen(Screen[None]):
    """The application keeps it for as long as it runs. What was typed is there at the next start too."""

    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+r,f5", "run", priority=True),
        Binding("ctrl+o", "open", priority=True),
        Binding("escape", "leave"),
    ]
    app: "TutorApp"

    def __init__(self) -> None:
        super().__init__()
        self.text = text_area(self.app.drafts.text(DRAFT), EXAMPLE)
        self.text.is_from_last_time = bool(self.text.text)
        self.text.border_title = "Paste or type"
        self.preview = Sheet(self.draw_preview, classes="preview")
        self.preview.border_title = "How it was read"
        self.hints = Sheet(lambda width, _: [hints_line(HINTS, self.app.glyphs, width)], classes="band")
        self.layouts, self.case = Choice((AUTOMATIC, *LAYOUTS), AUTOMATIC), Choice(("merge", "keep apart"), "merge")
        self.opened: Opened | None = None
        self.answers = Options()
        """What the user said when asked about the data as it is now."""
        self.outcome: Reading | Doubt | str | None = None
        self.last: Request | None = None
        self.delay: Timer | None = None
        self.readings_begun = 0
        self.explores = False
        """Whether the data is for the explorer, and not for a run."""
        self.use: Callable[[Run], object] = self.app.play

    def compose(self) -> ComposeResult:
        yield Sheet(lambda width, _: [title_line("Your own data", "any table of transactions", width)], classes="band")
        yield Horizontal(self.text, self.preview, classes="halves")
        yield field(" layout", self.layouts, "how the table holds its transactions")
        yield field(" case", self.case, "names such as Milk and milk")
        yield self.hints

    def on_mount(self) -> None:
        if self.text.is_from_last_time and not self.opened:
            self.text.move_cursor(self.text.document.end)
            self.call_after_refresh(self.read)

    def warning_before_quitting(self) -> str:
        return "Your table will be here the next time." if self.text.text.strip() else ""

    # Reading

    def action_open(self) -> None:
        self.app.push_screen(FilePicker(), self.open_path)

    def open_path(self, path: Path | None) -> None:
        if path:
            try:
                self.opened, self.answers = Opened(harmless(path.name), load(ordinary(path))), Options()
            except InputError as error:
                self.opened = None
                self.show(f"{path.name}: {error}")
            else:
                self.read(self.ask_if_in_doubt)

    def start_with(self, file: UnclearFile) -> None:
        self.opened, self.answers, self.last = Opened(file.request.source, file.raw), file.options, file.request
        self.call_after_refresh(self.action_run)

    @on(TextArea.Changed)
    def text_changed(self) -> None:
        self.app.drafts.keep(DRAFT, self.text.text)
        self.opened, self.answers, self.text.is_from_last_time = None, Options(), False
        if self.delay:
            self.delay.stop()
        if len(self.text.text) <= READ_AT_ONCE:
            self.read()
        else:
            self.delay = self.set_timer(0.6, lambda: self.read() if self.is_active else None)

    def on_choice_changed(self) -> None:
        self.read()

    def read(self, then: Callable[[], None] | None = None) -> None:
        """Reads the file that is open or else the text, shows the outcome, and calls `then`."""
        self.readings_begun += 1
        number = self.readings_begun
        if not self.opened and not self.text.text.strip():
            self.show(None)
            return
        reader = partial(read_bytes, self.opened.raw) if self.opened else partial(read_text, self.text.text)
        layout = {} if self.layouts.value == AUTOMATIC else {"layout": self.layouts.value}
        options = self.answers.plus(layout | {"keep_case": self.answers.keep_case or self.case.value != "merge"})

        def show_if_latest(outcome: Reading | Doubt | str) -> None:
            if number == self.readings_begun:
                self.show(outcome)

        def done(outcome: Reading | Doubt) -> None:
            self.show(outcome)
            if then:
                then()

        if then or self.opened:
            in_background(self.app, "Reading", lambda _: read_or_doubt(reader, options), done, self.show)
        else:
            alongside(self, partial(read_or_doubt, reader, options), show_if_latest, show_if_latest)

    def ask_if_in_doubt(self, then: Callable[[], None] | None = None) -> None:
        if isinstance(self.outcome, Doubt):
            self.app.push_screen(DoubtDialog(self.outcome), lambda options: self.answer(options, then))

    def answer(self, options: Options | None, then: Callable[[], None] | None = None) -> None:
        if options:
            self.answers = options
            self.read(then or self.ask_if_in_doubt)

    # Running

    def action_run(self) -> None:
        self.read(self.run_reading)

    def run_reading(self) -> None:
        self.ask_if_in_doubt(self.run_reading)
        if isinstance(self.outcome, Reading):
            database, source = self.outcome.database, self.opened.name if self.opened else "your data"
            if self.explores:
                self.app.explore(database, source, None, None)
                return
            last = self.last or Request("apriori", database, source)
            request = replace(last, database=database, source=source)
            self.app.push_screen(ThresholdForm(request), self.play)

    def play(self, run: Run | None) -> None:
        if run:
            self.last = run.request
            self.use(run)

    def action_leave(self) -> None:
        self.app.go_back(None)

    # Showing

    def show(self, outcome: Reading | Doubt | str | None) -> None:
        self.outcome = outcome
        if self.opened:
            self.text.border_title = "Type here to leave the file"
        elif self.text.is_from_last_time:
            self.text.border_title = "From last time; a paste replaces it"
        else:
            self.text.border_title = "Paste or type"
        self.preview.redraw()

    def draw_preview(self, width: int, height: int) -> Sequence[Line]:
        lines = wrap([Span(f"File: {self.opened.name}", "title")], width) if self.opened else []
        if isinstance(self.outcome, Reading):
            lines += reading_lines(self.outcome, width, height - len(lines) - 2)
            return [
                *lines,
                [],
                [
                    Span("Ctrl+R", "key", HINTS[0]),
                    Span(" explores its rules." if self.explores else " runs an algorithm on this.", "", HINTS[0]),
                ],
            ]
        if isinstance(self.outcome, Doubt):
            lines += doubt_lines(self.outcome, None, width, height - len(lines) - 1)
            return [*lines, [Span("Ctrl+R", "key", HINTS[0]), Span(" lets you choose.", "", HINTS[0])]]
        if self.outcome:
            return lines + wrap([Span(self.app.glyphs.spell(harmless(f"✗ {self.outcome}")), "bad")], width)
        kinds = "Baskets, TID tables from slides, one-hot and long tables, TID lists, Python lists, ARFF and xlsx"
        return wrap([Span(f"{kinds} are all read as they are. What was understood shows here.", "dim")], width)

    async def on_click(self, click: events.Click) -> None:
        target = self.hints.target_of(click) or self.preview.target_of(click)
        if isinstance(target, Hint):
            await self.run_action(target.action)
        elif isinstance(target, Preview):
            self.answer(target.options)
