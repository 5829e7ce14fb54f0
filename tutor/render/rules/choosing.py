"""Which rules a picture has room for. It takes the first that fit, so that it stays legible."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from tutor.patterns.itemsets import Item
from tutor.patterns.rules import Rule


class RuleTarget(NamedTuple):
    """The target of a click on a rule: its place in the list."""

    place: int


Numbered = Sequence[tuple[int, Rule]]
"""Rules, each with its place in the list."""


def fitting(rules: Numbered, most: int, *limits: tuple[Callable[[Rule], Iterable[Hashable]], int]) -> Numbered:
    """Each limit says what a rule takes up, such as its items, and how many of those there is room for."""
    chosen: list[tuple[int, Rule]] = []
    used: list[set[Hashable]] = [set() for _ in limits]
    for place, rule in rules:
        needed = [own | set(takes(rule)) for own, (takes, _) in zip(used, limits, strict=True)]
        fits = all(len(own) <= room for own, (_, room) in zip(needed, limits, strict=True))
        if len(chosen) < most and (fits or not chosen):
            chosen = [*chosen, (place, rule)]
            used = needed
    return chosen


def for_graph(rules: Numbered, arrows: int, items: int) -> Numbered:
    return fitting(rules, arrows, (lambda rule: rule.split.items, items))


def for_plane(rules: Numbered, rows: int, columns: int) -> Numbered:
    return fitting(rules, rows * columns, (lambda rule: rule.split[:1], rows), (lambda rule: rule.split[1:], columns))


def neighbours_together(rules: Numbered) -> list[Item]:
    """The items, with those that rules join next to each other."""
    groups: list[list[Item]] = []
    for _, rule in rules:
        joined = [group for group in groups if not set(group).isdisjoint(rule.split.items)]
        merged = list(dict.fromkeys(item for own in (*joined, *rule.split) for item in own))
        first = groups.index(joined[0]) if joined else len(groups)
        groups = [*groups[:first], merged, *(group for group in groups[first:] if group not in joined)]
    return [item for group in groups for item in group]
