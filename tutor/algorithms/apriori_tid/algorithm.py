"""AprioriTid (Agrawal and Srikant, 1994): after the first scan, each pass reads the last pass's entries, not D."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from tutor.algorithms.apriori.algorithm import join, prune
from tutor.algorithms.apriori.beside import Effort, show_beside_apriori
from tutor.algorithms.apriori.levels import JOIN, PRUNE, Levels
from tutor.patterns.itemsets import Counts, Itemset, immediate_subsets, itemset
from tutor.text.words import agree, braces, listing, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.candidates import prefix_join
from tutor.toolkit.counting import open_counters
from tutor.toolkit.tables import LISTED, CountTable
from tutor.trace.asking import Ask, Form
from tutor.trace.costs import Search
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Row, Table

Entries = Table[int, Sequence[Itemset]]


class AprioriTid(Algorithm):
    title = "AprioriTid"
    settings = (JOIN, PRUNE)
    code = Pseudocode(
        "AprioriTid",
        """
        items | C1 ← every item
        scan  | scan D: count C1;  entries 1 ← D
        loop  | while Ck has candidates:
        entry |   entries k ← from entries k-1; count Ck
        keep  |   Lk ← those that reach min_sup
        join  |   Ck+1 ← join Lk with itself
        prune |   prune those with a subset not in Lk
        done  | return L1 ∪ L2 ∪ …
        """,
    )

    def run(self) -> Counts:
        self.passes = [Effort(len(self.database.items), len(self.rows))]
        self.entries: list[Entries] = []
        levels = self.levels = Levels(self)
        candidates = levels.every_item()
        while candidates.unmarked():
            if levels.k == 1:
                levels.scan(candidates, self.rows)
                self.first_entries()
            else:
                self.derive(candidates, self.entries[-1], levels.k)
            frequent = levels.keep_frequent(candidates)
            if not frequent:
                break
            candidates = join(levels, frequent)
            prune(levels, candidates, frequent)
        found = levels.finish()
        show_beside_apriori(self, self.passes, found)
        return found

    def first_entries(self) -> None:
        entries = self.new_entries(1)
        entries.fill({row: [(item,) for item in itemset(basket)] for row, basket in self.rows.items()})
        self.meter.hold(sum(map(len, entries.values())))
        self.trace.show(self.rows, entries)
        self.trace.step("scan", FirstEntriesMade())
        self.trace.close(self.rows)

    def derive(self, candidates: CountTable, before: Entries, k: int) -> None:
        """A transaction holds a candidate if its last entry has the two sets that the candidate was joined from."""
        self.trace.phase("count")
        entries, alive, rows = self.new_entries(k), set(candidates.unmarked()), before.unmarked()
        join, parents = self.setting(JOIN), self.parents(alive)
        search = Search.of(alive)
        open_counters(self, alive)
        self.trace.show(before, candidates, entries)
        for block in self.trace.blocks(len(rows)):
            self.meter.read_memory([before[row] for row in rows[block.start : block.stop]], search)
            for row in rows[block.start : block.stop]:
                joins = [each.candidate for each in join([own for own in before[row] if own in parents])]
                self.trace.spend(len(before[row]) + 6 * len(joins))
                entries[row] = held = [own for own in dict.fromkeys(joins) if own in alive]
                self.meter.hold(len(held))
                for own in held:
                    candidates[own] += 1
                if not held:
                    entries.mark(row, Mark.DROPPED)
            self.trace.step("entry", EntryDerived(row, self.database.tids[row], held, k, len(block)))
        self.meter.release(sum(map(len, before.values())))
        self.passes.append(Effort(len(alive), 0))
        self.trace.step("entry", EntriesMade(k, len(entries.unmarked()), sum(map(len, entries.values()))))
        self.trace.close(before)

    def parents(self, candidates: Iterable[Itemset]) -> set[Itemset]:
        """The frequent sets that they were joined from."""
        if self.setting(JOIN) is prefix_join:
            return {parent for own in candidates for parent in (own[:-1], own[:-2] + own[-1:])}
        last = self.levels.candidates[-2]
        subsets = {subset for own in candidates for subset in immediate_subsets(own)}
        return {subset for subset in subsets if last.mark_of(subset) is Mark.KEPT}

    def new_entries(self, k: int) -> Entries:
        tid = Column("TID", lambda row: self.database.tids[row.key], CellKind.LABEL)
        self.entries.append(Table(self.trace, f"Entries {k}", tid, Column("Candidates held", _sets), empty="none yet"))
        return self.entries[-1]

    def work(self) -> dict[str, Any]:
        tids = self.database.tids
        entries = {str(k): {tids[row]: own[row] for row in own.unmarked()} for k, own in enumerate(self.entries, 1)}
        return self.levels.work() | {"entries": entries, "passes": [own._asdict() for own in self.passes]}


def _sets(row: Row) -> str:
    return " ".join(map(braces, row.value[:LISTED])) + " …" * (len(row.value) > LISTED) or "∅"


@event
class FirstEntriesMade(Event):
    in_solution = True

    def narrate(self) -> str:
        return "The scan also wrote an entry for each TID: the candidates that it holds. D is never read again."


@event
class EntryDerived(Event):
    row: int
    tid: str
    held: Sequence[Itemset]
    k: int
    rows: int

    def ask(self) -> Ask | None:
        hint = "A candidate is held if both the sets that it was joined from are in the last entry."
        prompt = f"Which candidates go into the new entry of TID {self.tid}?"
        return Ask(prompt, Form.SETS, dict.fromkeys(self.held), hint, [self.row]) if self.rows == 1 else None

    def narrate(self) -> str:
        if self.rows > 1:
            return f"There are many entries, so this step takes {self.rows:,} at once, up to that of TID {self.tid}."
        if not self.held:
            return (
                f"No two sets in the entry of TID {self.tid} join to a candidate. It is dropped, and never read again."
            )
        return (
            f"The entry of TID {self.tid} has the sets that join to {listing(self.held, braces)}. "
            f"{agree(len(self.held), 'That is', 'Those are')} its new entry, "
            f"and {agree(len(self.held), 'the', 'each')} set's count gains 1."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return self.held if self.rows == 1 else ()

    def focus(self) -> Sequence[Hashable]:
        return self.row, *self.held

    def subject(self) -> str:
        return f"{self.tid} in pass {self.k}"


@event
class EntriesMade(Event):
    level = Level.PHASE
    k: int
    entries: int
    sets: int

    def narrate(self) -> str:
        return (
            f"Pass {self.k} has its counts without a scan. "
            f"It leaves {plural(self.entries, 'entry', 'entries')}, with {plural(self.sets, 'set')} in all."
        )

    def subject(self) -> str:
        return f"pass {self.k}"
