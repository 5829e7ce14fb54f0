"""Every kind of drill has the answer that its card asks for. The answers are worked out in tests/oracles."""

import random
from contextlib import suppress
from functools import cache

import pytest

from tests.oracles.drills import ORACLES, TOPICS, Shown, oracle_for
from tests.oracles.notation import slips, states, typed
from tests.oracles.question import right_answers
from tutor.algorithms.syllabi import all_targets
from tutor.assessment.drills import generate
from tutor.quiz.cards import DrillCard
from tutor.text.errors import InputError

DIFFICULTIES = ("easy", "medium", "hard")
CARDS_PER_DIFFICULTY = 3
# The others are checked by the oracles of their parts, in tests/algorithms/test_exercises.py.
TARGETS = [target for target in all_targets() if target.drill.topic in TOPICS]


@cache
def drills(number):
    seeds = range(CARDS_PER_DIFFICULTY)
    return [
        DrillCard(generate(TARGETS[number], own, seed), random.Random(seed)) for own in DIFFICULTIES for seed in seeds
    ]


def wrong_answers(card, rights):
    if card.options:
        return set("abcdef"[: len(card.options)]) - set(rights)
    if rights[0] in ("yes", "no"):
        return {"yes", "no"} - set(rights)
    return slips(rights[0])


@pytest.mark.parametrize("number", range(len(TARGETS)), ids=lambda number: TARGETS[number].id)
def test_a_drill_gives_and_takes_the_right_answer_and_refuses_a_slip(number):
    for card in drills(number):
        where = f"{card.prompt} {card.facts} {card.database.written}"
        rights = right_answers(oracle_for(card.prompt)(Shown(card)))
        assert any(states(card.solution, right) for right in rights), f"{where} It is {rights}, not {card.solution}"
        for right in rights:
            assert card.judge(typed(right)).is_right, f"{where} {typed(right)} is refused"
        for wrong in wrong_answers(card, rights):
            with suppress(InputError):  # a tree that lacks an inner node is asked for again
                assert not card.judge(typed(wrong)).is_right, f"{where} {typed(wrong)} is accepted"


def test_every_oracle_is_used():
    prompts = {card.prompt for number in range(len(TARGETS)) for card in drills(number)}
    assert set(map(oracle_for, prompts)) == set(ORACLES.values())
