"""The pseudocode, with its current line."""

from tutor.render.glyphs import Glyphs
from tutor.render.lines import Line, Span, cells, fit, gap, restyled, window
from tutor.render.view import Drawing, boxed
from tutor.trace.pseudocode import Pseudocode


def code_width(code: Pseudocode, glyphs: Glyphs) -> int:
    return 7 + max(cells(glyphs.spell(text)) for text in code.lines)


def code_lines(code: Pseudocode, current: int | None, glyphs: Glyphs, width: int, height: int) -> list[Line]:
    """As many lines around the current one as fit."""
    lines = []
    for number in window(len(code.lines), current or 0, height):
        is_current = number == current
        line = [Span("▶" if is_current else " ", "accent"), Span(f"{number + 1:>2} ", "dim")]
        line.append(Span(glyphs.spell(code.lines[number]), "" if is_current else "dim"))
        lines.append(restyled(fit(line, width), "pointed" * is_current))
    return lines


def code_box(code: Pseudocode, current: int | None, glyphs: Glyphs, width: int, height: int) -> list[Line]:
    """With no room for a border, the lines stand bare."""
    if height < 3:
        return [[gap(1), *line, gap(1)] for line in code_lines(code, current, glyphs, width - 2, height)]
    lines = code_lines(code, current, glyphs, width - 2, height - 2)
    return boxed(code.title, Drawing(lines, "c shows all" * (len(lines) < len(code.lines))), width, height, "faint")
