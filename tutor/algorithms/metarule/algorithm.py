"""Mining to a template, such as P1(X, Y) ∧ P2(X, W) ⇒ buys(X, "tablet") (Kamber, Han and Chiang, 1997)."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, islice, permutations
from typing import Any, NamedTuple

from tutor.patterns.attributes import attribute_of, predicate
from tutor.patterns.itemsets import Counts, Item, Itemset, itemset, without
from tutor.patterns.rules import Rule, Split
from tutor.patterns.typed import ARROW, outside_quotes
from tutor.text.errors import InputError
from tutor.text.words import listing, part_of, plural
from tutor.toolkit.attribute_mining import RANGES, AttributeMining
from tutor.toolkit.levelwise import search_levels, show_level
from tutor.toolkit.settings import Setting
from tutor.toolkit.wanted_rules import show_wanted_rules
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Mark
from tutor.trace.pseudocode import Pseudocode

TEMPLATE = Setting("template", "", "as in P1, P2 -> buys=tablet; or age, P -> buys", str)
MOST_PLACES = 6
_PLACE = re.compile(r'([^=(]+?) *(?:\( *\w+ *, *(?:["“](.*)["”]|[A-Z]\d?|(.+?)) *\)|= *"?(.+?)"?)?')


class Place(NamedTuple):
    """A predicate of the template. It may leave the value open, or the attribute too."""

    attribute: str | None = None
    item: Item | None = None


class Metarule(AttributeMining):
    title = "Metarule-guided mining"
    settings = (TEMPLATE, RANGES)
    needs_confidence = True
    code = Pseudocode(
        "Mining to a template",
        """
        ranges | replace each number by its range
        push   | keep the rows with the template's constants
        join   | up to the template's size: join and prune
        veto   |   skip the sets that cannot fit it
        count  |   count the others
        keep   |   keep those that reach min_sup
        rule   | test the splits that fit the template
        """,
    )

    def run(self) -> Counts:
        self.discretise()
        self.sides = self.read_template()
        self.places = [place for side in self.sides for place in side]
        self.named = {place.attribute for place in self.places}
        self.constants = itemset(place.item for place in self.places if place.item)
        self.push()
        size, found = len(self.places) - len(self.constants), {self.constants: self.count(self.constants)}
        items = without(self.database.items, self.constants)
        levels = search_levels(
            items, lambda own: self.count(own + self.constants), self.min_count, self.why_pruned, self.trace
        )
        for k, outcomes in enumerate(islice(levels, size), 1):
            self.trace.phase(f"L{k}")
            found = show_level(
                self,
                outcomes,
                f"C{k}" + f", with {listing(self.constants)}" * bool(self.constants),
                self.min_count,
                self.constants,
            )
        return {
            items: count for items, count in found.items() if len(items) == len(self.places) and count >= self.min_count
        }

    def read_template(self) -> list[list[Place]]:
        names = self.attributes.names
        if not self.setting(TEMPLATE):
            return [[Place()] * min(max(len(names) - 1, 1), 2), [Place(names[-1])]]
        sides = outside_quotes(ARROW, self.setting(TEMPLATE))
        places = [
            [self.read_place(text.strip()) for text in outside_quotes(re.compile(r"[∧&^]| and |,(?![^()]*\))"), side)]
            for side in sides
        ]
        constants = [place.item for side in places for place in side if place.item]
        if len(places) != 2 or sum(map(len, places)) > MOST_PLACES or len(set(constants)) < len(constants):
            raise InputError(
                f"A template has an arrow and at most {MOST_PLACES} different predicates, as in P1, P2 -> buys=tablet."
            )
        return places

    def read_place(self, text: str) -> Place:
        found = _PLACE.fullmatch(text)
        if found is None:
            raise InputError(f'"{text}" is not a predicate. Write P for any, age for any age, or age=19-24.')
        name, value = found[1], found[2] or found[3] or found[4]
        if re.fullmatch(r"[PQR]\d?|[*?]", name) and name not in self.attributes.names:
            return Place()
        name = self.attributes.find(name)
        return Place(name, self.database.find(f"{name}={value}") if value else None)

    def template(self) -> str:
        numbers = iter(range(1, MOST_PLACES + 1))

        def written(place: Place) -> str:
            number = next(numbers)
            return predicate(place.item) if place.item else f"{place.attribute or f'P{number}'}(X, Y{number})"

        return " ⇒ ".join(" ∧ ".join(map(written, side)) for side in self.sides)

    def push(self) -> None:
        self.trace.phase("template")
        holders = set(self.database.rows_holding(self.constants))
        for row in self.rows:
            if row not in holders:
                self.rows.mark(row, Mark.PRUNED)
        self.trace.show(self.rows)
        self.trace.step("push", Pushed(self.template(), self.constants, len(holders), len(self.database)))

    def fit(self, items: Sequence[Item], places: Sequence[Place]) -> bool:
        """Whether each item can have a place of its own. An open place takes an attribute that comes nowhere else."""

        def takes(place: Place, item: Item) -> bool:
            name = attribute_of(item)
            return (
                item == place.item
                if place.item
                else name == place.attribute
                if place.attribute
                else name not in self.named
            )

        self.trace.spend(len(places) ** 2)
        return any(all(map(takes, chosen, items)) for chosen in permutations(places, len(items)))

    def why_pruned(self, items: Itemset) -> str | None:
        whole = itemset(items + self.constants)
        open_names = [name for name in map(attribute_of, whole) if name not in self.named]
        if len(set(open_names)) < len(open_names):
            return (
                "the template's open places take different attributes, "
                f"and {max(open_names, key=open_names.count)} comes twice"
            )
        return super().why_pruned(whole) or (
            None if self.fit(whole, self.places) else "the template has no place for it"
        )

    def why_not(self, items: Itemset) -> str | None:
        return f"it does not fill the template {self.template()}"

    def find_rules(self, found: Counts) -> list[Rule]:
        return show_wanted_rules(self, found, splits=list(self.splits(found)))

    def splits(self, found: Counts) -> Iterator[Split]:
        every = (
            Split(without(items, right), right) for items in found for right in combinations(items, len(self.sides[1]))
        )
        return (split for split in every if not self.why_unwanted(split))

    def why_unwanted(self, split: Split) -> str | None:
        sides = zip(split, self.sides, strict=True)
        fits = all(len(items) == len(places) and self.fit(items, places) for items, places in sides)
        return None if fits and not self.why_pruned(split.items) else "only rules that fit the template are wanted"

    def conclusion(self, rules: Sequence[Rule]) -> str:
        return f"The result is {plural(len(rules), 'strong rule')} of the form {self.template()}."

    def work(self) -> dict[str, Any]:
        return {"template": self.template()}


@event
class Pushed(Event):
    level = Level.PHASE
    template: str
    constants: Itemset
    rows: int
    transactions: int

    def narrate(self) -> str:
        if not self.constants:
            return f"The template is {self.template}. It fixes no value, so every row is needed."
        if self.rows in (0, self.transactions):
            holders = "every row" if self.rows else "no row"
            return f"The template is {self.template}. Every such rule has {listing(self.constants)}, as {holders} does."
        return (
            f"The template is {self.template}. Every such rule has {listing(self.constants)}, so the search for "
            f"frequent sets needs just {part_of(self.rows, self.transactions, 'row')}."
        )

    def focus(self) -> Sequence[Hashable]:
        return ()
