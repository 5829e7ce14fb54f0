"""Count Distribution (Agrawal and Shafer, 1996): each site counts its own rows, and all add up the counts."""

from collections.abc import Hashable, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from tutor.algorithms.apriori.algorithm import join, prune
from tutor.algorithms.apriori.levels import JOIN, PRUNE, Levels
from tutor.patterns.itemsets import Counts, Itemset
from tutor.text.words import braces, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.counting import open_counters
from tutor.toolkit.network import COSTS_NOTE, SITES, Network, Site
from tutor.toolkit.tables import ITEMSET, CountTable
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Table

OWN = Column("Own", lambda row: row.value.own, CellKind.FIGURE)
KNOWN = Column("Sum", lambda row: row.value.known, CellKind.TALLY)


class Tally(NamedTuple):
    own: int
    known: int
    """With what the other sites have sent so far."""


class CountDistribution(Algorithm):
    title = "Count Distribution"
    settings = (SITES, JOIN, PRUNE)
    costs = ("messages", "counts sent")
    costs_note = COSTS_NOTE
    code = Pseudocode(
        "At every site",
        """
        sites | hold a share of D
        items | C1 ← every item
        loop  | while Ck has candidates:
        scan  |   count Ck in the site's own rows
        send  |   send those counts to all; add up theirs
        keep  |   Lk ← those that reach min_sup
        join  |   Ck+1 ← join Lk with itself
        prune |   prune those with a subset not in Lk
        done  | return L1 ∪ L2 ∪ …
        """,
    )

    def run(self) -> Counts:
        self.network = Network(self)
        self.trace.close()
        levels = self.levels = Levels(self)
        candidates = levels.every_item()
        while candidates.unmarked():
            self.count_at_sites(candidates, levels.k)
            frequent = levels.keep_frequent(candidates)
            if not frequent:
                break
            candidates = join(levels, frequent)
            prune(levels, candidates, frequent)
        return levels.finish()

    def count_at_sites(self, candidates: CountTable, k: int) -> None:
        self.trace.phase("count")
        self.meter.begin_scan()
        alive = candidates.unmarked()
        open_counters(self, alive)
        tables = {site.name: self.count_at(site, alive) for site in self.network.sites}
        self.trace.phase("send")
        self.trace.close()
        self.trace.show(*tables.values())
        for sender, receiver in permutations(tables, 2):
            self.network.send(len(alive))
            for items, (own, known) in list(tables[receiver].items()):
                tables[receiver][items] = Tally(own, known + tables[sender][items].own)
            self.trace.step("send", CountsSent(sender, receiver, len(alive), k))
        for items, tally in next(iter(tables.values())).items():
            candidates[items] = tally.known
        self.trace.step("send", CountsAddedUp(k, len(tables), len(alive)))
        self.trace.close()

    def count_at(self, site: Site, candidates: Sequence[Itemset]) -> Table[Itemset, Tally]:
        table: Table[Itemset, Tally] = Table(self.trace, site.name.capitalize(), ITEMSET, OWN, KNOWN)
        counts = self.network.count(site, candidates)
        table.fill({items: Tally(count, count) for items, count in counts.items()})
        self.trace.show(site.rows, table)
        self.trace.step("scan", SiteCounted(site.name, len(site.database), counts))
        self.trace.close(site.rows)
        return table

    def work(self) -> dict[str, Any]:
        return self.levels.work() | self.network.sent()


@event
class SiteCounted(Event):
    site: str
    rows: int
    counts: Counts

    def ask(self) -> Ask | None:
        items = next(iter(self.counts))
        hint = "A site counts in its own transactions only."
        return Ask(f"What count does {self.site} get for {braces(items)}?", Form.COUNT, self.counts[items], hint)

    def narrate(self) -> str:
        return (
            f"{self.site.capitalize()} counts the {plural(len(self.counts), 'candidate')} in its own "
            f"{plural(self.rows, 'transaction')}. In a real network, all the sites do this at the same time."
        )

    def subject(self) -> str:
        return self.site


@event
class CountsSent(Event):
    sender: str
    receiver: str
    counts: int
    k: int

    def narrate(self) -> str:
        return (
            f"{self.sender.capitalize()} sends its {plural(self.counts, 'count')} to {self.receiver}, "
            "which adds them to its sums."
        )

    def subject(self) -> str:
        return f"{self.sender} to {self.receiver} in pass {self.k}"


@event
class CountsAddedUp(Event):
    level = Level.PHASE
    k: int
    sites: int
    candidates: int

    def ask(self) -> Ask | None:
        hint = "Each site sends a count for each candidate to each other site."
        return Ask(
            "How many counts were sent in this pass?", Form.COUNT, self.sites * (self.sites - 1) * self.candidates, hint
        )

    def narrate(self) -> str:
        sites, candidates = self.sites, self.candidates
        return (
            f"Every site now has the same sums, so each will find the same L{self.k}. "
            f"That took {sites} × {sites - 1} × {candidates:,} = {plural(sites * (sites - 1) * candidates, 'count')}."
        )

    def focus(self) -> Sequence[Hashable]:
        return ()

    def subject(self) -> str:
        return f"pass {self.k}"
