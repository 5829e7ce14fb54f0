"""The explorer's boxes: its thresholds, its filter, and one rule in full."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Static

from tutor.mining.exploration import Exploration, Start
from tutor.patterns.database import Database
from tutor.patterns.rules import Rule
from tutor.patterns.thresholds import MinSupport, parse_confidence
from tutor.render.lines import Line
from tutor.render.rules.detail import basket_lines, full_lines
from tutor.text.errors import InputError
from tutor.text.words import plural
from tutor.tui.dialog import Dialog
from tutor.tui.fields import entry, field
from tutor.tui.sheet import Sheet
from tutor.tui.waiting import in_background

FILTERS = """\
milk, jam      it has both         milk or jam   it has at least one
milk           it has this item    lacks milk    it has not
milk, * -> *   it is on the left   -> milk       it is the right side
lift >= 2      or any measure      length <= 3   items in all
Put ; between several. A blank line shows every rule."""


class ExploreForm(Dialog[Exploration]):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "app.focus_next"), Binding("up", "app.focus_previous")]

    def __init__(self, database: Database, support: str, confidence: str, mine: Start) -> None:
        super().__init__("Thresholds", "Enter mines · ↑↓ field · Esc cancels")
        self.database, self.mine = database, mine
        self.support, self.confidence = entry(support), entry(confidence)

    def contents(self) -> ComposeResult:
        yield Static(
            f"{plural(len(self.database), 'transaction')}, {plural(len(self.database.items), 'item')}.",
            classes="remark",
        )
        yield field("min_sup", self.support, "minimum support: 20, or 1%")
        yield field("min_conf", self.confidence, "minimum confidence: 50%")
        yield self.message

    def on_input_submitted(self) -> None:
        try:
            support, confidence = MinSupport.parse(self.support.value), parse_confidence(self.confidence.value)
        except InputError as error:
            self.fail(str(error))
            return
        if self.is_active:
            in_background(
                self.app, "Mining", lambda report: self.mine(support, confidence, report), self.finish, self.fail
            )


class FilterDialog(Dialog[Exploration]):
    def __init__(self, state: Exploration) -> None:
        super().__init__("Filter", "Enter applies · Esc cancels")
        self.state = state

    def contents(self) -> ComposeResult:
        yield Static(FILTERS, classes="remark", markup=False)
        yield entry(self.state.condition)
        yield self.message

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        if self.is_active:
            in_background(self.app, "Filtering", lambda _: self.state.filtered(submitted.value), self.finish, self.fail)


class RuleDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "roll(1)"),
        Binding("up,k", "roll(-1)"),
        Binding("pagedown,space", "roll(15)"),
        Binding("pageup", "roll(-15)"),
        Binding("enter,q", "close"),
    ]

    def __init__(self, state: Exploration, rule: Rule) -> None:
        super().__init__("The rule", "↑↓ PageDown scroll · Esc closes")
        self.box.add_class("large")
        self.rule, self.database, self.rows = rule, state.database, state.data.rows_holding(rule.split.items)
        self.sheet, self.top = Sheet(self.draw), 0

    def contents(self) -> ComposeResult:
        yield self.sheet

    def action_roll(self, by: int) -> None:
        self.top += by
        self.sheet.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_roll(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_roll(-1)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        head = full_lines(self.rule, width)
        self.top = max(0, min(self.top, len(head) + len(self.rows) - height))
        rows = self.rows[max(self.top - len(head), 0) :][:height].tolist()
        baskets = ((self.database.tid(row), tuple(dict.fromkeys(self.database.written[row]))) for row in rows)
        return (head[self.top :] + basket_lines(self.rule, baskets))[:height]
