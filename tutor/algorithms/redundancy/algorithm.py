"""Rules that say no more than a rule above them, as on slide A29.

The expected values are those of Srikant and Agrawal (1995). The two-sided test for being near them is the textbook's.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from tutor.algorithms.cross_level.algorithm import CrossLevel
from tutor.patterns.itemsets import Counts, Item, itemset
from tutor.patterns.rules import Rule, Split
from tutor.patterns.taxonomy import Taxonomy
from tutor.patterns.thresholds import exact_percent
from tutor.text.words import agree, listing, percent, plural
from tutor.toolkit.concept_tree import ConceptTree, Standing
from tutor.toolkit.levelwise import search_levels
from tutor.toolkit.rule_generation import CONFIDENCE, RULE, SUPPORT
from tutor.toolkit.settings import share
from tutor.toolkit.wanted_rules import strong_rules
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import CellKind, Column, Table

TOLERANCE = share("tolerance", "10%", "how far from the expected values, as a share of them, a rule is still redundant")


class Swap(NamedTuple):
    """An item of a rule, and the ancestor that stands in its place in the rule above."""

    item: Item
    ancestor: Item
    share: Fraction
    is_on_right: bool


class Expectation(NamedTuple):
    rule: Rule
    above: Rule
    swaps: Sequence[Swap]

    @property
    def support(self) -> Fraction:
        return self.above.support * prod(swap.share for swap in self.swaps)

    @property
    def confidence(self) -> Fraction:
        """A narrower left side has fewer transactions above and below the line alike, so only the right one counts."""
        return self.above.confidence * prod(swap.share for swap in self.swaps if swap.is_on_right)

    @property
    def gap(self) -> Fraction:
        return max(abs(self.rule.support / self.support - 1), abs(self.rule.confidence / self.confidence - 1))


def expectations(rule: Rule, strong: Mapping[Split, Rule], taxonomy: Taxonomy) -> Iterator[Expectation]:
    """One from each strong rule that has ancestors in the place of some of this rule's items."""
    items, left, counts = [*rule.split[0], *rule.split[1]], len(rule.split[0]), taxonomy.extended.item_counts
    for lifted in product(*((item, *taxonomy.above[item]) for item in items)):
        split = Split(itemset(lifted[:left]), itemset(lifted[left:]))
        if split in strong and split != rule.split and len(split.items) == len(items):
            swaps = [
                Swap(item, ancestor, Fraction(counts[item], counts[ancestor]), place >= left)
                for place, (item, ancestor) in enumerate(zip(items, lifted, strict=True))
                if item != ancestor
            ]
            yield Expectation(rule, strong[split], swaps)


class Redundancy(CrossLevel):
    title = "Redundant rules"
    settings = (TOLERANCE,)
    needs_confidence = True
    costs = ()
    code = Pseudocode(
        "Removing redundant rules",
        """
        given      | the strong rules of all levels
        top        | for each that has a rule above it:
        support    |   expect its support: scale that rule's
        confidence |   expect its confidence
        verdict    |   drop it if both are near the actual
        """,
    )

    def run(self) -> Counts:
        levels = search_levels(self.database.items, self.count, self.min_count, self.why_pruned, self.trace)
        found = {items: count for level in levels for items, count, _ in level if count and count >= self.min_count}
        self.trace.phase("shares")
        self.tree = ConceptTree(self.trace, self.taxonomy)
        for item, count in self.database.item_counts.items():
            self.tree.write(self.tree.of[item], Standing(f"{count:,}"))
        self.trace.show(self.rows, self.tree)
        self.trace.step("given", Mined(found))
        return found

    def find_rules(self, found: Counts) -> list[Rule]:
        tolerance = self.setting(TOLERANCE)
        rules = strong_rules(self, found)
        self.trace.expect(3 * len(rules))
        self.trace.phase("rules")
        self.trace.close()
        strong: Table[Split, Rule] = Table(self.trace, "Strong rules", RULE, SUPPORT, CONFIDENCE, empty="none")
        rules.sort(key=lambda rule: [sum(map(self.taxonomy.level, side)) for side in rule.split])
        strong.fill({rule.split: rule for rule in rules})
        self.trace.show(self.tree, strong)
        self.trace.step("given", RulesGiven(len(strong)))
        self.redundant: dict[Split, Expectation] = {}
        for rule in rules:
            self.trace.spend(8 * prod(map(self.taxonomy.level, rule.split.items)))
            closest = min(expectations(rule, strong, self.taxonomy), key=lambda own: own.gap, default=None)
            if closest is None:
                strong.mark(rule.split, Mark.KEPT)
                self.trace.show(self.tree, strong)
                self.trace.step("top", Topmost(rule))
            else:
                self.judge(closest, strong, tolerance)
        self.trace.show(strong)
        self.trace.step("verdict", RedundancyEnded(len(self.redundant), len(rules)))
        return [rule for rule in rules if rule.split not in self.redundant]

    def judge(self, expected: Expectation, strong: Table[Split, Rule], tolerance: Fraction) -> None:
        rule = expected.rule
        table: Table[int, tuple[Fraction, ...]] = Table(
            self.trace,
            "Against the rule above",
            Column("", lambda row: ("Support", "Conf.")[row.key], CellKind.LABEL),
            Column("Above", lambda row: percent(row.value[0]), CellKind.FIGURE),
            Column("Expected", lambda row: percent(row.value[1]), CellKind.FIGURE),
            Column("Actual", lambda row: percent(row.value[2]), CellKind.FIGURE),
        )
        table.in_solution = False
        self.trace.show(strong, table)
        table[0] = (expected.above.support, expected.support, rule.support)
        self.trace.step("support", SupportExpected(expected))
        table[1] = (expected.above.confidence, expected.confidence, rule.confidence)
        self.trace.step("confidence", ConfidenceExpected(expected))
        self.redundant |= {rule.split: expected} if expected.gap <= tolerance else {}
        strong.mark(rule.split, Mark.DROPPED if rule.split in self.redundant else Mark.KEPT)
        self.trace.step("verdict", Judged(expected, tolerance))
        self.trace.close(table)

    def rule_verdict(self, split: Split) -> str | None:
        expected = self.redundant.get(split)
        return expected and f"{split} is strong, but redundant: it is what {expected.above.split} leads one to expect."

    def conclusion(self, rules: Sequence[Rule]) -> str | None:
        dropped = f"{len(self.redundant):,} more {agree(len(self.redundant), 'was', 'were')} redundant"
        return f"The result is {plural(len(rules), 'strong rule')} worth reporting; {dropped}." if rules else None

    def work(self) -> dict[str, Any]:
        return {
            "redundant": [
                {
                    **split._asdict(),
                    "support": float(own.rule.support),
                    "confidence": float(own.rule.confidence),
                    "ancestor": own.above.split._asdict(),
                    "expected_support": float(own.support),
                    "expected_confidence": float(own.confidence),
                }
                for split, own in self.redundant.items()
            ]
        }


@event
class Mined(Event):
    level = Level.PHASE
    found: Counts

    def narrate(self) -> str:
        return (
            f"Cross-level mining finds {plural(len(self.found), 'frequent itemset')} here. The tree has each node's "
            "count, which tells what share of its parent it is."
        )

    def itemsets(self) -> Counts:
        return self.found

    def focus(self) -> Sequence[Hashable]:
        return ()

    def subject(self) -> str:
        return ""


@event
class RulesGiven(Event):
    rules: int

    def narrate(self) -> str:
        return f"They give {plural(self.rules, 'strong rule')}, listed with the most general first."


@event
class Topmost(Event):
    rule: Rule

    def narrate(self) -> str:
        return f"No strong rule is above {self.rule.split}, so nothing leads one to expect it. It is kept."

    def focus(self) -> Sequence[Hashable]:
        return (self.rule.split,)

    def judged(self) -> Hashable:
        return self.rule.split

    def subject(self) -> str:
        return str(self.rule.split)


@event
class _AboutExpectation(Event):
    in_solution = True
    expected: Expectation

    def focus(self) -> Sequence[Hashable]:
        return self.expected.rule.split, self.expected.above.split

    def judged(self) -> Hashable:
        return self.expected.rule.split

    def subject(self) -> str:
        return str(self.expected.rule.split)


def _shares(swaps: Sequence[Swap]) -> str:
    return listing([f"{swap.item} is {exact_percent(swap.share)} of {swap.ancestor}" for swap in swaps])


def _product(start: Fraction, swaps: Sequence[Swap]) -> str:
    return " × ".join(map(percent, [start, *(swap.share for swap in swaps)]))


@event
class SupportExpected(_AboutExpectation):
    def ask(self) -> Ask | None:
        own = self.expected
        prompt = (
            f"{own.above.split} has the support {exact_percent(own.above.support)}, and {_shares(own.swaps)}. "
            f"What support would one expect of {own.rule.split}?"
        )
        return Ask(prompt, Form.SHARE, own.support, "Multiply them.", self.focus())

    def narrate(self) -> str:
        own = self.expected
        return (
            f"{own.rule.split} has the ancestor rule {own.above.split}, and {_shares(own.swaps)}. "
            "So the expected support is "
            f"{_product(own.above.support, own.swaps)} = {percent(own.support)}."
        )


@event
class ConfidenceExpected(_AboutExpectation):
    def narrate(self) -> str:
        own = self.expected
        if right := [swap for swap in own.swaps if swap.is_on_right]:
            product_text = _product(own.above.confidence, right)
            return (
                f"The right side is narrower, so the expected confidence is {product_text} = {percent(own.confidence)}."
            )
        return f"Only the left side is narrower, so the expected confidence stays {percent(own.confidence)}."


@event
class Judged(_AboutExpectation):
    tolerance: Fraction

    def ask(self) -> Ask | None:
        prompt = f"With a tolerance of {exact_percent(self.tolerance)}, is {self.expected.rule.split} redundant?"
        answer = "yes" if self.expected.gap <= self.tolerance else "no"
        return Ask(
            prompt, Form.WORD, answer, "Both actual values must be that near to the expected.", (), ("yes", "no")
        )

    def narrate(self) -> str:
        own, is_near = self.expected, self.expected.gap <= self.tolerance
        return (
            f"The actual values, {percent(own.rule.support)} and {percent(own.rule.confidence)}, are off by up to "
            f"{percent(own.gap, self.tolerance)} of the expected. That is {'within' if is_near else 'beyond'} the "
            f"tolerance of {exact_percent(self.tolerance)}, "
            f"so the rule {'is redundant' if is_near else 'is news, and is kept'}."
        )


@event
class RedundancyEnded(Event):
    level = Level.PHASE
    redundant: int
    rules: int

    def narrate(self) -> str:
        return (
            f"Of {plural(self.rules, 'strong rule')}, "
            f"{self.redundant:,} {agree(self.redundant, 'is', 'are')} redundant."
        )
