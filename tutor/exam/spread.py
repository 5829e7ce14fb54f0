"""Picks what a question with one figure for its answer is about, so that the figure differs from paper to paper.

Small tables give few different figures, and some much more often than others. So the figure is dealt first, and the
table is then made to have an itemset or a rule with it.
"""

import random
import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations
from zlib import crc32

from tutor.patterns.database import Database
from tutor.patterns.itemsets import Itemset, without
from tutor.patterns.rules import Split

MOST_FIGURES = 10
LEAST_TABLES = 2
"""A figure that fewer of the sample tables have would take long to find."""
TURN = 2**32
GOLDEN_STEP = 2_654_435_769  # of a TURN. Numbers that rise by any fixed step land evenly all round it.

Subject = Itemset | Split


def subjects_by_figure(measure: str, database: Database) -> dict[Fraction, list[Subject]]:
    """To two decimals, as an answer gives it."""
    counts = {items: database.count(items) for size in (1, 2, 3) for items in combinations(database.items, size)}
    found: dict[Fraction, list[Subject]] = {}
    for items, count in counts.items():
        if measure == "support":
            found.setdefault(Fraction(count), []).append(items)
            continue
        for item in items if count and len(items) > 1 else ():
            split = Split(without(items, (item,)), (item,))
            figure = Fraction(count, counts[split.antecedent])
            if measure == "lift":
                figure /= Fraction(counts[split.consequent], len(database))
            found.setdefault(round(figure, 2), []).append(split)
    return found


def usual_figures(measure: str, samples: Iterable[Database]) -> list[Fraction]:
    tables = Counter(figure for database in samples for figure in subjects_by_figure(measure, database))
    return [figure for figure, count in tables.most_common(MOST_FIGURES) if count >= LEAST_TABLES]


def dealt_figure(figures: list[Fraction], student: str, seed: str) -> Fraction:
    """It depends on nobody else. Numbered papers still get each figure about equally often."""
    digits = "".join(re.findall("[0-9]", student))
    number = int(digits) if digits else crc32(student.encode())
    chance = random.Random(seed)
    place = (number * GOLDEN_STEP + chance.randrange(TURN)) % TURN
    return chance.sample(figures, len(figures))[place * len(figures) // TURN]


def subject_with(figure: Fraction, measure: str, database: Database, chance: random.Random) -> Subject:
    """A single item's support is asked for only where no larger set has that count."""
    subjects = subjects_by_figure(measure, database)[figure]
    return chance.choice([subject for subject in subjects if len(subject) > 1] or subjects)
