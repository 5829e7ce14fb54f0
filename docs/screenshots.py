"""Remakes the screenshots from the real application: python docs/screenshots.py"""

import asyncio
import os
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from textual.strip import Strip

from tutor.course.library import find_lesson
from tutor.course.request import Request
from tutor.course.run import record
from tutor.render.glyphs import Glyphs
from tutor.tui.app import Opening, TutorApp

WIDTH, HEIGHT, BASELINE = 9, 18, 14
"""Of a cell, in pixels."""
SHOTS = {
    "player": ("fp-growth", "LinkFollowed", "I2 I3 I4", (96, 28)),
    "explorer": ("visualizing-rules", "", "", (96, 30), "x2"),
    "presenter": ("dhp", "Filtered", "", (80, 24), "P"),
}


def as_svg(strips: list[Strip]) -> str:
    """Each character is placed by itself. Textual's own export needs a web font, and drifts in some viewers."""
    grounds, letters = [], []
    for y, strip in enumerate(strips):
        x = 0
        for text, style, _ in strip:
            grounds.append(
                f'<rect x="{x * WIDTH}" y="{y * HEIGHT}" width="{len(text) * WIDTH}" height="{HEIGHT}" '
                f'fill="{style.bgcolor.name}"/>'
            )
            look = f'y="{y * HEIGHT + BASELINE}" fill="{style.color.name}"'
            if style.bold:
                look += ' font-weight="bold"'
            placed = (f'<tspan x="{n * WIDTH}">{escape(each)}</tspan>' for n, each in enumerate(text, x) if each != " ")
            if text.strip():
                letters.append(f"<text {look}>{''.join(placed)}</text>")
            x += len(text)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {x * WIDTH} {len(strips) * HEIGHT}" font-size="15" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" shape-rendering="crispEdges">'
        f"{''.join(grounds + letters)}</svg>\n"
    )


async def shoot(name: str, lesson: str, event: str, subject: str, size: tuple[int, int], keys: str = "") -> None:
    run = record(Request.of_lesson(find_lesson(lesson)))
    steps = enumerate((step.event for step in run.trace.steps), 1)
    step = next(number for number, each in steps if event in each.kind and subject in ("", each.subject()))
    async with TutorApp(Opening(run, step), Glyphs()).run_test(size=size) as pilot:
        await pilot.pause()
        for key in keys:
            await pilot.press(key)
            await pilot.pause(1)
        sheet = pilot.app.screen.sheet
        picture = as_svg([sheet.render_line(y) for y in range(size[1])])
    Path(__file__).with_name(f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as progress:
        os.environ["RULE_TUTOR_DATA"] = progress
        for name, shot in SHOTS.items():
            asyncio.run(shoot(name, *shot))
