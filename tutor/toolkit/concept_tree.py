"""The concept hierarchy as a tree, each node with its support and what became of it."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple

from tutor.patterns.itemsets import Item
from tutor.patterns.taxonomy import Taxonomy
from tutor.trace.recorder import Trace
from tutor.trace.tree import Node, Tree

WIDEST_TOP_DOWN = 46
"""In characters. A wider tree is drawn as an outline."""
ROOM_BESIDE_A_NAME = 8
"""For a leaf's support, its mark and the gap to the next."""


class Fate(Enum):
    FREQUENT = "✓"
    INFREQUENT = "✗"
    PASSED_DOWN = "↓"
    NOT_EXAMINED = "⊘"


_ROLES = {Fate.FREQUENT: "good", Fate.INFREQUENT: "bad", Fate.PASSED_DOWN: "primary", Fate.NOT_EXAMINED: "link"}


class Standing(NamedTuple):
    support: str = ""
    fate: Fate | None = None


Concept = Node[Item, Standing]


class ConceptTree(Tree[Item, Standing]):
    def __init__(self, trace: Trace, taxonomy: Taxonomy) -> None:
        super().__init__(trace, "Concept hierarchy", ("all", Standing()), _label)
        self.of: dict[Item | None, Concept] = {None: self.root}
        for level in taxonomy.levels:
            for item in level:
                self.of[item] = self.add(self.of[taxonomy.parent(item)], item, Standing())
        width = sum(len(node.key) + ROOM_BESIDE_A_NAME for node in self.nodes if not node.children)
        self.as_outline = width > WIDEST_TOP_DOWN

    def role(self, value: Standing) -> str:
        return _ROLES[value.fate] if value.fate else ""

    def items_of(self, key: Any, step: int) -> Sequence[Item]:
        return [key.key] if isinstance(key, Node) and key.parent else []


def _label(node: Concept, standing: Standing) -> str:
    return " ".join(filter(None, [node.key, standing.support, standing.fate.value if standing.fate else ""]))
