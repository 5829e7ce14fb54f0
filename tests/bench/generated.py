"""Seeded basket data in which a few items are common and most are rare."""

import random
from itertools import accumulate


def baskets(rows, items=60, size=7, seed=1):
    chance = random.Random(seed)
    names = [f"item{number}" for number in range(items)]
    weights = list(accumulate(1 / (rank + 3) for rank in range(items)))
    return [
        list(dict.fromkeys(chance.choices(names, cum_weights=weights, k=chance.randint(2, 2 * size - 2))))
        for _ in range(rows)
    ]


def write_baskets(path, rows):
    path.write_text("".join(",".join(basket) + "\n" for basket in rows))
    return str(path)
