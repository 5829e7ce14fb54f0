"""Finds names such as age=20-29 and A(1) in typed text, where their signs could be taken for counts or brackets."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tutor.patterns.itemsets import Item
from tutor.text.numbers import is_number

_COMPOUND = re.compile(r".=|.\(.*\)$")
_DASH = re.compile(r"(?:(?<=\d)|(?<=\d[KkMm])) ?(?:[-–]|\.\.) ?(?=\d)")
# What is in quotes, a word or a range, an arrow, or any other sign.
_TOKEN = re.compile(rf'"[^"]*"|\w+(?:(?:[.-]|{_DASH.pattern})\w+)*|-{{1,9}}>|[\S\n]')

Spelling = tuple[str, ...]
"""The tokens of a name, whatever its letter case, spaces and dashes."""


def _spelling(text: str) -> Spelling:
    return tuple(_DASH.sub("-", token.casefold()) for token in _TOKEN.findall(text))


def _other_notations(item: Item) -> Iterator[str]:
    """30K-50K for 30-50K, 7-7 for 7, and A[1] or A1 for A(1)."""
    name, _, value = item.partition("=")
    if ends := re.fullmatch(r"([\d.]+)-([\d.]+)([KM%])", value):
        with_both_units = f"{ends[1]}{ends[3]}-{ends[2]}{ends[3]}"
        yield with_both_units
        yield f"{name}={with_both_units}"
    elif is_number(value):
        yield f"{name}={value}-{value}"
    elif tagged := re.fullmatch(r"(.+)\((\d+)\)", item):
        yield f"{tagged[1]}[{tagged[2]}]"
        if tagged[1][-1].isalpha():
            yield tagged[1] + tagged[2]


class CompoundNames:
    def __init__(self, items: Sequence[Item]) -> None:
        """In a table of attributes, a value that only one attribute has stands for its item, as on the screen."""
        compounds = list(filter(_COMPOUND.search, items))
        meanings: dict[Spelling, set[Item]] = defaultdict(set)
        other_meanings: dict[Spelling, set[Item]] = defaultdict(set)
        for item in compounds:
            meanings[_spelling(item)].add(item)
            if len(compounds) == len(items):
                value = item.partition("=")[2]
                if re.search(r"\w", value) and not is_number(value):
                    meanings[_spelling(value)].add(item)
                for notation in _other_notations(item):
                    other_meanings[_spelling(notation)].add(item)
        meanings = other_meanings | meanings
        self._items = {spelling: alike.pop() for spelling, alike in meanings.items() if len(alike) == 1}
        self._lengths = sorted(set(map(len, self._items)), reverse=True)

    def found_in(self, text: str) -> Iterator[tuple[int, int, Item]]:
        """Where each starts and ends, outside quotes."""
        if not self._items:
            return
        tokens = list(_TOKEN.finditer(text))
        words = _spelling(text)
        place = 0
        while place < len(words):
            spellings = (words[place : place + length] for length in self._lengths)
            spelling = next((own for own in spellings if own in self._items), None)
            is_a_value = place > 0 and words[place - 1] in ("=", ":")  # of an unknown name, or a figure
            if spelling is None or is_a_value:
                place += 1
            else:
                yield tokens[place].start(), tokens[place + len(spelling) - 1].end(), self._items[spelling]
                place += len(spelling)
