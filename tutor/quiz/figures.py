"""Numbers as students write them."""

import re
from fractions import Fraction
from math import floor
from typing import NamedTuple

from tutor.data.errors import InputError

FIGURE = r"(?:\d{1,12}\s*/\s*\d{1,12}|\d{0,12}\.\d{1,12}\s*%?|\d{1,12}\s*%?)"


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

    def is_share(self, exact: Fraction) -> bool:
        """A bare number above 1 is a percentage."""
        if self.value > 1 and self.places is not None and "%" not in self.text:
            return self._replace(value=self.value / 100, places=self.places + 2).is_near(exact)
        return self.is_near(exact)

    def is_count(self, exact: int, transactions: int) -> bool:
        """A support may be given as a share."""
        return self.value == exact if self.is_whole else self.is_near(Fraction(exact, transactions))


def parse_figure(typed: str) -> Figure:
    """Of a sum such as `2/3 = 67%`, the last part counts."""
    text = re.sub(r"(?<=\d),(?=\d)", ".", re.split("[=≈]", typed)[-1].strip().rstrip("."))
    if not re.fullmatch(FIGURE, text, re.ASCII) or re.search(r"/\s*0+$", text):
        raise InputError(f'"{typed.strip()}" is not a number, a fraction or a percentage.')
    digits, is_percent = "".join(text.removesuffix("%").split()), text.endswith("%")
    places = None if "/" in text else len(digits.partition(".")[2]) + 2 * is_percent
    return Figure(Fraction(digits) / (100 if is_percent else 1), places, text.isdigit(), text)
