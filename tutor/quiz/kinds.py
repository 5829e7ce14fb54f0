"""The kinds of drill problem: what each asks, and about which algorithm."""

from collections.abc import Mapping
from typing import NamedTuple


class Kind(NamedTuple):
    """A kind of problem. `{}` in its prompt is the part's subject."""

    topic: str
    algorithm: str
    part: str
    subject: int | str | None
    prompt: str
    hint: str
    settings: Mapping[str, str] = {}


_HASH = "Pairs hash to (10x + y) mod 7, with A = 1, B = 2 and so on."
_HALVES = "Partition cuts the table in two halves, the first taking any odd row."
KINDS = {
    "items": Kind(
        "thresholds", "apriori", "L", 1, "Which items are frequent?", "Turn min_sup into a count, rounding up."
    ),
    "counts": Kind(
        "support", "apriori", "C", 1, "Give the support count of every item.", "Count transactions, not purchases."
    ),
    "support": Kind(
        "support",
        "support-confidence",
        "support",
        "set",
        "What is the support count of {}?",
        "Count the transactions that hold all of it.",
    ),
    "rule support": Kind(
        "support",
        "support-confidence",
        "support",
        "rule",
        "What is the support count of the rule {}?",
        "Both sides must be in the transaction.",
    ),
    "confidence": Kind(
        "confidence",
        "rules",
        "confidence",
        "rule",
        "What is the confidence of {}?",
        "Divide the count of both sides by that of the left side.",
    ),
    "meaning": Kind(
        "confidence",
        "rules",
        "meaning",
        "rule",
        "What does the confidence of {} say?",
        "Ask which transactions are counted, and out of which.",
    ),
    "lift": Kind(
        "lift",
        "rules",
        "lift",
        "rule",
        "What is the lift of {}?",
        "Divide the confidence by the support of the right side.",
    ),
    "useful": Kind(
        "lift",
        "rules",
        "useful",
        "rule",
        "{} has a high confidence. Does its left side make its right side more likely?",
        "Compare the confidence with the support of the right side.",
    ),
    "pairs": Kind(
        "join-and-prune",
        "apriori",
        "C",
        2,
        "Which candidates does Apriori put in C2?",
        "Find L1 first, and pair its items.",
    ),
    "join": Kind(
        "join-and-prune",
        "apriori",
        "C",
        3,
        "Give C3, after the prefix join and the subset prune.",
        "Join pairs that start alike, then look up each third subset in L2.",
        {"join": "prefix", "prune": "on"},
    ),
    "level": Kind(
        "apriori",
        "apriori",
        "L",
        2,
        "Do a whole level of Apriori: give L2.",
        "Find L1, pair its items, and count each pair.",
    ),
    "frequent": Kind(
        "apriori",
        "apriori",
        "frequent",
        None,
        "Run Apriori to its end: give every frequent itemset.",
        "Go level by level until one is empty.",
    ),
    "buckets": Kind(
        "buckets",
        "dhp",
        "buckets",
        None,
        f"{_HASH} Give the counts of buckets 0 to 6.",
        "Hash every pair of every transaction.",
    ),
    "hashed pairs": Kind(
        "buckets",
        "dhp",
        "L",
        2,
        f"{_HASH} Which pairs does DHP find frequent?",
        "The buckets only remove candidates. The rest must be counted.",
    ),
    "tree": Kind(
        "fp-tree",
        "fp-growth",
        "tree",
        None,
        "Build the FP-tree. Break ties as you like.",
        "Drop the infrequent items, and sort each row by falling count.",
    ),
    "base": Kind(
        "bases",
        "fp-growth",
        "base",
        "item",
        "Give the conditional pattern base of {}. Ties go by name.",
        "Take the path above each of its nodes, with that node's count.",
        {"ties": "name"},
    ),
    "mining": Kind(
        "bases",
        "fp-growth",
        "frequent",
        None,
        "Mine with FP-growth: give every frequent itemset. Ties go by name.",
        "For each item, add up its base, and combine what is frequent there.",
        {"ties": "name"},
    ),
    "tids": Kind(
        "eclat",
        "eclat",
        "tids",
        "set",
        "Which TID list does Eclat get for {}?",
        "Write down each item's list, and keep what they have in common.",
    ),
    "local": Kind(
        "partition",
        "partition",
        "FP",
        1,
        f"{_HALVES} Give FP1, the itemsets frequent in the first.",
        "Apply the share to the size of the part.",
        {"parts": "2"},
    ),
    "global": Kind(
        "partition",
        "partition",
        "frequent",
        None,
        f"{_HALVES} Which itemsets does it return?",
        "The union of the parts' itemsets must still be counted.",
        {"parts": "2"},
    ),
    "closed": Kind(
        "closed-maximal",
        "closed-maximal",
        "closed",
        None,
        "Which frequent itemsets are closed?",
        "Leave out each that has a superset with the same count.",
    ),
    "maximal": Kind(
        "closed-maximal",
        "closed-maximal",
        "maximal",
        None,
        "Which frequent itemsets are maximal?",
        "Keep each that has no frequent superset.",
    ),
    "rules": Kind(
        "rules",
        "rules",
        "rules",
        "triple",
        "Which strong rules does {} give?",
        "There are six splits, three of them with two items on the right.",
    ),
    "parent": Kind(
        "hierarchies",
        "cross-level",
        "parent",
        None,
        "What is the support count of {}?",
        "Count the transactions that hold at least one of its children.",
    ),
    "expected": Kind(
        "hierarchies",
        "redundancy",
        "expected",
        None,
        "From that rule, what support would one expect of {}?",
        "Multiply that rule's support by the child's count divided by P's.",
    ),
    "bins": Kind(
        "binning",
        "distance-based",
        "bins",
        None,
        "How many values are in each bin, if the bins are {}?",
        "Width is a bin's span, and depth is how many values it holds.",
    ),
    "wanted": Kind(
        "constraints",
        "constraints",
        "wanted",
        None,
        "Which frequent itemsets meet the constraint {}?",
        "Find all the frequent itemsets first: this constraint cannot prune.",
    ),
}
TOPICS = list(dict.fromkeys(kind.topic for kind in KINDS.values()))
