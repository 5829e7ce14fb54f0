"""Itemsets and rules as the miner gives them: sequences that stay in arrays until an entry is asked for."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar, overload

import numpy as np

from tutor.mining.arrays import Array, stable_order
from tutor.mining.filters import passing
from tutor.mining.itemsets import PrefixTree
from tutor.patterns.itemsets import Itemset
from tutor.patterns.measures import MEASURES, measure_named
from tutor.patterns.rules import Rule, Split
from tutor.text.errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame

T = TypeVar("T")

CHUNK = 1 << 15


class Frequent(NamedTuple):
    items: Itemset
    count: int  # type: ignore[assignment]
    support: float


class Results(Sequence[T], Generic[T]):
    """`columns` has a row of itemset numbers for each part of a result; the first is the whole itemset."""

    noun = ""

    def __init__(self, tree: PrefixTree, *columns: Array) -> None:
        self.tree = tree
        self.columns = columns

    def __len__(self) -> int:
        return len(self.columns[0])

    def __repr__(self) -> str:
        return f"<{len(self):,} {self.noun}>"

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice | Array) -> Self: ...
    def __getitem__(self, index: int | slice | Array) -> T | Self:
        if isinstance(index, slice | np.ndarray):
            return type(self)(self.tree, *(column[index] for column in self.columns))
        return next(iter(self[np.array([index])]))

    def __iter__(self) -> Iterator[T]:
        for chunk in self.chunks():
            yield from chunk.entries()

    def chunks(self) -> Iterator[Self]:
        return (self[start : start + CHUNK] for start in range(0, len(self), CHUNK))

    def entries(self) -> Iterator[T]:
        raise NotImplementedError

    def where(self, *conditions: str) -> Self:
        """Those that meet every condition, such as "lift >= 2", "has milk" or "* -> milk"."""
        return self[passing(self, conditions)] if conditions else self

    def sorted(self, by: str, *, rising: bool = False) -> Self:
        """The highest first, and any undefined value last. Ties go by count, and then the shortest first."""
        values = self.measure(by)
        by_count = stable_order(self.tree.data.size - self.measure("count"))
        ranks = np.unique(values if rising else -values, return_inverse=True)[1]
        return self[by_count.take(stable_order(ranks.take(by_count)))]

    def measure(self, name: str) -> Array:
        """The values of "count", "length" or a measure, with inf and nan where it divides by 0."""
        name = measure_named(name)
        if name in ("count", "length"):
            return self.tree.counts[self.columns[0]] if name == "count" else self.tree.lengths(self.columns[0])
        if len(self.columns) == 1 and name != "support":
            raise InputError(f"Only rules have a {name}. Give a minimum confidence, such as -c 50%.")
        values = np.empty(len(self))
        for start in range(0, len(self), CHUNK):
            counts = [self.tree.counts.take(column[start : start + CHUNK]).astype(float) for column in self.columns]
            if len(counts) == 1:  # an itemset has no sides, and its support needs none
                counts *= 3
            both, left, right = counts
            with np.errstate(divide="ignore", invalid="ignore"):
                values[start : start + CHUNK] = np.divide(
                    *MEASURES[name].quotient(both, left, right, self.tree.data.size)
                )
        return np.sqrt(values) if MEASURES[name].is_root else values

    def _frame(self, columns: dict[str, Any]) -> "DataFrame":
        try:
            import pandas
        except ImportError:
            raise ImportError("to_pandas needs pandas: pip install pandas") from None
        return pandas.DataFrame(columns)


class MinedItemsets(Results[Frequent]):
    noun = "itemsets"

    def entries(self) -> Iterator[Frequent]:
        counts, supports = (self.measure(name).tolist() for name in ("count", "support"))
        return map(Frequent, self.tree.itemsets(self.columns[0]), counts, supports)

    def to_pandas(self) -> "DataFrame":
        """With the columns of mlxtend's apriori, so that its association_rules takes it."""
        return self._frame({"support": self.measure("support"), "itemsets": self.tree.made(self.columns[0], frozenset)})


class MinedRules(Results[Rule]):
    noun = "rules"

    def entries(self) -> Iterator[Rule]:
        splits = map(Split, *map(self.tree.itemsets, self.columns[1:]))
        counts = zip(splits, *(self.tree.counts[column].tolist() for column in self.columns), strict=True)
        return (Rule(split, both, left, right, self.tree.data.size) for split, both, left, right in counts)

    def to_pandas(self) -> "DataFrame":
        """With mlxtend's names for the columns that it has, and then our other measures."""
        sides = dict(zip(("antecedent", "consequent"), self.columns[1:], strict=True))
        return self._frame(
            {f"{side}s": self.tree.made(column, frozenset) for side, column in sides.items()}
            | {f"{side} support": self.tree.counts[column] / self.tree.data.size for side, column in sides.items()}
            | {name.replace("-", "_"): self.measure(name) for name in MEASURES}
        )
