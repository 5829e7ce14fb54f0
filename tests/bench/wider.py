"""The wider algorithms, on their lessons and on 10,000 generated rows: python -m tests.bench.wider"""

import random
import time
from fractions import Fraction

from tests.bench.algorithms import drawing_times
from tests.bench.generated import baskets
from tests.support import BASKET_ALGORITHMS, lesson, run_of
from tutor.algorithms.catalog import all_algorithms

ROWS = 10_000
FACTS = {
    "taxonomy": {f"item{n}": f"kind{n % 15}" for n in range(120)}
    | {f"kind{n}": f"aisle{n % 4}" for n in range(15)}
    | {f"aisle{n}": None for n in range(4)},
    "prices": {f"item{n}": Fraction(1 + n * 7 % 20) for n in range(120)},
}
SETTINGS = {
    "multilevel": ("20%", {"lower": "5%, 1%"}),
    "cross-level": ("8%", {}),
    "redundancy": ("8%", {}),
    "correlation": ("1%", {}),
    "constraints": ("0.5%", {"where": "sum <= 25; avg >= 8"}),
    "multidimensional": ("1%", {"ranges": "age: <30, 30-49, 50+; income: <40, 40-80, 80+"}),
    "metarule": ("1%", {"ranges": "age: <30, 30-49, 50+; income: <40, 40-80, 80+"}),
}


def customers(rows, seed=1):
    chance, table = random.Random(seed), []
    for _ in range(rows):
        age = chance.randint(18, 70)
        income = round(abs(chance.gauss(20 + age, 15)), 2)
        buys = "TV" if 30 <= age < 50 and chance.random() < 0.8 else chance.choice(["TV", "radio", "phone"])
        table.append([f"age={age}", f"income={income}", f"job=j{chance.randrange(6)}", f"buys={buys}"])
    return table


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


if __name__ == "__main__":
    print("| Algorithm | Lesson | 10,000 rows | Steps | A step, against the lesson's |\n|---|--:|--:|--:|--:|")
    for name, kind in all_algorithms().items():
        if name not in BASKET_ALGORITHMS:
            rows = customers(ROWS) if kind.layout else baskets(ROWS, items=120, size=4)
            support, settings = SETTINGS.get(name, ("1%", {}))
            small, quick = timed(lambda name=name: lesson(name))
            large, slow = timed(lambda: run_of(name, rows, support, "50%", FACTS, **settings))  # noqa: B023
            ratio = drawing_times(large)[0] / drawing_times(small)[0]
            print(f"| `{name}` | {quick * 1e3:.0f} ms | {slow:.2f} s | {len(large.trace):,} | {ratio:.1f}x |")
