"""The home screen: the course by chapter, with a preview of the lesson that is picked."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from textual import events

from tutor.course.lesson import Lesson
from tutor.course.library import course, find_lesson
from tutor.course.request import Request
from tutor.course.run import record
from tutor.course.talk import Talk
from tutor.quiz.progress import RECENT
from tutor.render.chrome import hints_line, title_line
from tutor.render.lines import Line, Span, cells, gap, restyled, spread, window, wrap
from tutor.render.reading import first_baskets
from tutor.render.view import Drawing, boxed
from tutor.text.errors import InputError
from tutor.text.shell import shell_word
from tutor.text.words import harmless
from tutor.trace.events import Level
from tutor.tui.keys import GLOSSARY, HELP, QUIT, THEME, Key, bindings, hints
from tutor.tui.sheet import SheetScreen

KEYS = [
    Key("down,j", "move(1)", "↑↓", "pick a lesson", "pick"),
    Key("up,k", "move(-1)"),
    Key("pagedown", "move(8)"),
    Key("pageup", "move(-8)"),
    Key("end", "move(999)"),
    Key("home", "move(-999)"),
    Key("enter,right,space", "open", "Enter", "start it", "start"),
    Key("o", "own_data", "o", "your own data", "own data"),
    Key("z", "quiz", "z", "quiz yourself", "quiz"),
    Key("h", "homework", "h", "check my homework", "homework", 1),
    Key("P,f5", "present", "P F5", "present it on a projector"),
    Key("x", "explore", "x", "explore rules", "explore", 1),
    Key("R", "reset", "R", "reset my progress"),
    Key("v", "compare", "v", "compare algorithms", "compare", 1),
    GLOSSARY,
    THEME._replace(hint="light/dark", rank=2),
    HELP,
    QUIT,
]
WIDEST = 124


class Tool(NamedTuple):
    """An entry above the lessons."""

    title: str
    key: str
    action: str
    blurb: str


TOOLS = [
    Tool("Quiz yourself", "z", "quiz", "Endless fresh problems that name your mistake, or a timed mock exam."),
    Tool("Check my homework", "h", "homework", "Give the table and your answers, and hear where they first go wrong."),
    Tool(
        "Your own data", "o", "own_data", "Paste or type a table, or open a file, and step through any algorithm on it."
    ),
    Tool(
        "Compare algorithms",
        "v",
        "compare",
        "See what each algorithm costs on the same data, and step two side by side.",
    ),
    Tool(
        "Explore rules",
        "x",
        "explore",
        "Browse the rules of a synthetic shop, or of your own file, as a table and graphs.",
    ),
]


class HomeScreen(SheetScreen):
    BINDINGS = bindings(KEYS)
    keys = KEYS

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.lessons = course(folder)
        self.entries: list[Tool | Lesson] = [*TOOLS, *self.lessons]
        self.bookmarks, self.mastery = self.app.progress.bookmarks(), self.app.progress.mastery()
        self.picked = next((lesson for lesson in self.lessons if not self._is_done(lesson)), self.entries[0])
        self.message, self.is_reset_asked = "", False

    def pick(self, entry: Tool | Lesson) -> None:
        self.picked, self.message, self.is_reset_asked = entry, "", False
        self.sheet.redraw()

    def action_move(self, by: int) -> None:
        self.pick(self.entries[max(0, min(self.entries.index(self.picked) + by, len(self.entries) - 1))])

    def action_open(self) -> None:
        if isinstance(self.picked, Lesson):
            self.app.open_lesson(self.picked)
        else:
            getattr(self, f"action_{self.picked.action}")()

    def action_present(self) -> None:
        if isinstance(self.picked, Lesson):
            self.app.present(Talk.of_run(record(Request.of_lesson(self.picked))), 0, None, Level.STEP)

    def action_own_data(self) -> None:
        self.app.open_own_data(self.app.play)

    def action_explore(self) -> None:
        shop = find_lesson("visualizing-rules")
        self.app.explore(shop.database, "a synthetic shop", shop.min_support, shop.min_confidence)

    def action_homework(self) -> None:
        self.app.open_own_data(self.app.check_homework)

    def action_quiz(self) -> None:
        from tutor.tui.quiz_form import QuizForm

        self.app.push_screen(QuizForm(self.picked if isinstance(self.picked, Lesson) else None), self.app.quiz)

    def action_reset(self) -> None:
        """The second press does it."""
        self.message = "Press R again to start afresh. What is saved now is set aside, not deleted."
        if self.is_reset_asked:
            try:
                self.message = "Progress was reset." if self.app.progress.reset() else "There is no progress to reset."
            except InputError as error:
                self.message = str(error)
        self.is_reset_asked = not self.is_reset_asked
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        self.bookmarks, self.mastery = self.app.progress.bookmarks(), self.app.progress.mastery()
        self.sheet.redraw()

    def action_compare(self) -> None:
        """On the data of the lesson that is picked, or else on the lectures' sample database."""
        self.app.compare(Request.of_lesson(self.picked if isinstance(self.picked, Lesson) else find_lesson("eclat")))

    def clicked(self, target: object) -> None:
        if isinstance(target, Tool | Lesson):
            self.pick(target)
            self.action_open()

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_move(-1)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        used, room = min(width, WIDEST), max(height - 2, 3)
        left = used if width < 64 else max(38, used * 2 // 5)
        listing, picked_line = self._listing(left - 2)
        room_used = min(room, max(len(listing) + 2, 22))
        shown = window(len(listing), picked_line, room_used - 2)
        more = "more below" if shown.stop < len(listing) else ""
        lines = boxed(
            f"The course: {sum(map(self._is_done, self.lessons))} of {len(self.lessons)} done",
            Drawing(listing[shown.start : shown.stop], more),
            left,
            room_used,
            "primary",
        )
        if left < used:
            text = [[gap(1), *line] for line in self._preview(used - left - 4)]
            preview = boxed(self.picked.title, Drawing(text), used - left, room_used, "primary")
            lines = [[*one, *other] for one, other in zip(lines, preview, strict=True)]
        above = (room - room_used) // 3
        return [
            title_line("rule-tutor", "association rule mining, one step at a time", width),
            *[[]] * above,
            *([gap((width - used) // 2), *line] for line in lines),
            *[[]] * (room - room_used - above),
            hints_line(hints(KEYS), self.app.glyphs, width),
        ]

    def _is_done(self, lesson: Lesson) -> bool:
        return lesson.address in self.bookmarks and self.bookmarks[lesson.address].done

    def _listing(self, width: int) -> tuple[list[Line], int]:
        lines: list[Line] = []
        picked_line, chapter = 0, None
        for entry in self.entries:
            if isinstance(entry, Lesson) and chapter != (chapter := entry.chapter):
                lines += [[], [Span(f" {harmless(entry.chapter)}", "changed")]]
            is_picked = entry is self.picked
            picked_line = len(lines) if is_picked else picked_line
            aside = Span(entry.slides.split(",")[0], "dim") if isinstance(entry, Lesson) else Span(entry.key, "key")
            title = [Span(" ▶ " if is_picked else "   ", "accent"), Span(entry.title, "link" * isinstance(entry, Tool))]
            if isinstance(entry, Lesson) and (bookmark := self.bookmarks.get(entry.address)):
                aside = Span("✓", "good") if bookmark.done else Span(f"{bookmark.share:.0%}", "accent")
            line = spread(title, [aside, gap(1)] * (cells(entry.title + aside.text) + 5 <= width), width)
            lines.append(restyled(line, "cursor" * is_picked, entry))
        return lines, picked_line

    def _preview(self, width: int) -> list[Line]:
        lesson, blurb = self.picked, wrap([Span(self.picked.blurb, "bold")], width)
        blurb += (
            wrap([Span(harmless(text), "accent")], width) if (text := self.message or self.app.progress.fault) else []
        )
        if not isinstance(lesson, Lesson):
            return [*blurb, [], *self._mastery_lines(dict.fromkeys(t for each in self.lessons for t in each.drills))]
        confidence = f", min_conf {lesson.min_confidence}" * bool(lesson.min_confidence)
        return [
            *blurb,
            *wrap([Span(lesson.source, "dim")], width),
            [],
            *first_baskets(lesson.database, width, 10),
            [Span(f"min_sup {lesson.min_support}{confidence}", "dim")],
            [],
            *self._mastery_lines(topic for topic in lesson.drills if topic in self.mastery),
            *wrap([Span(f"rule-tutor play {shell_word(lesson.address)}", "dim")], width),
        ]

    def _mastery_lines(self, topics: Iterable[str]) -> list[Line]:
        lines = []
        for topic in topics:
            right, asked = self.mastery.get(topic, (0, 0))
            score = Span(f" {right} of {asked}" if asked else " not tried", "dim")
            lines.append([Span(f"{topic:<15}"), Span("▆" * right, "good"), Span("·" * (RECENT - right), "dim"), score])
        return lines
