"""The right answer to each part of an exam question, from the table and thresholds in the manifest."""

import re
from math import ceil
from types import SimpleNamespace

from tests.oracles import definitions
from tests.oracles.definitions import frequent_itemsets
from tests.oracles.notation import names_in, rules_in, sets_in
from tests.oracles.parts import Given, oracles_of
from tests.support import brute_force_rules


def parts_in(answer_file):
    """For each question, what is written after the name of each part."""
    questions = re.split(r"^Question \d+$", answer_file, flags=re.MULTILINE)[1:]
    return [dict(line.split(": ", 1) for line in text.strip().splitlines()) for text in questions]


def subject_in(text):
    """What follows a part's name: nothing, a number, a rule, an itemset or a name, perhaps "in pass 2"."""
    if placed := re.fullmatch(r"(.+) (?:in|at) \w+ (\d+)", text):
        return subject_in(placed[1]), int(placed[2])
    if text.isdecimal():
        return int(text)
    if rules_in(text):
        return rules_in(text)[0]
    if sets_in(text):
        return names_in(text)
    return text or None


def _as_written(answer):
    if isinstance(answer, set):
        return frozenset(answer)
    return tuple(answer) if isinstance(answer, list) else answer


class Key:
    """The answers to one question of the manifest."""

    def __init__(self, question):
        self.question, self.baskets = question, list(question["transactions"].values())
        self.min_count = definitions.min_count(question["min_support"], len(self.baskets))
        self.frequent = frequent_itemsets(self.baskets, self.min_count)
        self.order = definitions.item_order(self.baskets, self.min_count, ties="name")
        self.numbers = {item: rank for rank, item in enumerate(sorted(definitions.items_in(self.baskets)), 1)}

    def answer(self, part):
        for name, oracle in oracles_of(self.question["algorithm"]).items():
            if named := re.fullmatch(rf"{name}(?: |(?=\d)|$)(.*)", part):
                return _as_written(oracle(self.given(), subject_in(named[1])))
        kind, subject = re.fullmatch(r"([A-Za-z]+) ?(.*)", part).groups()
        ways = {
            "L": lambda: definitions.level(self.baskets, self.min_count, int(subject)),
            "C": lambda: self.candidates(int(subject)),
            "FP": lambda: self.frequent_in_half(int(subject)),
            "buckets": lambda: definitions.bucket_counts(self.baskets, self.numbers),
            "order": lambda: tuple(self.order),
            "tree": lambda: definitions.fp_tree(self.baskets, self.order),
            "base": lambda: definitions.pattern_base(self.baskets, self.order, subject),
            "frequent": lambda: self.frequent,
            "closed": lambda: definitions.closed(self.frequent),
            "maximal": lambda: definitions.maximal(self.frequent),
            "rules": lambda: brute_force_rules(self.frequent, definitions.share_of(self.question["min_confidence"])),
            "misleading": self.misleading,
            "support": lambda: definitions.count(self.baskets, *sets_in(subject)),
            "confidence": lambda: definitions.confidence(self.baskets, *rules_in(subject)[0]),
            "lift": lambda: definitions.measures(self.baskets, *rules_in(subject)[0])["lift"],
        }
        return ways[kind]()

    def given(self):
        problem = SimpleNamespace(
            database=SimpleNamespace(baskets=self.baskets, tids=list(self.question["transactions"])),
            min_support=SimpleNamespace(text=self.question["min_support"]),
            min_confidence=self.question["min_confidence"] and definitions.share_of(self.question["min_confidence"]),
            settings=self.question["settings"],
            facts={},
        )
        return Given(problem)

    def misleading(self):
        rules = self.answer("rules").items()
        return {rule: share for rule, share in rules if definitions.measures(self.baskets, *rule)["lift"] < 1}

    def candidates(self, size):
        candidates = definitions.candidates(self.baskets, self.min_count, size)
        if self.question["algorithm"] != "dhp":
            return candidates
        buckets = definitions.bucket_counts(self.baskets, self.numbers)
        return {
            pair: n
            for pair, n in candidates.items()
            if buckets[definitions.pair_bucket(pair, self.numbers)] >= self.min_count
        }

    def frequent_in_half(self, number):
        middle = ceil(len(self.baskets) / 2)
        half = self.baskets[:middle] if number == 1 else self.baskets[middle:]
        return frequent_itemsets(
            half, definitions.min_share(self.question["min_support"], len(self.baskets)) * len(half)
        )
