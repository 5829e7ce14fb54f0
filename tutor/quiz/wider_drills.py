"""The problems that need more than baskets: a hierarchy, a column of numbers, or prices."""

import random
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from tutor.course.request import Request
from tutor.patterns.database import Database
from tutor.patterns.rules import Split
from tutor.text.words import listing


class Setup(NamedTuple):
    request: Request
    subject: Any
    given: str


def _with_hierarchy(request: Request, chance: random.Random) -> tuple[Request, list[str], str]:
    items = request.database.items
    children = sorted(chance.sample(items, min(chance.choice((2, 3)), len(items) - 1)))
    parents = {item: "P" if item in children else None for item in (*items, "P")}
    return replace(request, facts={"taxonomy": parents}), children, f"P is the parent of {listing(children)}."


def _parent(request: Request, chance: random.Random) -> Setup:
    request, _, given = _with_hierarchy(request, chance)
    return Setup(request, "P", given)


def _expected(request: Request, chance: random.Random) -> Setup:
    request, children, given = _with_hierarchy(request, chance)
    other = chance.choice([item for item in request.database.items if item not in children])
    split = Split((chance.choice(children),), (other,))
    is_frequent = request.database.count(split.items) >= 2
    return Setup(
        replace(request, min_support="2", min_confidence="0"),
        split if is_frequent else (),
        f"{given} Take the rule {Split(tuple('P'), (other,))}.",
    )


def _bins(request: Request, chance: random.Random) -> Setup:
    """The least value is in the first of three bins of 10 and the greatest in the last, and none is on a border."""
    size = 6 if len(request.database) < 8 else 9
    inner = [value for value in range(3, 28) if value % 10]
    values = [chance.choice((1, 2)), *chance.sample(inner, size - 2), chance.choice((28, 29))]
    database = Database([[f"price={value}"] for value in chance.sample(values, size)])
    request = replace(request, database=database, settings={"width": "10", "depth": str(size // 3)})
    return Setup(request, chance.choice(("equi-width", "equi-depth")), "Cut the prices, from 0 to 30, into three bins.")


def _wanted(request: Request, chance: random.Random) -> Setup:
    prices = dict(zip(request.database.items, chance.sample(range(1, 10), 9), strict=False))
    facts = {"prices": {item.casefold(): Fraction(price) for item, price in prices.items()}}
    where = f"sum ≥ {chance.randint(6, 9)}"
    given = f"Prices: {', '.join(f'{item} {price}' for item, price in prices.items())}."
    return Setup(replace(request, facts=facts, settings={"where": where}), where, given)


SETUPS: dict[str, Callable[[Request, random.Random], Setup]] = {
    "parent": _parent,
    "expected": _expected,
    "bins": _bins,
    "wanted": _wanted,
}
