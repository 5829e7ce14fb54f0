"""Works out any part of a solution, a step at a time, with the algorithms' own functions.

A mistake is a subclass that does one step differently. What a student wrote for earlier parts can stand in for them,
which is how later parts are followed through.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations, count
from math import ceil
from typing import Any, NamedTuple, Self

from tutor.algorithms.closed_maximal.algorithm import immediate_supersets
from tutor.algorithms.dhp.algorithm import hasher_for
from tutor.algorithms.dhp.hashing import Hasher
from tutor.algorithms.fp_growth.fp_tree import FPTree, Path
from tutor.algorithms.partition.algorithm import parts_of
from tutor.algorithms.redundancy.algorithm import Expectation, expectations
from tutor.assessment.answers import entries_of
from tutor.assessment.figures import Figure
from tutor.patterns.attributes import Attributes
from tutor.patterns.binning import equi_depth, equi_width
from tutor.patterns.constraints import Constraint, parse_constraint
from tutor.patterns.database import Database
from tutor.patterns.itemsets import Counts, Item, Itemset, immediate_subsets, itemset, level_order, name_order, without
from tutor.patterns.rules import Rule, Split, rules_of
from tutor.patterns.taxonomy import Taxonomy
from tutor.quiz.parts import Part
from tutor.toolkit.base import Problem
from tutor.toolkit.candidates import join_count, missing_subset, overlap_join, prefix_join
from tutor.toolkit.ordering import by_count
from tutor.toolkit.unrecorded import frequent_itemsets
from tutor.trace.recorder import STEP_LIMIT, TooLargeError, Trace


class Convention(NamedTuple):
    """The choices on which books differ."""

    overlap: bool = False
    prune: bool = True
    order: Path = ()
    """Every item, in the order of the FP-tree. By default it goes by count and name."""
    hashed: bool = False
    """Whether pairs in failing buckets are no candidates."""
    removed: frozenset[Itemset] = frozenset()
    """Larger candidates that later hash tables rule out."""
    extended: bool = False
    """Whether candidates come from the transactions, as in AIS, and not from a join."""


class Method:
    most_itemsets = STEP_LIMIT

    def __init__(self, problem: Problem, convention: Convention, own: Mapping[Part, Any] | None = None) -> None:
        self.problem = problem
        self.database = problem.database
        self.convention = convention
        self.own = own or {}
        self._levels: dict[int, Counts] = {}

    def variants(self) -> Iterator[Self]:
        """A mistake that can be made in several ways gives one of itself for each."""
        yield self

    def work_out(self, part: Part) -> Any:
        step = {"C": "candidates", "L": "level", "FP": "local"}.get(part.kind, part.kind)
        return getattr(self, step)(*[] if part.subject is None else [part.subject])

    def follow_through(self, part: Part) -> Iterator[Any]:
        """Each answer that the student's earlier parts lead to. Some parts follow from others in two ways."""
        answer = self.work_out(part)
        yield answer
        if part.kind == "lift" and (confidence := self._own_confidence(part.subject)):
            yield confidence / Fraction(self.own_count(part.subject.consequent), len(self.database))
        if part.kind == "frequent" and any(other.kind == "FP" for other in self.own):
            numbers = range(1, len(parts_of(self.problem)) + 1)
            candidates = {items for number in numbers for items in self.own_local(number)}
            yield {items: count for items, count in entries_of(answer) if items in candidates}

    def _written(self, kind: str, subject: Any = None) -> dict[Any, int] | None:
        """The student's own sets for a part, with the counts that they gave or else the right ones."""
        entries = self.own.get(Part(kind, subject))
        if entries is None:
            return None
        return {key: self._counted(key, figure) if figure else self.own_count(key) for key, figure in entries}

    def _counted(self, items: Itemset, figure: Figure) -> int:
        exact, rows = self.database.count(items), len(self.database)
        return exact if figure.is_count(exact, rows) else figure.as_count(rows)

    @cached_property
    def _own_counts(self) -> Counts:
        counts: Counts = {}
        for part in sorted(self.own, key=lambda part: part.turn):
            answer = self.own[part]
            if part.kind in ("C", "L", "frequent"):
                counts |= {items: self._counted(items, figure) for items, figure in answer if figure}
            elif part.kind == "tids":
                counts[part.subject] = len(answer)
            elif part.kind == "support":
                items = part.subject.items if isinstance(part.subject, Split) else part.subject
                counts[items] = self._counted(items, answer)
        return counts

    def own_count(self, items: Itemset) -> int:
        """The latest that the student gave, or else the right one."""
        return self._own_counts[items] if items in self._own_counts else self.count(items)

    def _own_confidence(self, split: Split) -> Fraction | None:
        figure = self.own.get(Part("confidence", split)) or dict(self.own.get(Part("rules"), ())).get(split)
        return figure.as_share().value if figure else None

    # Support

    def min_count(self, transactions: int) -> int:
        return ceil(self.problem.min_support.share(len(self.database)) * transactions)

    @cached_property
    def threshold(self) -> int:
        return self.min_count(len(self.database))

    def count(self, items: Itemset) -> int:
        return self.database.count(items)

    def support(self, subject: Itemset | Split) -> int:
        return self.own_count(subject.items if isinstance(subject, Split) else subject)

    def tids(self, items: Itemset) -> Itemset:
        lists = [self.own[part] for subset in immediate_subsets(items) if (part := Part("tids", subset)) in self.own]
        if len(lists) > 1:
            return self.meet(lists[0], lists[1])
        known = [part.subject for part in self.own if part.kind == "tids" and set(part.subject) < set(items)]
        if known:
            subset = max(known, key=len)
            return self.meet(self.own[Part("tids", subset)], self._tids_of(without(items, subset)))
        if len(items) > 1:
            return self.meet(self._tids_of(items[:-1]), self._tids_of(items[:-2] + items[-1:]))
        return self._tids_of(items)

    def _tids_of(self, items: Itemset) -> Itemset:
        return itemset(self.database.tids[row] for row in self.database.rows_holding(items))

    def meet(self, left: Itemset, right: Itemset) -> Itemset:
        return itemset(set(left) & set(right))

    # Apriori

    def candidates(self, k: int) -> Counts:
        if k == 1:
            return {(item,): self.count((item,)) for item in self.database.items}
        joinable = self.joinable(k - 1)
        if self.convention.extended:
            return self.extensions(joinable)
        ordered = sorted((items for items in joinable if len(items) == k - 1), key=level_order)
        if join_count(ordered, overlap=self.convention.overlap) > self.most_itemsets:
            raise TooLargeError
        joins = (overlap_join if self.convention.overlap else prefix_join)(ordered)
        kept = (join.candidate for join in joins if not (self.prunes() and missing_subset(join.candidate, joinable)))
        return {items: self.own_count(items) for items in kept if self.passes_bucket(items)}

    def extensions(self, level: Counts) -> Counts:
        """Each set with each later frequent item that some transaction has beside it."""
        singles = [item for (item, *others) in self.joinable(1) if not others]
        if len(level) > self.most_itemsets:
            raise TooLargeError
        longer = ((*items, item) for items in level for item in singles if name_order(item) > name_order(items[-1]))
        return {items: self.own_count(items) for items in longer if self.database.count(items)}

    def joinable(self, k: int) -> Counts:
        return self.own_level(k)

    def prunes(self) -> bool:
        return self.convention.prune

    def own_candidates(self, k: int) -> Counts:
        written = self._written("C", k)
        return self.candidates(k) if written is None else written

    def level(self, k: int) -> Counts:
        return {items: count for items, count in self.own_candidates(k).items() if count >= self.threshold}

    def own_level(self, k: int) -> Counts:
        if k not in self._levels:
            written = self._written("L", k)
            self._levels[k] = self.level(k) if written is None else written
        return self._levels[k]

    def frequent(self) -> Counts:
        if any(part.kind in ("order", "tree", "base") for part in self.own):
            return self.grown_from_bases()
        found: Counts = {}
        for k in count(1):
            if not self.own_level(k):
                break
            found |= self.own_level(k)
        return found

    def own_frequent(self) -> Counts:
        written = self._written("frequent")
        return self.frequent() if written is None else written

    # DHP

    def hashed_pairs(self) -> Iterable[Itemset]:
        return (pair for basket in self.database.baskets for pair in combinations(itemset(basket), 2))

    def buckets(self) -> tuple[int, ...]:
        hasher = hasher_for(self.problem)
        loads = Counter(map(hasher.bucket, self.hashed_pairs()))
        return tuple(loads[bucket] for bucket in range(hasher.buckets))

    @cached_property
    def _passing(self) -> tuple[Hasher, set[int]]:
        loads = self.own.get(Part("buckets")) or self.buckets()
        return hasher_for(self.problem), {bucket for bucket, load in enumerate(loads) if load >= self.threshold}

    def passes_bucket(self, items: Itemset) -> bool:
        if len(items) > 2 or not self.convention.hashed:
            return items not in self.convention.removed
        hasher, passing = self._passing
        return hasher.bucket(items) in passing

    # FP-growth

    def order(self) -> Path:
        every = self.convention.order or by_count(self.database, self.database.item_counts, "name")
        return tuple(item for item in every if self.count((item,)) >= self.threshold)

    def own_order(self) -> Path:
        return tuple(self.own.get(Part("order")) or self.order())

    def sorted_rows(self, order: Path) -> Sequence[Path]:
        return [tuple(item for item in order if item in basket) for basket in self.database.baskets]

    def new_tree(self) -> FPTree:
        return FPTree(Trace(), "", {(item,): 0 for item in self.database.items})

    def tree(self) -> dict[Path, int]:
        tree = self.new_tree()
        for row in self.sorted_rows(self.own_order()):
            list(tree.insert(row, 1))
        return {node.path(): node.value for node in tree.depth_first()}

    @cached_property
    def own_tree(self) -> dict[Path, int]:
        right, entries = self.tree(), self.own.get(Part("tree"))
        return right if entries is None else self._with_counts(entries, right)

    def _with_counts(self, entries: Iterable[tuple[Path, Figure | None]], right: Counts) -> Counts:
        return {path: figure.as_count(len(self.database)) if figure else right.get(path, 1) for path, figure in entries}

    def path_count(self, path: Path) -> int:
        return self.own_tree[path]

    def base(self, item: Item) -> Counts:
        base: Counter[Itemset] = Counter()
        for path in self.own_tree:
            if path[-1] == item and len(path) > 1:
                base[itemset(path[:-1])] += self.path_count(path)
        return dict(base)

    def own_base(self, item: Item) -> Counts:
        entries = self.own.get(Part("base", item))
        right = self.base(item)
        return right if entries is None else self._with_counts(entries, right)

    def patterns_in(self, base: Counts) -> Counts:
        rows = [path for path, times in base.items() for _ in range(min(times, len(self.database)))]
        return frequent_itemsets(Database(rows), self.threshold, Trace())

    def grown_from_bases(self) -> Counts:
        found: Counts = {(item,): self.count((item,)) for item in self.own_order()}
        for item in self.own_order():
            found |= {itemset((*items, item)): count for items, count in self.patterns_in(self.own_base(item)).items()}
        return found

    # Partition

    def local(self, number: int) -> Counts:
        parts = parts_of(self.problem)
        rows = parts[number - 1] if number <= len(parts) else range(0)
        return frequent_itemsets(self.database.part(rows), max(self.min_count(len(rows)), 1), Trace())

    def own_local(self, number: int) -> Counts:
        written = self._written("FP", number)
        return self.local(number) if written is None else written

    # Summaries and rules

    def supersets(self) -> tuple[Counts, dict[Itemset, list[Itemset]]]:
        frequent = self.own_frequent()
        return frequent, immediate_supersets(frequent)

    def closed(self) -> Counts:
        counts, supersets = self.supersets()
        return {items: n for items, n in counts.items() if all(counts[other] != n for other in supersets[items])}

    def maximal(self) -> Counts:
        counts, supersets = self.supersets()
        return {items: n for items, n in counts.items() if not supersets[items]}

    def rule(self, split: Split) -> Rule:
        both, left, right = map(self.own_count, (split.items, *split))
        return Rule(split, both, left, right, len(self.database))

    def rule_confidence(self, rule: Rule) -> Fraction:
        return rule.confidence

    def confidence(self, split: Split) -> Fraction:
        return self.rule_confidence(self.rule(split))

    def lift(self, split: Split) -> Fraction:
        return self.rule(split).lift

    def is_strong(self, rule: Rule) -> bool:
        return self.rule_confidence(rule) >= (self.problem.min_confidence or 0)

    def rules(self, only: Itemset | None = None) -> dict[Split, Fraction]:
        frequent = {only: self.count(only)} if only else self.own_frequent()
        if sum(2 ** len(items) for items in frequent) > 2 * self.most_itemsets:
            raise TooLargeError
        counts = _Counted(self, frequent)
        rules = (rule for items in frequent for rule in rules_of(items, counts, len(self.database)))
        return {
            rule.split: self.rule_confidence(rule)
            for rule in rules
            if rule.antecedents and rule.consequents and self.is_strong(rule)
        }

    def misleading(self) -> dict[Split, Fraction]:
        """The strong rules with a lift below 1."""
        own = self.own.get(Part("rules"))
        strong = self.rules() if own is None else {split: self.confidence(split) for split, _ in own}
        return {split: confidence for split, confidence in strong.items() if self.lift(split) < 1}

    def useful(self, split: Split) -> str:
        return "yes" if self.rule(split).lift > 1 else "no"

    def meaning(self, split: Split) -> str:
        return "together"

    # Hierarchies, numbers and constraints

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return Taxonomy(self.problem.facts["taxonomy"], self.database)

    def parent(self, item: Item) -> int:
        return self.taxonomy.extended.count((item,))

    def expectation(self, split: Split) -> Expectation:
        """From the rule that has the parent of the left side."""
        lifted = Method(replace(self.problem, database=self.taxonomy.extended), self.convention)
        above = Split(self.taxonomy.above[split.antecedent[0]][:1], split.consequent)
        return next(expectations(lifted.rule(split), {above: lifted.rule(above)}, self.taxonomy))

    def expected(self, split: Split) -> Fraction:
        return self.expectation(split).support

    def bins(self, kind: str) -> tuple[int, ...]:
        attributes, settings = Attributes(self.database), self.problem.settings
        values = attributes.numbers(attributes.names[0]).known()
        cut, size = (equi_width, "width") if kind == "equi-width" else (equi_depth, "depth")
        return tuple(interval.count(values) for interval in cut(values, Fraction(settings[size])))

    def meets(self, items: Itemset, constraint: Constraint) -> bool:
        return constraint.holds(items)

    def wanted(self, where: str) -> Counts:
        prices = {item: self.problem.facts["prices"][item.casefold()] for item in self.database.items}
        constraint = parse_constraint(where, self.database, prices)
        return {items: count for items, count in self.frequent().items() if self.meets(items, constraint)}


class _Counted(dict[Itemset, int]):
    """The student's counts, and the method's for a subset that they left out."""

    def __init__(self, method: Method, known: Counts) -> None:
        super().__init__(known)
        self.method = method

    def __missing__(self, items: Itemset) -> int:
        return self.method.own_count(items)
