"""The home screen: the course by chapter, with a preview of the lesson that is picked."""

from collections.abc import Sequence

from textual import events

from tutor.course.lesson import Lesson, course
from tutor.render.chrome import Hint, hints_line, title_line
from tutor.render.lines import Line, Span, cells, gap, restyled, spread, window, wrap
from tutor.render.reading import first_baskets
from tutor.render.view import Drawing, boxed
from tutor.tui.keys import HELP, QUIT, THEME, Key, bindings, hints
from tutor.tui.sheet import SheetScreen

KEYS = [
    Key("down,j", "move(1)", "↑↓", "pick a lesson", "pick"),
    Key("up,k", "move(-1)"),
    Key("pagedown", "move(8)"),
    Key("pageup", "move(-8)"),
    Key("end", "move(999)"),
    Key("home", "move(-999)"),
    Key("enter,right,space", "open", "Enter", "start it", "start"),
    Key("o", "own_data", "o", "your own data", "your own data"),
    THEME._replace(hint="light/dark", rank=2),
    HELP,
    QUIT,
]
WIDEST = 124
OWN_DATA = -1
"""The place of the entry above the lessons."""
ABOUT_OWN_DATA = "Paste or type a table, or open a file, and step through any algorithm on it."


class HomeScreen(SheetScreen):
    BINDINGS = bindings(KEYS)

    def __init__(self) -> None:
        super().__init__()
        self.lessons = course()
        self.picked = 0

    def pick(self, lesson: Lesson) -> None:
        self.picked = self.lessons.index(lesson)
        self.sheet.redraw()

    def action_move(self, by: int) -> None:
        self.picked = max(OWN_DATA, min(self.picked + by, len(self.lessons) - 1))
        self.sheet.redraw()

    def action_open(self) -> None:
        if self.picked == OWN_DATA:
            self.action_own_data()
        else:
            self.app.open_lesson(self.lessons[self.picked])

    def action_own_data(self) -> None:
        self.app.open_own_data()

    def action_help(self) -> None:
        from tutor.tui.reference import help_dialog

        self.app.push_screen(help_dialog(KEYS))

    def clicked(self, target: object) -> None:
        if isinstance(target, Lesson):
            self.pick(target)
            self.action_open()

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_move(-1)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        used, room = min(width, WIDEST), max(height - 2, 3)
        left = used if width < 64 else max(36, used * 2 // 5)
        listing, picked_line = self._listing(left - 2)
        room_used = min(room, max(len(listing) + 2, 22))
        shown = window(len(listing), picked_line, room_used - 2)
        more = "more below" if shown.stop < len(listing) else ""
        lines = boxed("The course", Drawing(listing[shown.start : shown.stop], more), left, room_used, "primary")
        if left < used:
            title, text = "Your own data", wrap([Span(ABOUT_OWN_DATA, "bold")], used - left - 4)
            if self.picked != OWN_DATA:
                title, text = self.lessons[self.picked].title, self._preview(self.lessons[self.picked], used - left - 4)
            preview = boxed(title, Drawing([[gap(1), *line] for line in text]), used - left, room_used, "primary")
            lines = [[*one, *other] for one, other in zip(lines, preview, strict=True)]
        above = (room - room_used) // 3
        return [
            title_line("rule-tutor", "association rule mining, one step at a time", width),
            *[[]] * above,
            *([gap((width - used) // 2), *line] for line in lines),
            *[[]] * (room - room_used - above),
            hints_line(hints(KEYS), self.app.glyphs, width),
        ]

    def _listing(self, width: int) -> tuple[list[Line], int]:
        own = [Span(" ▶ " if self.picked == OWN_DATA else "   ", "accent"), Span("Your own data", "link")]
        lines = [
            restyled(
                spread(own, [Span("o ", "key")], width), "cursor" * (self.picked == OWN_DATA), Hint("", "", "own_data")
            )
        ]
        picked_line, chapter = 0, None
        for place, lesson in enumerate(self.lessons):
            if chapter != (chapter := lesson.chapter):
                lines += [[], [Span(f" {chapter}", "changed")]]
            is_picked = place == self.picked
            picked_line = len(lines) if is_picked else picked_line
            title = [Span(" ▶ " if is_picked else "   ", "accent"), Span(lesson.title)]
            slide = lesson.slides.split(",")[0]
            line = spread(title, [Span(f" {slide} ", "dim")] * (cells(lesson.title + slide) + 5 <= width), width)
            lines.append(restyled(line, "cursor" * is_picked, lesson))
        return lines, picked_line

    def _preview(self, lesson: Lesson, width: int) -> list[Line]:
        thresholds = f"min_sup {lesson.min_support}" + f", min_conf {lesson.min_confidence}" * bool(
            lesson.min_confidence
        )
        return [
            *wrap([Span(lesson.blurb, "bold")], width),
            *wrap([Span(lesson.source, "dim")], width),
            [],
            *first_baskets(lesson.database(), width, 10),
            [Span(thresholds, "dim")],
            [],
            *wrap([Span(f"rule-tutor play {lesson.id}", "dim")], width),
        ]
