"""Why a strong rule can mislead: its 2x2 table, and the measures that see through it."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from tutor.patterns.itemsets import Counts, Itemset
from tutor.patterns.measures import MEASURES, as_json
from tutor.patterns.rules import Rule, Split
from tutor.patterns.typed import parse_rule
from tutor.text.numbers import with_a_decimal
from tutor.text.words import agree, braces, percent, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.rule_events import RuleWeighed
from tutor.toolkit.rule_generation import LIFT
from tutor.toolkit.settings import Setting, whole_number
from tutor.toolkit.unrecorded import frequent_itemsets
from tutor.toolkit.wanted_rules import show_wanted_rules, wanted_splits
from tutor.trace.asking import Ask, Form
from tutor.trace.diagrams import Contingency
from tutor.trace.events import Event, Level, event
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Table

RULE = Setting("rule", "", "the rule to look at, such as A->C; by default the strong one with the least lift", str)
EMPTY = whole_number("empty", "", "empty transactions to add; by default nine times as many as there are", 1, 10**12)


class Correlation(Algorithm):
    title = "Correlation"
    settings = (RULE, EMPTY)
    needs_confidence = True
    costs = ()
    extra_columns = (LIFT,)
    finds_all = False
    code = Pseudocode(
        "Is the rule of interest?",
        """
        table   | count who has X, Y, both or neither
        expect  | what would independence give?
        measure | work out each measure from the counts
        empty   | add empty transactions, and do it again
        rule    | read the lift of each strong rule
        """,
    )

    def run(self) -> Counts:
        found = frequent_itemsets(self.database, self.min_count, self.trace)
        self.subject = self.choose(found)
        if self.subject:
            table = self.tabulate(self.subject)
            self.measure(self.subject, table)
        return found

    def find_rules(self, found: Counts) -> list[Rule]:
        return show_wanted_rules(self, found, self.rule_event)

    def choose(self, found: Counts) -> Rule | None:
        if self.setting(RULE):
            return self.rule(parse_rule(self.setting(RULE), self.database))
        rules = [self.rule(split) for split in wanted_splits(self, {items: 0 for items in found if len(items) == 2})]
        common = [(item,) for item, _ in self.database.item_counts.most_common(2)]
        rules += [self.rule(Split(*common))] if not rules and len(common) == 2 else []
        threshold = self.problem.min_confidence or Fraction()
        return min(rules, key=lambda rule: (not rule.reaches(threshold), rule.lift, -rule.confidence), default=None)

    def tabulate(self, rule: Rule) -> Contingency:
        self.trace.phase("table")
        table = Contingency(self.trace, "Counts", rule.split)
        self.trace.show(self.rows, table)
        for cell in product((0, 1), (0, 1)):
            table.cells[cell] = rule.table[cell]
            rows = [row for row in self.rows.order[:200] if _cell_of(rule.split, self.rows[row]) == cell]
            self.trace.step("table", CellCounted(rule, cell, rows))
        table.cells.fill(rule.table)
        self.trace.step("table", Tabulated(rule))
        if rule.antecedents:
            self.trace.step("expect", BaseRateCompared(rule))
        expected = Contingency(self.trace, "If independent", rule.split)
        expected.cells.fill(rule.expected)
        self.trace.show(table, expected)
        self.trace.step("expect", Expected(rule))
        self.trace.close(expected)
        return table

    def measure(self, rule: Rule, counts: Contingency) -> None:
        self.trace.phase("measures")
        added = self.setting(EMPTY) or 9 * rule.transactions
        self.padded = padded = rule._replace(transactions=rule.transactions + added)
        table: Table[str, tuple[str, str]] = Table(
            self.trace,
            "Measures",
            Column("Measure", lambda row: MEASURES[row.key].title, CellKind.LABEL),
            Column("Value", lambda row: row.value[0], CellKind.FIGURE),
            Column(f"+{added:,}", lambda row: row.value[1], CellKind.FIGURE),
        )
        self.trace.show(counts, table)
        for name in MEASURES:
            table[name] = (rule.shown(name), "")
            self.trace.step("measure", MeasureTaken(rule, name))
        self.trace.phase("empty")
        self.trace.close()
        counts = Contingency(self.trace, f"With {added:,} empty", rule.split)
        counts.place = table.place - 1
        counts.cells.fill(padded.table)
        self.trace.show(counts, table)
        self.trace.step("empty", EmptyAdded(added))
        for name in MEASURES:
            table[name] = (rule.shown(name), padded.shown(name))
            self.trace.step("empty", Remeasured(rule, padded, name))

    def rule_event(self, rule: Rule, threshold: Fraction) -> Event:
        return LiftRead(rule, threshold) if rule.reaches(threshold) else RuleWeighed(rule, threshold)

    def rule_columns(self) -> Sequence[Column]:
        return self.extra_columns

    def work(self) -> dict[str, Any]:
        if not (rule := self.subject):
            return {}
        return {
            "rule": rule.split._asdict(),
            "table": [[rule.table[right, left] for right in (0, 1)] for left in (0, 1)],
            "measures": {name: as_json(rule.measure(name)) for name in MEASURES},
            "empty": self.padded.transactions - rule.transactions,
            "measures_with_empty": {name: as_json(self.padded.measure(name)) for name in MEASURES},
        }


def _cell_of(split: Split, basket: Sequence[str]) -> tuple[int, int]:
    return int(not set(split.consequent) <= set(basket)), int(not set(split.antecedent) <= set(basket))


def _direction(rule: Rule) -> str:
    return "more likely" if rule.lift > 1 else "less likely" if rule.lift < 1 else "no more or less likely"


@event
class CellCounted(Event):
    rule: Rule
    cell: tuple[int, int]
    rows: Sequence[int]

    def who(self) -> str:
        left, right = map(braces, self.rule.split)
        return {
            (0, 0): f"both {left} and {right}",
            (0, 1): f"{right} but not {left}",
            (1, 0): f"{left} but not {right}",
            (1, 1): f"neither {left} nor {right}",
        }[self.cell]

    def ask(self) -> Ask | None:
        return Ask(
            f"How many transactions hold {self.who()}?",
            Form.COUNT,
            self.rule.table[self.cell],
            "Add up those rows of D.",
        )

    def narrate(self) -> str:
        count = self.rule.table[self.cell]
        opening = f"The rule to look at is {self.rule.split}. " * (self.cell == (0, 0))
        return f"{opening}{plural(count, 'transaction')} {agree(count, 'holds', 'hold')} {self.who()}."

    def itemsets(self) -> Sequence[Itemset]:
        return [self.rule.split.items] * (self.cell == (0, 0))

    def focus(self) -> Sequence[Hashable]:
        return self.cell, *self.rows

    def subject(self) -> str:
        return ("both", "right", "left", "neither")[2 * self.cell[0] + self.cell[1]]


@event
class Tabulated(Event):
    in_solution = True
    rule: Rule

    def narrate(self) -> str:
        rule = self.rule
        return (
            f"The sums complete the 2x2 table. {rule.split} has the support {rule.shown('support')} and the "
            f"confidence {rule.both:,}/{rule.antecedents:,} = {rule.shown('confidence')}."
        )

    def focus(self) -> Sequence[Hashable]:
        return (0, 0), (2, 0)


@event
class BaseRateCompared(Event):
    in_solution = True
    rule: Rule

    def narrate(self) -> str:
        rule, (left, right) = self.rule, map(braces, self.rule.split)
        usual = percent(Fraction(rule.consequents, rule.transactions))
        return (
            f"Of all transactions, {usual} hold {right}; of those with {left}, {rule.shown('confidence')} do. "
            f"So with {left}, {right} is {_direction(rule) if rule.consequents else 'never there either'}."
        )

    def focus(self) -> Sequence[Hashable]:
        return (0, 2), (2, 2)


@event
class Expected(Event):
    level = Level.PHASE
    rule: Rule

    def narrate(self) -> str:
        _, both, left, right, total = self.rule
        return (
            "If the two sides were independent, a cell would be its row's sum times its column's, divided by all: "
            f"{left:,} × {right:,} / {total:,} = {with_a_decimal(self.rule.expected[0, 0])} for both. "
            f"The actual count is {both:,}."
        )

    def focus(self) -> Sequence[Hashable]:
        return ((0, 0),)


@event
class MeasureTaken(Event):
    in_solution = True
    rule: Rule
    name: str

    def ask(self) -> Ask | None:
        measure, value = MEASURES[self.name], self.rule.measure(self.name)
        if not isinstance(value, Fraction) or self.name in ("leverage", "conviction", "chi-squared"):
            return None
        form = Form.SHARE if measure.is_share else Form.RATIO
        return Ask(f"What is the {measure.title} of {self.rule.split}?", form, value, f"It is {measure.meaning}.")

    def narrate(self) -> str:
        measure, shown = MEASURES[self.name], self.rule.shown(self.name)
        ending = {"undefined": ", since that divides 0 by 0", "∞": ", since the rule never fails"}.get(shown, "")
        return f"The {measure.title} is {measure.meaning}: {measure.worked(*self.rule[1:])} = {shown}{ending}."

    def focus(self) -> Sequence[Hashable]:
        return (self.name,)

    def subject(self) -> str:
        return self.name


@event
class EmptyAdded(Event):
    in_solution = True
    added: int

    def narrate(self) -> str:
        return (
            f"Now add {plural(self.added, 'transaction')} with neither side. Only one of the four counts changes, "
            "and nothing new is known about those who have either."
        )

    def focus(self) -> Sequence[Hashable]:
        return ((1, 1),)


@event
class Remeasured(Event):
    rule: Rule
    padded: Rule
    name: str

    @property
    def stays(self) -> bool:
        return self.rule.measure(self.name) == self.padded.measure(self.name)

    def ask(self) -> Ask | None:
        prompt, hint = (
            f"Does the {MEASURES[self.name].title} change?",
            "See whether it uses the number of all transactions.",
        )
        return Ask(prompt, Form.WORD, "no" if self.stays else "yes", hint, [self.name], ("yes", "no"))

    def narrate(self) -> str:
        measure, before = MEASURES[self.name], self.rule.shown(self.name)
        if not self.stays:
            return f"The {measure.title} goes from {before} to {self.padded.shown(self.name)}."
        is_invariant = measure.of(1, 2, 3, 9) == measure.of(1, 2, 3, 10)
        return (
            f"The {measure.title} stays {before}."
            + " It never looks at that cell: it is null-invariant." * is_invariant
        )

    def focus(self) -> Sequence[Hashable]:
        return (self.name,)

    def subject(self) -> str:
        return self.name


@event
class LiftRead(Event):
    rule: Rule
    min_confidence: Fraction

    def narrate(self) -> str:
        rule = self.rule
        return (
            f"Back in D, {rule.split} is strong, with the confidence {percent(rule.confidence, self.min_confidence)}. "
            f"Its lift is {rule.shown('lift')}: with its left side, its right side is {_direction(rule)}."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return (self.rule.split.items,)

    def focus(self) -> Sequence[Hashable]:
        return (self.rule.split,)

    def judged(self) -> Hashable:
        return self.rule.split

    def subject(self) -> str:
        return str(self.rule.split)
