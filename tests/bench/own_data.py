"""Reading, re-running and asking, at three sizes: python -m tests.bench.own_data"""

import sys
import time
from statistics import median

from tests.bench.generated import baskets
from tests.bench.terminal import Terminal
from tutor.course.request import Request
from tutor.course.run import record
from tutor.course.what_if import changes, matching_step
from tutor.course.why import story_of
from tutor.readers.editing import editable, read_edited
from tutor.readers.reading import read_bytes

SIZES = (10, 10_000, 100_000)
ROUNDS = 7
ITEMS = [f"item{number}" for number in range(60)]
LAYOUTS = {
    "baskets": lambda rows: [",".join(row) for row in rows],
    "quoted lists": lambda rows: ["TID,Items", *(f'{tid},"{",".join(row)}"' for tid, row in enumerate(rows))],
    "long": lambda rows: ["Order,Item", *(f"{tid},{item}" for tid, row in enumerate(rows) for item in row)],
    "one-hot": lambda rows: [
        ",".join(f"{item}x" for item in ITEMS),
        *(",".join("1" if item in row else "0" for item in ITEMS) for row in rows),
    ],
    "Python": lambda rows: [repr(rows)],
}


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def rerun(run):
    other = record(run.request.with_options("12%", None, {}))
    return changes(run, other), matching_step(run.trace, len(run.trace) // 2, other.trace)


def timings(size):
    rows = baskets(size, seed=size)
    files = {name: "\n".join(lines(rows)).encode() for name, lines in LAYOUTS.items()}
    times = {f"read {name}": seconds(read_bytes, raw) for name, raw in files.items()}
    database = read_bytes(files["baskets"]).database
    times["read edits"] = seconds(read_edited, editable(database), database)
    for algorithm in ("apriori", "dhp", "fp-growth"):
        run = record(Request(algorithm, database, "generated", "15%"))
        times[f"re-run {algorithm}"] = seconds(rerun, run)
    return times | {"why": seconds(story_of, ("item0", "item1"), run)}


def what_if(lesson):
    """Median seconds from key to paint: of a step, of Enter in the thresholds form, and of Ctrl+R in the editor."""
    steps, forms, edits = [], [], []
    with Terminal([sys.executable, "-m", "tutor", "play", lesson, "--step", "40"]) as terminal:
        terminal.first_frame()
        for times, opening, typed, key in [(forms, "t", "3", "enter"), (edits, "e", "I1 I2 I4\r", "ctrl+r")] * ROUNDS:
            steps += [terminal.key_to_paint(key) for key in ("right", "left")]
            for keys in (opening, typed):
                terminal.send(keys)
                terminal.settle(0.25)
            total = terminal.steps
            start = time.perf_counter()
            terminal.send(key)
            times.append(terminal.until(lambda total=total: terminal.steps != total) - start)
            terminal.send("r")
            terminal.until(lambda total=total: terminal.steps == total)
    return median(steps), median(forms), median(edits)


if __name__ == "__main__":
    timings(10)  # the first call pays for imports
    columns = [timings(size) for size in SIZES]
    print(f"{'ms':20}" + "".join(f"{size:>10,}" for size in SIZES) + "  for 10x the rows")
    for name in columns[0]:
        growth = columns[2][name] / columns[1][name]
        print(f"{name:20}" + "".join(f"{column[name] * 1e3:>10.1f}" for column in columns) + f"{growth:>8.1f}x")
    for lesson in ("apriori", "fp-growth"):
        step, form, edit = what_if(lesson)
        print(f"{lesson}: step {step * 1e3:.1f} ms, new threshold {form / step:.1f}x, edited data {edit / step:.1f}x")
