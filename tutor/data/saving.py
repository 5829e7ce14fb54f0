"""Writing files whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from tutor.data.errors import InputError


@contextmanager
def whole_file(path: Path) -> Iterator[TextIO]:
    """The file appears only once the block has ended well, so a failure leaves what was there."""
    is_device = path.exists() and not path.is_file()
    target = path if is_device else path.resolve()
    draft = target if is_device else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        if not is_device:
            draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if not is_device and draft.exists():
            draft.unlink()


def write_all(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """None of the files appears until all are written. Their names are paths within the folder."""
    from tempfile import TemporaryDirectory

    is_new = not os.path.lexists(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".part-", dir=folder) as drafts:
            written: dict[Path, Path] = {}
            for name, content in files:
                written[folder / name] = Path(drafts, str(len(written)))
                written[folder / name].write_bytes(content)
            for target in written:
                target.parent.mkdir(exist_ok=True)
                if target.is_dir() or not target.parent.resolve().is_relative_to(folder.resolve()):
                    raise InputError(f"Cannot write {target}: a folder or a link is in the way.")
            for target, draft in written.items():
                draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {error.filename2 or folder}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            if is_new:
                folder.rmdir()  # only if nothing came of it
