"""Students' answers, written by hand, on the lessons about attribute tables and windows."""

import pytest

from tests.support import lesson, run_of
from tutor.algorithms.syllabi import syllabus_of
from tutor.assessment.homework import mark_homework, summary_of
from tutor.assessment.marking import mark
from tutor.assessment.task import Task
from tutor.quiz.tasks import task_of

RIGHT = {
    "multidimensional": """
        L1: age = 19-24: 4, age = 25-39: 3, computer: 5, printer: 4, student: 4
        L2: {19-24, computer}:4 {19-24, printer}:3 {19-24, student}:3 {computer, printer}:3 {computer, student}:3
        kind age(X, "19-24") ∧ buys(X, "computer") ⇒ buys(X, "printer"): Hybrid
        kind of age = 19-24 -> buys = computer: inter-dimensional
        kind printer => computer: intra
        """,
    "quantitative": """
        intervals Age: [21,23] [26, 29] [34,38] [45,52]
        merged age: age = 20-29; age = 25 to 39; 30+
        L2: (age=21-29, married=no) (3), (age=26-38, married=yes) (3), (age=34-52, married=yes) (3)
        rules: age=21-29 -> married=no 75%; age=26-38 -> married=yes 75%; age = 34-52 => married = yes
        """,
    "arcs": """
        cells:
        age=34, income=30-40K -> buys=TV: 75%
        age=34, income=40-50K -> buys=TV
        age=35, income=30-40K -> buys=TV
        age=35, income=40-50K -> buys=TV
        rules: age(X, "34-35") ∧ income(X, "30-50K") ⇒ buys(X, "TV"): 13/15
        """,
    "distance-based": """
        bins equi-width: 1 1 1 0 1 2
        bins Equi-depth: 2, 2, 2
        clusters price: [7,7], [20,22], [50,53]
        clusters weight: 1–4 9–11
        distance price = 20-22 -> weight = 9-11: 5/6
        rules: price=20-22 -> weight=9-11: 0.83
        """,
    "metarule": """
        pushed: 1 2 3 5
        L1: age=young:3, income=low:2, income=high:2, job=student:2, job=clerk:2
        L2: {young, low, tablet}:2 {young, student}:2 {high, clerk}:2 {low, student}:2
        rules: young & student -> tablet; income = high, job = clerk -> buys = tablet: 100%
        """,
    "inter-transaction": """
        window day3: A(0) B(1) C(1) D(2) C(3)
        L1: A(0):3, B(0):2, C(0):2
        L2: {A(0), B(1)}:2 {A(0), C(3)}:2 {B(0) C(2)}:2
        rules: A(0) ∧ B(1) ⇒ C(3); B(0) -> C(2): 100%
        """,
}
MULTIDIMENSIONAL_PAIRS = (
    "{19-24, computer} {19-24, printer} {19-24, student} {25-39, computer} {25-39, printer} {25-39, student} "
    "{computer, printer} {computer, student} {printer, student}"
)


def marked(run, text):
    result = mark_homework(task_of(lesson(run) if isinstance(run, str) else run), text)
    assert not result.unread, result.unread
    return result


def table(names, *rows):
    return [[f"{name}={value}" for name, value in zip(names.split(), row.split(), strict=True)] for row in rows]


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_answer_in_other_notation(name):
    result = marked(name, RIGHT[name])
    assert result.is_correct, result.first_error
    assert len(result.verdicts) >= 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("multidimensional", f"C2: {MULTIDIMENSIONAL_PAIRS}"),
        ("multidimensional", f"C2: {MULTIDIMENSIONAL_PAIRS} {{19-24, 25-39}}:0"),
        ("quantitative", "merged age: 21-23 26-29 34-38 45-52 21-29 26-38 34-52"),
        ("quantitative", "intervals age: 21-26, 26-34, 34-45, 45-53"),
        ("quantitative", "intervals age: 20-23, 23-29, 29-38, 38-52"),
        ("distance-based", "clusters price: 20-22, 50-53"),
        ("distance-based", "bins equi-width: 1 0 2 0 0 3"),
        ("distance-based", "clusters price: 0-19, 20-49, 50+"),
        ("distance-based", "clusters price: {7}, {22,20}, {50,51,53}"),
        ("multidimensional", 'kind age(X,"19-24") ^ buys(X,"computer") => buys(X,"printer"): hybrid'),
        ("multidimensional", 'kind age(X,"19-24") and buys(X,"computer") => buys(X,"printer"): hybrid'),
        ("arcs", "cells: (34, 30-40K) (34, 40K-50K), (35,30-40K) (40-50K, 35)"),
        ("arcs", "rules: age=34-35, income=30K-50K -> buys=TV"),
        ("arcs", "cells: {age=34-34, 30K – 40K} {34, 40-50K} {35, 30-40K} {35, 40-50K}"),
        ("inter-transaction", "window day3: A0, B1, C[1] D[2] C3"),
        ("inter-transaction", "L2: {A0,B1}:2 {A[0] C[3]}:2 {B0 C2}:2"),
    ],
)
def test_each_convention_is_right(name, text):
    assert marked(name, text).is_correct


@pytest.mark.parametrize(
    ("run", "text", "mistake"),
    [
        (
            lesson("multidimensional"),
            "L2: {19-24, computer} {19-24, printer} {19-24, student} {computer, student}",
            "predicate-never-repeated",
        ),
        (lesson("multidimensional"), "kind age=19-24, buys=computer -> buys=printer: inter", "repeat-overlooked"),
        (lesson("quantitative"), "intervals age: 21-28, 29-36, 37-44, 45-52", "intervals-of-equal-width"),
        (lesson("quantitative", max_sup="75%"), "merged age: 21-29, 26-38, 34-52", "only-pairs-merged"),
        (
            lesson("quantitative", "4", max_sup="75%"),
            "L2: {21-29, 21-38} {21-38, 26-38} {21-38, 26-52} {26-38, 26-52} {26-52, 34-52} {26-52, married=yes}",
            "ranges-joined",
        ),
        (
            lesson("arcs", "4"),
            "cells: {age=34, income=30-40K} {age=34, income=40-50K} {age=35, income=40-50K}",
            "cell-size-as-support",
        ),
        (
            lesson("arcs"),
            "cells: {age=34, 30-40K} {age=34, 40-50K} {age=35, 30-40K} {age=35, 40-50K} {age=36, 40-50K}",
            "cell-confidence-skipped",
        ),
        (
            lesson("arcs"),
            "cells: (33, 30-40K) (34, 30-40K) (34, 40-50K) (35, 30-40K) (35, 40-50K)",
            "cell-support-skipped",
        ),
        (lesson("arcs", None, "40%"), "rules: age=34-36, income=30-50K -> buys=TV", "weak-cells-covered"),
        (lesson("distance-based"), "clusters weight: 1-3, 4, 9-11", "span-as-diameter"),
        (lesson("distance-based", diameter="5"), "clusters weight: 1-11", "gap-as-diameter"),
        (lesson("distance-based"), "distance price=20-22 -> weight=9-11: 0.5", "distance-of-means"),
        (
            lesson("metarule"),
            "L1: young:4, older:4, low:5, high:3, student:3, clerk:3, nurse:2",
            "constant-not-pushed",
        ),
        (
            lesson("metarule"),
            "rules: young, low -> tablet; young, student -> tablet; high, clerk -> tablet; low, student -> tablet",
            "left-side-in-pushed-rows",
        ),
        (lesson("inter-transaction"), "window day1: A(1), B(2), A(3), B(4), C(4)", "offsets-from-one"),
        (run_of("inter-transaction", ["A", "A", "A"], 2), "L2: none", "item-not-with-itself"),
        (lesson("inter-transaction"), "L3: none", "subset-not-shifted"),
    ],
)
def test_a_mistake_is_named(run, text, mistake):
    assert mistake in [own.id for own in marked(run, text).first_error.mistakes]


def test_a_question_that_says_to_skip_impossible_sets_holds_to_it():
    task = Task.worded(syllabus_of("multidimensional"), lesson("multidimensional").problem)
    part = task.vocabulary.kinds["C"](2)
    verdict = mark(task, part, task.read(part, f"{MULTIDIMENSIONAL_PAIRS} {{19-24, 25-39}}"))
    assert "impossible-set-counted" in [own.id for own in verdict.mistakes]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("multidimensional", "L1: 19-24, computer\nC2: {19-24, computer}:4"),
        ("quantitative", "intervals age: 21-26, 29, 34-38, 45-52\nmerged age: 21-29, 29-38, 34-52"),
        ("arcs", "cells: {age=34, 30-40K} {age=34, 40-50K}\nrules: age=34, income=30-50K -> buys=TV: 7/8"),
        ("metarule", "L1: young, low\nL2: {young, low}:2"),
        ("inter-transaction", "L1: A(0):3\nC2: {A(0),A(1)}:0 {A(0),A(2)}:1 {A(0),A(3)}:0"),
    ],
)
def test_a_later_part_follows_from_a_wrong_one(name, text):
    first, second = marked(name, text).verdicts
    assert first.difference and not first.follows
    assert second.difference and second.follows


@pytest.mark.parametrize(
    ("rules", "is_right"),
    [
        ("a=1-2, b=1 -> c=x; a=1, b=2 -> c=x", True),
        ("a=1, b=1-2 -> c=x; a=2, b=1 -> c=x", True),
        ("a=1, b=1 -> c=x; a=2, b=1 -> c=x; a=1, b=2 -> c=x", False),
        ("a=1-2, b=1 -> c=x; a=1, b=1-2 -> c=x", False),
    ],
)
def test_either_arm_of_an_l_may_be_the_larger_rectangle(rules, is_right):
    run = run_of("arcs", table("a b c", "1 1 x", "2 1 x", "1 2 x", "2 2 y"), 1, "60%", goal="c=x")
    assert marked(run, f"rules: {rules}").is_correct == is_right


@pytest.mark.parametrize(
    ("cut", "is_right"), [("21-26 29-38 45-52", True), ("21-23 26-34 38-52", True), ("21-29 34-38 45-52", False)]
)
def test_rows_that_do_not_divide_evenly_may_be_cut_in_any_even_way(cut, is_right):
    assert marked(lesson("quantitative", intervals="3"), f"intervals age: {cut}").is_correct == is_right


@pytest.mark.parametrize("text", ["intervals age: young", "merged size: 1", "intervals age: {21, 26, 34, 45}"])
def test_unclear_ranges_are_unread_and_not_wrong(text):
    result = mark_homework(task_of(lesson("quantitative")), text)
    assert result.unread and not result.verdicts


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("distance-based", "clusters price: 0-19, 8-49, 23-100"),
        ("distance-based", "clusters price: 7, 20-22, 19-23, 50-53"),
        ("distance-based", "clusters price: <20, 19-30, 40+"),
        ("quantitative", "intervals age: 0-25, 24-33, 30-44, 39-99"),
    ],
)
def test_ranges_that_overlap_are_no_partition(name, text):
    assert "overlaps" in summary_of(marked(name, text).first_error)


def test_feedback_quotes_the_ranges_that_were_typed():
    assert "Extra: 21-28 and 29-36." in summary_of(marked("quantitative", "intervals age: 21-28, 29-36").first_error)


@pytest.mark.parametrize(
    ("cut", "is_right"), [("20-25, 26-30, 31-40, 41-60", True), ("21-26, 26-34, 34-45, 45-53", False)]
)
def test_on_a_paper_both_ends_belong_to_a_range(cut, is_right):
    task = Task.worded(syllabus_of("quantitative"), lesson("quantitative").problem)
    part = task.vocabulary.kinds["intervals"]("age")
    assert bool(mark(task, part, task.read(part, cut)).difference) != is_right


def test_equal_values_may_be_added_together_or_one_at_a_time():
    """7 and 11 are 4 apart, but the mean distance of 7, 11 and 11 is 8/3."""
    run = run_of("distance-based", table("a b", "7 1", "11 1", "11 1"), 1, diameter="3")
    assert summary_of(*marked(run, "clusters a: 7-11").verdicts) == "✓ clusters a is right."
    (verdict,) = marked(run, "clusters a: 7, 11").verdicts
    assert not verdict.difference and verdict.convention == "adding equal values one at a time"
    assert not mark_homework(task_of(run), "clusters a: 7, 11\nrules: none").first_error
