"""Edits the transactions of a run. Nothing typed is lost: the text outlives errors, and Esc."""

import os
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from tutor.course.request import Request
from tutor.course.run import Run
from tutor.data.database import Database
from tutor.data.errors import InputError
from tutor.data.readers.editing import editable, read_edited, save
from tutor.data.words import plural
from tutor.tui.dialog import Dialog
from tutor.tui.fields import text_area, typed_path
from tutor.tui.waiting import record_in_background


class Editor(Dialog[Run]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+r,f5", "rerun", priority=True),
        Binding("ctrl+s", "save", priority=True),
    ]

    def __init__(self, request: Request, draft: str | None) -> None:
        super().__init__("Edit the transactions", "Ctrl+R runs · Ctrl+S saves · Esc closes")
        self.box.add_class("large")
        self.request = request
        self.is_resumed = draft is not None
        self.text = text_area(editable(request.database) if draft is None else draft)

    def contents(self) -> ComposeResult:
        yield self.text
        yield self.message

    def on_mount(self) -> None:
        self.tell(
            "Your earlier edits are still here. " * self.is_resumed
            + "One transaction a line, with commas between the items. A new line needs no id."
        )

    def edited(self) -> Database | None:
        try:
            return read_edited(self.text.text, self.request.database)
        except InputError as error:
            self.fail(str(error))
            return None

    def action_rerun(self) -> None:
        if database := self.edited():
            record_in_background(self.app, self.request.with_database(database), self.finish, self.fail)

    def action_save(self) -> None:
        def saved(path: Path | None) -> None:
            if path and database:
                self.tell(f"Saved {plural(len(database), 'transaction')} to {path}.")

        if database := self.edited():
            self.app.push_screen(SaveDialog(database), saved)


class SaveDialog(Dialog[Path]):
    def __init__(self, database: Database) -> None:
        super().__init__("Save as CSV", "Enter saves · Esc cancels")
        self.database = database
        self.warned_of: Path | None = None

    def contents(self) -> ComposeResult:
        yield Input("transactions.csv", compact=True, max_length=1_000)
        yield self.message

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        path = typed_path(submitted.value)
        if os.path.exists(path) and path != self.warned_of:
            self.warned_of = path
            self.fail(f"{path} already exists. Press Enter again to replace it, or type another name.")
            return
        try:
            save(self.database, path)
        except InputError as error:
            self.fail(str(error))
        else:
            self.finish(path)
