"""FUP (Cheung, Han, Ng and Wong, 1996): brings the frequent itemsets up to date when new rows arrive."""

from collections.abc import Sequence
from itertools import count
from math import ceil
from typing import Any

from tutor.algorithms.fup import events
from tutor.algorithms.fup.events import Shares
from tutor.patterns.itemsets import Counts, Itemset, level_order
from tutor.toolkit.base import Algorithm
from tutor.toolkit.candidates import join_count, missing_subset, next_level
from tutor.toolkit.settings import whole_number
from tutor.toolkit.tables import COUNT, ITEMSET, CountTable, part_table
from tutor.toolkit.unrecorded import frequent_itemsets
from tutor.trace.costs import Search
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Table

NEW = whole_number("new", "", "how many of the last transactions are new; by default a third", 1, 10**9)
COLUMNS = (
    ITEMSET,
    Column("Old", lambda row: "?" if row.value.old is None else row.value.old, CellKind.FIGURE),
    Column("New", lambda row: "" if row.value.new is None else row.value.new, CellKind.FIGURE),
    Column("All", lambda row: "" if None in row.value else sum(row.value), CellKind.FIGURE),
)


class FUP(Algorithm):
    title = "Fast Update"
    settings = (NEW,)
    costs = ("scans", "rows read")
    costs_note = "Only the update is counted, and only scans of the old rows."
    code = Pseudocode(
        "FUP",
        """
        given  | the old rows' frequent sets, with counts
        loser  | for k = 1, 2, …: drop those with a lost subset
        update |   add the others' counts in the new rows
        fresh  |   count other candidates in the new rows
        rescan |   if frequent in those, count in the old rows
        level  |   Lk ← those that reach min_sup
        """,
    )

    def run(self) -> Counts:
        before = self.receive()
        found: Counts = {}
        level: list[Itemset] = [(item,) for item in self.database.items]
        self.old_scans = self.levels = 0
        for k in count(1):
            known = {items: n for items, n in before.items() if len(items) == k}
            if not level and not known:
                break
            self.levels += bool(level)
            with self.meter.holding():
                frequent = self.update(k, known, [own for own in level if own not in known], found)
            found |= frequent
            self.trace.expect(join_count(list(frequent), overlap=False))
            level = list(next_level(list(frequent), frequent))
        self.trace.show(self.old_rows, self.new_rows)
        self.trace.step(None, events.ScansSaved(self.old_scans, self.levels))
        return found

    def receive(self) -> Counts:
        size, share = len(self.database), self.problem.min_support.share(len(self.database))
        start = max(size - (self.setting(NEW) or ceil(size / 3)), 0)
        self.old, self.new = self.database.part(range(start)), self.database.part(range(start, size))
        self.new_threshold, old_threshold = ceil(share * len(self.new)), max(ceil(share * start), 1)
        before = frequent_itemsets(self.old, old_threshold, self.trace.aside())
        self.trace.phase("arrive")
        self.trace.close()
        self.old_rows = part_table(self.trace, "Old rows", self.database, range(start))
        known: CountTable = Table(self.trace, "Frequent so far", ITEMSET, COUNT, empty="none")
        known.fill(before)
        self.meter.hold(len(before))
        self.trace.show(self.old_rows, known)
        self.trace.step("given", events.OldResultGiven(start, old_threshold, len(before)))
        self.new_rows = part_table(self.trace, "New rows", self.database, range(start, size))
        self.trace.show(self.old_rows, known, self.new_rows)
        self.trace.step("given", events.RowsArrived(len(self.new), self.min_count, size, self.new_threshold))
        return before

    def update(self, k: int, known: Counts, fresh: Sequence[Itemset], found: Counts) -> Counts:
        self.trace.phase(f"L{k}")
        self.trace.close()
        table: Table[Itemset, Shares] = Table(self.trace, f"Level {k}", *COLUMNS)
        self.trace.show(self.new_rows, table)
        losers = {items: lost for items in known if k > 1 and (lost := missing_subset(items, found))}
        if counted := [items for items in (*known, *fresh) if items not in losers]:
            self.meter.hold(len(fresh))
            self.meter.count_candidates(counted)
            self.meter.read_database(self.new.baskets, Search.of(counted))
        for items, old in known.items():
            if items in losers:
                table[items] = Shares(old, None)
                table.mark(items, Mark.PRUNED, "loser")
                self.trace.step("loser", events.LostWithSubset(items, losers[items]))
            else:
                self.judge(table, items, Shares(old, self.new.count(items)), "loser")
                self.trace.step("update", events.Updated(items, table[items], self.min_count))
        for items in fresh:
            table[items] = Shares(None, new := self.new.count(items))
            if new < self.new_threshold:
                table.mark(items, Mark.PRUNED)
            self.trace.step("fresh", events.FreshCounted(items, new, self.new_threshold))
        hopeful = table.unmarked()
        self.rescan(table, hopeful)
        frequent = {own: table[own].total for own in sorted(table, key=level_order) if table.mark_of(own) is Mark.KEPT}
        self.trace.step("level", events.LevelUpdated(k, list(frequent), bool(hopeful)))
        return frequent

    def rescan(self, table: Table[Itemset, Shares], hopeful: Sequence[Itemset]) -> None:
        if hopeful:
            self.old_scans += 1
            self.meter.begin_scan()
            self.meter.read_database(self.old.baskets, Search.of(hopeful))
            self.trace.show(self.old_rows, table)
        for items in hopeful:
            self.judge(table, items, table[items]._replace(old=self.old.count(items)), "")
            self.trace.step("rescan", events.Rescanned(items, table[items], self.min_count))

    def judge(self, table: Table[Itemset, Shares], items: Itemset, shares: Shares, if_lost: str) -> None:
        table[items] = shares
        table.mark(items, *((Mark.KEPT, "winner") if shares.total >= self.min_count else (Mark.DROPPED, if_lost)))

    def work(self) -> dict[str, Any]:
        return {"new_rows": len(self.new), "old_scans": self.old_scans, "scans_avoided": self.levels - self.old_scans}
