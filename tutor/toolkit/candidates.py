"""Join, prune and count: the logic of the Apriori family, with no recording in it."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import combinations, groupby
from math import comb
from typing import NamedTuple

from tutor.patterns.itemsets import Item, Itemset, immediate_subsets, itemset, level_order


class Join(NamedTuple):
    candidate: Itemset
    left: Itemset
    right: Itemset


def prefix_join(frequent: Sequence[Itemset]) -> Iterator[Join]:
    """Joins the itemsets that differ in their last item only. They come, and the candidates go, in name order."""
    for _, siblings in groupby(frequent, key=lambda items: items[:-1]):
        for left, right in combinations(siblings, 2):
            yield Join(left + right[-1:], left, right)


def prefix_parents(candidate: Itemset) -> tuple[Itemset, Itemset]:
    """The two itemsets that the prefix join makes it from."""
    return candidate[:-1], candidate[:-2] + candidate[-1:]


def overlap_join(frequent: Sequence[Itemset]) -> Iterator[Join]:
    """Joins any two itemsets that differ in one item, so a candidate can come more than once."""
    sharing = defaultdict(list)
    for items in frequent:
        for shared in immediate_subsets(items):
            sharing[shared].append(items)
    joins = (Join(itemset(a + b), a, b) for group in sharing.values() for a, b in combinations(group, 2))
    return iter(sorted(joins, key=lambda join: [level_order(items) for items in join]))


def join_count(frequent: Sequence[Itemset], *, overlap: bool) -> int:
    """How many joins there will be, without making them."""
    shared = Counter(part for items in frequent for part in (immediate_subsets(items) if overlap else [items[:-1]]))
    return sum(comb(group, 2) for group in shared.values())


def missing_subset(candidate: Itemset, frequent: Container[Itemset]) -> Itemset | None:
    """The first subset that shows the candidate cannot be frequent, if there is one."""
    return next((subset for subset in immediate_subsets(candidate) if subset not in frequent), None)


def next_level(frequent: Sequence[Itemset], known: Container[Itemset]) -> Iterator[Itemset]:
    """Join and prune in one: the itemsets with one item more whose subsets are all `known`."""
    return (join.candidate for join in prefix_join(frequent) if not missing_subset(join.candidate, known))


class CandidateIndex:
    """Finds the candidates in a transaction by following their prefixes, without trying each in turn."""

    def __init__(self, candidates: Iterable[Itemset]) -> None:
        self.candidates = dict.fromkeys(candidates)
        self.longest = max(map(len, self.candidates), default=0)
        self._longer: dict[Itemset, dict[Item, Itemset]] = defaultdict(dict)
        for candidate in self.candidates:
            for end, item in enumerate(candidate):
                self._longer[candidate[:end]][item] = candidate[: end + 1]

    def held_by(self, basket: Iterable[Item]) -> list[Itemset]:
        """The small ones first."""
        items = itemset(basket)
        held = []
        prefixes: list[Itemset] = [()]
        for _ in range(self.longest):
            branches = [self._longer[prefix] for prefix in prefixes if prefix in self._longer]
            prefixes = [branch[item] for branch in branches for item in items if item in branch]
            held += [prefix for prefix in prefixes if prefix in self.candidates]
        return held
