"""Where each rule's node lies in the ring graph. A line through another rule's node would read as part of that rule."""

from cmath import rect
from collections.abc import Sequence
from functools import partial

NODE_RADIUS = 11
CLEARANCE, APART = NODE_RADIUS + 3, 3 * NODE_RADIUS
SPOTS, SWEEPS = 300, 20
GOLDEN_ANGLE = 2.39996


def place_rule_nodes(rules: Sequence[Sequence[Sequence[complex]]], middle: complex, radius: float) -> list[complex]:
    """A rule is the places of its left items and of its right ones. Its node takes the nearest spot that is clear."""
    spots = [middle + rect(0.72 * radius * (n / SPOTS) ** 0.5, n * GOLDEN_ANGLE) for n in range(SPOTS)]
    ends = [[*left, *right] for left, right in rules]
    wishes = [
        middle + 0.6 * ((3 * sum(left) / len(left) + 2 * sum(right) / len(right)) / 5 - middle) for left, right in rules
    ]
    nodes: dict[int, complex] = {}

    def clashes(rule: int, spot: complex) -> int:
        return sum(
            3 * (abs(spot - node) < APART)
            + sum(distance(spot, node, end) < CLEARANCE for end in ends[other])
            + sum(distance(node, spot, end) < CLEARANCE for end in ends[rule])
            for other, node in nodes.items()
            if other != rule
        )

    # A node with no clear spot takes a poor one that it has not tried, and those that it then disturbs move on.
    untried = [sorted(spots, key=lambda spot: abs(spot - wish)) for wish in wishes]
    for _ in range(SWEEPS):
        for rule, own in enumerate(untried):
            if rule not in nodes or clashes(rule, nodes[rule]):
                clear = next((spot for spot in own if not clashes(rule, spot)), None)
                nodes[rule] = min(own, key=partial(clashes, rule)) if clear is None else clear
                own.remove(nodes[rule])
    return list(nodes.values())


def distance(point: complex, start: complex, end: complex) -> float:
    """From a point to the line between two others."""
    along = min(max(((point - start) / (end - start)).real, 0), 1)
    return abs(point - start - along * (end - start))
