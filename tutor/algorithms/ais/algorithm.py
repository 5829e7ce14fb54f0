"""AIS (Agrawal, Imielinski and Swami, 1993), the first algorithm: candidates are made while the data is read."""

from collections.abc import Hashable, Sequence
from typing import Any

from tutor.algorithms.apriori.beside import Effort, show_beside_apriori
from tutor.algorithms.apriori.levels import Levels
from tutor.patterns.itemsets import Counts, Itemset, itemset
from tutor.text.words import braces, listing, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.candidates import CandidateIndex
from tutor.toolkit.counting import open_counters, scan
from tutor.toolkit.tables import CountTable
from tutor.trace.asking import Ask, Form
from tutor.trace.costs import Search
from tutor.trace.events import Event, Level, event
from tutor.trace.pseudocode import Pseudocode


class AIS(Algorithm):
    title = "AIS"
    code = Pseudocode(
        "AIS",
        """
        items  | scan D: count each item;  k ← 1
        keep   | Lk ← those that reach min_sup
        scan   | while Lk is not empty: scan D
        extend |   extend each set of Lk in a transaction
               |     by each later frequent item in it
               |   count those as Ck+1;  k ← k + 1
        """,
    )

    def run(self) -> Counts:
        self.trace.phase("C1")
        levels = self.levels = Levels(self)
        candidates = levels.new_candidates()
        candidates.fill({(item,): 0 for item in self.database.items})
        scan(self, "items", candidates, self.rows)
        self.passes = [Effort(len(candidates), len(self.rows))]
        found: Counts = {}
        while candidates and (frequent := levels.keep_frequent(candidates)):
            found |= frequent
            candidates = self.extend_all(frequent, found)
        show_beside_apriori(self, self.passes, found)
        return found

    def extend_all(self, frequent: CountTable, found: Counts) -> CountTable:
        k = len(self.passes) + 1
        self.trace.phase(f"C{k}")
        self.meter.begin_scan()
        candidates = self.levels.new_candidates(empty="none yet")
        index, search = CandidateIndex(frequent), Search.of(frequent)
        self.trace.show(self.rows, frequent, candidates)
        self.trace.step("scan", PassBegun(k))
        for block in self.trace.blocks(len(self.rows)):
            self.meter.read_database(self.database.baskets[block.start : block.stop], search)
            for row in block:
                items = itemset(item for item in self.rows[row] if (item,) in found)
                held = index.held_by(items)
                made = self.extensions(held, items)
                new = [own for own in made if own not in candidates]
                self.trace.expect(len(candidates) + len(new))
                self.meter.try_itemsets(len(made))
                open_counters(self, new)
                candidates.fill(dict.fromkeys(new, 0))
                for own in made:
                    candidates[own] += 1
            self.trace.step("extend", Extended(row, self.database.tids[row], held, made, len(new), len(block)))
        self.passes.append(Effort(len(candidates), len(self.rows)))
        self.trace.step("scan", PassEnded(k, len(candidates)))
        return candidates

    def extensions(self, held: Sequence[Itemset], items: Itemset) -> list[Itemset]:
        """Each set with each later item. A long row can give billions, so they are numbered before they are made."""
        after = {item: place for place, item in enumerate(items, 1)}
        number = sum(len(items) - after[own[-1]] for own in held)
        self.trace.expect(number)
        self.trace.spend(len(items) + 4 * (len(held) + number))
        return [(*own, item) for own in held for item in items[after[own[-1]] :]]

    def work(self) -> dict[str, Any]:
        return {"passes": [own._asdict() for own in self.passes]}


@event
class PassBegun(Event):
    k: int

    def narrate(self) -> str:
        return (
            f"Scan {self.k} begins with no candidates. "
            f"There is no join: C{self.k} is made from the transactions themselves."
        )

    def subject(self) -> str:
        return f"scan {self.k}"


@event
class Extended(Event):
    row: int
    tid: str
    held: Sequence[Itemset]
    made: Sequence[Itemset]
    new: int
    rows: int

    def ask(self) -> Ask | None:
        hint = "Take each frequent set that it holds, and add one of its frequent items that comes later by name."
        prompt = f"Which candidates does transaction {self.tid} give?"
        return Ask(prompt, Form.SETS, dict.fromkeys(self.made), hint, [self.row]) if self.rows == 1 else None

    def narrate(self) -> str:
        if self.rows > 1:
            return f"The scan is long, so this step takes {self.rows:,} transactions at once, up to {self.tid}."
        if not self.held:
            return f"Transaction {self.tid} holds none of the frequent sets, so it gives nothing."
        opening = f"Transaction {self.tid} holds {listing(self.held, braces, room=50)}."
        if not self.made:
            return f"{opening} It has no later frequent item to add."
        counts = "A new set starts at 1, and a known one gains 1" if self.new else "Each is known, and gains 1"
        if len(self.made) == 1:
            counts = "It is new, and starts at 1" if self.new else "Its count gains 1"
        return f"{opening} Adding a later item gives {listing(self.made, braces, room=60)}. {counts}."

    def itemsets(self) -> Sequence[Itemset]:
        return self.made if self.rows == 1 else ()

    def focus(self) -> Sequence[Hashable]:
        return self.row, *self.made, *self.held

    def subject(self) -> str:
        return self.tid


@event
class PassEnded(Event):
    level = Level.PHASE
    k: int
    candidates: int

    def narrate(self) -> str:
        if not self.candidates:
            return f"Scan {self.k} gave no candidate, so the search stops. It took a whole scan to learn that."
        return (
            f"Scan {self.k} made and counted {plural(self.candidates, 'candidate')}. "
            "Each is in at least one transaction."
        )

    def subject(self) -> str:
        return f"scan {self.k}"
