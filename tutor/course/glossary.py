"""The course's terms, each with its meaning."""

import re
import tomllib
from functools import cache

from tutor.course.lesson import LESSONS


@cache
def glossary() -> dict[str, str]:
    terms: dict[str, str] = tomllib.loads((LESSONS / "glossary.toml").read_text(encoding="utf-8"))
    return dict(sorted(terms.items(), key=lambda entry: entry[0].casefold()))


def look_up(typed: str, context: str = "") -> list[str]:
    """The terms that have the typed text, and then those whose meaning has it. With none, those of `context` first."""
    text = typed.strip().casefold()
    if not text:
        return sorted(glossary(), key=lambda term: not re.search(rf"\b{re.escape(term)}s?\b", context, re.IGNORECASE))
    found = [term for term, meaning in glossary().items() if text in f"{term} {meaning}".casefold()]
    return sorted(found, key=lambda term: (not term.casefold().startswith(text), text not in term.casefold()))
