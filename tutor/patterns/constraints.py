"""Conditions on itemsets and on rules, and how a search can use each."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from tutor.patterns.database import Database
from tutor.patterns.itemsets import Item, Itemset, itemset
from tutor.patterns.rules import Split
from tutor.patterns.typed import ARROW, outside_quotes, parse_itemset
from tutor.text.errors import InputError
from tutor.text.numbers import decimal, read_numbers, rounded
from tutor.text.words import braces, listing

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
_MEMBERSHIP = re.compile(r"(has|lacks|not) (.+)", re.IGNORECASE)
_AND = re.compile(r"(?<=\s)and(?=\s)", re.IGNORECASE)
_OR = re.compile(r"(?<=\s)or(?=\s)", re.IGNORECASE)


class Class(Enum):
    """They overlap: min ≥ 3 is both anti-monotone and succinct."""

    ANTI_MONOTONE = "anti-monotone"
    MONOTONE = "monotone"
    SUCCINCT = "succinct"
    WEAKLY_SUCCINCT = "weakly succinct"
    CONVERTIBLE = "convertible"


class Aggregate(NamedTuple):
    """The figure of an itemset that a constraint sets a bound on."""

    name: str
    bound: Fraction
    prices: Mapping[Item, Fraction]

    def of(self, items: Sequence[Item]) -> Fraction:
        return _FIGURES[self.name]([self.prices.get(item, self.bound) for item in items])

    def in_words(self, items: Sequence[Item]) -> str:
        """Such as `sum 12`."""
        value = self.of(items)
        return f"{self.name} {rounded(value, self.bound) if self.name == 'avg' else decimal(value)}"


class Constraint(NamedTuple):
    text: str
    classes: tuple[Class, ...]
    """Every class that it is in. Convertible is listed only where it is neither anti-monotone nor monotone."""
    holds: Callable[[Sequence[Item]], bool]
    aggregate: Aggregate | None = None
    rank: Callable[[Item], Fraction | int] = lambda item: 0
    """The order in which the search adds items."""
    needed: Itemset = ()
    """The items that a set must have all of. They come first in that order."""

    @property
    def kind(self) -> Class:
        """The class whose method the search uses."""
        return Class.SUCCINCT if Class.SUCCINCT in self.classes else self.classes[0]

    @property
    def fails_for_good(self) -> bool:
        return Class.ANTI_MONOTONE in self.classes

    def can_be_mended(self, path: tuple[Item, ...]) -> bool:
        """Whether later items, in the order of `rank`, could make a set that fails meet it."""
        return self.kind is Class.MONOTONE or path == self.needed[: len(path)]


class Wanted(Enum):
    ALL = auto()
    ANY = auto()
    NONE = auto()


class Membership(NamedTuple):
    """Which of some items a set must hold."""

    wanted: Wanted
    items: Itemset

    def as_constraint(self) -> Constraint:
        items = self.items
        named = frozenset(items)
        if self.wanted is Wanted.NONE:
            return Constraint(f"lacks {listing(items)}", (Class.ANTI_MONOTONE, Class.SUCCINCT), named.isdisjoint)
        classes = (Class.MONOTONE, Class.SUCCINCT)
        if self.wanted is Wanted.ANY:
            return Constraint(
                f"has {' or '.join(items)}",
                classes,
                lambda own: not named.isdisjoint(own),
                rank=lambda item: item not in named,
            )
        places = {item: place for place, item in enumerate(items)}
        return Constraint(
            f"has {' and '.join(items)}",
            classes,
            named.issubset,
            rank=lambda item: places.get(item, len(items)),
            needed=items,
        )


def is_membership(typed: str) -> bool:
    return bool(_MEMBERSHIP.fullmatch(typed.strip()))


def parse_membership(typed: str, database: Database) -> Membership:
    """`has A, B` or `has A and B` for all, `has A or B` for any, `lacks A, B` for none. `has` may be left out."""
    text = typed.strip()
    verb = "has"
    names = text
    found = _MEMBERSHIP.fullmatch(text)
    if found and text.casefold() not in database.folded_names:
        verb = found[1].lower()
        names = found[2]
    choices = outside_quotes(_OR, _with_names_kept_whole(names, database))
    groups = [parse_itemset(",".join(outside_quotes(_AND, choice)), database) for choice in choices]
    if len(groups) == 1:
        return Membership(Wanted.ALL if verb == "has" else Wanted.NONE, groups[0])
    if verb != "has" or any(len(group) > 1 for group in groups):
        raise InputError(
            f'"{text}" can be read two ways. Write has A, B for all of them, has A or B for at least one, '
            "or lacks A, B for none. Put ; between conditions."
        )
    return Membership(Wanted.ANY, itemset(item for (item,) in groups))


def _with_names_kept_whole(text: str, database: Database) -> str:
    """Puts quotes round a name such as mac and cheese."""
    for name in sorted(database.items, key=len, reverse=True):
        if name.casefold() in text.casefold() and (_AND.search(name) or _OR.search(name)):
            whole = re.compile(rf"(?<![^\s,{{]){re.escape(name)}(?![^\s,}}])", re.IGNORECASE)
            text = ('"' + name.replace('"', '""') + '"').join(outside_quotes(whole, text))
    return text


def split_conditions(typed: str) -> list[str]:
    return [text.strip() for text in outside_quotes(re.compile(";"), typed) if text.strip()]


def parse_constraint(typed: str, database: Database, prices: Mapping[Item, Fraction]) -> Constraint:
    """`sum <= 20`, `avg(price) > 5`, `has tea` or `lacks tea`."""
    if is_membership(typed):
        return parse_membership(typed, database).as_constraint()
    text = typed.strip().replace("<=", "≤").replace(">=", "≥")
    found = _BOUND.fullmatch(text)
    if found is None:
        raise InputError(
            f'"{typed.strip()}" is not a constraint. Write {listing(list(_FIGURES))} with <= or >= and a number, '
            "as in sum <= 20; or name items, as in has A, B; has A or B; lacks A. Put ; between constraints."
        )
    name = found[1].lower()
    sign = found[2]
    (bound,), _ = read_numbers([found[3]], lambda _: f"The bound of {name}")
    if bound is None:
        raise InputError(f"{name} needs a number to be compared with.")
    unpriced = [item for item in database.items if item not in prices]
    if unpriced and name != "size":
        raise InputError(f"{name} needs the price of {listing(unpriced)}. Give rows of item,price with --prices PATH.")
    return _bounded(name, sign, bound, prices)


def _bounded(name: str, sign: str, bound: Fraction, prices: Mapping[Item, Fraction]) -> Constraint:
    aggregate = Aggregate(name, bound, prices)

    def holds(items: Sequence[Item]) -> bool:
        return bool(_TESTS[sign](aggregate.of(items), bound))

    text = f"{name} {sign} {decimal(bound)}"
    is_upper = sign in "≤<"
    if name == "avg":
        return Constraint(
            text, (Class.CONVERTIBLE,), holds, aggregate, lambda item: prices[item] if is_upper else -prices[item]
        )
    # As a set grows, its min can only fall, and the other figures can only rise.
    fails_for_good = not is_upper if name == "min" else is_upper
    direction = Class.ANTI_MONOTONE if fails_for_good else Class.MONOTONE
    if name in ("min", "max"):
        return Constraint(text, (direction, Class.SUCCINCT), holds, aggregate, lambda item: not holds([item]))
    if name == "size":
        return Constraint(text, (direction, Class.WEAKLY_SUCCINCT), holds, aggregate)
    return Constraint(text, (direction,), holds, aggregate)


def all_of(constraints: Sequence[Constraint]) -> Constraint:
    """Of anti-monotone constraints. What they ask together is anti-monotone too."""
    if len(constraints) == 1:
        return constraints[0]
    text = " and ".join(own.text for own in constraints)
    return Constraint(text, (Class.ANTI_MONOTONE,), lambda items: all(own.holds(items) for own in constraints))


class Pattern(NamedTuple):
    """`* ⇒ Fanta`. A side has exactly the items named or, with a star, at least those."""

    named: Split
    is_open: tuple[bool, bool]

    def __str__(self) -> str:
        sides = ([*items, "*"] if is_open else items for items, is_open in zip(self.named, self.is_open, strict=True))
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
