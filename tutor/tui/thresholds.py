"""The form for a run's thresholds and settings. It stays open, with all that was typed, until a run succeeds."""

from dataclasses import replace
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Static

from tutor.algorithms.catalog import find_algorithm
from tutor.course.request import Request
from tutor.course.run import Run, record
from tutor.data.errors import InputError
from tutor.data.thresholds import MinSupport
from tutor.data.words import plural
from tutor.tui.dialog import Dialog
from tutor.tui.fields import Choice, entry, field
from tutor.tui.waiting import in_background


class ThresholdForm(Dialog[Run]):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "app.focus_next"), Binding("up", "app.focus_previous")]

    def __init__(self, request: Request) -> None:
        self.algorithm = find_algorithm(request.algorithm)
        super().__init__(self.algorithm.title, "Enter runs · ↑↓ field · Esc cancels")
        self.request = request
        self.support, self.confidence = entry(request.min_support), entry(request.min_confidence)
        self.settings = {s: entry(request.settings.get(s.key, s.default), s.choices) for s in self.algorithm.settings}

    def contents(self) -> ComposeResult:
        database = self.request.database
        about = f"{self.request.source}: {plural(len(database), 'transaction')}, {plural(len(database.items), 'item')}."
        for item, count in database.item_counts.most_common(1):
            about += f" The commonest, {item}, is in {count:,}."
        yield Static(about, classes="remark", markup=False)
        yield field("min_sup", self.support, "minimum support: 2, or 40%")
        yield field(
            "min_conf", self.confidence, "minimum confidence: 70%" + ", or none" * (not self.algorithm.needs_confidence)
        )
        for setting, widget in self.settings.items():
            yield field(setting.key, widget, setting.meaning)
        yield self.message

    def on_mount(self) -> None:
        self.echo()

    def filled_in(self) -> Request:
        typed = {setting: widget.value.strip() for setting, widget in self.settings.items()}
        return replace(
            self.request,
            min_support=self.support.value.strip() or None,
            min_confidence=self.confidence.value.strip() or None,
            settings={setting.key: value for setting, value in typed.items() if value not in ("", setting.default)},
        )

    @on(Input.Changed)
    @on(Choice.Changed)
    def echo(self) -> None:
        """Half-typed values are not faults yet: only Enter complains."""
        try:
            self.tell(f"min_sup: {MinSupport.parse(self.support.value).echo(len(self.request.database))}")
        except InputError:
            self.tell(
                "" if self.support.value else "In how many transactions must an itemset be, to count as frequent?"
            )

    @on(Input.Submitted)
    @on(Choice.Submitted)
    def submit(self) -> None:
        request = self.filled_in()
        if request.min_support is None:
            self.tell("Give a minimum support: a count such as 2, or a share such as 40%.", is_fault=True)
        elif not request.is_complete:
            self.tell("Give a minimum confidence too, such as 70%.", is_fault=True)
        elif self.is_active:
            in_background(
                self.app,
                "Recording",
                lambda report: record(request, lambda trace: report(f"{len(trace):,} steps so far")),
                self.finish,
                lambda fault: self.tell(fault, is_fault=True),
            )
