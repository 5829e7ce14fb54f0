"""Driving the real application with keys.

Every wait here is for a state, never for a time, so a busy machine only makes a test slower. Textual's own
`pilot.pause()` guesses from the CPU's use, and ends too early when the CPU is taken by others.
"""

import asyncio
from contextlib import asynccontextmanager
from time import monotonic

from textual import events
from textual.keys import _character_to_key

from tutor.render.glyphs import Glyphs
from tutor.tui.app import Opening, TutorApp
from tutor.tui.waiting import Waiting

HUNG_SECONDS = 120


class DrivenApp(TutorApp):
    """Its first screen is painted before the test goes on."""

    @asynccontextmanager
    async def run_test(self, **options):
        async with super().run_test(**options) as pilot:
            await settle(pilot)
            yield pilot


def app_for(subject=None, step=1, ascii=False):
    return DrivenApp(Opening(subject, step), Glyphs(ascii))


def shown(app):
    return "\n".join(strip.text.rstrip() for strip in app.screen._compositor.render_strips())


async def press(pilot, *keys):
    """Each key is handled and painted before the next. Work that it starts in the background may still be going."""
    for key in keys:
        character = key if len(key) == 1 else " " if key == "space" else None
        pilot.app.post_message(events.Key(_character_to_key(key) if len(key) == 1 else key, character))
        await _painted(pilot.app)


async def act(pilot, *keys):
    """Like `press`, but it waits for such work too."""
    for key in keys:
        await press(pilot, key)
        if _is_working(pilot.app):
            await settle(pilot)


async def settle(pilot):
    await until(pilot, lambda: not _is_working(pilot.app))


async def until(pilot, wanted):
    """`wanted` is a condition, or a text on the screen."""
    app, deadline = pilot.app, monotonic() + HUNG_SECONDS
    await _painted(app)
    while not (wanted() if callable(wanted) else wanted in shown(app)):
        assert monotonic() < deadline, f"It never came:\n{shown(app)}"
        await asyncio.sleep(0.005)
        await _painted(app)
    await _painted(app)


async def click_on(pilot, text):
    lines = shown(pilot.app).splitlines()
    y = max(y for y, line in enumerate(lines) if text in line)
    await pilot.click(offset=(lines[y].index(text), y))
    await settle(pilot)


async def resize(pilot, width, height):
    await pilot.resize_terminal(width, height)
    await settle(pilot)


def _is_working(app):
    is_waiting = any(isinstance(screen, Waiting) for screen in app.screen_stack)
    return not app._exit and (is_waiting or any(not worker.is_finished for worker in app.workers))


async def _painted(app):
    """Until no message is queued or being handled, and nothing is left to lay out or draw."""
    deadline, was_quiet = monotonic() + HUNG_SECONDS, False
    while not app._exit:
        assert monotonic() < deadline, "The application never came to rest."
        nodes = [app, *(node for screen in app.screen_stack for node in screen.walk_children(with_self=True))]
        await _caught_up(app, nodes, deadline)
        if app._exit:
            return
        is_quiet = not _has_work_left(app, nodes)
        if is_quiet and was_quiet:
            return
        was_quiet = is_quiet
        if app.screen.is_mounted:
            app.screen._on_timer_update()


async def _caught_up(app, nodes, deadline):
    """Until each node has handled the messages that it has now."""
    behind = {node for node in nodes if node.call_later(lambda node=node: behind.discard(node))}
    while any(not (node._closing or node._closed) for node in behind) and not app._exit:
        assert monotonic() < deadline, f"{behind} never finished a message."
        await asyncio.sleep(0)


def _has_work_left(app, nodes):
    screen = app.screen
    return (
        screen not in nodes
        or app._resize_event is not None
        or any(node.message_queue_size or node._next_callbacks for node in nodes)
        or screen._layout_required
        or screen._repaint_required
        or screen._dirty_widgets
        or screen._callbacks
    )
