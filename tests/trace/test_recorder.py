import pytest

from tutor.trace import recorder
from tutor.trace.events import Event, Level
from tutor.trace.frame import Frame
from tutor.trace.recorder import TooLargeError, Trace
from tutor.trace.table import Table


class Fine(Event):
    level = Level.FINE


def test_a_step_takes_in_the_changes_of_the_fine_steps_before_it():
    trace = Trace()
    table = Table(trace, "T")
    for key, event in zip("abcd", [Event(), Fine(), Fine(), Event()], strict=True):
        table[key] = 1
        trace.step(None, event)
    assert Frame(trace, 3).changed(table) == ["c"]
    assert Frame(trace, 4).changed(table) == ["b", "c", "d"]
    assert (trace.after(1, Level.STEP), trace.before(4, Level.STEP), trace.after(4, Level.STEP)) == (4, 1, 4)


def test_panels_shown_in_a_scope_end_with_it():
    trace = Trace()
    outer, inner, later = (Table(trace, title) for title in "abc")
    trace.show(outer)
    with trace.scope("x"):
        trace.show(inner)
        trace.step(None, Event())
    trace.show(later)
    trace.step(None, Event())
    assert [(step.scene.earlier, step.scene.crumbs) for step in trace.steps] == [((outer,), ("x",)), ((outer,), ())]


@pytest.mark.parametrize("rows", [0, 5, 2_000, 2_001, 100_003])
def test_blocks_cover_each_row_once(rows):
    blocks = list(Trace().blocks(rows))
    assert [row for block in blocks for row in block] == list(range(rows))
    assert len(blocks) <= min(rows, 2_020)


def test_work_that_makes_no_steps_is_limited_too():
    with pytest.raises(TooLargeError, match="operations"):
        Trace().spend(recorder.WORK_LIMIT + 1)
