from fractions import Fraction

import pytest

from tutor.patterns.thresholds import MinSupport, parse_confidence
from tutor.text.errors import InputError
from tutor.text.words import listing, percent


@pytest.mark.parametrize(
    ("typed", "rows", "count"),
    [
        ("2", 5, 2),
        ("40%", 5, 2),
        ("40 %", 5, 2),
        ("0.4", 5, 2),
        ("0,4", 5, 2),
        (".4", 5, 2),
        ("2/5", 5, 2),
        ("41%", 5, 3),
        ("1", 5, 1),
        ("1.0", 5, 5),
        ("0.28", 25, 7),
        ("1e-3", 9835, 10),
    ],
)
def test_minimum_support(typed, rows, count):
    assert MinSupport.parse(typed).count(rows) == count


@pytest.mark.parametrize("typed", ["0", "-1", "0%", "140%", "2.5", "many", "", "1/0", "nan", "1e999", "1,000", "²"])
def test_bad_minimum_support(typed):
    with pytest.raises(InputError, match="Minimum support"):
        MinSupport.parse(typed)


def test_a_count_above_the_rows_suggests_the_percentage():
    with pytest.raises(InputError, match="write 40%"):
        MinSupport.parse("40").count(5)


def test_echo():
    assert MinSupport.parse("0.4").echo(5) == "40% of 5 → at least 2"
    assert MinSupport.parse("2").echo(4) == "at least 2 of 4 (50%)"


@pytest.mark.parametrize(
    ("typed", "share"), [("70%", "7/10"), ("0.7", "7/10"), ("70", "7/10"), ("1", "1"), ("2/3", "2/3")]
)
def test_minimum_confidence(typed, share):
    assert parse_confidence(typed) == Fraction(share)


@pytest.mark.parametrize("typed", ["140%", "140", "-1", "3/2", "high"])
def test_bad_minimum_confidence(typed):
    with pytest.raises(InputError, match="Minimum confidence"):
        parse_confidence(typed)


def test_a_percentage_is_never_rounded_onto_a_threshold():
    assert percent(Fraction(2, 3)) == "66.7%"
    assert percent(Fraction(2, 3), beside=Fraction(667, 1000)) == "66.67%"
    assert percent(Fraction(9999, 10000)) == "99.99%"
    assert [percent(Fraction(n)) for n in (0, 1)] == ["0%", "100%"]


def test_a_long_list_says_how_much_is_left_out():
    assert listing(list("abc")) == "a, b and c"
    assert listing(list("abcdef"), room=6) == "a, b and 4 more"
