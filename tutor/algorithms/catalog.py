"""Finds algorithms by their file names, so there is no list to keep and a run imports only its own."""

from functools import cache
from importlib import import_module
from pathlib import Path

from tutor.algorithms.base import Algorithm
from tutor.text.errors import InputError, suggestion


def all_algorithms() -> dict[str, type[Algorithm]]:
    """Those for plain baskets first."""
    found = [(name, kind) for name, module in _modules().items() if (kind := _defined_in(module))]
    return dict(sorted(found, key=lambda entry: not entry[1].finds_all))


def find_algorithm(name: str) -> type[Algorithm]:
    module = _modules().get(name)
    algorithm = _defined_in(module) if module else None
    if algorithm is None:
        advice = suggestion(name, all_algorithms())
        raise InputError(f'There is no algorithm "{name}".{advice} See: rule-tutor list --algorithms')
    return algorithm


@cache
def _modules() -> dict[str, str]:
    files = sorted(Path(__file__).parent.glob("*/[!_]*.py"), key=lambda file: file.stem)
    return {file.stem.replace("_", "-"): f"{__package__}.{file.parent.name}.{file.stem}" for file in files}


def _defined_in(module: str) -> type[Algorithm] | None:
    for value in vars(import_module(module)).values():
        if isinstance(value, type) and issubclass(value, Algorithm) and value.__module__ == module:
            return value if "title" in vars(value) else None
    return None
