"""The player: one student's way through a run, with autoplay and predict mode."""

from tutor.control.attempt import Attempt
from tutor.control.viewer import Viewer
from tutor.course.events import Finished
from tutor.course.library import find_lesson, following
from tutor.course.run import Run
from tutor.quiz.predicting import is_right, next_question
from tutor.quiz.progress import Progress
from tutor.render.glyphs import Glyphs
from tutor.render.lines import Line, Span
from tutor.text.errors import InputError
from tutor.text.words import harmless
from tutor.trace.events import Level

STEPS_A_SECOND = (0.25, 0.5, 1, 2, 4, 10, 30)
READING_TIME = 4
"""Autoplay stays this many times longer on a step with a note."""


class Player(Viewer):
    def __init__(self, run: Run, step: int, detail: Level, glyphs: Glyphs, progress: Progress) -> None:
        super().__init__(run, step, detail, glyphs, progress)
        self.speed: float = 1
        self.saved_step = step
        self.right_at_once = 0
        self.predictions = 0

    def load(self, run: Run, step: int) -> None:
        super().load(run, step)
        shown = enumerate(run.trace.numbers(Level.STEP), 1)
        self.first_jump = next((number for place, number in shown if number > place), None)
        self.answered: set[int] = set()
        self.attempts: dict[int, Attempt] = {}
        """By the step that was asked for, so that an answer outlives leaving its question."""

    def resume(self) -> None:
        """Where the student stopped in this lesson, unless that was its end."""
        lesson = self.run.request.lesson
        bookmark = self.progress.bookmarks().get(lesson.address) if lesson else None
        if bookmark and bookmark.share < 1:
            self.go(bookmark.step_in(self.trace))
            self.saved_step = self.step
        if self.step > 1:
            self.say("This is where you stopped. Home goes to the start.")

    def bookmark(self) -> None:
        request = self.run.request
        if self.step != self.saved_step and request.lesson and request.is_as_on_slides:
            self.saved_step = self.step
            self.progress.bookmark(request.lesson.address, self.trace, self.step)

    # Moving

    @property
    def is_at_end(self) -> bool:
        return self.step == len(self.trace)

    def forward(self) -> None:
        if not self.asked:
            self.pause()
            self.advance()

    def back(self) -> None:
        self.seek(self.step if self.asked else self.trace.before(self.step, self.detail))

    def advance(self) -> None:
        """To the next step, or to its question. A question and the end both stop autoplay."""
        target = self.trace.after(self.step, self.detail)
        asked = next_question(self.trace, self.step, target, self.answered) if self.is_predicting else None
        if asked:
            self.seek(self.trace.before(asked, Level.STEP))
            self.asked = asked
            self.attempts[asked] = Attempt(typed=self.attempts.get(asked, Attempt()).typed)
        else:
            self.go(target)
            if self.is_at_end:
                self.pause()

    def escape(self) -> None:
        """Drops the cursor, and ends predict mode if a question is on show."""
        was_asked = self.asked
        self.seek(self.step)
        if was_asked:
            self.toggle_predict()

    def click(self, target: object) -> None:
        if not self.asked:
            super().click(target)

    # Autoplay

    def toggle_autoplay(self) -> None:
        self.is_playing = not self.is_playing
        if self.is_playing:
            if self.is_at_end:
                self.step = 0  # so that the next step is the first
            self.advance()

    def change_speed(self, by: int) -> None:
        self.speed = STEPS_A_SECOND[max(0, min(STEPS_A_SECOND.index(self.speed) + by, len(STEPS_A_SECOND) - 1))]
        self.say(f"Autoplay speed: {self.speed} {'step' if self.speed == 1 else 'steps'} a second.")

    @property
    def seconds_on_step(self) -> float:
        return (READING_TIME if self.step in self.trace.notes else 1) / self.speed

    # Predicting

    @property
    def attempt(self) -> Attempt | None:
        return self.attempts[self.asked] if self.asked else None

    def toggle_predict(self) -> None:
        self.is_predicting = not self.is_predicting
        if self.is_predicting:
            self.say("Predict is on: → now asks for a step before it shows it.")
        else:
            self.say("Predict is off.")

    def pick_panel(self, by: int) -> None:
        if self.asked:
            self.help_out()
        else:
            super().pick_panel(by)

    def answer(self) -> None:
        attempt = self.attempt
        if attempt is None:
            return
        try:
            if not attempt.typed.strip():
                self.help_out()
            elif is_right(attempt.typed, self.question, self.run.database):
                self._reveal(Span("✓ Right.", "good"))
            else:
                self.help_out("✗ Not quite. ")
        except InputError as error:
            self.say(harmless(str(error)), "accent")

    def help_out(self, verdict: str = "") -> None:
        """A hint first, and then the solution."""
        assert self.attempt
        if self.attempt.has_hint:
            self._reveal(Span(f"{verdict}The answer is {self.solution}.", "bad"))
        else:
            self.attempt.has_hint = True
            self.say(f"{verdict}Hint: {self.question.hint}", "accent")

    def _reveal(self, verdict: Span) -> None:
        assert self.asked
        self.predictions += 1
        if not self.attempts[self.asked].has_hint:
            self.right_at_once += 1
        self.answered.add(self.asked)
        self.go(self.asked)
        self.aside = [verdict, Span(f" {self.right_at_once} of {self.predictions} at the first try.", "dim")]

    # Where to go next

    def linked_lesson(self) -> str:
        """The one that the picked entry leads to, or else the entry that the step points at."""
        if self.cursor:
            key = self.picked_key()
            return "" if key is None else self.cursor.panel.lesson_of(key)
        event, scene, _ = self.trace[self.step]
        return next(filter(None, (panel.lesson_of(key) for key in event.focus()[:1] for panel in scene.main)), "")

    def signpost(self) -> Line:
        if self.step == 1:
            return [Span("Press → to go on and ← to go back. ? lists all the keys.", "primary")]
        if linked := self.linked_lesson():
            return [Span(f'Enter opens the lesson "{find_lesson(linked).title}".', "primary")]
        if self.detail is Level.STEP and self.step == self.first_jump:
            return [Span("The step number jumped over finer steps. Press d to see those too.", "dim")]
        lesson = self.run.request.lesson
        if lesson and self.is_at_end:
            onward = ["a few questions"] if lesson.concepts else []
            if after := following(lesson):
                onward.append(f"the next lesson: {after.title}")
            return [Span(f"Enter opens {', and then '.join(onward)}.", "primary")] if onward else []
        if isinstance(self.trace[self.step].event, Finished) and self.run.itemsets:
            return [Span("x explores the rules of this data, in a table and in graphs.", "primary")]
        return []
