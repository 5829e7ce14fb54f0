"""What a line of an answer file is, if it names no part: an answer, the start of something else, or a mere remark.

In doubt it is an answer, since an answer that is passed over could let a wrong file pass as correct.
"""

import re
from contextlib import suppress

from tutor.assessment.parts import AnyPart
from tutor.assessment.vocabulary import Vocabulary
from tutor.patterns.database import Database
from tutor.patterns.thresholds import MinSupport, parse_confidence
from tutor.patterns.typed import parse_items, spells_items
from tutor.text.errors import InputError, suggestion
from tutor.toolkit.base import Problem

_FIGURE = r"\d[\d.,/-]{0,12} ?%?"
# Who wrote the sheet and when, how it is numbered, and what the question gave.
_ABOUT_THE_SHEET = re.compile(
    r"\b(?:name|nama|student|author|by|lecturer|instructor|teacher) ?:(?: ?[^\W\d][\w.'-]{0,30}){1,5}(?: \d+$)?"
    rf"|\b(?:questions|exercises|problems) {_FIGURE}(?:(?: ?and | ?){_FIGURE}){{0,9}}"
    r"|\b(?:student|id|nim|npm|no|number|date|due|week|homework|hw|assignment|exercise|example|question|q|problem|task"
    r"|sheet|lab|lecture|slides?|chapter|section|part|page|step|scan|pass|round|iteration|course|class|group|semester"
    rf"|term|paper|variant|tugas|soal|figure)[ :#.=]{{0,3}}[ab]?{_FIGURE}(?: ?\(?[a-z]\))?"
    r"|\b(?:min[a-z]{0,4}[ _.-]{0,2}(?:sup|conf|count)\w{0,8}|threshold)"
    rf"(?: [a-z]{{2,9}}){{0,2}}[ :=≥>]{{0,4}}{_FIGURE}(?: ?(?:=|of|\() ?{_FIGURE}){{0,2}}"
    r"|\b\d{1,4}[-./]\d\d?[-./]\d{2,4}\b|\b\d\d? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b"
    r"|\b\d{1,9} (?:marks|points)\b|\bassociation rules?\b|\b\d-?(?=item ?set)",
    re.IGNORECASE,
)
_SIZE_OF_THE_DATA = re.compile(r"\b\d{1,9} (?:transactions|baskets|rows|scans)\b", re.IGNORECASE)
# One or more sentences that only set a task.
_TASK = re.compile(
    r"(?:[ *]{0,4}(?:\(?[a-z]\) )?(?:find|give|compute|calculate|determine|list|build|construct|draw|run|use|apply|show"
    r"|generate|mine|what|which|how)\b[^.?:=]{0,300}+[.?]\**+)++",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"^[#*\s>-]*(?:\(?\d{0,2}[a-z]\)|\(?\d{1,2}[.)](?!\d))")
_YEAR_OR_ID = re.compile(r"\b(?:(?:19|20)\d\d|\d{6,})\b")
_SIGN = re.compile(r"[{}⟨⟩∅⇒→]|[-=]>|\\(?:[Rr]ightarrow|implies)")
_TOPIC = re.compile(
    r"\b(?:(?:in)?frequent|large|item ?sets?|candidates?|pairs?|triples?|sup(?:port)?|counts?|conf(?:idence)?"
    r"|lift|rules?|tree|base|closed|maximal|buckets?|tids?|order|levels?|answer|result|[CLF]_?\d)\b",
    re.IGNORECASE,
)
_GIVEN = re.compile(r"\d|\[|\b(?:no|none|nothing|empty|same)\b", re.IGNORECASE)
_STATEMENT = re.compile(r"\b(?:is|are|was|were)\b", re.IGNORECASE)
_AMOUNT = re.compile(r"\d|\b(?:none|nothing|empty|zero|two|three|four|five|six|seven|eight|nine|ten|half)\b", re.I)
_ARTICLE = re.compile(
    r"(?:(?:^|(?<=[.!?:] ))A|\b[aI]) (?!(?:and|or|is|are|has|with|should|appears|occurs)\b)(?=\w+[a-z])"
)

_HEADING = re.compile(r"\s*(?:#{2,6} |\**(?:\(?\d{0,2}[a-z]\)|(?:step|question|problem|part|exercise) \d))", re.I)
_NEXT_PASS = re.compile(r"\b(?:scan|pass|round|iteration|level) \d")
_WORKING = re.compile(
    r"\b(?:prun|join|remov|drop|reject|discard|infrequent|not\b|final|correct|after|also|more|continu)", re.IGNORECASE
)
_SIZES = {"pairs": 2, "triples": 3}
LONGEST_LABEL = 80


def looks_like_answer(line: str, database: Database) -> bool:
    """For a line where a title may stand."""
    text = _SIZE_OF_THE_DATA.sub(" ", _without_the_sheet(line))
    mentions = _mentions(text, database)
    numbers = len(re.findall(r"\d+", text))
    if _SIGN.search(text) or mentions > 1 or numbers > 1:
        return True
    if _TOPIC.search(text) and (mentions or _GIVEN.search(text)):
        return True
    named = _mentions(re.sub(r"\b\d+\b", " ", text), database)
    return bool(named and numbers) or is_bare_answer(text.rpartition(":")[2], database)


def may_add_to_an_answer(line: str, database: Database) -> bool:
    """For a line beneath a part, where a few words such as "and also D" can change it."""
    text = _without_the_sheet(line)
    if _AMOUNT.search(text) or _mentions(text, database) or re.search(r": ?\w", text):
        return True
    if _TOPIC.search(text) and _STATEMENT.search(text):
        return True
    is_misspelt = len(text) <= LONGEST_LABEL and bool(suggestion(text.strip(" -*,;."), database.items))
    return is_misspelt or looks_like_answer(line, database)


def _without_the_sheet(line: str) -> str:
    """What is left to be an answer, without numbering, names, dates, thresholds and the task."""
    text = _ABOUT_THE_SHEET.sub(" ", _NUMBERING.sub("", line))
    if _TASK.fullmatch(text.lstrip(" .:*#)").rstrip(" ()")):
        return ""
    return text if _TOPIC.search(text) else _YEAR_OR_ID.sub(" ", text)


def is_bare_answer(text: str, database: Database) -> bool:
    """Whether it has nothing but items and numbers."""
    if text.strip().casefold() in database.folded_names:
        return True
    words = re.findall(r"\w+", text)

    def is_entry(word: str) -> bool:
        is_a_name = word.isalpha() and word.istitle() and word.casefold() not in database.folded_names  # such as Abe
        return word.isdecimal() or word == "none" or (spells_items(word, database) and not is_a_name)

    return bool(words) and all(map(is_entry, words))


def _mentions(text: str, database: Database) -> int:
    """Of items. The word "face" names none, even where a, c, e and f are items."""
    text = _ARTICLE.sub("", text)
    known = database.folded_names
    words = re.findall(r"\w+", text.replace("_", " "))
    plain = sum(
        word.casefold() in known or ((word.isupper() or not word.isalpha()) and spells_items(word, database))
        for word in words
    )
    folded = text.casefold()
    return plain + sum(name in folded for name in known if not (name.isalnum() and name.isascii()))


def is_date(line: str) -> bool:
    return bool(re.fullmatch(r"\d\d?[-./]\d\d?[-./]\d{4}|\d{4}-\d\d-\d\d", line))


def tells_of_working(line: str) -> bool:
    """As "pruned" or "not frequent" does, so that what follows is not more of the same."""
    return bool(_WORKING.search(line))


def starts_something_else(line: str, part: AnyPart, vocabulary: Vocabulary) -> bool:
    """Whether a line beneath a part shows that the part is over, as "Frequent 3-itemsets" does beneath L2."""
    label = re.split(r"[:={]", line[:LONGEST_LABEL])[0].casefold()
    symbol = re.match(r"[#* ]*+([a-z])_?(\d)\b", label)
    kind = vocabulary.kind_named(symbol[1]) if symbol else None
    if symbol and kind and kind(int(symbol[2])) != part:
        return True
    if tells_of_working(label):
        return False
    if _TASK.match(_NUMBERING.sub("", line)) and not _without_the_sheet(line):
        return True
    size = re.search(r"\b(\d).?item ?sets|\b(pairs|triples)\b", label)
    if size and part.size and part.size != int(size[1] or _SIZES[size[2]]):
        return True
    if any(kind.heading and re.search(kind.heading, label) for kind in vocabulary.known):
        return not any(pattern and re.search(pattern, label) for pattern in (part.heading, part.also_under))
    return bool(_HEADING.match(line) or _NEXT_PASS.search(label))


def restates_the_question(line: str, problem: Problem, rows: dict[str, int]) -> bool:
    """Whether it is a row of the table, or a threshold, as the question gives it. `rows` has the row of each TID."""
    found = re.fullmatch(r"[|*\s-]*+([^\s|:,;*]++)[|\s:,;=*]++(.*)", line)
    if not found:
        return False
    name = found[1]
    rest = found[2].strip("| ")
    database = problem.database
    row = rows.get(name, rows.get(name.removeprefix("T")))
    with suppress(InputError):
        if name.casefold() == "support":
            return MinSupport.parse(rest).count(len(database)) == problem.min_count
        if name.casefold() == "confidence":
            return parse_confidence(rest) == problem.min_confidence
        return row is not None and set(parse_items(rest, database)) == set(database.baskets[row])
    return False
