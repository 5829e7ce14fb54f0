"""Data with far too many frequent itemsets is refused before it fills the memory."""

import random
import tracemalloc

import pytest

from tests.support import BASKET_ALGORITHMS, brute_force, run_of
from tutor.algorithms.comparison import run_alone
from tutor.patterns.database import Database
from tutor.patterns.thresholds import MinSupport
from tutor.toolkit import explosion
from tutor.toolkit.base import Problem
from tutor.trace import recorder
from tutor.trace.recorder import TooLargeError, Trace

MEGABYTE = 2**20


def items(number, group=0):
    return [f"g{group}-{place}" for place in range(number)]


EXPLODING = {
    "three long rows": [items(3_000)] * 3,
    "long new rows": [["a"]] * 4 + [items(3_000)] * 2,
    "wide groups": [items(120, group) for group in range(40)] * 2,
    "many groups": [items(14, group) for group in range(200)] * 2,
}


def memory_to_refuse(algorithm, baskets):
    tracemalloc.start()
    try:
        with pytest.raises(TooLargeError):
            run_of(algorithm, baskets, 2, "100%")
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def problem_of(baskets, min_count):
    return Problem(Database(baskets), MinSupport.parse(str(min_count)), None, {})


@pytest.mark.parametrize("algorithm", BASKET_ALGORITHMS)
@pytest.mark.parametrize("shape", EXPLODING)
def test_a_plain_explosion_is_refused_before_any_work(algorithm, shape):
    assert memory_to_refuse(algorithm, EXPLODING[shape]) < 10 * MEGABYTE


def test_compare_refuses_before_any_step_too():
    trace = Trace()
    with pytest.raises(TooLargeError):
        run_alone("eclat", problem_of(EXPLODING["many groups"], 2), trace)
    assert len(trace) == 0


@pytest.mark.parametrize("algorithm", ["fup", "partition", "sampling", "closed-maximal", "ais", "dhp"])
def test_an_explosion_that_is_not_foreseen_does_not_list_every_pair(algorithm, monkeypatch):
    monkeypatch.setattr(explosion, "ROWS_TRIED", 0)
    # The half a million pairs alone would take 30 MB.
    assert memory_to_refuse(algorithm, [items(1_000)] * 3) < 15 * MEGABYTE


def test_ais_does_not_list_every_triple(monkeypatch):
    monkeypatch.setattr(explosion, "ROWS_TRIED", 0)
    # The 11,175 pairs can be recorded. The 551,300 triples would take 40 MB more.
    assert memory_to_refuse("ais", [items(150)] * 2) < 30 * MEGABYTE


@pytest.mark.parametrize("seed", range(20))
def test_a_result_within_the_limit_is_never_refused(seed, monkeypatch):
    chance = random.Random(seed)
    baskets = [chance.sample(items(16), chance.randint(4, 10)) for _ in range(8)]
    min_count = chance.randint(1, 4)
    monkeypatch.setattr(explosion, "LONG_ROW", 1)
    monkeypatch.setattr(recorder, "STEP_LIMIT", len(brute_force(baskets, min_count)) + 1)
    explosion.refuse_explosion(problem_of(baskets, min_count), Trace())
    monkeypatch.setattr(recorder, "STEP_LIMIT", 1)
    with pytest.raises(TooLargeError):
        explosion.refuse_explosion(problem_of(baskets, min_count), Trace())
