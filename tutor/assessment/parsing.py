"""Answers as people type them. What cannot be read raises `InputError`, and is never marked wrong."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from tutor.assessment.answers import COLLECTIONS
from tutor.assessment.doubts import BY_PATHS
from tutor.assessment.figures import FIGURE, Figure, parse_figure
from tutor.patterns.database import Database
from tutor.patterns.itemsets import Item, itemset
from tutor.patterns.rules import Split
from tutor.patterns.typed import (
    ARROW,
    check_run_together,
    masked,
    outside_quotes,
    parse_items,
    parse_rule,
    with_names_quoted,
)
from tutor.text.errors import LONGEST_QUOTE, InputError
from tutor.text.words import braces
from tutor.trace.asking import Form

Entries = list[tuple[Any, Figure | None]]
"""A collection as it was typed. A set that was listed in two orders is there twice."""

LONGEST_ANSWER = 2_000_000
_NOTHING = re.compile(r"none|nothing|empty|no|[-∅øØ]|\{\s*\}|\[\s*\]|\(\s*\)", re.IGNORECASE)
_COUNT = rf"\s*(?:[:=×]\s*({FIGURE})|\(\s*({FIGURE})\s*\)(?=[\s,;}}]|$))"
_BRACED = re.compile(rf"[{{\[⟨<(]([^{{}}\[\]⟨⟩<>()]*)[}}\]⟩>)](?:{_COUNT})?", re.ASCII)
_COUNTED = re.compile(rf"([^:=×()]+?){_COUNT}", re.ASCII)
_SIDE = r"\{[^{}]*\}|[^\s{};:()]+?"
_FIGURES = rf"(?::{FIGURE}\|{FIGURE}|{_COUNT})"
_LAST_FIGURES = re.compile(rf"{_FIGURES}$", re.ASCII)
_RULE = re.compile(rf"({_SIDE}){ARROW.pattern}({_SIDE})({_FIGURES})?(?=[,;]?(?:\s|$)|,\{{)", re.ASCII)
_SEPARATORS = {";": r"[;\n]", ", ": r"[,\n]", " ": r"\s+"}
"""What parts the sets of a text that has this sign, the strongest first."""
_UNIT = re.compile(r"(?<=\d) (?:transaction|basket|row|scan|candidate|comparison|count|node)s?\.?\Z", re.IGNORECASE)
_GAP = re.compile(r"[ \t\n,;.]+")
_BETWEEN_RULES = re.compile(r", (?![^{}]{0,400}\})")


def parse_answer(
    typed: str, form: Form, database: Database, size: int = 0, words: Sequence[str] = (), *, lists_rows: bool = False
) -> Any:
    """`size` is how many items each set has, if that is known. `words` are the choices for a word.

    With `lists_rows`, a path of a base that has no count stands for one row, so repeats add up.
    """
    text = "\n".join(" ".join(line.split()) for line in typed.split("\n") if line.strip())
    if not text or len(text) > LONGEST_ANSWER:
        raise InputError(f"Type {form.value}.")
    is_nothing = bool(_NOTHING.fullmatch(text)) and (text == "none" or text not in database.item_counts)
    if form in COLLECTIONS:
        check_run_together(text, database)
    match form:
        case Form.COUNT:
            return parse_figure(_UNIT.sub("", text))
        case Form.SHARE | Form.RATIO:
            return parse_figure(text)
        case Form.NUMBERS:
            return _numbers(text)
        case Form.WORD:
            return _word(text, words)
        case Form.ITEMS:
            return () if is_nothing else itemset(parse_items(_without_and(text, database.items), database))
        case Form.PATH:
            return () if is_nothing else _path(text, database)
        case Form.TIDS:
            return () if is_nothing else _tids(text, database)
        case Form.RULES:
            return [] if is_nothing else _rules(with_names_quoted(text, database), database)
    usual = with_names_quoted(_in_usual_notation(text, database), database)
    entries = [] if is_nothing else _sets(usual, database, size)
    if form is Form.BASE:
        uncounted = parse_figure("1") if lists_rows else None
        return _added_up([(items, figure or uncounted) for items, figure in entries])
    if (twice := _repeated(entries)) is not None:
        advice = BY_PATHS if form is Form.TREE else "Give each set once, in braces, with its count after a colon."
        raise InputError(f"It has {braces(twice)} more than once. {advice}")
    return entries if form is Form.TREE else [(itemset(items), figure) for items, figure in entries]


def _repeated(entries: Entries) -> Any:
    """A repeat shows a second list, a column of counts that was taken for items, or a tree drawn in another way."""
    return next((key for key, times in Counter(key for key, _ in entries).items() if times > 1), None)


def _without_and(text: str, names: Sequence[str]) -> str:
    """`A, B and C` is a list of three, unless that word is in some name."""
    if any("and" in name.casefold().split() for name in names):
        return text
    return text.replace(" and ", ", ")


def _numbers(text: str) -> tuple[int, ...]:
    labels = [int(label) for label in re.findall(r"\b(\d{1,12}) ?:", text)]
    if labels and labels != list(range(labels[0], labels[0] + len(labels))):
        raise InputError("Give the numbers in order, with none left out.")
    words = re.sub(r"\b\d{1,12} ?:", "", text).strip("[](){}").replace(",", " ").replace(";", " ").split()
    if not words or not all(re.fullmatch("[0-9]{1,12}", word) for word in words):
        raise InputError("Type whole numbers, with spaces between them.")
    return tuple(map(int, words))


def _word(text: str, words: Sequence[str]) -> str:
    matching = [word for word in words if word.startswith(text.casefold().rstrip(".)"))]
    if len(matching) != 1:
        raise InputError(f"Type {' or '.join(words)}.")
    return matching[0]


def _path(text: str, database: Database) -> tuple[Item, ...]:
    """Counts beside the items, and arrows between them, are passed over."""
    bare = ",".join(outside_quotes(re.compile(rf":\s*\d+|{ARROW.pattern}|\s>\s|\n"), text))
    return parse_items(bare if any("-" in item for item in database.items) else bare.replace("-", ","), database)


def _tids(text: str, database: Database) -> tuple[str, ...]:
    """T2 and 2 are the same, unless the data has both."""
    by_number = {re.sub(r"^[Tt](?=\d)", "", tid): tid for tid in database.tids}
    if len(by_number) == len(set(database.tids)):
        text = re.sub(r"\b[Tt]?(\d+)\b", lambda found: by_number.get(found[1], found[0]), text)
    try:
        return itemset(parse_items(_without_and(text, database.tids).replace("\n", " "), Database([database.tids])))
    except InputError as error:
        raise InputError(str(error).replace("item", "TID")) from None


def _scan(pattern: re.Pattern[str], text: str, filler: str) -> list[list[str]] | None:
    """The groups of each match, if the matches cover the text but for `filler`."""
    hidden = masked(text)
    position = 0
    matches = []
    while position < len(text):
        # Stopping at the first thing that is neither keeps a long stretch of it from being searched again and again.
        if found := pattern.match(hidden, position):
            spans = map(found.span, range(1, pattern.groups + 1))
            matches.append([text[start:end] if start >= 0 else "" for start, end in spans])
            position = found.end()
        elif hidden[position] in filler:
            gap = _GAP.match(hidden, position)
            position = gap.end() if gap else position + 1
        else:
            return None
    return matches


def _figure(*texts: str) -> Figure | None:
    return parse_figure("".join(texts)) if any(texts) else None


def _in_usual_notation(text: str, database: Database) -> str:
    """Rewrites `(fcam:2)`, `{f,c:2}`, a table with a count ending each line, and bare items among braced sets."""
    if '"' in text:
        return text
    text = re.sub(r"[(<⟨]([^(){}<>⟨⟩:]+):\s*(\d+)[)>⟩]", r"{\1}:\2", text)
    if text.count("{") > 1 and not re.sub(r"\{[^{}:]+:\s*\d+\s*\}|[\s,;.]", "", text):
        text = re.sub(r":\s*(\d+)\s*\}", r"}:\1", text)
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    rows = [re.fullmatch(r"\{?([^{}:]*[^{}:,=\s])(\})?[ \t]+(\d+)", line) for line in lines]
    if len(rows) > 1 and all(row and (row[2] or row[3] not in database.item_counts) for row in rows):
        return " ".join(f"{{{row[1]}}}:{row[3]}" for row in rows if row)
    if "{" not in text or text.count("{") != len(re.findall(r"\{[^{}]*\}", text)):
        return text
    outside = r"\{[^{}]*\}|(?<![^\s;])([^\W\d]\w*)(?![^\s;:])"
    return re.sub(outside, lambda found: f"{{{found[1]}}}" if found[1] else found[0], text)


def _sets(text: str, database: Database, size: int) -> Entries:
    groups = _scan(_BRACED, text, " \t\n,;.{}[]")
    if groups and len(groups) == 1 and not any(groups[0][1:]) and (size or ":" in masked(groups[0][0])):
        return _sets(groups[0][0], database, size)  # the braces are those of the whole answer, as in {AB, AC}
    groups = groups or _scan(_COUNTED, text, " \t\n,;.")
    if groups:
        return [(parse_items(items.strip(" \t\n,;"), database), _figure(*figure)) for items, *figure in groups]
    if re.search("[{}:]", masked(text)):
        raise InputError("Some sets have braces or a count and some do not, so it is unclear where each ends.")
    return [(items, None) for items in _bare_sets(text, database, size)]


def _bare_sets(text: str, database: Database, size: int) -> list[tuple[Item, ...]]:
    """With no braces and no counts, the separators and the size of the sets must tell where each ends."""
    faults: list[InputError] = []

    def split_at(separator: str) -> list[tuple[Item, ...]]:
        try:
            return [
                parse_items(part, database)
                for part in outside_quotes(re.compile(separator), text)
                if part.strip(" ,;\t\n")
            ]
        except InputError as error:
            faults.append(error)
            return []

    if size:
        ways = (split_at(separator) for separator in (r"[;\n]", r"[,;\n]", r"[\s;]+", r"[\s,;]+"))
        if way := next((way for way in ways if way and all(len(items) == size for items in way)), None):
            return way
        singles = split_at(r"[\s,;]+")
        if singles and all(len(items) == 1 for items in singles) and len(singles) % size == 0:
            return [sum(singles[start : start + size], ()) for start in range(0, len(singles), size)]
    elif ";" in text or not (", " in text and re.search(r",\S", text)):
        separator = next((pattern for sign, pattern in _SEPARATORS.items() if sign in text), r"[,\s]")
        if way := split_at(separator):
            return way
    if len(faults) > (2 if size else 0):
        raise faults[-1]
    raise InputError("It is unclear where each set ends. Put braces around each, as in {A,B} {A,C}.")


def _added_up(entries: Entries) -> Entries:
    """In a base, a path may be listed twice."""
    merged: dict[Any, Figure | None] = {}
    for items, figure in entries:
        key = itemset(items)
        earlier = merged.get(key)
        merged[key] = (
            parse_figure(str(earlier.value + figure.value)) if earlier and figure and earlier.is_whole else figure
        )
    return list(merged.items())


def _rules(text: str, database: Database) -> Entries:
    def each(chunk: str) -> list[tuple[str, str]]:
        """A rule, and its figures."""
        if len(outside_quotes(ARROW, chunk)) == 2:
            chunk = chunk.rstrip(" ,.")
            figures = _LAST_FIGURES.search(masked(chunk))
            return [(chunk[: figures.start()], figures[0])] if figures else [(chunk, "")]
        pieces = outside_quotes(_BETWEEN_RULES, chunk)
        if len(pieces) > 1 and all(len(outside_quotes(ARROW, piece)) == 2 for piece in pieces):
            return [rule for piece in pieces for rule in each(piece)]
        groups = _scan(_RULE, chunk, " ,.")
        if not groups:
            raise InputError(f'"{chunk.strip()[:LONGEST_QUOTE]}" is unclear. Write rules as {{A}}->{{B,C}}:75%.')
        return [(f"{left}->{right}", figures) for left, right, figures, *_ in groups]

    # With no space in it, a pair of figures is not taken for the end of its rule.
    text = re.sub(rf" ?[(\[] ?({FIGURE}) ?[,;] ?((?=[\d ]{{0,13}}[%./]|1 ?[)\]]){FIGURE}) ?[)\]]", r":\1|\2", text)
    if not any("%" in item for item in database.items):
        text = re.sub(r'(?<=[\w}"]) (\d{1,3}(?:\.\d{1,9})? ?%)', r":\1", text)
    chunks = filter(str.strip, outside_quotes(re.compile(r"[;\n]"), text))
    rules = [_with_confidence(rule, figures, database) for chunk in chunks for rule, figures in each(chunk)]
    if twice := _repeated(rules):
        raise InputError(f"It has {twice} more than once.")
    return rules


def _with_confidence(rule: str, figures: str, database: Database) -> tuple[Split, Figure | None]:
    """Only the confidence is marked, so any other figure must be right for the rule to count as read."""
    split = parse_rule(rule, database)
    if not figures:
        return split, None
    *supports, confidence = (parse_figure(text) for text in figures.strip(" :=×()").split("|"))
    count = database.count(split.items)
    if any(not support.is_count(count, len(database)) for support in supports):
        raise InputError(f"The first figure of {split} is not its support. Check it, or give the confidence alone.")
    if confidence.is_whole and 1 < confidence.value == count and not supports:
        raise InputError(f"The figure of {split} could be a count or a percentage. Give its confidence, as in 75%.")
    return split, confidence
