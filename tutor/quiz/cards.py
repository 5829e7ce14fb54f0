"""A question that stands alone, whether generated or written in a lesson, and the endless supply of them."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import Any, NamedTuple

from tutor.assessment.answers import COLLECTIONS, Difference, how_to_type, require_counts, written
from tutor.assessment.doubts import doubt_about
from tutor.assessment.parsing import parse_answer
from tutor.course.lesson import Concept, Lesson
from tutor.course.library import course, find_lesson, is_lesson_file
from tutor.course.request import Request
from tutor.course.run import Run, record
from tutor.patterns.database import Database
from tutor.quiz.drills import Drill, generate
from tutor.quiz.kinds import KINDS, TOPICS
from tutor.quiz.marking import Verdict, mark
from tutor.quiz.mistakes import MISTAKES
from tutor.quiz.showing import step_showing
from tutor.text.errors import InputError, suggestion
from tutor.trace.asking import Form

LETTERS = "abcdef"
CONCEPT_EVERY = 3
EXAM_PROBLEMS, EXAM_MINUTES = 8, 20


class Outcome(NamedTuple):
    is_right: bool
    text: str
    mistakes: tuple[str, ...] = ()
    verdict: Verdict | None = None


class Card:
    topic: str
    prompt: str
    hint: str
    solution: str
    form = "a letter"
    facts: Sequence[str] = ()
    database: Database | None = None
    options: Sequence[str] = ()

    def judge(self, typed: str) -> Outcome:
        """Raises `InputError` for an answer that cannot be read, which costs nothing."""
        raise NotImplementedError

    def shown(self, outcome: Outcome) -> tuple[Run, int]:
        """A run, and the step of it that shows the answer."""
        raise NotImplementedError

    def given_up(self) -> Outcome:
        return Outcome(False, f"It is {self.solution}.")

    def chosen(self, typed: str) -> int:
        letters = list(LETTERS[: len(self.options)])
        return letters.index(parse_answer(typed, Form.WORD, Database([]), words=letters))


class DrillCard(Card):
    def __init__(self, drill: Drill, chance: random.Random) -> None:
        self.drill, self.topic, self.prompt, self.hint = drill, drill.kind.topic, drill.prompt, drill.kind.hint
        self.database, part, request = drill.request.database, drill.part, drill.request
        self.solution, self.form = (
            written(drill.answer, part.form),
            "yes or no" if part.kind == "useful" else how_to_type(part.form, part.size),
        )
        has_thresholds = part.form in COLLECTIONS and part != ("C", 1)
        thresholds = f"min_sup {request.min_support}" + f", min_conf {request.min_confidence}" * bool(
            request.min_confidence
        )
        self.facts = [thresholds] * has_thresholds + [drill.given] * bool(drill.given)
        if part.kind == "meaning":
            meanings = drill.meanings()
            self.keys = chance.sample(list(meanings), len(meanings))
            self.options, self.solution, self.form = (
                [meanings[key] for key in self.keys],
                LETTERS[self.keys.index(drill.answer)],
                Card.form,
            )

    def judge(self, typed: str) -> Outcome:
        task, part = self.drill.task, self.drill.part
        answer: Any
        if self.options:
            answer = self.keys[self.chosen(typed)]
        else:
            answer = parse_answer(typed, part.form, task.problem.database, part.size, ("yes", "no"))
        if part == ("C", 1) or part.kind in ("tree", "base"):
            require_counts(answer)
        verdict = mark(task, part, answer)
        if verdict.difference and (doubt := doubt_about(typed, answer, verdict.expected, part.form, part.size)):
            raise InputError(doubt)
        if self.options and verdict.difference:
            verdict = verdict._replace(difference=verdict.difference._replace(other=f"It is {self.solution}."))
        if verdict.difference:
            return Outcome(False, verdict.explanation, tuple(mistake.id for mistake in verdict.mistakes), verdict)
        return Outcome(True, f"Right{f', by {verdict.convention}' * bool(verdict.convention)}.", verdict=verdict)

    def shown(self, outcome: Outcome) -> tuple[Run, int]:
        run = record(self.drill.request)
        return run, step_showing(outcome.verdict or Verdict(self.drill.part, Difference(), None), run)


class ConceptCard(Card):
    hint = "Rule out the answers that go against a definition in the lesson's introduction."

    def __init__(self, concept: Concept, lesson: Lesson, chance: random.Random) -> None:
        self.concept, self.lesson, self.topic, self.prompt = (
            concept,
            lesson,
            next(iter(lesson.drills), lesson.id),
            concept.question,
        )
        self.options = chance.sample(list(concept.options), len(concept.options))
        self.solution = LETTERS[self.options.index(next(iter(concept.options)))]

    def judge(self, typed: str) -> Outcome:
        place = self.chosen(typed)
        if LETTERS[place] == self.solution:
            return Outcome(True, f"Right. {self.concept.reason}")
        mistake = self.concept.options[self.options[place]]
        named = f" The mistake: {MISTAKES[mistake].name}." if mistake else ""
        return Outcome(False, f"It is {self.solution}. {self.concept.reason}{named}", (mistake,) * bool(mistake))

    def shown(self, outcome: Outcome) -> tuple[Run, int]:
        run = record(Request.of_lesson(self.lesson))
        return run, len(run.trace)


def concept_cards(lesson: Lesson, seed: int) -> list[ConceptCard]:
    return [ConceptCard(concept, lesson, random.Random(f"{seed} {concept.question}")) for concept in lesson.concepts]


def scope_of(name: str | None) -> tuple[list[str], Lesson | None]:
    """The topics to drill for a lesson, for one topic, or for the whole course."""
    lessons = [lesson.id for lesson in course()]
    if name and (name in lessons or is_lesson_file(name)):
        lesson = find_lesson(name)
        if not lesson.drills and not lesson.concepts:
            raise InputError(f"{name} has no questions and names no drills.")
        return list(lesson.drills), lesson
    if name is not None and name not in TOPICS:
        advice = suggestion(name, [*lessons, *TOPICS])
        raise InputError(f'There is no lesson or topic "{name}".{advice} The topics are {", ".join(TOPICS)}.')
    return [name] if name else TOPICS, None


def cards(
    name: str | None, difficulty: str, seed: int, weights: Callable[[], Mapping[str, float]] = dict
) -> Iterator[Card]:
    """Without end. `weights` says, each time, how much more often than usual each topic or mistake should come."""
    topics, lesson = scope_of(name)
    chance, concepts = random.Random(seed), concept_cards(lesson, seed) if lesson else []
    targets = [mistake for mistake in MISTAKES.values() if KINDS[mistake.drill].topic in topics]
    per_topic = Counter(KINDS[mistake.drill].topic for mistake in targets)
    last = None
    yield from () if targets else concepts
    for number in count(1) if targets else ():
        if concepts and number % CONCEPT_EVERY == 0:
            yield concepts.pop(0)
            continue
        lean, fresh = weights(), [mistake for mistake in targets if mistake is not last] or targets
        odds = [lean.get(m.id, 1) * lean.get(topic := KINDS[m.drill].topic, 1) / per_topic[topic] for m in fresh]
        (last,) = chance.choices(fresh, odds)
        # A yes-or-no question that always has the same answer would teach only that.
        is_trap = last.drill != "useful" or chance.random() < 0.6
        yield DrillCard(generate(last.id, difficulty, chance.getrandbits(48), is_trap=is_trap), chance)


def exam_cards(name: str | None, difficulty: str, seed: int, problems: int = EXAM_PROBLEMS) -> list[Card]:
    """As many different topics as it can have."""
    chance, topics = random.Random(seed), scope_of(name)[0] or TOPICS
    order = chance.sample(topics, len(topics))
    targets = (
        [m.id for m in MISTAKES.values() if KINDS[m.drill].topic == order[n % len(order)]] for n in range(problems)
    )
    return [DrillCard(generate(chance.choice(ids), difficulty, chance.getrandbits(48)), chance) for ids in targets]


class QuizPlan(NamedTuple):
    name: str | None
    difficulty: str = "medium"
    seed: int | None = None
    length: int | None = None
    is_exam: bool = False
    minutes: int = EXAM_MINUTES

    def cards(self, weights: Callable[[], Mapping[str, float]]) -> Iterable[Card]:
        """With a seed they are the same for everyone, so past answers then have no say."""
        seed = random.getrandbits(48) if self.seed is None else self.seed
        if self.is_exam:
            return exam_cards(self.name, self.difficulty, seed, self.length or EXAM_PROBLEMS)
        return islice(cards(self.name, self.difficulty, seed, weights if self.seed is None else dict), self.length)
