import json

import pytest

from tests.support import errata, events_of, lesson, panel, run_of
from tutor.algorithms.dhp.hashing import item_numbers, parse_formula
from tutor.text.errors import InputError


def test_slide_a14():
    run = lesson("dhp")
    assert run.algorithm.work()["buckets"] == [2, 2, 4, 2, 2, 4, 4]
    assert [str(load) for load in panel(run, "H2 buckets").values()] == [
        "{I1,I4} {I3,I5}",
        "{I1,I5}×2",
        "{I2,I3}×4",
        "{I2,I4}×2",
        "{I2,I5}×2",
        "{I1,I2}×4",
        "{I1,I3}×4",
    ]
    assert events_of(run, "BucketsTested")[0].failed == [0, 1, 3, 4]
    assert list(errata(run)) == [("HashScanEnded", "scan 1")]


def test_a_passing_bucket_proves_nothing():
    run = lesson("dhp", "2")
    assert events_of(run, "BucketsTested")[0].failed == []
    assert not {("I1", "I4"), ("I3", "I5")} & set(run.itemsets)


def test_shows_the_arithmetic():
    assert "(10×1 + 2) mod 7 = 12 mod 7 = 5" in events_of(lesson("dhp"), "Hashed")[0].narrate()


def test_failing_buckets_remove_candidates_before_the_scan():
    run = lesson("dhp", "2", buckets="100")
    counted = ["".join(row["items"]) for row in run.algorithm.work()["candidates"]["2"]]
    assert counted == ["I1I2", "I1I3", "I1I5", "I2I3", "I2I4", "I2I5"]
    assert lesson("dhp").trace.costs["scans"].latest == 2


def test_trimming_leaves_only_what_can_make_a_triple():
    rows = panel(lesson("dhp"), "D, trimmed")
    assert {row + 1: rows[row] for row in rows.unmarked()} == {8: ("I1", "I2", "I3"), 9: ("I1", "I2", "I3")}


@pytest.mark.parametrize(
    "formula",
    [
        "10*x+y",
        "10x + y",
        "(10X + y) mod 7",
        "y + x×10",
        "(x*10+y)%7",
        "h(x, y) = ((order of x) × 10 + (order of y)) mod 7",
        "h({x y}) = order(x)*10 + order(y) mod 7",
        "h(q, p) = [10q + p] modulo 7",
    ],
)
def test_formulas_as_people_write_them(formula):
    assert lesson("dhp", hash=formula).algorithm.work()["buckets"] == [2, 2, 4, 2, 2, 4, 4]


@pytest.mark.parametrize(
    "formula",
    ["x+y mod 9", "x + y % 9", "(x+y) mod 9", "(x+y mod 9)", "x+y (mod 9)", "h(x,y) = x+y mod 9", "i+j mod 9"],
)
@pytest.mark.parametrize("buckets", [{}, {"buckets": "9"}])
def test_a_closing_mod_takes_the_whole_formula(formula, buckets):
    run = run_of("dhp", [["4", "7", "8"]], 1, hash=formula, **buckets)
    assert run.algorithm.work()["buckets"] == [0, 0, 1, 1, 0, 0, 1, 0, 0]  # 11, 12 and 15, mod 9
    assert "bucket (x + y) mod 9," in events_of(run, "HashTableMade")[0].narrate()
    assert "(4 + 7) mod 9 = 11 mod 9 = 2" in events_of(run, "Hashed")[0].narrate()


@pytest.mark.parametrize("formula", ["(x*y) % 11", "xy mod 11", "i × j mod 11", "h(a, b) = a·b mod 11"])
def test_the_exercise_of_mining_of_massive_datasets(formula, cli, file):
    baskets = ["123", "234", "345", "456", "135", "246", "134", "245", "356", "124", "235", "346"]
    path = file("\n".join(map(" ".join, baskets)))
    out = cli("solve", "dhp", path, "-s", "4", "--set", f"hash={formula}", "--format", "json")[1]
    assert json.loads(out)["work"]["buckets"] == [0, 5, 5, 3, 6, 1, 3, 2, 6, 3, 2]


@pytest.mark.parametrize(
    ("formula", "buckets", "arithmetic"),
    [
        ("x+y mod 9 mod 5", {}, "((4 + 7) mod 9) mod 5 = 2 mod 5 = 2"),
        ("x + (y mod 5)", {"buckets": "4"}, "(4 + (7 mod 5)) mod 4 = 6 mod 4 = 2"),
        ("x mod 3 + y mod 3", {"buckets": "5"}, "((4 mod 3) + (7 mod 3)) mod 5 = 2 mod 5 = 2"),
    ],
)
def test_an_inner_mod_is_shown_in_brackets(formula, buckets, arithmetic):
    assert arithmetic in events_of(run_of("dhp", [["4", "7"]], 1, hash=formula, **buckets), "Hashed")[0].narrate()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"hash": "x+y mod 9", "buckets": "7"}, "mod 9, but buckets is 7"),
        ({"hash": "x+y mod 0"}, "from 1 to 10,000"),
        ({"hash": "x+y mod 10001"}, "from 1 to 10,000"),
        ({"hash": "h(x, x) = x"}, "Use x, y"),
        ({"hash": "h(p, q) = x + y"}, "Use x, y"),
    ],
)
def test_an_unclear_number_of_buckets_or_letter_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        run_of("dhp", [["4", "7"]], 1, **settings)


def test_a_formula_may_bring_its_own_modulus():
    assert len(lesson("dhp", hash="(x+y) mod 3").algorithm.work()["buckets"]) == 3
    with pytest.raises(InputError, match="mod 3, but buckets is 5"):
        lesson("dhp", hash="(x+y) mod 3", buckets="5")


@pytest.mark.parametrize("formula", ["__import__('os')", "x**y**y", "x.real", "z", "x/y", "", "(x", "x y 3", "1" * 99])
def test_anything_but_arithmetic_is_refused(formula):
    with pytest.raises(InputError):
        parse_formula(formula)


def test_division_by_zero_is_reported():
    with pytest.raises(InputError, match="divides by zero at x = 1, y = 2"):
        run_of("dhp", [["a", "b"]], 1, hash="y // (x - 1)")


def test_item_numbers():
    assert item_numbers(("I3", "I13")) == {"I3": 3, "I13": 13}
    assert item_numbers(("a1", "b1", "c")) == {"a1": 1, "b1": 2, "c": 3}
