"""The one widget that paints styled lines, and the screen that is made of it."""

from collections.abc import Callable, Sequence
from itertools import groupby
from time import monotonic
from typing import TYPE_CHECKING, ClassVar

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tutor.render.chrome import Hint
from tutor.render.lines import Line, fit, plain, target_at
from tutor.render.palette import style
from tutor.tui.keys import Key

if TYPE_CHECKING:
    from tutor.tui.app import TutorApp

FRAME_SECONDS = 1 / 60


class Sheet(Widget):
    """Asks `draw` for its lines, and repaints only those that changed."""

    ALLOW_SELECT: ClassVar[bool] = False
    app: "TutorApp"

    def __init__(self, draw: Callable[[int, int], Sequence[Line]], *, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._draw = draw
        self._lines: Sequence[Line] = []
        self._drawn_size: Size | None = None
        self._drawn_at = 0.0
        self._is_waiting = False

    def redraw(self) -> None:
        """Draws at once, unless it just did: a burst of keys then costs one drawing a frame, not one a key."""
        if self._is_waiting or not self.is_mounted:
            return
        wait = self._drawn_at + FRAME_SECONDS - monotonic()
        if wait > 0 and not self.app.is_headless:
            self._is_waiting = True
            self.set_timer(wait, self._repaint_changes)
        else:
            self._repaint_changes()

    def target_of(self, click: events.Click) -> object:
        x, y = click.screen_offset - self.content_region.offset
        is_inside = 0 <= x < self.size.width and 0 <= y < min(len(self._lines), self.size.height)
        return target_at(self._lines[y], x) if is_inside else None

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_size != self.size:
            self._draw_lines()
        if self.styles.gutter.width or self.app.no_color:
            return super().render_lines(crop)
        # With no border to add, Textual's pass over every segment would only take time.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        theme, finish = self.app.palette, self.app.glyphs.finish
        is_projected = isinstance(self.parent, SheetScreen) and self.parent.is_projected
        line = fit(self._lines[y] if y < len(self._lines) else [], self.size.width)
        runs = groupby((span for span in line if span.text), key=lambda span: span.role.strip())
        return Strip(
            [Segment(finish(plain(run)), style(theme, role, is_projected)) for role, run in runs], self.size.width
        )

    def _draw_lines(self) -> None:
        self._lines = self._draw(*self.size)
        self._drawn_size, self._drawn_at = self.size, monotonic()

    def _repaint_changes(self) -> None:
        self._is_waiting = False
        before = self._lines
        self._draw_lines()
        changed = [y for y in range(self.size.height) if before[y : y + 1] != self._lines[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))


class SheetScreen(Screen[None]):
    """A screen that is drawn whole. A click on a key hint does what the key does."""

    app: "TutorApp"
    keys: Sequence[Key] = ()
    is_projected = False

    def __init__(self) -> None:
        super().__init__()
        self.sheet = Sheet(self.draw)

    def compose(self) -> ComposeResult:
        yield self.sheet

    def draw(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def clicked(self, target: object) -> None:
        """Called with the target of whatever was clicked, or None."""

    def action_help(self) -> None:
        from tutor.tui.reference import help_dialog

        self.app.push_screen(help_dialog(self.keys))

    async def on_click(self, click: events.Click) -> None:
        target = self.sheet.target_of(click)
        if isinstance(target, Hint):
            await self.run_action(target.action)
        else:
            self.clicked(target)
