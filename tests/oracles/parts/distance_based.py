from fractions import Fraction
from itertools import combinations, permutations, product
from math import ceil
from statistics import mean

from tests.oracles.tables import attribute, attributes, label, number, numbers


def limit(given, setting, name):
    names = attributes(given.baskets[0])
    limits = (given.settings.get(setting) or given.settings.get("diameter") or usual_limit(given, name)).split(",")
    return Fraction(limits[names.index(name) % len(limits)])


def round_figure(least):
    return next(own for own in map(Fraction, ("0.2", "0.5", 1, 2, 5, 10, 20)) if own >= least)


def usual_limit(given, name):
    values = numbers(given.baskets, name)
    return str(round_figure(Fraction(values[-1] - values[0], 20)))


def bins(given, kind):
    values = numbers(given.baskets, "price")
    if kind == "equi-depth":
        depth = int(given.settings.get("depth", ceil(len(values) / 3)))
        places = [values.index(value) // depth for value in values]
        return [places.count(place) for place in sorted(set(places))]
    width = Fraction(given.settings.get("width") or round_figure(Fraction(values[-1] - values[0], 6)))
    places = [ceil(value / width) for value in values]
    return [places.count(place) for place in range(places[0], places[-1] + 1)]


def clusters(given, name):
    values = numbers(given.baskets, name)
    made = []
    for value in sorted(set(values)):
        same = [value] * values.count(value)
        pairs = combinations(made[-1] + same, 2) if made else None
        if pairs and mean(Fraction(abs(a - b)) for a, b in pairs) <= limit(given, "diameter", name):
            made[-1] += same
        else:
            made.append(same)
    return made


def kept(given):
    """The rows of each."""
    return {
        f"{name}={label(values)}": [row for row in given.baskets if number(row, name) in values]
        for name in attributes(given.baskets[0])
        for values in clusters(given, name)
        if len(values) >= given.min_count
    }


def distance(given, rule):
    (left,), (right,) = rule
    pairs = product(kept(given)[left], kept(given)[right])
    return mean(Fraction(abs(number(a, attribute(right)) - number(b, attribute(right)))) for a, b in pairs)


def rules(given, _):
    rows = kept(given)
    return {
        ((left,), (right,)): Fraction(sum(row in rows[right] for row in rows[left]), len(rows[left]))
        for left, right in permutations(rows, 2)
        if attribute(left) != attribute(right)
        and distance(given, ((left,), (right,))) <= limit(given, "distance", attribute(right))
    }


ORACLES = {
    "bins": bins,
    "clusters": lambda given, name: list(map(label, clusters(given, name))),
    "frequent": lambda given, _: {(item,): len(rows) for item, rows in kept(given).items()},
    "distance": distance,
    "rules": rules,
}
