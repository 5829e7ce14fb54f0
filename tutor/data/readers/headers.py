"""Finds where the data starts: below a title, below a header, or at once."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from tutor.data.readers.grid import Cells, Grid, line_span
from tutor.data.readers.layouts import attributes, one_hot, vertical
from tutor.data.readers.options import Alternative, AmbiguousError, Options
from tutor.data.readers.reshaping import MOST_ROWS_AROUND
from tutor.data.readers.table import Table
from tutor.data.readers.vocabulary import DATE, IDS, NUMBER, Role, all_match, code_stem, numbered_columns, role_of

_SHORT = re.compile(r"\w{1,2}|\w?\d+")


def find_table(grid: Grid, options: Options) -> Table:
    finder = _Finder(grid, options)
    header = None if options.header == "no" else finder.header_row()
    title_rows = finder.title_rows() if header is None else header
    if header is None and (options.header == "yes" or (options.header is None and options.layout == "attributes")):
        header = title_rows
    if title_rows:
        grid.notes.append(f"title on {line_span(grid.lines[:title_rows])} skipped")
    if header is None:
        return Table(grid, options, [], title_rows)
    if "header" not in grid.implied:
        grid.notes.append(f"header on line {grid.lines[header]}")
    return finder.headed_by(header)


def _is_phrase(row: Cells) -> bool:
    """One cell of several words, or a sentence that its commas have cut into cells."""
    return (
        bool(re.search(r"[\s\d:]", row[0]))
        if len(row) == 1
        else sum(text.count(" ") >= 3 for text in row) > 0 and row[-1][-1] in ".?:"
    )


class _Finder:
    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid = grid
        self.options = options
        self.rows = grid.rows
        self.counts: Counter[str] = Counter()
        for text, count in grid.cell_counts.items():
            self.counts[text.casefold()] += count

    def headed_by(self, place: int) -> Table:
        header, body = self.rows[place], self.rows[place + 1 : place + 50]
        # R's write.table leaves out the name of its first column, the row labels.
        is_short = len(header) > 1 and all(len(row) == len(header) + 1 for row in body)
        if is_short and role_of(header[0]) is Role.OTHER and code_stem([row[0] for row in body]) is not None:
            header = ["", *header]
        return Table(self.grid, self.options, header, place + 1)

    def header_row(self) -> int | None:
        if self.grid.implied.get("header") == "yes":
            return 0
        places = [0]
        while (
            self.options.skip_lines is None
            and len(places) < min(len(self.rows), MOST_ROWS_AROUND)
            and self._may_be_title(places[-1])
        ):
            places.append(len(places))
        named = [place for place in places if self._has_column_names(self.rows[place])]
        if named and len(self.rows[named[-1]]) > 1:
            # A merged cell "Items" may span a second row of header, which names them.
            below = named[-1] + 1
            is_second = below + 1 < len(self.rows) and not self.rows[below][0] and one_hot.fits(self.headed_by(below))
            return below if is_second else named[-1]
        shaped = (place for place in places if len(self.rows[place]) > 1 and self._heads_its_columns(place))
        return next(shaped, named[-1] if named else None)

    def _is_new(self, cells: Sequence[str]) -> bool:
        """Whether these cells occur nowhere else, as items nearly always do."""
        own = Counter(text.casefold() for text in cells if text)
        return all(self.counts[text] == count for text, count in own.items())

    def _may_be_title(self, place: int) -> bool:
        cells = [text for text in self.rows[place] if text]
        words = [text for text in cells if not _SHORT.fullmatch(text)]
        return (
            bool(words)
            and self._is_new(words)
            and (len(cells) <= 2 or self.grid.separator == " " or self._has_gap(place))
        )

    def _has_gap(self, place: int) -> bool:
        lines = self.grid.lines
        return place + 1 < len(self.rows) and lines[place + 1] > lines[place] + 1

    def _has_column_names(self, row: Cells) -> bool:
        numbered = numbered_columns(row)
        if numbered and len(row) >= max(map(len, self.rows)):
            return self._are_column_numbers(row, numbered[0]) if row[numbered[0]].isdecimal() else self._is_new(row)
        roles = [role_of(text) for text in row]
        known = [
            text
            for text, role in zip(row, roles, strict=True)
            if role is not Role.OTHER and (len(text) > 2 or text.casefold() == "id")
        ]
        if not known or not self._is_new(known):
            return False
        has_items, has_ids = bool({Role.ITEM, Role.ITEM_CODE} & set(roles)), bool(IDS & set(roles))
        if (
            self.grid.separator == " "
            and role_of(" ".join(row)) is Role.OTHER
            and Role.OTHER in roles[:2]
            and self._has_gap(self.rows.index(row))
        ):
            return False  # a title such as "Transactions of week 4"
        return (has_items and has_ids) or roles[0] in IDS or (has_items and Role.OTHER not in roles)

    def _are_column_numbers(self, row: Cells, start: int) -> bool:
        """`0,1,2` is what pandas writes above baskets, and also a basket."""
        others = [text for text in self.counts if text and text not in row]
        if not all_match(NUMBER, row[start:]) or any(role_of(text) is Role.OTHER for text in row[:start]):
            return False
        if start or not all_match(NUMBER, others):
            return bool(others) and (self._is_new(row) or (start > 0 and role_of(row[0]) in IDS))
        if self.grid.is_padded and row[0] == "0" and self.options.header is None:
            raise AmbiguousError(
                f"Is {','.join(row[:4])} at the top a header or a basket?",
                Alternative("a header", {"header": "yes"}),
                Alternative("a basket", {"header": "no"}),
            )
        return False

    def _heads_its_columns(self, place: int) -> bool:
        table = self.headed_by(place)
        if not table.rows:
            return False
        if one_hot.fits(table) or vertical.runs_down_the_columns(table):
            return True
        words = [text for text in table.header if text and not NUMBER.fullmatch(text)]
        if 2 * len(words) <= len(table.header) or not self._is_new(words) or len(table.rows) < 2:
            return False
        for column, name in enumerate(table.header[:40]):
            cells = table.values(column)
            is_filled = all(len(row) > column for row in table.rows)
            is_coded = (
                all_match(NUMBER, cells) or all_match(DATE, cells) or (column == 0 and code_stem(cells) is not None)
            )
            if (
                is_filled
                and is_coded
                and not re.search(r"\d", name)
                and not _SHORT.fullmatch(name if len(name) == 1 else "...")
            ):
                return True
        return self.options.layout is None and attributes.has_header(table)

    def title_rows(self) -> int:
        """With no header to end it, a title shows by a blank line below it, or by being unlike the rows."""
        if self.options.skip_lines is not None or ("id_column" in self.grid.implied and not self.grid.separator):
            return 0
        most = 0
        while most < min(len(self.rows) - 2, MOST_ROWS_AROUND) and self._may_be_title(most):
            most += 1
        for count in range(most, 0, -1):
            title, body = self.rows[:count], self.rows[count:]
            is_above_ids = (
                code_stem([row[0] for row in body]) is not None and code_stem([title[-1][0], body[0][0]]) is None
            )
            is_one_phrase = all(len(row) == 1 or self.grid.separator == " " for row in title)
            if is_above_ids and (is_one_phrase or self._has_gap(count - 1)):
                return count
            is_prose = all(_is_phrase(row) for row in title)
            is_set_apart = self._has_gap(count - 1) and not all(
                map(self._has_gap, range(count, min(count + 3, len(self.rows) - 1)))
            )
            most_words = max(len(text.split()) for text in set(chain.from_iterable(body)))
            texts = [" ".join(row) for row in title]
            is_wordy = all(
                len(t.split()) > most_words + (1 if re.search(r"\d", t) else 2) or t[-1] == ":" for t in texts
            )
            if is_prose and (is_set_apart or is_wordy):
                return count
            is_above_letters = self.grid.separator == " " and all(
                _SHORT.fullmatch(text) for row in body for text in row
            )
            if is_above_letters and (is_set_apart or all(" " in text for text in texts)):
                return count
            if is_set_apart and self._is_new(list(chain.from_iterable(title))) and sum(map(len, title)) > 2:
                raise AmbiguousError(
                    f"Is {line_span(self.grid.lines[:count])} a title?",
                    Alternative("a title", {"skip_lines": self.grid.lines[count - 1]}),
                    Alternative("data", {"skip_lines": 0}),
                )
        return 0
