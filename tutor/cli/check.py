"""`rule-tutor check`: marks a homework file, or each file in a folder."""

import json
import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import BinaryIO

from tutor.cli.exit_codes import BAD_INPUT, WRONG
from tutor.cli.requests import record_with_progress, request_from, settings_from, threshold_note
from tutor.cli.streams import tell
from tutor.course.run import Run
from tutor.data.errors import InputError
from tutor.data.readers.reading import decoded, load
from tutor.data.words import harmless
from tutor.export.marks import marks_as_data, marks_as_text
from tutor.quiz.homework import first_error, mark_homework, read_homework, task_of
from tutor.quiz.marking import Task, Verdict
from tutor.render.glyphs import Glyphs


def check(arguments: Namespace) -> tuple[list[str], int]:
    """The report and the exit code."""
    asked = request_from(arguments)
    run = record_with_progress(asked.request)
    report = _report(run, arguments)
    tell([*asked.notes, threshold_note(run.problem)], arguments)
    return report


def files_in(folder: Path, *, is_deep: bool = False) -> list[Path]:
    try:
        files = sorted(filter(Path.is_file, [*folder.glob("[!.]*"), *(folder.glob("[!._]*/[!.]*") if is_deep else ())]))
    except OSError as error:
        raise InputError(f"The folder {folder} cannot be read: {error.strerror}.") from None
    if not files:
        raise InputError(f"The folder {folder} has no files.")
    return files


def _report(run: Run, arguments: Namespace) -> tuple[list[str], int]:
    task, path, glyphs = task_of(run, settings_from(arguments.set)), Path(arguments.answers), Glyphs(arguments.ascii)
    if not os.path.isdir(path):
        try:
            verdicts = _verdicts(sys.stdin.buffer if arguments.answers == "-" else path, task)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        as_json = [json.dumps(marks_as_data(verdicts, run), ensure_ascii=False)]
        return as_json if arguments.format == "json" else list(marks_as_text(verdicts, run, glyphs)), WRONG * bool(
            first_error(verdicts)
        )
    lines, reports, code = [], [], 0
    for file in files_in(path):
        name = harmless(file.name)
        try:
            verdicts = _verdicts(file, task)
        except InputError as error:
            lines += [f"{name}: not marked. {harmless(str(error))}", ""]
            reports.append({"file": name, "error": str(error)})
            code = BAD_INPUT
        else:
            lines += [f"{name}:", *marks_as_text(verdicts, run, glyphs), ""]
            reports.append({"file": name, **marks_as_data(verdicts, run)})
            code = max(code, WRONG * bool(first_error(verdicts)))
    return [json.dumps(reports, ensure_ascii=False)] if arguments.format == "json" else lines[:-1], code


def _verdicts(source: Path | BinaryIO, task: Task) -> list[Verdict]:
    return mark_homework(task, read_homework(decoded(load(source), None)[0], task))
