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

from tutor.algorithms.base import Problem
from tutor.algorithms.candidates import CandidateIndex
from tutor.algorithms.counting import Pass
from tutor.algorithms.levelwise import dhp_events as events
from tutor.algorithms.levelwise.apriori import JOIN, PRUNE, Apriori
from tutor.algorithms.levelwise.dhp_events import Bucket, Load
from tutor.algorithms.levelwise.hashing import MOST_BUCKETS, Hasher, item_numbers, parse_formula
from tutor.algorithms.settings import Setting, whole_number
from tutor.algorithms.tables import CountTable
from tutor.patterns.itemsets import Counts, Item, Itemset, itemset, without
from tutor.text.errors import InputError
from tutor.trace.costs import Search
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import Column, Kind, Table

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


class DHP(Apriori):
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
        return super().run()

    def count(self, candidates: CountTable, k: int) -> None:
        if k > 1:
            self.trace.phase("scan")
        if k == 2:
            self.read_a_copy("D, trimmed")
        if k > 2 and not self.setting(PRUNE):
            # Trimming keeps only what may be frequent, so a candidate with an infrequent subset can lose some count.
            self.row_noun = "trimmed transaction"
        self.begin_scan()
        self.bucket_of = cache(self.hasher.bucket)
        rows, buckets = self.to_read, self.new_hash_table(k + 1)
        index, numbers = CandidateIndex(candidates.unmarked()), rows.unmarked()
        self.open_counters(index.candidates)
        self.trace.show(rows, candidates, buckets)
        self.trace.step("hash", events.HashTableMade(k + 1, self.hasher, len(numbers)))
        self.read_rows(Pass("scan", candidates, index, rows, Search.of(index.candidates)), numbers)
        hashed, dropped = sum(load.total for load in buckets.values()), len(numbers) - len(rows.unmarked())
        self.trace.step("scan", events.HashScanEnded(k, len(index.candidates), hashed, dropped))

    def count_row(self, scan: Pass, row: int) -> Sequence[Itemset]:
        held, k, buckets = super().count_row(scan, row), scan.finder.longest, self.hash_tables[-1]
        if k > 1:
            self.trace.step("trim", self.trim(row, held, k))
        if not self.to_read.mark_of(row):
            self.trace.expect(comb(len(self.to_read[row]), k + 1))
        for subset in self.subsets_to_hash(row, k):
            bucket = Bucket(self.bucket_of(subset))
            buckets[bucket] = buckets[bucket].plus({subset: 1})
            self.trace.step("hash", events.Hashed(row, subset, bucket, buckets[bucket].total, self.hasher))
        return held

    def count_block(self, scan: Pass, block: Sequence[int]) -> None:
        super().count_block(scan, block)
        k, buckets = scan.finder.longest, self.hash_tables[-1]
        for row in block if k > 1 else ():
            self.trim(row, scan.finder.held_by(scan.rows[row]), k)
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

    def join(self, frequent: CountTable, k: int) -> CountTable:
        self.test_buckets(self.hash_tables[-1], k + 1)
        return super().join(frequent, k)

    def test_buckets(self, buckets: Table[Bucket, Load], k: int) -> None:
        self.trace.phase(f"H{k}")
        self.trace.show(buckets)
        for bucket, load in buckets.items():
            buckets.mark(bucket, Mark.KEPT if load.total >= self.min_count else Mark.DROPPED)
            if load.total:
                self.trace.step("buckets", events.BucketTested(bucket, k, load, self.min_count))
        failed = [bucket.number for bucket in buckets if buckets.mark_of(bucket) is Mark.DROPPED]
        self.trace.step("buckets", events.BucketsTested(k, failed, len(buckets)))

    def prune(self, candidates: CountTable, frequent: CountTable, k: int) -> None:
        super().prune(candidates, frequent, k)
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
        return super().work() | {"buckets": [load.total for load in pairs]}

    # What is shown

    def candidate_columns(self, k: int) -> tuple[Column, ...]:
        items, count = super().candidate_columns(k)
        number = Column("No.", lambda row: self.hasher.numbers[row.key[0]], Kind.FIGURE)
        names_show_numbers = all(item.endswith(str(number)) for item, number in self.hasher.numbers.items())
        return (items, count) if k > 1 or names_show_numbers else (items, number, count)

    def new_hash_table(self, k: int) -> Table[Bucket, Load]:
        buckets: Table[Bucket, Load] = Table(
            self.trace,
            f"H{k} buckets",
            Column("#", lambda row: row.key.number, Kind.FIGURE),
            Column("", lambda row: row.value.total, Kind.BAR, goal=self.min_count),
            Column("Count", lambda row: row.value.total, Kind.TALLY),
            Column("Holds", lambda row: str(row.value)),
        )
        buckets.fill({Bucket(number): Load() for number in range(self.hasher.buckets)})
        self.hash_tables.append(buckets)
        return buckets
