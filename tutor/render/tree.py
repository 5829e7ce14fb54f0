"""Trees, top-down as on the slides. One that does not fit shows the part around the active node."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from tutor.render.canvas import Canvas
from tutor.render.glyphs import Glyphs
from tutor.render.lines import Span, cells, shorten
from tutor.render.nodes import NodesView
from tutor.render.tree_layout import AnyNode, Placement, neighbourhood, place
from tutor.render.view import LONGEST_TITLE, Drawing, Entry, background
from tutor.trace.frame import Frame
from tutor.trace.tree import Tree, born_by

SMALL_TREE = 150
MARGIN = 3
WIDEST_KEPT_WHOLE, NARROWEST = 54, 40
LARGE_WIDTH, LARGE_HEIGHT = 120, 41
"""What a tree that is never drawn whole asks for."""
LONGEST_LABEL, SHORTEST_NAME = 26, 8
CROSSING_COST = 12
"""A link goes round so many free cells to avoid crossing one line."""
TURNS = (-4, -3, -2, 1, 2, 3)
"""A link may turn so many columns from the end of a label."""
MOST_LINKS = 8
MOST_HANGING = 5
ROOMY, TIGHT = 4, 2

Spot = tuple[int, int, int]  # a label's first column, the column after its last, and its row


class TreeView(NodesView):
    def __init__(self, tree: Tree[Any, Any], glyphs: Glyphs) -> None:
        super().__init__(tree, glyphs)
        self.whole: list[Placement] = []
        sample = tree.nodes[-SMALL_TREE:]
        end = tree.trace.now
        self.hanging = max(len(self._contents(node, end)) for node in sample)
        if len(tree.nodes) <= SMALL_TREE:
            branches = {node: node.children for node in tree.nodes}
            size = cache(lambda node: self._size(node, end))
            self.whole = [place(tree.root, branches, size, spacing) for spacing in (ROOMY, TIGHT)]
        widths = [placement.width + 2 * MARGIN for placement in self.whole] or [LARGE_WIDTH, LARGE_WIDTH]
        least = max(min(cells(self.title), LONGEST_TITLE), cells(tree.legend)) + 2
        self.want = max(widths[0], least)
        self.need = max(widths[1] if widths[1] <= WIDEST_KEPT_WHOLE else NARROWEST, least)

    def height(self, width: int) -> int:
        return (2 * self.whole[0].levels - 1 if self.whole else LARGE_HEIGHT) + self.hanging

    def fits_whole(self, width: int) -> bool:
        """Whether every node and every name can be drawn in full."""
        tree = self.tree
        end = self.tree.trace.now
        return (
            bool(self.whole)
            and self.want <= width
            and all(
                self._label(node, end) == tree.label(node, node.value)
                and self._contents(node, end) == list(tree.contents(node.value))
                for node in tree.nodes
            )
        )

    def draw(self, frame: Frame, width: int, height: int, cursor: int | None = None) -> Drawing:
        step = frame.step
        levels = max((height - self.hanging + 1) // 2, 1)
        chosen = None if cursor is None else self.tree.nodes[cursor]
        label = cache(lambda node: self._label(node, step))
        placement = next((p for p in self.whole if p.width <= width - 2 * MARGIN and p.levels <= levels), None)
        if placement is None:
            size = cache(lambda node: self._size(node, step) + 1)
            top, branches = neighbourhood(chosen or self.anchor(frame), step, size, TIGHT, width - 2 * MARGIN, levels)
            placement = place(top, branches, size, TIGHT)
        left = max((width - placement.width) // 2, 0)
        centres = {node: (left + x, 2 * depth) for node, (x, depth) in placement.centres.items() if node.born <= step}
        pointed = [node for node in self.pointed(frame) if node in centres]
        trail = set(pointed[-1].lineage()) if pointed else set()

        canvas = Canvas(width, 2 * placement.levels + self.hanging)
        below: dict[AnyNode, list[AnyNode]] = {node: [] for node in centres}
        for node in centres:
            if node.parent in below:
                below[node.parent].append(node)
        spots: dict[AnyNode, Spot] = {}
        for node, (x, y) in centres.items():
            _draw_fork(canvas, x, y + 1, [centres[child][0] for child in below[node]], "dim")
            text = shorten(label(node), width)
            start = max(0, min(x - cells(text) // 2, width - cells(text)))
            role = background(is_cursor=node is chosen, is_pointed=node in pointed)
            if node.parent is None:
                role += " dim"
            elif verdict := self.tree.role(node.history.at(step)):
                role += f" {verdict}"
            elif node.history.at(frame.since) != node.history.at(step):
                role += " changed"
            elif node in trail:
                role += " accent"
            canvas.write(start, y, Span(text, role, Entry(self.tree, node.number)))
            self._draw_contents(canvas, frame, node, x, y)
            spots[node] = (start, start + cells(text), y)
            if len(below[node]) < born_by(node.children, step):
                canvas.write(start + cells(text), y, Span("▾", "dim"))
        for node in trail:
            if node in centres and node.parent in centres:
                _light_up(canvas, centres[node.parent], centres[node])
        self._draw_changes(canvas, frame, spots, pointed)
        chains = [self.tree.links[key] for key in frame.pointed(self.tree) if key in self.tree.links]
        for chain in chains:
            stops = [spots.get(node) for node in chain[:MOST_LINKS]]
            # The header table is on the left. With several chains, their lines from it would hide the tree.
            header = [(-1, 0, stops[0][2])] if len(chains) == 1 and stops and stops[0] else []
            for source, target in pairwise([*header, *stops]):
                if source and target:
                    _draw_link(canvas, source, target)
        total = born_by(self.tree.nodes, step)
        shown = len(centres.keys() - {self.tree.root})
        return Drawing(
            canvas.lines(), f"{shown} of {total - 1:,} nodes; ▾ has more" if len(centres) < total else self.tree.legend
        )

    def _draw_changes(
        self, canvas: Canvas, frame: Frame, spots: dict[AnyNode, Spot], pointed: Collection[AnyNode]
    ) -> None:
        for node, (start, end, y) in spots.items():
            if node in pointed and canvas.is_free(start - 1, y):
                canvas.write(start - 1, y, Span("▶", "accent", Entry(self.tree, node.number)))
            sign = self.change(node, frame)
            if sign and canvas.is_free(end, y, len(sign) + 1):
                canvas.write(end, y, Span(f" {sign}", "accent"))

    def _label(self, node: AnyNode, step: int) -> str:
        name, colon, count = self.tree.label(node, node.history.at(step)).rpartition(":")
        return shorten(name, max(LONGEST_LABEL - len(count), SHORTEST_NAME)) + colon + shorten(count, LONGEST_LABEL)

    def _contents(self, node: AnyNode, step: int) -> list[tuple[Hashable, str]]:
        contents = self.tree.contents(node.history.at(step))
        shown = len(contents) if len(contents) <= MOST_HANGING else MOST_HANGING - 1
        lines = [(key, shorten(text, LONGEST_LABEL)) for key, text in contents[:shown]]
        if shown < len(contents):
            lines.append((None, f"+{len(contents) - shown:,}"))
        return lines

    def _size(self, node: AnyNode, step: int) -> int:
        return max([cells(self._label(node, step)), *(cells(text) for _, text in self._contents(node, step))])

    def _draw_contents(self, canvas: Canvas, frame: Frame, node: AnyNode, x: int, y: int) -> None:
        for row, (key, text) in enumerate(self._contents(node, frame.step), y + 1):
            start = max(0, min(x - cells(text) // 2, canvas.width - cells(text)))
            is_pointed = key in frame.pointed(self.tree)
            canvas.write(
                start, row, Span(text, "pointed changed" if is_pointed else "primary", Entry(self.tree, node.number))
            )
            if is_pointed and canvas.is_free(start - 1, row):
                canvas.write(start - 1, row, Span("▶", "accent"))


def _draw_fork(canvas: Canvas, x: int, y: int, children: Sequence[int], role: str) -> None:
    if not children:
        return
    first, last = min(children[0], x), max(children[-1], x)
    for column in range(first, last + 1):
        joins = (column == x, column in children, column > first, column < last)
        canvas.stroke(column, y, _JUNCTIONS[joins], role)


# By whether a line leaves the cell upward, downward, to the left and to the right.
_JUNCTIONS = {
    tuple(side in sides for side in "udlr"): glyph
    for sides, glyph in {
        "ud": "│",
        "lr": "─",
        "dr": "┌",
        "dl": "┐",
        "ur": "└",
        "ul": "┘",
        "udr": "├",
        "udl": "┤",
        "dlr": "┬",
        "ulr": "┴",
        "udlr": "┼",
    }.items()
}


def _light_up(canvas: Canvas, parent: tuple[int, int], child: tuple[int, int]) -> None:
    row = canvas.rows[parent[1] + 1]
    for column in range(min(parent[0], child[0]), max(parent[0], child[0]) + 1):
        if column in row:
            row[column] = Span(row[column].text, "accent")


def _draw_link(canvas: Canvas, source: Spot, target: Spot) -> None:
    """A dotted line by the route that crosses no label, and as few lines as it can."""
    routes = [r for r in _routes(source, target, canvas.width) if not any(canvas.is_text(x, y) for x, y, _ in r[1:-1])]
    costs = [sum(1 if canvas.is_free(x, y) else CROSSING_COST for x, y, _ in route) for route in routes]
    if not routes:
        return
    for x, y, glyph in routes[costs.index(min(costs))]:
        if canvas.is_free(x, y):
            canvas.stroke(x, y, glyph, "link")


def _routes(source: Spot, target: Spot, width: int) -> Iterator[list[tuple[int, int, str]]]:
    """Ways out of the side of one label, along one column, and into the side of the other."""
    _, _, from_y = source
    _, _, to_y = target
    columns = {x + offset for spot in (source, target) for x in spot[:2] for offset in TURNS}
    for turn in sorted(x for x in columns if 0 <= x < width):
        if any(start - 1 <= turn <= end for start, end, _ in (source, target)):
            continue
        leaving = range(source[1], turn) if turn > source[1] else range(source[0] - 1, turn, -1)
        arriving = range(turn + 1, target[0]) if turn < target[0] else range(turn - 1, target[1] - 1, -1)
        route = [(x, from_y, "┈") for x in leaving]
        if from_y == to_y:
            route.append((turn, from_y, "┈"))
        else:
            direction = 1 if to_y > from_y else -1
            rows = range(from_y, to_y + direction, direction)
            route += [(turn, y, "·" if y in (from_y, to_y) else "┊") for y in rows]
        head = "›" if turn < target[0] else "‹"
        yield route + [(x, to_y, head if x == arriving[-1] else "┈") for x in arriving]
