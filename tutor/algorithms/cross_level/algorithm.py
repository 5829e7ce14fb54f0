"""Basic (Srikant and Agrawal, 1995): Apriori on transactions that also hold all their items' ancestors.

It has Cumulate's prune of an item with its own ancestor, but not its filtering of ancestors in each pass.
"""

from collections.abc import Collection, Hashable, Sequence
from itertools import permutations
from typing import ClassVar

from tutor.patterns.itemsets import Counts, Item, Itemset
from tutor.patterns.rules import Rule
from tutor.patterns.taxonomy import Taxonomy
from tutor.text.words import braces, listing, plural
from tutor.toolkit.base import Algorithm, Problem
from tutor.toolkit.concept_tree import Concept, ConceptTree
from tutor.toolkit.levelwise import mine_levels
from tutor.toolkit.tables import grouped_table
from tutor.toolkit.wanted_rules import show_wanted_rules
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.recorder import Trace


class CrossLevel(Algorithm):
    title = "Cross-level rules"
    needs = ("taxonomy",)
    finds_all = False
    costs: ClassVar[tuple[str, ...]] = ("counted",)
    code = Pseudocode(
        "Basic, with Cumulate's prune",
        """
        extend | add all ancestors to each transaction
        join   | for each size: join and prune, as Apriori does
        veto   |   skip any item with its own ancestor
        count  |   count the other candidates
        keep   |   keep those that reach min_sup
        rule   | test the rules
        """,
    )

    def __init__(self, problem: Problem, trace: Trace) -> None:
        super().__init__(problem, trace)
        self.taxonomy = Taxonomy(problem.facts["taxonomy"], problem.database)
        self.database = self.taxonomy.extended

    def run(self) -> Counts:
        self.extend()
        return {items: count for level in mine_levels(self) for items, count in level.items()}

    def find_rules(self, found: Counts) -> list[Rule]:
        return show_wanted_rules(self, found)

    def extend(self) -> None:
        self.trace.phase("extend")
        self.trace.close()
        given, tree = self.rows, ConceptTree(self.trace, self.taxonomy)
        self.rows = grouped_table(self.trace, "D with ancestors", self.problem.database)
        self.rows.fill(given)
        self.trace.show(tree, self.rows)
        self.trace.step("extend", HierarchyShown(len(self.taxonomy.levels)))
        for block in self.trace.blocks(len(given)):
            rows = given.order[block.start : block.stop]
            for row in rows:
                self.rows[row] = self.database.baskets[row]
            added = [item for item in self.rows[rows[0]] if item not in given[rows[0]]]
            self.trace.step("extend", Extended(rows, given[rows[0]], [tree.of[item] for item in added]))
        self.trace.step("extend", AllExtended(len(self.database.items)))
        self.trace.close(tree)

    def why_pruned(self, items: Itemset) -> str | None:
        pairs = (pair for pair in permutations(items, 2) if pair[1] in self.taxonomy.above[pair[0]])
        return next(
            (f"{child} always comes with its ancestor {above}, so it says nothing" for child, above in pairs), None
        )


@event
class HierarchyShown(Event):
    depth: int

    def narrate(self) -> str:
        return (
            f"The hierarchy has {plural(self.depth, 'level')}. Whoever buys an item also buys each kind above it, "
            "so those are added to the transaction."
        )


@event
class Extended(Event):
    rows: Sequence[int]
    basket: Sequence[Item]
    added: Sequence[Concept]

    def ask(self) -> Ask | None:
        prompt, answer = f"Which ancestors are added to {braces(self.basket)}?", [node.key for node in self.added]
        return Ask(prompt, Form.ITEMS, answer, "Follow each item up the tree, but not to its root.", self.rows[:1])

    def narrate(self) -> str:
        more = f" This step does {len(self.rows) - 1:,} more rows too." * (len(self.rows) > 1)
        gains = listing([node.key for node in self.added]) or "nothing, since nothing new is above it"
        return f"{braces(self.basket)} gains {gains}.{more}"

    def focus(self) -> Sequence[Hashable]:
        return *self.rows[:1], *self.added

    def lit_items(self) -> Collection[Item]:
        return [node.key for node in self.added]

    def subject(self) -> str:
        return braces(self.basket)


@event
class AllExtended(Event):
    level = Level.PHASE
    items: int

    def narrate(self) -> str:
        return (
            f"The transactions now hold {plural(self.items, 'different item')} from all levels, "
            "and one min_sup serves them all."
        )
