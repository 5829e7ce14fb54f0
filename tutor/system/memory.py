"""Building large structures without the garbage collector's help, which they do not need."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

LARGE = 100_000  # objects


@contextmanager
def collector_paused(freeze_above: int = LARGE) -> Iterator[None]:
    """Reading and recording make millions of objects and no garbage, so looking for some would double their time.

    A large result is then frozen, so that no later search stalls a key press.
    """
    gc.disable()
    try:
        yield
        if gc.get_count()[0] > freeze_above:
            gc.freeze()
    finally:
        gc.enable()


def release_frozen() -> None:
    """Frees the large results that are no longer in use. A screen calls it before it makes another."""
    if gc.get_freeze_count() > LARGE:
        gc.unfreeze()
        gc.collect()
        gc.freeze()
