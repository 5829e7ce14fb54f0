"""Apriori (Agrawal and Srikant, 1994), as on slides A7 and A8.

Ck holds the candidates of k items, and Lk those of them that turn out to be frequent.
"""

from typing import Any

from tutor.algorithms.candidates import join_count, missing_subset, overlap_join, prefix_join
from tutor.algorithms.levelwise import events
from tutor.algorithms.levelwise.levels import Levelwise
from tutor.algorithms.settings import Settings, choice
from tutor.algorithms.tables import ITEMSET, TALLY, CountTable, basket_table
from tutor.patterns.itemsets import Counts, immediate_subsets
from tutor.trace.diagrams import Lattice
from tutor.trace.panels import Mark, Panel
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import Column, Table

JOIN = choice(
    "join",
    "join itemsets that differ in their last item, or in any one item",
    {"prefix": prefix_join, "overlap": overlap_join},
)
PRUNE = choice("prune", "remove candidates that have an infrequent subset", {"on": True, "off": False})
LATTICE = choice("lattice", "draw the itemset lattice", {"off": False, "on": True})

# A candidate that is ruled out before the scan never gets a count.
CANDIDATE_COUNT = TALLY._replace(cell=lambda row: "" if row.mark is Mark.PRUNED else row.value)


class Apriori(Levelwise):
    title = "Apriori"
    settings: Settings = (JOIN, PRUNE, LATTICE)
    code = Pseudocode(
        "Apriori",
        """
        items | C1 ← every item;  k ← 1
        loop  | while Ck has candidates:
        scan  |   scan D: count Ck in each transaction
        keep  |   Lk ← those that reach min_sup
        join  |   Ck+1 ← join Lk with itself
        prune |   prune those with a subset not in Lk
              |   k ← k + 1
        done  | return L1 ∪ L2 ∪ …
        """,
    )

    def run(self) -> Counts:
        self.lattice = Lattice(self.trace, self.database.items) if self.setting(LATTICE) else None
        self.to_read = self.rows
        self.levels: list[CountTable] = []
        found: Counts = {}
        candidates, k = self.first_candidates(), 1
        while candidates.unmarked():
            self.count(candidates, k)
            frequent = self.keep_frequent(candidates, k)
            found.update(frequent.items())
            if not frequent:
                self.trace.step("done", events.Stopped(k, "no frequent"))
                return found
            candidates = self.join(frequent, k)
            self.prune(candidates, frequent, k)
            k += 1
        self.trace.step("loop", events.Stopped(k, "all pruned" if candidates else "no join"))
        return found

    def first_candidates(self) -> CountTable:
        self.trace.phase("C1")
        candidates = self.new_level(1)
        candidates.fill({(item,): 0 for item in self.database.items})
        self.trace.show(self.rows, candidates)
        self.trace.step("items", events.ItemsListed(self.database.items))
        return candidates

    def count(self, candidates: CountTable, k: int) -> None:
        if k > 1:
            self.trace.phase("scan")
        self.scan("scan", candidates, self.to_read)

    def join(self, frequent: CountTable, k: int) -> CountTable:
        self.trace.phase("join")
        join = self.setting(JOIN)
        overlap = join is overlap_join
        self.trace.expect(join_count(list(frequent), overlap=overlap))
        candidates = self.new_level(k + 1)
        self.show(frequent, candidates)
        for candidate, left, right in join(list(frequent)):
            is_new = candidate not in candidates
            if is_new:
                candidates[candidate] = 0
            self.trace.step("join", events.Joined(candidate, left, right, overlap, is_new))
        self.trace.step("join", events.JoinEnded(k, len(frequent), len(candidates), overlap, self.setting(PRUNE)))
        return candidates

    def prune(self, candidates: CountTable, frequent: CountTable, k: int) -> None:
        # The subsets of a pair are the two items that it was joined from, so no pair is ever pruned.
        if k == 1 or not candidates or not self.setting(PRUNE):
            return
        self.trace.phase("prune")
        for candidate in candidates:
            missing = missing_subset(candidate, frequent)
            for subset in immediate_subsets(candidate):
                self.trace.step("prune", events.LookedUp(candidate, subset, subset != missing))
                if subset == missing:
                    break
            if missing:
                candidates.mark(candidate, Mark.PRUNED, "pruned")
                self.trace.step("prune", events.Pruned(candidate, missing, frequent))
            else:
                self.trace.step("prune", events.Survived(candidate))
        self.trace.step("prune", events.PruneEnded(k + 1, len(candidates), len(candidates.unmarked())))

    def work(self) -> dict[str, Any]:
        counted = (
            [{"items": items, "count": table[items]} for items in table if table.mark_of(items) is not Mark.PRUNED]
            for table in self.levels
        )
        return {"candidates": {str(k): level for k, level in enumerate(counted, 1) if level}}

    # What is shown

    def candidate_columns(self, k: int) -> tuple[Column, ...]:
        return ITEMSET, CANDIDATE_COUNT

    def new_level(self, k: int) -> CountTable:
        candidates: CountTable = Table(self.trace, f"C{k}", *self.candidate_columns(k))
        self.levels.append(candidates)
        if self.lattice:
            self.lattice.tables.append(candidates)
        return candidates

    def read_a_copy(self, title: str) -> None:
        """For a variant that cuts the transactions down as it goes. The copy takes the database's place."""
        self.to_read = basket_table(self.trace, title, self.database)
        self.to_read.fill(self.rows)
        self.to_read.place = self.rows.place
        self.trace.close(self.rows)

    def show(self, *tables: Panel) -> None:
        """With the lattice, a small screen has room for the newest table only."""
        self.trace.show(*tables)
        if self.lattice:
            self.trace.show(next(table for table in tables if table in self.levels), self.lattice)
