import pytest

from tutor.patterns.database import Database
from tutor.patterns.typed import parse_itemset, parse_rule
from tutor.text.errors import InputError

LETTERS = Database([["A", "B", "C", "green tea", "I1", "I2"]])


@pytest.mark.parametrize("typed", ["A,B", "{A,B}", "b a", "AB", " { b , A } ", "ba"])
def test_itemsets_as_people_type_them(typed):
    assert parse_itemset(typed, LETTERS) == ("A", "B")


def test_longer_names():
    assert parse_itemset("Green Tea, a", LETTERS) == ("A", "green tea")
    assert parse_itemset("i2i1", LETTERS) == ("I1", "I2")


def test_names_run_together_must_be_unambiguous():
    with pytest.raises(InputError, match="Put commas"):
        parse_itemset("134", Database([["1", "3", "13", "4"]]))


@pytest.mark.parametrize("typed", ["A,B->C", "{A,B} => {C}", "ab⇒c", "A B → C", "A ^ B -> C", "A&B->C", "A and B => C"])
def test_rules(typed):
    assert parse_rule(typed, LETTERS) == (("A", "B"), ("C",))


@pytest.mark.parametrize("typed", ["A", "A->", "A->A", "A->Z", "A->B->C"])
def test_bad_rules(typed):
    with pytest.raises(InputError):
        parse_rule(typed, LETTERS)


def test_a_name_may_have_a_conjunction():
    names = Database([["salt", "pepper", "salt and pepper", "M&M"]])
    assert parse_itemset("salt and pepper, M&M", names) == ("M&M", "salt and pepper")


def test_another_notation_never_takes_the_place_of_a_name():
    assert parse_itemset("score = 1-1", Database([["score=1", "score=1-1"]])) == ("score=1-1",)
