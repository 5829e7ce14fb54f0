"""Count Distribution's parts, mistakes, drills and exam question."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from random import Random

from tutor.algorithms.apriori.events import JoinEnded
from tutor.algorithms.apriori.exercises import AS_TAUGHT, LEVEL_MISTAKES, Candidates, FrequentLevel
from tutor.algorithms.count_distribution import events
from tutor.algorithms.count_distribution.algorithm import CountDistribution
from tutor.algorithms.shared.passes import AtSite, PassPart, SitePart, sites_in_words, step_after, with_sites
from tutor.assessment.answers import Difference
from tutor.assessment.exercises import ON_THRESHOLD, Drill, ExamQuestion, Exercises, Trap
from tutor.assessment.fields import Field, Number
from tutor.assessment.mistakes import Mistake
from tutor.assessment.parts import StepsAbout
from tutor.assessment.working import Convention, Fallible, Working, min_count
from tutor.patterns.itemsets import Counts, Itemset
from tutor.text.words import braces
from tutor.toolkit.network import rows_of_sites
from tutor.trace.asking import Form
from tutor.trace.recorder import Trace

WITHOUT_ZEROS = "without zeros"
"""A convention: whether a site's list leaves out the candidates that it never meets."""

# Parts


@Fallible
def messages_in_a_pass(work: Working, sites: int) -> int:
    return sites * (sites - 1)


class SiteCounts(SitePart):
    name = "counts"
    wording = "The candidates of {0.k} items, each with its count at site {0.site}."
    fields_wording = "Give the counts that site {0.site} sends in pass {0.k}. Give 0 for a set that is no candidate."
    needs_figures = True

    def answer(self, run: CountDistribution) -> Counts:
        return self.counted_in(run) or {}

    def rework(self, work: Working) -> Counts:
        data = self.site_data(work)
        counts = {items: data.count(items) for items in work.of(Candidates(self.subject.k))}
        if work.convention.get(WITHOUT_ZEROS):
            return {items: count for items, count in counts.items() if count}
        return counts

    def conventions(self, work: Working) -> Iterator[Convention]:
        for convention in Candidates(self.subject.k).conventions(work):
            yield convention
            yield {**convention, WITHOUT_ZEROS: True}

    def fields(self, answer: Counts, work: Working) -> list[list[Field]]:
        sets = combinations(work.database.items, self.subject.k)
        return [[Number(f"{braces(items)}: ", answer.get(items, 0)) for items in sets]]

    def step_showing(self, trace: Trace, wrong: Difference, story: StepsAbout) -> int | None:
        join = trace.find(JoinEnded.__name__, f"C{self.subject.k}")
        return step_after(trace, join, events.SiteCounted, f"site {self.subject.site}")


class Sent(PassPart):
    name = "sent"
    form = Form.COUNT
    wording = "How many counts all the sites together send in pass {}."
    shown_by = events.CountsAddedUp

    @classmethod
    def subjects(cls, run: CountDistribution) -> Iterable[int]:
        return run.levels.scanned()

    def answer(self, run: CountDistribution) -> int:
        return sum(own.counts for own in run.trace.events(events.CountsSent) if own.k == self.subject)

    def rework(self, work: Working) -> int:
        return messages_in_a_pass(work, len(rows_of_sites(work.problem))) * len(work.of(Candidates(self.subject)))

    def conventions(self, work: Working) -> Iterable[Convention]:
        return Candidates(self.subject).conventions(work)

    def event_subject(self) -> str:
        return f"pass {self.subject}"


class SummedLevel(FrequentLevel):
    def also_follows(self, work: Working) -> Iterator[Counts]:
        """From the sums of the student's own counts at the sites."""
        sums: Counter[Itemset] = Counter()
        for site in range(1, len(rows_of_sites(work.problem)) + 1):
            sums.update(work.of(SiteCounts(AtSite(self.subject, site))))
        yield {items: count for items, count in sums.items() if count >= work.threshold}


# Mistakes


def _locally_frequent(work: Working, part: SiteCounts) -> Counts:
    threshold = min_count(work, part.rows(work))
    return {items: count for items, count in part.rework(work).items() if count >= threshold}


RARE_NOT_SENT = Mistake(
    "rare-not-sent",
    "locally rare candidates dropped",
    "A site sends its count of every candidate. One that is rare there may be common at the other sites.",
    {SiteCounts: _locally_frequent},
)
SENT_ONCE = Mistake(
    "sent-once",
    "each site's counts sent only once",
    "Each of the P sites sends its counts to each of the P − 1 others, so there are P × (P − 1) messages.",
    {messages_in_a_pass: lambda work, sites: sites},
    [Sent],
)

# Drills and the exam


def _pairs_at_a_site(work: Working, chance: Random) -> SiteCounts:
    return SiteCounts(AtSite(2, chance.randint(1, len(rows_of_sites(work.problem)))))


DRILLS = (
    Drill(
        "count-distribution",
        _pairs_at_a_site,
        "In Count Distribution, which counts does site {0.site} send in pass 2?",
        "Find L1 in all the transactions. Count each pair of its items in this site's own.",
        [RARE_NOT_SENT],
        with_sites(2),
        facts=lambda work, part: sites_in_words(work),
        needs_counts=True,
    ),
    Drill(
        "count-distribution",
        Sent(2),
        "In Count Distribution, how many counts do the sites send in pass 2, in all?",
        "Find the size of C2. Each site sends a count of each candidate to each other site.",
        [SENT_ONCE],
        with_sites(3),
        facts=lambda work, part: sites_in_words(work),
    ),
)

_AT_FIRST_SITE = SiteCounts(AtSite(2, 1))
RARE_AT_A_SITE = Trap(
    "rare-at-a-site",
    "a frequent pair that is in no transaction of site 1",
    lambda work: not all(work.of(_AT_FIRST_SITE)[pair] for pair in work.of(FrequentLevel(2))),
)
EXAM = ExamQuestion(
    lambda work: (
        f"Use Count Distribution. {sites_in_words(work)} "
        "C1 has every item. In each pass, every site sends its count of each candidate to each other site."
    ),
    [Sent(1), FrequentLevel(1), _AT_FIRST_SITE, SiteCounts(AtSite(2, 2)), Sent(2), FrequentLevel(2)],
    [RARE_AT_A_SITE, ON_THRESHOLD],
    AS_TAUGHT | with_sites(3),
)

EXERCISES = Exercises([Candidates, SiteCounts, Sent, SummedLevel], DRILLS, LEVEL_MISTAKES, EXAM)
