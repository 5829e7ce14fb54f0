"""Asks what to drill, and makes the screen for it."""

from textual import on

from tutor.assessment.random_problems import DIFFICULTIES
from tutor.course.lesson import Lesson
from tutor.quiz.cards import QuizPlan, all_topics
from tutor.text.words import harmless
from tutor.tui.dialog import Dialog
from tutor.tui.fields import Choice, field

EVERYTHING = "everything"


class QuizForm(Dialog[QuizPlan]):
    def __init__(self, lesson: Lesson | None) -> None:
        super().__init__("Quiz", "Enter starts · ↑↓ field · ←→ choose · Esc cancels")
        own = {harmless(lesson.id): lesson.address} if lesson and (lesson.drills or lesson.concepts) else {}
        # The lesson comes first, and wins over a topic of the same name.
        self.names = own | {EVERYTHING: None} | {topic: topic for topic in all_topics()} | own
        self.topic = Choice(list(self.names), "")
        self.difficulty = Choice(list(DIFFICULTIES), "medium")
        self.mode = Choice(("drill", "mock exam"), "drill")
        self.contents = [
            field("about", self.topic, "a lesson, a topic, or the whole course"),
            field("difficulty", self.difficulty, "how large the tables are"),
            field("mode", self.mode, "without end, or against the clock"),
        ]

    @on(Choice.Submitted)
    def submit(self) -> None:
        name = self.names[self.topic.value]
        self.finish(QuizPlan(name, self.difficulty.value, is_exam=self.mode.value != "drill"))
