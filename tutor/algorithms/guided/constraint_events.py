"""What a constraint does to the search, in words."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tutor.data.constraints import Class, Constraint
from tutor.data.itemsets import Item, Itemset, itemset
from tutor.data.words import agree, braces, listing, plural
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event


class Saving(NamedTuple):
    constraint: Constraint
    counted: int
    """Sets of two or more items."""
    usual: int
    """The same with no constraint."""
    spared: int
    """Checks of the constraint that a subset made needless."""
    found: int


@event
class ItemsCounted(Event):
    level = Level.PHASE
    items: Sequence[Itemset]
    frequent: int

    def narrate(self) -> str:
        return (
            f"One scan counts the items, and {self.frequent:,} {agree(self.frequent, 'is', 'are')} frequent. "
            "Every search starts from those."
        )

    def itemsets(self) -> Sequence[Itemset]:
        return self.items

    def focus(self) -> Sequence[Hashable]:
        return ()

    def subject(self) -> str:
        return ""


@event
class Classified(Event):
    in_solution = True
    constraint: Constraint
    order: Sequence[Item]

    def ask(self) -> Ask | None:
        if self.constraint.kind is Class.SUCCINCT:
            return None  # it is of another class too
        words = [kind.value for kind in Class if kind is not Class.SUCCINCT]
        hint = "Can one more item mend a set that fails it? Can one more spoil a set that meets it?"
        return Ask(f"Of which class is {self.constraint.text}?", Form.WORD, self.constraint.kind.value, hint, (), words)

    def narrate(self) -> str:
        order = listing(self.order, room=50) or "none"
        use = {
            Class.ANTI_MONOTONE: "if a set fails it, so does every superset. It prunes just as min_sup does",
            Class.MONOTONE: "if a set meets it, so does every superset. It can spare checks, but never prunes",
            Class.SUCCINCT: "the items alone decide it. "
            + (
                "Those that fail it are left out"
                if self.constraint.fails_for_good
                else f"Those that meet it go first, so the order is {order}"
            ),
            Class.CONVERTIBLE: f"in the price order {order}, no later item can mend a set that fails",
        }[self.constraint.kind]
        return f"The constraint {self.constraint.text} is {self.constraint.kind.value}: {use}."

    def subject(self) -> str:
        return self.constraint.text.replace("≤", "<=").replace("≥", ">=")


@event
class Visited(Event):
    path: Sequence[Item]
    count: int | None
    min_count: int
    constraint: Constraint
    meets: bool
    is_inherited: bool

    def ask(self) -> Ask | None:
        if len(self.path) < 2:
            return None
        prompt = f"With {self.constraint.text}, must {braces(self.path)} be counted?"
        hint = "Only a set that fails, and that no later item can mend, is spared."
        return Ask(prompt, Form.WORD, "no" if self.count is None else "yes", hint, (), ("yes", "no"))

    def narrate(self) -> str:
        figure = self.constraint.figure(self.path)
        name = braces(self.path) + f", with {figure}," * bool(figure)
        if self.count is None:
            others = "any superset" if self.constraint.fails_for_good else "whatever could grow from it"
            return (
                f"{name} fails the constraint, and so would {others}. "
                f"It is not {agree(len(self.path), 'grown', 'counted')}."
            )
        counted = f"Its count is {self.count:,}: {'not ' * (self.count < self.min_count)}frequent"
        if self.is_inherited:
            return (
                f"{braces(self.path)} needs no check, since {braces(self.path[:-1])} already meets the constraint. "
                f"{counted}."
            )
        if self.meets:
            return f"{name} meets the constraint. {counted}."
        onward = ", so it grows on without being reported" * (self.count >= self.min_count)
        return f"{name} fails the constraint, but a superset may meet it. {counted}{onward}."

    def itemsets(self) -> Sequence[Itemset]:
        return (itemset(self.path),)


@event
class Saved(Event):
    level = Level.PHASE
    saving: Saving

    def narrate(self) -> str:
        constraint, counted, usual, spared, found = self.saving
        checks = f" It was spared {plural(spared, 'check')}." * bool(spared)
        return (
            f"With {constraint.text}, the search counted {plural(counted, 'set')} of two or more items; with no "
            f"constraint it counts {usual:,}.{checks} It found {plural(found, 'itemset')}."
        )

    def subject(self) -> str:
        return self.saving.constraint.kind.value


@event
class Combined(Event):
    level = Level.PHASE
    found: Sequence[Itemset]
    constraints: int

    def narrate(self) -> str:
        every = "the constraint" if self.constraints == 1 else f"all {self.constraints} constraints"
        return f"The frequent itemsets that meet {every}: {listing(self.found, braces, room=100) or 'none'}."
