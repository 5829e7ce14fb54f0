"""Driving the real application with keys."""

from textual import events
from textual.keys import _character_to_key

from tutor.render.glyphs import Glyphs
from tutor.tui.app import Opening, TutorApp
from tutor.tui.waiting import Waiting


def app_for(subject=None, step=1, ascii=False):
    return TutorApp(Opening(subject, step), Glyphs(ascii))


def shown(app):
    return "\n".join(strip.text.rstrip() for strip in app.screen._compositor.render_strips())


async def press(pilot, *keys):
    """Like `pilot.press`, without its wait of some 40 ms after each key."""
    for key in keys:
        character = key if len(key) == 1 else " " if key == "space" else None
        pilot.app.post_message(events.Key(_character_to_key(key) if len(key) == 1 else key, character))
        for _ in range(2):
            await pilot._wait_for_screen()


async def act(pilot, *keys):
    """Presses keys that open, fill or close a screen, and waits until it is painted."""
    for key in keys:
        await press(pilot, key)
        if len(key) > 1 or len(keys) == 1:
            await pilot.pause()
    await settle(pilot)


async def settle(pilot):
    """On a busy machine even a small run may go to the background."""
    await pilot.pause()
    while isinstance(pilot.app.screen, Waiting):
        await pilot.pause(0.02)
        await pilot.pause()


async def click_on(pilot, text):
    lines = shown(pilot.app).splitlines()
    y = max(y for y, line in enumerate(lines) if text in line)
    await pilot.click(offset=(lines[y].index(text), y))
    await pilot.pause()
