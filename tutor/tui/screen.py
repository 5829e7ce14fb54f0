"""A screen that is drawn whole, as one sheet."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from tutor.render.lines import Line
from tutor.tui.keys import Key
from tutor.tui.reference import help_dialog
from tutor.tui.sheet import Sheet
from tutor.tui.shell import Shell


class SheetScreen(Screen[None]):
    app: Shell
    keys: Sequence[Key] = ()
    control: object
    """The plain object that holds where the screen stands, if it has one."""

    def __init__(self) -> None:
        super().__init__()
        self.sheet = Sheet(self.draw, self.clicked)

    def compose(self) -> ComposeResult:
        yield self.sheet

    def draw(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def clicked(self, target: object) -> None:
        """Called with the target of whatever was clicked, or None."""

    def wheel(self, by: int, x: int, y: int) -> None:
        """Called with 1 for a turn down, and -1 for a turn up."""

    def action_do(self, method: str, *arguments: object) -> None:
        """Calls a method of `control`, and shows what came of it."""
        getattr(self.control, method)(*arguments)
        self.show_state()

    def show_state(self) -> None:
        self.sheet.redraw()

    def action_help(self) -> None:
        self.app.push_screen(help_dialog(self.keys))

    def on_mouse_scroll_down(self, scroll: events.MouseScrollDown) -> None:
        self.wheel(1, *scroll.screen_offset)

    def on_mouse_scroll_up(self, scroll: events.MouseScrollUp) -> None:
        self.wheel(-1, *scroll.screen_offset)
