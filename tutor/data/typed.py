"""Itemsets and rules as people type them."""

import re

from tutor.data.database import Database
from tutor.data.errors import InputError
from tutor.data.itemsets import Item, Itemset, itemset
from tutor.data.rules import Split

ARROW = re.compile(r"\s*(?:-+>|=+>|⇒|→)\s*")


def parse_itemset(typed: str, database: Database) -> Itemset:
    """`{A,B}`, `a b`, or `AB` where the items make that unambiguous."""
    known = {item.casefold() for item in database.items}
    text = typed.strip()
    if text.casefold() not in known and text[:1] + text[-1:] in ("{}", "[]", "()"):
        text = text[1:-1].strip()
    if not text:
        raise InputError("Name at least one item, as in A,B.")
    parts = [text] if text.casefold() in known else [part.strip() for part in text.split(",") if part.strip()]
    return itemset(item for part in parts for item in _items_in(part, database, known))


def parse_rule(typed: str, database: Database) -> Split:
    sides = ARROW.split(typed)
    if len(sides) != 2 or not all(side.strip() for side in sides):
        raise InputError(f'"{typed}" is not a rule. Write two sides with an arrow between them, as in A,B->C.')
    antecedent, consequent = (parse_itemset(side, database) for side in sides)
    if both := set(antecedent) & set(consequent):
        raise InputError(f"The two sides of a rule share no item, but {min(both)} is on both.")
    return Split(antecedent, consequent)


def _items_in(part: str, database: Database, known: set[str]) -> list[Item]:
    words = part.split()
    if part.casefold() not in known and all(word.casefold() in known for word in words):
        return [database.find(word) for word in words]
    ways = [] if part.casefold() in known else _spellings("".join(words), known)
    if len(ways) > 1:
        raise InputError(
            f'"{part}" could be {" or ".join(",".join(way) for way in ways)}. Put commas between the items.'
        )
    return [database.find(name) for name in (ways[0] if ways else [part])]


def _spellings(text: str, known: set[str]) -> list[list[str]]:
    """Up to two ways to read `text` as names run together."""
    ways: dict[int, list[list[str]]] = {0: [[]]}
    longest = max(map(len, known), default=0)
    for end in range(1, min(len(text), 200) + 1):
        starts = [start for start in range(max(0, end - longest), end) if text[start:end].casefold() in known]
        ways[end] = [[*way, text[start:end]] for start in starts for way in ways[start]][:2]
    return ways.get(len(text), [])
