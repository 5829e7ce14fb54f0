"""Rule generation on its own, as on slide B19: the frequent itemsets are taken as given.

>>> from tutor import record
>>> run = record("rules", map(list, ["ABC", "AC", "AD", "BEF"]), min_support="50%", min_confidence="50%")
>>> [f"{rule.split} {rule.confidence}" for rule in run.rules]
['{C} ⇒ {A} 1', '{A} ⇒ {C} 2/3']
"""

from typing import Any

from tutor.algorithms.rules import events
from tutor.patterns.itemsets import Counts, Itemset, level_order
from tutor.toolkit.base import Algorithm
from tutor.toolkit.ordering import TIES, by_count
from tutor.toolkit.rule_generation import RULES
from tutor.toolkit.tables import COUNT, ITEMSET, CountTable, tids_column
from tutor.toolkit.unrecorded import frequent_itemsets
from tutor.trace.table import Table


class Rules(Algorithm):
    title = "Rule generation"
    code = RULES
    settings = (TIES,)
    costs = ()
    needs_confidence = True

    def run(self) -> Counts:
        self.trace.phase("itemsets")
        counts = frequent_itemsets(self.database, self.min_count, self.trace)
        order = by_count(self.database, self.database.item_counts, self.setting(TIES))
        rank = {item: rank for rank, item in enumerate(order)}

        def as_on_slide(items: Itemset) -> tuple[Any, ...]:
            """Single items first, then the others in the order in which pattern growth meets them."""
            if len(items) == 1:
                return level_order(items)
            rarest, *others = sorted((rank[item] for item in items), reverse=True)
            return 2, -rarest, others

        given: CountTable = Table(self.trace, "Frequent itemsets", ITEMSET, COUNT, tids_column(self.database))
        given.fill({items: counts[items] for items in sorted(counts, key=as_on_slide)})
        self.trace.show(self.rows, given)
        self.trace.step("given", events.Given(counts, self.min_count))
        return dict(given)
