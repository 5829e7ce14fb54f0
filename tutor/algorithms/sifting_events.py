"""The steps of a sifting search, in words."""

from collections.abc import Collection, Hashable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from tutor.algorithms.rule_generation import RuleTested
from tutor.patterns.attributes import value_of
from tutor.patterns.itemsets import Item, Itemset, itemset
from tutor.text.words import agree, listing, part_of, percent, plural
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event

if TYPE_CHECKING:
    from tutor.algorithms.sifting import Sifting

ROWS_POINTED = 30


@event
class Listed(Event):
    title: str
    size: int
    candidates: int
    suffix: Itemset
    joining: str

    def narrate(self) -> str:
        beside = f" Each is counted together with {listing(self.suffix)}." * bool(self.suffix)
        if self.size == 1:
            return f"The search starts from single items: {plural(self.candidates, 'candidate')}.{beside}"
        return f"{self.joining} That gives {plural(self.candidates, 'candidate')} of {self.size} items.{beside}"

    def subject(self) -> str:
        return self.title


@event
class Vetoed(Event):
    in_solution = True
    sets: Sequence[Itemset]
    reason: str
    suffix: Itemset
    search: "Sifting"

    def narrate(self) -> str:
        more = len(self.sets) - 1
        others = f" {more:,} more {agree(more, 'is', 'are')} ruled out too." if more else ""
        return f"{self.search.name_of(self.sets[0] + self.suffix)} is not counted: {self.reason}.{others}"

    def itemsets(self) -> Collection[Itemset]:
        return [itemset(items + self.suffix) for items in self.sets]

    def focus(self) -> Sequence[Hashable]:
        return self.sets


@event
class Weighed(Event):
    items: Itemset
    suffix: Itemset
    count: int
    min_count: int
    search: "Sifting"

    def ask(self) -> Ask | None:
        hint = "Add up the rows that hold all of it. A row marked ×3 counts three times."
        prompt = f"In how many transactions is {self.search.name_of(self.itemsets()[0])}?"
        return (
            Ask(prompt, Form.COUNT, self.count, hint, [self.items]) if len(self.search.rows) <= ROWS_POINTED else None
        )

    def narrate(self) -> str:
        total = len(self.search.database)
        share = percent(Fraction(self.count, total), Fraction(self.min_count, total))
        verdict = "reaches" if self.count >= self.min_count else "is below"
        return (
            f"{self.search.name_of(self.itemsets()[0])} is in {self.count:,} of {plural(total, 'transaction')} "
            f"({share}). That "
            f"{verdict} min_sup {self.min_count:,}, so it is {'not ' * (self.count < self.min_count)}frequent."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return (itemset(self.items + self.suffix),)

    def focus(self) -> Sequence[Hashable]:
        return self.items, *self.search.rows_with(self.items + self.suffix)

    def lit_items(self) -> Collection[Item]:
        return [*self.items, *map(value_of, self.items)]

    def judged(self) -> Hashable:
        return self.items


@event
class Sifted(Event):
    level = Level.PHASE
    title: str
    frequent: int
    counted: int
    vetoed: int

    def narrate(self) -> str:
        unseen = f" {self.vetoed:,} {agree(self.vetoed, 'was', 'were')} ruled out without counting." * bool(self.vetoed)
        if not self.counted:
            return f"No candidate is left to count.{unseen}"
        share = part_of(self.frequent, self.counted, "counted candidate")
        return f"{share[0].upper()}{share[1:]} {agree(max(self.frequent, 1), 'is', 'are')} frequent.{unseen}"

    def subject(self) -> str:
        return self.title


@event
class RuleWeighed(RuleTested):
    """The counts are not on show beside these rules, so the question gives them."""

    def ask(self) -> Ask | None:
        split, both, left, right, _ = self.rule
        prompt = (
            f"The left side of {split} is in {left:,} transactions, the right side in {right:,} and both in {both:,}. "
            "What is its confidence?"
        )
        return Ask(prompt, Form.SHARE, self.rule.confidence, "Divide the count of both by that of the left side.")

    def narrate(self) -> str:
        rule, threshold = self.rule, self.min_confidence
        return (
            f"{rule.split} has the support {percent(rule.support)} and the confidence "
            f"{rule.both:,}/{rule.antecedents:,}"
            f" = {percent(rule.confidence, threshold)}: {'strong' if rule.reaches(threshold) else 'below min_conf'}."
        )


@event
class RulesSifted(Event):
    level = Level.PHASE
    strong: int
    tried: int
    possible: int
    reason: str

    def narrate(self) -> str:
        if not self.tried:
            return "No frequent itemset gives a rule of the kind that is wanted."
        spared = (
            f" The itemsets could be split in {self.possible:,} ways, but {self.reason or 'the rest are not wanted'}."
        )
        share = part_of(self.strong, self.tried, "tested rule")
        return f"{share[0].upper()}{share[1:]} {agree(max(self.strong, 1), 'is', 'are')} strong." + spared * (
            self.possible > self.tried
        )
