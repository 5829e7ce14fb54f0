"""Direct Hashing and Pruning (Park, Chen and Yu, 1995), as on slide A14.

It is Apriori with two additions to each scan: the itemsets of the next size are hashed into the buckets of a
table Hk+1, and the transactions are trimmed.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, combinations
from math import comb
from typing import Any

from tutor.algorithms.apriori.algorithm import join, prune
from tutor.algorithms.apriori.levels import JOIN, PRUNE, Levels, working_copy
from tutor.algorithms.dhp import events
from tutor.algorithms.dhp.events import Bucket, Load
from tutor.algorithms.dhp.hashing import MOST_BUCKETS, Hasher, item_numbers, parse_formula
from tutor.patterns.itemsets import Counts, Item, Itemset, itemset, without
from tutor.text.errors import InputError
from tutor.toolkit.base import Algorithm, Problem
from tutor.toolkit.counting import RowCounter, open_counters, read_blocks
from tutor.toolkit.settings import Setting, whole_number
from tutor.toolkit.tables import CountTable
from tutor.trace.costs import Search
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Table

HASH = Setting("hash", "10*x+y", "the formula that hashes a pair of item numbers x < y", parse_formula)
BUCKETS = whole_number("buckets", "7", "how many buckets the hash table has", 1, MOST_BUCKETS)


def trimmed(basket: Sequence[Item], held: Iterable[Itemset], k: int) -> tuple[Item, ...]:
    """An item of a frequent (k+1)-itemset is in k of that itemset's k-subsets, so an item in fewer can go."""
    uses = Counter(chain.from_iterable(held))
    return tuple(item for item in basket if uses[item] >= k)


def hasher_for(problem: Problem) -> Hasher:
    formula, buckets = HASH.read(problem.settings), BUCKETS.read(problem.settings)
    if formula.modulus is not None:
        if "buckets" in problem.settings and buckets != formula.modulus:
            raise InputError(
                f"The hash formula ends in mod {formula.modulus}, but buckets is {buckets}. "
                "Make them equal, or leave one out."
            )
        buckets = formula.modulus
    assert buckets is not None
    return Hasher(formula, buckets, item_numbers(problem.database.items))


class DHP(Algorithm):
    title = "DHP: hashing and pruning"
    settings = (HASH, BUCKETS, JOIN, PRUNE)
    code = Pseudocode(
        "DHP",
        """
        items   | C1 ← every item;  k ← 1
        loop    | while Ck has candidates:
        scan    |   scan D: count Ck in each transaction,
        trim    |     trim it (from scan 2 on), and
        hash    |     hash its (k+1)-itemsets into Hk+1
        keep    |   Lk ← those that reach min_sup
        buckets |   test each bucket against min_sup
        join    |   Ck+1 ← join Lk with itself
        prune   |   prune those with a subset not in Lk
        filter  |   remove those in a failed bucket
                |   k ← k + 1
        done    | return L1 ∪ L2 ∪ …
        """,
    )

    def run(self) -> Counts:
        self.hasher = hasher_for(self.problem)
        self.hash_tables: list[Table[Bucket, Load]] = []
        self.meter.hold(self.hasher.buckets)
        self.to_read = self.rows
        levels = self.levels = Levels(self)
        candidates = levels.every_item(*self.number_column())
        while candidates.unmarked():
            self.scan(candidates, levels.k)
            frequent = levels.keep_frequent(candidates, self.row_noun())
            if not frequent:
                break
            self.test_buckets(self.hash_tables[-1], levels.k + 1)
            candidates = join(levels, frequent)
            prune(levels, candidates, frequent)
            self.filter(candidates, levels.k - 1)
        return levels.finish()

    def row_noun(self) -> str:
        # Trimming keeps only what may be frequent, so a candidate with an infrequent subset can lose some count.
        return "trimmed transaction" if self.levels.k > 2 and not self.levels.prunes else "transaction"

    def scan(self, candidates: CountTable, k: int) -> None:
        if k > 1:
            self.trace.phase("scan")
        if k == 2:
            self.to_read = working_copy(self, "D, trimmed")
        self.meter.begin_scan()
        self.bucket_of = cache(self.hasher.bucket)
        rows, buckets = self.to_read, self.new_hash_table(k + 1)
        counter, numbers = RowCounter(self, "scan", candidates, rows, candidates.unmarked()), rows.unmarked()
        open_counters(self, counter.live)
        self.trace.show(rows, candidates, buckets)
        self.trace.step("hash", events.HashTableMade(k + 1, self.hasher, len(numbers)))
        for block in read_blocks(self, rows, numbers, Search.of(counter.live)):
            if len(block) == 1:
                self.count_row(counter, block[0])
            else:
                self.count_block(counter, block)
        hashed, dropped = sum(load.total for load in buckets.values()), len(numbers) - len(rows.unmarked())
        self.trace.step("scan", events.HashScanEnded(k, len(counter.live), hashed, dropped))

    def count_row(self, counter: RowCounter, row: int) -> None:
        held, k, buckets = counter.count_row(row), counter.index.longest, self.hash_tables[-1]
        if k > 1:
            self.trace.step("trim", self.trim(row, held, k))
        if not self.to_read.mark_of(row):
            self.trace.expect(comb(len(self.to_read[row]), k + 1))
        for subset in self.subsets_to_hash(row, k):
            bucket = Bucket(self.bucket_of(subset))
            buckets[bucket] = buckets[bucket].plus({subset: 1})
            self.trace.step("hash", events.Hashed(row, subset, bucket, buckets[bucket].total, self.hasher))

    def count_block(self, counter: RowCounter, block: Sequence[int]) -> None:
        counter.add_block(block, counter.counts_in(block))
        k, buckets = counter.index.longest, self.hash_tables[-1]
        for row in block if k > 1 else ():
            self.trim(row, counter.index.held_by(counter.rows[row]), k)
        subsets = Counter(chain.from_iterable(self.subsets_to_hash(row, k) for row in block))
        self.trace.spend(4 * len(subsets))
        arrivals: dict[int, Counts] = {}
        for subset, times in subsets.items():
            arrivals.setdefault(self.bucket_of(subset), {})[subset] = times
        for number, arrived in arrivals.items():
            buckets[Bucket(number)] = buckets[Bucket(number)].plus(arrived)
        self.trace.step("hash", events.HashedBlock(block, k + 1, subsets.total()))

    def trim(self, row: int, held: Sequence[Itemset], k: int) -> events.Trimmed:
        basket = self.to_read[row]
        kept = trimmed(basket, held, k)
        self.trace.spend(k * len(held))
        if len(kept) <= k:
            self.to_read.mark(row, Mark.DROPPED)
        elif kept != basket:
            self.to_read[row] = kept
        return events.Trimmed(row, self.database.tids[row], k, kept, without(basket, kept))

    def subsets_to_hash(self, row: int, k: int) -> Iterable[Itemset]:
        basket = () if self.to_read.mark_of(row) else itemset(self.to_read[row])
        self.trace.spend(comb(len(basket), k + 1))
        self.meter.try_itemsets(comb(len(basket), k + 1))
        return combinations(basket, k + 1)

    def test_buckets(self, buckets: Table[Bucket, Load], k: int) -> None:
        self.trace.phase(f"H{k}")
        self.trace.show(buckets)
        for bucket, load in buckets.items():
            buckets.mark(bucket, Mark.KEPT if load.total >= self.min_count else Mark.DROPPED)
            if load.total:
                self.trace.step("buckets", events.BucketTested(bucket, k, load, self.min_count))
        failed = [bucket.number for bucket in buckets if buckets.mark_of(bucket) is Mark.DROPPED]
        self.trace.step("buckets", events.BucketsTested(k, failed, len(buckets)))

    def filter(self, candidates: CountTable, k: int) -> None:
        live, buckets = candidates.unmarked(), self.hash_tables[-1]
        if not live:
            return
        self.trace.phase("filter")
        self.trace.show(buckets, candidates)
        for candidate in live:
            bucket = Bucket(self.hasher.bucket(candidate))
            if buckets[bucket].total < self.min_count:
                candidates.mark(candidate, Mark.PRUNED, f"bucket {bucket.number}")
            self.trace.step(
                "filter", events.Filtered(candidate, bucket, buckets[bucket].total, self.min_count, self.hasher)
            )
        self.trace.step("filter", events.FilterEnded(k + 1, len(live), len(candidates.unmarked())))
        self.trace.show(candidates)

    def work(self) -> dict[str, Any]:
        pairs = self.hash_tables[0].values() if self.hash_tables else [Load()] * self.hasher.buckets
        return self.levels.work() | {"buckets": [load.total for load in pairs]}

    # What is shown

    def number_column(self) -> list[Column]:
        number = Column("No.", lambda row: self.hasher.numbers[row.key[0]], CellKind.FIGURE)
        names_show_numbers = all(item.endswith(str(number)) for item, number in self.hasher.numbers.items())
        return [] if names_show_numbers else [number]

    def new_hash_table(self, k: int) -> Table[Bucket, Load]:
        buckets: Table[Bucket, Load] = Table(
            self.trace,
            f"H{k} buckets",
            Column("#", lambda row: row.key.number, CellKind.FIGURE),
            Column("", lambda row: row.value.total, CellKind.BAR, goal=self.min_count),
            Column("Count", lambda row: row.value.total, CellKind.TALLY),
            Column("Holds", lambda row: str(row.value)),
        )
        buckets.fill({Bucket(number): Load() for number in range(self.hasher.buckets)})
        self.hash_tables.append(buckets)
        return buckets
