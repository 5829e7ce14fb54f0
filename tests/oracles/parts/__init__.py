"""The right answer to each part that an algorithm has of its own, by brute force from the bare problem.

A module here has the name of its algorithm's folder. Its `ORACLES` has a function of (given, subject) for each part's
name. It returns what `Part.answer` does, in any order but for a path or numbers.
"""

from importlib import import_module
from importlib.util import find_spec

from tests.oracles import definitions


class Given:
    def __init__(self, problem):
        self.baskets, self.tids = problem.database.baskets, problem.database.tids
        self.min_count = definitions.min_count(problem.min_support.text, len(self.baskets))
        self.min_share = definitions.min_share(problem.min_support.text, len(self.baskets))
        self.min_confidence, self.settings, self.facts = problem.min_confidence, problem.settings, problem.facts


def oracles_of(algorithm):
    module = f"{__name__}.{algorithm.replace('-', '_')}"
    return import_module(module).ORACLES if find_spec(module) else {}
