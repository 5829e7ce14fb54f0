"""The parts of a worked solution, such as L2 or the base of an item."""

import re
from typing import Any, NamedTuple

from tutor.assessment.answers import written
from tutor.patterns.database import Database
from tutor.patterns.rules import Split
from tutor.patterns.typed import parse_itemset, parse_question, parse_rule, quoted
from tutor.text.errors import InputError
from tutor.trace.asking import Form

# In the order in which they are worked out. C and L take turns by level.
FORMS = {
    "buckets": Form.NUMBERS,
    "C": Form.COUNTED_SETS,
    "L": Form.COUNTED_SETS,
    "order": Form.PATH,
    "tree": Form.TREE,
    "base": Form.BASE,
    "tids": Form.TIDS,
    "FP": Form.COUNTED_SETS,
    "frequent": Form.COUNTED_SETS,
    "closed": Form.COUNTED_SETS,
    "maximal": Form.COUNTED_SETS,
    "support": Form.COUNT,
    "confidence": Form.SHARE,
    "rules": Form.RULES,
    "misleading": Form.RULES,
    "lift": Form.RATIO,
    "useful": Form.WORD,
    "meaning": Form.WORD,
    "parent": Form.COUNT,
    "expected": Form.SHARE,
    "bins": Form.NUMBERS,
    "wanted": Form.COUNTED_SETS,
}
_PLAIN = "buckets|order|tree|frequent|closed|maximal|rules|misleading"
LABEL = r"[\s*-]*+(?:\(?\d?([a-z])[.)]\**+(?:\s+|$))?\**+"
"""What may stand before a part's name: a bullet, or a label such as (a)."""
NAME = re.compile(
    rf"{LABEL}(?:(?:(C|L|F|FP)[ _]?([1-9]\d?)|(?:strong |fp-)?({_PLAIN})(?: itemsets| sets| rules)?)"
    r"\**+(?:\s*[:=]|\.\s|\s(?=\{))"
    r'|(base|tids|support|confidence|lift)(?: of)?(?=[ {(])\s*+((?:"[^"]*"|[^:"])++):)\**',
    re.IGNORECASE,
)


class Part(NamedTuple):
    kind: str
    subject: Any = None
    """A level, an item, an itemset or a rule, as the kind needs."""

    @property
    def form(self) -> Form:
        return FORMS[self.kind]

    @property
    def size(self) -> int:
        return int(self.subject) if self.kind in ("C", "L") else 0

    @property
    def turn(self) -> tuple[int, int, int]:
        """A sort key: a part comes after those that it is worked out from."""
        rank = list(FORMS).index("C" if self.kind == "L" else self.kind)
        return rank, len(self.subject) if self.kind == "tids" else self.size, self.kind == "L"

    def __str__(self) -> str:
        if self.subject is None or isinstance(self.subject, int):
            return f"{self.kind}{self.subject or ''}"
        if isinstance(self.subject, str):
            return f"{self.kind} {quoted(self.subject)}"
        return (
            f"{self.kind} {written({self.subject: None}, Form.RULES if isinstance(self.subject, Split) else Form.SETS)}"
        )


def part_named(found: re.Match[str], database: Database) -> Part:
    _, letter, level, plain, kind, subject = found.groups()
    if letter:
        return Part("L" if letter.upper() == "F" else letter.upper(), int(level))
    if plain:
        return Part(plain.lower())
    kind = kind.lower()
    if kind != "base":
        parse = {"tids": parse_itemset, "support": parse_question}.get(kind, parse_rule)
        return Part(kind, parse(subject, database))
    items = parse_itemset(subject, database)
    if len(items) > 1:
        raise InputError("Only the base of a single item can be checked.")
    return Part(kind, items[0])
