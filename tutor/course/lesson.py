"""A lesson is a Markdown file with TOML front matter. See docs/architecture.md for the format."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tutor.data.database import Database
from tutor.data.errors import InputError, suggestion
from tutor.data.readers.reading import read_text

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the lessons inside the package; a checkout has them beside it.
LESSONS = _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.parent / "lessons"

_REMARK = re.compile(r"(Note|Erratum) at (\w+) ?(.*)")
_OPTION = re.compile(r"^- (.*?)(?: \[([a-z-]+)\])?$", re.MULTILINE)


class Page(NamedTuple):
    title: str
    text: str


class Remark(NamedTuple):
    """A note or an erratum. It belongs to the first step with this event and, if one is given, this subject."""

    event: str
    subject: str
    text: str
    is_erratum: bool


class Concept(NamedTuple):
    question: str
    options: dict[str, str]
    """The right answer first. A wrong one may name the mistake that it stands for."""
    reason: str


@dataclass(frozen=True)
class Lesson:
    id: str
    chapter: str
    title: str
    blurb: str
    slides: str
    paper: str
    algorithm: str
    data: Path
    min_support: str
    min_confidence: str | None
    settings: dict[str, str]
    introduction: list[Page]
    remarks: list[Remark]
    summary: Page
    concepts: list[Concept]
    drills: list[str]

    @property
    def source(self) -> str:
        """`A6, B18-19` written out as `Lecture A, slide 6; Lecture B, slides 18-19`."""
        lectures: dict[str, list[str]] = {}
        for lecture, slides in re.findall(r"([A-Z])([\d-]+)", self.slides):
            lectures.setdefault(lecture, []).append(slides)
        return "; ".join(
            f"Lecture {lecture}, slide{'' if ', '.join(slides).isdigit() else 's'} {', '.join(slides)}"
            for lecture, slides in lectures.items()
        )

    def database(self) -> Database:
        return read_text(self.data.read_text(encoding="utf-8")).database


def course() -> list[Lesson]:
    return [_load(file) for file in _files().values()]


def find_lesson(name: str) -> Lesson:
    if name not in _files():
        raise InputError(f'There is no lesson "{name}".{suggestion(name, _files())} See: rule-tutor list')
    return _load(_files()[name])


@cache
def _files() -> dict[str, Path]:
    """Folders and files start with a number that gives the course its order."""
    return {_unnumbered(file.stem): file for file in sorted(LESSONS.glob("*/*.md"))}


def _unnumbered(name: str) -> str:
    return re.sub(r"^\d+-", "", name)


@cache
def _load(file: Path) -> Lesson:
    _, front, body = file.read_text(encoding="utf-8").split("+++\n", 2)
    fields = tomllib.loads(front)
    headings_and_texts = re.split(r"^## (.*)\n", body, flags=re.MULTILINE)[1:]
    pages, remarks, concepts = [], [], []
    for heading, text in zip(headings_and_texts[::2], headings_and_texts[1::2], strict=True):
        if remark := _REMARK.fullmatch(heading):
            remarks.append(Remark(remark[2], remark[3], " ".join(text.split()), remark[1] == "Erratum"))
        elif heading.startswith("Question: "):
            options = dict(_OPTION.findall(text))
            concepts.append(
                Concept(heading.removeprefix("Question: "), options, " ".join(_OPTION.sub("", text).split()))
            )
        else:
            pages.append(Page(heading, text.strip()))
    return Lesson(
        id=_unnumbered(file.stem),
        chapter=_unnumbered(file.parent.name).replace("-", " "),
        title=fields["title"],
        blurb=fields["blurb"],
        slides=fields["slides"],
        paper=fields["paper"],
        algorithm=fields["algorithm"],
        data=file.parent / fields["data"],
        min_support=fields["min_support"],
        min_confidence=fields.get("min_confidence"),
        settings=fields.get("settings", {}),
        introduction=pages[:-1],
        remarks=remarks,
        summary=pages[-1],
        concepts=concepts,
        drills=fields["drills"],
    )
