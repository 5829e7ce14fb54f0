"""FDM (Cheung, Han, Ng, Fu and Fu, 1996): a site sends only what is frequent in its own rows."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from tutor.algorithms.apriori.beside import apriori_passes
from tutor.algorithms.apriori.events import LevelFound
from tutor.algorithms.fdm import events
from tutor.patterns.itemsets import Counts, Itemset, level_order
from tutor.toolkit.base import Algorithm
from tutor.toolkit.candidates import join_count, next_level
from tutor.toolkit.counting import keep_frequent
from tutor.toolkit.network import COSTS_NOTE, SITES, Network, Site
from tutor.toolkit.tables import COUNT, ITEMSET, TALLY, CountTable
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Table

WORK_OF_A_CANDIDATE = 60
"""Local candidates take no steps, so it is this that stops a run that explodes."""


def locally_frequent(table: CountTable) -> Counts:
    return {own: count for own, count in table.items() if table.mark_of(own) is Mark.KEPT}


class FDM(Algorithm):
    title = "Fast Distributed Mining"
    settings = (SITES,)
    costs = ("messages", "counts sent")
    costs_note = COSTS_NOTE
    code = Pseudocode(
        "FDM, at every site",
        """
        sites    | hold a share of D;  for k = 1, 2, …:
        local    |   join the sets frequent here and overall
                 |   count them here; drop the locally rare
        offer    |   send the rest to their polling sites
        poll     |   those ask the other sites for their counts
        keep     |   and keep the sets that reach min_sup
        announce |   and announce them to all
        """,
    )

    def run(self) -> Counts:
        self.network = Network(self)
        self.ranks = {item: rank for rank, item in enumerate(self.database.items)}
        sites, found, k = self.network.sites, dict[Itemset, int](), 1
        candidates: dict[str, list[Itemset]] = {site.name: [(item,) for item in site.database.items] for site in sites}
        while any(candidates.values()):
            self.trace.phase(f"local {k}")
            self.meter.begin_scan()
            with self.meter.holding():
                tables = {site.name: self.count_locally(site, candidates[site.name], k) for site in sites}
                frequent = self.settle(tables, k)
            found |= frequent
            for name, table in tables.items():
                heavy = dict.fromkeys(own for own in locally_frequent(table) if own in frequent)
                self.trace.spend(WORK_OF_A_CANDIDATE * join_count(list(heavy), overlap=False))
                candidates[name] = list(next_level(list(heavy), heavy))
            k += 1
        pairs, passes, sent = len(sites) * (len(sites) - 1), apriori_passes(self, found), self.network.sent()
        usual = pairs * sum(own.counted for own in passes)
        self.trace.step(None, events.TrafficCompared(sent["counts_sent"], usual, sent["messages"], pairs * len(passes)))
        return found

    def count_locally(self, site: Site, candidates: Sequence[Itemset], k: int) -> CountTable:
        share = self.problem.min_support.share(len(self.database))
        threshold = ceil(share * len(site.database))
        table: CountTable = Table(self.trace, f"C{k} at {site.name}", ITEMSET, COUNT, empty="none")
        for items, count in self.network.count(site, candidates).items():
            table[items] = count
            table.mark(items, Mark.KEPT if count >= threshold else Mark.DROPPED)
        self.trace.close()
        self.trace.show(site.rows, table)
        self.trace.step("local", events.LocallyCounted(site.name, k, dict(table), threshold, len(site.database), share))
        return table

    def polling_site(self, items: Itemset) -> str:
        return self.network.sites[sum(self.ranks[item] for item in items) % len(self.network.sites)].name

    def settle(self, tables: dict[str, CountTable], k: int) -> Counts:
        self.trace.phase(f"poll {k}")
        self.trace.close()
        offers = {name: locally_frequent(table) for name, table in tables.items()}
        offered = sorted({own for counts in offers.values() for own in counts}, key=level_order)
        poller = Column("Polled by", lambda row: self.polling_site(row.key), CellKind.LABEL)
        polls: CountTable = Table(
            self.trace, f"Polls for L{k}", ITEMSET, poller, TALLY._replace(title="Sum"), empty="none"
        )
        polls.fill(dict.fromkeys(offered, 0))
        # A site has a counter for each candidate of its own, and for each that another site offers.
        self.meter.hold(max(len({*table, *offered}) for table in tables.values()))
        for site in self.network.sites:
            self.trace.show(tables[site.name], polls)
            self.deliver(site, offers[site.name], polls, is_reply=False)
        for site in self.network.sites:
            asked = [own for own in offered if own not in offers[site.name]]
            if k > 1:  # at first it has counted every item of its rows already
                uncounted = [own for own in asked if own not in tables[site.name]]
                self.meter.try_itemsets(len(uncounted) * len(site.database))
            self.trace.show(site.rows, polls)
            self.deliver(site, {own: site.database.count(own) for own in asked}, polls, is_reply=True)
        self.trace.phase(f"L{k}")
        frequent: CountTable = Table(self.trace, f"L{k}", ITEMSET, COUNT)
        self.trace.show(polls, frequent)
        keep_frequent(self, "keep", polls, frequent)
        self.announce(frequent)
        counted = {own for table in tables.values() for own in table}
        self.trace.step("keep", LevelFound(k, list(frequent), len(counted)))
        return dict(frequent)

    def deliver(self, site: Site, counts: Counts, polls: CountTable, *, is_reply: bool) -> None:
        """What a site polls itself needs no message. A reply comes after a request, which has no counts."""
        for poller in self.network.sites:
            if own := {items: n for items, n in counts.items() if self.polling_site(items) == poller.name}:
                if poller is not site:
                    if is_reply:
                        self.network.send(0)
                    self.network.send(len(own))
                for items, count in own.items():
                    polls[items] += count
                self.trace.step(
                    "poll" if is_reply else "offer", events.Delivered(site.name, poller.name, own, is_reply)
                )

    def announce(self, frequent: CountTable) -> None:
        others = len(self.network.sites) - 1
        for poller in self.network.sites if others else ():
            if own := [items for items in frequent if self.polling_site(items) == poller.name]:
                for _ in range(others):
                    self.network.send(len(own))
                self.trace.step("announce", events.Announced(poller.name, own, others))

    def work(self) -> dict[str, Any]:
        return self.network.sent()
