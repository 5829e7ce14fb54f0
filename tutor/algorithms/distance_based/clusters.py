"""Clusters of one attribute's values, and how far the rows of one lie from another."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from tutor.patterns.attributes import Numbers
from tutor.patterns.binning import Growth, Interval
from tutor.patterns.itemsets import Item


@dataclass(eq=False)
class Cluster:
    column: Numbers
    interval: Interval
    diameter: Fraction
    rows: list[int]

    @property
    def label(self) -> str:
        return self.interval.label(self.column.unit)

    @property
    def item(self) -> Item:
        return f"{self.column.name}={self.label}"

    @cached_property
    def values(self) -> list[Fraction]:
        """Sorted."""
        return self.column._replace(values=self.column.in_rows(self.rows)).known()

    @cached_property
    def _sums(self) -> list[Fraction]:
        return list(accumulate(self.values, initial=Fraction()))

    def distance_from(self, others: Counter[Fraction]) -> Fraction:
        """The mean over all pairs of one of those values and one of its own. Running sums spare making the pairs."""
        size = len(self.values)
        total = Fraction()
        for value, times in others.items():
            below = bisect_left(self.values, value)
            to_lower = value * below - self._sums[below]
            to_higher = self._sums[-1] - self._sums[below] - value * (size - below)
            total += times * (to_lower + to_higher)
        return total / (others.total() * size)


def last_growths(growths: Iterable[Growth]) -> list[Growth]:
    """Each cluster's last, which has the whole cluster."""
    return list({growth.cluster.low: growth for growth in growths}.values())


def clusters_of(column: Numbers, growths: Sequence[Growth]) -> list[Cluster]:
    """As the scan left them, each with its rows."""
    clusters = {own.cluster.low: Cluster(column, own.cluster, own.diameter, []) for own in last_growths(growths)}
    homes = {growth.value: clusters[growth.cluster.low] for growth in growths}
    for row, value in enumerate(column.values):
        if value is not None:
            homes[value].rows.append(row)
    return list(clusters.values())


def labels_of_rows(clusters: Sequence[Cluster]) -> dict[str, list[list[str]]]:
    """For each attribute, the cluster of each row."""
    columns = {cluster.column.name: cluster.column for cluster in clusters}
    labels: dict[str, list[list[str]]] = {name: [[] for _ in column.values] for name, column in columns.items()}
    for cluster in clusters:
        label = cluster.label
        for row in cluster.rows:
            labels[cluster.column.name][row].append(label)
    return labels
