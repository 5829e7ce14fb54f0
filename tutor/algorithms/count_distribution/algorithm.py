"""Count Distribution (Agrawal and Shafer, 1996): each site counts its own rows, and all add up the counts.

In the lesson's example, each of 3 sites sends the other 2 its counts of 5 items, and then of {A,B}, {A,C} and {B,C}:

>>> from tutor import record
>>> rows = "ABC AB ABD AC BC BCD ABC BC AB ABE CD BC"
>>> run = record("count-distribution", [list(row) for row in rows.split()], min_support="50%")
>>> [list(counts.values()) for counts in run.algorithm.local_counts[1]]
[[3, 2, 1], [1, 1, 4], [2, 0, 1]]
>>> run.algorithm.work()["counts_sent"]
48
"""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from tutor.algorithms.apriori.algorithm import join, prune
from tutor.algorithms.apriori.levels import JOIN, PRUNE, Levels
from tutor.algorithms.count_distribution import events
from tutor.patterns.itemsets import Counts, Itemset
from tutor.toolkit.base import Algorithm
from tutor.toolkit.counting import open_counters
from tutor.toolkit.network import COSTS_NOTE, SITES, Network, Site
from tutor.toolkit.tables import ITEMSET, CountTable
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Table


class SiteCount(NamedTuple):
    own: int
    known: int
    """With what the other sites have sent so far."""


Tallies = Table[Itemset, SiteCount]
OWN = Column("Own", lambda row: row.value.own, CellKind.FIGURE)
KNOWN = Column("Sum", lambda row: row.value.known, CellKind.TALLY)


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
        self.local_counts: list[list[Counts]] = []
        """For each pass, those of each site."""
        self.network = Network(self)
        self.trace.close()
        levels = self.levels = Levels(self)
        candidates = levels.every_item()
        while candidates.unmarked():
            tallies = self.count_at_sites(candidates.unmarked())
            exchange(self.network, tallies, candidates, levels.k)
            frequent = levels.keep_frequent(candidates)
            if not frequent:
                break
            candidates = join(levels, frequent)
            prune(levels, candidates, frequent)
        return levels.finish()

    def count_at_sites(self, candidates: Sequence[Itemset]) -> dict[str, Tallies]:
        self.trace.phase("count")
        self.meter.begin_scan()
        open_counters(self, candidates)
        self.local_counts.append([])
        return {site.name: self.count_at(site, candidates) for site in self.network.sites}

    def count_at(self, site: Site, candidates: Sequence[Itemset]) -> Tallies:
        table: Tallies = Table(self.trace, site.name.capitalize(), ITEMSET, OWN, KNOWN)
        counts = self.network.count(site, candidates)
        self.local_counts[-1].append(counts)
        table.fill({items: SiteCount(count, count) for items, count in counts.items()})
        self.trace.show(site.rows, table)
        self.trace.step("scan", events.SiteCounted(site.name, len(site.database), counts))
        self.trace.close(site.rows)
        return table

    def work(self) -> dict[str, Any]:
        return self.levels.work() | self.network.sent()


def exchange(network: Network, tallies: Mapping[str, Tallies], candidates: CountTable, k: int) -> None:
    """Each site sends its own counts to each other site, so that all end with the same sums."""
    trace = network.trace
    trace.phase("send")
    trace.close()
    trace.show(*tallies.values())
    for sender, receiver in permutations(tallies, 2):
        message = tallies[sender]
        network.send(len(message))
        for items, (own, known) in list(tallies[receiver].items()):
            tallies[receiver][items] = SiteCount(own, known + message[items].own)
        trace.step("send", events.CountsSent(sender, receiver, len(message), k))
    sums = tallies[network.sites[0].name]
    candidates.fill({items: tally.known for items, tally in sums.items()})
    trace.step("send", events.CountsAddedUp(k, len(tallies), len(sums)))
    trace.close()
