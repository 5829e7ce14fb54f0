"""Check my homework: a field for each part, and a verdict on each."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widgets import Input, Static

from tutor.course.run import Run
from tutor.data.errors import InputError
from tutor.data.words import harmless
from tutor.quiz.answers import how_to_type
from tutor.quiz.homework import first_error, mark_homework, parse_part, parts_to_offer, summary_of, task_of
from tutor.quiz.marking import Verdict
from tutor.quiz.showing import step_showing
from tutor.render.chrome import Hint, hints_line, title_line
from tutor.render.lines import Line, Span, wrap
from tutor.render.reading import first_baskets
from tutor.tui.sheet import Sheet
from tutor.tui.waiting import in_background

if TYPE_CHECKING:
    from tutor.tui.app import TutorApp

HINTS = [
    Hint("Enter", "check", "check"),
    Hint("↑↓", "field", "app.focus_next", 1),
    Hint("Ctrl+R", "show it in the player", "show"),
    Hint("Esc", "leave", "app.go_back"),
]
MOST_FIELDS = 80


class HomeworkScreen(Screen[None]):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", priority=True),
        Binding("up", "app.focus_previous", priority=True),
        Binding("ctrl+r,f5", "show"),
        Binding("escape", "app.go_back"),
    ]
    app: "TutorApp"

    def __init__(self, run: Run, fixed: Collection[str]) -> None:
        super().__init__()
        self.run, self.task_set = run, task_of(run, fixed)
        parts, typed = parts_to_offer(run), self.app.homework
        parts = parts if len(parts) <= MOST_FIELDS else parts[: MOST_FIELDS - 4] + parts[-4:]
        self.typed = typed.setdefault((tuple(run.problem.database.baskets[:50]), run.request.algorithm), {})
        self.fields = {
            part: Input(self.typed.get(part, ""), placeholder=how_to_type(part.form, part.size), compact=True)
            for part in parts
        }
        self.signs = {part: Static(" ", classes="sign") for part in parts}
        self.verdicts: list[Verdict] = []
        self.fault = ""
        self.report = Sheet(self.draw_report, classes="report")
        self.hints = Sheet(lambda width, _: [hints_line(HINTS, self.app.glyphs, width)], classes="band")

    def compose(self) -> ComposeResult:
        problem = self.run.problem
        about = f"{self.run.algorithm.title} · min_sup {problem.min_support.echo(len(problem.database))}"
        yield Sheet(
            lambda width, _: [title_line("Check my homework", self.app.glyphs.spell(about), width)], classes="band"
        )
        rows = (
            Horizontal(self.signs[part], Static(str(part), classes="name", markup=False), entry, classes="part")
            for part, entry in self.fields.items()
        )
        yield VerticalScroll(*rows, classes="parts", can_focus=False)
        yield self.report
        yield self.hints

    def on_input_changed(self) -> None:
        self.typed.update({part: entry.value for part, entry in self.fields.items()})

    def on_input_submitted(self) -> None:
        self.action_check()

    def on_descendant_focus(self) -> None:
        self.report.redraw()

    def action_check(self) -> None:
        answers = {}
        for part, entry in self.fields.items():
            try:
                if entry.value.strip():
                    answers[part] = parse_part(part, entry.value, self.task_set)
            except InputError as error:
                self.set_focus(entry)
                self.show([], f"{part}: {error} Nothing was marked.")
                return
        in_background(
            self.app,
            "Marking",
            lambda _: mark_homework(self.task_set, answers),
            self.show,
            lambda fault: self.show([], fault),
        )

    def show(self, verdicts: list[Verdict], fault: str = "") -> None:
        self.verdicts, self.fault = verdicts, harmless(fault)
        signs = {verdict.part: summary_of(verdict)[0] for verdict in verdicts}
        for part, sign in self.signs.items():
            sign.update(signs.get(part, " "))
        self.report.redraw()

    def action_show(self) -> None:
        first = first_error(self.verdicts)
        self.app.play(self.run, step_showing(first, self.run) if first else 1)

    def draw_report(self, width: int, height: int) -> Sequence[Line]:
        if self.fault:
            return wrap([Span(self.fault, "accent")], width)
        if not self.verdicts:
            advice = wrap([Span("Fill in any of the parts, with or without counts, and press Enter.", "dim")], width)
            return advice + first_baskets(self.run.problem.database, width, height - len(advice))
        first = first_error(self.verdicts)
        focused = [verdict for verdict in self.verdicts if self.fields[verdict.part] is self.focused]
        wrong = [verdict for verdict in self.verdicts if verdict.difference]
        order = {verdict.part: verdict for verdict in [*wrong[:1], *focused, *wrong, *self.verdicts]}
        lines = wrap(
            [Span(f"The first wrong part is {first.part}.", "bold") if first else Span("✓ All correct.", "bold good")],
            width,
        )
        for verdict in order.values():
            role = "accent" if verdict.follows else "bad" if verdict.difference else "good"
            sign, text = self.app.glyphs.spell(summary_of(verdict)).split(" ", 1)
            lines += wrap([Span(f"{sign} ", role), Span(text)], width)
        return lines

    async def on_click(self, click: events.Click) -> None:
        if isinstance(target := self.hints.target_of(click), Hint):
            await self.run_action(target.action)
