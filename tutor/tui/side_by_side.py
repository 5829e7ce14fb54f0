"""Two runs of the same problem, stepped together or one at a time."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import zip_longest

from tutor.course.run import Run
from tutor.render.chrome import GoTo, RunHeading, hints_line
from tutor.render.lines import Line, Span, fit
from tutor.render.player import PlayerView
from tutor.trace.events import Level
from tutor.trace.recorder import STEP_LIMIT
from tutor.tui.keys import HELP, QUIT, THEME, Key, bindings, hints
from tutor.tui.screen import SheetScreen

KEYS = [
    Key("left,pageup", "move(-1)", "←", "previous step", ""),
    Key("right,pagedown", "move(1)", "→", "next step", "step"),
    Key("down", "phase(1)", "↑↓", "previous or next phase", "phase", 1),
    Key("up", "phase(-1)"),
    Key("home", f"move({-STEP_LIMIT})", "Home End", "first or last step"),
    Key("end", f"move({STEP_LIMIT})"),
    Key("tab", "choose", "Tab", "move both, left or right", "moves: {moving}"),
    THEME,
    Key("escape", "app.pop_screen", "Esc", "back to the costs", "back"),
    HELP,
    QUIT,
]
MOVING = {"both": (0, 1), "left": (0,), "right": (1,)}
NARROW = 80
"""Up to this width, no column is spared to part the sides."""


class Side:
    def __init__(self, run: Run, view: PlayerView) -> None:
        self.trace = run.trace
        self.view = view
        self.steps = run.trace.numbers(Level.STEP)
        self.place = 0
        """Among `steps`. It may run past the end while the other side goes on, so that back undoes forward."""

    @property
    def step(self) -> int:
        return self.steps[min(self.place, len(self.steps) - 1)]

    def go(self, step: int) -> None:
        self.place = min(bisect_left(self.steps, step), len(self.steps) - 1)


class SideBySideScreen(SheetScreen):
    BINDINGS = bindings(KEYS)
    keys = KEYS

    def __init__(self, runs: Sequence[Run]) -> None:
        super().__init__()
        headings = (RunHeading(run.request.algorithm, [""], [""], ("scans", "comparisons")) for run in runs)
        self.sides = [
            Side(run, PlayerView(run.trace, heading, self.app.glyphs))
            for run, heading in zip(runs, headings, strict=True)
        ]
        self.moving = "both"

    def chosen(self) -> list[Side]:
        return [self.sides[side] for side in MOVING[self.moving]]

    def action_move(self, by: int) -> None:
        sides = self.chosen()
        if len(sides) == 1:
            sides[0].go(sides[0].step)
        by = min(by, max(len(side.steps) - 1 - side.place for side in sides))
        for side in sides:
            side.place = max(side.place + by, 0)
        self.sheet.redraw()

    def action_phase(self, by: int) -> None:
        for side in self.chosen():
            phase_from = side.trace.next_phase if by > 0 else side.trace.previous_phase
            side.go(phase_from(side.step, Level.STEP))
        self.sheet.redraw()

    def action_choose(self) -> None:
        self.moving = {"both": "left", "left": "right", "right": "both"}[self.moving]
        self.sheet.redraw()

    def clicked(self, target: object) -> None:
        if isinstance(target, GoTo):
            left, right = self.sides
            side = left if self.app.mouse_position.x < self.size.width // 2 else right
            side.go(target.step)
            self.sheet.redraw()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        divider = [Span(" ")] if width > NARROW else []
        half = (width - len(divider)) // 2
        pictures = [side.view.draw(side.step, half, height).lines for side in self.sides]
        lines = [[*fit(left, half), *divider, *right] for left, right in zip_longest(*pictures, fillvalue=[])]
        lines += [[]] * (height - len(lines))
        return [*lines[: height - 1], hints_line(hints(KEYS, moving=self.moving), self.app.glyphs, width)]
