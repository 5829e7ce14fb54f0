"""A card as lines, for the screen and for plain text alike."""

from tutor.patterns.database import Database
from tutor.quiz.cards import LETTERS, Card, Outcome
from tutor.render.glyphs import Glyphs
from tutor.render.lines import Line, Span, fit, gap, width_of, wrap
from tutor.render.prose import sentence
from tutor.render.view import Drawing, boxed


def card_lines(card: Card, glyphs: Glyphs, width: int) -> list[Line]:
    """The table on the left, and the question beside it."""
    table = _table(card.database) if card.database else []
    margin = width_of(table[0]) + 2 if table else 1
    room = min(width - margin - 1, 90)
    text: list[Line] = [[]]
    for fact in card.facts:
        text += wrap([Span(glyphs.spell(fact), "accent")], room)
    text += [[]] * bool(card.facts) + wrap(sentence(glyphs.spell(card.prompt)), room) + [[]] * bool(card.options)
    for letter, option in zip(LETTERS, card.options, strict=False):
        lines = wrap(sentence(glyphs.spell(option)), room - 3)
        text += [[gap(3) if place else Span(f"{letter}) ", "key"), *line] for place, line in enumerate(lines)]
    rows = max(len(table), len(text))
    table, text = table + [[]] * (rows - len(table)), text + [[]] * (rows - len(text))
    return [[*fit(left, margin), *right] for left, right in zip(table, text, strict=True)]


def outcome_lines(card: Card, outcome: Outcome, glyphs: Glyphs, width: int) -> list[Line]:
    sign, role = ("✓", "good") if outcome.is_right else ("✗", "bad")
    lines = wrap([Span(f"{sign} ", f"bold {role}"), *sentence(glyphs.spell(outcome.text))], width - 3)
    if not outcome.is_right and not outcome.text.startswith("It is"):
        lines += wrap([Span("The answer: ", "dim"), Span(card.solution, "good")], width - 3)
    return [[Span("▌ ", role), *line] for line in lines]


def _table(database: Database) -> list[Line]:
    """As it was written, repeats and all."""
    baskets = (database.with_repeats.get(row, basket) for row, basket in enumerate(database.baskets))
    rows = [
        [Span(f" {tid:<4}", "primary"), Span(" ".join(basket))]
        for tid, basket in zip(database.tids, baskets, strict=True)
    ]
    return boxed("Database D", Drawing(rows), max(*map(width_of, rows), 13) + 3, len(rows) + 2, "primary")
