"""The itemset lattice, lying on its side: a column for each size."""

import re
from collections.abc import Hashable
from itertools import combinations

from tutor.data.itemsets import Itemset
from tutor.data.words import braces, plural
from tutor.render.glyphs import Glyphs
from tutor.render.lines import Line, Span, cells, fit, gap, shorten, window
from tutor.render.view import MARK_ROLES, Drawing, Entry, View
from tutor.trace.diagrams import Lattice
from tutor.trace.frame import Frame
from tutor.trace.panels import Mark

LONGEST_NAME = 30
RULED_OUT = Mark.PRUNED.value


class LatticeView(View):
    def __init__(self, lattice: Lattice, glyphs: Glyphs) -> None:
        super().__init__(lattice, glyphs)
        self.lattice = lattice
        items = lattice.items
        self.levels = [list(combinations(items, size)) for size in range(1, len(items) + 1)]
        self.nodes = [node for level in self.levels for node in level]
        self.positions = {node: position for position, node in enumerate(self.nodes)}
        self.between = "" if all(re.fullmatch(r"\w|[^\W\d]\d", item) for item in items) else ","
        self.widths = [2 + max(cells(self._name(node)) for node in level) for level in self.levels]
        self.want = max(sum(self.widths) + 3 * len(self.widths), 46)
        self.need = 46

    def height(self, width: int) -> int:
        return max(map(len, self.levels), default=1)

    def entries(self, frame: Frame, width: int, height: int) -> int:
        return len(self.nodes)

    def start(self, frame: Frame) -> int:
        return next((self.positions[key] for key in frame.focus if key in self.positions), 0)

    def key_at(self, cursor: int) -> Hashable:
        return self.nodes[cursor]

    def draw(self, frame: Frame, width: int, height: int, cursor: int | None = None) -> Drawing:
        if not self.nodes:
            return Drawing([])
        anchor = self.nodes[self.start(frame) if cursor is None else cursor]
        sizes = range(len(self.levels))
        while len(sizes) > 1 and sum(self.widths[size] + 1 for size in sizes) > width:
            sizes = window(len(self.levels), len(anchor) - 1, len(sizes) - 1)
        spacing = min(3, (width - sum(self.widths[size] for size in sizes)) // len(sizes))
        marks = self._marks(frame.step)
        dropped = [frozenset(node) for node, mark in marks.items() if mark is Mark.DROPPED]
        culprit = anchor if anchor in frame.focus and marks.get(anchor) is Mark.DROPPED else None

        def cell(node: Itemset) -> Line:
            name, mark = self._name(node), marks.get(node)
            role = "cursor" if self.positions[node] == cursor else "pointed" * (node in frame.pointed(self.lattice))
            if mark:
                sign, role = mark.value, f"{role} {MARK_ROLES[mark]}"
            elif node in marks:
                sign, role = "?", f"{role} changed"
            elif culprit and set(culprit) < set(node):
                sign, role = RULED_OUT, f"{role} bad struck"
            elif any(infrequent < set(node) for infrequent in dropped):
                sign, role = RULED_OUT, f"{role} dim struck"
            else:
                sign = " "
            lead = "▶" if node in frame.pointed(self.lattice) else " "
            target = Entry(self.lattice, self.positions[node])
            return [Span(lead, "accent"), Span(sign, role.replace("struck", ""), target), Span(name, role, target)]

        rows = min(height, self.height(width))
        lines: list[Line] = [[] for _ in range(rows)]
        is_cut = len(sizes) < len(self.levels) or rows < self.height(width)
        for size in sizes:
            level = self.levels[size]
            around = next(
                (place for place, node in enumerate(level) if set(anchor) <= set(node) or set(node) <= set(anchor)), 0
            )
            shown = window(len(level), around, rows)
            top = (rows - len(shown)) // 2
            for y, line in enumerate(lines):
                content = cell(level[shown[y - top]]) if 0 <= y - top < len(shown) else []
                line += [*fit(content, self.widths[size]), gap(spacing)]
        if culprit:
            supersets = 2 ** (len(self.lattice.items) - len(culprit)) - 1
            return Drawing(lines, f"{braces(culprit)} rules out {plural(supersets, 'superset')}")
        return Drawing(lines, f"{'part; ' * is_cut}✓ yes  ✗ no  ? candidate  {RULED_OUT} ruled out")

    def _marks(self, step: int) -> dict[Itemset, Mark | None]:
        rows = (table.row_at(key, step) for table in self.lattice.tables for key in table.order[: table.size_at(step)])
        return {row.key: row.mark for row in rows if row}

    def _name(self, node: Itemset) -> str:
        return shorten(self.between.join(node), LONGEST_NAME)
