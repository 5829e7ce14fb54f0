"""The trace: every step of one run, with what was on show and what it had cost so far."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from math import ceil
from typing import NamedTuple, TypeVar

from tutor.text.errors import InputError
from tutor.trace.costs import MEASURES, Meter
from tutor.trace.events import Event, Level
from tutor.trace.history import History
from tutor.trace.panels import Panel
from tutor.trace.pseudocode import Pseudocode

E = TypeVar("E", bound=Event)
T = TypeVar("T")

STEP_LIMIT = 400_000
# Steps alone do not bound a run, since one step may cover a block of rows. A unit of work is about one
# dictionary operation; an entry in a table or tree is priced by the memory that it keeps.
WORK_LIMIT = 24_000_000
ENTRY_WORK = 16
PANEL_WORK = 150
WORK_BETWEEN_REPORTS = 20_000

SINGLE_ROWS = 2_000
SINGLE_ROWS_UNTIL_STEP = 150_000
BLOCKS = 20
SMALLEST_BLOCK = 100
PANELS_KEPT = 12


class TooLargeError(InputError):
    def __init__(self, limit: str = f"{STEP_LIMIT:,} steps") -> None:
        super().__init__(
            f"This run is too large to record: it passes the limit of {limit}. "
            "Raise the minimum support (-s), or get the results without the steps from rule-tutor mine."
        )


class Scene(NamedTuple):
    main: tuple[Panel, ...]
    """The panels that matter now."""
    earlier: tuple[Panel, ...]
    """Panels to show too where there is room, the latest first."""
    code: Pseudocode | None
    crumbs: tuple[str, ...]


class Step(NamedTuple):
    event: Event
    scene: Scene
    line: int | None


class Phase(NamedTuple):
    name: str
    start: int


class Note(NamedTuple):
    text: str
    is_erratum: bool = False


class Trace:
    """An algorithm writes to its panels, then closes the step with `step`. Steps are numbered from 1."""

    def __init__(self, watcher: Callable[["Trace"], None] | None = None) -> None:
        self.now = 1
        self.steps: list[Step] = []
        self.phases: list[Phase] = []
        self.meter = Meter(lambda: self.now)
        self.costs = dict(self.meter.totals)
        """The meter's measures, and any running figures of the algorithm's own."""
        self.notes: dict[int, list[Note]] = {}
        self.flags: dict[Hashable, int] = {}
        """Rows that a slide gets wrong, each with the step from which it is flagged."""
        self._places = count()
        self._numbers: dict[Level, list[int]] = {level: [] for level in Level}
        self._scene = Scene((), (), None, ())
        self._open: list[Panel] = []
        self._work = 0
        self._next_report = 0
        self._watcher = watcher

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, number: int) -> Step:
        return self.steps[number - 1]

    # Recording

    def step(self, label: str | None, event: Event) -> None:
        """Closes the step, at the line of the pseudocode that has this label."""
        code = self._scene.code
        self.steps.append(Step(event, self._scene, code.line_of[label] if code and label else None))
        for level, numbers in self._numbers.items():
            if event.level >= level:
                numbers.append(self.now)
        self.expect(0)
        self.now += 1
        self.spend(ENTRY_WORK)

    def expect(self, steps: int) -> None:
        """Refuses at once a run that is known to need more steps than are left."""
        if self.now + steps > STEP_LIMIT:
            raise TooLargeError

    def expect_subsets(self, items: int) -> None:
        """All the subsets of a frequent itemset are frequent, and each takes a step at some time."""
        if 2**items > STEP_LIMIT:
            raise TooLargeError

    def spend(self, work: int) -> None:
        self._work += work
        if self._work >= self._next_report:
            if self._work > WORK_LIMIT:
                raise TooLargeError(f"{WORK_LIMIT:,} operations")
            self._next_report = self._work + WORK_BETWEEN_REPORTS
            if self._watcher:
                self._watcher(self)

    def next_place(self) -> int:
        """Where a new panel stands among the others."""
        self.spend(PANEL_WORK)
        return next(self._places)

    def total(self, cost: str) -> int:
        """What a running cost has come to so far."""
        return self.costs[cost].latest if cost in self.costs else 0

    def cost(self, name: str, amount: int = 1) -> None:
        """Adds to a running figure of the algorithm's own, such as its messages."""
        if name in MEASURES:
            raise ValueError(f"Only the meter may count {name}.")
        history = self.costs.get(name)
        if history is None:
            self.costs[name] = History(self.now, amount)
        else:
            history.write(self.now, history.latest + amount)

    def aside(self) -> "Trace":
        """A trace for another run, made as a part of this one: cancelling this one cancels it too."""
        return Trace(self._watcher)

    def phase(self, name: str) -> None:
        self.phases.append(Phase(name, self.now))

    def follow(self, code: Pseudocode | None) -> None:
        self._scene = self._scene._replace(code=code)

    def show(self, *main: Panel) -> None:
        earlier = [panel for panel in self._open if panel not in main][:PANELS_KEPT]
        self._open = [*reversed(main), *earlier]
        self._scene = self._scene._replace(main=main, earlier=tuple(earlier))

    def close(self, *panels: Panel) -> None:
        """Takes these panels, or all, off the stage from the next `show` on."""
        self._open = [panel for panel in self._open if panel not in panels] if panels else []

    @contextmanager
    def scope(self, crumb: str) -> Iterator[None]:
        """Grows a frequent itemset by one item: it adds to the breadcrumb, and what it shows and holds ends with it."""
        outside = self._open
        crumbs = self._scene.crumbs
        self.expect_subsets(len(crumbs) + 1)
        self._scene = self._scene._replace(crumbs=(*crumbs, crumb))
        with self.meter.holding():
            yield
        self._open = outside
        self._scene = self._scene._replace(crumbs=crumbs)

    def blocks(self, rows: int) -> Iterator[range]:
        """Splits a pass into steps: a row at a time, but in a few blocks once the pass or the run has grown long."""
        done = 0
        while done < min(rows, SINGLE_ROWS) and self.now < SINGLE_ROWS_UNTIL_STEP:
            yield range(done, done + 1)
            done += 1
        size = max(SMALLEST_BLOCK, ceil((rows - done) / BLOCKS))
        for start in range(done, rows, size):
            yield range(start, min(start + size, rows))

    def batches(self, things: Sequence[T]) -> Iterator[Sequence[T]]:
        """The things that each of those steps takes."""
        return (things[block.start : block.stop] for block in self.blocks(len(things)))

    # Reading

    @property
    def progress(self) -> str:
        return f"{len(self):,} steps so far, in the phase {self.phases[-1].name}" if self.phases else ""

    def numbers(self, detail: Level) -> list[int]:
        """The steps that a level of detail shows."""
        return self._numbers[detail]

    def after(self, number: int, detail: Level, steps: int = 1) -> int:
        """The step that comes `steps` after this one at a level of detail, or the last."""
        numbers = self._numbers[detail]
        return numbers[min(bisect_right(numbers, number) + steps - 1, len(numbers) - 1)]

    def before(self, number: int, detail: Level) -> int:
        """The step before this one at a level of detail, or 0."""
        numbers = self._numbers[detail]
        position = bisect_left(numbers, number)
        return numbers[position - 1] if position else 0

    def phase_index(self, number: int) -> int:
        return bisect_right(self.phases, number, key=lambda phase: phase.start) - 1

    def phase_start(self, phase: int, detail: Level) -> int:
        return self.after(self.phases[phase].start - 1, detail) if phase < len(self.phases) else len(self)

    def next_phase(self, number: int, detail: Level) -> int:
        return self.phase_start(self.phase_index(number) + 1, detail)

    def previous_phase(self, number: int, detail: Level) -> int:
        """The start of this step's phase or, from there, of the one before."""
        phase = self.phase_index(number)
        while phase and self.phase_start(phase, detail) >= number:
            phase -= 1
        return self.phase_start(phase, detail)

    def find(self, kind: str, subject: str = "") -> Iterator[int]:
        """The steps with this kind of event and, if one is given, this subject."""
        for number, (event, _, _) in enumerate(self.steps, 1):
            if event.kind == kind and subject in ("", event.subject()):
                yield number

    def events(self, kind: type[E]) -> Iterator[E]:
        return (step.event for step in self.steps if isinstance(step.event, kind))
