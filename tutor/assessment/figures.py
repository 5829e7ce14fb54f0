"""Numbers as students write them."""

import re
from fractions import Fraction
from math import floor
from typing import NamedTuple

from tutor.text.errors import LONGEST_QUOTE, InputError

FIGURE = r"(?:\d{1,12}\s*/\s*\d{1,12}|\d{0,12}\.\d{1,12}\s*%?|\d{1,12}\s*%?)"

# A figure that words or a comparison follow, as in "75%, lift = 1.2" or "75% >= 70%".
_FINISHED = re.compile(rf"{FIGURE}\s*(?:[,;]\s|[<>≥≤]|\(?(?!x\b)[^\W\d])", re.ASCII)


class Figure(NamedTuple):
    value: Fraction
    places: int | None
    """How many decimals it was given to, or None for an exact fraction."""
    is_whole: bool
    text: str

    def is_near(self, exact: Fraction) -> bool:
        """Equal, or rounded or cut off at two decimals or more: 2/3 may be 0.67, 66.7% or 66.6%, but not 0.7."""
        if self.places is None or self.places < 2:
            return self.value == exact
        scale = 10**self.places
        return self.value * scale in (floor(exact * scale), floor(exact * scale + Fraction(1, 2)))

    def as_share(self) -> "Figure":
        """A bare number above 1 is a percentage."""
        if self.value > 1 and self.places is not None and "%" not in self.text:
            return Figure(self.value / 100, self.places + 2, False, self.text)
        return self._replace(is_whole=False)

    def is_share(self, exact: Fraction) -> bool:
        return self.as_share().is_near(exact)

    def as_count(self, transactions: int) -> int:
        return int(self.value) if self.is_whole else round(self.as_share().value * transactions)

    def is_count(self, exact: int, transactions: int) -> bool:
        """A support may be given as a share. So is a whole number that is too large for a count."""
        if self.value == exact and (self.is_whole or (exact > 1 and "%" not in self.text)):
            return True
        may_be_share = not self.is_whole or self.value > transactions
        return may_be_share and self.is_share(Fraction(exact, transactions))


def parse_figure(typed: str) -> Figure:
    """Of a sum such as `2/3 = 67%`, the last part counts."""
    *working, last = (piece.strip() for piece in re.split("[=≈]", typed))
    if any("\n" in piece or _FINISHED.match(piece) for piece in working):
        raise InputError("It has more than one figure, and it is unclear which is the answer.")
    text = re.sub(r"(?<=\d),(?=\d)", ".", last.rstrip("."))
    if not re.fullmatch(FIGURE, text, re.ASCII) or re.search(r"/\s*0+$", text):
        one_line = " ".join(typed.split())
        raise InputError(f'"{one_line[:LONGEST_QUOTE]}" is not a number, a fraction or a percentage.')
    digits = "".join(text.removesuffix("%").split())
    places = None if "/" in text else len(digits.partition(".")[2])
    if text.endswith("%"):
        return Figure(Fraction(digits) / 100, None if places is None else places + 2, False, text)
    return Figure(Fraction(digits), places, text.isdigit(), text)
