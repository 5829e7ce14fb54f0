"""Rule generation on its own, as on slide B19: the frequent itemsets are taken as given."""

from collections.abc import Collection, Hashable, Sequence

from tutor.patterns.itemsets import Counts, Itemset, level_order
from tutor.text.words import plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.ordering import TIES, by_count
from tutor.toolkit.rule_generation import RULES
from tutor.toolkit.tables import COUNT, ITEMSET, CountTable, tids_column
from tutor.toolkit.unrecorded import frequent_itemsets
from tutor.trace.events import Event, Level, event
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

        def as_on_slide(items: Itemset) -> object:
            """Single items first, then the others in the order in which pattern growth meets them."""
            rarest, *others = sorted((rank[item] for item in items), reverse=True)
            return (2, -rarest, others) if others else level_order(items)

        given: CountTable = Table(self.trace, "Frequent itemsets", ITEMSET, COUNT, tids_column(self.database))
        given.fill({items: counts[items] for items in sorted(counts, key=as_on_slide)})  # type: ignore[arg-type]
        self.trace.show(self.rows, given)
        self.trace.step("given", Given(counts, self.min_count))
        return dict(given)


@event
class Given(Event):
    level = Level.PHASE
    found: Counts
    min_count: int

    def narrate(self) -> str:
        if not self.found:
            return f"No itemset is in {plural(self.min_count, 'transaction')}, so there is nothing to make rules from."
        return (
            f"Any itemset algorithm would find {plural(len(self.found), 'frequent itemset')} here, each in at "
            f"least {plural(self.min_count, 'transaction')}. They are listed with the TIDs of those transactions."
        )

    def itemsets(self) -> Collection[Itemset]:
        return self.found

    def focus(self) -> Sequence[Hashable]:
        return ()

    def subject(self) -> str:
        return ""
