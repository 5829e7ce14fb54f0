"""rule-tutor: association rule mining, one step at a time."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tutor.api import mine, read, record, solution_html

__all__ = ["InputError", "mine", "read", "record", "solution_html"]


def __getattr__(name: str) -> Any:
    """The interface loads on first use, so that the command line does not wait for NumPy."""
    if name not in __all__:
        raise AttributeError(f"module 'tutor' has no attribute '{name}'")
    from tutor import api

    return getattr(api, name)
