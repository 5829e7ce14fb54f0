"""A box over the current screen."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Protocol, TypeVar, runtime_checkable

from textual import events
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from tutor.render.lines import Line
from tutor.text.words import harmless
from tutor.tui.sheet import Sheet
from tutor.tui.shell import Shell

R = TypeVar("R")


@runtime_checkable
class Typing(Protocol):
    """A screen that work is typed in. Ctrl+C is often pressed there to copy, so it asks before it quits."""

    def warning_before_quitting(self) -> str:
        """What will become of the work, or nothing if there is none."""


class Dialog(ModalScreen[R | None]):
    """Esc closes it with no result."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
        Binding("ctrl+c", "app.quit"),
        Binding("pagedown,pageup", "make_way", priority=True),
    ]
    app: Shell
    contents: Sequence[Widget]

    def __init__(self, title: str, keys: str, classes: str = "") -> None:
        super().__init__()
        self.box = VerticalScroll(classes=f"dialog {classes}", can_focus=False)
        self.box.border_title = Content(title)
        self.box.border_subtitle = Content(self.app.glyphs.spell(keys))
        self.message = Static(classes="message", markup=False)

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.contents

    def ask(self, then: Callable[[R], object]) -> None:
        """Opens the box. `then` gets its result, if it has one."""

        def closed(result: R | None) -> None:
            if result is not None:
                then(result)

        self.app.push_screen(self, closed)

    def tell(self, text: str) -> None:
        self.message.remove_class("fault").update(self.app.glyphs.spell(harmless(text)))

    def fail(self, fault: str) -> None:
        self.tell(f"✗ {fault}")
        self.message.add_class("fault")

    def finish(self, result: R | None) -> None:
        """Closes once, however many keys are still queued."""
        if self.is_active:
            self.dismiss(result)

    def action_close(self) -> None:
        self.finish(None)

    def action_make_way(self) -> None:
        """A clicker has no Esc, so in a talk its keys close a box that a stray key opened."""
        if not self.app.is_presenting:
            raise SkipAction
        self.action_close()


class Confirmation(Dialog[bool]):
    """Only y confirms, so that no key that is held down or pressed twice can."""

    def __init__(self, title: str, text: str) -> None:
        super().__init__(title, "y: yes · any other key: no")
        self.contents = [Static(text, markup=False)]

    def on_key(self, key: events.Key) -> None:
        key.stop()
        key.prevent_default()
        self.finish(True if key.key in ("y", "Y") else None)

    def on_click(self) -> None:
        self.finish(None)


def confirm(title: str, text: str, then: Callable[[], object]) -> None:
    Confirmation(title, text).ask(lambda _: then())


class ScrollingDialog(Dialog[R]):
    """A large box with a sheet that the arrow keys and the wheel move through."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "move(1)"), Binding("up", "move(-1)")]

    def __init__(self, title: str, keys: str) -> None:
        super().__init__(title, keys, "large")
        self.sheet = Sheet(self.draw, self.clicked)
        self.contents = [self.sheet]
        self.place = 0

    def draw(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def length(self) -> int:
        raise NotImplementedError

    def clicked(self, target: object) -> None:
        """Called with the target of whatever was clicked, or None."""

    def search_line(self, text: str, placeholder: str) -> Input:
        """Puts a line to type in above the sheet."""
        line = Input(text, placeholder=placeholder, compact=True)
        self.contents = [line, self.sheet]
        return line

    def go(self, place: int) -> None:
        self.place = max(0, min(place, self.length() - 1))
        self.sheet.redraw()

    def action_move(self, by: int) -> None:
        self.go(self.place + by)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)
