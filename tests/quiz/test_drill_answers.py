"""Every kind of drill has the answer that its card asks for. The answers are worked out in tests/oracles."""

import re
from contextlib import suppress
from functools import cache
from itertools import islice

import pytest

from tests.oracles.drills import ORACLES, Shown, oracle_for
from tests.oracles.notation import slips, states, typed
from tests.oracles.question import right_answers
from tutor.quiz.cards import cards
from tutor.quiz.kinds import KINDS, TOPICS
from tutor.text.errors import InputError

DIFFICULTIES = ("easy", "medium", "hard")
CARDS_PER_KIND = 4


@cache
def drills(topic):
    """A topic may share its name with a lesson, whose concept questions have no data and are left out."""
    wanted = CARDS_PER_KIND * sum(kind.topic == topic for kind in KINDS.values())
    supplies = (filter(lambda card: card.database, cards(topic, difficulty, 1)) for difficulty in DIFFICULTIES)
    return [card for supply in supplies for card in islice(supply, wanted)]


def wrong_answers(card, rights):
    if card.options:
        return set("abcdef"[: len(card.options)]) - set(rights)
    if rights[0] in ("yes", "no"):
        return {"yes", "no"} - set(rights)
    return slips(rights[0])


@pytest.mark.parametrize("topic", TOPICS)
def test_a_drill_gives_and_takes_the_right_answer_and_refuses_a_slip(topic):
    for card in drills(topic):
        where = f"{card.prompt} {card.facts} {card.database.written}"
        rights = right_answers(oracle_for(card.prompt)(Shown(card)))
        assert any(states(card.solution, right) for right in rights), f"{where} It is {rights}, not {card.solution}"
        for right in rights:
            assert card.judge(typed(right)).is_right, f"{where} {typed(right)} is refused"
        for wrong in wrong_answers(card, rights):
            with suppress(InputError):  # a tree that lacks an inner node is asked for again
                assert not card.judge(typed(wrong)).is_right, f"{where} {typed(wrong)} is accepted"


def test_every_kind_of_drill_is_checked_and_every_oracle_is_used():
    prompts = {card.prompt for topic in TOPICS for card in drills(topic)}
    patterns = {name: ".+".join(map(re.escape, kind.prompt.split("{}"))) for name, kind in KINDS.items()}
    assert [name for name in KINDS if not any(re.fullmatch(patterns[name], prompt) for prompt in prompts)] == []
    assert set(map(oracle_for, prompts)) == set(ORACLES.values())
