"""Where each rule's node lies in the ring graph. A line through another rule's node would read as part of that rule."""

from cmath import rect
from collections.abc import Sequence
from functools import partial
from math import sqrt

NODE_RADIUS = 11
CLEARANCE, APART = NODE_RADIUS + 3, 3 * NODE_RADIUS
SPOTS, SWEEPS = 300, 20
GOLDEN_ANGLE = 2.39996
REACH = 0.72
"""The spots lie like a sunflower's seeds, within this share of the ring's radius."""
PULL = 0.6
"""A node would lie this share of the way from the middle to its items."""
LEFT_WEIGHT, RIGHT_WEIGHT = 3, 2
OVERLAP_COST = 3
"""Two nodes that are too close count as so many lines through a node."""


def place_rule_nodes(rules: Sequence[Sequence[Sequence[complex]]], middle: complex, radius: float) -> list[complex]:
    """A rule is the places of its left items and of its right ones. Its node takes the nearest spot that is clear."""
    spots = [middle + rect(REACH * radius * sqrt(n / SPOTS), n * GOLDEN_ANGLE) for n in range(SPOTS)]
    ends = [[*left, *right] for left, right in rules]
    wishes = [middle + PULL * (_centre(left, right) - middle) for left, right in rules]
    nodes: dict[int, complex] = {}

    def clashes(rule: int, spot: complex) -> int:
        total = 0
        for other, node in nodes.items():
            if other == rule:
                continue
            if abs(spot - node) < APART:
                total += OVERLAP_COST
            total += sum(distance(spot, node, end) < CLEARANCE for end in ends[other])
            total += sum(distance(node, spot, end) < CLEARANCE for end in ends[rule])
        return total

    # A node with no clear spot takes a poor one that it has not tried, and those that it then disturbs move on.
    untried = [sorted(spots, key=lambda spot: abs(spot - wish)) for wish in wishes]
    for _ in range(SWEEPS):
        for rule, own in enumerate(untried):
            if rule not in nodes or clashes(rule, nodes[rule]):
                clear = next((spot for spot in own if not clashes(rule, spot)), None)
                nodes[rule] = min(own, key=partial(clashes, rule)) if clear is None else clear
                own.remove(nodes[rule])
    return list(nodes.values())


def _centre(left: Sequence[complex], right: Sequence[complex]) -> complex:
    weighted = LEFT_WEIGHT * sum(left) / len(left) + RIGHT_WEIGHT * sum(right) / len(right)
    return weighted / (LEFT_WEIGHT + RIGHT_WEIGHT)


def distance(point: complex, start: complex, end: complex) -> float:
    """From a point to the line between two others."""
    along = min(max(((point - start) / (end - start)).real, 0), 1)
    return abs(point - start - along * (end - start))
