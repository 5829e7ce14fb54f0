"""A box over the current screen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Protocol, TypeVar, runtime_checkable

from textual import events
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from tutor.render.lines import Line
from tutor.text.words import harmless
from tutor.tui.sheet import Sheet

if TYPE_CHECKING:
    from tutor.tui.app import TutorApp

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
        Binding("ctrl+c", "app.quit"),
        Binding("pagedown,pageup", "make_way", priority=True),
    ]
    app: "TutorApp"

    def __init__(self, title: str, keys: str) -> None:
        super().__init__()
        self.box = VerticalScroll(classes="dialog", can_focus=False)
        self.box.border_title = Content(title)
        self.box.border_subtitle = Content(self.app.glyphs.spell(keys))
        self.message = Static(classes="message", markup=False)

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.contents()

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def tell(self, text: str, *, is_fault: bool = False) -> None:
        self.message.update(self.app.glyphs.spell("✗ " * is_fault + harmless(text)))
        self.message.set_class(is_fault, "fault")

    def fail(self, fault: str) -> None:
        self.tell(fault, is_fault=True)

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
        self.text = text

    def contents(self) -> ComposeResult:
        yield Static(self.text, markup=False)

    def on_key(self, key: events.Key) -> None:
        key.stop()
        key.prevent_default()
        self.finish(key.key in ("y", "Y"))

    def on_click(self) -> None:
        self.finish(False)


class ListDialog(Dialog[R]):
    """A line to type in, above a list that the arrow keys and the wheel move through."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "move(1)"), Binding("up", "move(-1)")]

    def __init__(self, title: str, keys: str, text: str, placeholder: str) -> None:
        super().__init__(title, keys)
        self.box.add_class("large")
        self.input = Input(text, placeholder=placeholder, compact=True)
        self.sheet = Sheet(self.draw)
        self.picked = 0

    def contents(self) -> ComposeResult:
        yield self.input
        yield self.sheet

    def draw(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def length(self) -> int:
        raise NotImplementedError

    def action_move(self, by: int) -> None:
        self.picked = max(0, min(self.picked + by, self.length() - 1))
        self.sheet.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)
