"""Conditions on itemsets and on rules, and how a search can use each."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from tutor.data.database import Database
from tutor.data.errors import InputError
from tutor.data.itemsets import Item, Itemset
from tutor.data.numbers import decimal, read_numbers, rounded
from tutor.data.rules import Split
from tutor.data.typed import ARROW, outside_quotes, parse_itemset
from tutor.data.words import braces, listing

_FIGURES: dict[str, Callable[[Sequence[Fraction]], Fraction]] = {
    "sum": lambda prices: sum(prices, Fraction()),
    "min": min,
    "max": max,
    "avg": lambda prices: sum(prices, Fraction()) / len(prices),
    "range": lambda prices: max(prices) - min(prices),
    "size": lambda prices: Fraction(len(prices)),
}
_TESTS = {"≤": operator.le, "<": operator.lt, "≥": operator.ge, ">": operator.gt}
_BOUND = re.compile(rf"({'|'.join(_FIGURES)}) *(?:\([^()]*\))? *([≤<≥>]) *(.+)", re.IGNORECASE)


class Class(Enum):
    ANTI_MONOTONE = "anti-monotone"
    MONOTONE = "monotone"
    SUCCINCT = "succinct"
    CONVERTIBLE = "convertible"


class Constraint(NamedTuple):
    text: str
    kind: Class
    holds: Callable[[Sequence[Item]], bool]
    figure: Callable[[Sequence[Item]], str]
    """What it looks at in an itemset, such as `sum 12`."""
    fails_for_good: bool
    """Whether every superset of a set that fails it fails too."""
    rank: Callable[[Item], Fraction | int] = lambda item: 0
    """An order of the items in which a set that fails cannot be mended by adding later ones."""


def parse_constraint(typed: str, database: Database, prices: Mapping[Item, Fraction]) -> Constraint:
    """`sum <= 20`, `avg(price) > 5`, `has tea` or `lacks tea`."""
    text = typed.strip().replace("<=", "≤").replace(">=", "≥")
    if found := re.fullmatch("(has|lacks) +(.+)", text, re.IGNORECASE):
        items = parse_itemset(found[2], database)
        return holding_any(items) if found[1].lower() == "has" else _lacking(items)
    found = _BOUND.fullmatch(text)
    if found is None:
        raise InputError(
            f'"{typed.strip()}" is not a constraint. Write {listing(list(_FIGURES))} with <= or >= and a number, '
            "as in sum <= 20; or has ITEM; or lacks ITEM. Put ; between constraints."
        )
    name, sign = found[1].lower(), found[2]
    (bound,), _ = read_numbers([found[3]], lambda _: f"The bound of {name}")
    if bound is None:
        raise InputError(f"{name} needs a number to be compared with.")
    if name != "size" and (unpriced := [item for item in database.items if item not in prices]):
        raise InputError(f"{name} needs the price of {listing(unpriced)}. Give rows of item,price with --prices PATH.")
    return _bounded(name, sign, bound, prices)


def _bounded(name: str, sign: str, bound: Fraction, prices: Mapping[Item, Fraction]) -> Constraint:
    def value(items: Sequence[Item]) -> Fraction:
        return _FIGURES[name]([prices.get(item, bound) for item in items])

    def holds(items: Sequence[Item]) -> bool:
        return bool(_TESTS[sign](value(items), bound))

    is_upper = sign in "≤<"
    constraint = Constraint(
        f"{name} {sign} {decimal(bound)}",
        Class.ANTI_MONOTONE if is_upper else Class.MONOTONE,
        holds,
        lambda items: f"{name} {rounded(value(items), bound)}",
        fails_for_good=is_upper != (name == "min"),
    )
    if name == "avg":
        return constraint._replace(
            kind=Class.CONVERTIBLE, fails_for_good=False, rank=lambda item: prices[item] * (1 if is_upper else -1)
        )
    if name in ("min", "max"):
        return constraint._replace(kind=Class.SUCCINCT, rank=lambda item: not holds([item]))
    return constraint


def holding_any(wanted: Itemset) -> Constraint:
    def holds(items: Sequence[Item]) -> bool:
        return any(item in wanted for item in items)

    text = f"has {' or '.join(wanted)}"
    return Constraint(text, Class.SUCCINCT, holds, lambda _: "", False, lambda item: item not in wanted)


def _lacking(unwanted: Itemset) -> Constraint:
    text = f"lacks {listing(unwanted)}"
    return Constraint(text, Class.SUCCINCT, lambda items: not set(items) & set(unwanted), lambda _: "", True)


class Pattern(NamedTuple):
    """`* ⇒ Fanta`. A side has exactly the items named or, with a star, at least those."""

    named: Split
    is_open: tuple[bool, bool]

    def __str__(self) -> str:
        sides = ([*items, *"*" * is_open] for items, is_open in zip(self.named, self.is_open, strict=True))
        return " ⇒ ".join(braces(side)[1:-1] for side in sides)

    def matches(self, split: Split) -> bool:
        sides = zip(self.named, self.is_open, split, strict=True)
        return all(set(named) <= set(side) if is_open else named == side for named, is_open, side in sides)


def parse_pattern(typed: str, database: Database) -> Pattern:
    sides = outside_quotes(ARROW, typed.strip())
    if len(sides) != 2 or not all(sides):
        raise InputError(f'"{typed.strip()}" is not a pattern of rules. Write * -> A, or A -> *, or A, * -> *.')
    bare = [re.sub(r"(^|,)\s*\*\s*(?=,|$)", "", side).strip(" ,") for side in sides]
    named = Split(*(parse_itemset(side, database) if side else () for side in bare))
    return Pattern(named, (bare[0] != sides[0].strip(" ,"), bare[1] != sides[1].strip(" ,")))
