"""Asks what to drill, and makes the screen for it."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tutor.course.lesson import Lesson
from tutor.quiz.cards import QuizPlan
from tutor.quiz.drills import DIFFICULTIES
from tutor.quiz.kinds import TOPICS
from tutor.text.words import harmless
from tutor.tui.dialog import Dialog
from tutor.tui.fields import Choice, field

EVERYTHING = "everything"


class QuizForm(Dialog[QuizPlan]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "app.focus_next"), Binding("up", "app.focus_previous")]

    def __init__(self, lesson: Lesson | None) -> None:
        super().__init__("Quiz", "Enter starts · ↑↓ field · ←→ choose · Esc cancels")
        own = {harmless(lesson.id): lesson.address} if lesson and (lesson.drills or lesson.concepts) else {}
        self.names = own | {EVERYTHING: None} | {topic: topic for topic in TOPICS} | own
        self.topic = Choice(list(self.names), "")
        self.difficulty = Choice(list(DIFFICULTIES), "medium")
        self.mode = Choice(("drill", "mock exam"), "drill")

    def contents(self) -> ComposeResult:
        yield field("about", self.topic, "a lesson, a topic, or the whole course")
        yield field("difficulty", self.difficulty, "how large the tables are")
        yield field("mode", self.mode, "without end, or against the clock")

    @on(Choice.Submitted)
    def submit(self) -> None:
        name = self.names[self.topic.value]
        self.finish(QuizPlan(name, self.difficulty.value, is_exam=self.mode.value != "drill"))
