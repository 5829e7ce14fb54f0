"""A scan that compares each transaction only with the candidates in the leaves that it reaches."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tutor.algorithms.hash_tree import events
from tutor.algorithms.hash_tree.tree import SKIP, CandidateTree, HashNode
from tutor.patterns.itemsets import Counts, Itemset, itemset
from tutor.toolkit.base import Algorithm
from tutor.toolkit.counting import RowCounter, read_blocks
from tutor.toolkit.tables import CountTable
from tutor.trace.costs import OWN_SEARCH


class TreeCounter(RowCounter):
    def __init__(self, run: Algorithm, candidates: CountTable, tree: CandidateTree) -> None:
        super().__init__(run, "scan", candidates, run.rows, candidates.unmarked())
        self.tree = tree
        self.skip = run.setting(SKIP)
        self.comparisons = [0 for _ in run.rows]
        """For each row."""

    def scan(self) -> None:
        trace = self.run.trace
        meter = self.run.meter
        trace.phase("scan")
        meter.begin_scan()
        trace.show(self.rows, self.candidates, self.tree)
        for block in read_blocks(self.run, self.rows, range(len(self.rows)), OWN_SEARCH):
            if len(block) == 1:
                self.count_row(block[0])
            else:
                self.add_block(block, self.counts_in(block))
        without_tree = len(self.live) * len(self.rows)
        trace.step("scan", events.TreeScanEnded(meter.scans, sum(self.comparisons), without_tree, meter.scans_begun))

    def count_row(self, row: int) -> Sequence[Itemset]:
        tid = self.run.database.tids[row]
        held: list[Itemset] = []
        leaves: list[HashNode] = []
        for leaf, hashed, found in self._visits(row):
            for candidate in found:
                self.candidates[candidate] += 1
            held += found
            leaves.append(leaf)
            self.run.meter.try_itemsets(len(leaf.value))
            self.run.trace.step("leaf", events.LeafReached(row, tid, leaf, hashed, found))
        self.run.trace.step("scan", events.Descended(row, tid, leaves, self.comparisons[row], len(self.live), held))
        return held

    def counts_in(self, block: Sequence[int]) -> Counts:
        gains = Counter(candidate for row in block for _, _, found in self._visits(row) for candidate in found)
        self.run.meter.try_itemsets(sum(self.comparisons[row] for row in block))
        return gains

    def _visits(self, row: int) -> Iterator[tuple[HashNode, Itemset, list[Itemset]]]:
        """Each leaf that a row reaches, the items that led there, and the leaf's candidates that the row holds."""
        basket = set(self.rows[row])
        for leaf, hashed in self.tree.leaves_for(itemset(basket), skip=self.skip):
            self.comparisons[row] += len(leaf.value)
            self.run.trace.spend(len(leaf.value))
            yield leaf, hashed, [candidate for candidate in leaf.value if basket.issuperset(candidate)]
