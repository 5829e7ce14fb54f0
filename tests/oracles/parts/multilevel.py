from itertools import combinations
from math import ceil

from tests.oracles import definitions
from tests.oracles.parts.hierarchies import extended


def least_at(given, level):
    """Of two levels."""
    if level == 1 or given.settings.get("strategy") == "uniform" or "lower" not in given.settings:
        return given.min_count
    return definitions.min_count(given.settings["lower"], len(given.baskets))


def passage(given):
    if given.settings.get("strategy") != "controlled":
        return given.min_count
    if "passage" not in given.settings:
        return ceil((given.min_count + least_at(given, 2)) / 2)
    return definitions.min_count(given.settings["passage"], len(given.baskets))


def examined(given, level):
    parents, baskets = given.facts["taxonomy"], extended(given)
    nodes = [item for item in definitions.items_in(baskets) if len(definitions.ancestors(item, parents)) == level - 1]
    if level == 2 and given.settings.get("strategy", "independent") != "independent":
        nodes = [node for node in nodes if definitions.count(baskets, [parents[node]]) >= passage(given)]
    return {(node,): definitions.count(baskets, [node]) for node in nodes}


def frequent_nodes(given, level):
    return {items: count for items, count in examined(given, level).items() if count >= least_at(given, level)}


def examined_pairs(given, level):
    parents, baskets = given.facts["taxonomy"], extended(given)
    pairs = list(combinations([node for (node,) in frequent_nodes(given, level)], 2))
    if level == 2 and given.settings.get("strategy") == "itemset":
        pairs = [pair for pair in pairs if definitions.count(baskets, set(map(parents.get, pair))) >= given.min_count]
    return {pair: definitions.count(baskets, pair) for pair in pairs}


def frequent(given, _):
    parents, baskets, found = given.facts["taxonomy"], extended(given), {}
    for level in (1, 2):
        nodes = {node for (node,) in frequent_nodes(given, level)}
        found |= definitions.frequent_itemsets([basket & nodes for basket in baskets], least_at(given, level))
    if given.settings.get("strategy") != "itemset":
        return found
    return {items: count for items, count in found.items() if frozenset(parents[i] or i for i in items) in found}


ORACLES = {
    "examined": examined,
    "frequent-nodes": frequent_nodes,
    "examined-pairs": examined_pairs,
    "frequent": frequent,
}
