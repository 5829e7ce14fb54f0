"""The costs of several algorithms, as bars."""

from collections.abc import Sequence

from tutor.algorithms.comparison import MEASURES, Costs
from tutor.render.lines import Line, Span, fit


def bar(amount: int, most: int, length: int, role: str = "primary") -> Line:
    """Anything above 0 shows."""
    return fit([Span("▆" * -(-amount * length // max(most, 1)), role)], length)


def brief(amount: int) -> str:
    """At most five characters."""
    if amount < 10_000:
        return f"{amount:,}"
    unit, letter = next(
        pair for pair in ((10**3, "k"), (10**6, "M"), (10**9, "G"), (10**12, "T")) if amount < 999.5 * pair[0]
    )
    return f"{amount / unit:.{1 if amount < 99.5 * unit else 0}f}{letter}"


def cost_cells(own: Costs, everyone: Sequence[Costs], width: int) -> Line:
    """A figure and a bar for each measure, each in `width` cells. The least of a measure is starred."""
    line: Line = []
    for measure, amount in own.amounts.items():
        amounts = [costs.amounts[measure] for costs in everyone]
        is_least = amount == min(amounts) < max(amounts)
        figure = f"{amount:>11,}" if width >= 22 else f"{brief(amount):>5}"
        line += [Span(figure, "good" * is_least), Span("*" if is_least else " ", "good")]
        line += [*bar(amount, max(amounts), width - len(figure) - 2, "good" if is_least else "primary"), Span(" ")]
    return line


def bars_by_measure(everyone: Sequence[Costs], width: int) -> list[Line]:
    names = max(len(costs.algorithm) for costs in everyone)
    digits = max(len(f"{amount:,}") for costs in everyone for amount in costs.amounts.values())
    lines: list[Line] = []
    for measure, meaning in MEASURES.items():
        most = max(costs.amounts[measure] for costs in everyone)
        lines += [[], [Span(measure.capitalize(), "bold"), Span(f": {meaning}", "dim")]]
        for name, amounts, _ in everyone:
            figure = Span(f"  {name:<{names}}  {amounts[measure]:>{digits},}  ")
            lines.append([figure, *bar(amounts[measure], most, min(width - len(figure.text), 40))])
    return lines
