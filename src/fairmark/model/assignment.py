"""An assignment as the instructor wrote it: all that the engine needs to grade it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal

from fairmark.model.course import Limits
from fairmark.model.errors import FairmarkError

CellKind = Literal["code", "markdown", "raw"]
Parameters = Mapping[str, Any]  # one student's numbers, as JSON values
Variants = Mapping[str, tuple[Parameters, ...]]  # each group's rows
Decision = Literal["correction", "new"]  # what a question is whose text and key both changed

DRAFT = "source"  # the edition of work that is made straight from source/, as in a proof
UNSTAMPED = ""  # the edition of a release that names none, in which all have one order of options

SKIP_TAG = "skip-grading"  # an instructor's cell that no mark depends on: a picture, a check
NO_RUN_TAG = "skip-execution"  # Jupyter's own: the cell never runs
PARAMETERS_TAG = "parameters"
CONCEPT_TAG = "concept:"
DRAW = "fairmark_draw"  # in a master's metadata: how many of its questions each student gets


class Role(StrEnum):
    PLAIN = "plain"  # the student may edit it, and their version runs
    LOCKED = "locked"
    ANSWER = "answer"
    TEST = "test"
    TASK = "task"


@dataclass(frozen=True)
class MasterCell:
    id: str
    kind: CellKind
    role: Role
    source: str  # with the solution and hidden tests: secret
    released: str  # as students receive it
    grade_id: str | None = None
    points: float | None = None  # set on exercises, and only on them
    tags: tuple[str, ...] = ()
    question: str | None = None  # on a question's answer cell, its text with the key: secret
    metadata: Mapping[str, Any] = field(default_factory=dict)  # as released
    attachments: Mapping[str, Any] = field(default_factory=dict)

    @property
    def spec(self) -> Mapping[str, Any] | None:
        """What students may know of the question that this cell answers."""
        spec: Mapping[str, Any] | None = self.metadata.get("fairmark", {}).get("question")
        return spec

    @property
    def prediction(self) -> Mapping[str, Any] | None:
        """The spec of the prediction that this cell answers, with its `source`, key and all."""
        spec: Mapping[str, Any] | None = self.metadata.get("fairmark", {}).get("prediction")
        return spec

    @property
    def modules(self) -> Mapping[str, Sequence[str]]:
        """The files that answer this test or task, each with the definitions that it is about."""
        modules: Mapping[str, Sequence[str]] = self.metadata.get("fairmark", {}).get("modules", {})
        return modules


def prompt_id(question: str | None) -> str:
    """Return the id of the cell that asks a question."""
    return f"{question}-prompt"


@dataclass(frozen=True)
class MasterNotebook:
    """The instructor's notebook, into which a student's answers are put."""

    name: str  # without .ipynb
    cells: tuple[MasterCell, ...]
    metadata: Mapping[str, Any] = field(default_factory=dict)  # as released

    @property
    def file_name(self) -> str:
        return f"{self.name}.ipynb"

    @property
    def exercises(self) -> tuple[MasterCell, ...]:
        return tuple(cell for cell in self.cells if cell.points is not None)


@dataclass(frozen=True)
class Edition:
    """What one release gave students, with the keys that its questions had then."""

    id: str  # a digest of what students got, so a release that only mends a key repeats it
    masters: tuple[MasterNotebook, ...]
    variants: Variants = field(default_factory=dict)
    decisions: Mapping[str, Decision] = field(default_factory=dict)  # by question

    @property
    def questions(self) -> dict[str, str | None]:
        """The text of each question with its key, by name."""
        cells = (cell for master in self.masters for cell in master.cells)
        return {cell.grade_id or "": cell.question for cell in cells if cell.spec}


@dataclass(frozen=True)
class KnownAnswer:
    """An answer whose verdict the instructor knows, by which the checks are proved."""

    exercise: str  # the grade id of the answer cell
    text: str
    verdict: Literal["right", "wrong", "written"]
    mistakes: tuple[str, ...] = ()  # the ids that grading must name
    place: str = ""


@dataclass(frozen=True)
class Confinement:
    enabled: bool = True
    readable: tuple[Path, ...] = ()  # the course's extra data folders
    secret: tuple[Path, ...] = ()  # never readable, even beneath a system folder
    start_method: Literal["fork", "spawn"] | None = None


@dataclass(frozen=True)
class Carried:
    """The hidden checks and the files that they use, as sent to a machine without the course."""

    files: Mapping[str, bytes]
    root: str  # where, among them, the course's folder lies
    checks: str


@dataclass(frozen=True)
class Assignment:
    name: str
    masters: tuple[MasterNotebook, ...]
    files: Mapping[str, bytes] = field(default_factory=dict)  # laid over the student's own
    starter_files: Mapping[str, bytes] = field(default_factory=dict)  # the student's own win
    checks: Path | None = None  # the folder of hidden checks
    root: Path = Path()  # the course's folder, in which they run
    variants: Variants = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)
    confinement: Confinement = field(default_factory=Confinement)
    fingerprint: str = ""  # changes when, and only when, something that decides a mark does
    originals: Mapping[str, bytes] = field(default_factory=dict)  # only replace a student's copy
    ignored_stderr: str = ""  # a regular expression: nbgrader's IgnorePattern
    carried: Carried | None = None  # used in place of the folders `checks` and `root`
    editions: tuple[Edition, ...] = ()  # earliest first
    audited: str | None = None  # at release: the student, with the solution, who tests the checks
    solved_files: Mapping[str, bytes] = field(default_factory=dict)  # of some starters: secret

    @property
    def solution_files(self) -> dict[str, bytes]:
        """The files around the instructor's solution. They are never for a student's worker."""
        return {**self.starter_files, **self.solved_files, **self.files}

    @property
    def draft(self) -> Edition:
        """The source as it stands, which may be ahead of every release."""
        return Edition(DRAFT, self.masters, self.variants)

    @property
    def source_edition(self) -> str:
        """The id of the last edition, if students would get the same from the source."""

        def shown(edition: Edition) -> object:
            cells = [(m.name, c.id, c.released) for m in edition.masters for c in m.cells]
            return cells, edition.variants, [m.metadata.get(DRAW) for m in edition.masters]

        is_released = self.editions and shown(self.editions[-1]) == shown(self.draft)
        return self.editions[-1].id if is_released else DRAFT

    def edition(self, edition_id: str) -> Edition:
        """Return the edition of that id, or else the source."""
        return next((e for e in reversed(self.editions) if e.id == edition_id), self.draft)

    def notebook_with(self, exercise: str, checker: str) -> MasterNotebook:
        """Return the notebook that holds an exercise, named as GRADE_ID or NOTEBOOK/GRADE_ID."""
        masters = [
            master
            for master in self.masters
            for cell in master.exercises
            if exercise in (cell.grade_id, f"{master.name}/{cell.grade_id}")
        ]
        if len(masters) == 1:
            return masters[0]
        names = [
            f"{m.name}/{c.grade_id}" if masters else c.grade_id or ""
            for m in masters or self.masters
            for c in m.exercises
        ]
        problem = "is in several notebooks" if masters else f"is not an exercise of {self.name}"
        raise FairmarkError(
            f"{checker} marks {exercise!r}, which {problem}. "
            f"Remove the check, or name one of: {', '.join(names)}."
        )

    def as_released(self, master: MasterNotebook, edition: Edition) -> MasterNotebook:
        """Return a notebook as an edition had it, perhaps under another name."""
        names = {other.name for other in self.masters} - {master.name}
        exercises = {cell.grade_id for cell in master.exercises}
        found = [old for old in edition.masters if old.name == master.name] or [
            old
            for old in edition.masters
            if old.name not in names and exercises & {cell.grade_id for cell in old.exercises}
        ]
        return found[0] if found else master
