"""The lines around the panels: the heading, the breadcrumb, the timeline and the keys."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.render.glyphs import Glyphs
from tutor.render.lines import Line, Span, cells, fit, gap, restyled, shorten, spread, width_of
from tutor.trace.frame import Frame

LONGEST_PHASE = 14


class RunHeading(NamedTuple):
    title: str
    sources: Sequence[str]
    """Where the data is from, in ever shorter forms."""
    thresholds: Sequence[str]
    """Likewise."""
    costs: Sequence[str]


class GoTo(NamedTuple):
    """The target of a click that leads to a step."""

    step: int


class Hint(NamedTuple):
    """A key in the bottom line. A click on it runs its action."""

    keys: str
    label: str
    action: str
    rank: int = 0
    """When room runs out, the highest rank goes first."""


def heading_line(heading: RunHeading, frame: Frame, width: int) -> Line:
    costs = frame.costs()
    right: Line = []
    for name in heading.costs:
        is_new = costs[name] != (frame.trace.costs[name].at(frame.since) or 0)
        right += [Span(f"  {name} ", "dim"), Span(f"{costs[name]:,}", "changed" if is_new else "bold")]
    # Room is kept for the final costs, so that the wording does not change on the way.
    final = sum(len(f"  {name} {frame.trace.costs[name].latest:,}") for name in heading.costs)
    room = width - final - cells(heading.title) - 7
    forms = [(source, threshold) for source in heading.sources for threshold in heading.thresholds]
    source, threshold = next((form for form in forms if sum(map(cells, form)) <= room), forms[-1])
    left = [Span(f" {heading.title}", "title"), Span(f" · {source}" * bool(source), "dim")]
    return restyled(spread(left, [Span(f"  {threshold}" * bool(threshold)), *right, gap(1)], width), "band")


def title_line(title: str, subtitle: str, width: int) -> Line:
    return restyled(fit([Span(f" {title}", "title"), Span(f" · {subtitle}", "dim")], width), "band")


def breadcrumb(crumbs: Sequence[str], width: int) -> Line:
    trail = [Span(" Mining", "dim")]
    kept = list(crumbs)
    while len(kept) > 1 and sum(cells(crumb) + 3 for crumb in kept) > width - 12:
        kept.pop(0)
    for place, crumb in enumerate(["…"] * (len(kept) < len(crumbs)) + kept, 1):
        trail += [Span(" ▸ ", "dim"), Span(crumb, "changed" if place >= len(kept) and crumb == kept[-1] else "")]
    return fit(trail, width)


def timeline(frame: Frame, width: int, *, shows_future: bool = True) -> Line:
    trace = frame.trace
    current = trace.phase_index(frame.step)
    known = len(trace.phases) if shows_future else current + 1
    counter = [Span(" step ", "dim"), Span(str(frame.step), "bold"), Span(f"/{len(trace)} ", "dim")]
    room = width - len(f" step {len(trace)}/{len(trace)} ") - 4

    def name(index: int) -> str:
        return shorten(trace.phases[index].name, LONGEST_PHASE)

    first = last = current
    room -= cells(name(current)) + 2
    while True:
        # The side with fewer phases in view grows next, which keeps the current one near the middle.
        sides = [index for index in (last + 1, first - 1) if 0 <= index < known and cells(name(index)) < room]
        if not sides:
            break
        index = min(sides, key=lambda index: abs(index - current))
        first, last, room = min(first, index), max(last, index), room - cells(name(index)) - 1
    link = " ─ " if room >= 2 * (last - first) and last - first + 1 == known else "·"
    line = [Span("‹ ", "dim", GoTo(trace.phases[first - 1].start)) if first else gap(1)]
    for index in range(first, last + 1):
        text, role = (
            (f"[{name(index)}]", "chip") if index == current else (name(index), "primary" if index < current else "dim")
        )
        line += [Span(link * (index > first), "faint"), Span(text, role, GoTo(trace.phases[index].start))]
    if last + 1 < known:
        line.append(Span(" ›", "dim", GoTo(trace.phases[last + 1].start)))
    return spread(line, counter, width)


def hints_line(hints: Sequence[Hint], glyphs: Glyphs, width: int) -> Line:
    def spans(hint: Hint) -> Line:
        return [
            Span(f" {glyphs.spell(hint.keys)}", "key", hint),
            Span(f" {hint.label} " * bool(hint.label), "dim", hint),
        ]

    kept = list(hints)
    while len(kept) > 1 and sum(width_of(spans(hint)) for hint in kept) > width:
        kept.remove(max(reversed(kept), key=lambda hint: hint.rank))
    return restyled(fit([span for hint in kept for span in spans(hint)], width), "band")
