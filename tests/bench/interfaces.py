"""Every command and screen, on a small and a large file: python -m tests.bench.interfaces

Commands are set beside an empty Python process, and screens beside a key in a one-label Textual app.
"""

import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from tests.bench.generated import baskets, dense_baskets, write_baskets
from tests.bench.mining import cost
from tests.bench.player import ONE_LABEL, QUIET_SECONDS, TUTOR, keys_and_seeks
from tests.bench.terminal import ESCAPES, Terminal

COMMANDS = [
    "solve apriori {file} -c 50% -o {out}.txt",
    "solve fp-growth {file} -c 50% -o {out}.html",
    "solve apriori {file} -c 50% --format answers -o {out}.answers",
    "check apriori {file} -c 50% --answers {out}.answers -o {out}.txt",
    "trace eclat {file} -o {out}.jsonl",
    "why apriori {file} --itemset {item} -o {out}.txt",
    "compare {file} all -o {out}.txt",
    "mine {file} -c 50% -o {out}.csv",
    "explore {file} -c 20% --view graph -o {out}.svg",
]
PLAYER_KEYS = {"why": "w", "thresholds": "t", "editor": "e", "glossary": "G", "homework": "h", "compare": "v"}
EXPLORER_KEYS = {"move": "jkjk", "view": "2341", "sort": "ssS", "min_conf": "+-", "min_sup": "]["}
LONGEST_WAIT, LONGEST_GAP = 10, 0.7
"""Seconds before the first paint, and between two paints, of one key."""


def painted(terminal, key):
    """Seconds until the screen has stopped changing."""
    terminal.settle(QUIET_SECONDS)
    start = time.perf_counter()
    terminal.send(key)
    terminal.read(LONGEST_WAIT)
    still = time.perf_counter()
    while terminal.read(LONGEST_GAP):
        still = time.perf_counter()
    return still - start


def time_commands(files, scratch):
    print("| Command | " + " | ".join(files) + " |\n|---|--:|--:|")
    for command in COMMANDS:
        cells = []
        for name, (path, support, item) in files.items():
            words = command.format(file=path, item=item, out=scratch / name.split()[0]).split()
            seconds, _, finished = cost("-m", "tutor", *words, "-s", support, "--force")
            cells.append(f"{seconds:.2f} s" if finished else "failed")
        start, ending = command.partition(" {")[0], command.rpartition(".")[2]
        print(f"| `{start}` to {ending} | {' | '.join(cells)} |", flush=True)


def time_dialogs(files, step):
    for name, (path, support, _) in files.items():
        with Terminal([*TUTOR, "play", "apriori", path, "-s", support]) as terminal:
            terminal.first_frame()
            times = {}
            for screen, key in PLAYER_KEYS.items():
                times[screen] = painted(terminal, key)
                terminal.send("escape")
        print(name, ", ".join(f"{screen} {own * 1e3:.0f} ms ({own / step:.0f}x)" for screen, own in times.items()))


def time_explorer(path, support, confidence, step):
    with Terminal([*TUTOR, "explore", path, "-s", support, "-c", confidence]) as terminal:
        opened = terminal.until(lambda: b"scatter" in terminal.output.lower()) - terminal.started
        terminal.settle(QUIET_SECONDS)
        words = ESCAPES.sub(b"", terminal.output).decode().split()
        times = {name: median(painted(terminal, key) for key in keys) for name, keys in EXPLORER_KEYS.items()}
    rules = next(before for before, word in pairwise(words) if word.startswith("rules"))
    print(f"explorer, {rules} rules: opens in {opened:.2f} s;", end=" ")
    print(", ".join(f"{name} {own * 1e3:.0f} ms ({own / step:.1f}x)" for name, own in times.items()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        files = {}
        for rows, items, size, support in ((12, 12, 4, "3"), (5_000, 80, 6, "2%")):
            made = list(baskets(rows, items=items, size=size, seed=29))
            files[f"{rows:,} rows"] = (write_baskets(scratch / f"{rows}.csv", made), support, made[0][0])
        if "screens" not in sys.argv:
            print(f"An empty Python process: {cost('-c', '')[0]:.2f} s")
            time_commands(files, scratch)
        step = keys_and_seeks(ONE_LABEL)[0]
        print(f"A key in a one-label app: {step * 1e3:.1f} ms")
        time_dialogs(files, step)
        time_explorer(files["5,000 rows"][0], "0.5%", "20%", step)
        time_explorer(write_baskets(scratch / "dense.csv", dense_baskets(6_000, seed=12)), "30%", "70%", step)
