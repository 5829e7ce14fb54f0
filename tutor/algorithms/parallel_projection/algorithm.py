"""Parallel projection (Han, Pei, Yin and Mao, 2004), as on slide B27: a row goes to all its databases at once."""

from collections.abc import Iterable

from tutor.toolkit.projection import Path, Projection
from tutor.trace.pseudocode import Pseudocode


class ParallelProjection(Projection):
    title = "Parallel projection"
    code = Pseudocode(
        title,
        """
        count   | scan D: count each item
        order   | keep the frequent, rarest first
        sort    | scan D again: sort it;  mine(D)
        project | mine: give each item of a row what follows it
        open    |   for each item: count in its database
        keep    |     keep those that reach min_sup
        done    |     mine(its database)
        """,
    )

    def places(self, path: Path) -> Iterable[int]:
        return range(len(path) - 1)
