"""`rule-tutor compare`: costs as text or JSON."""

import json
from collections.abc import Iterator, Sequence

from tutor.algorithms.comparison import Costs, agree, agreement, costs_note
from tutor.export.text import as_text, wrapped
from tutor.render.bars import bars_of
from tutor.render.glyphs import Glyphs
from tutor.toolkit.base import Problem
from tutor.trace.costs import MEASURES


def comparison_as_text(everyone: Sequence[Costs], glyphs: Glyphs, width: int) -> Iterator[str]:
    lines = wrapped(agreement(everyone), width, glyphs)
    for measure, meaning in MEASURES.items():
        lines += [[], *wrapped(f"{measure.capitalize()}: {meaning}", width, glyphs), *bars_of(measure, everyone, width)]
    notes = list(filter(None, (costs_note(costs.algorithm) for costs in everyone)))
    if notes:
        lines.append([])
    for note in notes:
        lines += wrapped(note, width, glyphs)
    return as_text(lines, glyphs)


def comparison_as_json(everyone: Sequence[Costs], problem: Problem) -> str:
    algorithms = [
        {"id": name, "itemsets": len(itemsets), **{measure.replace(" ", "_"): n for measure, n in amounts.items()}}
        for name, amounts, itemsets in everyone
    ]
    shared = {"transactions": len(problem.database), "min_count": problem.min_count, "agree": agree(everyone)}
    return json.dumps(shared | {"algorithms": algorithms})
