"""The plane graph: left sides down, right sides across, and in each cell a rule's confidence and support."""

from fractions import Fraction

from tutor.patterns.itemsets import Itemset
from tutor.render.lines import Line, Span, cells, fit, gap, wrap
from tutor.render.rules.choosing import Numbered, RuleTarget, for_plane
from tutor.render.view import pointer
from tutor.text.words import braces

LEGEND = "▆ confidence, support"
LONGEST_LEFT, CELL, HEAD = 26, 11, 2
SHORTEST_LEFT = 8
BARS = "▁▂▃▄▅▆▇█"


def side_name(side: Itemset) -> str:
    return braces(side)[1:-1]


def brief_percent(share: Fraction) -> str:
    """At most four characters."""
    value = float(100 * share)
    if value >= 9.95:  # it would round to 10.0
        return f"{value:.0f}%"
    if value >= 0.095:
        return f"{value:.1f}%"
    return f"{value:.2f}%".removeprefix("0")


def plane_lines(rules: Numbered, selected: int | None, width: int, height: int) -> tuple[list[Line], Numbered]:
    """The picture, and the rules that are in it."""
    margin = (
        min(max([SHORTEST_LEFT, *(cells(side_name(rule.split[0])) for _, rule in rules)]), LONGEST_LEFT, width // 3) + 2
    )
    chosen = for_plane(rules, max(height - HEAD, 1), max((width - margin) // CELL, 1))
    lefts, rights = (list(dict.fromkeys(rule.split[side] for _, rule in chosen)) for side in (0, 1))
    room = min((width - margin) // max(len(rights), 1), 2 * CELL)
    at = {tuple(rule.split): (place, rule) for place, rule in chosen}
    lit = next((rule.split for place, rule in chosen if place == selected), ((), ()))
    headings = [
        [*wrap([Span(side_name(own), "changed" if own == lit[1] else "dim")], room - 1, HEAD), []] for own in rights
    ]
    lines = [
        fit([Span(corner, "dim")], margin) + [span for own in headings for span in fit([gap(1), *own[y]], room)]
        for y, corner in enumerate(("⇒".rjust(margin - 1), ""))
    ]
    for left in lefts:
        line = fit([Span(f" {side_name(left)}", "changed" if left == lit[0] else "")], margin)
        for right in rights:
            cell = [Span(" ·", "faint")]
            if (left, right) in at:
                place, rule = at[left, right]
                ground = "cursor " if place == selected else ""
                target = RuleTarget(place)
                cell = [
                    pointer(place == selected),
                    Span(BARS[min(int(len(BARS) * rule.confidence), len(BARS) - 1)], f"{ground}primary", target),
                    Span(f"{round(100 * rule.confidence)}%".ljust(len("100%")), f"{ground}bold", target),
                    Span(brief_percent(rule.support).rjust(5), f"{ground}dim", target),
                ]
            line += fit(cell, room)
        lines.append(line)
    return lines, chosen
