"""The cards and papers of the wider problems: their tables show what they teach, and their keys follow their words."""

from itertools import combinations
from statistics import mean

import pytest

from tests.oracles.tables import attributes, label, numbers
from tutor.algorithms.syllabi import syllabus_of
from tutor.assessment.drills import generate, targets_of
from tutor.assessment.random_problems import DIFFICULTIES
from tutor.exam.variants import Setter


def cards(name, part_name):
    targets = list(targets_of(syllabus_of(name)))
    problems = [generate(target, own, seed) for target in targets for own in DIFFICULTIES for seed in range(4)]
    chosen = [own for own in problems if own.part.name == part_name]
    assert chosen
    return chosen


def clusters_one_value_at_a_time(values):
    clusters = [values[:1]]
    for value in values[1:]:
        if mean(abs(a - b) for a, b in combinations([*clusters[-1], value], 2)) <= 3:
            clusters[-1].append(value)
        else:
            clusters.append([value])
    return tuple(map(label, clusters))


def test_no_paper_s_clusters_depend_on_how_equal_values_are_added():
    setter = Setter(syllabus_of("distance-based"), "easy", None, None)
    for student in range(30):
        question = setter.variant(1, str(student), 0)
        for part in list(question.marks)[:2]:
            values = numbers(question.task.problem.database.baskets, part.subject)
            assert question.task.answer(part) == clusters_one_value_at_a_time(values)


@pytest.mark.parametrize("part_name", ["expected", "expected-confidence", "is-redundant"])
def test_a_child_on_a_card_is_rarer_than_its_parent(part_name):
    for card in cards("redundancy", part_name):
        (child,) = [item for item in card.part.subject.items if card.task.problem.facts["taxonomy"][item]]
        assert card.task.database.item_counts[child] < card.task.database.item_counts["P"]


def test_a_card_on_impossible_pairs_has_one_to_leave_out():
    for card in cards("multidimensional", "C"):
        counts = card.task.database.item_counts
        frequent = attributes(item for item in counts if counts[item] >= card.task.problem.min_count)
        assert frequent.count("age") == 2 or frequent.count("job") == 2
