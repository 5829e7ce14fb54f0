"""Distance-based rules (Miller and Yang, 1997), after the three binnings of slide A35."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, cycle, permutations
from math import ceil
from typing import Any, NamedTuple

from tutor.algorithms.distance_based import events
from tutor.patterns.attributes import Numbers
from tutor.patterns.binning import Growth, Interval, by_distance, equi_depth, equi_width, round_width
from tutor.patterns.itemsets import Counts, Item, Itemset
from tutor.patterns.rules import Rule, Split
from tutor.text.errors import InputError
from tutor.text.numbers import rounded
from tutor.text.words import plural
from tutor.toolkit.attribute_mining import AttributeMining
from tutor.toolkit.rule_generation import RULE
from tutor.toolkit.settings import Amount, positive_numbers, whole_number
from tutor.trace.diagrams import NumberLine
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Table

WIDTH = positive_numbers("width", "of an equi-width bin; by default about six bins")
DEPTH = whole_number("depth", "", "values in an equi-depth bin; by default a third of them", 1, 10**9)
DIAMETER = positive_numbers("diameter", "the most that a cluster may have, for each numeric column in turn")
DISTANCE = positive_numbers("distance", "the most that a rule may have, likewise; by default the diameter")
MOST_BINS = 200


class Cluster(NamedTuple):
    column: Numbers
    interval: Interval
    diameter: Fraction
    rows: list[int]

    @property
    def item(self) -> Item:
        return f"{self.column.name}={self.interval.label(self.column.unit)}"


def mean_distance(these: Counter[Fraction], those: Sequence[Fraction], sums: Sequence[Fraction]) -> Fraction:
    """Over all pairs of one from each. `those` are sorted, and `sums` are their running totals from 0."""
    total = Fraction()
    for value, times in these.items():
        below = bisect_left(those, value)
        total += times * (value * (2 * below - len(those)) + sums[-1] - 2 * sums[below])
    return total / (these.total() * len(those))


class DistanceBased(AttributeMining):
    title = "Distance-based rules"
    settings = (DIAMETER, DISTANCE, WIDTH, DEPTH)
    costs = ()
    code = Pseudocode(
        "Distance-based rules",
        """
        bins  | compare: equi-width and equi-depth bins
        grow  | for each attribute, smallest value first:
        start |   past the diameter, start a new cluster
        keep  |   keep the clusters that reach min_sup
        rule  | CX ⇒ CY if the rows of CX lie near CY
        """,
    )

    def run(self) -> Counts:
        self.columns = [self.attributes.numbers(name) for name in self.attributes.numeric]
        if not self.columns:
            raise InputError("No column has numbers, and distances need them.")
        self.diameters = self.limits(
            self.setting(DIAMETER), [round_width(v[-1] - v[0], 20) for v in map(Numbers.known, self.columns)]
        )
        self.bins: dict[str, list[Interval]] = {}
        self.clusters: list[Cluster] = []
        for column in self.columns:
            self.trace.close()
            values = column.known()
            line = NumberLine(self.trace, f"The values of {column.name}", values)
            if column is self.columns[0]:
                self.bin(values, line)
            self.clusters += self.cluster(column, values, line)
        labels: dict[str, list[list[str]]] = {own.name: [[] for _ in own.values] for own in self.columns}
        for cluster in self.clusters:
            for row in cluster.rows:
                labels[cluster.column.name][row].append(cluster.interval.label(cluster.column.unit))
        self.database = self.attributes.recoded(labels)
        return {(own.item,): len(own.rows) for own in self.clusters if len(own.rows) >= self.min_count}

    def bin(self, values: Sequence[Fraction], line: NumberLine) -> None:
        self.trace.phase("bins")
        span = values[-1] - values[0]
        width, depth = (
            next((own.like(self.columns[0]) for own in self.setting(WIDTH)), round_width(span, 6)),
            self.setting(DEPTH) or ceil(len(values) / 3),
        )
        if max(span / width, Fraction(len(set(values)), depth)) > MOST_BINS:
            raise InputError(f"That width or depth gives more than {MOST_BINS} bins. Raise it.")
        self.trace.show(line)
        self.trace.step("bins", events.LineShown(self.columns[0].name, values))
        for name, size, bins in (
            ("equi-width", width, equi_width(values, width)),
            ("equi-depth", depth, equi_depth(values, depth)),
        ):
            self.bins[name] = bins
            keys = [line.add(name, own, str(own)) for own in bins]
            self.trace.step(
                "bins", events.BinsCut(name, Fraction(size), bins, [own.count(values) for own in bins], keys)
            )

    def cluster(self, column: Numbers, values: Sequence[Fraction], line: NumberLine) -> list[Cluster]:
        self.trace.phase(column.name)
        self.trace.spend(30 * len(values))
        table: Table[Fraction, Growth] = Table(
            self.trace,
            f"Clusters of {column.name}",
            Column("Cluster", lambda row: str(row.value.cluster)),
            Column("Diameter", lambda row: rounded(row.value.diameter), CellKind.FIGURE),
            Column("Rows", lambda row: row.value.size, CellKind.FIGURE),
        )
        self.trace.show(line, table)
        limit = self.diameters[column.name]
        growths = list(by_distance(values, limit))
        for block in self.trace.blocks(len(growths)):
            for growth in growths[block.start : block.stop]:
                table[growth.cluster.low] = growth
                key = line.add("by distance", growth.cluster, str(growth.cluster))
            self.trace.step(
                "start" if growth.cluster.low == growth.value else "grow", events.Grew(growth, limit, key, len(block))
            )
        for low, growth in table.items():
            table.mark(low, Mark.KEPT if growth.size >= self.min_count else Mark.DROPPED)
        clusters = {low: Cluster(column, own.cluster, own.diameter, []) for low, own in table.items()}
        homes = {growth.value: clusters[growth.cluster.low] for growth in growths}
        for row, value in enumerate(column.values):
            if value is not None:
                homes[value].rows.append(row)
        dense = [own.item for own in clusters.values() if len(own.rows) >= self.min_count]
        intervals = [own.interval for own in clusters.values()]
        self.trace.step("keep", events.ClustersFound(column.name, intervals, dense, self.min_count))
        return list(clusters.values())

    def find_rules(self, found: Counts) -> list[Rule]:
        self.trace.phase("rules")
        self.trace.close()
        limits = self.limits(self.setting(DISTANCE), list(self.diameters.values()))
        distance_column = Column("Distance", lambda row: rounded(row.value), CellKind.FIGURE)
        self.distances: Table[Split, Fraction] = Table(self.trace, "Rules", RULE, distance_column, empty="none")
        self.trace.show(self.rows, self.distances)
        rules, threshold = [], self.problem.min_confidence or Fraction()
        for left, right, distance in self.pairs([own for own in self.clusters if (own.item,) in found]):
            rule, limit = self.rule(Split((left.item,), (right.item,))), limits[right.column.name]
            is_kept = distance <= limit and rule.reaches(threshold)
            rules += [rule] * is_kept
            self.distances[rule.split] = distance
            self.distances.mark(rule.split, Mark.KEPT if is_kept else Mark.DROPPED)
            self.trace.step("rule", events.Measured(rule.split, left.rows, right.column, distance, limit, is_kept))
        self.trace.step("rule", events.DistancesEnded(len(rules), len(self.distances)))
        return rules

    def pairs(self, dense: Sequence[Cluster]) -> Iterator[tuple[Cluster, Cluster, Fraction]]:
        """How far the rows of one cluster lie from another cluster, on the other's attribute."""
        values = {
            own.item: own.column._replace(values=[own.column.values[r] for r in own.rows]).known() for own in dense
        }
        sums = {item: list(accumulate(own, initial=Fraction())) for item, own in values.items()}
        for left, right in permutations(dense, 2):
            if left.column is not right.column:
                seen = Counter(value for row in left.rows if (value := right.column.values[row]) is not None)
                self.trace.spend(len(left.rows) + 12 * len(seen))
                if seen:
                    yield left, right, mean_distance(seen, values[right.item], sums[right.item])

    def limits(self, given: Sequence[Amount], usual: Sequence[Fraction]) -> dict[str, Fraction]:
        """One number serves every column."""
        if len(given) not in (0, 1, len(self.columns)):
            raise InputError(
                f"Give one diameter or distance, or one for each of the {len(self.columns)} numeric columns."
            )
        chosen = list(map(Amount.like, cycle(given), self.columns)) if given else usual
        return {column.name: limit for column, limit in zip(self.columns, chosen, strict=True)}

    def rule_columns(self) -> Sequence[Column]:
        return (Column("Distance", lambda row: rounded(self.distances[row.key]), CellKind.FIGURE),)

    def why_not(self, items: Itemset) -> str | None:
        return "only single clusters are counted here, and rules join them by distance"

    def rule_verdict(self, split: Split) -> str | None:
        measured = (own.narrate() for own in self.trace.events(events.Measured) if own.split == split)
        return next(measured, f"{self.split_kind(*split)} was never tested: a rule joins two kept clusters.")

    def conclusion(self, rules: Sequence[Rule]) -> str:
        dense = sum(len(own.rows) >= self.min_count for own in self.clusters)
        return f"The result is {plural(dense, 'cluster')}, and {plural(len(rules), 'rule')} between them."

    def work(self) -> dict[str, Any]:
        return {
            **{name.replace("-", "_"): [own.as_json() for own in bins] for name, bins in self.bins.items()},
            "clusters": [
                {
                    "attribute": own.column.name,
                    "interval": own.interval.as_json(),
                    "diameter": float(own.diameter),
                    "count": len(own.rows),
                }
                for own in self.clusters
            ],
            "distances": [{**split._asdict(), "distance": float(own)} for split, own in self.distances.items()],
        }
