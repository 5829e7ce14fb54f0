"""The player: which step is on show, and the keys and clicks that change it."""

from collections.abc import Sequence

from textual import events
from textual.timer import Timer

from tutor.course.events import Finished
from tutor.course.heading import heading_of
from tutor.course.library import find_lesson, following
from tutor.course.run import Run
from tutor.course.talk import Talk
from tutor.render.chrome import GoTo
from tutor.render.layout import BORDER, Box
from tutor.render.lines import Line, Span
from tutor.render.player import PlayerView
from tutor.render.view import Entry
from tutor.trace.events import Level
from tutor.trace.frame import Frame
from tutor.tui.keys import GLOSSARY, HELP, QUIT, THEME, Key, bindings, hints
from tutor.tui.sheet import SheetScreen

KEYS = [
    Key("left,pageup", "back", "← PageUp", "previous step", ""),
    Key("right,pagedown", "forward", "→ PageDown", "next step", "step"),
    Key("down", "next_phase", "↑↓", "previous or next phase", "phase", 1),
    Key("up", "previous_phase"),
    Key("home", "first", "Home End", "first or last step"),
    Key("end", "last"),
    Key("space", "autoplay", "space", "play or pause", "{play}", 1),
    Key("plus,equals_sign", "speed(1)", "+ -", "play faster or slower"),
    Key("minus", "speed(-1)"),
    Key("w", "why", "w", "why? a row's story", "why", 1),
    Key("t", "thresholds", "t", "change the thresholds", "min_sup", 2),
    Key("s", "switch", "s", "switch strategy or join"),
    Key("e", "edit", "e", "edit the transactions", "edit", 4),
    Key("r", "revert", "r", "original, or your change"),
    Key("p", "predict", "p", "predict each step", "predict", 3),
    Key("h", "homework", "h", "check my homework"),
    Key("P,f5", "present", "P F5", "present on a projector"),
    Key("v", "compare", "v", "compare algorithms", "compare", 5),
    Key("x", "explore", "x", "explore the rules"),
    Key("g", "go_to", "g", "go to a step or phase", "go to", 5),
    Key("d", "detail", "d", "more or less detail", "detail: {detail}", 4),
    Key("c", "code", "c", "the whole pseudocode"),
    Key("tab", "pick_panel(1)", "Tab", "pick a panel, hidden too", "panels", 6),
    Key("shift+tab", "pick_panel(-1)"),
    Key("j", "move_cursor(1)", "j k J K", "scroll it: row or page"),
    Key("k", "move_cursor(-1)"),
    Key("J", "move_cursor(10)"),
    Key("K", "move_cursor(-10)"),
    Key("enter", "enter", "Enter", "at the end: questions"),
    GLOSSARY,
    THEME,
    Key("escape", "leave", "Esc", "leave the player", "leave", 5),
    HELP,
    QUIT,
]
STEPS_A_SECOND = (0.25, 0.5, 1, 2, 4, 10, 30)
BOOKMARK_SECONDS = 3
READING_TIME = 4
"""Autoplay stays this many times longer on a step with a note."""
NEXT_DETAIL = {Level.STEP: Level.FINE, Level.FINE: Level.PHASE, Level.PHASE: Level.STEP}
DETAIL_SHOWS = {
    Level.PHASE: "only the result of each phase",
    Level.STEP: "each join, prune, scanned row and insertion",
    Level.FINE: "every single count and look-up too",
}


class PlayerScreen(SheetScreen):
    BINDINGS = bindings(KEYS)
    keys = KEYS

    def __init__(self, run: Run, step: int = 1, detail: Level = Level.STEP) -> None:
        super().__init__()
        self.detail = detail
        self.speed = STEPS_A_SECOND.index(1)
        self.timer: Timer | None = None
        self.boxes: list[Box] = []
        self.predicting = False
        self.saved_step = step
        self.load(run, step)

    def load(self, run: Run, step: int) -> None:
        self.run, self.trace = run, run.trace
        self.view = PlayerView(run.trace, heading_of(run), self.app.glyphs)
        self.step = max(1, min(step, len(run.trace)))
        self.first_jump = next((n for place, n in enumerate(run.trace.numbers(Level.STEP), 1) if n > place), None)
        self.cursor: Entry | None = None
        self.aside: Line = []

    def draw(self, width: int, height: int) -> Sequence[Line]:
        play = f"pause ({STEPS_A_SECOND[self.speed]}/s)" if self.timer else "play"
        keys = hints(KEYS, play=play, detail=str(self.detail))
        aside = self.aside or self._signpost()
        self.view.hides_future = self.predicting
        lines, self.boxes = self.view.draw(self.step, width, height, self.detail, keys, self.cursor, aside)
        return lines

    def go(self, step: int) -> None:
        self.step, self.cursor, self.aside = max(1, min(step, len(self.trace))), None, []
        self.sheet.redraw()

    def seek(self, step: int) -> None:
        """A move by the user, which takes over from autoplay."""
        self.pause()
        self.go(step)

    def say(self, text: str, role: str = "primary") -> None:
        self.aside = [Span(text, role)]
        self.sheet.redraw()

    # Moving

    def action_forward(self) -> None:
        self.pause()
        self.advance()

    def advance(self) -> bool:
        """Goes to the next step, and says whether autoplay may go on."""
        self.go(self.trace.after(self.step, self.detail))
        return self.step < len(self.trace)

    def action_back(self) -> None:
        self.seek(self.trace.before(self.step, self.detail))

    def action_first(self) -> None:
        self.seek(1)

    def action_last(self) -> None:
        self.seek(len(self.trace))

    def action_next_phase(self) -> None:
        self.seek(self.trace.next_phase(self.step, self.detail))

    def action_previous_phase(self) -> None:
        self.seek(self.trace.previous_phase(self.step, self.detail))

    def action_go_to(self, typed: str = "") -> None:
        from tutor.tui.go_to import GoToDialog

        self.pause()
        self.app.push_screen(GoToDialog(self.trace, self.step, typed), lambda step: self.seek(step or self.step))

    def action_detail(self) -> None:
        self.detail = NEXT_DETAIL[self.detail]
        self.say(f"Detail: {self.detail}. It shows {DETAIL_SHOWS[self.detail]}.")

    # Autoplay

    def action_autoplay(self) -> None:
        if self.timer:
            self.pause()
        else:
            self.step = 0 if self.step == len(self.trace) else self.step
            self._play_on()

    def action_speed(self, by: int) -> None:
        self.speed = max(0, min(self.speed + by, len(STEPS_A_SECOND) - 1))
        if self.timer:
            self._wait()
        rate = STEPS_A_SECOND[self.speed]
        self.say(f"Autoplay speed: {rate} step{'s' * (rate != 1)} a second.")

    def pause(self) -> None:
        if self.timer:
            self.timer.stop()
            self.timer = None
            self.sheet.call_later(self.sheet.redraw)

    def _play_on(self) -> None:
        self._wait()  # first, so that the step is drawn with autoplay shown as on
        if self.advance():
            self._wait()
        else:
            self.pause()

    def _wait(self) -> None:
        if self.timer:
            self.timer.stop()
        seconds = (READING_TIME if self.step in self.trace.notes else 1) / STEPS_A_SECOND[self.speed]
        # A tick may already be queued when the timer is stopped or replaced.
        timer: Timer = self.set_timer(seconds, lambda: self._play_on() if self.timer is timer else None)
        self.timer = timer

    # Looking around

    def action_pick_panel(self, by: int) -> None:
        self.pause()
        frame = Frame(self.trace, self.step)
        panels = [*frame.scene.main, *frame.scene.earlier]
        place = panels.index(self.cursor.panel) + by if self.cursor else min(by - 1, 0) // 2 % len(panels)
        self.cursor = None
        if 0 <= place < len(panels):
            self.cursor = Entry(panels[place], self.view.stage.view(panels[place]).start(frame))
        self.sheet.redraw()

    def action_move_cursor(self, by: int) -> None:
        """With no panel picked, it is the one in which most is hidden."""
        picked = [box for box in self.boxes if self.cursor and box.view.panel is self.cursor.panel]
        box = max(picked or self.boxes, key=lambda box: box.view.height(box.width - BORDER) - box.height, default=None)
        if box:
            self._move_cursor(box, by)

    def _move_cursor(self, box: Box, by: int) -> None:
        self.pause()
        frame, view = Frame(self.trace, self.step), box.view
        position = self.cursor.position if self.cursor and self.cursor.panel is view.panel else view.start(frame)
        entries = view.entries(frame, box.width - BORDER, box.height - BORDER)
        self.cursor = Entry(view.panel, max(0, min(position + by, entries - 1)))
        self.sheet.redraw()

    def clicked(self, target: object) -> None:
        if isinstance(target, GoTo):
            self.seek(self.trace.after(target.step - 1, self.detail))
        else:
            self.cursor = target if isinstance(target, Entry) else None
            self.pause()
            self.sheet.redraw()
            if self.cursor and not self.is_projected and (linked := self.linked_lesson()):
                self.app.visit_lesson(find_lesson(linked))

    def on_mouse_scroll_down(self, scroll: events.MouseScrollDown) -> None:
        self._wheel(scroll, 1)

    def on_mouse_scroll_up(self, scroll: events.MouseScrollUp) -> None:
        self._wheel(scroll, -1)

    def _wheel(self, scroll: events.MouseEvent, by: int) -> None:
        """Over a panel the wheel scrolls it; anywhere else it steps."""
        for box in self.boxes:
            if 0 <= scroll.screen_x - box.x < box.width and 0 <= scroll.screen_y - box.y < box.height:
                self._move_cursor(box, by)
                return
        (self.action_forward if by > 0 else self.action_back)()

    def action_present(self) -> None:
        self.pause()
        self.app.present(Talk.of_run(self.run), 0, self.step, self.detail)

    def action_code(self) -> None:
        from tutor.tui.reference import code_dialog

        self.pause()
        _, scene, line = self.trace[self.step]
        self.app.push_screen(code_dialog(scene.code or self.run.algorithm.code, line))

    def action_help(self) -> None:
        from tutor.tui.reference import SIGNS, help_dialog

        self.pause()
        self.app.push_screen(help_dialog(self.keys, SIGNS))

    # Leaving

    def on_mount(self) -> None:
        self.set_interval(BOOKMARK_SECONDS, self.bookmark)

    def on_screen_suspend(self) -> None:
        self.bookmark()

    def on_unmount(self) -> None:
        self.bookmark()

    def bookmark(self) -> None:
        if self.step != self.saved_step and self.run.request.lesson and self.run.request.is_as_on_slides:
            self.saved_step = self.step
            self.app.progress.bookmark(self.run.request.lesson.address, self.trace, self.step)

    def action_enter(self) -> None:
        if linked := self.linked_lesson():
            self.pause()
            self.app.visit_lesson(find_lesson(linked))
        elif self.step < len(self.trace):
            self.action_forward()
        elif lesson := self.run.request.lesson:
            self.app.close_lesson(lesson, following(lesson))

    def linked_lesson(self) -> str:
        """The one that the picked entry leads to, or else the entry that the step points at."""
        if self.cursor:
            view = self.view.stage.view(self.cursor.panel)
            has_entries = view.entries(Frame(self.trace, self.step), 80, 24) > self.cursor.position
            return self.cursor.panel.lesson_of(view.key_at(self.cursor.position)) if has_entries else ""
        event, scene, _ = self.trace[self.step]
        return next(filter(None, (panel.lesson_of(key) for key in event.focus()[:1] for panel in scene.main)), "")

    def action_leave(self) -> None:
        self.pause()
        self.bookmark()
        if self.cursor:
            self.go(self.step)
        else:
            self.app.go_back(self.run.request.lesson)

    def _signpost(self) -> Line:
        if self.step == 1:
            return [Span("Press → to go on and ← to go back. ? lists all the keys.", "primary")]
        if linked := self.linked_lesson():
            return [Span(f'Enter opens the lesson "{find_lesson(linked).title}".', "primary")]
        if self.detail is Level.STEP and self.step == self.first_jump:
            return [Span("The step number jumped over finer steps. Press d to see those too.", "dim")]
        if self.step == len(self.trace) and (lesson := self.run.request.lesson):
            onward = ["a few questions"] * bool(lesson.concepts)
            onward += [f"the next lesson: {after.title}"] if (after := following(lesson)) else []
            return [Span(f"Enter opens {', and then '.join(onward)}.", "primary")] * bool(onward)
        if isinstance(self.trace[self.step].event, Finished) and self.run.itemsets:
            return [Span("x explores the rules of this data, in a table and in graphs.", "primary")]
        return []
