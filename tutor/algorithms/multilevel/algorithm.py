"""Top-down mining of a concept hierarchy (Han and Fu, 1995), with the strategies of slides A23 to A27."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from tutor.algorithms.multilevel import events
from tutor.patterns.itemsets import Counts, Itemset, itemset
from tutor.patterns.rules import Rule
from tutor.patterns.taxonomy import Taxonomy
from tutor.patterns.thresholds import MinSupport
from tutor.text.errors import InputError
from tutor.text.words import braces, listing, percent
from tutor.toolkit.base import Algorithm, Problem, work_of_a_count
from tutor.toolkit.concept_tree import ConceptTree, Fate, Standing
from tutor.toolkit.levelwise import Candidate, search_levels, show_level
from tutor.toolkit.levelwise_events import ShownRows
from tutor.toolkit.settings import Setting, choice
from tutor.toolkit.tables import Baskets, grouped_table
from tutor.toolkit.wanted_rules import show_wanted_rules
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.recorder import TooLargeError, Trace
from tutor.trace.table import CellKind, Column, Table


def _supports(text: str) -> list[MinSupport]:
    """In 0,5 and 2,5% the comma marks decimals, as it does for -s."""
    words = re.split(r";|,\s|(?<=%),|\s", text)
    parts = (part for word in words for part in ([word] if re.fullmatch(r"0,\d+|\d+,\d+%", word) else word.split(",")))
    return [MinSupport.parse(part) for part in parts if part]


STRATEGY = choice(
    "strategy",
    "which nodes of the next level are examined",
    {name: name for name in ("independent", "uniform", "item", "controlled", "itemset")},
)
LOWER = Setting("lower", "", "min_sup of level 2, 3, …, as in 3%, 1%; by default the same", _supports)
PASSAGE = Setting("passage", "", "for controlled: the support that passes a node down; by default midway", _supports)


class Descent:
    """One strategy's way down the levels. It records nothing, so that the strategies can be set side by side."""

    def __init__(self, search: "Multilevel", strategy: str) -> None:
        self.search, self.taxonomy, self.strategy = search, search.taxonomy, strategy
        self.counts: Counts = {}
        """Of all that was examined."""

    def threshold(self, level: int) -> int:
        return self.search.given_thresholds[0 if self.strategy == "uniform" else level - 1]

    def passage(self, level: int) -> int:
        """The count with which a node's children are examined."""
        if self.strategy != "controlled" or level == len(self.taxonomy.levels):
            return self.threshold(level)
        given = self.search.counts_by_level(self.search.setting(PASSAGE))
        midway = (self.threshold(level) + self.threshold(level + 1) + 1) // 2
        return min(given[level - 1] if given else midway, self.threshold(level))

    def why_pruned(self, items: Itemset) -> str | None:
        level = self.taxonomy.level(items[0])
        if level == 1 or self.strategy == "independent" or (len(items) > 1 and self.strategy != "itemset"):
            return None
        parents = itemset(self.taxonomy.above[item][0] for item in items)
        if self.counts.get(parents, 0) >= self.passage(level - 1):
            return None
        name = parents[0] if len(parents) == 1 else braces(parents)
        if parents not in self.counts:
            return f"its parent, {name}, was not examined"
        return f"its parent, {name}, is " + (
            "below the passage threshold" if self.strategy == "controlled" else "not frequent"
        )

    def level(self, level: int, trace: Trace) -> Iterator[list[Candidate]]:
        def count(items: Itemset) -> int:
            trace.spend(work_of_a_count(self.search.database))
            return self.search.database.count(items)

        items = self.taxonomy.levels[level - 1]
        for outcomes in search_levels(items, count, self.threshold(level), self.why_pruned, trace):
            self.counts |= {own.items: own.count for own in outcomes if own.count is not None}
            yield outcomes

    def found(self) -> list[Itemset]:
        return [own for own, count in self.counts.items() if count >= self.threshold(self.taxonomy.level(own[0]))]


class Multilevel(Algorithm):
    title = "Multilevel mining"
    settings = (STRATEGY, LOWER, PASSAGE)
    needs = ("taxonomy",)
    finds_all = False
    costs: ClassVar[tuple[str, ...]] = ("counted",)
    code = Pseudocode(
        "Top-down mining",
        """
        lift    | for each level, from the top: lift D to it
        veto    |   skip what the strategy rules out
        node    |   count each other node
        join    |   join the frequent ones, as in Apriori
        count   |   count each candidate
        keep    |   keep those at this level's min_sup
        rule    | test the rules within each level
        """,
    )

    def __init__(self, problem: Problem, trace: Trace) -> None:
        super().__init__(problem, trace)
        self.taxonomy = Taxonomy(problem.facts["taxonomy"], problem.database)
        self.database, depth = self.taxonomy.extended, len(self.taxonomy.levels)
        if len(lower := self.setting(LOWER)) >= depth:
            raise InputError(f"lower gives {len(lower)} more min_sup, and the taxonomy has only {depth} levels in all.")
        self.given_thresholds = self.counts_by_level([problem.min_support, *lower])
        self.descent = Descent(self, self.setting(STRATEGY))
        self.by_level = [self.descent.threshold(level) for level in range(1, depth + 1)]

    def run(self) -> Counts:
        self.tree, given = ConceptTree(self.trace, self.taxonomy), self.rows
        self.tree.last()
        self.tree.legend = "✓ frequent  ✗ not  " + "↓ passed  " * (self.descent.strategy == "controlled") + "⊘ skipped"
        found: Counts = {}
        for level, threshold in enumerate(self.by_level, 1):
            self.lift(given, level)
            for outcomes in self.descent.level(level, self.trace):
                if (size := len(outcomes[0].items)) == 1:
                    found |= self.examine(outcomes, level)
                else:
                    self.trace.phase("pairs" if size == 2 else f"{size}-sets")
                    found |= show_level(self, outcomes, f"Level {level}: C{size}", threshold)
        self.compare()
        self.found = found
        return found

    def find_rules(self, found: Counts) -> list[Rule]:
        return show_wanted_rules(self, found)

    def lift(self, given: Baskets, level: int) -> None:
        self.trace.phase(f"level {level}")
        self.trace.close()
        at_level = set(self.taxonomy.levels[level - 1])
        self.rows = grouped_table(self.trace, f"D at level {level}", self.problem.database)
        self.rows.fill({row: tuple(filter(at_level.__contains__, self.database.baskets[row])) for row in given})
        self.trace.show(self.rows, self.tree)
        nodes = [self.tree.of[item] for item in self.taxonomy.levels[level - 1]]
        self.trace.step("lift", events.Lifted(level, nodes, self.by_level[level - 1], len(self.database)))

    def examine(self, outcomes: Sequence[Candidate], level: int) -> Counts:
        threshold, passage = self.by_level[level - 1], self.descent.passage(level)
        found: Counts = {}
        for items, count, objection in outcomes:
            node, children = self.tree.of[items[0]], self.taxonomy.children[items[0]]
            if count is None:
                self.tree.write(node, Standing("", Fate.NOT_EXAMINED))
                self.trace.step("veto", events.Skipped(node, objection, self.count(items), threshold))
                continue
            is_passed = bool(children) and count >= passage
            fate = Fate.FREQUENT if count >= threshold else Fate.PASSED_DOWN if is_passed else Fate.INFREQUENT
            found |= {items: count} if fate is Fate.FREQUENT else {}
            self.tree.write(node, Standing(self.share(count), fate))
            self.trace.cost("counted")
            children_sum = sum(self.database.item_counts[child] for child in children)
            self.trace.step(
                "node",
                events.Examined(
                    node, fate, count, threshold, passage, children_sum, ShownRows(self.database, self.rows)
                ),
            )
        examined = sum(own.count is not None for own in outcomes)
        self.trace.step("node", events.LevelExamined(level, len(outcomes), examined, [own[0] for own in found]))
        return found

    def compare(self) -> None:
        self.trace.phase("strategies")
        self.trace.close()
        self.results = results = self.compare_strategies()
        table: Table[str, events.Result] = Table(
            self.trace,
            "The strategies on this data",
            Column("Strategy", lambda row: row.key, CellKind.LABEL),
            Column(
                "Counted", lambda row: "too many" if row.value.counted is None else row.value.counted, CellKind.FIGURE
            ),
            Column("Found", lambda row: "" if row.value.found is None else row.value.found, CellKind.FIGURE),
            Column("Missed", lambda row: row.value.missed_in_words(room=40)),
        )
        table.fill(results)
        self.trace.show(table)
        strategy = self.descent.strategy
        self.trace.step(
            None, events.Compared(strategy, len(self.descent.counts), results[strategy], self.given_thresholds)
        )

    def compare_strategies(self) -> dict[str, events.Result]:
        """A strategy misses what is frequent at its level's given min_sup. Only the independent one finds it all."""
        descents = {name: self._descend(name) for name in STRATEGY.choices}
        known = {items: count for own in descents.values() if own for items, count in own.counts.items()}
        frequent = [own for own in known if known[own] >= self.given_thresholds[self.taxonomy.level(own[0]) - 1]]
        results = dict.fromkeys(descents, events.Result())
        for name, descent in descents.items():
            if descent:
                found = set(descent.found())
                missed = [items for items in frequent if items not in found]
                results[name] = events.Result(len(descent.counts), len(found), missed, bool(descents["independent"]))
        return results

    def _descend(self, strategy: str) -> Descent | None:
        """None if it would be too large to record."""
        if strategy == self.descent.strategy:
            return self.descent
        descent, trace = Descent(self, strategy), self.trace.aside()
        try:
            for level in range(1, len(self.by_level) + 1):
                for _ in descent.level(level, trace):
                    trace.expect(len(descent.counts))
        except TooLargeError:
            return None
        return descent

    def counts_by_level(self, supports: Sequence[MinSupport]) -> list[int]:
        """The last one given serves the levels below it too."""
        counts = [support.count(len(self.database)) for support in supports]
        return (counts + counts[-1:] * len(self.taxonomy.levels))[: len(self.taxonomy.levels)]

    def share(self, count: int) -> str:
        return percent(Fraction(count, len(self.database)))

    def threshold_of(self, items: Itemset) -> int:
        return self.by_level[max(map(self.taxonomy.level, items)) - 1]

    def why_pruned(self, items: Itemset) -> str | None:
        if len(set(map(self.taxonomy.level, items))) > 1:
            return "its items are at different levels, which only cross-level mining combines"
        return self.descent.why_pruned(items)

    def thresholds(self) -> str:
        return f"min_sup {', '.join(map(self.share, self.by_level))} · {self.descent.strategy}"

    def opening(self) -> str:
        levels = self._level_by_level(self.by_level)
        if self.descent.strategy == "uniform":
            return f"Under uniform support every level has the first one's min_sup: {levels}."
        text = f"Each level of the hierarchy has its own min_sup: {levels}."
        passages = [self.descent.passage(level) for level in range(1, len(self.by_level))]
        if self.descent.strategy == "controlled" and passages:
            text += f" The passage threshold is {self._level_by_level(passages)}."
        return text

    def _level_by_level(self, counts: Sequence[int]) -> str:
        return listing([f"{count:,} ({self.share(count)}) at level {n}" for n, count in enumerate(counts, 1)], room=150)

    def conclusion(self, rules: Sequence[Rule]) -> str | None:
        return None if self.found else "No node that was examined reaches its level's min_sup. Try a lower one."

    def work(self) -> dict[str, Any]:
        def node(item: str) -> dict[str, Any]:
            fate = self.tree.of[item].value.fate or Fate.NOT_EXAMINED
            return {
                "item": item,
                "count": self.descent.counts.get((item,)),
                "fate": fate.name.lower().replace("_", " "),
            }

        levels = zip(self.taxonomy.levels, self.by_level, strict=True)
        return {
            "levels": [{"min_count": count, "nodes": list(map(node, items))} for items, count in levels],
            "strategies": {
                name: {"counted": own.counted, "missed": own.missed}
                for name, own in self.results.items()
                if own.counted is not None
            },
        }
