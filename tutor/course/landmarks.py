"""A step named by its event and subject, as lessons and playlists name them."""

import re

from tutor.text.errors import InputError, suggestion
from tutor.text.words import listing
from tutor.trace.recorder import Trace


def step_at(trace: Trace, kind: str, subject: str) -> int:
    """The first such step. Letter case and spaces do not count, unless they tell two subjects apart."""
    if exact := next(trace.find(kind, subject), None):
        return exact
    kinds = {step.event.kind.lower(): step.event.kind for step in trace.steps}
    if kind.lower() not in kinds:
        advice = suggestion(kind, kinds.values()) or f" It has {listing(list(kinds.values()), room=200)}."
        raise InputError(f"This run has no event {kind}.{advice}")
    steps = {trace[step].event.subject(): step for step in reversed(list(trace.find(kinds[kind.lower()])))}
    alike = [step for own, step in steps.items() if _loosely(subject) in ("", _loosely(own))]
    if not alike:
        known = [own for own in reversed(steps) if own]
        advice = f"Its subjects are {listing(known, room=120)}." if known else "That event has no subjects."
        raise InputError(f"This run has no step {kind} {subject}. {advice}")
    return min(alike)


def _loosely(subject: str) -> str:
    """Without letter case and spaces, and with one way to write an arrow and a list."""
    text = re.sub(r" (?:and|or) ", ",", subject.casefold())
    return "".join(text.replace("->", "⇒").replace("=>", "⇒").split())
