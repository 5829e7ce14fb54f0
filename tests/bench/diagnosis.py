"""How well mistakes are named: python -m tests.bench.diagnosis [PROBLEMS]

Every answer goes in as typed text, the way a student's does.
"""

import random
import sys
import time
from fractions import Fraction
from statistics import median

from tutor.assessment.answers import COLLECTIONS
from tutor.assessment.parsing import parse_answer
from tutor.quiz import drills
from tutor.quiz.drills import DIFFICULTIES, as_typed, generate
from tutor.quiz.marking import conventions, mark
from tutor.quiz.method import Method
from tutor.quiz.mistakes import MISTAKES
from tutor.trace.asking import Form

WORDS = ("yes", "no", "together", "reversed", "cause", "later")


def verdict_on(drill, answer):
    part = drill.part
    typed = parse_answer(as_typed(answer, part), part.form, drill.request.database, part.size, WORDS)
    return mark(drill.task, part, typed)


def mistaken(drill, mistake, chance):
    """The mistake made in any of its ways, under any valid convention, as long as that gives a wrong answer."""
    convention = chance.choice(list(conventions(drill.task, drill.part, {})))
    variant = chance.choice(list(MISTAKES[mistake](drill.task.problem, convention).variants()))
    verdict = verdict_on(drill, variant.work_out(drill.part))
    return verdict if verdict.difference else verdict_on(drill, drill.wrong)


def slipped(drill, chance):
    """The right answer with one entry dropped, added or miscounted. A word cannot slip."""
    answer, form, database = drill.answer, drill.part.form, drill.request.database
    off = chance.choice([-2, -1, 1, 2])
    if form is Form.COUNT:
        return max(answer + off, 0)
    if form in (Form.SHARE, Form.RATIO):
        share = Fraction(abs(answer.numerator + off), answer.denominator + chance.choice([0, 1]))
        return min(share, 1) if form is Form.SHARE else share
    if form is Form.NUMBERS:
        place = chance.randrange(len(answer))
        return tuple(abs(number + off) if bucket == place else number for bucket, number in enumerate(answer))
    if form is Form.TIDS:
        return tuple(set(answer) ^ {chance.choice(database.tids)})
    if form not in COLLECTIONS:
        return None
    key, slip = chance.choice(list(answer)), chance.choice(["drop", "count", "add"])
    if slip == "add" and form is not Form.RULES:
        return {tuple(sorted(chance.sample(database.items, len(key)))): 2} | answer
    if slip == "count":
        return answer | {key: abs(answer[key] + off) if form is not Form.RULES else answer[key] * Fraction(4, 5)}
    return {other: figure for other, figure in answer.items() if other != key}


def measure(mistake, problems):
    """Times named; right answers, and those refused; slips, and those named; the seconds of each problem."""
    chance, named, rights, refused, slips, slips_named, seconds = random.Random(mistake), 0, 0, 0, 0, 0, []
    for seed in range(problems):
        start = time.perf_counter()
        drill = generate(mistake, list(DIFFICULTIES)[seed % 3], seed)
        verdict_on(drill, drill.wrong)
        seconds.append(time.perf_counter() - start)
        named += MISTAKES[mistake] in mistaken(drill, mistake, chance).mistakes
        for convention in set(conventions(drill.task, drill.part, {})):
            rights += 1
            refused += bool(verdict_on(drill, Method(drill.task.problem, convention).work_out(drill.part)).difference)
        if (slip := slipped(drill, chance)) is not None and (verdict := verdict_on(drill, slip)).difference:
            slips, slips_named = slips + 1, slips_named + bool(verdict.mistakes)
    return named, rights, refused, slips, slips_named, seconds


if __name__ == "__main__":
    problems = int(sys.argv[1]) if sys.argv[1:] else 200
    results = {mistake: measure(mistake, problems) for mistake in MISTAKES}
    print("| Mistake | Named | Right answers refused | Slips given a name |\n|---|--:|--:|--:|")
    for mistake, (named, rights, refused, slips, slips_named, _) in results.items():
        slip_rate = f"{slips_named / slips:.1%}" if slips else ""
        print(f"| {MISTAKES[mistake].name} | {named / problems:.1%} | {refused} of {rights} | {slip_rate} |")
    named, rights, refused, slips, slips_named = map(
        sum, zip(*(result[:5] for result in results.values()), strict=True)
    )
    print(f"| **All** | {named / problems / len(results):.1%} | {refused} of {rights:,} | {slips_named / slips:.1%} |")
    drills.PATIENCE = 0  # homework is not chosen so that slips and mistakes differ
    unchosen = [measure(mistake, problems // 4)[3:5] for mistake in MISTAKES]
    print(
        f"Slips given a name in problems not so chosen: {sum(n for _, n in unchosen) / sum(n for n, _ in unchosen):.1%}"
    )
    seconds = sorted(second for result in results.values() for second in result[5])
    print(
        f"A problem and a verdict: {median(seconds) * 1e3:.1f} ms, "
        f"99% within {seconds[len(seconds) * 99 // 100] * 1e3:.0f} ms, at worst {seconds[-1] * 1e3:.0f} ms"
    )
