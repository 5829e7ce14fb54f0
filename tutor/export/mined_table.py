"""`rule-tutor mine --format table`: results for people to read."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor.mining.results import MinedItemsets, MinedRules
from tutor.patterns.measures import MEASURES
from tutor.render.glyphs import Glyphs
from tutor.render.lines import Span, cells, fit, plain, wrap
from tutor.text.words import braces, percent

NARROWEST_NAMES = 40


def as_table(
    summary: Sequence[str], results: MinedItemsets | MinedRules, measures: Sequence[str], width: int, is_ascii: bool
) -> Iterator[str]:
    """A name that is too long for its column goes on beneath."""
    spell = Glyphs(is_ascii).spell
    for sentence in summary:
        yield from map(plain, wrap([Span(sentence)], width))
    if not results:
        return
    if isinstance(results, MinedRules):
        rows = [["Rule", "count", *(MEASURES[name].title for name in measures)]]
        rows += [[str(rule.split), f"{rule.both:,}", *map(rule.shown, measures)] for rule in results]
    else:
        rows = [["Itemset", "count", "support"]]
        rows += [
            [braces(own.items), f"{own.count:,}", percent(Fraction(own.count, results.tree.data.size))]
            for own in results
        ]
    rows = [list(map(spell, row)) for row in rows]
    first, *others = (max(map(cells, column)) for column in zip(*rows, strict=True))
    first = min(first, max(width - sum(others) - 2 * len(others), NARROWEST_NAMES))
    yield ""
    for name, *figures in rows:
        numbers = "".join(figure.rjust(room + 2) for figure, room in zip(figures, others, strict=True))
        top, *rest = [[Span(name)]] if cells(name) <= first else wrap([Span(name)], first - 2)
        yield (plain(fit(top, first)) + numbers).rstrip()
        yield from (plain(fit([Span("  "), *line], first)).rstrip() for line in rest)
