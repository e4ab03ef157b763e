"""Keeps what a student learns before feedback: the visible checks, and any early looks."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import msgspec

from fairmark.authoring.solution_run import is_check, with_raising_checks
from fairmark.files.writing import write_files
from fairmark.model.assignment import Assignment, MasterCell, Role
from fairmark.model.course import Course
from fairmark.model.course_messages import EarlyVerdict, HiddenVerdict
from fairmark.model.errors import FairmarkError
from fairmark.model.result import Result
from fairmark.notebook.edition_files import (
    QUESTIONS_FILE,
    is_released_notebook,
    personal_files,
    read_edition,
)
from fairmark.notebook.question_selection import draw_of
from fairmark.notebook.variants import SHARED
from fairmark.services.collect.attempt_archive import Files
from fairmark.services.collect.server_hand_ins import Received, ReceivedWork

_Stored = TypeVar("_Stored")


def visible_version(assignment: Assignment, release: Files) -> Assignment:
    """Return an assignment that only runs a student's checks.

    It is made from the published release alone, so nothing that comes of it can be a secret.
    """
    edition, given = read_edition(release), personal_files(release, SHARED)
    files = {name: data for name, data in given.items() if not is_released_notebook(name)}
    if any(map(draw_of, edition.masters)):
        del files[QUESTIONS_FILE]  # of another draw than the student's
    starters = {name: files.pop(name) for name in assignment.starter_files if name in files}
    visible = Assignment(assignment.name, edition.masters, files, starters, root=assignment.root)
    visible = with_raising_checks(visible)
    return replace(
        visible,
        masters=tuple(replace(m, cells=tuple(map(_unscored, m.cells))) for m in visible.masters),
        variants=edition.variants,
        limits=assignment.limits,
        confinement=assignment.confinement,
    )


def _unscored(cell: MasterCell) -> MasterCell:
    return replace(cell, points=None, role=Role.LOCKED if cell.role is Role.TEST else cell.role)


class Verdicts:
    """One student's verdicts on one assignment. Each is a file named after the work it is about."""

    def __init__(self, course: Course, name: str, student: str) -> None:
        self._folder = course.served / "verdicts" / name / student
        self._allowed = course.settings.early_looks.get(name, 0)
        self.latest: ReceivedWork | None = next(reversed(Received(course, name).of(student)), None)

    @property
    def is_awaited(self) -> bool:
        """Whether the visible checks have yet to run on the latest work."""
        return bool(self.latest) and not (self._folder / self._name("visible")).exists()

    def read(self) -> EarlyVerdict | None:
        """Return what is known of the latest work, if there is any."""
        if self.latest is None:
            return None
        checked, looked = (self._folder / self._name(kind) for kind in ("visible", "look"))
        found = _decoded(checked, EarlyVerdict) or EarlyVerdict()
        hidden = _decoded(looked, tuple[HiddenVerdict, ...])
        spent = sum(1 for _ in self._folder.glob("*.look")) if self._allowed else 0
        return replace(found, hidden=hidden, looks_left=max(0, self._allowed - spent))

    def save_visible(self, visible: Assignment, result: Result) -> None:
        failing = [
            cell.grade_id or cell.id
            for master in visible.masters
            for cell in _failing(master.cells, result.notebooks.get(master.name))
        ]
        lost = [note.text for note in result.notes if note.lost]
        lost += [result.failure] if result.failure else []
        verdict = EarlyVerdict(True, tuple(failing), tuple(lost))
        write_files(self._folder, {self._name("visible"): msgspec.json.encode(verdict)})

    def save_look(self, result: Result, release: Files) -> None:
        """Spend an early look. It leaves out questions and evidence, which may hold a key."""
        code = {
            (master.name, cell.grade_id)
            for master in read_edition(release).masters
            for cell in master.exercises
            if not cell.spec
        }
        hidden = [
            HiddenVerdict(exercise.id, finding.title, finding.passed)
            for exercise in result.exercises
            if (exercise.notebook, exercise.id) in code
            for finding in exercise.findings
        ]
        if not hidden:
            raise FairmarkError("There is no verdict on code to show, so no look was spent.")
        write_files(self._folder, {self._name("look"): msgspec.json.encode(hidden)})

    def _name(self, kind: str) -> str:
        assert self.latest
        return f"{self.latest.path.stem}.{kind}"


def _failing(cells: tuple[MasterCell, ...], notebook: bytes | None) -> list[MasterCell]:
    ran = json.loads(notebook)["cells"] if notebook else ()
    raised = {
        c["id"] for c in ran if any(o["output_type"] == "error" for o in c.get("outputs", ()))
    }
    return [cell for cell in cells if is_check(cell) and cell.id in raised]


def _decoded(path: Path, kind: type[_Stored]) -> _Stored | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
