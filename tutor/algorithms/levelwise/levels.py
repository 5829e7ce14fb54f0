"""The step that level-wise algorithms share: from the counted Ck to Lk."""

from tutor.algorithms.counting import Counting
from tutor.algorithms.levelwise.events import LevelFound
from tutor.algorithms.tables import COUNT, ITEMSET, CountTable
from tutor.trace.panels import Panel
from tutor.trace.table import Table


class Levelwise(Counting):
    def keep_frequent(self, candidates: CountTable, k: int) -> CountTable:
        self.trace.phase(f"L{k}")
        frequent: CountTable = Table(self.trace, f"L{k}", ITEMSET, COUNT)
        self.show(candidates, frequent)
        counted = len(candidates.unmarked())
        self.test_support("keep", candidates, frequent)
        self.trace.step("keep", LevelFound(k, list(frequent), counted))
        return frequent

    def show(self, *tables: Panel) -> None:
        self.trace.show(*tables)
