"""The family tree of the field, after slide B9. Each of its nodes leads to a lesson."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tutor.patterns.itemsets import Counts, Item
from tutor.patterns.rules import Rule
from tutor.text.words import braces, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.tables import Baskets, database_table
from tutor.toolkit.unrecorded import frequent_itemsets
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.recorder import Trace
from tutor.trace.tree import Node, Tree


class Branch(NamedTuple):
    name: str
    lesson: str
    idea: str
    children: Sequence["Branch"] = ()


FASTER = [
    Branch("Apriori", "apriori", "builds larger sets only from smaller ones that are common.", [
        Branch("AprioriTid", "apriori-tid", "reads the baskets once, and then only its own notes on them."),
    ]),
    Branch("Hashing", "dhp", "counts pairs roughly first, so that fewer need counting exactly."),
    Branch("Partitioning", "partition", "mines the baskets a part at a time, and so reads them only twice."),
    Branch("Dynamic counting", "dic", "starts on larger sets before it has finished with the smaller ones."),
    Branch("Parallel mining", "count-distribution", "lets several processors each count a share of the baskets."),
    Branch("Distributed mining", "fdm", "is for baskets kept at several sites, and sends little between them."),
    Branch("Incremental mining", "fup", "updates an old result when new baskets arrive."),
    Branch("Pattern growth", "fp-growth", "came later. It packs the baskets into a tree, and mines that."),
]  # fmt: skip
WIDER = [
    Branch("Generalised rules", "cross-level", "are about kinds of product as well as brands: see Cross-level rules."),
    Branch("Quantitative rules", "quantitative", "are about ranges of numbers, such as ages."),
    Branch(
        "N-dimensional rules",
        "inter-transaction",
        "are the slide's name for rules across baskets, such as those of later days.",
    ),
    Branch("Metarule-guided mining", "metarule", "looks only for rules of a shape that you give."),
]
FIELD = Branch(
    "The 1993 problem",
    "ais",
    "is to find the products that are often bought together, and rules among them. AIS was its first algorithm.",
    [
        Branch("Better algorithms", "why-not-apriori", "solve that same problem, and aim to do less work.", FASTER),
        Branch("Wider problems", "multilevel", "ask more of the data than which products go together.", WIDER),
    ],
)


class FamilyTree(Tree[str, str]):
    """A node's value is the id of its lesson."""

    as_outline = True

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace, "The field", ("Association rules", ""), lambda node, _: node.key)
        self.ideas: dict[Node[str, str], str] = {}
        self.grow(self.root, FIELD)

    def grow(self, parent: Node[str, str], branch: Branch) -> None:
        node = self.add(parent, branch.name, branch.lesson)
        self.ideas[node] = branch.idea
        for child in branch.children:
            self.grow(node, child)

    def items_of(self, key: object, step: int) -> Sequence[Item]:
        return ()

    def lesson_of(self, key: object) -> str:
        return key.value if isinstance(key, Node) else ""


class Overview(Algorithm):
    title = "The map of the field"
    code = Pseudocode("The field", "map | one problem; then faster, and wider")
    costs = ()
    finds_all = False

    def data_table(self) -> Baskets:
        return database_table(self.trace, self.database)

    def run(self) -> Counts:
        self.trace.follow(None)
        self.trace.phase("map")
        self.trace.close()
        tree = FamilyTree(self.trace)
        self.trace.show(tree)
        self.trace.step(None, MapShown())
        for node, idea in tree.ideas.items():
            if len(node.lineage()) == 2:
                self.trace.phase(node.key.split()[0].lower())
            self.trace.step(None, BranchShown(node, idea))
        self.found = frequent_itemsets(self.database, self.min_count, self.trace)
        return self.found

    def find_rules(self, found: Counts) -> list[Rule]:
        self.trace.close()
        return super().find_rules(found)

    def opening(self) -> str:
        return (
            f"Here are {plural(len(self.database), 'basket')}, each a row. "
            f"Which sets of products are in at least {self.min_count:,} of them?"
        )

    def conclusion(self, rules: Sequence[Rule]) -> str | None:
        if not self.found:
            return None
        longest = max(self.found, key=len)
        return (
            f"Here is the answer for the baskets at the start: {plural(len(self.found), 'set')}, such as "
            f"{braces(longest)}. Every algorithm of the first branch finds just these."
        )


@event
class MapShown(Event):
    level = Level.PHASE

    def narrate(self) -> str:
        return "This is the field's family tree. Each line leads to a lesson of this course."


@event
class BranchShown(Event):
    node: Node[str, str]
    idea: str

    def ask(self) -> Ask | None:
        if self.node.children or self.node.parent is None or self.node is not self.node.parent.children[-1]:
            return None
        answer = "same" if self.node.path()[1] == FIELD.children[0].name else "wider"
        prompt = f"Does {self.node.key} solve the same problem as in 1993, or a wider one?"
        return Ask(prompt, Form.WORD, answer, "See which branch it is on.", [self.node], ("same", "wider"))

    def narrate(self) -> str:
        return f"{self.node.key} {self.idea}"

    def focus(self) -> Sequence[Hashable]:
        return (self.node,)

    def subject(self) -> str:
        return self.node.value
