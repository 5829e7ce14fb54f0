"""A whole tree as an indented list, for print, when it is too wide to be drawn top-down."""

from typing import Any

from tutor.render.glyphs import Glyphs
from tutor.render.lines import Line, Span, width_of
from tutor.render.view import Drawing, View
from tutor.trace.frame import Frame
from tutor.trace.tree import Tree


class OutlineView(View):
    def __init__(self, tree: Tree[Any, Any], glyphs: Glyphs) -> None:
        super().__init__(tree, glyphs)
        indents = {tree.root: " "}
        self.lines: list[Line] = [[Span(" " + tree.label(tree.root.key, tree.root.value), "dim")]]
        for node in tree.depth_first():
            assert node.parent
            is_last = node is node.parent.children[-1]
            indent = indents[node.parent]
            indents[node] = indent + ("  " if is_last else "│ ")
            self.lines.append(
                [Span(indent + ("└ " if is_last else "├ "), "dim"), Span(tree.label(node.key, node.value))]
            )
        self.want = self.need = max(width_of([Span(self.title + " ")]), *map(width_of, self.lines)) + 1

    def height(self, width: int) -> int:
        return len(self.lines)

    def draw(self, frame: Frame, width: int, height: int, cursor: int | None = None) -> Drawing:
        return Drawing(self.lines)
