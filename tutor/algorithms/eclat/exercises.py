"""Eclat's parts, mistakes, drills and exam question."""

from collections.abc import Iterable
from itertools import combinations, islice

from tutor.algorithms.apriori.exercises import FrequentLevel
from tutor.assessment.exercises import Drill, ExamQuestion, Exercises, about_an_itemset
from tutor.assessment.mistakes import Mistake
from tutor.assessment.parts import AnyPart, Frequent, Part
from tutor.assessment.subjects import AN_ITEMSET
from tutor.assessment.working import Fallible, Working
from tutor.patterns.itemsets import Counts, Itemset, immediate_subsets, itemset, without
from tutor.toolkit.base import Algorithm
from tutor.trace.asking import Form

MOST_FIELDS = 15
MOST_ITEMS_OFFERED = 8


@Fallible
def intersect(work: Working, left: Itemset, right: Itemset) -> Itemset:
    return itemset(set(left) & set(right))


def _tids_in_data(work: Working, items: Itemset) -> Itemset:
    return itemset(work.database.tids[row] for row in work.database.rows_holding(items))


class TidList(Part[Itemset]):
    name = "tids"
    form = Form.TIDS
    about = AN_ITEMSET
    wording = "The TID list of {}."
    fields_wording = "Tick the TID list of {}."
    in_any_run = True

    @classmethod
    def subjects(cls, run: Algorithm) -> Iterable[Itemset]:
        return run.itemsets

    @classmethod
    def offered(cls, run: Algorithm) -> Iterable[Itemset]:
        """Frequent or not, so that the form does not show which pairs are."""
        items = [items[0] for items in run.itemsets if len(items) == 1][:MOST_ITEMS_OFFERED]
        return islice((some for size in (1, 2, 3) for some in combinations(items, size)), MOST_FIELDS)

    def answer(self, run: Algorithm) -> Itemset:
        return itemset(run.database.tids[row] for row in run.database.rows_holding(self.subject))

    def rework(self, work: Working) -> Itemset:
        """From the student's own lists of its subsets, as far as they gave any."""
        items = self.subject
        known = [part.subject for part in work.given if isinstance(part, TidList) and set(part.subject) < set(items)]
        halves = [subset for subset in immediate_subsets(items) if subset in known]
        if len(halves) > 1:
            return intersect(work, work.of(TidList(halves[0])), work.of(TidList(halves[1])))
        if known:
            subset = max(known, key=len)
            return intersect(work, work.of(TidList(subset)), _tids_in_data(work, without(items, subset)))
        if len(items) > 1:
            return intersect(work, _tids_in_data(work, items[:-1]), _tids_in_data(work, items[:-2] + items[-1:]))
        return _tids_in_data(work, items)

    def supports_in(self, given: Itemset, work: Working) -> Counts:
        return {self.subject: len(given)}


UNITED = Mistake(
    "eclat-union",
    "Eclat with union",
    "The TID lists were united. A transaction must hold both itemsets, so take the TIDs that are on both lists.",
    {intersect: lambda work, left, right: itemset(left + right)},
    [TidList],
)

DRILL = Drill(
    "eclat",
    about_an_itemset(TidList),
    "Which TID list does Eclat get for {}?",
    "Write down each item's list, and keep what they have in common.",
    [UNITED],
    states_thresholds=False,
)


def _exam_parts(work: Working) -> list[AnyPart]:
    """A frequent triple, and the two pairs that it comes from."""
    first, second, third = next(iter(work.of(FrequentLevel(3))), work.database.items[:3])
    return [TidList((first, second)), TidList((first, third)), TidList((first, second, third)), Frequent()]


EXERCISES = Exercises([TidList, Frequent], [DRILL], exam=ExamQuestion("Use Eclat, with TID lists.", _exam_parts))
