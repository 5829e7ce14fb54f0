"""A box over the current screen."""

from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from tutor.data.words import harmless

if TYPE_CHECKING:
    from tutor.tui.app import TutorApp

R = TypeVar("R")


class Dialog(ModalScreen[R | None]):
    """Esc closes it with no result."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close"), Binding("ctrl+c", "app.quit")]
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
