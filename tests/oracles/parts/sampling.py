from fractions import Fraction
from random import Random

from tests.oracles.definitions import count, frequent_itemsets, items_in


def sample_of(given, draw):
    """Each row gets a random number in turn, and those with the lowest are drawn."""
    chance = Random(int(given.settings.get("seed", "1").split(",")[(draw or 1) - 1]))
    numbered = sorted((chance.random(), basket) for basket in given.baskets)
    size = int(given.settings.get("sample", (len(given.baskets) + 1) // 2))
    return [basket for _, basket in numbered[:size]]


def sampled(given, draw):
    sample = sample_of(given, draw)
    return frequent_itemsets(
        sample, given.min_share * Fraction(int(given.settings.get("lowered", 80)), 100) * len(sample)
    )


def border(given, draw):
    inside = sampled(given, draw)
    outside = [items for items in frequent_itemsets([items_in(given.baskets)], 1) if items not in inside]
    return {items: None for items in outside if not any(other < items for other in outside)}


def misses(given, draw):
    counts = {items: count(given.baskets, items) for items in border(given, draw)}
    return {items: n for items, n in counts.items() if n >= given.min_count}


ORACLES = {"sampled": sampled, "border": border, "misses": misses}
