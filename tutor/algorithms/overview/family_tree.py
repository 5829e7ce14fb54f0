"""The field as a tree, after slide B9."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.patterns.itemsets import Item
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
SAME_PROBLEM = "Better algorithms"
FIELD = Branch(
    "The 1993 problem",
    "ais",
    "is to find the products that are often bought together, and rules among them. AIS was its first algorithm.",
    [
        Branch(SAME_PROBLEM, "why-not-apriori", "solve that same problem, and aim to do less work.", FASTER),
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
