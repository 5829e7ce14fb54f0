"""One set of rules as a table, a rule graph, a plane graph and a scatter plot, as on slides B28 to B30."""

from collections.abc import Hashable, Sequence

from tutor.patterns.itemsets import Counts
from tutor.patterns.rules import Rule, Split
from tutor.text.words import braces, listing, plural
from tutor.toolkit.base import Algorithm
from tutor.toolkit.rule_generation import CONFIDENCE, LIFT, RULE, SUPPORT
from tutor.toolkit.unrecorded import frequent_itemsets
from tutor.toolkit.wanted_rules import strong_rules
from tutor.trace.asking import Ask, Form
from tutor.trace.diagrams import RulePicture
from tutor.trace.events import Event, Level, event
from tutor.trace.panels import Panel
from tutor.trace.pseudocode import Pseudocode
from tutor.trace.table import Column, Table

RULES_READ = 2
TITLES = {
    "table": "Rules, the highest lift first",
    "graph": "Rule graph",
    "plane": "Plane graph",
    "scatter": "Scatter plot",
}
HOW_TO_READ = {
    "table": "A table has a row for each rule, with its exact figures. This one has {}.",
    "graph": "In a rule graph, arrows join items. It shows as many of the {} as fit.",
    "plane": "A plane graph has left sides down and right sides across. Each filled cell is one of the {}.",
    "scatter": "A scatter plot puts all {} by support and confidence, and leaves out their names.",
}


class VisualizingRules(Algorithm):
    title = "Visualizing rules"
    finds_all = False
    code = Pseudocode(
        "Showing rules",
        """
        table   | list the rules, the highest lift first
        graph   | join the items of the first few by arrows
        plane   | set their left sides against their right
        scatter | plot them all by support and confidence
        """,
    )
    needs_confidence = True
    costs = ()

    def run(self) -> Counts:
        return frequent_itemsets(self.database, self.min_count, self.trace)

    def find_rules(self, found: Counts) -> list[Rule]:
        rules = strong_rules(self, found)
        rules.sort(key=lambda rule: (-rule.lift, -rule.both))
        for kind, title in TITLES.items() if rules else ():
            self.trace.phase(kind)
            self.trace.close()
            self.trace.show(
                self.table(title, rules) if kind == "table" else RulePicture(self.trace, title, kind, rules)
            )
            self.trace.step(kind, ViewShown(kind, len(rules)))
            for rule in dict.fromkeys(extremes(rules) if kind == "scatter" else rules[:RULES_READ]):
                self.trace.step(kind, RuleRead(kind, rule))
        return rules

    def table(self, title: str, rules: Sequence[Rule]) -> Panel:
        table: Table[Split, Rule] = Table(self.trace, title, RULE, SUPPORT, CONFIDENCE, LIFT)
        table.fill({rule.split: rule for rule in rules})
        return table

    def rule_columns(self) -> Sequence[Column]:
        return (LIFT,)


def extremes(rules: Sequence[Rule]) -> list[Rule]:
    """The commonest, and the most confident."""
    return [max(rules, key=lambda rule: rule.both), max(rules, key=lambda rule: rule.confidence)]


@event
class ViewShown(Event):
    level = Level.PHASE
    view: str
    rules: int

    def narrate(self) -> str:
        return HOW_TO_READ[self.view].format(plural(self.rules, "rule"))

    def subject(self) -> str:
        return self.view


@event
class RuleRead(Event):
    view: str
    rule: Rule

    def ask(self) -> Ask | None:
        prompt = f"What is the confidence of {self.rule.split}?"
        hint = "Find its left side among the rows, and its right side among the columns."
        return Ask(prompt, Form.SHARE, self.rule.confidence, hint) if self.view == "plane" else None

    def narrate(self) -> str:
        rule, (left, right) = self.rule, self.rule.split
        support, confidence, lift = map(rule.shown, ("support", "confidence", "lift"))
        return {
            "table": f"{rule.split} has the support {support}, the confidence {confidence} and the lift {lift}.",
            "graph": f"This arrow starts at {listing(left)} and points at {listing(right)}: {rule.split}.",
            "plane": f"Row {braces(left)}, column {braces(right)}: confidence {confidence}, support {support}.",
            "scatter": f"This point is {rule.split}, with the support {support} and the confidence {confidence}.",
        }[self.view]

    def focus(self) -> Sequence[Hashable]:
        return (self.rule.split,)

    def judged(self) -> Hashable:
        return self.rule.split

    def subject(self) -> str:
        return self.view
