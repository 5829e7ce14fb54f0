import pytest

from tests.support import errata, events_of, lesson, panel, run_of
from tutor.algorithms.levelwise.hashing import item_numbers, parse_formula
from tutor.data.errors import InputError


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


@pytest.mark.parametrize("formula", ["10*x+y", "10x + y", "(10X + y) mod 7", "y + x×10", "(x*10+y)%7"])
def test_formulas_as_people_write_them(formula):
    assert lesson("dhp", hash=formula).algorithm.work()["buckets"] == [2, 2, 4, 2, 2, 4, 4]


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
