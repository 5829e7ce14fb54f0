"""Every algorithm on a file and on an exploding input: python -m tests.bench.algorithms [FILE MIN_SUPPORT]"""

import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.bench.generated import baskets, write_baskets
from tests.bench.player import cost_of
from tests.support import BASKET_ALGORITHMS, lesson, view_of
from tutor.course.request import Request
from tutor.course.run import record
from tutor.readers.reading import load, read_bytes
from tutor.text.errors import InputError


def drawing_times(run):
    """Of random steps and of each phase's first, at 120x36."""
    view, chance, times = view_of(run), random.Random(0), []
    for step in [chance.randint(1, len(run.trace)) for _ in range(100)] + [p.start for p in run.trace.phases[:40]]:
        start = time.perf_counter()
        view.draw(step, 120, 36)
        times.append(time.perf_counter() - start)
    return median(times), max(times)


def main(folder):
    file, support = sys.argv[1:] or (write_baskets(folder / "large.csv", baskets(10_000, items=150, size=5)), "1%")
    exploding = write_baskets(folder / "exploding.csv", [[f"i{number}" for number in range(32)]] * 2)
    # Before this process has grown, since a child's peak memory starts from its parent's.
    refusals = {name: cost_of(["solve", name, exploding, "-s", "2", "-c", "1"]) for name in BASKET_ALGORITHMS}
    database = read_bytes(load(Path(file))).database
    print(f"{'':22}{'steps':>9}{'record':>9}{'draw':>9}{'lesson':>8}{'worst':>9}   exploding")
    for name, (seconds, megabytes, code) in refusals.items():
        start = time.perf_counter()
        try:
            run = record(Request(name, database, "bench", support, "50%"))
        except InputError as error:
            print(f"{name:22}{str(error)[:70]}")
            continue
        recorded, (usual, worst) = time.perf_counter() - start, drawing_times(run)
        print(
            f"{name:22}{len(run.trace):>9,}{recorded:>7.1f} s{usual * 1e3:>6.1f} "
            f"ms{usual / drawing_times(lesson(name))[0]:>7.1f}x"
            f"{worst * 1e3:>6.0f} ms   exit {code} after {seconds:.1f} s, {megabytes:.0f} MB"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
