"""Where the panels go: left to right in the order they were made, then on to a new shelf, like a slide."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from tutor.render.share import share_out
from tutor.render.view import View

BORDER = 2
LOWEST_BOX = 5
NARROWEST_BOX = 12
NARROW_SCREEN = 60
MOST_GROWTH = 16


class Box(NamedTuple):
    view: View
    x: int
    y: int
    width: int
    height: int


def bottom(boxes: Sequence[Box]) -> int:
    return max((box.y + box.height for box in boxes), default=0)


def arrange(main: Sequence[View], extra: Iterable[View], width: int, height: int, spare_height: int) -> list[Box]:
    """The main panels always show. Extra ones join them, in turn, as long as all still fit in `spare_height`."""
    boxes = _shelves(_in_place(main), width, height)
    if bottom(boxes) > height or (any(box.y for box in boxes) and bottom(boxes) > spare_height):
        return _squeezed(_in_place(main), width, height)
    shown = list(main)
    limit = max(bottom(boxes), spare_height)
    for view in extra:
        trial = _shelves(_in_place([*shown, view]), width, limit)
        is_cut_needlessly = limit < _height(view, view.want + BORDER) <= height
        if bottom(trial) > limit or is_cut_needlessly:
            break
        shown = [*shown, view]
        boxes = trial
    return boxes


def shelved(views: Sequence[View], width: int) -> list[list[View]]:
    """Each panel at the width that it wants, as many to a shelf as fit."""
    rows: list[list[View]] = []
    for view in views:
        if not rows or sum(other.want + BORDER for other in (*rows[-1], view)) > width:
            rows.append([])
        rows[-1].append(view)
    return rows


def _shelves(views: Sequence[View], width: int, tallest: int) -> list[Box]:
    boxes: list[Box] = []
    for row in shelved(views, width):
        least = [min(view.want + BORDER, width) for view in row]
        most = [w + MOST_GROWTH if view.grows else w for view, w in zip(row, least, strict=True)]
        widths = share_out(width, least, most)
        height = min(max(_height(view, w) for view, w in zip(row, widths, strict=True)), tallest)
        top = bottom(boxes)
        boxes += [Box(view, sum(widths[:place]), top, widths[place], height) for place, view in enumerate(row)]
    return boxes


def _squeezed(views: Sequence[View], width: int, height: int) -> list[Box]:
    """One shelf of columns, for panels that cannot all have the width that they want."""
    columns = _stacked(views, width, height)
    columns = columns[-max(width // NARROWEST_BOX, 1) :]
    needs = [_need(column) for column in columns]
    if sum(needs) > width:
        widths = share_out(width, [min(NARROWEST_BOX, width)] * len(columns), needs)
    else:
        wants = [max(view.want for view in column) + BORDER for column in columns]
        limits = [max(view.want + (width if view.grows else 0) for view in column) + BORDER for column in columns]
        widths = share_out(width, share_out(width, needs, wants), limits)
    natural = [[_height(view, w) for view in column] for column, w in zip(columns, widths, strict=True)]
    height = min(height, max(map(sum, natural)))
    boxes = []
    for place, column in enumerate(columns):
        heights = share_out(height, [min(BORDER + 1, h) for h in natural[place]], natural[place])
        heights[-1] += height - sum(heights)
        for level, view in enumerate(column):
            boxes.append(Box(view, sum(widths[:place]), sum(heights[:level]), widths[place], heights[level]))
    return boxes


def _stacked(views: Sequence[View], width: int, height: int) -> list[list[View]]:
    """While the columns are too wide, the two shortest share one. A diagram keeps its full height."""
    columns = [[view] for view in views]
    while sum(map(_need, columns)) > width:
        stackable = [column for column in columns if not column[0].grows or width < NARROW_SCREEN]
        pairs = [(upper, lower) for upper, lower in pairwise(stackable) if len(upper + lower) * LOWEST_BOX <= height]
        if not pairs:
            break
        upper, lower = min(pairs, key=lambda pair: sum(_height(view, width) for view in chain(*pair)))
        columns.remove(lower)
        upper += lower
    return columns


def stretched(boxes: Sequence[Box], height: int) -> list[Box]:
    """The lowest boxes reach down to `height`, so that borders stay put from one scene to the next."""
    end = bottom(boxes)
    return [box._replace(height=max(height, end) - box.y) if box.y + box.height == end else box for box in boxes]


def _need(column: Sequence[View]) -> int:
    return max(view.need for view in column) + BORDER


def _height(view: View, width: int) -> int:
    return view.height(width - BORDER) + BORDER


def _in_place(views: Sequence[View]) -> list[View]:
    return sorted(views, key=lambda view: view.panel.place)
