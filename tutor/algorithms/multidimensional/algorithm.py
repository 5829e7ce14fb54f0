"""Rules over several attributes, with static discretisation, as on slides A30 to A32."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import combinations
from typing import Any

from tutor.patterns.attributes import attribute_of
from tutor.patterns.itemsets import Counts, Item, Itemset, itemset
from tutor.patterns.rules import Rule, Split
from tutor.text.words import listing, part_of, plural
from tutor.toolkit.attribute_mining import RANGES, TARGET, AttributeMining
from tutor.toolkit.levelwise import mine_levels
from tutor.toolkit.rule_events import RuleWeighed
from tutor.toolkit.wanted_rules import show_wanted_rules
from tutor.trace.asking import Ask, Form
from tutor.trace.diagrams import Lattice
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Row, Table

KINDS = {
    "intra": "It has one predicate only: intra-dimension.",
    "inter": "No predicate is repeated: inter-dimension.",
    "hybrid": "It has several predicates, and repeats one: hybrid.",
}


def kind_of(split: Split) -> str:
    names = set(map(attribute_of, split.items))
    return "intra" if len(names) == 1 else "inter" if len(names) == len(split.items) else "hybrid"


class Cuboids(Lattice):
    legend = "cuboid:its frequent cells  ✓ some  ✗ none"

    def text(self, row: Row) -> str:
        return f":{row.value}"

    def items_of(self, key: Any, step: int) -> Sequence[Item]:
        return ()


class Multidimensional(AttributeMining):
    title = "Multidimensional rules"
    settings = (RANGES, TARGET)
    extra_columns = (Column("Kind", lambda row: kind_of(row.key), CellKind.LABEL),)
    code = Pseudocode(
        "Frequent predicate sets",
        """
        ranges | replace each number by its range
        join   | for k = 1, 2, …: make the sets of k values
        veto   |   skip those that no row can have
        count  |   count the others, in one scan
        keep   |   keep those that reach min_sup
        cube   |   the k-predicate sets are cells of a cube
        rule   | test the rules
        """,
    )

    def run(self) -> Counts:
        self.choose_target()
        self.discretise()
        self.cube = Cuboids(self.trace, itemset(self.attributes.names), "Lattice of cuboids")
        self.cuboids: Table[Itemset, int] = Table(self.trace, "")
        self.cube.tables.append(self.cuboids)
        found: Counts = {}
        for k, level in enumerate(mine_levels(self), 1):
            found |= level
            self.after_level(k, found)
        return found

    def after_level(self, k: int, found: Counts) -> None:
        """A set with one attribute twice is no cell of the cube."""
        cells = Counter(
            itemset(map(attribute_of, items))
            for items in found
            if len(set(map(attribute_of, items))) == len(items) == k
        )
        cuboids = list(combinations(self.cube.items, k) if self.cube.items else cells)
        for names in cuboids:
            self.cuboids[names] = cells[names]
            self.cuboids.mark(names, Mark.KEPT if cells[names] else Mark.DROPPED)
        if cuboids:
            self.trace.show(self.cube)
            self.trace.step("cube", CuboidsFilled(k, cuboids, len(cells)))
            self.trace.close(self.cube)

    def find_rules(self, found: Counts) -> list[Rule]:
        return show_wanted_rules(self, found, RuleClassified)

    def rule_columns(self) -> Sequence[Column]:
        return self.extra_columns

    def work(self) -> dict[str, Any]:
        return {"cuboids": [{"attributes": names, "frequent_cells": n} for names, n in self.cuboids.items()]}


@event
class CuboidsFilled(Event):
    level = Level.PHASE
    k: int
    cuboids: Sequence[Itemset]
    with_cells: int

    def narrate(self) -> str:
        return (
            f"A cuboid counts the rows for each combination of values of {plural(self.k, 'attribute')}, such as "
            f"{listing(self.cuboids[0], room=50)}. Its cells are predicate sets. Frequent cells were found in "
            f"{part_of(self.with_cells, len(self.cuboids), 'cuboid')} of this size."
        )

    def focus(self) -> Sequence[Hashable]:
        return self.cuboids

    def subject(self) -> str:
        return str(self.k)


@event
class RuleClassified(RuleWeighed):
    def ask(self) -> Ask | None:
        prompt = f"Is {self.rule.split} intra-dimension, inter-dimension or hybrid?"
        hint = "Count the different predicates, or attributes, and see whether one is repeated."
        return Ask(prompt, Form.WORD, kind_of(self.rule.split), hint, (), tuple(KINDS))

    def narrate(self) -> str:
        return f"{RuleWeighed.narrate(self)} {KINDS[kind_of(self.rule.split)]}"
