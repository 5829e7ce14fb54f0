"""Eclat (Zaki, Parthasarathy, Ogihara and Li, 1997), as on slide B23.

t(X) is the transactions that hold X, and d(X), its diffset, those that hold its prefix but not X. Both are kept as
integers with a bit for each transaction. A class is the itemsets that share all items but the last.
"""

from collections.abc import Collection, Hashable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from tutor.patterns.itemsets import Counts, Item, Itemset
from tutor.text.words import agree, braces, listing, named, plural, run_together
from tutor.toolkit.base import Algorithm
from tutor.toolkit.counting_events import Tested
from tutor.toolkit.settings import choice
from tutor.toolkit.tables import LISTED, Excerpt
from tutor.trace.asking import Ask, Form
from tutor.trace.diagrams import Lattice
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Row, Table

DIFFSETS = choice("diffsets", "below the items, keep the TIDs lost, not the TIDs held", {"off": False, "on": True})

WITH_DIFFSETS = Pseudocode(
    "Eclat with diffsets",
    """
            | d(X): the TIDs of X's prefix that X loses
    class   | mine(class): for each X in the class:
    meet    |   for each later Y: d(X ∪ Y) ← d(Y) − d(X)
            |     (for single items: t(X) − t(Y))
            |     count ← count(X) − |d(X ∪ Y)|
    recurse |   mine(those that reach min_sup)
    """,
)


class Listed(NamedTuple):
    tids: Excerpt
    support: int


class Member(NamedTuple):
    items: Itemset
    bits: int
    support: int


Lists = Table[Itemset, Listed]


class ListLattice(Lattice):
    legend = "itemset (its TIDs)  ✓ frequent  ✗ not"
    shows_ruled_out = False

    def text(self, row: Row) -> str:
        tids = row.value.tids
        return f"({run_together(tids.first)})" if tids.size <= 9 else f"({tids.size:,} TIDs)"


class Eclat(Algorithm):
    title = "Eclat"
    settings = (DIFFSETS,)
    costs_note = "Each intersection counts a candidate, and reads two lists in memory."
    code = Pseudocode(
        "Eclat",
        """
        scan    | scan D: list the TIDs of each item
        keep    | mine(the items with min_sup TIDs or more)
        class   | mine(class): for each X in the class:
        meet    |   for each later Y: t(X ∪ Y) ← t(X) ∩ t(Y)
                |     keep it if it has min_sup TIDs or more
        recurse |   mine(those that were kept)
        """,
    )

    def run(self) -> Counts:
        self.diffsets = self.setting(DIFFSETS)
        items = self.turn_vertical()
        members = self.keep_frequent(items)
        self.found = {member.items: member.support for member in members}
        self.lattice = ListLattice(self.trace, tuple(member.items[0] for member in members))
        self.lattice.tables.append(items)
        if self.diffsets:
            self.trace.follow(WITH_DIFFSETS)
            self.lattice.legend = "item (TIDs)  larger itemset (TIDs lost)"
        self.trace.close()
        self.mine(members, items)
        return self.found

    def turn_vertical(self) -> Lists:
        self.trace.phase("vertical")
        self.meter.begin_scan()
        items = self.new_lists("Vertical D", "TIDs", CellKind.TALLY)
        items.fill({(item,): Listed(Excerpt(), 0) for item in self.database.items})
        self.meter.count_candidates(items)
        self.trace.show(self.rows, items)
        for block in self.trace.blocks(len(self.rows)):
            arrivals: dict[Item, list[str]] = {}
            for row in block:
                for item in self.rows[row]:
                    arrivals.setdefault(item, []).append(self.database.tids[row])
            for item, tids in arrivals.items():
                items[item,] = Listed(items[item,].tids.plus(*tids), items[item,].support + len(tids))
            self.meter.read_database(self.database.baskets[block.start : block.stop])
            self.meter.hold(sum(map(len, arrivals.values())))
            self.trace.step("scan", Turned(block, self.database.tids[block.start], self.rows[block.start]))
        self.trace.step("scan", TurnEnded(len(items)))
        return items

    def keep_frequent(self, items: Lists) -> list[Member]:
        self.trace.phase("items")
        for single, (_, support) in items.items():
            items.mark(single, Mark.KEPT if support >= self.min_count else Mark.DROPPED)
            if support < self.min_count:
                self.meter.release(support)
            self.trace.step("keep", Tested(single, support, self.min_count, ""))
        kept = [single for single in items if items.mark_of(single) is Mark.KEPT]
        self.trace.step("keep", ItemsKept(kept))
        return [Member(single, self.database.holders(single), items[single].support) for single in kept]

    def mine(self, members: Sequence[Member], lists: Lists) -> None:
        for place, left in enumerate(members[:-1]):
            is_top, before = len(left.items) == 1, len(self.found)
            if is_top:
                self.trace.phase(left.items[0])
            with self.trace.scope(left.items[-1]):
                longer = self.new_lists(f"Class of {braces(left.items)}", "Lost" if self.diffsets else "TIDs")
                self.lattice.tables.append(longer)
                self.trace.show(lists, longer, self.lattice)
                self.trace.step("class" if is_top else "recurse", ClassOpened(left.items, len(members) - place - 1))
                met = [self.meet(left, right, longer) for right in members[place + 1 :]]
                self.mine([member for member in met if member.support >= self.min_count], longer)
                if is_top:
                    self.trace.show(lists, longer, self.lattice)
                    self.trace.step("class", ClassMined(left.items, list(islice(self.found, before, None))))

    def meet(self, left: Member, right: Member, lists: Lists) -> Member:
        if not self.diffsets:
            bits = left.bits & right.bits
        elif len(left.items) == 1:
            bits = left.bits & ~right.bits
        else:
            bits = right.bits & ~left.bits
        tids = self.some_tids(bits)
        member = Member(left.items + right.items[-1:], bits, left.support - tids.size if self.diffsets else tids.size)
        lists[member.items] = Listed(tids, member.support)
        lists.mark(member.items, Mark.KEPT if member.support >= self.min_count else Mark.DROPPED)
        if member.support >= self.min_count:
            self.found[member.items] = member.support
            self.meter.hold(tids.size)
        self.meter.count_candidates([member.items])
        self.meter.intersect(left.bits.bit_count(), [right.bits.bit_count()])
        self.trace.spend(len(self.rows) // 300)
        met = Met(member.items, left.items, right.items, tids, member.support, self.min_count, self.diffsets)
        self.trace.step("meet", met)
        return member

    def some_tids(self, bits: int) -> Excerpt:
        size, row = bits.bit_count(), -1
        first: list[str] = []
        while bits and len(first) < LISTED:
            shift = (bits & -bits).bit_length()
            bits, row = bits >> shift, row + shift
            first.append(self.database.tids[row])
        return Excerpt(size, tuple(first))

    def new_lists(self, title: str, kept: str, kind: CellKind = CellKind.FIGURE) -> Lists:
        tids = Column(kept, lambda row: row.value.tids.cell())
        return Table(
            self.trace,
            title,
            Column("Set", lambda row: braces(row.key)),
            tids,
            Column("n", lambda row: row.value.support, kind),
            empty="",
        )

    def work(self) -> dict[str, Any]:
        holders, tids = self.database.rows_holding, self.database.tids
        return {"tids": [{"items": items, "tids": [tids[row] for row in holders(items)]} for items in self.found]}


@event
class Turned(Event):
    rows: range
    tid: str
    basket: Sequence[Item]

    def narrate(self) -> str:
        if len(self.rows) > 1:
            return f"The scan is long, so this step adds {len(self.rows):,} transactions to the lists at once."
        if not self.basket:
            return f"Transaction {self.tid} is empty, so it goes on no list."
        lists = agree(len(self.basket), "the list of its item", "the list of each of its items")
        return f"Transaction {self.tid} is {braces(self.basket)}. Its TID is added to {lists}."

    def focus(self) -> Sequence[Hashable]:
        return *self.rows[:100], *((item,) for item in self.basket)

    def subject(self) -> str:
        return self.tid


@event
class TurnEnded(Event):
    level = Level.PHASE
    items: int

    def narrate(self) -> str:
        return (
            "The table is now vertical, "
            f"with a TID list for {'each of the ' * (self.items > 1)}{plural(self.items, 'item')}. "
            "The length n of a list is a support count, and D is not read again."
        )


@event
class ItemsKept(Event):
    level = Level.PHASE
    items: Sequence[Itemset]

    def narrate(self) -> str:
        if len(self.items) < 2:
            return "An intersection needs two frequent items, so there is nothing more to find."
        return f"The frequent items make the first class: {listing(self.items, braces)}."

    def focus(self) -> Sequence[Hashable]:
        return self.items


@event
class ClassOpened(Event):
    prefix: Itemset
    partners: int

    def narrate(self) -> str:
        return (
            f"To find the itemsets that start with {braces(self.prefix)}, it is paired with the "
            f"{plural(self.partners, 'frequent itemset')} after it in its own class."
        )

    def focus(self) -> Sequence[Hashable]:
        return (self.prefix,)

    def subject(self) -> str:
        return braces(self.prefix)


@event
class Met(Event):
    items: Itemset
    left: Itemset
    right: Itemset
    tids: Excerpt
    count: int
    min_count: int
    diffsets: bool

    def ask(self) -> Ask | None:
        name, parents = braces(self.items), [self.left, self.right]
        if self.diffsets or self.tids.size > LISTED:
            return Ask(
                f"What count has {name}?", Form.COUNT, self.count, "It comes from the two lists pointed at.", parents
            )
        return Ask(
            f"What is the TID list of {name}?",
            Form.TIDS,
            self.tids.first,
            "Keep the TIDs that are on both lists.",
            parents,
        )

    def narrate(self) -> str:
        items, left, right = map(braces, (self.items, self.left, self.right))
        some = f"{agree(self.tids.size, 'only TID', 'TIDs')} {listing(self.tids.first, room=40)}" * bool(self.tids.size)
        tids = some if self.tids.size <= LISTED else f"{self.tids.size:,} TIDs"
        verdict = "frequent" if self.count >= self.min_count else "not frequent"
        if not self.diffsets:
            common = f"{tids} in common" if self.count else "no TID in common"
            return f"The lists of {left} and {right} have {common}. So {items} has the count {self.count:,}: {verdict}."
        source = (
            f"in the list of {left} but not of {right}" if len(self.left) == 1 else f"lost by {right} but not by {left}"
        )
        return (
            f"The diffset of {items} is what is {source}: {tids or 'none'}. "
            f"Its count is {self.count + self.tids.size:,} − {self.tids.size:,} = {self.count:,}: {verdict}."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return (self.items,)

    def focus(self) -> Sequence[Hashable]:
        return self.items, self.left, self.right

    def lit_items(self) -> Collection[Item]:
        return self.tids.first


@event
class ClassMined(Event):
    level = Level.PHASE
    prefix: Itemset
    found: Sequence[Itemset]

    def narrate(self) -> str:
        found = f": {listing(self.found, braces)}" * bool(self.found)
        return (
            f"That is all that starts with {named(self.prefix[0])}. "
            f"It gave {plural(len(self.found), 'larger itemset')}{found}."
        )

    def focus(self) -> Sequence[Hashable]:
        return self.found

    def subject(self) -> str:
        return braces(self.prefix)
