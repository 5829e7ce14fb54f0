"""Picks a file: type a path, or walk through the folders."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tutor.patterns.itemsets import name_order
from tutor.render.lines import Line, Span, gap, window
from tutor.text.words import harmless
from tutor.tui.dialog import ScrollingDialog
from tutor.tui.fields import typed_path
from tutor.tui.sheet import pickable


class Found(NamedTuple):
    name: str
    is_folder: bool


class FilePicker(ScrollingDialog[Path]):
    def __init__(self) -> None:
        super().__init__("Open a file", "Enter opens · ↑↓ pick · Esc cancels")
        self.input = self.search_line("", "type part of a name, or a path")
        self.base = typed_path(".")
        self.on_input_changed()

    def on_input_changed(self) -> None:
        """Lists the folder that the typed text leads to, and in it the names that hold the rest of the text."""
        folder, part = os.path.split(self.input.value.strip().strip("'\""))
        self.folder = typed_path(str(self.base / os.path.expanduser(folder.replace("\0", ""))))
        self.fault = ""
        try:
            names = os.listdir(self.folder)
        except OSError:
            names = []
            self.fault = "This folder cannot be read."
        if not part.startswith("."):
            names = [name for name in names if not name.startswith(".")]
        matching = (name for name in names if part.casefold() in name.casefold())
        self.found = [Found(name, os.path.isdir(self.folder / name)) for name in matching]
        self.found.sort(key=lambda entry: (entry.name != part, entry.is_folder, name_order(entry.name)))
        if part in ("", ".", ".."):
            self.found.append(Found("..", True))
        self.go(0)

    def on_input_submitted(self) -> None:
        if self.found:
            self.clicked(self.found[self.place])

    def clicked(self, target: object) -> None:
        if isinstance(target, Found) and target.is_folder:
            self.base = self.folder / target.name
            self.input.value = ""
            self.on_input_changed()
        elif isinstance(target, Found):
            self.finish(self.folder / target.name)

    def length(self) -> int:
        return len(self.found)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        lines = [[Span(harmless(f"In {self.folder}"), "dim")]]
        for place in window(len(self.found), self.place, height - 2):  # between the folder and a fault
            entry = self.found[place]
            name = Span(harmless(entry.name) + os.sep, "primary") if entry.is_folder else Span(harmless(entry.name))
            lines.append(pickable([gap(1), name], place == self.place, width, entry))
        if self.fault or not self.found:
            lines.append([Span(self.fault or "No name here matches.", "bad")])
        return lines
