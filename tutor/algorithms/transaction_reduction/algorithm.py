"""Transaction reduction, which slide A15 names: Apriori stops reading the transactions that can no longer matter."""

from collections.abc import Hashable, Sequence
from typing import Any

from tutor.algorithms.apriori.algorithm import join, prune
from tutor.algorithms.apriori.levels import JOIN, PRUNE, Levels, working_copy
from tutor.patterns.itemsets import Counts
from tutor.text.words import part_of, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.tables import Baskets, CountTable
from tutor.trace.asking import Ask, Form
from tutor.trace.costs import ROWS_READ
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode


class TransactionReduction(Algorithm):
    title = "Transaction reduction"
    settings = (JOIN, PRUNE)
    costs = ("scans", "rows read")
    code = Pseudocode(
        "Apriori with transaction reduction",
        """
        items  | C1 ← every item;  k ← 1
        loop   | while Ck has candidates:
        scan   |   scan what is left of D: count Ck
        keep   |   Lk ← those that reach min_sup
        reduce |   strike out transactions with none of Lk
        join   |   Ck+1 ← join Lk with itself
        prune  |   prune those with a subset not in Lk
        done   | return L1 ∪ L2 ∪ …
        """,
    )

    def run(self) -> Counts:
        rows = self.rows
        levels = self.levels = Levels(self)
        candidates = levels.every_item()
        while candidates.unmarked():
            levels.scan(candidates, rows)
            frequent = levels.keep_frequent(candidates)
            if not frequent:
                break
            if levels.k == 1:
                rows = working_copy(self, "D, reduced")
            self.reduce(rows, frequent, levels.k)
            candidates = join(levels, frequent)
            prune(levels, candidates, frequent)
        return levels.finish()

    def work(self) -> dict[str, Any]:
        return self.levels.work()

    def reduce(self, rows: Baskets, frequent: CountTable, k: int) -> None:
        self.trace.phase("reduce")
        self.trace.show(rows, frequent)
        self.trace.spend(len(rows))
        useful = 0
        for items in frequent:
            useful |= self.database.holders(items)
        bits = format(useful, f"0{len(rows)}b")[::-1]
        useless = [row for row in rows.unmarked() if bits[row] == "0"]
        tids = [self.database.tids[row] for row in useless]
        for block in self.trace.blocks(len(useless)):
            struck = useless[block.start : block.stop]
            for row in struck:
                rows.mark(row, Mark.DROPPED, f"L{k}")
            self.trace.step("reduce", StruckOut(struck, self.database.tids[struck[0]], k, tids))
        saved = self.meter.scans * len(rows) - self.trace.total(ROWS_READ)
        self.trace.step("reduce", Reduced(k, len(useless), len(rows.unmarked()), len(rows), saved))


@event
class StruckOut(Event):
    rows: Sequence[int]
    tid: str
    k: int
    every: Sequence[str]

    def ask(self) -> Ask | None:
        if len(self.every) > 12 or self.tid != self.every[0]:
            return None
        return Ask(
            "Which transactions are struck out now?",
            Form.TIDS,
            self.every,
            f"Find those that hold no itemset of L{self.k}.",
        )

    def narrate(self) -> str:
        more = f" So are {len(self.rows) - 1:,} more, in this one step." * (len(self.rows) > 1)
        return (
            f"Transaction {self.tid} holds nothing from L{self.k}. Any larger frequent itemset has its subsets there, "
            f"so this transaction cannot hold one, and is struck out.{more}"
        )

    def focus(self) -> Sequence[Hashable]:
        return self.rows

    def subject(self) -> str:
        return self.tid


@event
class Reduced(Event):
    level = Level.PHASE
    k: int
    struck: int
    left: int
    transactions: int
    saved: int

    def narrate(self) -> str:
        opening = "" if self.struck else f"Each transaction that is left holds something from L{self.k}. "
        saved = f" So far the scans have read {plural(self.saved, 'row')} fewer than Apriori's." * bool(self.saved)
        return f"{opening}A next scan would read {part_of(self.left, self.transactions, 'transaction')}.{saved}"

    def subject(self) -> str:
        return f"L{self.k}"
