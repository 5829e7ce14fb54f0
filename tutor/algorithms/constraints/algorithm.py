"""Constraints pushed into the search, as on slides B12 and B13, each with the work that it saves.

Rice costs 12, so a sum of at most 15 cuts off {Bodrex, rice} and {Fanta, rice} before they are counted:

>>> from tutor import record
>>> baskets = [["Bodrex", "Fanta", "rice"], ["Bodrex", "Fanta", "rice"], ["Bodrex", "Fanta"], ["rice"]]
>>> run = record("constraints", baskets, 2, settings={"where": "sum <= 15", "prices": "Bodrex: 6; Fanta: 4; rice: 12"})
>>> run.itemsets
{('Bodrex',): 3, ('Fanta',): 3, ('rice',): 3, ('Bodrex', 'Fanta'): 3}
>>> run.algorithm.savings[0].counted_of_usual()
'1 of 4'
"""

from collections.abc import Sequence
from typing import Any

from tutor.algorithms.constraints import events
from tutor.algorithms.constraints.conditions import PRICES, RULES, WHERE, conditions_in, prices_in
from tutor.algorithms.constraints.growth import ConstrainedSearch, Visit
from tutor.patterns.constraints import Constraint
from tutor.patterns.itemsets import Counts, Item, Itemset, itemset, level_order
from tutor.patterns.rules import Rule, Split
from tutor.text.numbers import decimal
from tutor.text.words import listing
from tutor.toolkit.base import Algorithm
from tutor.toolkit.tables import COUNT, ITEM, ITEMSET, CountTable, braced
from tutor.toolkit.wanted_rules import show_wanted_rules
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Table

SAVING_COLUMNS = (
    Column("Constraint", lambda row: row.value.constraint.text),
    Column("Classes", lambda row: ", ".join(own.value for own in row.value.constraint.classes)),
    Column("Counted", lambda row: row.value.counted_of_usual(), CellKind.FIGURE),
    Column("Checks spared", lambda row: "" if row.value.spared is None else row.value.spared, CellKind.FIGURE),
    Column("Found", lambda row: "" if row.value.found is None else row.value.found, CellKind.FIGURE),
)

VisitTable = Table[Itemset, Visit]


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
        self.prices = prices_in(self.problem)
        self.patterns, self.constraints = conditions_in(self.problem, self.prices)
        self.growth = ConstrainedSearch(self.database, self.min_count, self.count_items())
        self.savings: list[events.Saving] = []
        searched = self.growth.worth_a_search(self.constraints, self.trace)
        self.searches = {constraint.text: self.search(constraint) for constraint in searched}
        self.savings += [events.Saving(events.described(own)) for own in self.constraints if own not in searched]
        first = self.found_with(searched[0].text)
        found = {items: first[items] for items in sorted(first, key=level_order) if not self.why_pruned(items)}
        self.sum_up(found)
        return found

    def search(self, constraint: Constraint) -> VisitTable:
        self.trace.phase(constraint.text)
        order = self.growth.order(constraint)
        description = events.described(constraint)
        visits = self.new_visits(description)
        self.trace.step("class", events.Classified(description, order))
        for visit in self.growth.grow(constraint, order, self.trace):
            path, count, meets, is_inherited = visit
            items = itemset(path)
            visits[items] = visit
            if count is None:
                visits.mark(items, Mark.PRUNED)
            elif count >= self.min_count and not meets:
                visits.mark(items, None, "grows on")
            else:
                visits.judge(items, count >= self.min_count)
            visited = events.Visited(path, count, self.min_count, description, meets, is_inherited)
            self.trace.step("veto" if count is None else "count", visited)
        self.show_saving(description, order, visits)
        return visits

    def found_with(self, constraint: str) -> Counts:
        """By the search with that constraint alone."""
        return {items: visit.count or 0 for items, visit in self.searches[constraint].kept().items()}

    def find_rules(self, found: Counts) -> list[Rule]:
        return show_wanted_rules(self, found)

    def count_items(self) -> list[Item]:
        """Returns the frequent ones."""
        self.trace.phase("items")
        prices = {(item,): decimal(price) for item, price in self.prices.items()}
        price = Column("Price", lambda row: prices.get(row.key, ""), CellKind.FIGURE)
        columns = (ITEM, price, COUNT) if prices else (ITEM, COUNT)
        self.item_table: CountTable = Table(self.trace, "Items", *columns)
        for item in self.database.items:
            count = self.item_table[item,] = self.database.item_counts[item]
            self.item_table.judge((item,), count >= self.min_count)
        frequent = [item for (item,) in self.item_table.kept()]
        self.trace.show(self.rows, self.item_table)
        self.trace.step("items", events.ItemsCounted(list(self.item_table), len(frequent)))
        self.trace.close(self.rows)
        return frequent

    def new_visits(self, constraint: events.Description) -> VisitTable:
        visits: VisitTable = Table(
            self.trace,
            f"Search with {constraint.text}",
            ITEMSET._replace(cell=lambda row: braced(row.value.path)),
            Column("", lambda row: constraint.figure(row.value.path), CellKind.LABEL),
            COUNT._replace(cell=lambda row: "" if row.value.count is None else row.value.count),
        )
        self.trace.show(self.item_table, visits)
        return visits

    def show_saving(self, constraint: events.Description, order: tuple[Item, ...], visits: VisitTable) -> None:
        saving = events.Saving(
            constraint,
            counted=sum(len(own.path) > 1 and own.count is not None for own in visits.values()),
            usual=self.growth.counted_with_no_constraint(order, self.trace),
            spared=sum(own.is_inherited for own in visits.values()),
            found=len(visits.kept()),
        )
        self.savings.append(saving)
        self.trace.step("saved", events.Saved(saving))
        self.trace.close(visits)

    def sum_up(self, found: Counts) -> None:
        self.trace.phase("all")
        self.trace.close()
        table: Table[int, events.Saving] = Table(self.trace, "The work with each constraint", *SAVING_COLUMNS)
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
        return None if self.itemsets else "No frequent itemset meets every constraint."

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
