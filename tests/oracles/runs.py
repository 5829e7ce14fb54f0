"""The runs whose questions are checked: each lesson, each choice of its settings, and seeded random data."""

import random
from fractions import Fraction
from functools import cache

from tests.support import LESSON_IDS, lesson, run_of
from tutor.algorithms.catalog import all_algorithms
from tutor.course.request import Request
from tutor.course.run import record
from tutor.patterns.database import Database

SEEDS = range(6)
ITEMS = "ABCDEF"
TAXONOMY = {
    "A": "P",
    "B": "P",
    "C": "Q",
    "D": "Q",
    "E": "R",
    "F": "R",
    "P": "T",
    "Q": "T",
    "R": "U",
    "T": None,
    "U": None,
}
PRICES = {"a": Fraction(5), "b": Fraction(1), "c": Fraction(8), "d": Fraction(3), "e": Fraction(5), "f": Fraction(2)}

# Settings that are no choice among a few words. The seeds take these in turn.
FREE_SETTINGS = {
    "arcs": [{"widths": "2, 5"}, {"widths": "1, 10"}],
    "constraints": [
        {"where": "sum <= 10; sum >= 9; avg >= 4; avg < 5"},
        {"where": "min >= 3; min <= 2; max <= 5; max > 5"},
        {"where": "range <= 3; range >= 4; size <= 2; size >= 3; has B; lacks C"},
    ],
    "count-distribution": [{}, {"sites": "2"}, {"sites": "4"}],
    "dhp": [{}, {"hash": "x*y+x", "buckets": "5"}],
    "dic": [{}, {"block": "2"}],
    "distance-based": [{"diameter": "1, 3"}, {"diameter": "2"}],
    "fdm": [{}, {"sites": "2"}],
    "fp-growth": [{}, {}, {"order": "D,A"}],
    "fup": [{}, {"new": "2"}],
    "hash-tree": [{}, {"leaf": "1", "branches": "2"}],
    "multidimensional": [{"ranges": "x: 1-3, 4+; y: 1-9, 10+"}],
    "metarule": [{"ranges": "x: 1-3, 4+; y: 1-9, 10+"}],
    "multilevel": [{"lower": "3, 2"}, {"lower": "2", "passage": "4, 3"}],
    "partition": [{}, {"parts": "3"}],
    "redundancy": [{}, {"tolerance": "25%"}],
}


def other_choices(kind, settings):
    """Each setting changed alone."""
    return [
        {setting.key: choice}
        for setting in kind.settings
        for choice in setting.choices
        if choice != settings.get(setting.key, setting.default)
    ]


@cache
def lesson_runs(name):
    own = lesson(name)
    changes = other_choices(type(own.algorithm), own.request.settings)
    # No lesson's ids are numbers or dates, so the random data has that case.
    return [own, *(lesson(name, **change) for change in changes if change != {"positions": "ids"})]


def random_baskets(chance):
    return [chance.sample(ITEMS, chance.randint(1, 5)) for _ in range(chance.randint(6, 10))]


def random_records(chance):
    def one_record():
        buys = chance.choice(["tea", "tea", "jam"])
        return [f"x={chance.randint(1, 6)}", f"y={chance.randint(1, 19)}", f"buys={buys}"]

    return [one_record() for _ in range(14)]


def random_run(algorithm, seed):
    kind, chance = all_algorithms()[algorithm], random.Random(f"{algorithm} {seed}")
    free = FREE_SETTINGS.get(algorithm, [{}])
    settings = dict(free[seed % len(free)])
    # Counting through the choices as digits gives their combinations too.
    digits = seed
    for setting in kind.settings:
        if setting.choices:
            digits, place = divmod(digits, len(setting.choices))
            settings[setting.key] = setting.choices[place]
    if kind.layout:
        # Overlapping ranges make very many rules.
        support = "4" if algorithm == "quantitative" else "2"
        return run_of(algorithm, random_records(chance), support, "60%", **settings)

    baskets, support, facts = random_baskets(chance), chance.choice(["2", "3", "30%", "40%"]), {}
    tids = [f"T{number}" for number in range(1, len(baskets) + 1)]
    if "taxonomy" in kind.needs:
        baskets, facts = [basket[:2] for basket in baskets], {"taxonomy": TAXONOMY}
    if algorithm == "multilevel":
        support = "70%"
    if algorithm == "constraints":
        facts = {"prices": PRICES}
    if algorithm == "inter-transaction":
        baskets = [basket[:2] for basket in baskets]
        tids = [str(day) for day in sorted(chance.sample(range(11, 24), len(baskets)))]
    return record(Request(algorithm, Database(baskets, tids), "test", support, "60%", settings, None, facts))


@cache
def random_runs(algorithm):
    return [random_run(algorithm, seed) for seed in SEEDS]


def every_run():
    for name in LESSON_IDS:
        yield from lesson_runs(name)
    for algorithm in all_algorithms():
        yield from random_runs(algorithm)
