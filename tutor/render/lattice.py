"""The itemset lattice, lying on its side: a column for each size. A large one follows the active itemset."""

from bisect import bisect_right
from collections.abc import Hashable
from itertools import combinations

from tutor.patterns.itemsets import Itemset
from tutor.render.glyphs import Glyphs
from tutor.render.lines import Line, Span, cells, fit, gap, shorten, window
from tutor.render.view import MARK_ROLES, Drawing, Entry, View, background, pointer
from tutor.text.words import braces, plural, run_together
from tutor.trace.diagrams import Lattice
from tutor.trace.frame import Frame
from tutor.trace.panels import Mark
from tutor.trace.table import Row

LONGEST_NAME, LONGEST_TEXT = 30, 12
SAMPLED_NODES = 30
NARROWEST = 46
WIDEST_GAP = 3


class LatticeView(View):
    grows = True

    def __init__(self, lattice: Lattice, glyphs: Glyphs) -> None:
        super().__init__(lattice, glyphs)
        self.lattice = lattice
        items = lattice.items
        self.tables = {key: table for table in lattice.tables for key in table}
        every = (node for size in range(1, len(items) + 1) for node in combinations(items, size))
        self.nodes = list(every) if items else sorted(self.tables, key=self._born)
        self.positions: dict[Hashable, int] = {node: position for position, node in enumerate(self.nodes)}
        self.levels: list[list[Itemset]] = [[] for _ in range(max(map(len, self.nodes), default=0))]
        self.places: dict[Hashable, int] = {}
        for node in self.nodes:
            self.places[node] = len(self.levels[len(node) - 1])
            self.levels[len(node) - 1].append(node)
        end = lattice.trace.now
        self.widths = [
            2
            + max(cells(self._label(node, self._row(node, end))) for node in level[:: len(level) // SAMPLED_NODES + 1])
            for level in self.levels
        ]
        self.want = max(sum(self.widths) + 2 * len(self.widths), cells(lattice.legend) + 2)
        self.need = min(max(sum(self.widths) + len(self.widths), cells(lattice.legend) + 2), NARROWEST)

    def height(self, width: int) -> int:
        return max(map(len, self.levels), default=1)

    def entries(self, frame: Frame, width: int, height: int) -> int:
        return self._known(self.nodes, frame.step)

    def start(self, frame: Frame) -> int:
        known = self._known(self.nodes, frame.step)
        in_focus = (self.positions[key] for key in frame.focus if self.positions.get(key, known) < known)
        return next(in_focus, 0 if self.lattice.items else max(known - 1, 0))

    def key_at(self, cursor: int) -> Hashable:
        return self.nodes[cursor]

    def draw(self, frame: Frame, width: int, height: int, cursor: int | None = None) -> Drawing:
        if not self._known(self.nodes, frame.step):
            return Drawing([])
        anchor = self.nodes[self.start(frame) if cursor is None else cursor]
        sizes = range(len(self.levels))
        while len(sizes) > 1 and sum(self.widths[size] + 1 for size in sizes) > width:
            sizes = window(len(self.levels), len(anchor) - 1, len(sizes) - 1)
        spacing = max(min(WIDEST_GAP, (width - sum(self.widths[size] for size in sizes)) // len(sizes)), 0)
        dropped = self._dropped(frame.step)
        culprit = anchor if anchor in frame.focus and anchor in dropped else None
        rows = min(height, self.height(width))
        lines: list[Line] = [[] for _ in range(rows)]
        for size in sizes:
            level = self.levels[size]
            known = self._known(self.levels[size], frame.step)
            wanted = (
                self.places[key]
                for key in (anchor, *frame.focus)
                if key in self.places and level[self.places[key] : self.places[key] + 1] == [key]
            )
            shown = window(known, next(wanted, 0), rows)
            top = max(rows - len(level), 0) // 2
            for y, line in enumerate(lines):
                content = (
                    self._cell(level[shown[y - top]], frame, cursor, dropped, culprit)
                    if 0 <= y - top < len(shown)
                    else []
                )
                line += [*fit(content, min(self.widths[size], width)), gap(spacing)]
        if culprit:
            supersets = 2 ** (len(self.lattice.items) - len(culprit)) - 1
            return Drawing(lines, f"{braces(culprit)} rules out {plural(supersets, 'superset')}")
        is_part = len(sizes) < len(self.levels) or rows < self.height(width)
        return Drawing(lines, f"part; {self.lattice.legend}" if is_part else self.lattice.legend)

    def cell(self, node: Itemset, frame: Frame) -> Line:
        """Its pointer, its sign and its name."""
        return self._cell(node, frame, None, self._dropped(frame.step), None)

    def _cell(
        self, node: Itemset, frame: Frame, cursor: int | None, dropped: list[Itemset], culprit: Itemset | None
    ) -> Line:
        row = self._row(node, frame.step)
        is_pointed = node in frame.pointed(self.lattice)
        ground = background(is_cursor=self.positions[node] == cursor, is_pointed=is_pointed)
        if row and row.mark:
            sign, role = self.lattice.sign(row), MARK_ROLES[row.mark]
        elif row:
            before = self._row(node, frame.since)
            is_changed = before is None or before.value != row.value
            sign, role = self.lattice.sign(row), "changed" if is_changed else "bold"
        elif any(set(infrequent) < set(node) for infrequent in dropped):
            sign, role = Mark.PRUNED.value, "bad struck" if culprit and set(culprit) < set(node) else "dim struck"
        else:
            sign, role = " ", "dim"
        target = Entry(self.lattice, self.positions[node])
        return [
            pointer(is_pointed),
            Span(sign, f"{ground} {role.removesuffix('struck')}", target),
            Span(self._label(node, row), f"{ground} {role}", target),
        ]

    def _label(self, node: Itemset, row: Row | None) -> str:
        text = self.glyphs.spell(self.lattice.text(row)) if row else ""
        return self.lattice.after_sign + shorten(run_together(node), LONGEST_NAME) + shorten(text, LONGEST_TEXT)

    def _row(self, node: Itemset, step: int) -> Row | None:
        return self.tables[node].row_at(node, step) if node in self.tables else None

    def _born(self, node: Itemset) -> int:
        return self.tables[node].born(node)

    def _known(self, nodes: list[Itemset], step: int) -> int:
        """How many of these can be drawn: a whole lattice is there from the start, and any other grows."""
        return len(nodes) if self.lattice.items else bisect_right(nodes, step, key=self._born)

    def _dropped(self, step: int) -> list[Itemset]:
        nodes = self.nodes if self.lattice.items and self.lattice.shows_ruled_out else ()
        rows = ((node, self._row(node, step)) for node in nodes)
        return [node for node, row in rows if row and row.mark is Mark.DROPPED]
