"""From frequent itemsets to strong rules, as on slide A4. It follows any algorithm that finds itemsets."""

from collections.abc import Collection, Hashable, Sequence
from fractions import Fraction

from tutor.algorithms.tables import Baskets, CountTable
from tutor.patterns.itemsets import Item, Itemset
from tutor.patterns.rules import Rule, Split, rules_of
from tutor.patterns.thresholds import exact_percent
from tutor.text.words import agree, braces, percent, plural
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.recorder import Trace
from tutor.trace.table import Column, Kind, Table

RULES = Pseudocode(
    "Rule generation",
    """
    given   | the frequent itemsets, with their counts
    itemset | for each one of two or more items:
            |   for each way to split it into X ⇒ Y:
    weak    |     confidence ← count(X ∪ Y) / count(X)
    strong  |     if it reaches min_conf: keep the rule
    done    | return the strong rules
    """,
)

RULE = Column("Rule", lambda row: str(row.key))
SUPPORT = Column("Support", lambda row: percent(row.value.support), Kind.FIGURE)
CONFIDENCE = Column("Conf.", lambda row: percent(row.value.confidence), Kind.FIGURE)
LIFT = Column("Lift", lambda row: row.value.shown("lift"), Kind.FIGURE)
FRACTION = Column("", lambda row: f"{row.value.both:,}/{row.value.antecedents:,}", Kind.FIGURE)


def generate_rules(trace: Trace, rows: Baskets, frequent: CountTable, min_confidence: Fraction) -> list[Rule]:
    splittable = [items for items in frequent if len(items) > 1]
    tried = sum(2 ** len(items) - 2 for items in splittable)
    trace.expect(tried)
    trace.phase("rules")
    trace.follow(RULES)
    trace.close()
    trace.show(rows)
    counts = dict(frequent)
    strong: Table[Split, Rule] = Table(trace, "Strong rules", RULE, CONFIDENCE, empty="none yet")
    strong.last()
    strong.in_solution = frequent.in_solution = False
    trace.show(frequent, strong)
    trace.step("given", RulesBegun(len(splittable), min_confidence))
    for items in splittable:
        splits: Table[Split, Rule] = Table(trace, f"Splits of {braces(items)}", RULE, FRACTION, CONFIDENCE, empty="")
        trace.show(frequent, splits, strong)
        trace.step("itemset", SplitsBegun(items, counts[items]))
        for rule in rules_of(items, counts, len(rows)):
            is_strong = rule.reaches(min_confidence)
            splits[rule.split] = rule
            splits.mark(rule.split, Mark.KEPT if is_strong else Mark.DROPPED)
            if is_strong:
                strong[rule.split] = rule
            trace.step("strong" if is_strong else "weak", RuleTested(rule, min_confidence))
        trace.close(splits)
    trace.show(frequent, strong)
    trace.step("done", RulesFound(len(strong), tried))
    return list(strong.values())


@event
class RulesBegun(Event):
    splittable: int
    min_confidence: Fraction

    def narrate(self) -> str:
        if not self.splittable:
            return "A rule splits a frequent itemset in two, and no frequent itemset has two items."
        return (
            f"A rule splits a frequent itemset in two, and {plural(self.splittable, 'itemset')} can be split. "
            f"A rule is strong if its confidence reaches min_conf {exact_percent(self.min_confidence)}. "
            "The counts are all known, so D is not read again."
        )


@event
class SplitsBegun(Event):
    items: Itemset
    count: int

    def narrate(self) -> str:
        return (
            f"{braces(self.items)} can be split into a left and a right side in {2 ** len(self.items) - 2:,} ways. "
            f"All these rules have the itemset's own support count, {self.count:,}."
        )

    def focus(self) -> Sequence[Hashable]:
        return (self.items,)

    def subject(self) -> str:
        return braces(self.items)


@event
class RuleTested(Event):
    rule: Rule
    min_confidence: Fraction

    def ask(self) -> Ask | None:
        split = self.rule.split
        hint = f"Divide the count of {braces(split.items)} by that of {braces(split.antecedent)}."
        return Ask(
            f"What is the confidence of {split}?",
            Form.SHARE,
            self.rule.confidence,
            hint,
            [split.items, split.antecedent],
        )

    def narrate(self) -> str:
        rule, threshold = self.rule, exact_percent(self.min_confidence)
        verdict = (
            f"reaches {threshold}: strong" if rule.reaches(self.min_confidence) else f"is below {threshold}: not strong"
        )
        return (
            f"{rule.split}: of the {plural(rule.antecedents, 'transaction')} with {braces(rule.split.antecedent)}, "
            f"{rule.both:,} also {agree(rule.both, 'holds', 'hold')} {braces(rule.split.consequent)}. Its confidence, "
            f"{rule.both}/{rule.antecedents} = {percent(rule.confidence, self.min_confidence)}, {verdict}."
        )

    def focus(self) -> Sequence[Hashable]:
        return self.rule.split, self.rule.split.items, self.rule.split.antecedent

    def judged(self) -> Hashable:
        return self.rule.split

    def lit_items(self) -> Collection[Item]:
        return self.rule.split.antecedent

    def subject(self) -> str:
        return str(self.rule.split)


@event
class RulesFound(Event):
    level = Level.PHASE
    strong: int
    tried: int

    def narrate(self) -> str:
        if not self.tried:
            return "With nothing to split, there are no rules."
        are = agree(self.strong, "is", "are")
        return (
            f"Every split has been tried. Of the {plural(self.tried, 'possible rule')}, {self.strong:,} {are} strong."
        )
