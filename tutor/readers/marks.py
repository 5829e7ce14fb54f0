"""What a cell says where it is a yes, a no or a quantity."""

import re

from tutor.readers.vocabulary import word_set

MISSING = frozenset({"", "?", "-", "–", "—", "na", "n/a", "nan", "null", "none", "<na>"})
UNKNOWN = MISSING - {"none", "-"}  # "none" is a value that an attribute may well have
YES = word_set("true t yes y x × ✓ ✔ ✅ ☑ √ ● • wahr vrai verdadero ja oui sí si sim ya да 是")
NO = MISSING | word_set("false f no n ✗ ✘ ❌ falsch faux falso nein non não nao tidak нет 否")
NO_ID = word_set("- – — 〃 \" '' ditto NaN nan NA N/A n/a null NULL")
_QUANTITY = re.compile(r"\d{1,15}([.,]\d{1,20})?([eE][-+]\d\d)?")


def quantity(text: str) -> float | None:
    return float(text.replace(",", ".")) if _QUANTITY.fullmatch(text) else None


def is_marked(text: str) -> bool | None:
    """None for a cell that is neither a yes nor a no."""
    if (amount := quantity(text)) is not None:
        return amount > 0
    if text.casefold() in YES:
        return True
    return False if text.casefold() in NO else None


def is_flag(text: str) -> bool:
    return is_marked(text) is not None and quantity(text) in (None, 0, 1)


def is_padding(value: object) -> bool:
    """What a program fills a short row with: a blank, None, or a missing value of NumPy or pandas."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or str(value) in ("nan", "<NA>", "NaT")


def is_none_bought(text: str) -> bool:
    amount = quantity(text.removeprefix("-"))
    return amount is not None and (amount == 0 or text[0] == "-")
