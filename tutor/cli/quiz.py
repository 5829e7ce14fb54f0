"""`rule-tutor quiz` with no terminal: it asks in plain lines, and reads an answer from each line of input."""

import sys
from collections.abc import Iterable
from time import monotonic

from tutor.cli.process import note
from tutor.export.text import as_text
from tutor.quiz.cards import Card, Outcome
from tutor.quiz.page import card_lines, outcome_lines
from tutor.quiz.progress import Progress
from tutor.render.glyphs import Glyphs
from tutor.text.errors import InputError, explained
from tutor.text.words import harmless

WIDTH = 100


def ask_in_lines(cards: Iterable[Card], glyphs: Glyphs, minutes: int | None) -> None:
    """With `minutes` it is an exam, whose verdicts wait for the end."""
    progress, start = Progress(), monotonic()
    done: list[tuple[Card, Outcome]] = []
    for number, card in enumerate(cards, 1):
        _say(f"\nQuestion {number} ({card.topic})", *as_text(card_lines(card, glyphs, WIDTH), glyphs))
        outcome = _answer(card, has_hints=minutes is None)
        if outcome is None:
            break
        if minutes is not None and monotonic() > start + 60 * minutes:
            _say("Time is up, so that answer does not count.")
            break
        done.append((card, outcome))
        progress.answered(card.topic, outcome.is_right, outcome.mistakes)
        if minutes is None:
            _say(*as_text(outcome_lines(card, outcome, glyphs, WIDTH), glyphs))
    for number, (card, outcome) in enumerate(done if minutes is not None else (), 1):
        _say(
            f"\nQuestion {number}: {glyphs.spell(card.prompt)}",
            *as_text(outcome_lines(card, outcome, glyphs, WIDTH), glyphs),
        )
    _say(f"\n{sum(outcome.is_right for _, outcome in done)} of {len(done)} right.")
    if progress.fault:
        note(progress.fault)


def _answer(card: Card, *, has_hints: bool) -> Outcome | None:
    _say(f"Type {card.form}. Or: {'hint, ' * has_hints}skip, quit.")
    while raw := _next_line():
        typed = raw.decode(errors="replace").strip()
        if typed.lower() == "quit":
            break
        if typed.lower() == "skip":
            return card.given_up()
        if typed.lower() in ("hint", "?") and has_hints:
            _say(f"Hint: {card.hint}")
            continue
        try:
            return card.judge(typed)
        except InputError as error:
            _say(f"{harmless(str(error))} Try again.")
    return None


def _next_line() -> bytes:
    with explained("Cannot read the answers"):
        return sys.stdin.buffer.readline()


def _say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)
