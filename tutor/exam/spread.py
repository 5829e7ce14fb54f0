"""Picks what a question with one figure for its answer is about, so that the figure differs from paper to paper.

Small tables give few different figures, and some much more often than others. So the figure is dealt first, and the
table is then made to have an itemset or a rule with it.
"""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations
from zlib import crc32

from tutor.assessment.parts import PartKind
from tutor.assessment.subjects import A_RULE
from tutor.assessment.working import Working
from tutor.patterns.database import Database
from tutor.patterns.itemsets import Itemset, without
from tutor.patterns.rules import Split

MOST_FIGURES = 10
LEAST_TABLES = 2
"""A figure that fewer of the sample tables have would take long to find."""
TURN = 2**32
GOLDEN_STEP = 2_654_435_769  # of a TURN. Numbers that rise by any fixed step land evenly all round it.

Subject = Itemset | Split


def subjects_by_figure(measure: PartKind, work: Working) -> dict[Fraction, list[Subject]]:
    """To two decimals, as an answer gives it."""
    found: dict[Fraction, list[Subject]] = {}
    for subject in _subjects(measure, work.database):
        found.setdefault(round(Fraction(measure(subject).rework(work)), 2), []).append(subject)
    return found


def _subjects(measure: PartKind, database: Database) -> Iterator[Subject]:
    """Itemsets of up to three items, or their rules with one item on the right."""
    for items in (items for size in (1, 2, 3) for items in combinations(database.items, size)):
        if measure.about is not A_RULE:
            yield items
        elif len(items) > 1 and database.count(items):
            yield from (Split(without(items, (item,)), (item,)) for item in items)


def usual_figures(measure: PartKind, samples: Iterable[Working]) -> list[Fraction]:
    tables = Counter(figure for work in samples for figure in subjects_by_figure(measure, work))
    return [figure for figure, count in tables.most_common(MOST_FIGURES) if count >= LEAST_TABLES]


def dealt_figure(figures: list[Fraction], student: str, seed: str) -> Fraction:
    """It depends on nobody else. Numbered papers still get each figure about equally often."""
    digits = "".join(re.findall("[0-9]", student))
    number = int(digits) if digits else crc32(student.encode())
    chance = random.Random(seed)
    place = (number * GOLDEN_STEP + chance.randrange(TURN)) % TURN
    return chance.sample(figures, len(figures))[place * len(figures) // TURN]


def subject_with(figure: Fraction, measure: PartKind, work: Working, chance: random.Random) -> Subject:
    """A single item's support is asked for only where no larger set has that count."""
    subjects = subjects_by_figure(measure, work)[figure]
    return chance.choice([subject for subject in subjects if len(subject) > 1] or subjects)
