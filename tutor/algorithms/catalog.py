"""Finds algorithms by their folders' names, so there is no list to keep and a run imports only its own."""

from functools import cache
from importlib import import_module
from pathlib import Path

from tutor.text.errors import InputError, suggestion
from tutor.toolkit.base import Algorithm


def all_algorithms() -> dict[str, type[Algorithm]]:
    """Those for plain baskets first."""
    names = sorted(_folders(), key=lambda name: not find_algorithm(name).finds_all)
    return {name: find_algorithm(name) for name in names}


def find_algorithm(name: str) -> type[Algorithm]:
    module = import_module(f"{package_of(name)}.algorithm")
    for value in vars(module).values():
        if isinstance(value, type) and issubclass(value, Algorithm) and value.__module__ == module.__name__:
            return value
    raise LookupError(f"{module.__name__} defines no subclass of Algorithm.")


def package_of(name: str) -> str:
    if name not in _folders():
        advice = suggestion(name, _folders())
        raise InputError(f'There is no algorithm "{name}".{advice} See: rule-tutor list --algorithms')
    return f"{__package__}.{_folders()[name]}"


@cache
def _folders() -> dict[str, str]:
    """By the algorithm's id: that of `fp_growth` is `fp-growth`."""
    folders = sorted(file.parent.name for file in Path(__file__).parent.glob("*/algorithm.py"))
    return {folder.replace("_", "-"): folder for folder in folders}
