"""A lesson's pages, and the sentences beneath the panels."""

import re
from collections.abc import Iterator, Sequence

from tutor.render.glyphs import Glyphs
from tutor.render.lines import Line, Span, gap, wrap
from tutor.render.view import Drawing, View
from tutor.trace.frame import Frame
from tutor.trace.panels import Prose
from tutor.trace.recorder import Note

_SETS = re.compile(r"(\{[^{}]*\}|⟨[^⟨⟩]*⟩)")
_ENTRY = re.compile(r"(?:([-*]) |(\d\d?[.)]) )?(.*)")
_NEXT_ENTRY = re.compile(r"\n(?= *(?:[-*]|\d[.)]) )")


def emphasised(text: str) -> Line:
    """A lesson's own text, where `**terms**` are bold."""
    return [Span(part, "changed" * (place % 2)) for place, part in enumerate(text.split("**"))]


def sentence(text: str) -> Line:
    """Narration, with its itemsets and paths picked out. It holds users' text, so nothing is taken as markup."""
    return [Span(part, "bold" * (place % 2)) for place, part in enumerate(_SETS.split(text))]


def story_lines(
    text: Sequence[Span], glyphs: Glyphs, width: int, most: int | None = None, bar: str = "▌", role: str = "accent"
) -> list[Line]:
    """Text beneath the panels, with a bar down its side."""
    spelled = [span._replace(text=glyphs.spell(span.text)) for span in text]
    return [[Span(f"{bar} ", role), *line] for line in wrap(spelled, width, most)]


def note_line(note: Note) -> Line:
    return [Span("! Erratum ", "bold bad") if note.is_erratum else Span("Note ", "bold good"), *emphasised(note.text)]


def note_lines(note: Note, glyphs: Glyphs, width: int, most: int | None = None) -> list[Line]:
    return story_lines(note_line(note), glyphs, width, most, role="bad" if note.is_erratum else "good")


def blocks(text: str) -> Iterator[list[tuple[str, Line]]]:
    """Each paragraph or list, as its entries: the bullet or number, if there is one, and the text."""
    for paragraph in re.split(r"\n\s*\n", text):
        entries = (_ENTRY.fullmatch(" ".join(entry.split())) for entry in _NEXT_ENTRY.split(paragraph))
        yield [("•" if entry[1] else entry[2] or "", emphasised(entry[3])) for entry in entries if entry]


def wrapped_entry(lead: str, text: Line, width: int) -> list[Line]:
    indent = len(lead) + bool(lead)
    lines = wrap(text, width - indent)
    return [[gap(indent) if place else Span(lead.ljust(indent), "primary"), *line] for place, line in enumerate(lines)]


def paragraphs(text: str, width: int) -> list[Line]:
    lines: list[Line] = []
    for entries in blocks(text):
        lines += [[]] * bool(lines) + [line for entry in entries for line in wrapped_entry(*entry, width)]
    return lines


class ProseView(View):
    want, need = 84, 44

    def __init__(self, prose: Prose, glyphs: Glyphs) -> None:
        super().__init__(prose, glyphs)
        self.text = glyphs.spell(prose.text)

    def height(self, width: int) -> int:
        return len(paragraphs(self.text, width - 2))

    def entries(self, frame: Frame, width: int, height: int) -> int:
        return max(self.height(width) - height + 1, 0)

    def draw(self, frame: Frame, width: int, height: int, cursor: int | None = None) -> Drawing:
        lines = paragraphs(self.text, width - 2)[cursor or 0 :]
        return Drawing([[gap(1), *line] for line in lines[:height]], "j scrolls down" * (len(lines) > height))
