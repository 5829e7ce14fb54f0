"""The player's questions to a run: why is this so, what if it were different, and how do others compare?"""

from pathlib import Path

from tutor.course.pointing import as_typed, question_at, question_of_step
from tutor.course.run import Run
from tutor.course.what_if import changes, matching_step
from tutor.render.lines import Span
from tutor.text.words import harmless
from tutor.trace.events import Level
from tutor.trace.frame import Frame
from tutor.tui.player import PlayerScreen


class ExperimentingPlayer(PlayerScreen):
    def __init__(self, run: Run, step: int, detail: Level) -> None:
        super().__init__(run, step, detail)
        self.original = run
        self.other: Run | None = None
        """The changed run, while `r` has brought the original back."""

    def action_why(self) -> None:
        from tutor.tui.why import WhyDialog

        self.pause()
        frame = Frame(self.trace, self.step)
        question = question_of_step(frame)
        if self.cursor and (view := self.view.stage.view(self.cursor.panel)).entries(frame, 80, 24):
            question = question_at(view.panel, view.key_at(self.cursor.position), self.step)
        dialog = WhyDialog(self.run, as_typed(question) if question else "")
        self.app.push_screen(dialog, lambda step: self.seek(step) if step else None)

    def action_thresholds(self) -> None:
        from tutor.tui.thresholds import ThresholdForm

        self.pause()
        self.app.push_screen(ThresholdForm(self.run.request), self.switch_to)

    def action_switch(self) -> None:
        """The next choice of the algorithm's first setting that has choices, such as the strategy."""
        from tutor.tui.waiting import record_in_background

        def switched(run: Run) -> None:
            self.switch_to(run)
            self.aside.insert(0, Span(f"{setting.key}: {following}. ", "changed"))
            self.sheet.redraw()

        self.pause()
        request, choices = self.run.request, [own for own in self.run.algorithm.settings if own.choices]
        if not choices:
            self.say("This algorithm has nothing to switch. t has its settings.")
            return
        setting = choices[0]
        current = request.settings.get(setting.key, setting.default).strip().lower()
        following = setting.choices[(setting.choices.index(current) + 1) % len(setting.choices)]
        record_in_background(self.app, request.with_options(None, None, {setting.key: following}), switched, self.say)

    def action_edit(self) -> None:
        from tutor.tui.editor import Editor

        self.pause()
        self.app.push_screen(Editor(self.run.request, self.original.problem.database), self.switch_to)

    def action_compare(self) -> None:
        self.pause()
        self.app.compare(self.run.request)

    def action_explore(self) -> None:
        """Ranges are items to explore, but ancestors would only give rules that always hold."""
        self.pause()
        request, database = (
            self.run.request,
            self.run.database if self.run.algorithm.layout else self.run.problem.database,
        )
        source = (
            request.lesson.data.name if request.lesson and isinstance(request.lesson.data, Path) else request.source
        )
        if database.items:
            self.app.explore(database, harmless(source), request.min_support, request.min_confidence)

    def action_homework(self) -> None:
        self.pause()
        self.app.check_homework(self.run)

    def action_revert(self) -> None:
        self.pause()
        if self.run is not self.original:
            self.other = self.run
            self.switch_to(self.original)
        elif self.other:
            self.switch_to(self.other)
        else:
            self.say("Nothing has been changed. Try t or e.")

    def switch_to(self, run: Run | None) -> None:
        """Stays at the matching step, and says what the change did to the result."""
        if run:
            report = changes(self.run, run)
            self.load(run, matching_step(self.trace, self.step, run.trace))
            way_back = "r brings your change back." if run is self.original else "r brings the original back."
            self.aside = [Span(report, "good"), Span(f" {way_back}", "dim")]
            self.sheet.redraw()
