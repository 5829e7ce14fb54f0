"""The costs of several algorithms, as bars."""

from collections.abc import Mapping, Sequence

from tutor.algorithms.comparison import Costs
from tutor.render.lines import Line, Span, fit
from tutor.trace.costs import MEASURES

NARROWEST, WIDEST = 8, 28
ROOM_FOR_ALL_DIGITS = 18
LONGEST_BAR = 40
UNITS = {"k": 10**3, "M": 10**6, "G": 10**9, "T": 10**12}


def bar(amount: int, most: int, length: int, role: str = "primary") -> Line:
    """Anything above 0 shows."""
    filled = max(round(amount * length / most), 1) if amount else 0
    return fit([Span("▆" * filled, role)], length)


def brief(amount: int) -> str:
    """At most five characters."""
    if amount < 10_000:
        return f"{amount:,}"
    # From 999.5 it would round to four digits, and from 99.5 a decimal has no room.
    letter = next(letter for letter, unit in UNITS.items() if amount < 999.5 * unit)
    value = amount / UNITS[letter]
    return f"{value:.1f}{letter}" if value < 99.5 else f"{value:.0f}{letter}"


def column_widths(room: int) -> dict[str, int]:
    """For each measure. The columns are as equal as the longest words of their headings allow."""
    widths = {measure: max(NARROWEST, *(len(word) + 1 for word in measure.split())) for measure in MEASURES}
    while sum(widths.values()) > room and max(widths.values()) > NARROWEST:
        widths[max(widths, key=widths.__getitem__)] -= 1
    while sum(widths.values()) < room and min(widths.values()) < WIDEST:
        widths[min(widths, key=widths.__getitem__)] += 1
    return widths


def cost_headings(widths: Mapping[str, int]) -> list[Line]:
    """Two lines, with the last word of each name on the second."""
    upper: Line = []
    lower: Line = []
    for measure, width in widths.items():
        start, _, end = measure.rpartition(" ")
        upper += [*fit([Span(start, "dim")], width - 1), Span(" ")]
        lower += [*fit([Span(end, "dim")], width - 1), Span(" ")]
    return [upper, lower]


def cost_cells(own: Costs, everyone: Sequence[Costs], widths: Mapping[str, int]) -> Line:
    """A figure and a bar for each measure. The least of a measure is starred."""
    line: Line = []
    for measure, width in widths.items():
        amount = own.amounts[measure]
        amounts = [costs.amounts[measure] for costs in everyone]
        figures = {each: f"{each:,}" if width >= ROOM_FOR_ALL_DIGITS else brief(each) for each in amounts}
        figure = figures[amount].rjust(max(map(len, figures.values())))
        length = width - len(figure) - 2
        if amount == min(amounts) < max(amounts):
            line += [Span(f"{figure}*", "good"), *bar(amount, max(amounts), length, "good"), Span(" ")]
        else:
            line += [Span(f"{figure} "), *bar(amount, max(amounts), length), Span(" ")]
    return line


def bars_of(measure: str, everyone: Sequence[Costs], width: int) -> list[Line]:
    """A line for each algorithm. Names and figures line up with those of the other measures."""
    names = max(len(costs.algorithm) for costs in everyone)
    digits = max(len(f"{amount:,}") for costs in everyone for amount in costs.amounts.values())
    most = max(costs.amounts[measure] for costs in everyone)
    lines: list[Line] = []
    for name, amounts, _ in everyone:
        figure = Span(f"  {name:<{names}}  {amounts[measure]:>{digits},}  ")
        lines.append([figure, *bar(amounts[measure], most, min(width - len(figure.text), LONGEST_BAR))])
    return lines
