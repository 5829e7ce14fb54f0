"""Items such as age=20-29 and A(1) can be typed with no quotes."""

import pytest

from tutor.assessment.parsing import parse_answer
from tutor.patterns.database import Database
from tutor.text.errors import InputError
from tutor.trace.asking import Form

PEOPLE = Database([["age=20-29", "cars=2", "home town=New York"], ["age=>40", "cars=20", "buys=TV"]])
WINDOWS = Database([["A(0)", "B(1)"], ["B(0)", "A(1)"]])


def read(text, form, database, size=0):
    return [(key, figure and figure.text) for key, figure in parse_answer(text, form, database, size)]


@pytest.mark.parametrize(
    "text",
    [
        "{age=20-29,cars=2}:3 {buys=TV,home town=New York}:2",
        "{age = 20-29, cars = 2}: 3, {Buys =tv, home town= new york} = 2",
        "(age=20–29 cars=2) (3); (buys=TV home town=New York) (2)",
        "age=20..29 ∧ cars=2: 3\nbuys=TV and home town=New York: 2",
        "age = 20 - 29, cars = 2  3\nbuys = TV, home town = New York  2",
        "{20-29, cars=2}:3 {TV, New York}:2",
        '{age(X, "20-29"), cars(X, 2)}:3 {buys(X, "TV"), "home town=New York"}:2',
    ],
)
def test_sets_of_predicates(text):
    expected = [(("age=20-29", "cars=2"), "3"), (("buys=TV", "home town=New York"), "2")]
    assert read(text, Form.COUNTED_SETS, PEOPLE, 2) == expected


@pytest.mark.parametrize("text", ["cars=2, cars=20", "cars = 2 cars = 20", "cars = 2\ncars = 20", "{cars=2, cars=20}"])
def test_a_value_is_not_taken_for_a_count(text):
    assert read(text, Form.COUNTED_SETS, PEOPLE, 1) == [(("cars=2",), None), (("cars=20",), None)]


@pytest.mark.parametrize(
    "text",
    [
        "age=>40, cars=2 => buys=TV: 75%; TV->cars=20",
        "age = >40 ^ cars = 2 -> buys = TV 75%\nbuys = TV -> cars = 20",
        "{age=>40,cars=2}->{buys=TV}:75% {buys=TV}->{cars=20}",
        'age(X, ">40") ∧ cars(X, "2") ⇒ buys(X, "TV") (75%); buys(X, TV) ⇒ cars(X, 20)',
    ],
)
def test_rules_of_predicates(text):
    expected = [((("age=>40", "cars=2"), ("buys=TV",)), "75%"), ((("buys=TV",), ("cars=20",)), None)]
    assert read(text, Form.RULES, PEOPLE) == expected


@pytest.mark.parametrize(
    "text", ["{A(0),B(1)}:2 {B(0),A(1)}", "(a(0), b (1)) (2) (B(0) A(1))", "{A(0)B(1)}=2, {A(1) B(0)}"]
)
def test_an_offset_is_not_taken_for_a_count(text):
    assert read(text, Form.COUNTED_SETS, WINDOWS, 2) == [(("A(0)", "B(1)"), "2"), (("A(1)", "B(0)"), None)]
    assert read("A(0) -> B(1)", Form.RULES, WINDOWS) == [((("A(0)",), ("B(1)",)), None)]
    assert parse_answer("B(1) A(0)", Form.ITEMS, WINDOWS) == ("A(0)", "B(1)")


@pytest.mark.parametrize("text", ["{age=20-30}:2", "cars=3, cars=2", "{age=TV}", "cars=2-3"])
def test_a_name_that_the_data_lacks_is_not_read_as_another(text):
    with pytest.raises(InputError):
        parse_answer(text, Form.COUNTED_SETS, PEOPLE, 1)
