"""`rule-tutor compare`: costs as text or JSON."""

import json
from collections.abc import Iterator, Sequence

from tutor.algorithms.base import Problem
from tutor.algorithms.comparison import Costs, agree, agreement
from tutor.export.text import as_text, wrapped
from tutor.render.bars import bars_by_measure
from tutor.render.glyphs import Glyphs


def comparison_as_text(everyone: Sequence[Costs], glyphs: Glyphs, width: int) -> Iterator[str]:
    return as_text([*wrapped(agreement(everyone), width, glyphs), *bars_by_measure(everyone, width)], glyphs)


def comparison_as_json(everyone: Sequence[Costs], problem: Problem) -> str:
    algorithms = [
        {"id": name, "itemsets": len(itemsets), **{measure.replace(" ", "_"): n for measure, n in amounts.items()}}
        for name, amounts, itemsets in everyone
    ]
    shared = {"transactions": len(problem.database), "min_count": problem.min_count, "agree": agree(everyone)}
    return json.dumps(shared | {"algorithms": algorithms})
