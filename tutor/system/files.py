"""Finding files to read."""

import os
import stat
from pathlib import Path

from tutor.text.errors import InputError, explained


def ordinary(path: Path) -> Path:
    """Refuses a pipe or a device, on which reading or writing could wait for ever.

    Only the command line may name one, as in `solve apriori <(…)`.
    """
    if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
        raise InputError("It is a pipe or a device, not a file.")
    return path


def entries_of(folder: Path) -> list[Path]:
    """All but the hidden ones, by name. `glob` would pass over a folder that cannot be read."""
    with explained(f"The folder {folder} cannot be read"):
        return sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))


def is_within(path: Path, folder: Path) -> bool:
    """Once `..` and links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def is_same_file(one: str, other: str) -> bool:
    """Whether writing one would replace the other, which need not exist yet."""
    try:
        return os.path.samefile(one, other) and stat.S_ISREG(os.stat(one).st_mode)
    except OSError:
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))
