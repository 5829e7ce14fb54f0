"""What a student has done, in an SQLite file. No fault of that file ever stops the tutor, or is written over."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from tutor.text.errors import explained
from tutor.trace.recorder import Trace

FORMAT = 2
LOCK_SECONDS = 2
"""How long to wait for another tutor that is writing."""
RECENT = 10
"""Mastery is the share of a topic's latest answers that were right."""
# What leads from each format to the next, starting from an empty file.
_MIGRATIONS = (
    (
        "CREATE TABLE lessons (id TEXT PRIMARY KEY, step INTEGER, event TEXT, subject TEXT, share REAL, done INTEGER)",
        "CREATE TABLE answers (number INTEGER PRIMARY KEY, topic TEXT, is_right INTEGER, mistakes TEXT)",
    ),
    ("CREATE TABLE talks (id TEXT PRIMARY KEY, place INTEGER, step INTEGER, event TEXT, subject TEXT)",),
)


class Bookmark(NamedTuple):
    step: int
    event: str
    subject: str
    share: float = 0
    done: bool = False

    def step_in(self, trace: Trace) -> int:
        """The nearest step of the same event and subject, since a later release may number them differently."""
        same = (number for number in trace.find(self.event) if trace[number].event.subject() == self.subject)
        return min(same, key=lambda number: abs(number - self.step), default=1)


class Mastery(NamedTuple):
    right: int
    asked: int


def data_folder() -> Path:
    return Path(os.environ.get("RULE_TUTOR_DATA") or user_data_path("rule-tutor", appauthor=False))


class Progress:
    """Each use is a short transaction of its own, so two tutors can share the file and a kill leaves it whole."""

    def __init__(self) -> None:
        self.path = data_folder() / "progress.sqlite"
        self.fault = ""
        """Why the file could not be used the last time, if it could not."""

    def bookmarks(self) -> dict[str, Bookmark]:
        return {name: Bookmark(*rest) for name, *rest in self._run("SELECT * FROM lessons")}

    def bookmark(self, lesson: str, trace: Trace, step: int) -> None:
        event = trace[step].event
        self._run(
            "INSERT INTO lessons VALUES (?1, ?2, ?3, ?4, ?5, ?6) "
            "ON CONFLICT (id) DO UPDATE SET step = ?2, event = ?3, subject = ?4, share = ?5, done = done OR ?6",
            (lesson, step, event.kind, event.subject(), step / len(trace), step == len(trace)),
        )

    def talk_mark(self, talk: str) -> tuple[int, Bookmark] | None:
        """The stop and the step at which a talk was left."""
        marks = {name: (place, Bookmark(*rest)) for name, place, *rest in self._run("SELECT * FROM talks")}
        return marks.get(talk)

    def mark_talk(self, talk: str, place: int, trace: Trace, step: int) -> None:
        event = trace[step].event
        self._run("REPLACE INTO talks VALUES (?, ?, ?, ?, ?)", (talk, place, step, event.kind, event.subject()))

    def answered(self, topic: str, is_right: bool, mistakes: Sequence[str]) -> None:
        self._run("INSERT INTO answers VALUES (NULL, ?1, ?2, ?3)", (topic, is_right, " ".join(mistakes)))

    def _recent(self) -> list[Any]:
        ages = "SELECT *, row_number() OVER (PARTITION BY topic ORDER BY number DESC) AS age FROM answers"
        return self._run(f"SELECT topic, is_right, mistakes FROM ({ages}) WHERE age <= {RECENT}")

    def mastery(self) -> dict[str, Mastery]:
        mastery: dict[str, Mastery] = {}
        for topic, is_right, _ in self._recent():
            right, asked = mastery.get(topic, (0, 0))
            mastery[topic] = Mastery(right + is_right, asked + 1)
        return mastery

    def weights(self) -> dict[str, float]:
        """Weak topics come up to five times as often as mastered ones, and a recent mistake three times as often."""
        topics = {topic: 0.5 + 2 * (1 - right / asked) for topic, (right, asked) in self.mastery().items()}
        return topics | {mistake: 3.0 for _, _, mistakes in self._recent() for mistake in mistakes.split()}

    def reset(self) -> Path | None:
        """Sets the file aside, whatever state it is in, and returns where it now is."""
        with explained(f"Cannot reset {self.path}"):
            if not self.path.exists():
                return None
            names = (self.path.with_name(f"progress-{number}.sqlite") for number in count(1))
            aside = next(name for name in names if not os.path.lexists(name))
            for ending in ("", "-journal"):
                if os.path.exists(f"{self.path}{ending}"):
                    os.rename(f"{self.path}{ending}", f"{aside}{ending}")
        return aside

    def _run(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        self.fault = ""
        try:
            if values:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            elif not self.path.exists():
                return []
            with closing(sqlite3.connect(self.path, timeout=LOCK_SECONDS, isolation_level=None)) as connection:
                connection.execute("BEGIN IMMEDIATE" if values else "BEGIN")
                rows = (
                    connection.execute(statement, values).fetchall() if self._is_ready(connection, bool(values)) else []
                )
                connection.execute("ROLLBACK" if self.fault else "COMMIT")
                return rows
        except (sqlite3.OperationalError, OSError) as error:
            self.fault = f"Progress is not being saved: {self.path} cannot be used ({error})."
        except sqlite3.DatabaseError:
            self.fault = f"Progress is not being saved: {self.path} is damaged. It is left as it is."
        return []

    def _is_ready(self, connection: sqlite3.Connection, will_write: bool) -> bool:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        is_new = version == 0 and not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if version > FORMAT:
            self.fault = f"Progress is not being saved: {self.path} is from a newer rule-tutor. It is left as it is."
            return False
        if (version < 1 and not is_new) or (
            will_write and connection.execute("PRAGMA quick_check").fetchone() != ("ok",)
        ):
            raise sqlite3.DatabaseError
        if version < FORMAT and (will_write or not is_new):
            for statement in (*chain(*_MIGRATIONS[version:]), f"PRAGMA user_version = {FORMAT}"):
                connection.execute(statement)
        return will_write or not is_new
