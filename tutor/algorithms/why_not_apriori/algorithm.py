"""The drawbacks of Apriori that slide B21 names, measured: its costs beside those of other algorithms."""

from collections.abc import Collection, Hashable, Sequence

from tutor.algorithms.comparison import Costs, agreement, run_alone
from tutor.patterns.itemsets import Counts, Itemset
from tutor.text.errors import InputError
from tutor.text.words import listing, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.settings import Setting
from tutor.trace.asking import Ask, Form
from tutor.trace.costs import MEASURES
from tutor.trace.events import Event, Level, event
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Table

AGAINST = Setting(
    "against", "fp-growth,eclat", "the algorithms to set beside Apriori", lambda text: text.replace(",", " ").split()
)


class WhyNotApriori(Algorithm):
    title = "Why not Apriori?"
    settings = (AGAINST,)
    costs = ()
    code = Pseudocode(
        "The experiment",
        """
        level   | run Apriori, and note each level's work
        measure | run the others; compare each cost
        agree   | check that the itemsets are the same
        """,
    )

    def run(self) -> Counts:
        if not self.setting(AGAINST):
            raise InputError("Name at least one algorithm to set beside Apriori, as in against=eclat.")
        apriori, costs = run_alone("apriori", self.problem, self.trace.aside())
        self.show_levels(apriori.work()["candidates"], costs.itemsets)
        others = [name for name in dict.fromkeys(self.setting(AGAINST)) if name != "apriori"]
        results = [costs, *(run_alone(name, self.problem, self.trace.aside())[1] for name in others)]
        self.trace.phase("compare")
        self.trace.close()
        for measure in MEASURES:
            self.trace.show(
                self.bars(measure.capitalize(), "Algorithm", {r.algorithm: r.amounts[measure] for r in results})
            )
            self.trace.step("measure", Measured(measure, results))
        self.trace.step("agree", Agreed(results))
        return costs.itemsets

    def show_levels(self, levels: dict[str, Sequence[object]], found: Counts) -> None:
        self.trace.phase("Apriori")
        table = self.bars("Apriori's candidates", "Scan", {})
        self.trace.show(self.rows, table)
        for k, candidates in levels.items():
            table[k] = len(candidates)
            self.trace.step("level", LevelCost(int(k), len(candidates), sum(len(items) == int(k) for items in found)))
        self.trace.step("level", LevelsEnded(len(levels), sum(table.values()), max(map(len, found), default=0)))

    def bars(self, title: str, heading: str, amounts: dict[str, int]) -> Table[str, int]:
        name, amount = (
            Column(heading, lambda row: row.key, CellKind.LABEL),
            Column("", lambda row: row.value, CellKind.FIGURE),
        )
        table: Table[str, int] = Table(self.trace, title, name, amount._replace(kind=CellKind.BAR), amount, empty="")
        table.fill(amounts)
        return table


@event
class LevelCost(Event):
    k: int
    candidates: int
    frequent: int

    def ask(self) -> Ask | None:
        hint = "Each item is a candidate at first. After that, each set whose subsets are all frequent is one."
        return (
            Ask(f"How many candidates does Apriori count in scan {self.k}?", Form.COUNT, self.candidates, hint)
            if self.k < 3
            else None
        )

    def narrate(self) -> str:
        return (
            f"For the itemsets of {plural(self.k, 'item')}, Apriori makes a scan of D and counts "
            f"{plural(self.candidates, 'candidate')}. It keeps {self.frequent:,}."
        )

    def focus(self) -> Sequence[Hashable]:
        return (str(self.k),)

    def subject(self) -> str:
        return f"C{self.k}"


@event
class LevelsEnded(Event):
    level = Level.PHASE
    scans: int
    candidates: int
    longest: int

    def narrate(self) -> str:
        costs = f"Apriori took {plural(self.scans, 'scan')} and counted {plural(self.candidates, 'candidate')}."
        if self.longest < 2:
            return f"{costs} No itemset of two items is frequent, so there is no long one to pay for."
        return (
            f"{costs} The longest frequent itemset has {self.longest} items, "
            f"and its {2**self.longest - 1:,} non-empty subsets all had to be counted."
        )


@event
class Measured(Event):
    in_solution = True
    measure: str
    results: Sequence[Costs]

    def narrate(self) -> str:
        amounts = listing(
            self.results, lambda result: f"{result.amounts[self.measure]:,} for {result.algorithm}", room=120
        )
        return f"{self.measure.capitalize()}, meaning {MEASURES[self.measure]}: {amounts}."

    def subject(self) -> str:
        return self.measure


@event
class Agreed(Event):
    level = Level.PHASE
    results: Sequence[Costs]

    def narrate(self) -> str:
        return agreement(self.results)

    def itemsets(self) -> Collection[Itemset]:
        return self.results[0].itemsets

    def focus(self) -> Sequence[Hashable]:
        return [result.algorithm for result in self.results]

    def subject(self) -> str:
        return ""
