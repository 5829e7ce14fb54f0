"""The rule graph, the plane graph and the scatter plot as shapes, for SVG and PDF.

Places and sizes are in pixels. A small number beside one is a nudge that keeps shapes from touching.
"""

from cmath import pi, rect
from typing import TYPE_CHECKING

from tutor.export.document import BOX, CELL, LINE, Diagram, Label, Oval, Shape, Stroke, boxed_label, straight
from tutor.export.rule_nodes import NODE_RADIUS, place_rule_nodes
from tutor.render.lines import Span, cells, plain, shorten, wrap
from tutor.render.rules.choosing import Numbered, fitting, for_graph, for_plane, neighbours_together
from tutor.render.rules.plane import side_name
from tutor.text.words import percent

if TYPE_CHECKING:
    from tutor.render.rules.scatter import Scatter

ARROWS, ITEMS, STROKES, ROWS, COLUMNS = 12, 12, 40, 16, 7
RADIUS, BESIDE_RING, ABOVE_RING = 250, 150, 30
BARB_LENGTH, BARB_ANGLE = 10, 0.4
TINY = 1e-9
"""Stands in for 0 as a divisor."""
CELL_WIDTH, CELL_HEIGHT, FULL_BAR, BAR_HEIGHT, BAR_PITCH = 116, 38, 56, 9, 16
CROWD, LARGE_DOT, SMALL_DOT, HALO = 300, 7, 3, 18
"""From so many rules on, the dots are small. The selected one has a halo."""


def _left_aligned(x: float, y: float, text: str, role: str) -> Label:
    return Label(x + CELL * cells(text) / 2, y, text, role)


def _point(place: complex) -> tuple[float, float]:
    return round(place.real, 1), round(place.imag, 1)


def graph_diagram(rules: Numbered, total: int, selected: int | None) -> Diagram:
    """Items on a ring. A rule is a numbered node: lines come from its left side, and arrows go to its right."""
    chosen = for_graph(rules, ARROWS, ITEMS)
    chosen = fitting(chosen, ARROWS, (lambda rule: [(rule.split, item) for item in rule.split.items], STROKES))
    items = neighbours_together(chosen)
    names = {item: shorten(item, width=20) for item in items}
    middle = complex(RADIUS + BESIDE_RING, RADIUS + ABOVE_RING)
    spots = {
        item: middle + rect(RADIUS, 2 * pi * (place + 0.5) / len(items) - pi / 2) for place, item in enumerate(items)
    }
    nodes = place_rule_nodes(
        [[[spots[item] for item in side] for side in rule.split] for _, rule in chosen], middle, RADIUS
    )
    lines: list[Shape] = []
    marks: list[Shape] = []
    foot = 2 * middle.imag + 10
    for row, ((place, rule), node) in enumerate(zip(chosen, nodes, strict=True)):
        role = "accent" if place == selected else "primary"
        lines += [
            straight(_point(spots[item]), _point(node), "accent" if place == selected else "dim")
            for item in rule.split[0]
        ]
        for item in rule.split[1]:
            lines += _arrow(node, spots[item], CELL * cells(names[item]) / 2 + 9, role)
        number = str(place + 1)
        width = 2 * NODE_RADIUS + CELL * max(len(number) - 2, 0)  # a circle has room for two digits
        marks.append(Oval(*_point(node), width, 2 * NODE_RADIUS, NODE_RADIUS, f"node {role}"))
        marks.append(Label(*_point(node), number, role))
        figures = f"{percent(rule.support):>7}{percent(rule.confidence):>7}{rule.shown('lift'):>7}"
        entry = f"{number:>4}{figures}  {shorten(str(rule.split), width=72)}"
        marks.append(_left_aligned(8, foot + LINE * (row + 1), entry, role if place == selected else ""))
    marks += [_left_aligned(8, foot, f"rule{'supp.':>7}{'conf.':>7}{'lift':>7}", "dim")]
    marks += [shape for item in items for shape in boxed_label(*_point(spots[item]), names[item], "bold")]
    return Diagram(
        "Rule graph", 2 * middle.real + 10, foot + LINE * (len(chosen) + 1), lines + marks, _share(chosen, total)
    )


def _arrow(start: complex, box: complex, half_width: float, role: str) -> list[Stroke]:
    """It ends at the edge of the item's box."""
    back = (start - box) / (abs(start - box) or 1)
    to_side = half_width / (abs(back.real) or TINY)
    to_top = (BOX / 2 + 3) / (abs(back.imag) or TINY)
    tip = box + back * min(to_side, to_top, abs(start - box))
    barbs = [tip + back * rect(BARB_LENGTH, turn) for turn in (-BARB_ANGLE, BARB_ANGLE)]
    return [straight(_point(end), _point(tip), role) for end in (start, *barbs)]


def plane_diagram(rules: Numbered, total: int, selected: int | None) -> Diagram:
    chosen = for_plane(rules, ROWS, COLUMNS)
    lefts, rights = (list(dict.fromkeys(rule.split[side] for _, rule in chosen)) for side in (0, 1))
    names = [shorten(side_name(side), width=34) for side in lefts]
    margin = CELL * max(map(cells, names)) + 20
    top = 3 * LINE + 8  # a column's heading has up to three lines
    most = max(rule.support for _, rule in chosen)
    shapes: list[Shape] = [Label(margin - 16, top - 14, "⇒", "dim")]
    for column, side in enumerate(rights):
        heading = wrap([Span(side_name(side))], width=14, most=3)
        shapes += [
            Label(margin + CELL_WIDTH * (column + 0.5), top - LINE * (len(heading) - n) + 4, plain(line), "bold")
            for n, line in enumerate(heading)
        ]
        shapes.append(
            straight(
                (margin + CELL_WIDTH * column, top),
                (margin + CELL_WIDTH * column, top + CELL_HEIGHT * len(lefts)),
                "faint",
            )
        )
    for row, name in enumerate(names):
        shapes.append(Label(margin - 10 - CELL * cells(name) / 2, top + CELL_HEIGHT * (row + 0.5), name, "bold"))
        shapes.append(
            straight(
                (margin, top + CELL_HEIGHT * row), (margin + CELL_WIDTH * len(rights), top + CELL_HEIGHT * row), "faint"
            )
        )
    for place, rule in chosen:
        x, y = margin + CELL_WIDTH * rights.index(rule.split[1]) + 6, top + CELL_HEIGHT * lefts.index(rule.split[0])
        bars = ((rule.confidence, rule.confidence, "primary"), (rule.support / most, rule.support, "good"))
        for level, (length, value, role) in enumerate(bars):
            bar = FULL_BAR * float(length)
            bar_y = y + 11 + BAR_PITCH * level
            shapes.append(Oval(x + bar / 2, bar_y, bar, BAR_HEIGHT, 1, f"filled {role}"))
            shapes.append(
                _left_aligned(x + FULL_BAR + 6, bar_y, percent(value), "changed" if place == selected else role)
            )
    caption = f"{_share(chosen, total)}. Upper bar: confidence. Lower bar: support."
    return Diagram(
        "Plane graph", margin + CELL_WIDTH * len(rights) + 8, top + CELL_HEIGHT * len(lefts) + 6, shapes, caption
    )


def scatter_diagram(plot: "Scatter", selected: int | None) -> Diagram:
    left, top = 64, 28
    columns, rows = 131, 81
    pitch = 4
    right, bottom = left + pitch * (columns - 1), top + pitch * (rows - 1)
    shapes: list[Shape] = [
        _left_aligned(4, 10, "confidence", "dim"),
        Label((left + right) / 2, bottom + 42, plot.x_title, "dim"),
    ]
    for quarter in (0, 0.25, 0.5, 0.75, 1):
        x, y = left + (right - left) * quarter, top + (bottom - top) * quarter
        shapes += [straight((x, top), (x, bottom), "faint"), Label(x, bottom + 20, plot.support_at(quarter), "dim")]
        shapes += [straight((left, y), (right, y), "faint"), Label(left - 32, y, plot.confidence_at(quarter), "dim")]
    size = LARGE_DOT if len(plot.support) < CROWD else SMALL_DOT
    shapes += [
        Oval(left + pitch * d.x, top + pitch * d.y, size, size, size / 2, f"filled {d.role}")
        for d in plot.dots(columns, rows)
    ]
    if selected is not None:
        (x,), (y,) = (own.tolist() for own in plot.cells(slice(selected, selected + 1), columns, rows))
        shapes.append(Oval(left + pitch * x, top + pitch * y, HALO, HALO, HALO // 2, "accent"))
    caption = f"All {len(plot.support):,} rules. Lift: grey to 1, blue above 1, green 2 or more."
    return Diagram("Scatter plot", right + 36, bottom + 54, shapes, caption)


def _share(chosen: Numbered, total: int) -> str:
    return f"{len(chosen)} of {total:,} rules"
