"""Lists of lists, as in Python, R, JSON or set notation. They are parsed here and never evaluated."""

import re
from dataclasses import dataclass, field

from tutor.data.errors import InputError
from tutor.data.readers.grid import Grid
from tutor.data.readers.vocabulary import IDS, Role, role_of

_OPENING = r"""(?:[\w.]+\()??(?=(?:list)?[\[{(]\s*(?:c?[\[{(]|["']?[^\n"',:]+["']?\s*:\s*[\[{("']))"""
_START = re.compile(rf"\s*(?:\#.*\n\s*)*{_OPENING}")
_ASSIGNED = re.compile(rf"^[\w.]+ *(?:=|<-)\s*{_OPENING}", re.MULTILINE)
_SETS_IN_A_ROW = re.compile(r"\s*\{[^{}\n]*\}([,; ]*\{[^{}\n]*\})+\s*")
_CONSTRUCTORS = ("set", "frozenset", "list", "c")
_TOKEN = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\[\]{}(),:]|\#\ .*|[^\s\[\]{}(),:][^\n\[\]{}(),:]*""")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")
DEEPEST = 6


@dataclass
class Group:
    line: int
    values: list["Group | str"] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)

    def texts(self) -> list[str]:
        if not all(isinstance(value, str) for value in self.values):
            raise InputError(f"Line {self.line} has a list inside a basket.")
        return [value for value in self.values if isinstance(value, str)]


def is_nested(text: str) -> bool:
    is_whole = _START.match(text) and text.rstrip("; \n\t")[-1] in "]})"
    return bool(is_whole or _ASSIGNED.search(text, 0, 5_000) or _SETS_IN_A_ROW.fullmatch(text))


def read_nested(text: str) -> Grid:
    grid = Grid(notes=["a list of lists"], implied={"split": "none"})
    outer = _parse(f"[{text.replace(';', ',')}]" if _SETS_IN_A_ROW.fullmatch(text) else text, grid.notes)
    groups = [value for value in outer.values if isinstance(value, Group)]
    roles = set(map(role_of, outer.keys))
    if Role.ITEM in roles and (roles & IDS or len(roles) == 1) and len(groups) == len(outer.keys):  # columns by name
        records = zip(*(column.values for column in groups), strict=False)
        groups = [Group(outer.line, list(values), outer.keys) for values in records]
    if groups and all(group.keys for group in groups):
        _add_records(grid, groups)
        return grid
    grid.implied |= {"header": "no", "id_column": "1", "layout": None if outer.keys else "baskets"}
    for place, value in enumerate(outer.values):
        label = outer.keys[place] if place < len(outer.keys) else str(place + 1)
        if isinstance(value, str):
            grid.add(outer.line, [label, value])
            grid.implied["split"] = None
        elif (
            len(value.values) == 2
            and isinstance(tid := value.values[0], str)
            and isinstance(items := value.values[1], Group)
        ):
            grid.add(value.line, [tid, *items.texts()])
        else:
            grid.add(value.line, [label, *value.texts()])
    return grid


def _add_records(grid: Grid, records: list[Group]) -> None:
    """A row for each record. A field that holds a list goes last, and spreads over the cells that it needs."""
    listed = {
        key
        for record in records
        for key, value in zip(record.keys, record.values, strict=False)
        if isinstance(value, Group)
    }
    keys = sorted(dict.fromkeys(key for record in records for key in record.keys), key=lambda key: key in listed)
    grid.add(records[0].line, keys)
    grid.implied |= {"header": "yes", "split": "none" if listed else None}
    for record in records:
        fields = dict(zip(record.keys, record.values, strict=False))
        values = (fields.get(key, "") for key in keys)
        grid.add(
            record.line, [text for value in values for text in ([value] if isinstance(value, str) else value.texts())]
        )


def _parse(text: str, notes: list[str]) -> Group:
    start = _START.match(text) or _ASSIGNED.search(text)
    assert start
    stack = [Group(1)]
    line, position = 1, 0
    for token in _TOKEN.finditer(text, start.end()):
        line, position, word = line + text.count("\n", position, token.start()), token.start(), token[0]
        group = stack[-1]
        if word in ("[", "{", "("):
            if len(stack) > DEEPEST:
                raise InputError(f"Line {line} has lists nested too deeply to be baskets.")
            if group.values and word == "(" and group.values[-1] in _CONSTRUCTORS and text[position - 1].isalpha():
                group.values.pop()
            stack.append(Group(line))
        elif len(stack) == 1 and word != "list":
            raise InputError(f"Line {line} should open a list.")
        elif word in ("]", "}", ")"):
            if len(stack) == 2:
                if text[token.end() :].strip("); \n\t"):
                    if start.re is _START:
                        raise InputError(f"The list ends on line {line}, but more text follows.")
                    notes.append(f"code after line {line} skipped")
                return group
            stack.pop()
            is_call = word == ")" and len(group.values) == 1 and isinstance(group.values[0], Group)
            stack[-1].values.append(group.values[0] if is_call else group)
        elif word == ":" and group.values and isinstance(key := group.values.pop(), str):
            group.keys.append(key)
        elif word[0] in "\"'" and word[-1] == word[0] and len(word) > 1:
            unescaped = _ESCAPE.sub(lambda found: chr(int(found[1][1:], 16)) if found[1][1:] else found[1], word[1:-1])
            group.values.append(unescaped.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
        elif word not in ",:" and not word.startswith("# "):
            group.values.append("" if word.strip() in ("None", "null", "nan") else word.strip())
    raise InputError(f"The bracket on line {stack[-1].line} is never closed.")
