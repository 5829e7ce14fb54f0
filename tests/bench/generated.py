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


def dense_baskets(rows, attributes=16, seed=1):
    """A value of every attribute in each row, which mostly follows one of three kinds of row."""
    chance = random.Random(seed)
    kinds = [[chance.choices("abc", (6, 2, 1))[0] for _ in range(attributes)] for _ in range(3)]
    return [
        [f"{value if chance.random() < 0.9 else chance.choice('abcd')}{place}" for place, value in enumerate(kind)]
        for kind in chance.choices(kinds, (6, 3, 1), k=rows)
    ]


SHOP = {"milk": 22, "bread": 18, "eggs": 14, "apples": 13, "coffee": 9, "tea": 8, "rice": 8, "soap": 6, "cheese": 7}
SHOP |= dict.fromkeys(["butter", "jam", "pasta", "tomatoes", "beer", "crisps", "diapers", "sugar"], 3)
# The share of baskets with a habit, and how likely each of its items then is.
HABITS = [
    (0.16, {"bread": 0.95, "butter": 0.8, "jam": 0.5}),
    (0.13, {"pasta": 0.95, "tomatoes": 0.85, "cheese": 0.5}),
    (0.10, {"beer": 0.95, "crisps": 0.75}),
    (0.07, {"diapers": 1.0, "beer": 0.85}),
    (0.10, {"coffee": 0.95, "sugar": 0.7, "milk": 0.6}),
]


def shop(rows=500, seed=7):
    """The synthetic shop of the lesson visualizing-rules: chance purchases, and five planted habits."""
    chance, made = random.Random(seed), []
    while len(made) < rows:
        basket = {item for item, share in SHOP.items() if chance.random() < share / 100}
        for share, habit in HABITS:
            if chance.random() < share:
                basket |= {item for item, odds in habit.items() if chance.random() < odds}
        made += [sorted(basket)] * bool(basket)
    return made
