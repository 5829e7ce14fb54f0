import re

from tests.oracles.tables import attribute, attributes, level_oracles, number


def rows_of(given):
    ranges = re.findall(r"((\d+)(?:-\d+|\+))", given.settings["ranges"])
    rows = []
    for row in given.baskets:
        age = [text for text, low in ranges if int(low) <= number(row, "age")][-1]
        others = [item.split("=") for item in row if attribute(item) != "age"]
        rows.append([f"age={age}", *(f"{name}={value}" for name, cell in others for value in cell.split("; "))])
    return rows


def repeats_only_buys(items):
    names = [name for name in attributes(items) if name != "buys"]
    return len(set(names)) == len(names)


def kind(given, rule):
    left, right = rule
    names = attributes([*left, *right])
    if len(set(names)) == 1:
        return "intra"
    return "inter" if len(set(names)) == len(names) else "hybrid"


ORACLES = {**level_oracles(rows_of, repeats_only_buys), "kind": kind}
