"""The hash function of DHP: a formula in x and y that is parsed, never executed."""

import ast
import operator
import re
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from tutor.data.errors import InputError
from tutor.data.itemsets import Item, Itemset

Arithmetic = Callable[[int, int], int]

LONGEST_FORMULA = 80
_OPERATORS: dict[type[ast.operator], Arithmetic] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_ALLOWED = "Use x, y, whole numbers, brackets and + - * // mod, as in 10*x+y."


class Formula(NamedTuple):
    text: str
    value: Arithmetic
    modulus: int | None
    """The N of a formula that was written with its own `mod N`, which is then not part of `text` or `value`."""


def parse_formula(typed: str) -> Formula:
    if len(typed) > LONGEST_FORMULA:
        raise InputError(f"A formula has at most {LONGEST_FORMULA} characters.")
    text = typed.lower().replace("mod", "%").replace("×", "*").replace("·", "*").replace("−", "-")
    text = re.sub(r"(?<=[\dxy)])\s*(?=[xy(])", "*", text)  # 10x means 10*x
    if not re.fullmatch(r"[0-9xy+\-*/%() ]+", text):
        raise InputError(_ALLOWED)
    try:
        tree = ast.parse(text, mode="eval").body
    except SyntaxError:
        raise InputError(_ALLOWED) from None
    modulus = None
    match tree:
        case ast.BinOp(left, ast.Mod(), ast.Constant(int(number))):
            tree, modulus = left, number
    value = _compile(tree)
    return Formula(ast.unparse(tree).replace(" * ", "×").replace("%", "mod"), value, modulus)


def _compile(tree: ast.expr) -> Arithmetic:
    match tree:
        case ast.Name("x"):
            return lambda x, y: x
        case ast.Name("y"):
            return lambda x, y: y
        case ast.Constant(int(number)):
            return lambda x, y: number
        case ast.UnaryOp(ast.USub(), operand):
            negated = _compile(operand)
            return lambda x, y: -negated(x, y)
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            apply, first, second = _OPERATORS[type(op)], _compile(left), _compile(right)
            return lambda x, y: apply(first(x, y), second(x, y))
    raise InputError(_ALLOWED)


def item_numbers(items: Sequence[Item]) -> dict[Item, int]:
    """The number that each name ends in, if all differ (I3 is 3); else each item's rank in name order."""
    endings = [re.search(r"(?<![0-9])[0-9]{1,15}$", item) for item in items]
    numbers = [int(ending[0]) for ending in endings if ending]
    return dict(zip(items, numbers if len(set(numbers)) == len(items) else range(1, len(items) + 1), strict=True))


class Hasher:
    """Sends an itemset to a bucket. Longer itemsets fold the formula from the left: h(h(x, y), z)."""

    def __init__(self, formula: Formula, buckets: int, numbers: dict[Item, int]) -> None:
        self.formula = formula
        self.buckets = buckets
        self.numbers = numbers

    def __str__(self) -> str:
        return f"({self.formula.text}) mod {self.buckets}"

    def bucket(self, items: Itemset) -> int:
        return reduce(self._hash, self._sorted_numbers(items))

    def arithmetic(self, items: Itemset) -> str:
        """The calculation written out, such as `(10×1 + 2) mod 7 = 12 mod 7 = 5`."""
        numbers = self._sorted_numbers(items)
        folds = []
        for x, y in zip(accumulate(numbers, self._hash), numbers[1:], strict=False):
            filled = self.formula.text.replace("x", str(x)).replace("y", str(y))
            middle = f" = {self.formula.value(x, y)} mod {self.buckets}" if len(items) == 2 else ""
            folds.append(f"({filled}) mod {self.buckets}{middle} = {self._hash(x, y)}")
        return ", then ".join(folds)

    def _sorted_numbers(self, items: Itemset) -> list[int]:
        return sorted(map(self.numbers.__getitem__, items))

    def _hash(self, x: int, y: int) -> int:
        try:
            return self.formula.value(x, y) % self.buckets
        except ZeroDivisionError:
            raise InputError(f"The hash formula {self.formula.text} divides by zero at x = {x}, y = {y}.") from None
