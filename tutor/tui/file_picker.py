"""Picks a file: type a path, or walk through the folders."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from textual import events

from tutor.patterns.itemsets import name_order
from tutor.render.lines import Line, Span, fit, restyled, window
from tutor.text.words import harmless
from tutor.tui.dialog import ListDialog
from tutor.tui.fields import typed_path


class Found(NamedTuple):
    name: str
    is_folder: bool


class FilePicker(ListDialog[Path]):
    def __init__(self) -> None:
        super().__init__("Open a file", "Enter opens · ↑↓ pick · Esc cancels", "", "type part of a name, or a path")
        self.base = typed_path(".")
        self.look()

    def look(self) -> None:
        """Lists the folder that the typed text leads to, and in it the names that hold the rest of the text."""
        folder, part = os.path.split(self.input.value.strip().strip("'\""))
        self.folder = typed_path(str(self.base / os.path.expanduser(folder.replace("\0", ""))))
        self.picked, self.fault = 0, ""
        try:
            names = os.listdir(self.folder)
        except OSError:
            names, self.fault = [], "This folder cannot be read."
        matching = (
            name for name in names if part.casefold() in name.casefold() and (name[0] != "." or part[:1] == ".")
        )
        found = [Found(name, os.path.isdir(self.folder / name)) for name in matching]
        found.sort(key=lambda entry: (entry.name != part, entry.is_folder, name_order(entry.name)))
        self.found = found + [Found("..", True)] * (part in ("", ".", ".."))

    def on_input_changed(self) -> None:
        self.look()
        self.sheet.redraw()

    def on_input_submitted(self) -> None:
        if self.found:
            self.open(self.found[self.picked])

    def open(self, entry: Found) -> None:
        if entry.is_folder:
            self.base, self.input.value = self.folder / entry.name, ""
            self.on_input_changed()
        else:
            self.finish(self.folder / entry.name)

    def length(self) -> int:
        return len(self.found)

    def on_click(self, click: events.Click) -> None:
        if isinstance(target := self.sheet.target_of(click), Found):
            self.open(target)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        lines = [[Span(harmless(f"In {self.folder}"), "dim")]]
        for place in window(len(self.found), self.picked, height - 2):
            entry, is_picked = self.found[place], place == self.picked
            name = Span(harmless(entry.name) + os.sep * entry.is_folder, "primary" * entry.is_folder)
            lines.append(
                restyled(fit([Span("▶ " if is_picked else "  ", "accent"), name], width), "cursor" * is_picked, entry)
            )
        return lines + [[Span(self.fault or "No name here matches.", "bad")]] * (not self.found or bool(self.fault))
