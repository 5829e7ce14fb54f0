"""What a part can be about, such as a level or a rule, and how that is typed after its name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tutor.assessment.answers import written
from tutor.assessment.parsing import parse_answer
from tutor.patterns.database import Database
from tutor.patterns.itemsets import Item, Itemset
from tutor.patterns.rules import Split
from tutor.patterns.typed import parse_itemset, parse_question, parse_rule, quoted
from tutor.text.errors import InputError
from tutor.trace.asking import Form

# After a name, one of these starts the answer: "L2:", "L2 =", "L2. ", "L2 {A,B}".
END_OF_NAME = r"\**+(?:\s*[:=]|\.\s|\s(?=\{))"
_NUMBER = rf"[ _]?([1-9]\d?){END_OF_NAME}"
UP_TO_A_COLON = r'(?: of)?(?=[ {(])\s*+((?:"[^"]*"|[^:"])++):'


class About(NamedTuple):
    pattern: str
    """Of all that stands between the name and the answer. Its one group is the subject."""
    read: Callable[[str, Database], Any]
    """Raises `InputError` for what it cannot read."""
    write: Callable[[Any], str] = str
    level: Callable[[Any], int] | None = None
    """If the subject names a level k. Such parts are worked out a level at a time, and their sets have k items."""


def _one_item(text: str, database: Database) -> Item:
    items = parse_itemset(text, database)
    if len(items) > 1:
        raise InputError("This part can be checked only for a single item.")
    return items[0]


def _one_tid(text: str, database: Database) -> str:
    tids = parse_answer(text, Form.TIDS, database)
    if len(tids) != 1:
        raise InputError("Name one transaction, by its TID.")
    return str(tids[0])


def _written(subject: Itemset | Split) -> str:
    return written({subject: None}, Form.RULES if isinstance(subject, Split) else Form.SETS)


NOTHING = About(rf"()(?: itemsets| sets| rules)?{END_OF_NAME}", lambda text, database: None)
NUMBER = About(_NUMBER, lambda text, database: int(text))
LEVEL = NUMBER._replace(level=int)
AN_ITEM = About(UP_TO_A_COLON, _one_item, quoted)
AN_ITEMSET = About(UP_TO_A_COLON, parse_itemset, _written)
A_RULE = About(UP_TO_A_COLON, parse_rule, _written)
AN_ITEMSET_OR_RULE = About(UP_TO_A_COLON, parse_question, _written)
A_TRANSACTION = About(UP_TO_A_COLON, _one_tid, quoted)
A_NAME = About(UP_TO_A_COLON, lambda text, database: text.strip().strip('"'), quoted)
"""Such as that of an attribute. The part itself must look it up."""
