"""From key to paint in a drill, beside an ordinary step: python -m tests.bench.quiz"""

import sys
import time
from itertools import islice
from statistics import median

from tests.bench.terminal import ESCAPES, Terminal
from tutor.assessment.drills import as_typed
from tutor.quiz.cards import cards

TUTOR = [sys.executable, "-m", "tutor"]
PROBLEMS = 60


def answer_to(card):
    """Wrong, if the problem was made for a mistake."""
    if card.options or card.problem.wrong is None:
        return card.solution
    return as_typed(card.problem.wrong, card.problem.part)


def enter_until(terminal, text):
    terminal.settle()
    terminal.output = b""
    start = time.perf_counter()
    terminal.send("enter")
    return terminal.until(lambda: text in ESCAPES.sub(b"", terminal.output)) - start


if __name__ == "__main__":
    with Terminal([*TUTOR, "play", "apriori"]) as terminal:
        terminal.first_frame()
        step = median(terminal.key_to_paint("right") for _ in range(40))
    verdicts, problems = [], []
    with Terminal([*TUTOR, "quiz", "--seed", "1", "--difficulty", "hard"]) as terminal:
        terminal.until(lambda: b"question" in terminal.output)
        for card in islice(cards(None, "hard", 1), PROBLEMS):
            terminal.send(answer_to(card))
            verdicts.append(enter_until(terminal, b"You said"))
            problems.append(enter_until(terminal, b"Type "))
    for name, times in {"verdict": verdicts, "new problem": problems}.items():
        print(f"{name}: {median(times) / step:.1f}x a step of {step * 1e3:.1f} ms, at worst {max(times) / step:.1f}x")
