"""Conditions on mined itemsets and rules, as the command line, the explorer and the API all take them."""

import operator
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from tutor.data.constraints import parse_pattern
from tutor.data.errors import InputError
from tutor.data.itemsets import Itemset
from tutor.data.numbers import read_numbers
from tutor.data.typed import ARROW, outside_quotes, parse_itemset
from tutor.mining.arrays import Array

if TYPE_CHECKING:
    from tutor.mining.results import Results

_TESTS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
_COMPARISON = re.compile(r"([a-z][\w-]*?) *(>=|<=|>|<|==?) *(-?[\d.,][\d.,e]*%?)", re.IGNORECASE)


def passing(results: "Results[Any]", conditions: Iterable[str]) -> Array:
    passes = np.ones(len(results), bool)
    for condition in conditions:
        for term in filter(None, map(str.strip, outside_quotes(re.compile(";"), condition))):
            passes &= _meeting(results, term)
    return passes


def _meeting(results: "Results[Any]", term: str) -> Array:
    tree, catalogue = results.tree, results.tree.data.catalogue

    def holding(items: Itemset, column: Array) -> Array:
        return np.logical_and.reduce([np.ones(len(tree), bool), *map(tree.holding, items)]).take(column)  # type: ignore[no-any-return]

    is_item = term.casefold() in catalogue.folded_names
    if not is_item and (found := _COMPARISON.fullmatch(term.replace("≥", ">=").replace("≤", "<="))):
        values = results.measure(found[1])
        (bound,), unit = read_numbers([found[3]], lambda _: f"The bound of {found[1]}")
        meets: Array = _TESTS[found[2].replace("==", "=")](values, float((bound or 0) / (100 if unit else 1)))
        return meets
    if not is_item and len(sides := outside_quotes(ARROW, term)) == 2:
        if len(results.columns) == 1:
            raise InputError(f'"{term}" is about rules. Give a minimum confidence, such as -c 50%.')
        pattern = parse_pattern(" -> ".join(side.strip() or "*" for side in sides), catalogue)
        meets = np.ones(len(results), bool)
        for items, is_open, column in zip(*pattern, results.columns[1:], strict=True):
            meets &= holding(items, column) & (is_open or tree.lengths(column) == len(items))
        return meets
    verb, _, rest = term.partition(" ")
    if is_item or verb.lower() not in ("has", "lacks", "not"):
        verb, rest = "has", term
    items = parse_itemset(rest, catalogue)
    if verb.lower() == "has":
        return holding(items, results.columns[0])
    return ~np.logical_or.reduce([holding((item,), results.columns[0]) for item in items])  # type: ignore[no-any-return]
