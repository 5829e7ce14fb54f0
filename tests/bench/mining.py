"""The miner against its peers: python -m tests.bench.mining process|command|growth [FOLDER]

FOLDER holds groceries.csv, chess.dat, mushroom.dat and T10I4D100K.dat. Without it, the data is generated.
It needs the `bench` extra.
"""

import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path
from statistics import geometric_mean

from tests.bench.generated import baskets, dense_baskets, write_baskets

PATIENCE, MEMORY = 45, 10 << 30
CASES = [
    ("groceries.csv", "0.01", "0.25"),
    ("groceries.csv", "0.001", "0.5"),
    ("chess.dat", "0.8", "0.95"),
    ("chess.dat", "0.6", "0.99"),
    ("mushroom.dat", "0.3", "0.9"),
    ("T10I4D100K.dat", "0.01", "0.5"),
    ("T10I4D100K.dat", "0.001", "0.5"),
]
GENERATED = {
    "sparse.csv": (lambda rows=40_000: baskets(rows, items=600, size=8, seed=11), "0.001", "0.3"),
    "dense.csv": (lambda rows=6_000: dense_baskets(rows, seed=12), "0.3", "0.9"),
}


def cases(folder, scratch):
    if folder:
        return [(Path(folder, name), *thresholds) for name, *thresholds in CASES]
    return [(Path(write_baskets(scratch / name, make())), *rest) for name, (make, *rest) in GENERATED.items()]


def separator(path):
    return "," if path.suffix == ".csv" else " "


def best_time(work):
    """Of up to seven runs. Imports and caches are warm in all but the first."""
    times = []
    while len(times) < 7 and (sum(times) < 3 or (len(times) < 2 and times[0] < 8)):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        del result
    return min(times)


def check(peer, theirs, ours, confidence):
    """A peer may lose only what lies exactly on a threshold, and pyfim what it does not make."""
    counts, rules = theirs
    own_counts = {frozenset(items): count for items, count, _ in ours.itemsets}
    own_rules = {tuple(map(frozenset, rule.split)): rule for rule in ours.rules}
    assert counts is None or counts.items() <= own_counts.items()
    assert all(own_counts[items] == ours.min_count for items in own_counts.keys() - (counts or own_counts))
    assert rules <= own_rules.keys()
    for left, right in own_rules.keys() - rules:
        rule = own_rules[left, right]
        is_unmade = peer == "pyfim" and (
            len(right) > 1 or any(own_counts[frozenset([i])] == rule.transactions for i in left | right)
        )
        assert is_unmade or rule.confidence == Fraction(confidence) or rule.both == ours.min_count


def timed_peer(peer, way, rows, support, confidence, pipe):
    import tutor
    from tests.bench.peers import PEERS

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    ways, uniform = PEERS[peer]
    try:
        start = time.perf_counter()
        result = ways[way](rows, float(support), float(confidence))
        first = time.perf_counter() - start
    except MemoryError:
        pipe.send(None)
        return
    pipe.send(first)
    check(peer, uniform(result, len(rows)), tutor.mine(rows, support, confidence), confidence)
    del result
    pipe.send(first if first > 8 else best_time(lambda: ways[way](rows, float(support), float(confidence))))


def peer_time(peer, rows, support, confidence):
    from tests.bench.peers import PEERS

    best = PATIENCE
    for way in range(len(PEERS[peer][0])):
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.get_context("fork").Process(
            target=timed_peer, args=(peer, way, rows, support, confidence, theirs)
        )
        process.start()
        theirs.close()
        if ours.poll(min(PATIENCE, best + 3)) and ours.recv() is not None:
            best = min(best, ours.recv())
        process.kill()
    return best


def in_process(all_cases):
    import tutor
    from tests.bench.peers import PEERS

    print(f"| Case | Itemsets | Rules | Ours | {' | '.join(PEERS)} |\n|---|{'--:|' * 7}")
    ratios = []
    for path, support, confidence in all_cases:
        rows = [[item.strip() for item in line.strip().split(separator(path))] for line in path.open()]
        found = tutor.mine(rows, support, confidence)
        ours = best_time(lambda: tutor.mine(rows, support, confidence))  # noqa: B023
        times = [peer_time(peer, rows, support, confidence) for peer in PEERS]
        ratios.append([seconds / ours for seconds in times])
        cells = [f"{'> ' * (seconds == PATIENCE)}{seconds / ours:.3g}x" for seconds in times]
        sizes = f"{len(found.itemsets):,} | {len(found.rules):,} | {ours * 1e3:.0f} ms"
        print(f"| {path.stem} {float(support):.1%} | {sizes} | {' | '.join(cells)} |", flush=True)
    print(
        f"| Geometric mean | | | | {' | '.join(f'{geometric_mean(own):.3g}x' for own in zip(*ratios, strict=True))} |"
    )


def cost(*arguments, patience=PATIENCE):
    """Seconds, megabytes, and whether it finished."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    command = ["timeout", str(patience), "prlimit", f"--as={MEMORY}", sys.executable, *map(str, arguments)]
    process = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    return time.perf_counter() - start if status == 0 else patience, usage.ru_maxrss / 1024, status == 0


def our_cost(path, support, confidence, scratch, runs=3):
    command = ["-m", "tutor", "mine", path, "-s", support, "-c", confidence, "-o", scratch / "ours.csv", "--force"]
    return min(cost(*command, patience=300) for _ in range(runs))


def whole_command(all_cases, scratch):
    print("| Case | Ours | mlxtend's time | Our memory | Of mlxtend's |\n|---|--:|--:|--:|--:|")
    ratios = []
    for path, support, confidence in all_cases:
        seconds, memory, finished = our_cost(path, support, confidence, scratch)
        script = ["-m", "tests.bench.peers", path, separator(path), support, confidence]
        first = cost(*script, "fpgrowth", scratch / "theirs.csv", patience=300)
        second = cost(*script, "apriori", scratch / "theirs.csv", patience=first[0])
        theirs = second if second[2] else first
        if theirs[2]:
            ours, their_lines = (sum(1 for _ in (scratch / name).open()) for name in ("ours.csv", "theirs.csv"))
            assert finished and 0.95 * ours <= their_lines <= ours
        ratios.append((theirs[0] / seconds, memory / theirs[1]))
        cells = (
            f"{seconds:.2f} s | {'> ' * (not theirs[2])}{ratios[-1][0]:.1f}x | {memory:.0f} MB | {ratios[-1][1]:.2f}"
        )
        print(f"| {path.stem} {float(support):.1%} | {cells} |", flush=True)
    print("| Geometric mean | | {:.1f}x | | {:.2f} |".format(*map(geometric_mean, zip(*ratios, strict=True))))


def write_made(path, make, rows):
    write_baskets(path, make(rows))


def growth(scratch):
    print("| Data | Rows | Whole command | Memory |\n|---|--:|--:|--:|")
    for name, (make, support, confidence) in GENERATED.items():
        for rows in (10_000, 100_000, 1_000_000):
            # In a process of its own, since a child's peak memory starts from its parent's.
            writer = multiprocessing.get_context("fork").Process(target=write_made, args=(scratch / name, make, rows))
            writer.start()
            writer.join()
            seconds, memory, finished = our_cost(scratch / name, support, confidence, scratch, runs=2)
            assert finished
            print(f"| {name[:-4]} | {rows:,} | {seconds:.2f} s | {memory:.0f} MB |", flush=True)


if __name__ == "__main__":
    mode, folder = [*sys.argv[1:], None][:2]
    with tempfile.TemporaryDirectory() as name:
        if mode == "process":
            in_process(cases(folder, Path(name)))
        elif mode == "command":
            whole_command(cases(folder, Path(name)), Path(name))
        else:
            growth(Path(name))
