"""What holds for every algorithm. A new one joins this suite by existing."""

import os
import random
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bench.generated import baskets as generated_baskets
from tests.support import (
    BASKET_ALGORITHMS,
    ODD_ITEMS,
    brute_force,
    brute_force_rules,
    run_of,
    screen,
    small_databases,
    view_of,
)
from tutor.algorithms.catalog import all_algorithms
from tutor.render.lines import width_of
from tutor.toolkit import explosion
from tutor.trace import recorder
from tutor.trace.recorder import TooLargeError, Trace
from tutor.trace.table import Table
from tutor.trace.tree import Tree, born_by

ALGORITHMS = {name: all_algorithms()[name] for name in BASKET_ALGORITHMS}
every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)
SAMPLE = [list(basket) for basket in ("facdgimp", "abcflmo", "bfhjo", "bcksp", "afcelpmn")]


def itemsets_of(run):
    return {frozenset(items): count for items, count in run.itemsets.items()}


@every_algorithm
@given(baskets=small_databases, data=st.data())
def test_agrees_with_brute_force_under_any_convention(algorithm, baskets, data):
    min_count = data.draw(st.integers(1, len(baskets)))
    confidence = data.draw(st.sampled_from(["0", "1/2", "2/3", "1"]))
    chosen = {s.key: data.draw(st.sampled_from(s.choices)) for s in ALGORITHMS[algorithm].settings if s.choices}
    run = run_of(algorithm, baskets, min_count, confidence, **chosen)
    expected = brute_force(baskets, min_count)
    assert itemsets_of(run) == expected
    assert len(run.itemsets) == len(expected)
    rules = {tuple(map(frozenset, rule.split)): rule.confidence for rule in run.rules}
    assert rules == brute_force_rules(expected, Fraction(confidence))
    assert all(step.event.narrate().endswith((".", "?")) for step in run.trace.steps)


@every_algorithm
def test_agrees_with_brute_force_when_rows_go_in_blocks(algorithm, monkeypatch):
    monkeypatch.setattr(recorder, "SINGLE_ROWS", 3)
    baskets = generated_baskets(330, items=9, size=4)
    run = run_of(algorithm, baskets, 20, "90%")
    assert itemsets_of(run) == brute_force(baskets, 20)
    view = view_of(run)
    first_of_each_kind = {type(step.event): number for number, step in reversed(list(enumerate(run.trace.steps, 1)))}
    assert all(f"step {number}/" in screen(view, number) for number in first_of_each_kind.values())


def live_state(panel):
    if isinstance(panel, Table):
        return [(key, value, panel.mark_of(key)) for key, value in panel.items()]
    return [(node.path(), node.value) for node in panel.nodes]


def sought_state(panel, step):
    if isinstance(panel, Table):
        return [panel.row_at(key, step)[:3] for key in panel.order[: panel.size_at(step)]]
    return [(node.path(), node.history.at(step)) for node in panel.nodes[: born_by(panel.nodes, step)]]


@every_algorithm
@settings(max_examples=15)
@given(baskets=small_databases)
def test_seeking_gives_the_state_that_the_algorithm_had(algorithm, baskets):
    states, close_step = [], Trace.step

    def close_and_copy(trace, *arguments):
        close_step(trace, *arguments)
        scene = trace.steps[-1].scene
        panels = [panel for panel in scene.main + scene.earlier if isinstance(panel, Table | Tree)]
        states.append((len(trace), {panel: live_state(panel) for panel in panels}))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Trace, "step", close_and_copy)
        run_of(algorithm, baskets, "30%", "50%")
    for step, state in states:
        assert {panel: sought_state(panel, step) for panel in state} == state


@every_algorithm
def test_seeking_draws_what_replaying_draws(algorithm):
    run = run_of(algorithm, SAMPLE, 3, "100%")
    replaying, seeking = view_of(run), view_of(run)
    replayed = {step: replaying.draw(step, 80, 24).lines for step in range(1, len(run.trace) + 1)}
    for step in random.Random(0).sample(list(replayed), min(len(replayed), 80)):
        assert seeking.draw(step, 80, 24).lines == replayed[step]


@every_algorithm
@pytest.mark.parametrize("size", [(40, 12), (80, 24), (131, 40)])
def test_odd_names_fit_the_screen(algorithm, size):
    chance = random.Random(1)
    run = run_of(algorithm, [chance.sample(ODD_ITEMS, 4) for _ in range(6)], 2, "100%")
    view = view_of(run)
    for step in range(1, len(run.trace) + 1, 3):
        lines = view.draw(step, *size).lines
        assert len(lines) == size[1]
        assert max(map(width_of, lines)) == size[0]


@every_algorithm
def test_trace_is_the_same_under_two_hash_seeds(algorithm, file):
    path = file("\n".join(map(" ".join, SAMPLE)))
    script = (
        "import sys; from tutor.cli.main import main\n"
        "main(['trace', *sys.argv[1:], '--detail', 'fine', '--format', 'jsonl']); main(['solve', *sys.argv[1:]])"
    )
    command = [sys.executable, "-c", script, algorithm, path, "-s", "3", "-c", "80%"]
    first, second = (
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True, check=True).stdout
        for seed in ("1", "2")
    )
    assert b"18 frequent itemsets" in first
    assert first == second


@every_algorithm
def test_an_exploding_run_is_refused_on_the_way(algorithm, monkeypatch):
    monkeypatch.setattr(explosion, "LONG_ROW", 100)
    monkeypatch.setattr(recorder, "STEP_LIMIT", 5_000)
    with pytest.raises(TooLargeError, match="Raise the minimum support"):
        run_of(algorithm, [[f"i{number}" for number in range(32)]] * 2, 2, "50%")
