"""The pictures of rules as panels of a lesson."""

from functools import cached_property
from typing import TYPE_CHECKING

from tutor.render.glyphs import Glyphs
from tutor.render.rules import graph, plane
from tutor.render.view import Drawing, View
from tutor.trace.diagrams import RulePicture
from tutor.trace.frame import Frame

if TYPE_CHECKING:
    from tutor.render.rules.scatter import Scatter

TRIED = 60
"""A picture picks its rules from the first so many."""
HEIGHT = 15
GRAPHS = {"graph": (graph.graph_lines, graph.LEGEND), "plane": (plane.plane_lines, plane.LEGEND)}


class RulePictureView(View):
    grows = True
    want, need = 76, 40

    def __init__(self, picture: RulePicture, glyphs: Glyphs) -> None:
        super().__init__(picture, glyphs)
        self.picture = picture
        self.first = list(enumerate(picture.rules[:TRIED]))

    def height(self, width: int) -> int:
        return HEIGHT

    @cached_property
    def scatter(self) -> "Scatter":
        import numpy  # only here, so that no other lesson waits for it

        from tutor.render.rules.scatter import Scatter

        figures = [(rule.support, rule.confidence, rule.lift) for rule in self.picture.rules]
        return Scatter(*numpy.array(figures, float).T)

    def selected(self, frame: Frame) -> int | None:
        return next(
            (self.picture.places[key] for key in frame.pointed(self.picture) if key in self.picture.places), None
        )

    def draw(self, frame: Frame, width: int, height: int, cursor: int | None = None) -> Drawing:
        selected = self.selected(frame)
        total = len(self.picture.rules)
        if self.picture.kind == "scatter":
            from tutor.render.rules.scatter import LEGEND, scatter_lines

            return Drawing(scatter_lines(self.scatter, selected, width, height), LEGEND)
        draw, legend = GRAPHS[self.picture.kind]
        lines, shown = draw(self.first, selected, width, height)
        return Drawing(lines, f"{len(shown)} of {total:,} rules  {legend}")
