"""Where each rule's knot lies in the ring graph. A line through another rule's knot would read as part of that rule."""

from cmath import rect
from collections.abc import Sequence
from functools import partial

KNOT = 11
CLEARANCE, APART = KNOT + 3, 3 * KNOT
SPOTS, SWEEPS = 300, 20
GOLDEN_ANGLE = 2.39996


def place_knots(rules: Sequence[Sequence[Sequence[complex]]], middle: complex, radius: float) -> list[complex]:
    """A rule is the places of its left items and of its right ones. Its knot takes the nearest spot that is clear."""
    spots = [middle + rect(0.72 * radius * (n / SPOTS) ** 0.5, n * GOLDEN_ANGLE) for n in range(SPOTS)]
    ends = [[*left, *right] for left, right in rules]
    wishes = [
        middle + 0.6 * ((3 * sum(left) / len(left) + 2 * sum(right) / len(right)) / 5 - middle) for left, right in rules
    ]
    knots: dict[int, complex] = {}

    def clashes(rule: int, spot: complex) -> int:
        return sum(
            3 * (abs(spot - knot) < APART)
            + sum(distance(spot, knot, end) < CLEARANCE for end in ends[other])
            + sum(distance(knot, spot, end) < CLEARANCE for end in ends[rule])
            for other, knot in knots.items()
            if other != rule
        )

    # A knot with no clear spot takes a poor one that it has not tried, and those that it then disturbs move on.
    untried = [sorted(spots, key=lambda spot: abs(spot - wish)) for wish in wishes]
    for _ in range(SWEEPS):
        for rule, own in enumerate(untried):
            if rule not in knots or clashes(rule, knots[rule]):
                clear = next((spot for spot in own if not clashes(rule, spot)), None)
                knots[rule] = min(own, key=partial(clashes, rule)) if clear is None else clear
                own.remove(knots[rule])
    return list(knots.values())


def distance(point: complex, start: complex, end: complex) -> float:
    """From a point to the line between two others."""
    along = min(max(((point - start) / (end - start)).real, 0), 1)
    return abs(point - start - along * (end - start))
