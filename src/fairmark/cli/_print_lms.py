"""Formats what the commands print about the files of a learning management system."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from fairmark.cli._terminal import printable, section
from fairmark.model.wording import counted

if TYPE_CHECKING:
    from fairmark.model.lms_ids import System
    from fairmark.services.lms.fill_gradebook import FilledColumn, FilledGradebook
    from fairmark.services.lms.import_download import DownloadImport
    from fairmark.services.roster.import_roster import RosterImport

_UPLOAD: dict[System, str] = {
    "Canvas": 'upload it to Canvas with "Re-upload submissions"',
    "Moodle": 'upload it to Moodle with "Upload multiple feedback files in a zip"',
    "Brightspace": 'upload it to Brightspace with "Add Feedback Files"',
}
_NEXT_STEPS: dict[System, str] = {
    "Canvas": "Run `fairmark roster` on Canvas's gradebook export",
    "Moodle": "Run `fairmark roster` on this assignment's grading worksheet, or on a list with "
    'the columns "id", "name" and "Moodle participant"',
    "Blackboard": "Run `fairmark roster` on the Grade Center's download",
    "Brightspace": 'Run `fairmark roster` on a list with the columns "id" and "Brightspace id", '
    "which is the number given here",
    "folders": "Name each folder by one id from the roster",
}
_TIMES: dict[System, str] = {
    "Moodle": "Run `fairmark roster` on a fresh grading worksheet, then this command again.",
    "folders": "To date one, put it in submitted/ with a timestamp.txt.",
}


def roster_lines(done: RosterImport) -> Iterator[str]:
    groups = {"added": done.added, "updated": done.updated, "unchanged": done.unchanged}
    students = [student for group in groups.values() for student in group]
    counts = ", ".join(f"{len(group)} {what}" for what, group in groups.items() if group)
    yield f"{counted(len(students), 'student')}: {counts}."
    first = students[0]
    name = first.full_name
    yield printable(f"Ids look like {first.id}" + (f", for {name}." if name else "."))
    yield from _encoding_lines(done.guessed_encoding)
    yield from _listed("Known by name alone until now", done.by_name)
    yield from _listed("Not in this file, and kept", done.absent)
    yield from _listed("Left out, having no id", list(map(str, done.left_out)))
    yield from _listed("Still withdrawn, until `fairmark withdraw ID --cancel`", done.withdrawn)
    if done.groups and (sizes := done.groups.sizes):
        largest = max(sizes, key=sizes.__getitem__)
        count = counted(len(sizes), "group")
        yield printable(f"{count}; the largest, {largest}, has {sizes[largest]}.")
        yield from _listed("In no group", done.groups.alone)
    for name, kept in done.groups.kept.items() if done.groups else ():
        yield from _listed(f"Not moved for {name}, which is handed in", kept)


def import_line(done: DownloadImport) -> str:
    source = "the folders" if done.system == "folders" else f"{done.system}'s download"
    known = f", and {done.known} imported before" if done.known else ""
    return f"From {source}: {counted(done.new, 'new attempt')}{known}."


def leftover_lines(done: DownloadImport) -> Iterator[str]:
    yield from _encoding_lines(done.guessed_encoding, "The names in the zip were")
    if done.undated:
        count = counted(done.undated, "submission")
        yield f"The files give no time for {count}, so the late policy can't be applied."
        yield _TIMES.get(done.system, "Take any penalty in the LMS.")
    yield from section("About the download", done.remarks)
    yield from section("Not matched, so not graded", done.unmatched)
    if done.unmatched:
        yield f"{_NEXT_STEPS[done.system]}, then run this command again."
    yield from section("Named for nobody, so not graded", done.unnamed)
    if done.unnamed:
        yield "To grade one, put it in the student's folder in submitted/."


def filling_lines(done: FilledGradebook, output: Path) -> Iterator[str]:
    for filled in done.columns:
        header, scores = printable(filled.column.header), counted(len(filled.scores), "score")
        yield f'{filled.assignment}: {scores} in "{header}", {_scale(filled)}.'
        for remark, students in filled.remarks.items():
            yield from _listed(f"  {remark}", students)
        if filled.undated:
            yield f"  {printable(filled.undated)}"
    yield from _listed("No column is titled (choose one with --column)", done.without_column)
    unknown = list(map(str, done.unknown))
    yield from _listed("Not on the roster (run `fairmark roster` on this file)", unknown)
    yield from _encoding_lines(done.guessed_encoding)
    yield printable(f"Wrote {output}.")


def feedback_zip_lines(systems: Mapping[str, System], path: Path) -> Iterator[str]:
    groups = defaultdict(list)
    for student, system in systems.items():
        groups[system].append(student)
    for system, students in groups.items():
        if system in _UPLOAD:
            yield f"{path} has the pages of {counted(len(students), 'student')}: {_UPLOAD[system]}."
        elif len(groups) > 1:
            yield from _listed("In folders named by their ids, to pass on yourself", students)
        else:
            yield f"{path} has a folder for each student. Pass each on to that student only."


def _encoding_lines(guess: str | None, subject: str = "The file was") -> Iterator[str]:
    if guess:
        yield (
            f"{subject} read as {guess}, which is a guess. If a name is wrong, "
            "run this again with the right --encoding, such as cp1250."
        )


def _scale(filled: FilledColumn) -> str:
    most, ours = filled.column.most, filled.max_score
    if most is None:
        return f"out of {ours:g} (the file doesn't say its maximum; check that it is the same)"
    return f"out of {ours:g}" if most == ours else f"scaled from {ours:g} points to its {most:g}"


def _listed(what: str, items: Sequence[str]) -> Iterator[str]:
    if items:
        yield f"{what}: {', '.join(map(printable, items))}."
