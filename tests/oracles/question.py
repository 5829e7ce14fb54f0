"""A predict question as its oracle sees it: the prompt, the data as given and the panels, but never the event."""

from functools import cached_property

from tests.oracles import definitions, notation

ORACLES = {}


def oracle(*event_names):
    """Names the events whose question a function answers. `folder.Event` tells apart two events of one name."""

    def register(function):
        ORACLES.update(dict.fromkeys(event_names, function))
        return function

    return register


class AnyOf(list):
    """Several answers, each of which is right."""


def right_answers(answer):
    return answer if isinstance(answer, AnyOf) else [answer]


def yes_or_no(is_so):
    return "yes" if is_so else "no"


class Given:
    """What a run was asked to do."""

    def __init__(self, run):
        request = run.request
        self.algorithm, self.facts = request.algorithm, request.facts
        self.settings = {setting.key: setting.default for setting in run.algorithm.settings} | dict(request.settings)
        self.baskets, self.tids = request.database.written, request.database.tids
        self.items = definitions.items_in(self.baskets)
        self.min_share = definitions.min_share(request.min_support, len(self.baskets))
        self.min_count = definitions.min_count(request.min_support, len(self.baskets))
        self.min_confidence = definitions.share_of(request.min_confidence or "0")

    @cached_property
    def frequent(self):
        return definitions.frequent_itemsets(self.baskets, self.min_count)

    def count(self, items):
        return definitions.count(self.baskets, items)


class Question:
    def __init__(self, given, trace, step, ask):
        self.given, self.trace, self.step = given, trace, step
        self.prompt, self.hint, self.focus = ask.prompt, ask.hint, ask.focus
        self.scene = trace[step].scene

    @property
    def itemset(self):
        (items,) = notation.sets_in(self.prompt)
        return items

    @property
    def rule(self):
        (rule,) = notation.rules_in(self.prompt)
        return rule

    @property
    def row(self):
        """The number of the transaction that the prompt names."""
        return self.given.tids.index(self.named(self.given.tids))

    @property
    def basket(self):
        return frozenset(self.given.baskets[self.row])

    def named(self, names):
        return notation.the_one_named(names, self.prompt)

    def panel(self, title_start):
        return next(panel for panel in self.scene.main if panel.title.startswith(title_start))

    def rows_before(self, table):
        """As the student sees them, before the step."""
        rows = (table.row_at(key, self.step - 1) for key in table)
        return [row for row in rows if row]

    def live_itemsets(self, table):
        """Those that are neither ruled out nor finished with."""
        return [frozenset(row.key) for row in self.rows_before(table) if row.mark is None]
