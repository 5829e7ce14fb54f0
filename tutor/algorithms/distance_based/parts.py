"""The parts of distance-based mining: the bins, the clusters, a rule's distance, and the rules that hold."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction

from tutor.algorithms.distance_based import events
from tutor.algorithms.distance_based.algorithm import DistanceBased
from tutor.algorithms.shared.range_parts import Ranges
from tutor.assessment.fields import Field, Number
from tutor.assessment.parsing import Entries
from tutor.assessment.parts import Part, StrongRules
from tutor.assessment.subjects import A_NAME, A_RULE
from tutor.assessment.working import Convention, Working
from tutor.patterns.attributes import Predicates, attribute_of
from tutor.patterns.rules import Split
from tutor.trace.asking import Form


class BinCounts(Part[str]):
    name = "bins"
    form = Form.NUMBERS
    about = A_NAME
    wording = "How many values of the first numeric attribute are in each {} bin, from the lowest to the highest."
    shown_by = events.BinsCut

    @classmethod
    def subjects(cls, run: DistanceBased) -> Iterable[str]:
        return run.bins

    def cut(self, run: DistanceBased) -> events.BinsCut:
        return {own.name: own for own in run.trace.events(events.BinsCut)}[self.event_subject()]

    def answer(self, run: DistanceBased) -> tuple[int, ...]:
        return tuple(self.cut(run).counts)

    def rework(self, work: Working) -> tuple[int, ...]:
        if not work.convention:
            return self.answer(work.run)
        width = self.cut(work.run).size
        counts = Counter(value // width for value in work.run.columns[0].known())
        return tuple(counts[number] for number in range(min(counts), max(counts) + 1))

    def conventions(self, work: Working) -> Iterator[Convention]:
        """Slide A35 puts a value on a border in the bin below, and many books put it in the one above."""
        yield {}
        if self.event_subject() == "equi-width":
            yield {"border": "above"}

    def convention_in_words(self, work: Working) -> str:
        return "bins that have their lower end and not their upper" if work.convention else ""

    def event_subject(self) -> str:
        return self.subject.casefold()


class Clusters(Ranges):
    name = "clusters"
    wording = "All the clusters of {}, however few rows they have."
    fields_wording = "Tick all the clusters of {}, however few rows they have."
    shown_by = events.ClustersFound
    marks = 3

    @classmethod
    def subjects(cls, run: DistanceBased) -> Iterable[str]:
        return run.diameters

    def answer(self, run: DistanceBased) -> tuple[str, ...]:
        name = self.column(run).name
        return tuple(own.label for own in run.clusters if own.column.name == name)

    def rework(self, work: Working) -> tuple[str, ...]:
        labels = self.answer(work.run)
        if not work.convention:
            return labels
        name = self.column(work.run).name
        return tuple(label for label in labels if (f"{name}={label}",) in work.run.itemsets)

    def conventions(self, work: Working) -> Iterator[Convention]:
        yield {}
        if not work.is_worded:
            yield {"clusters": "kept"}

    def convention_in_words(self, work: Working) -> str:
        return "listing only the clusters that reach min_sup" if work.convention else ""


class Distance(Part[Split]):
    name = "distance"
    form = Form.RATIO
    about = A_RULE
    wording = "The distance of {}, to two decimals."
    shown_by = events.Measured

    @classmethod
    def subjects(cls, run: DistanceBased) -> Iterable[Split]:
        return run.distances

    @classmethod
    def offered(cls, run: DistanceBased) -> Iterable[Split]:
        """None, since they would show the clusters."""
        return ()

    def answer(self, run: DistanceBased) -> Fraction:
        return run.distances[self.subject]

    def event_subject(self) -> str:
        return str(Predicates(*self.subject))


class NearRules(StrongRules):
    wording = "Every rule that holds. It needs no figure."
    fields_wording = "Find every rule that holds."
    needs_figures = False

    def read(self, text: str, work: Working) -> Entries:
        """A rule's figure may be its distance, and not its confidence."""
        distances = work.run.distances
        entries = []
        for split, figure in super().read(text, work):
            is_distance = figure and split in distances and figure.is_near(distances[split])
            entries.append((split, None if is_distance else figure))
        return entries

    def fields(self, answer: Collection[Split], work: Working) -> list[list[Field]]:
        """Tick boxes would show the clusters."""
        lefts = Counter(attribute_of(split.antecedent[0]) for split in answer)
        return [[Number(f"How many have {name} on the left? ", lefts[name]) for name in work.run.diameters]]
