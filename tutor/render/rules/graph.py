"""The rule graph. An item is a line and a rule is an arrow between lines, so that no two arrows cross."""

from tutor.render.canvas import Canvas
from tutor.render.lines import Line, Span, cells, shorten
from tutor.render.rules.choosing import Numbered, RuleTarget, for_graph, neighbours_together

LEGEND = "● left side  ▼▲ right side"
LONGEST_NAME, ARROW_WIDTH, FOOT = 18, 4, 2
CONFIDENCE = "conf. %"


def graph_lines(rules: Numbered, selected: int | None, width: int, height: int) -> tuple[list[Line], Numbered]:
    """The picture, and the rules that are in it."""
    margin = (
        min(max([len(CONFIDENCE), *(cells(item) for _, rule in rules for item in rule.split.items)]), LONGEST_NAME) + 2
    )
    chosen = for_graph(rules, max((width - margin) // ARROW_WIDTH, 1), height - FOOT)
    items = neighbours_together(chosen)[: max(height - FOOT, 1)]
    pitch = 2 if 2 * len(items) - 1 + FOOT <= height else 1
    rows = {item: pitch * place for place, item in enumerate(items)}
    foot = max(rows.values(), default=0) + 1
    canvas = Canvas(width, foot + FOOT)
    stride = min((width - margin) // max(len(chosen), 1), ARROW_WIDTH + 2)
    lit = next((rule.split.items for place, rule in chosen if place == selected), ())
    for item, y in rows.items():
        canvas.write(1, y, Span(shorten(item, margin - 2), "changed" if item in lit else ""))
        canvas.stroke(margin, y, "┈" * (stride * len(chosen)), "accent" if item in lit else "faint")
    canvas.write(1, foot, Span("rule", "dim"))
    canvas.write(1, foot + 1, Span(CONFIDENCE, "dim"))
    for column, (place, rule) in enumerate(chosen):
        x = margin + stride * column + 2
        role = "changed" if place == selected else "primary"
        left, right = ([rows.get(item, foot - 1) for item in side] for side in rule.split)
        marks = dict.fromkeys(range(min(left + right), max(left + right)), "│") | dict.fromkeys(left, "●")
        for y, mark in (marks | {y: "▼" if y > min(left) else "▲" for y in right}).items():
            canvas.write(x, y, Span(mark, role, RuleTarget(place)))
        number = str(place + 1)
        if len(number) >= ARROW_WIDTH:
            number = "·"
        if place == selected:
            number = f"▶{number}"
        for y, text in ((foot, number), (foot + 1, str(round(100 * rule.confidence)))):
            canvas.write(
                max(x + 1 - cells(text), x - 2), y, Span(text, role if place == selected else "dim", RuleTarget(place))
            )
    return canvas.lines(), chosen
