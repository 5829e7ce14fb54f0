"""AIS's parts, mistakes, drills and exam question."""

from collections.abc import Iterator

from tutor.algorithms.apriori.exercises import STOPPED_EARLY, Candidates, FrequentLevel, candidates_counted
from tutor.assessment.exercises import ExamQuestion, Exercises
from tutor.assessment.working import Convention, Working
from tutor.patterns.itemsets import Counts, name_order


class Extensions(Candidates):
    def rework(self, work: Working) -> Counts:
        """Each set with each later frequent item that some transaction has beside it."""
        if self.subject == 1:
            return super().rework(work)
        level = work.of(FrequentLevel(self.subject - 1))
        work.expect(len(level))
        singles = [items[0] for items in work.of(FrequentLevel(1)) if len(items) == 1]
        longer = ((*items, item) for items in level for item in singles if name_order(item) > name_order(items[-1]))
        return {items: work.support(items) for items in longer if work.database.count(items)}

    def conventions(self, work: Working) -> Iterator[Convention]:
        """There is no join, and so no choice of one."""
        yield {}

    def convention_in_words(self, work: Working) -> str:
        return ""


EXERCISES = Exercises(
    [Extensions, FrequentLevel], mistakes=[STOPPED_EARLY], exam=ExamQuestion(candidates=candidates_counted)
)
