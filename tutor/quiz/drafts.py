"""What a student has typed or pasted, kept from one start of the tutor to the next."""

from contextlib import suppress
from hashlib import sha256

from tutor.patterns.database import Database
from tutor.quiz.progress import data_folder
from tutor.system.files import ordinary
from tutor.system.saving import whole_file
from tutor.text.errors import InputError, explained


def name_for(kind: str, database: Database) -> str:
    """The same whenever the same transactions are opened."""
    digest = sha256(ascii(database.baskets).encode()).hexdigest()
    return f"{kind}-{digest[:16]}"  # 64 bits tell apart all that one student has


class Drafts:
    """A text file each, written at every change. One that cannot be written still lasts while the tutor runs."""

    def __init__(self) -> None:
        self.folder = data_folder() / "drafts"
        self.faults: dict[str, str] = {}
        """Why each draft that is not saved could not be."""
        self._texts: dict[str, str] = {}

    def text(self, name: str) -> str:
        if name not in self._texts:
            self._texts[name] = ""
            with suppress(OSError, InputError):
                self._texts[name] = ordinary(self.folder / f"{name}.txt").read_text("utf-8", "replace")
        return self._texts[name]

    def keep(self, name: str, text: str) -> None:
        """An empty text removes the draft."""
        if text == self.text(name) and name not in self.faults:
            return
        self._texts[name] = text
        self.faults.pop(name, None)
        path = self.folder / f"{name}.txt"
        if not text:
            with suppress(OSError):
                path.unlink()
            return
        try:
            with explained(f"Cannot write {self.folder}"):
                self.folder.mkdir(0o700, parents=True, exist_ok=True)
            with whole_file(ordinary(path)) as stream:
                stream.write(text.encode(errors="replace").decode())
        except InputError as error:
            self.faults[name] = str(error)
