"""Trees, lattices, number lines and Venn pictures as shapes, for SVG and PDF alike."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from tutor.export.document import BOX, CELL, LINE, Diagram, Label, Oval, Point, Shape, Stroke, boxed_label, straight
from tutor.export.rule_diagrams import graph_diagram, plane_diagram, scatter_diagram
from tutor.patterns.itemsets import immediate_subsets
from tutor.render.lattice import LatticeView
from tutor.render.lines import Span, cells, plain, shorten, wrap
from tutor.render.nodes import NodesView
from tutor.render.number_line import NumberLineView
from tutor.render.rules.view import RulePictureView
from tutor.render.tree_layout import AnyNode, neighbourhood, place
from tutor.render.venn import VennView
from tutor.render.view import View
from tutor.text.numbers import decimal
from tutor.trace.frame import Frame
from tutor.trace.tree import born_by

LEVEL, MARGIN = 48, 22
WIDEST_TREE, DEEPEST_TREE, LARGEST_TREE, LONGEST_OUTLINE = 150, 18, 150, 36
LARGEST_LATTICE = 64


def diagram_of(view: View, frame: Frame, *, is_whole: bool) -> Diagram | None:
    """None for a panel with no drawing, or too large for one."""
    if isinstance(view, NodesView):
        return _TreeDiagram(view, frame).draw(is_whole)
    if isinstance(view, LatticeView) and 0 < len(view.nodes) <= LARGEST_LATTICE:
        return _lattice(view, frame)
    if isinstance(view, RulePictureView):
        return _rule_picture(view, frame)
    if isinstance(view, NumberLineView) and len(view.lanes) <= DEEPEST_TREE:
        return _number_line(view, frame)
    return _venn(view, frame) if isinstance(view, VennView) else None


def _rule_picture(view: RulePictureView, frame: Frame) -> Diagram:
    if view.picture.kind == "scatter":
        return scatter_diagram(view.scatter, view.selected(frame))
    draw = graph_diagram if view.picture.kind == "graph" else plane_diagram
    return draw(view.first, len(view.picture.rules), view.selected(frame))


class _TreeDiagram:
    def __init__(self, view: NodesView, frame: Frame) -> None:
        self.view, self.tree, self.frame = view, view.tree, frame
        self.pointed = view.pointed(frame)

    def draw(self, is_whole: bool) -> Diagram | None:
        tree, step = self.tree, self.frame.step
        centres = None if tree.as_outline else self._top_down(is_whole)
        is_indented = centres is None
        if centres is None:
            if len(tree.nodes) > LONGEST_OUTLINE:
                return None
            centres = self._indented()
        born = {node: centre for node, centre in centres.items() if node.born <= step}
        shapes = [*self._edges(born, is_indented), *self._links(born, is_whole)]
        shapes += [shape for node, centre in born.items() for shape in self._node(node, *centre)]
        end = tree.trace.now
        width = max(x + CELL * self._size(node, end) / 2 for node, (x, _) in centres.items()) + 2 * MARGIN
        height = max(y + LINE * len(tree.contents(node.value)) for node, (_, y) in centres.items()) + MARGIN
        total = born_by(tree.nodes, step)
        return Diagram(
            self.view.title,
            width,
            height,
            shapes,
            f"{len(born)} of {total:,} nodes" if len(born) < total else tree.legend,
        )

    def _top_down(self, is_whole: bool) -> dict[AnyNode, Point] | None:
        tree, placement = self.tree, None
        size = cache(lambda node: self._size(node, tree.trace.now))
        if len(tree.nodes) <= LARGEST_TREE:
            placement = place(tree.root, {node: node.children for node in tree.nodes}, size, 5)
        if placement is None or placement.width > WIDEST_TREE or placement.levels > DEEPEST_TREE:
            if is_whole:
                return None
            placement = place(*neighbourhood(self.view.anchor(self.frame), self.frame.step, size, 5, 90, 8), size, 5)
        return {node: (MARGIN + CELL * x, 16 + LEVEL * depth) for node, (x, depth) in placement.centres.items()}

    def _indented(self) -> dict[AnyNode, Point]:
        centres, y = {}, 16
        for node in (self.tree.root, *self.tree.depth_first()):
            step = max(self.frame.step, node.born)
            centres[node] = (14.0 + 22 * len(node.lineage()) + CELL * cells(self._label(node, step)) / 2, float(y))
            y += BOX + 5 + LINE * len(self.tree.contents(node.value))
        return centres

    def _edges(self, centres: dict[AnyNode, Point], is_indented: bool) -> Iterator[Shape]:
        trail = set(self.pointed[-1].lineage()) if self.pointed else set()
        for node, (x, y) in centres.items():
            if node.parent in centres:
                role, above = "accent" * (node in trail), centres[node.parent]
                corner = (22.0 * len(node.lineage()) - 4, y)
                points = [(corner[0], above[1]), corner, (x, y)] if is_indented else [above, (x, y)]
                yield from (straight(start, end, role) for start, end in pairwise(points))

    def _links(self, centres: dict[AnyNode, Point], is_whole: bool) -> Iterator[Shape]:
        """Paper has every node link, as the slides do; a step has those that it follows."""
        for key in self.tree.links if is_whole else self.frame.pointed(self.tree):
            chain = [centres[node] for node in self.tree.links.get(key, [])[:LARGEST_TREE] if node in centres]
            for (x, y), (to_x, to_y) in pairwise(chain):
                yield Stroke((x, y), (to_x, to_y), ((x + to_x) / 2 + 12, (y + to_y) / 2 + 26), "link dashed")

    def _node(self, node: AnyNode, x: float, y: float) -> Iterator[Shape]:
        frame, text = self.frame, self._label(node, self.frame.step)
        sign = self.view.change(node, frame)
        role = (
            "dim" if node.parent is None else "changed" * (node.history.at(frame.since) != node.history.at(frame.step))
        )
        role = self.tree.role(node.history.at(frame.step)) or role
        yield from boxed_label(x, y, text, f"{'pointed' * (node in self.pointed)} {role}")
        if sign:
            yield Label(x + CELL * (cells(text) + len(sign)) / 2 + 9, y, sign, "accent")
        for row, (key, content) in enumerate(self.tree.contents(node.history.at(frame.step)), 1):
            is_pointed = key in frame.pointed(self.tree)
            yield Label(x, y + 4 + LINE * row, "▶" * is_pointed + content, "changed" if is_pointed else "primary")

    def _label(self, node: AnyNode, step: int) -> str:
        return self.tree.label(node, node.history.at(step))

    def _size(self, node: AnyNode, step: int) -> int:
        contents = self.tree.contents(node.history.at(step))
        return max([cells(self._label(node, step)), *(cells(text) for _, text in contents)])


def _lattice(view: LatticeView, frame: Frame) -> Diagram:
    """On its side, as on the screen, with a line from each itemset to its subsets."""
    tallest, left = view.height(0), 8.0
    spots: dict[object, tuple[float, float, float]] = {}
    for level, width in zip(view.levels, view.widths, strict=True):
        for place_in_level, node in enumerate(level):
            y = 4 + (BOX + 5) * (place_in_level + (tallest - len(level) + 1) / 2)
            spots[node] = (left, left + CELL * width + 6, y)
        left += CELL * width + 44
    edges: list[Shape] = []
    boxes: list[Shape] = []
    for node in view.nodes[: view.entries(frame, 0, 0)]:
        start, end, y = spots[node]
        pointer, sign, name = view.cell(node, frame)
        role = f"{name.role} {'pointed' * bool(pointer.text.strip())}"
        boxes += [Oval((start + end) / 2, y, end - start, BOX, 7, f"node {role}")]
        boxes += [Label((start + end) / 2, y, plain([sign, name]).strip(), role)]
        edges += [
            straight(spots[subset][1:], (start, y), "accent" if node in frame.focus else "faint")
            for subset in immediate_subsets(node)
            if subset in spots
        ]
    return Diagram(view.title, left - 30, 8 + (BOX + 5) * tallest, edges + boxes, view.lattice.legend)


def _venn(view: VennView, frame: Frame) -> Diagram:
    shapes: list[Shape] = [Oval(130, 95, 240, 130, 65, "primary"), Oval(250, 95, 240, 130, 65, "link")]
    shapes += [
        Label(x, 16, shorten(f"holds {name}", 22), role)
        for x, name, role in zip((95, 285), view.venn.names, ("title", "bold link"), strict=True)
    ]
    regions = {
        (True, False): ("only", 72, 70),
        (True, True): ("both", 190, 70),
        (False, True): ("only", 308, 70),
        (False, False): ("neither", 190, 178),
    }
    for region, (name, x, y) in regions.items():
        heading, members = view.region(frame, region, name)
        lines = [[heading], *wrap([Span(members.text)], *((12, 3) if any(region) else (44, 1)))]
        shapes += [Label(x, y + LINE * row, plain(line), line[0].role) for row, line in enumerate(lines) if line]
    return Diagram(view.title, 380, 208, shapes)


def _number_line(view: NumberLineView, frame: Frame) -> Diagram:
    left, length = CELL * view.margin + 14, 520
    shapes: list[Shape] = [straight((left, 44), (left + length, 44), "dim")]
    taken: dict[float, float] = {}

    def label(x: float, rows: Sequence[float], text: str, role: str) -> None:
        """In the first of these rows in which it does not run into the one before."""
        half = CELL * cells(text) / 2
        for y in [y for y in rows if x - half > taken.get(y, 0)][:1]:
            shapes.append(Label(x, y, text, role))
            taken[y] = x + half + 3

    for value in view.values:
        x = left + length * view.place(value)
        shapes.append(Oval(x, 44, 6, 6, 3, "filled"))
        label(x, (28, 12), decimal(value), "")
    for place_of_lane, lane in enumerate(view.lanes):
        y, brackets = 68 + 42 * place_of_lane, sorted(view.brackets(lane, frame))
        shapes += [Label(4 + CELL * min(cells(lane), 14) / 2, y, shorten(lane, 14), "dim")] * bool(brackets)
        for start, end, text, role in brackets:
            shapes.append(
                Oval(left + length * (start + end) / 2, y, length * (end - start) + 6, 8, 4, f"filled {role}")
            )
            label(left + length * (start + end) / 2, (y + 16,), text, role)
    return Diagram(view.title, left + length + 44, 56 + 42 * len(view.lanes), shapes)
