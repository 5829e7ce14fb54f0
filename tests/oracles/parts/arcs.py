"""For ages in bins of 1, and a second attribute in bins of 10."""

from fractions import Fraction
from itertools import combinations_with_replacement, product

from tests.oracles.tables import attribute, label, number


def cell_of(row):
    return number(row, "age"), number(row, attribute(row[1])) // 10


def tally(given, cells):
    rows = [row for row in given.baskets if cell_of(row) in cells]
    return sum(given.settings["goal"] in row for row in rows), len(rows)


def strong_cells(given):
    tallies = {cell: tally(given, [cell]) for cell in map(cell_of, given.baskets)}
    return {
        cell
        for cell, (hits, rows) in tallies.items()
        if hits >= given.min_count and hits >= given.min_confidence * rows
    }


def sides(given, cells):
    ages, tens = zip(*cells, strict=True)
    example = given.baskets[0][1]
    unit = "K" if example.endswith("K") else ""
    return frozenset({f"age={label(ages)}", f"{attribute(example)}={10 * min(tens)}-{10 * max(tens) + 10}{unit}"})


def rectangles(given):
    """Of those that are as large, it takes the one that starts lowest, then ends lowest, then lies furthest left."""
    left = strong_cells(given)
    while left:
        ages, tens = (combinations_with_replacement(sorted(set(axis)), 2) for axis in zip(*left, strict=True))
        every = (set(product(range(a, b + 1), range(c, d + 1))) for (c, d), (a, b) in product(tens, ages))
        largest = max((cells for cells in every if cells <= left), key=len)
        yield largest
        left = left - largest


ORACLES = {
    "cells": lambda given, _: dict.fromkeys(sides(given, [cell]) for cell in strong_cells(given)),
    "frequent": lambda given, _: {
        sides(given, cells) | {given.settings["goal"]}: tally(given, cells)[0] for cells in rectangles(given)
    },
    "rules": lambda given, _: {
        (sides(given, cells), (given.settings["goal"],)): Fraction(*tally(given, cells)) for cells in rectangles(given)
    },
}
