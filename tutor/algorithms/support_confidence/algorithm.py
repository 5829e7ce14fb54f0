"""Support and confidence straight from their definitions, as on slides B14 and B15."""

from collections.abc import Collection, Hashable, Sequence
from fractions import Fraction

from tutor.patterns.itemsets import Counts, Item, Itemset, itemset
from tutor.patterns.rules import Rule, Split
from tutor.patterns.typed import parse_rule
from tutor.text.words import agree, braces, listing, percent, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.candidates import join_count, next_level
from tutor.toolkit.settings import Setting
from tutor.toolkit.tables import COUNT, ITEMSET, CountTable, Excerpt, support_column
from tutor.trace.asking import Ask, Form
from tutor.trace.diagrams import Venn
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import Column, Table

RULE = Setting("rule", "", "the rule to measure, such as A->C; by default that of the two commonest items", str)

Region = tuple[bool, bool]
BOTH, LEFT, RIGHT, NEITHER = (True, True), (True, False), (False, True), (False, False)


class SupportConfidence(Algorithm):
    title = "Support and confidence"
    settings = (RULE,)
    costs = ()
    code = Pseudocode(
        "The definitions",
        """
        place      | for X ⇒ Y, see who holds X, Y or both
        support    |   support ← both / all transactions
        confidence |   confidence ← both / those with X
                   | for each itemset, smallest first:
        count      |   count the transactions that hold it
        frequent   |   it is frequent if that reaches min_sup
        """,
    )

    def run(self) -> Counts:
        commonest = [(item,) for item, _ in self.database.item_counts.most_common(2)]
        if self.setting(RULE):
            self.measure(parse_rule(self.setting(RULE), self.database))
        elif len(commonest) == 2:
            self.measure(Split(*commonest))
        return self.find_frequent()

    def measure(self, split: Split) -> None:
        self.trace.phase("Venn")
        regions: Table[Region, Excerpt] = Table(self.trace, "Who holds what", Column("", lambda row: row.value.size))
        regions.fill(dict.fromkeys((LEFT, BOTH, RIGHT, NEITHER), Excerpt()))
        venn = Venn([braces(side) for side in split], regions)
        self.trace.show(self.rows, venn)
        self.trace.step("place", VennBegun(split))
        for block in self.trace.blocks(len(self.database)):
            for row in block:
                basket, tid = set(self.database.baskets[row]), self.database.tids[row]
                region = (basket >= set(split.antecedent), basket >= set(split.consequent))
                regions[region] = regions[region].plus(tid)
            self.trace.step("place", Placed(split, row, tid, region, len(block)))
        both, left, right = regions[BOTH].size, regions[LEFT].size, regions[RIGHT].size
        rule = Rule(split, both, both + left, both + right, len(self.database))
        reverse = Rule(Split(*split[::-1]), both, both + right, both + left, len(self.database))
        self.trace.phase("measures")
        self.trace.step("support", SupportMeasured(rule))
        if rule.antecedents:
            self.trace.step("confidence", ConfidenceMeasured(rule, LEFT))
        if reverse.antecedents:
            self.trace.step("confidence", ConfidenceMeasured(reverse, RIGHT))

    def find_frequent(self) -> Counts:
        self.trace.phase("itemsets")
        table: CountTable = Table(self.trace, "Itemsets", ITEMSET, COUNT, support_column(self.database))
        self.trace.show(self.rows, table)
        found: Counts = {}
        level: list[Itemset] = [(item,) for item in self.database.items]
        while level:
            for items in level:
                self.trace.spend(len(self.database) // 200)
                table[items] = count = self.database.count(items)
                table.mark(items, Mark.KEPT if count >= self.min_count else Mark.DROPPED)
                if count >= self.min_count:
                    found[items] = count
                self.trace.step("count", SupportCounted(items, count, self.min_count, self))
            frequent, level = [items for items in level if items in found], []
            self.trace.spend(4 * join_count(frequent, overlap=False))
            for candidate in next_level(frequent, found):
                level.append(candidate)
                self.trace.expect(len(level))
        self.trace.step("frequent", FrequentFound(list(found), len(table)))
        return found


@event
class VennBegun(Event):
    split: Split

    def narrate(self) -> str:
        left, right = map(braces, self.split)
        return (
            f"How good is the rule {self.split}? To see, sort the transactions into a picture: "
            f"one ring for those that hold {left}, and one for those that hold {right}."
        )


@event
class Placed(Event):
    split: Split
    row: int
    tid: str
    region: Region
    taken: int

    def narrate(self) -> str:
        left, right = map(braces, self.split)
        place = {
            BOTH: f"both {left} and {right}, so it goes where the rings overlap",
            LEFT: f"{left} but not {right}, so it goes in the ring of {left} only",
            RIGHT: f"{right} but not {left}, so it goes in the ring of {right} only",
            NEITHER: f"neither {left} nor {right}, so it stays outside both rings",
        }[self.region]
        return f"This step places {self.taken:,} transactions at once. " * (self.taken > 1) + (
            f"Transaction {self.tid} holds {place}."
        )

    def focus(self) -> Sequence[Hashable]:
        return self.row, self.region

    def lit_items(self) -> Collection[Item]:
        return self.split.items

    def subject(self) -> str:
        return self.tid


@event
class SupportMeasured(Event):
    level = Level.PHASE
    rule: Rule

    def ask(self) -> Ask | None:
        hint = "Divide those that hold both sides by all the transactions."
        return Ask(f"What is the support of {self.rule.split}?", Form.SHARE, self.rule.support, hint)

    def narrate(self) -> str:
        rule = self.rule
        return (
            f"Support asks how common a rule is. Of the {plural(rule.transactions, 'transaction')}, {rule.both:,} "
            f"{agree(rule.both, 'holds', 'hold')} both sides, so {rule.split} has the support "
            f"{rule.both}/{rule.transactions} = {percent(rule.support)}."
        )

    def focus(self) -> Sequence[Hashable]:
        return (BOTH,)


@event
class ConfidenceMeasured(Event):
    level = Level.PHASE
    rule: Rule
    ring: Region

    def ask(self) -> Ask | None:
        hint = f"Divide those that hold both sides by those in the ring of {braces(self.rule.split.antecedent)}."
        return Ask(f"What is the confidence of {self.rule.split}?", Form.SHARE, self.rule.confidence, hint)

    def narrate(self) -> str:
        rule = self.rule
        opening = "Confidence asks how reliable it is." if self.ring == LEFT else "Now the other way round."
        return (
            f"{opening} Of the {plural(rule.antecedents, 'transaction')} with {braces(rule.split.antecedent)}, "
            f"{rule.both:,} also {agree(rule.both, 'holds', 'hold')} {braces(rule.split.consequent)}, so {rule.split} "
            f"has the confidence {rule.both}/{rule.antecedents} = {percent(rule.confidence)}."
        )

    def focus(self) -> Sequence[Hashable]:
        return BOTH, self.ring

    def subject(self) -> str:
        return str(self.rule.split)


@event
class SupportCounted(Event):
    items: Itemset
    count: int
    min_count: int
    run: Algorithm

    def ask(self) -> Ask | None:
        return Ask(
            f"What is the support count of {braces(self.items)}?",
            Form.COUNT,
            self.count,
            "Count the transactions that hold all of it.",
        )

    def narrate(self) -> str:
        database = self.run.database
        where = listing([database.tids[row] for row in database.rows_holding(self.items)], room=40)
        verdict = (
            "reaches min_sup ({}): frequent" if self.count >= self.min_count else "is below min_sup ({}): not frequent"
        )
        support, least = Fraction(self.count, len(database)), self.run.problem.min_support.share(len(database))
        verdict = verdict.format(percent(least, support))
        return (
            f"{braces(self.items)} is in {plural(self.count, 'transaction')}{f' ({where})' if where else ''}. "
            f"Its support, {self.count}/{len(database)} = {percent(support, least)}, {verdict}."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return (self.items,)

    def focus(self) -> Sequence[Hashable]:
        return self.items, *self.run.database.rows_holding(self.items)

    def lit_items(self) -> Collection[Item]:
        return itemset(self.items)


@event
class FrequentFound(Event):
    level = Level.PHASE
    frequent: Sequence[Itemset]
    counted: int

    def narrate(self) -> str:
        return (
            f"Of the {plural(self.counted, 'itemset')} counted, {len(self.frequent):,} "
            f"{agree(len(self.frequent), 'is', 'are')} frequent. Each itemset that was not counted has a subset "
            "that is not frequent, so it cannot be frequent either."
        )

    def focus(self) -> Sequence[Hashable]:
        return self.frequent
