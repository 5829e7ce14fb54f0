"""The glossary, over any screen."""

from collections.abc import Sequence

from tutor.course.glossary import glossary, look_up
from tutor.render.lines import Line, Span, gap, wrap
from tutor.tui.dialog import ListDialog


class GlossaryDialog(ListDialog[None]):
    def __init__(self, context: str) -> None:
        """The terms of `context`, such as the sentence on show, come first."""
        super().__init__("Glossary", "type to search · ↑↓ scroll · Esc closes", "", "a term, such as lift")
        self.context, self.terms = context, look_up("", context)

    def length(self) -> int:
        return len(self.terms)

    def on_input_changed(self) -> None:
        self.terms, self.picked = look_up(self.input.value, self.context), 0
        self.sheet.redraw()

    def on_input_submitted(self) -> None:
        self.finish(None)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        spell, lines = self.app.glyphs.spell, list[Line]([[]])
        for term in self.terms[self.picked :][:height]:
            entry = wrap([Span(spell(term), "changed"), Span(f": {spell(glossary()[term])}")], width - 2)
            lines += [[gap(2 * bool(place)), *line] for place, line in enumerate(entry)]
        return lines if self.terms else [[], [Span("No term has that.", "dim")]]
