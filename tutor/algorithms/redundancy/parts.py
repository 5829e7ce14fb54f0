"""What one expects of a rule, and which rules are redundant."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from tutor.algorithms.redundancy import events
from tutor.algorithms.redundancy.algorithm import TOLERANCE, Redundancy
from tutor.algorithms.redundancy.expectation import Expectation, expectations, gap_from
from tutor.algorithms.rules.parts import TWO_DECIMALS
from tutor.assessment.parts import YES_OR_NO, Part, StrongRules
from tutor.assessment.subjects import A_RULE
from tutor.assessment.working import Convention, Fallible, Working
from tutor.patterns.rules import Rule, Split
from tutor.trace.asking import Form

EXPECTATION = "expectation"


@Fallible
def support_expected(work: Working, expected: Expectation) -> Fraction:
    return expected.support


@Fallible
def confidence_expected(work: Working, expected: Expectation) -> Fraction:
    return expected.confidence


@Fallible
def is_as_expected(work: Working, rule: Rule) -> bool:
    """By the student's own expected values. Nothing is near a value of 0."""
    support = work.of(ExpectedSupport(rule.split))
    confidence = work.of(ExpectedConfidence(rule.split))
    return bool(support and confidence) and gap_from(rule, support, confidence) <= work.setting(TOLERANCE)


class _Expected(Part[Split]):
    """Of a strong rule that has one above it. If it has several, any of them will do."""

    form = Form.SHARE
    about = A_RULE

    @classmethod
    def subjects(cls, run: Redundancy) -> Iterable[Split]:
        return run.expected

    @classmethod
    def offered(cls, run: Redundancy) -> Iterable[Split]:
        """A field for each would show which rules are strong."""
        return []

    def expectation(self, work: Working) -> Expectation:
        chosen: Expectation = work.convention.get(EXPECTATION) or work.run.expected[self.subject]
        return chosen

    def conventions(self, work: Working) -> Iterator[Convention]:
        yield {}
        run = work.run
        if self.subject in run.strong:
            for expected in expectations(run.strong[self.subject], run.strong, run.taxonomy):
                yield {EXPECTATION: expected}

    def convention_in_words(self, work: Working) -> str:
        return f"the ancestor rule {self.expectation(work).above.split}"

    def event_subject(self) -> str:
        return str(self.subject)


class ExpectedSupport(_Expected):
    name = "expected"
    wording = "The expected support of {}, from its ancestor rule, as a fraction or a percentage."
    fields_wording = f"What is the expected support of {{}}, from its ancestor rule? {TWO_DECIMALS}"
    shown_by = events.SupportExpected

    def answer(self, run: Redundancy) -> Fraction:
        return run.expected[self.subject].support

    def rework(self, work: Working) -> Fraction:
        return support_expected(work, self.expectation(work))


class ExpectedConfidence(_Expected):
    name = "expected-confidence"
    wording = "The expected confidence of {}, from its ancestor rule."
    fields_wording = f"What is the expected confidence of {{}}, from its ancestor rule? {TWO_DECIMALS}"
    shown_by = events.ConfidenceExpected

    def answer(self, run: Redundancy) -> Fraction:
        return run.expected[self.subject].confidence

    def rework(self, work: Working) -> Fraction:
        return confidence_expected(work, self.expectation(work))


class RedundantRules(Part[None]):
    name = "redundant"
    form = Form.RULES
    wording = "The strong rules that are redundant."
    marks = 3

    def answer(self, run: Redundancy) -> dict[Split, Fraction]:
        return {split: expected.rule.confidence for split, expected in run.redundant.items()}

    def rework(self, work: Working) -> dict[Split, Fraction]:
        rules = (expected.rule for expected in work.run.expected.values())
        return {rule.split: rule.confidence for rule in rules if is_as_expected(work, rule)}


class ReportedRules(StrongRules):
    wording = "Every strong rule that is not redundant, with its confidence."
    fields_wording = "Find every strong rule that is not redundant."
    marks = 3

    def rework(self, work: Working) -> dict[Split, Fraction]:
        redundant = work.of(RedundantRules())
        return {split: rule.confidence for split, rule in work.run.strong.items() if split not in redundant}


class IsRedundant(Part[Split]):
    """Only a drill asks for it."""

    name = "is-redundant"
    form = Form.WORD
    about = A_RULE
    choices = YES_OR_NO
    shown_by = events.Judged

    def rework(self, work: Working) -> str:
        return "yes" if self.subject in work.of(RedundantRules()) else "no"

    def event_subject(self) -> str:
        return str(self.subject)
