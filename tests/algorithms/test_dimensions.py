import json
from fractions import Fraction
from itertools import combinations, permutations, product
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import brute_force, brute_force_rules, events_of, lesson, run_of, screen, view_of
from tutor.course.why import story_of
from tutor.patterns.binning import by_distance, parse_ranges
from tutor.patterns.typed import parse_rule
from tutor.readers.editing import editable, read_edited
from tutor.text.errors import InputError
from tutor.text.numbers import decimal, read_numbers, rounded, with_a_decimal

people = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 3), st.sampled_from("xxy")), min_size=2, max_size=25)


def table(rows):
    return [[f"a={a}", f"b={b}", f"c={c}"] for a, b, c in rows]


def found(run):
    return {frozenset(items): count for items, count in run.itemsets.items()}


def ends(label):
    low, _, high = label.partition("=")[2].partition("-")
    return int(low), int(high or low)


@given(people, st.integers(1, 2))
def test_multidimensional_is_apriori_on_the_ranges(rows, min_count):
    run = run_of("multidimensional", table(rows), min_count, "60%", ranges="a: 0-2, 2+")
    expected = brute_force(table(("0-2" if a < 2 else "2+", b, c) for a, b, c in rows), min_count)
    assert found(run) == expected
    assert {tuple(map(frozenset, r.split)): r.confidence for r in run.rules} == brute_force_rules(
        expected, Fraction(3, 5)
    )


def test_the_three_kinds_of_rule_as_on_the_slides():
    kinds = {str(own.rule.split): own.ask().answer for own in events_of(lesson("multidimensional"), "RuleClassified")}
    assert kinds['buys(X, "computer") ⇒ buys(X, "printer")'] == "intra"
    assert kinds['age(X, "19-24") ∧ occupation(X, "student") ⇒ buys(X, "computer")'] == "inter"
    assert kinds['age(X, "19-24") ∧ buys(X, "computer") ⇒ buys(X, "printer")'] == "hybrid"


@given(people, st.integers(1, 2))
def test_arcs_covers_the_strong_cells_with_the_largest_rectangles_first(rows, min_count):
    rows = [*rows, (0, 0, "x")]
    run = run_of("arcs", table(rows), min_count, "60%", goal="c=x", widths="1,1")
    hits = {cell: [c == "x" for *own, c in rows if tuple(own) == cell] for cell in product(range(5), range(4))}
    left = {cell for cell, own in hits.items() if sum(own) >= min_count and 5 * sum(own) >= 3 * len(own)}
    spans = [range(low, high) for low, high in combinations(range(6), 2)]
    for own in events_of(run, "Clustered"):
        cells = set(product(*(range(low, high + 1) for low, high in map(ends, own.split.antecedent))))
        assert cells <= left
        assert len(cells) == max(len(x) * len(y) for x in spans for y in spans if set(product(x, y)) <= left)
        rule = next(rule for rule in run.rules if rule.split == own.split)
        assert (rule.both, rule.antecedents) == tuple(sum(f(hits[cell]) for cell in cells) for f in (sum, len))
        left -= cells
    assert not left


def test_four_cells_become_the_one_rule_of_slide_34():
    run = lesson("arcs")
    assert sum(own.is_strong for own in events_of(run, "CellTested")) == 4
    assert [str(rule.split) for rule in run.rules] == ['age(X, "34-35") ∧ income(X, "30-50K") ⇒ buys(X, "TV")']
    assert "is strong" in story_of(parse_rule(str(run.rules[0].split), run.database), run).verdict


@given(people, st.integers(1, 4), st.integers(1, 2))
def test_quantitative_agrees_with_its_definition(rows, intervals, min_count):
    run = run_of("quantitative", table(rows), min_count, intervals=str(intervals), max_sup="60%", numeric="a")
    values = sorted(a for a, _, _ in rows)
    bins = [[v for v in values if values.index(v) * intervals // len(values) == n] for n in range(intervals)]
    bins = [own for own in bins if own]
    merged = [[v for own in bins[i:j] for v in own] for i, j in combinations(range(len(bins) + 1), 2)]
    ranges = [(own[0], own[-1]) for own in merged if own in bins or 5 * len(own) <= 3 * len(values)]
    baskets = [
        [f"a={low}" + f"-{high}" * (high > low) for low, high in ranges if low <= a <= high] + [f"b={b}", f"c={c}"]
        for a, b, c in rows
    ]
    expected = {own: n for own, n in brute_force(baskets, min_count).items() if sum(item[0] == "a" for item in own) < 2}
    assert found(run) == expected


@given(
    st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30), st.just("x")), min_size=2, max_size=12),
    st.integers(1, 8),
)
def test_distance_based_agrees_with_its_definition(rows, limit):
    def clusters(column):
        made = [[]]
        for value in sorted({row[column] for row in rows}):
            same = [value] * sum(row[column] == value for row in rows)
            if made[-1] and mean(Fraction(abs(p - q)) for p, q in combinations(made[-1] + same, 2)) > limit:
                made.append([])
            made[-1] += same
        return [own for own in made if len(own) >= 2]

    expected = {
        ("ab"[x], left[0], right[0])
        for x, y in permutations((0, 1))
        for left, right in product(clusters(x), clusters(y))
        if mean(Fraction(abs(row[y] - value)) for row in rows if row[x] in left for value in right) <= limit
    }
    run = run_of("distance-based", table(rows), 2, diameter=str(limit))
    assert {(left[0], ends(left)[0], ends(right)[0]) for (left,), (right,) in (r.split for r in run.rules)} == expected
    assert sorted(run.itemsets.values()) == sorted(map(len, clusters(0) + clusters(1)))


def test_the_three_binnings_of_slide_35():
    work = lesson("distance-based").algorithm.work()
    assert work["equi_width"] == [[0, 10], [11, 20], [21, 30], [31, 40], [41, 50], [51, 60]]
    assert work["equi_depth"] == [[7, 20], [22, 50], [51, 53]]
    assert [own["interval"] for own in work["clusters"][:3]] == [[7, 7], [20, 22], [50, 53]]
    prices = list(map(Fraction, (7, 20, 22, 50, 51, 53)))
    assert [
        len({own.cluster.low for own in by_distance(prices, Fraction(limit))}) for limit in ("1.9", 2, "12.9", 13)
    ] == [5, 3, 3, 2]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["7,5", "", "12", "?"], [7.5, None, 12, None]),
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["$1 200", "-3", "2.5e1", "1.250"], [1200, -3, 25, 1.25]),
        (["$25,000", "$3,500"], [25000, 3500]),
        (["32K", "4.5k"], [32, 4.5]),
    ],
)
def test_numbers_as_they_are_written(cells, values):
    assert read_numbers(cells, str)[0] == values


@pytest.mark.parametrize(
    "cells", [["1", "2", "abc"], ["3", "4", "1,234"], ["3K", "4K", "5000"], ["1", "2", "1.2.3"], ["25", "80", "31.500"]]
)
def test_an_unclear_number_names_its_cell(cells):
    with pytest.raises(InputError, match=f'cell 2 is "{cells[2]}"'):
        read_numbers(cells, lambda place: f"cell {place}")


@pytest.mark.parametrize("algorithm", ["quantitative", "arcs", "distance-based"])
def test_decimal_commas_and_gaps_give_the_same_result_and_text_is_named(cli, file, algorithm):
    clean = "size,cost,kind\n1.5,10,a\n2.5,,a\n1.5,12.25,a\n8,30,b\n9.5,31,b\n"
    messy = "Shop data\n\nsize;cost;kind\r\n1,5;10;a\r\n2,5;n/a;a\r\n1,5;12,25;a\r\n\r\n8;30;b\r\n9,5;31;b\r\n"
    one, other = (
        cli("solve", algorithm, file(text), "-s", "2", "-c", "50%", "--format", "json") for text in (clean, messy)
    )
    assert one[0] == 0 and json.loads(one[1]) == json.loads(other[1]) and json.loads(one[1])["itemsets"]
    code, _, notes = cli("solve", algorithm, file(clean.replace("30", "thirty")), "-s", "2", "-c", "50%")
    assert code == 2 and 'The cost in row 4 of the data is "thirty"' in notes


def test_one_column_s_decimal_comma_makes_another_s_point_thousands(cli, file):
    data = file("gpa;income;kind\n3,5;25.000;a\n2,8;31.500;a\n3,1;80.000;b")
    out = cli(
        "solve",
        "multidimensional",
        data,
        "-s",
        "1",
        "--set",
        "ranges=income: <=25K, >25K",
        "--set",
        "ranges=gpa: <3, 3+",
    )[1]
    assert all(text in out for text in ("<=25K", ">25K", "3+"))
    work = json.loads(
        cli("solve", "distance-based", data, "-s", "2", "--set", "diameter=1,10K", "--format", "json")[1]
    )["work"]
    assert [25000, 31500] in [own["interval"] for own in work["clusters"]]


def test_baskets_are_not_taken_for_attributes(cli, file):
    code, _, notes = cli("solve", "multidimensional", file("tea,jam\njam,tea\ntea,egg"), "-s", "1")
    assert code == 2 and "named column" in notes


def test_a_value_that_looks_like_an_arrow_can_be_asked_about(cli, file):
    data = file("age,buys\n>40,yes\n>40,yes\n<=30,no\n31-40,no")
    assert "is strong" in cli("why", "multidimensional", data, "-s", "2", "-c", "1", "--rule", "age=>40 => buys=yes")[1]


@pytest.mark.parametrize("name", ["correlation", "arcs", "multilevel"])
def test_repeated_rows_are_edited_with_their_number(name):
    database = lesson(name).problem.database
    text = editable(database)
    assert text.count("\n") <= 12 and read_edited(text, database) == database


@given(st.integers(-(10**24), 10**24), st.integers(-99, 60))
def test_a_number_is_written_exactly(digits, exponent):
    value = digits * Fraction(10) ** exponent
    assert Fraction(decimal(value)) == value


def test_how_numbers_are_written():
    texts = ["0", "120", "-2.5", "0.0000000001", "1.5e-30", "2e40", "12345678901234567.25"]
    assert [decimal(Fraction(text)) for text in texts] == texts
    assert decimal(Fraction(4, 3)) == "1.333333333"
    assert [rounded(Fraction(text)) for text in ("22/3", "1.44e-10", "0")] == ["7.33", "0.00000000014", "0"]
    assert [with_a_decimal(Fraction(text)) for text in ("2250", "10/3", "1/250")] == ["2,250", "3.3", "0.004"]


@pytest.mark.parametrize(
    ("value", "limit", "shown"),
    [("1.015", "1.015", "1.015"), ("1.006", "1.007", "1.006"), ("5.00000000001", "5", "5.00000000001")],
)
def test_a_rounded_figure_stays_on_its_side_of_the_limit(value, limit, shown):
    assert rounded(Fraction(value), Fraction(limit)) == shown


CLOSE_VALUES = [
    ["0.0000000001", "0.0000000002", "0.0000000003", "0.0000000004"],
    ["1.5e-99", "2.5e-99", "3.5e-99", "4.5e-99"],
    ["100000000000000001", "100000000000000002", "100000000000000003", "100000000000000004"],
    ["10000000000000000.1", "10000000000000000.2", "10000000000000000.3", "10000000000000000.4"],
]


@pytest.mark.parametrize("values", CLOSE_VALUES)
def test_close_values_keep_labels_of_their_own(values):
    rows = table((value, 1, "x") for value in values)

    def counts_of_a(run):
        return {items[0]: count for items, count in run.itemsets.items() if len(items) == 1 and items[0][0] == "a"}

    each_once = {f"a={value}": 1 for value in values}
    assert counts_of_a(run_of("quantitative", rows, 1, max_sup="25%")) == each_once
    assert counts_of_a(run_of("quantitative", rows, 3)) == {}
    run = run_of("distance-based", rows, 1)
    assert counts_of_a(run) == each_once
    assert screen(view_of(run), next(run.trace.find("LineShown"))).count("─●") >= 3
    run = run_of("arcs", rows, 1, "50%")
    assert len({cell["x"] for cell in run.algorithm.work()["cells"]}) == 4
    ranges = f"a: {values[0]}-{values[2]}, {values[3]}+"
    assert sorted(counts_of_a(run_of("multidimensional", rows, 1, ranges=ranges)).values()) == [1, 3]


def test_long_whole_numbers_keep_their_digits_in_json():
    run = run_of("quantitative", table((10**17 + n, 1, "x") for n in (1, 2)), 1, numeric="a")
    assert run.algorithm.work()["ranges"] == {"a": [[10**17 + 1] * 2, [10**17 + 2] * 2]}


@pytest.mark.parametrize(
    ("typed", "low", "high"), [("30-50K", 30_000, 50_000), ("1K-2M", 1_000, 2_000_000), ("-5--2", -5, -2)]
)
def test_the_ends_of_a_range(typed, low, high):
    assert [(own.low, own.high) for own in parse_ranges(typed, "")] == [(low, high)]


def test_labels_that_an_axis_would_cut_to_the_same_text_are_numbered():
    rows = table((value, 1, "x") for value in CLOSE_VALUES[0])
    arcs, quantitative = run_of("arcs", rows, 1, "50%"), run_of("quantitative", rows, 1)
    assert "bin 2" in screen(view_of(arcs), next(arcs.trace.find("CellsFound")))
    assert "base 3-4" in screen(view_of(quantitative), next(quantitative.trace.find("RangesMade")))
