"""A constraint's classes are found by trying every set of items, with prices that lie on both sides of its bound."""

from fractions import Fraction
from itertools import combinations

from tests.oracles import definitions

FIGURES = {
    "sum": sum,
    "min": min,
    "max": max,
    "range": lambda prices: max(prices) - min(prices),
    "avg": lambda prices: Fraction(sum(prices)) / len(prices),
}


def meets(text, items, prices):
    name, rest = text.split(" ", 1)
    if name == "has":
        return any(item in items for item in rest.split(" or "))
    sign, bound = rest.split()
    figure = FIGURES[name]([prices[item.casefold()] for item in items])
    return figure <= int(bound) if sign == "≤" else figure >= int(bound)


def trial(text):
    """Whether each set meets it, among items that are made to tell the classes apart."""
    if text.startswith("has"):
        prices = dict.fromkeys([*text[4:].split(" or "), "other", "another"], 1)
    else:
        bound = int(text.split()[-1])
        shares = ["1/10", "1/5", "3/5", "4/5", "1", "6/5", "3/2", "4"]
        prices = {share: bound * Fraction(share) for share in shares}
    sets = [frozenset(items) for size in (1, 2, 3) for items in combinations(prices, size)]
    return {items: meets(text, items, prices) for items in sets}


def monotonicity(given, text):
    met = trial(text)
    changes = {(met[small], met[large]) for small in met for large in met if small < large}
    if (False, True) not in changes:
        return "anti-monotone"
    return "convertible" if (True, False) in changes else "monotone"


def succinct(given, text):
    """Whether its items, each tried alone, tell if a set meets it: all of them must, or any."""
    met = trial(text)
    for combine in (all, any):
        if all(met[items] == combine(met[frozenset([item])] for item in items) for items in met):
            return "yes"
    return "no"


def cut_off(given, text):
    if monotonicity(given, text) == "monotone" and succinct(given, text) == "no":
        return {}
    items = [item for (item,) in definitions.level(given.baskets, given.min_count, 1)]
    return {pair: None for pair in combinations(items, 2) if not meets(text, pair, given.facts["prices"])}


def wanted(given, text):
    frequent = definitions.frequent_itemsets(given.baskets, given.min_count)
    return {items: count for items, count in frequent.items() if meets(text, items, given.facts["prices"])}


ORACLES = {"monotonicity": monotonicity, "succinct": succinct, "cut-off": cut_off, "wanted": wanted}
