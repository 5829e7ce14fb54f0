"""The Python interface, for notebooks. docs/mining.md has examples."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, get_args

import numpy as np

from tutor.api_data import database_of, read_data, transactions_of
from tutor.api_errors import in_python_terms
from tutor.mining import miner
from tutor.mining.miner import ANY_LENGTH, ItemsetKind, MiningResult, Query
from tutor.patterns.database import Database
from tutor.patterns.thresholds import EXACT_DECIMALS, MinSupport, exact_percent, parse_confidence
from tutor.readers.options import CHOICES, Options
from tutor.readers.reading import load, read_bytes
from tutor.text.errors import InputError, suggestion
from tutor.text.numbers import decimal

if TYPE_CHECKING:
    from pandas import DataFrame

    from tutor.course.run import Run

__all__ = ["InputError", "mine", "read", "record", "solution_html"]

Data: TypeAlias = "Database | DataFrame | Iterable[Any]"
Threshold: TypeAlias = int | float | Fraction | str


def read(path: "str | PathLike[str] | Data", **options: Any) -> Database:
    """Reads a file as the commands do, or data that needs options. One such as --id-column is id_column here."""
    for name, value in options.items():
        if name not in vars(Options()):
            raise InputError(f"There is no option {name}.{suggestion(name, vars(Options()))}")
        if isinstance(value, int) and name == "header":
            options[name] = "yes" if value else "no"
        elif isinstance(value, int) and name not in ("skip_lines", "keep_case"):
            options[name] = str(value)
        if name in CHOICES and options[name] not in (None, *CHOICES[name]):
            raise InputError(f"{name} is one of {', '.join(CHOICES[name])}.")
    if isinstance(path, str | PathLike):
        with in_python_terms("path"):
            return read_bytes(load(Path(path)), Options(**options)).database
    with in_python_terms("data"):
        return path if isinstance(path, Database) else read_data(path, Options(**options)).database


def mine(
    data: Data,
    min_support: Threshold,
    min_confidence: Threshold | None = None,
    *,
    itemsets: ItemsetKind = "all",
    max_length: int | None = None,
    max_consequent: int | None = None,
) -> MiningResult:
    """The frequent itemsets and, with a minimum confidence, the strong rules.

    A minimum support of 2 is a count, and 0.4 or "40%" is a share.
    """
    if itemsets not in get_args(ItemsetKind):
        raise InputError('itemsets is "all", "closed" or "maximal".')
    for name, length in {"max_length": max_length, "max_consequent": max_consequent}.items():
        if length is not None and not (isinstance(length, Integral) and length >= 1):
            raise InputError(f"{name} is a whole number of 1 or more.")
    support = MinSupport.parse(_typed(min_support))
    confidence = None if min_confidence is None else parse_confidence(_typed(min_confidence))
    rows = transactions_of(data)
    query = Query(
        support.count(rows.size), confidence, itemsets, max_length or ANY_LENGTH, max_consequent or ANY_LENGTH
    )
    return miner.mine(rows, query)


def record(
    algorithm: str,
    data: Data,
    min_support: Threshold,
    min_confidence: Threshold | None = None,
    *,
    settings: Mapping[str, object] | None = None,
    taxonomy: str | PathLike[str] | None = None,
    prices: str | PathLike[str] | None = None,
) -> "Run":
    """Runs an algorithm step by step, as the player does."""
    from tutor.algorithms.catalog import find_algorithm
    from tutor.course import run
    from tutor.course.request import Request

    confidence = None if min_confidence is None else _typed(min_confidence)
    chosen = {key: str(value) for key, value in (settings or {}).items()}
    database = database_of(data, find_algorithm(algorithm).layout)
    request = Request(algorithm, database, "your data", _typed(min_support), confidence, chosen)
    for name, path in {"taxonomy": taxonomy, "prices": prices}.items():
        request = request if path is None else request.with_facts(name, Path(path))
    return run.record(request)


def solution_html(run: "Run") -> str:
    """The worked solution of a recorded run, as a page."""
    from tutor.export.solution import solution_as_document
    from tutor.export.web import as_html

    return as_html(solution_as_document(run, can_draw=True))


def _typed(threshold: Threshold) -> str:
    """A float means the simple fraction that it was made from: 0.28 is 28/100, and 1/3 is a third."""
    if isinstance(threshold, Integral) or not isinstance(threshold, Real) or not np.isfinite(float(threshold)):
        return str(threshold)
    exact = threshold
    if not isinstance(exact, Fraction):
        exact = Fraction(str(threshold)).limit_denominator(10**EXACT_DECIMALS)
    return exact_percent(exact) if 0 <= exact <= 1 else decimal(exact)
