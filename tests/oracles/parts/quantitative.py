from itertools import combinations

from tests.oracles.definitions import share_of
from tests.oracles.tables import attribute, attributes, label, level_oracles, number, numbers


def runs_of_intervals(given, name):
    """The values in each base interval, and in each allowed run of two or more."""
    values = numbers(given.baskets, name)
    depth, rest = divmod(len(values), int(given.settings.get("intervals", 4)))
    assert not rest and len(set(values)) == len(values)
    runs = [values[start:end] for start, end in combinations(range(0, len(values) + 1, depth), 2)]
    most = share_of(given.settings.get("max_sup", "50%")) * len(values)
    return [run for run in runs if len(run) == depth], [run for run in runs if depth < len(run) <= most]


def rows_of(given):
    base, merged = runs_of_intervals(given, "age")
    return [
        [f"age={label(run)}" for run in base + merged if number(row, "age") in run]
        + [item for item in row if attribute(item) != "age"]
        for row in given.baskets
    ]


ORACLES = {
    **level_oracles(rows_of, lambda items: len(set(attributes(items))) == len(items)),
    "intervals": lambda given, name: list(map(label, runs_of_intervals(given, name)[0])),
    "merged": lambda given, name: list(map(label, runs_of_intervals(given, name)[1])),
}
