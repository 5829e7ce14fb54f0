"""Partition (Savasere, Omiecinski and Navathe, 1995), as on slides A13 and B26.

An itemset that is frequent in the database is frequent in at least one of its parts.
"""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import ceil
from typing import Any

from tutor.patterns.itemsets import Counts, level_order
from tutor.patterns.thresholds import exact_percent
from tutor.text.words import part_of, plural
from tutor.toolkit.base import Algorithm, Problem
from tutor.toolkit.counting import keep_frequent, scan
from tutor.toolkit.local_mining import explodes, mine_part
from tutor.toolkit.settings import whole_number
from tutor.toolkit.tables import ITEMSET, TALLY, CountTable, basket_table
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import Column, Table

PARTS = whole_number("parts", "", "how many parts: 2, or 1 if that would explode", 1, 100)


def parts_of(problem: Problem) -> list[range]:
    size = len(problem.database)
    half = ceil(problem.min_support.share(size) * (size // 2))
    halves_explode = half < 2 <= problem.min_count and explodes(problem.database.baskets)
    return problem.database.cut(PARTS.read(problem.settings) or (1 if halves_explode else 2))


class Partition(Algorithm):
    title = "Partition"
    settings = (PARTS,)
    costs_note = "Its candidates are the union that scan 2 counts."
    code = Pseudocode(
        "Partition",
        """
        part  | scan 1: for each part Pi of D:
        local |   FPi ← the itemsets frequent within Pi
        union | candidates ← FP1 ∪ FP2 ∪ …
        scan  | scan 2: count them in all of D
        keep  | return those that reach min_sup
        """,
    )

    def run(self) -> Counts:
        self.share = self.problem.min_support.share(len(self.database))
        self.meter.begin_scan()
        self.local = [self.mine(number, rows) for number, rows in enumerate(parts_of(self.problem), 1)]
        candidates = self.unite()
        if not candidates:
            return {}
        self.trace.phase("scan")
        scan(self, "scan", candidates, self.rows)
        self.trace.phase("test")
        frequent = keep_frequent(self, "keep", candidates)
        self.trace.step("keep", Confirmed(len(frequent), len(candidates)))
        return frequent

    def mine(self, number: int, rows: range) -> CountTable:
        self.trace.phase(f"P{number}")
        part = basket_table(self.trace, f"P{number}", self.database)
        part.fill({row: self.rows[row] for row in rows})
        min_count = ceil(self.share * len(rows))
        self.trace.show(self.rows, part)
        self.trace.step("part", PartRead(number, rows, self.share, min_count))
        local = mine_part(self, "local", f"FP{number}", rows, min_count, part)
        self.trace.step("local", PartMined(number, len(local), len(rows) == len(self.database)))
        self.trace.close(part)
        return local

    def unite(self) -> CountTable:
        self.trace.phase("union")
        sources = Column("From", lambda row: " ".join(table.title for table in self.local if row.key in table))
        candidates: CountTable = Table(self.trace, "Candidates", ITEMSET, sources, TALLY)
        union = {items for table in self.local for items in table}
        candidates.fill(dict.fromkeys(sorted(union, key=level_order), 0))
        self.trace.show(*self.local[-2:], candidates)
        self.trace.step("union", United([len(table) for table in self.local], len(candidates)))
        return candidates

    def work(self) -> dict[str, Any]:
        return {"parts": [[{"items": items, "count": count} for items, count in fp.items()] for fp in self.local]}


@event
class PartRead(Event):
    in_solution = True
    number: int
    rows: range
    share: Fraction
    min_count: int

    def ask(self) -> Ask | None:
        prompt = (
            f"Part P{self.number} has {plural(len(self.rows), 'transaction')}. "
            "What count makes an itemset frequent in it?"
        )
        return Ask(
            prompt,
            Form.COUNT,
            self.min_count,
            f"Take {exact_percent(self.share)} of the part, and round up.",
            self.rows[:100],
        )

    def narrate(self) -> str:
        return (
            f"Part P{self.number} has {plural(len(self.rows), 'transaction')}, and is read into memory. "
            "Its own threshold "
            "is the same share of its rows: "
            f"{exact_percent(self.share)} of {len(self.rows):,} → at least {self.min_count:,}."
        )

    def focus(self) -> Sequence[Hashable]:
        return self.rows

    def subject(self) -> str:
        return f"P{self.number}"


@event
class PartMined(Event):
    level = Level.PHASE
    number: int
    found: int
    is_all_of_d: bool

    def narrate(self) -> str:
        opening = f"FP{self.number} is complete, with {plural(self.found, 'itemset')}."
        if self.is_all_of_d:
            return f"{opening} The one part is all of D, so a second scan can only confirm them."
        return f"{opening} Being frequent within P{self.number} does not yet make an itemset frequent in D."

    def subject(self) -> str:
        return f"P{self.number}"


@event
class United(Event):
    level = Level.PHASE
    sizes: Sequence[int]
    candidates: int

    def narrate(self) -> str:
        return (
            f"The parts gave {' + '.join(f'{size:,}' for size in self.sizes[:8])}{' + …' * (len(self.sizes) > 8)} "
            f"itemsets. Without repeats, their union has {plural(self.candidates, 'candidate')}. "
            "An itemset below the share in every part is below it in D, so none is missed."
        )


@event
class Confirmed(Event):
    level = Level.PHASE
    frequent: int
    candidates: int

    def narrate(self) -> str:
        return (
            f"The second scan confirms {part_of(self.frequent, self.candidates, 'candidate')}. "
            "No third scan is ever needed."
        )
