"""Constraints pushed into the search, as on slides B12 and B13, each with the work that it saves."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from tutor.algorithms.constraints import events
from tutor.patterns.constraints import (
    Class,
    Constraint,
    Membership,
    Pattern,
    Wanted,
    all_of,
    parse_constraint,
    parse_pattern,
    split_conditions,
)
from tutor.patterns.itemsets import Counts, Item, Itemset, itemset, level_order
from tutor.patterns.rules import Rule, Split
from tutor.readers.item_facts import read_prices
from tutor.text.errors import InputError
from tutor.text.numbers import decimal
from tutor.text.words import listing
from tutor.toolkit.base import Algorithm, work_of_a_count
from tutor.toolkit.settings import Setting
from tutor.toolkit.tables import COUNT, ITEM, ITEMSET, CountTable, braced
from tutor.toolkit.wanted_rules import show_wanted_rules
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.recorder import TooLargeError, Trace
from tutor.trace.table import CellKind, Column, Table

RULES = Setting("rules", "", "the rules that are wanted, as in * -> Fanta; Bodrex -> *", str)
WHERE = Setting("where", "", "as in sum <= 20; has tea or jam. Also avg, min, max, range, size and lacks", str)
PRICES = Setting(
    "prices",
    "",
    "prices in place of the file's, as in tea: 3; jam: 4.5",
    lambda text: read_prices(text.replace(";", "\n").replace(":", "\t")) if text else {},
)
MOST_CONSTRAINTS = 12
MOST_COMPARED = 200_000
"""The sets that searches made for comparison may visit. Past that they are left out, and the run goes on."""


class Check(Enum):
    MET = auto()
    FAILED = auto()
    INHERITED = auto()


class Visit(NamedTuple):
    path: tuple[Item, ...]
    count: int | None  # type: ignore[assignment]
    """None if the constraint spared the counting."""
    check: Check | None
    """None if the set was too rare to be checked."""


class Constraints(Algorithm):
    title = "Constraints"
    settings = (RULES, WHERE, PRICES)
    takes = ("prices",)
    costs = ()
    finds_all = False
    code = Pseudocode(
        "Mining under a constraint",
        """
        items | count the items
        class | for each constraint: grow sets item by item
        veto  |   fails, and no later item can mend it: stop
        count |   else count it, and grow it if frequent
        saved |   compare with mining first, checking after
        all   | keep the sets that meet every constraint
        rule  | test the rules that are wanted
        """,
    )

    def run(self) -> Counts:
        known = {**self.problem.facts.get("prices", {}), **self.setting(PRICES)}
        self.prices: dict[Item, Fraction] = {
            i: known[i.casefold()] for i in self.database.items if i.casefold() in known
        }
        self.patterns, self.constraints = self.read_settings()
        self.items = self.count_items()
        self.savings: list[events.Saving] = []
        self.usual: dict[tuple[Item, ...], int | None] = {}
        searched = self.searches()
        results = [self.mine(constraint) for constraint in searched]
        self.savings += [events.Saving(own) for own in self.constraints if own not in searched]
        found = {
            items: results[0][items] for items in sorted(results[0], key=level_order) if not self.why_pruned(items)
        }
        self.found = found
        self.sum_up(found)
        return found

    def find_rules(self, found: Counts) -> list[Rule]:
        return show_wanted_rules(self, found)

    def read_settings(self) -> tuple[list[Pattern], list[Constraint]]:
        """With neither setting, it asks for the rules that lead to the commonest item."""
        patterns = [parse_pattern(text, self.database) for text in split_conditions(self.setting(RULES))]
        typed = split_conditions(self.setting(WHERE))
        if len(typed) > MOST_CONSTRAINTS:
            raise InputError(f"Give at most {MOST_CONSTRAINTS} constraints.")
        if patterns and self.problem.min_confidence is None:
            raise InputError("Rules need a minimum confidence, such as -c 70%.")
        if not patterns and not typed:
            commonest = tuple(item for item, _ in self.database.item_counts.most_common(1))
            patterns = [Pattern(Split((), commonest), (True, False))]
        constraints = [parse_constraint(text, self.database, self.prices) for text in typed]
        if patterns and all(pattern.named.items for pattern in patterns):
            one_of_each = itemset(pattern.named.items[0] for pattern in patterns)
            constraints.insert(0, Membership(Wanted.ANY, one_of_each).as_constraint())
        return patterns, constraints or [parse_constraint("size >= 1", self.database, {})]

    def count_items(self) -> list[Item]:
        self.trace.phase("items")
        price = Column(
            "Price", lambda row: decimal(self.prices[row.key[0]]) if row.key[0] in self.prices else "", CellKind.FIGURE
        )
        self.item_table: CountTable = Table(self.trace, "Items", ITEM, *[price] * bool(self.prices), COUNT)
        for item in self.database.items:
            self.item_table[item,] = count = self.database.item_counts[item]
            self.item_table.mark((item,), Mark.KEPT if count >= self.min_count else Mark.DROPPED)
        frequent = [item for (item,), count in self.item_table.items() if count >= self.min_count]
        self.trace.show(self.rows, self.item_table)
        self.trace.step("items", events.ItemsCounted(list(self.item_table), len(frequent)))
        self.trace.close(self.rows)
        return frequent

    def searches(self) -> list[Constraint]:
        """A search for each constraint shows what it saves. The result needs only one, so the largest are left out."""
        if len(self.constraints) == 1:
            return self.constraints
        most = MOST_COMPARED // len(self.constraints)
        if small := [own for own in self.constraints if self.try_search(own, self.order(own), most) is not None]:
            return small
        if pruning := [own for own in self.constraints if own.fails_for_good]:
            return [all_of(pruning)]
        return [min(self.constraints, key=lambda own: own.kind is Class.MONOTONE)]

    def order(self, constraint: Constraint) -> tuple[Item, ...]:
        return tuple(sorted(self.items, key=constraint.rank))

    def try_search(self, constraint: Constraint | None, order: Sequence[Item], most: int) -> int | None:
        """How many sets of two or more items it visits, with no record. None if it is too large."""
        try:
            visits = list(islice(self.grow(constraint, None, order, self.trace.aside()), most + 1))
        except TooLargeError:
            return None
        return sum(len(own.path) > 1 for own in visits) if len(visits) <= most else None

    def count_without_constraint(self, order: tuple[Item, ...]) -> int | None:
        # The order changes that search only a little, so one that was too large is not tried again.
        if order not in self.usual and None not in self.usual.values():
            self.usual[order] = self.try_search(None, order, MOST_COMPARED)
        return self.usual.get(order)

    def grow(
        self, constraint: Constraint | None, prefix: Visit | None, later: Sequence[Item], trace: Trace
    ) -> Iterator[Visit]:
        """Every way to add one later item to the prefix, and then onward from each that is worth it."""
        path = prefix.path if prefix else ()
        trace.expect_subsets(len(path) - (len(constraint.needed) if constraint else 0))
        trace.spend((30 + work_of_a_count(self.database)) * len(later))
        visits = [self.visit(constraint, prefix, (*path, item)) for item in later]
        yield from visits
        # A set that was cut off may still help another, unless its failure is for good.
        is_final = bool(constraint and constraint.fails_for_good)
        alive = [own for own in visits if (not is_final if own.count is None else own.count >= self.min_count)]
        for place, own in enumerate(alive):
            if own.count is not None:
                yield from self.grow(constraint, own, [other.path[-1] for other in alive[place + 1 :]], trace)

    def visit(self, constraint: Constraint | None, prefix: Visit | None, path: tuple[Item, ...]) -> Visit:
        count = self.database.count
        if constraint is None:
            return Visit(path, count(path), None)
        if Class.MONOTONE in constraint.classes and prefix and prefix.check in (Check.MET, Check.INHERITED):
            return Visit(path, count(path), Check.INHERITED)
        if constraint.holds(path):
            return Visit(path, count(path), Check.MET)
        return Visit(path, count(path) if constraint.can_be_mended(path) else None, Check.FAILED)

    def mine(self, constraint: Constraint) -> Counts:
        self.trace.phase(constraint.text)
        order = self.order(constraint)
        figure = Column("", lambda row: constraint.figure(row.value.path), CellKind.LABEL)
        table: Table[Itemset, Visit] = Table(
            self.trace,
            f"Search with {constraint.text}",
            ITEMSET._replace(cell=lambda row: braced(row.value.path)),
            figure,
            COUNT._replace(cell=lambda row: "" if row.value.count is None else row.value.count),
        )
        self.trace.show(self.item_table, table)
        self.trace.step("class", events.Classified(constraint, order))
        found: Counts = {}
        for own in self.grow(constraint, None, order, self.trace):
            items, is_frequent, meets = (
                itemset(own.path),
                (own.count or 0) >= self.min_count,
                own.check is not Check.FAILED,
            )
            table[items] = own
            mark = (
                Mark.PRUNED if own.count is None else Mark.DROPPED if not is_frequent else Mark.KEPT if meets else None
            )
            table.mark(items, mark, "grows on" * (mark is None))
            found |= {items: own.count} if own.count and is_frequent and meets else {}
            visited = events.Visited(
                own.path, own.count, self.min_count, constraint, meets, own.check is Check.INHERITED
            )
            self.trace.step("veto" if own.count is None else "count", visited)
        saving = events.Saving(
            constraint,
            sum(len(own.path) > 1 and own.count is not None for own in table.values()),
            self.count_without_constraint(order),
            sum(own.check is Check.INHERITED for own in table.values()),
            len(found),
        )
        self.savings.append(saving)
        self.trace.step("saved", events.Saved(saving))
        self.trace.close(table)
        return found

    def sum_up(self, found: Counts) -> None:
        self.trace.phase("all")
        self.trace.close()
        table: Table[int, events.Saving] = Table(
            self.trace,
            "The work with each constraint",
            Column("Constraint", lambda row: row.value.constraint.text),
            Column("Classes", lambda row: ", ".join(own.value for own in row.value.constraint.classes)),
            Column("Counted", lambda row: row.value.counted_of_usual(), CellKind.FIGURE),
            Column("Checks spared", lambda row: "" if row.value.spared is None else row.value.spared, CellKind.FIGURE),
            Column("Found", lambda row: "" if row.value.found is None else row.value.found, CellKind.FIGURE),
        )
        table.fill(dict(enumerate(self.savings)))
        self.trace.show(table)
        left_out = [own.constraint.text for own in self.savings if own.counted is None]
        self.trace.step("all", events.Combined(list(found), len(self.constraints), left_out))

    def why_pruned(self, items: Itemset) -> str | None:
        return next((f"it fails the constraint {own.text}" for own in self.constraints if not own.holds(items)), None)

    def why_not(self, items: Itemset) -> str | None:
        return self.why_pruned(items)

    def why_unwanted(self, split: Split) -> str | None:
        if self.patterns and not any(pattern.matches(split) for pattern in self.patterns):
            return f"the rules that are wanted are {listing(self.patterns)}"
        return None

    def conclusion(self, rules: Sequence[Rule]) -> str | None:
        return None if self.found else "No frequent itemset meets every constraint."

    def work(self) -> dict[str, Any]:
        return {
            "constraints": [
                own._asdict()
                | {
                    "constraint": own.constraint.text,
                    "class": own.constraint.kind.value,
                    "classes": [kind.value for kind in own.constraint.classes],
                }
                for own in self.savings
            ]
        }
