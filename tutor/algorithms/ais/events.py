"""What a scan of AIS does, in words."""

from collections.abc import Hashable, Sequence

from tutor.patterns.itemsets import Itemset
from tutor.text.words import braces, listing, plural
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Event, Level, event


@event
class PassBegun(Event):
    k: int

    def narrate(self) -> str:
        return (
            f"Scan {self.k} begins with no candidates. "
            f"There is no join: C{self.k} is made from the transactions themselves."
        )

    def subject(self) -> str:
        return f"scan {self.k}"


@event
class Extended(Event):
    row: int
    tid: str
    held: Sequence[Itemset]
    made: Sequence[Itemset]
    new: int
    rows: int

    def ask(self) -> Ask | None:
        if self.rows > 1:
            return None
        hint = "Take each frequent set that it holds, and add one of its frequent items that comes later by name."
        prompt = f"Which candidates does transaction {self.tid} give?"
        return Ask(prompt, Form.SETS, dict.fromkeys(self.made), hint, [self.row])

    def narrate(self) -> str:
        if self.rows > 1:
            return f"The scan is long, so this step takes {self.rows:,} transactions at once, up to {self.tid}."
        if not self.held:
            return f"Transaction {self.tid} holds none of the frequent sets, so it gives nothing."
        opening = f"Transaction {self.tid} holds {listing(self.held, braces, room=50)}."
        if not self.made:
            return f"{opening} It has no later frequent item to add."
        counts = "A new set starts at 1, and a known one gains 1" if self.new else "Each is known, and gains 1"
        if len(self.made) == 1:
            counts = "It is new, and starts at 1" if self.new else "Its count gains 1"
        return f"{opening} Adding a later item gives {listing(self.made, braces, room=60)}. {counts}."

    def itemsets(self) -> Sequence[Itemset]:
        return self.made if self.rows == 1 else ()

    def focus(self) -> Sequence[Hashable]:
        return self.row, *self.made, *self.held

    def subject(self) -> str:
        return self.tid


@event
class PassEnded(Event):
    level = Level.PHASE
    k: int
    candidates: int

    def narrate(self) -> str:
        if not self.candidates:
            return f"Scan {self.k} gave no candidate, so the search stops. It took a whole scan to learn that."
        return (
            f"Scan {self.k} made and counted {plural(self.candidates, 'candidate')}. "
            "Each is in at least one transaction."
        )

    def subject(self) -> str:
        return f"scan {self.k}"
