"""Finding the steps that have a question, and judging a prediction."""

from bisect import bisect_right

from tutor.data.database import Database
from tutor.quiz.answers import difference
from tutor.quiz.parsing import parse_answer
from tutor.trace.asking import Ask, Form
from tutor.trace.events import Level
from tutor.trace.recorder import Trace


def next_question(trace: Trace, step: int, until: int, answered: set[int]) -> int | None:
    """The first unanswered question after `step`, up to `until` or to the step whose finer steps come next."""
    numbers = trace.numbers(Level.STEP)
    ahead = numbers[bisect_right(numbers, step) : bisect_right(numbers, max(until, trace.after(step, Level.STEP)))]
    return next((number for number in ahead if number not in answered and trace[number].event.ask()), None)


def is_right(typed: str, ask: Ask, database: Database) -> bool:
    """Raises `InputError` for an answer that cannot be read."""
    is_word = ask.form is Form.WORD
    sizes = {len(entry) for entry in ask.answer} if ask.form in (Form.SETS, Form.COUNTED_SETS) else set()
    given = parse_answer(typed, ask.form, database, sizes.pop() if len(sizes) == 1 else 0, ask.also if is_word else ())
    rights = [ask.answer, *(() if is_word else ask.also)]
    return any(not difference(given, right, ask.form, len(database)) for right in rights)


def how_to_answer(ask: Ask) -> str:
    return " or ".join(ask.also) if ask.form is Form.WORD else ask.form.value
