"""A lesson's pages, and the sentences beneath the panels."""

import re

from tutor.render.glyphs import Glyphs
from tutor.render.lines import Line, Span, gap, wrap
from tutor.render.view import Drawing, View
from tutor.trace.frame import Frame
from tutor.trace.panels import Prose

_SETS = re.compile(r"(\{[^{}]*\}|⟨[^⟨⟩]*⟩)")


def emphasised(text: str) -> Line:
    """A lesson's own text, where `**terms**` are bold."""
    return [Span(part, "changed" * (place % 2)) for place, part in enumerate(text.split("**"))]


def sentence(text: str) -> Line:
    """Narration, with its itemsets and paths picked out. It holds users' text, so nothing is taken as markup."""
    return [Span(part, "bold" * (place % 2)) for place, part in enumerate(_SETS.split(text))]


def paragraphs(text: str, width: int) -> list[Line]:
    lines: list[Line] = []
    for paragraph in text.split("\n\n"):
        lines += [[]] if lines else []
        for block in re.split(r"\n(?=- )", paragraph):
            is_bullet = block.startswith("- ")
            wrapped = wrap(emphasised(" ".join(block.removeprefix("- ").split())), width - 2 * is_bullet)
            leads = [Span("• ", "primary"), *[gap(2)] * len(wrapped)] if is_bullet else [gap(0)] * len(wrapped)
            lines += [[lead, *line] for lead, line in zip(leads, wrapped, strict=False)]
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
