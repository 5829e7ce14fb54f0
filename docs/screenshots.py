"""Remakes the screenshots from the real application: python docs/screenshots.py"""

import asyncio
from pathlib import Path

from tutor.course.lesson import find_lesson
from tutor.course.request import Request
from tutor.course.run import record
from tutor.render.glyphs import Glyphs
from tutor.tui.app import Opening, TutorApp

SHOTS = {"player": ("fp-growth", "LinkFollowed", "I2 I3 I4", (96, 27))}


async def shoot(name: str, lesson: str, event: str, subject: str, size: tuple[int, int]) -> None:
    run = record(Request.of_lesson(find_lesson(lesson)))
    steps = enumerate((step.event for step in run.trace.steps), 1)
    step = next(number for number, each in steps if (type(each).__name__, each.subject()) == (event, subject))
    async with TutorApp(Opening(run, step), Glyphs()).run_test(size=size) as pilot:
        await pilot.pause()
        picture = pilot.app.export_screenshot(title=f"rule-tutor play {lesson}")
    Path(__file__).with_name(f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    for name, shot in SHOTS.items():
        asyncio.run(shoot(name, *shot))
