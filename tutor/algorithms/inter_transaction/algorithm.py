"""Rules across transactions (Lu, Han and Feng, 1998): a window slides down the rows, and items carry their offset."""

from collections.abc import Hashable, Iterator, Sequence
from datetime import date
from itertools import combinations, count, groupby
from typing import Any, ClassVar

from tutor.patterns.database import Database
from tutor.patterns.itemsets import Counts, Item, Itemset, itemset, name_order
from tutor.patterns.rules import Rule, Split
from tutor.text.errors import InputError
from tutor.text.words import braces, listing, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.levelwise import Candidate, show_level
from tutor.toolkit.settings import choice, whole_number
from tutor.toolkit.tables import ITEMSET, Baskets, basket_table, braced, database_table
from tutor.toolkit.wanted_rules import show_wanted_rules
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import Column

WINDOW = whole_number("window", "3", "how many positions a window spans", 1, 30)
POSITIONS = choice(
    "positions", "a row's place in the file, or its id: a number or a date", {"rows": False, "ids": True}
)


def tagged(item: Item, offset: int) -> Item:
    return f"{item}({offset})"


def parts_of(item: Item) -> tuple[int, Item]:
    name, _, offset = item.rpartition("(")
    return int(offset[:-1]), name


def in_time_order(items: Sequence[Item]) -> Itemset:
    return tuple(sorted(items, key=lambda item: (parts_of(item)[0], name_order(item))))


def shifted(items: Sequence[Item]) -> Itemset:
    """Moved back, so that its least offset is 0."""
    least = min(parts_of(item)[0] for item in items)
    return itemset(tagged(name, offset - least) for offset, name in map(parts_of, items))


class Forecast(Split):
    def __str__(self) -> str:
        return " ⇒ ".join(" ∧ ".join(in_time_order(side)) for side in self)


class InterTransaction(Algorithm):
    title = "Inter-transaction rules"
    settings = (WINDOW, POSITIONS)
    split_kind = Forecast
    finds_all = False
    costs: ClassVar[tuple[str, ...]] = ("counted",)
    code = Pseudocode(
        "Mining across transactions",
        """
        slide | from each row, tag a window's items by offset
        join  | for each size: join the sets that start at 0
        veto  |   shift each subset back to 0, and look it up
        count |   count the others in the windows
        keep  |   keep those that reach min_sup
        rule  | test the rules from earlier to later
        """,
    )

    def data_table(self) -> Baskets:
        return database_table(self.trace, self.database)

    def itemset_column(self) -> Column:
        return ITEMSET._replace(cell=lambda row: braced(in_time_order(row.key)))

    def run(self) -> Counts:
        self.slide()
        found: Counts = {}
        level: list[Itemset] = [(tagged(item, 0),) for item in self.problem.database.items]
        for k in count(1):
            if not level:
                break
            self.trace.phase(f"L{k}")
            outcomes = [
                Candidate(own, None, why) if (why := self.rare_subset(own, found)) else Candidate(own, self.count(own))
                for own in level
            ]
            frequent = show_level(self, outcomes, f"C{k}", self.min_count, joining=self.joining(k))
            found |= frequent
            level = []
            for candidate in self.joined(frequent, k):
                level.append(candidate)
                self.trace.expect(len(level))
        return found

    def find_rules(self, found: Counts) -> list[Rule]:
        return show_wanted_rules(self, found)

    def slide(self) -> None:
        self.trace.phase("windows")
        given, database, self.span = self.rows, self.problem.database, self.setting(WINDOW) or 1
        self.trace.spend(self.span * database.item_counts.total())
        rows = {position: row for row, position in enumerate(self.positions())}
        windows = [[(offset, rows[at + offset]) for offset in range(self.span) if at + offset in rows] for at in rows]
        tags = (
            [tagged(item, offset) for offset, row in window for item in database.baskets[row]] for window in windows
        )
        self.database = Database(tags, database.tids)
        self.rows = basket_table(self.trace, "Windows", database)
        self.trace.show(given, self.rows)
        for block in self.trace.blocks(len(database)):
            self.rows.fill({row: self.database.baskets[row] for row in block})
            covered = [row for _, row in windows[block.start]]
            self.trace.step("slide", Slid(database.tids[block.start], covered, self.rows[block.start], len(block)))
        self.trace.step("slide", WindowsMade(len(database)))
        self.trace.close(given)

    def positions(self) -> Sequence[int]:
        tids = self.problem.database.tids
        if not self.setting(POSITIONS):
            return range(len(tids))
        try:
            positions = [int(tid) if tid.isdecimal() else date.fromisoformat(tid).toordinal() for tid in tids]
        except ValueError:
            positions = []
        if len(set(positions)) < len(tids):
            raise InputError("positions=ids needs a different whole number, or a date such as 2024-03-01, as each id.")
        return positions

    def joined(self, frequent: Counts, k: int) -> Iterator[Itemset]:
        """A pair is a frequent item at 0 with one at any offset. After that it is Apriori's join, in time order."""
        ordered = [in_time_order(own) for own in frequent]
        if k == 1:
            moved = [tagged(parts_of(item)[1], offset) for offset in range(self.span) for (item,) in ordered]
            yield from (
                itemset((first, second)) for place, (first,) in enumerate(ordered) for second in moved[place + 1 :]
            )
            return
        for _, siblings in groupby(sorted(ordered), key=lambda own: own[:-1]):
            yield from (itemset(left + right) for left, right in combinations(siblings, 2))

    def joining(self, size: int) -> str:
        if size == 2:
            later = ", and with all at each later offset" * (self.span > 1)
            return f"Each frequent item at 0 is paired with the others at 0{later}."
        return "The frequent sets are joined as in Apriori, but in time order."

    def name_of(self, items: Itemset) -> str:
        return braces(in_time_order(items))

    def rare_subset(self, items: Itemset, found: Counts) -> str | None:
        for subset in combinations(items, len(items) - 1) if len(items) > 2 else ():
            if shifted(subset) not in found:
                moved = f", shifted back to {self.name_of(shifted(subset))}," * (shifted(subset) != subset)
                return f"its subset {self.name_of(subset)}{moved} is not frequent"
        return None

    def why_not(self, items: Itemset) -> str | None:
        return f"only sets that start at 0 are counted, and this one is the pattern {self.name_of(shifted(items))}"

    def why_unwanted(self, split: Split) -> str | None:
        left, right = ([parts_of(item)[0] for item in side] for side in split)
        return None if max(left) < min(right) else "only rules whose right side comes later than their left are wanted"

    def work(self) -> dict[str, Any]:
        return {"windows": self.database.baskets}


@event
class Slid(Event):
    tid: str
    rows: Sequence[int]
    items: Sequence[Item]
    block: int

    def ask(self) -> Ask | None:
        hint = "Take this row's items with (0), the next row's with (1), and so on."
        prompt = f"Which tagged items, such as A(0), are in the window from {self.tid}?"
        return Ask(prompt, Form.ITEMS, self.items, hint, self.rows) if self.block == 1 and len(self.items) < 9 else None

    def narrate(self) -> str:
        more = f" This step makes {self.block - 1:,} more windows too." * (self.block > 1)
        return (
            f"The window from {self.tid} covers {plural(len(self.rows), 'row')}. Each item is tagged with how much "
            f"later it comes: {listing(self.items, room=60) or 'there are none'}.{more}"
        )

    def focus(self) -> Sequence[Hashable]:
        return self.rows

    def subject(self) -> str:
        return self.tid


@event
class WindowsMade(Event):
    level = Level.PHASE
    windows: int

    def narrate(self) -> str:
        return (
            f"The {plural(self.windows, 'window')} are now the transactions, "
            "and a tagged item is an item like any other."
        )
