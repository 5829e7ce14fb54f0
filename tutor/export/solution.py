"""`rule-tutor solve`: the worked solution. Each panel appears once, finished, in the phase that finished it."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tutor.course.events import Finished
from tutor.course.heading import heading_of
from tutor.course.run import Run
from tutor.export.document import Block, Document, Heading, Shelf, Text
from tutor.export.text import as_text, note_text, wrapped
from tutor.render.glyphs import Glyphs
from tutor.render.lines import Line
from tutor.render.paper import printed
from tutor.render.prose import sentence
from tutor.render.stage import view_of
from tutor.text.words import listing
from tutor.trace.events import Level
from tutor.trace.frame import Frame
from tutor.trace.panels import Panel, Prose
from tutor.trace.recorder import Trace


class SolutionSection(NamedTuple):
    """The phases up to one that finishes a panel."""

    last_step: int
    sentences: list[str]
    panels: list[Panel]
    errata: list[str]


def sections(trace: Trace) -> Iterator[SolutionSection]:
    finished: dict[Panel, int] = {}
    for number, step in enumerate(trace.steps, 1):
        if number == 1 or step.scene is not trace[number - 1].scene:
            panels = step.scene.main
            if isinstance(step.event, Finished):
                panels += step.scene.earlier
            for panel in panels:
                if panel not in finished and panel.in_solution:
                    finished[panel] = max(number, panel.last_write(len(trace)))
    by_phase: dict[int, list[Panel]] = {}
    for panel, number in finished.items():
        by_phase.setdefault(trace.phase_index(number), []).append(panel)

    sentences = []
    errata = []
    for number, (event, scene, _) in enumerate(trace.steps, 1):
        if (event.level is Level.PHASE or event.in_solution) and not any(isinstance(p, Prose) for p in scene.main):
            sentences.append(event.narrate())
        errata += [
            f"{event.subject()} {note_text(note)}".strip() for note in trace.notes.get(number, ()) if note.is_erratum
        ]
        phase = trace.phase_index(number)
        if phase in by_phase and (number == len(trace) or trace.phase_index(number + 1) != phase):
            yield SolutionSection(number, sentences, sorted(by_phase[phase], key=lambda panel: panel.place), errata)
            sentences = []
            errata = []


def solution_as_text(run: Run, glyphs: Glyphs, width: int) -> Iterator[str]:
    return as_text(_solution_lines(run, glyphs, width), glyphs)


def _solution_lines(run: Run, glyphs: Glyphs, width: int) -> Iterator[Line]:
    yield from wrapped(f"{run.title} · {run.request.source}", width, glyphs)
    for section in sections(run.trace):
        yield []
        for text in section.sentences:
            yield from wrapped(text, width, glyphs)
        frame = Frame(run.trace, section.last_step, quiet=True)
        yield from printed(section.panels, frame, glyphs, width)
        for text in section.errata:
            yield from wrapped(text, width, glyphs)


def solution_as_document(run: Run, *, can_draw: bool) -> Document:
    heading = heading_of(run)
    subtitle = f"Worked solution · {heading.sources[0]} · {heading.thresholds[0]}"
    return Document(run.title, subtitle, list(solution_blocks(run, 2, can_draw=can_draw)))


def solution_blocks(run: Run, level: int, *, can_draw: bool, given: int = 0) -> Iterator[Block]:
    """The first `given` sections are left out."""
    from tutor.export.figures import figure_of  # a solution in plain text need not wait for the drawing code

    trace = run.trace
    for number, section in enumerate(islice(sections(trace), given, None), 1):
        frame = Frame(trace, section.last_step, quiet=True)
        phase = trace.phases[trace.phase_index(section.last_step)].name
        titles = listing(section.panels, lambda panel: panel.title, room=70)
        yield Heading(f"{number}. {f'The itemsets with {phase}' if frame.scene.crumbs else titles}", level)
        yield from (Text(sentence(text)) for text in section.sentences)
        views = (view_of(panel, Glyphs()) for panel in section.panels)
        yield Shelf([figure_of(view, frame, is_whole=True, can_draw=can_draw) for view in views])
        yield from (Text(sentence(text), role="erratum") for text in section.errata)


def solution_as_json(run: Run) -> str:
    confidence = run.problem.min_confidence
    return json.dumps(
        {
            "algorithm": run.request.algorithm,
            "transactions": len(run.problem.database),
            "min_count": run.problem.min_count,
            "min_confidence": None if confidence is None else float(confidence),
            "itemsets": [{"items": items, "count": count} for items, count in run.itemsets.items()],
            "rules": [
                {
                    "antecedent": rule.split.antecedent,
                    "consequent": rule.split.consequent,
                    "count": rule.both,
                    "support": float(rule.support),
                    "confidence": float(rule.confidence),
                    "lift": float(rule.lift),
                }
                for rule in run.rules
            ],
            "work": run.algorithm.work(),
        },
        ensure_ascii=False,
    )
