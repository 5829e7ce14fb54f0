"""Dividing a length among things that compete for it."""

from collections.abc import Sequence


def share_out(room: int, least: Sequence[int], most: Sequence[int]) -> list[int]:
    """Each gets its least, and the rest is dealt out evenly, so that modest wishes are met in full."""
    shares = list(least)
    room -= sum(shares)
    hungry = sorted(range(len(shares)), key=lambda place: most[place] - least[place])
    for served, place in enumerate(hungry):
        extra = max(0, min(most[place] - least[place], room // (len(hungry) - served)))
        shares[place] += extra
        room -= extra
    return shares
