"""The rule graph, the plane graph and the scatter plot as shapes, for SVG and PDF."""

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
RADIUS = 250


def _left_aligned(x: float, y: float, text: str, role: str) -> Label:
    return Label(x + CELL * cells(text) / 2, y, text, role)


def _point(place: complex) -> tuple[float, float]:
    return round(place.real, 1), round(place.imag, 1)


def graph_diagram(rules: Numbered, total: int, selected: int | None) -> Diagram:
    """Items on a ring. A rule is a numbered node: lines come from its left side, and arrows go to its right."""
    chosen = for_graph(rules, ARROWS, ITEMS)
    chosen = fitting(chosen, ARROWS, (lambda rule: [(rule.split, item) for item in rule.split.items], STROKES))
    items = neighbours_together(chosen)
    names = {item: shorten(item, 20) for item in items}
    middle = complex(RADIUS + 150, RADIUS + 30)
    spots = {
        item: middle + rect(RADIUS, 2 * pi * (place + 0.5) / len(items) - pi / 2) for place, item in enumerate(items)
    }
    nodes = place_rule_nodes(
        [[[spots[item] for item in side] for side in rule.split] for _, rule in chosen], middle, RADIUS
    )
    lines: list[Shape] = []
    marks: list[Shape] = []
    foot = 2 * RADIUS + 70
    for row, ((place, rule), node) in enumerate(zip(chosen, nodes, strict=True)):
        role = "accent" if place == selected else "primary"
        lines += [
            straight(_point(spots[item]), _point(node), "accent" if place == selected else "dim")
            for item in rule.split[0]
        ]
        for item in rule.split[1]:
            lines += _arrow(node, spots[item], CELL * cells(names[item]) / 2 + 9, role)
        marks += [
            Oval(
                *_point(node),
                2 * NODE_RADIUS + CELL * (len(str(place + 1)) - 2) * (place > 98),
                2 * NODE_RADIUS,
                NODE_RADIUS,
                f"node {role}",
            )
        ]
        marks += [Label(*_point(node), str(place + 1), role)]
        figures = f"{percent(rule.support):>7}{percent(rule.confidence):>7}{rule.shown('lift'):>7}"
        marks += [
            _left_aligned(
                8,
                foot + LINE * (row + 1),
                f"{place + 1:>4}{figures}  {shorten(str(rule.split), 72)}",
                role * (place == selected),
            )
        ]
    marks += [_left_aligned(8, foot, f"rule{'supp.':>7}{'conf.':>7}{'lift':>7}", "dim")]
    marks += [shape for item in items for shape in boxed_label(*_point(spots[item]), names[item], "bold")]
    return Diagram(
        "Rule graph", 2 * middle.real + 10, foot + LINE * (len(chosen) + 1), lines + marks, _share(chosen, total)
    )


def _arrow(start: complex, box: complex, half_width: float, role: str) -> list[Stroke]:
    """It ends at the edge of the item's box."""
    back = (start - box) / (abs(start - box) or 1)
    tip = box + back * min(
        half_width / (abs(back.real) or 1e-9), (BOX / 2 + 3) / (abs(back.imag) or 1e-9), abs(start - box)
    )
    return [
        straight(_point(end), _point(tip), role)
        for end in (start, *(tip + back * rect(10, turn) for turn in (-0.4, 0.4)))
    ]


def plane_diagram(rules: Numbered, total: int, selected: int | None) -> Diagram:
    chosen = for_plane(rules, ROWS, COLUMNS)
    lefts, rights = (list(dict.fromkeys(rule.split[side] for _, rule in chosen)) for side in (0, 1))
    names = [shorten(side_name(side), 34) for side in lefts]
    margin, top, wide, tall = CELL * max(map(cells, names)) + 20, 3 * LINE + 8, 116, 38
    most = max(rule.support for _, rule in chosen)
    shapes: list[Shape] = [Label(margin - 16, top - 14, "⇒", "dim")]
    for column, side in enumerate(rights):
        heading = wrap([Span(side_name(side))], 14, 3)
        shapes += [
            Label(margin + wide * (column + 0.5), top - LINE * (len(heading) - n) + 4, plain(line), "bold")
            for n, line in enumerate(heading)
        ]
        shapes.append(
            straight((margin + wide * column, top), (margin + wide * column, top + tall * len(lefts)), "faint")
        )
    for row, name in enumerate(names):
        shapes.append(Label(margin - 10 - CELL * cells(name) / 2, top + tall * (row + 0.5), name, "bold"))
        shapes.append(straight((margin, top + tall * row), (margin + wide * len(rights), top + tall * row), "faint"))
    for place, rule in chosen:
        x, y = margin + wide * rights.index(rule.split[1]) + 6, top + tall * lefts.index(rule.split[0])
        bars = ((rule.confidence, rule.confidence, "primary"), (rule.support / most, rule.support, "good"))
        for level, (length, value, role) in enumerate(bars):
            shapes.append(Oval(x + 28 * float(length), y + 11 + 16 * level, 56 * float(length), 9, 1, f"filled {role}"))
            shapes.append(
                _left_aligned(x + 62, y + 11 + 16 * level, percent(value), "changed" if place == selected else role)
            )
    caption = f"{_share(chosen, total)}. Upper bar: confidence. Lower bar: support."
    return Diagram("Plane graph", margin + wide * len(rights) + 8, top + tall * len(lefts) + 6, shapes, caption)


def scatter_diagram(plot: "Scatter", selected: int | None) -> Diagram:
    left, top, columns, rows, pitch = 64, 28, 131, 81, 4
    right, bottom = left + pitch * (columns - 1), top + pitch * (rows - 1)
    shapes: list[Shape] = [
        _left_aligned(4, 10, "confidence", "dim"),
        Label((left + right) / 2, bottom + 42, plot.x_title, "dim"),
    ]
    for quarter in (0, 0.25, 0.5, 0.75, 1):
        x, y = left + (right - left) * quarter, top + (bottom - top) * quarter
        shapes += [straight((x, top), (x, bottom), "faint"), Label(x, bottom + 20, plot.support_at(quarter), "dim")]
        shapes += [straight((left, y), (right, y), "faint"), Label(left - 32, y, plot.confidence_at(quarter), "dim")]
    size = 7 if len(plot.support) < 300 else 3
    shapes += [
        Oval(left + pitch * d.x, top + pitch * d.y, size, size, size / 2, f"filled {d.role}")
        for d in plot.dots(columns, rows)
    ]
    if selected is not None:
        (x,), (y,) = (own.tolist() for own in plot.cells(slice(selected, selected + 1), columns, rows))
        shapes.append(Oval(left + pitch * x, top + pitch * y, 18, 18, 9, "accent"))
    caption = f"All {len(plot.support):,} rules. Lift: grey to 1, blue above 1, green 2 or more."
    return Diagram("Scatter plot", right + 36, bottom + 54, shapes, caption)


def _share(chosen: Numbered, total: int) -> str:
    return f"{len(chosen)} of {total:,} rules"
