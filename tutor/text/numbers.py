"""A column of numbers as people write them: with decimal commas, thousands, units and gaps."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction

from tutor.text.errors import InputError

GAPS = frozenset({"", "-", "?", "na", "n/a", "nan", "null", "none"})
MOST_ZEROS = 12
"""A number with more is written with an exponent."""
ENDLESS_DIGITS = 9
"""Of decimals that never end, so many are written."""
_NUMBER = re.compile(
    r"(?P<sign>[-+−]?)(?:[$€£¥]|Rp\.?)? ?(?P<late_sign>[-−]?)(?P<digits>\d[\d.,' ]{0,24}?|[.,]\d{1,15})"
    r"(?P<exponent>[eE][-+]?\d\d?)? ?(?P<unit>K|k|M|%|[$€£¥])?",
    re.ASCII,
)
_GROUPED = {mark: re.compile(rf"[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def read_numbers(
    cells: Sequence[str], name: Callable[[int], str], usual_point: str | None = None
) -> tuple[list[Fraction | None], str]:
    """The values, with None for each gap, and their unit: K, M, % or none. `name` says which cell is at a place.

    `usual_point` is the decimal mark of the rest of the table, for a column that does not show its own.
    """
    found = {text: _NUMBER.fullmatch(text) for text in dict.fromkeys(cells) if text.casefold() not in GAPS}

    def fault(text: str, cause: str) -> InputError:
        return InputError(f'{name(cells.index(text))} is "{text}", {cause}.')

    parts = {}
    for text, number in found.items():
        if number is None:
            raise fault(text, "which is not a number")
        parts[text] = (number, re.sub("[' ]", "", number["digits"]), (number["unit"] or "").upper().strip("$€£¥"))
    unit = Counter(own for _, _, own in parts.values()).most_common(1)[0][0] if parts else ""
    point = decimal_mark(list(parts)) or usual_point
    # With nothing to go by, 2.375 is a decimal. But a column of 25.000 and 31.500 may well be thousands.
    is_round = all(re.fullmatch(r"[1-9]\d{0,2}(\.\d00)?", digits) for _, digits, _ in parts.values())
    values = {}
    for text, (number, digits, own_unit) in parts.items():
        if own_unit != unit:
            raise fault(text, f"and the others are {f'in {unit}' if unit else 'plain numbers'}")
        if point is None and ("," in digits or (is_round and "." in digits and len(parts) > 2)):
            readings = (re.sub("[.,]", "", digits), decimal(Fraction(digits.replace(",", "."))))
            raise fault(text, "which can be read two ways. Write the column's numbers as {} or as {}".format(*readings))
        plain = _plain(digits, point or ".") or _plain(digits, "," if point == "." else ".")
        if plain is None:
            raise fault(text, "which is not a number")
        amount = Fraction(plain + (number["exponent"] or ""))
        is_negative = (number["sign"] + number["late_sign"]).strip("+")
        values[text] = -amount if is_negative else amount
    return [values.get(text) for text in cells], unit


def decimal_mark(cells: Sequence[str]) -> str | None:
    """None if every mark could as well stand before thousands. Dollars and pounds have a decimal point."""
    numbers = [re.sub("[' ]", "", found["digits"]) for found in map(_NUMBER.fullmatch, cells) if found]
    for mark, other in (",.", ".,"):
        if any(_plain(digits, mark) and not _plain(digits, other) for digits in numbers):
            return mark
    return "." if any(text[0] in "$£" and is_number(text) for text in cells) else None


def in_unit(value: Fraction, own: str, unit: str) -> Fraction:
    """10K in a column of plain numbers is 10000. With no unit of its own, a number has the column's."""
    factors = {"K": 10**3, "M": 10**6}
    return value * factors[own] / factors.get(unit, 1) if own in factors else value


def _plain(digits: str, point: str) -> str | None:
    whole, _, decimals = digits.partition(point)
    thousands = "," if point == "." else "."
    whole = whole.replace(thousands, "") if _GROUPED[thousands].fullmatch(whole) else whole
    return f"{whole or 0}.{decimals or 0}" if (whole + decimals).isdigit() else None


def decimal_places(value: Fraction | int) -> int | None:
    """How many decimals it has, or None if they never end."""
    return next((n for n in range(value.denominator.bit_length()) if 10**n % value.denominator == 0), None)


def decimal(value: Fraction | int) -> str:
    """Every digit of it, so that different values never look alike. Only decimals that never end are rounded."""
    places = decimal_places(value)
    if places is None:
        return decimal(round(Fraction(value), _leading_zeros(value) + ENDLESS_DIGITS))
    digits = str(int(value * 10**places))
    significant = digits.rstrip("0")
    zeros = len(digits) - len(significant)
    if max(zeros, _leading_zeros(value)) > MOST_ZEROS:
        return f"{Decimal(f'{significant}e{zeros - places}'):e}".replace("+", "")
    return f"{Decimal(f'{digits}e-{places}'):f}"


def _leading_zeros(value: Fraction | int) -> int:
    """Those between the point and the first other digit."""
    zeros = 0
    while 0 < abs(value) * 10 ** (zeros + 1) < 1:
        zeros += 1
    return zeros


def rounded(value: Fraction | int, beside: Fraction | None = None) -> str:
    """To two decimals after any leading zeros, or to more where that keeps it on its side of the threshold `beside`."""
    if value == beside:
        return decimal(value)
    value = Fraction(value)
    places = _leading_zeros(value) + 2
    while beside is not None and (round(value, places) - beside) * (value - beside) <= 0:
        places += 1
    return decimal(round(value, places))


def with_a_decimal(count: Fraction | int) -> str:
    """A count that need not be whole, such as an expected one."""
    if count.denominator == 1:
        return f"{int(count):,}"
    return rounded(count) if count < Fraction(1, 10) else f"{float(count):,.1f}"


def json_number(value: Fraction) -> float | int:
    """A whole number that is too long for a float keeps its digits."""
    return int(value) if value.denominator == 1 and float(value) != value else float(value)
