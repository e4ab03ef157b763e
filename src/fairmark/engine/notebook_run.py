"""Runs one restored notebook in a worker, replaying it without any cell that ends the worker."""

import collections
import contextlib
import itertools
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from fairmark.engine.compile_tests import compile_test
from fairmark.engine.early_imports import students_imports
from fairmark.engine.launchers import Launcher
from fairmark.engine.protocol.live import LIVE_FOLDER
from fairmark.engine.protocol.messages import Raised, Reply
from fairmark.engine.protocol.values import Unpacker
from fairmark.engine.sandbox.scratch import left_in
from fairmark.engine.worker_link import WorkerLink
from fairmark.model.assignment import NO_RUN_TAG, SKIP_TAG, Role
from fairmark.model.course import Limits
from fairmark.model.errors import Stopped
from fairmark.model.submission import PlacedCell
from fairmark.notebook.read_submitted import Document
from fairmark.notebook.repair.cell_text import given_names

_decode_outputs = msgspec.json.Decoder(list[dict[str, Any]]).decode
_unpack = Unpacker(lambda *_: None).unpack
_SHORTEST_REPLAY = 0.5  # what a restart is charged, so that endless crashes use up the time too
_HURRIED = 0.1  # of its time, for replaying a cell that hung when the submission's is getting short


@dataclass(frozen=True)
class CellRun:
    outputs: Sequence[dict[str, Any]] = ()
    raised: Raised | None = None
    stopped: str | None = None  # completes "Your code ..."
    value: Any = None  # a test's closing number, or what a question's variable holds
    complaint: str = ""  # what a test wrote to stderr


@dataclass
class TimeBudget:
    """The time that one submission has left, over all its notebooks and replays."""

    limits: Limits
    spent: float = 0

    def seconds(self, wanted: float) -> float:
        if (left := self.limits.submission_seconds - self.spent) <= 0:
            raise Stopped(self.reason, slow=True)
        return min(wanted, left)

    @property
    def is_spent(self) -> bool:
        return self.spent >= self.limits.submission_seconds

    @property
    def is_ample(self) -> bool:
        return self.spent < self.limits.submission_seconds / 3

    @property
    def reason(self) -> str:
        return f"used up the {self.limits.submission_seconds:g} seconds that a submission may take"


@dataclass
class NotebookRun:
    launcher: Launcher
    cells: Sequence[PlacedCell]
    files: Mapping[str, bytes]
    student_modules: Sequence[str]
    safe_builtins: frozenset[str]
    budget: TimeBudget
    not_to_run: Collection[str]
    ignored_stderr: str
    libraries: Collection[str] = ()  # that live checks will import
    runs: dict[int, CellRun] = field(default_factory=dict)  # as first seen, by index of cell
    # A cell that ends the worker is replayed for its definitions alone, and then not at all.
    _deaths: collections.Counter[int] = field(default_factory=collections.Counter)
    _link: WorkerLink | None = None
    _call_seconds: float = 0
    _output_bytes: int = 0
    _undefined: set[str] = field(default_factory=set)
    _skipping: bool = True
    _digest: object = None

    def play(self) -> None:
        """Run every cell once. Those that there is no time left for count as stopped."""
        try:
            self.connect()
        except Stopped as reason:
            for index in self._to_run():
                self.runs.setdefault(index, _stopped(str(reason)))

    def connect(self) -> WorkerLink:
        """Return a worker that has run the whole notebook."""
        while not (self._link and self._link.alive):
            if self._link:
                self._undefined |= self._link.undefined
                self.budget.spent += self._link.used + _SHORTEST_REPLAY
                self._link = None
            self.budget.seconds(0)
            to_run = self._to_run()
            cells = [self.cells[index] for index in to_run]
            opening = [self.cells[i].source for i in itertools.takewhile(self._is_setup, to_run)]
            own = (cell.source for cell in cells if _is_students(cell))
            imports = students_imports(own, self.files) | {*self.libraries}
            self._link = link = self.launcher.start(self.files, imports, opening)
            for index, (reply, seconds) in zip(to_run, link.inherited, strict=False):
                self._record(link, reply, index)
                self.budget.spent += seconds
            if all(self._run(link, index) for index in to_run[len(link.inherited) :]):
                link.allow(self._call_seconds)
        return self._link

    def _is_setup(self, index: int) -> bool:
        cell = self.cells[index]
        is_test = cell.master and cell.master.role is Role.TEST
        return not (is_test or _is_students(cell) or self._deaths[index])

    @property
    def is_alive(self) -> bool:
        return bool(self._link and self._link.alive)

    def end_worker(self) -> None:
        if self._link:
            self._link.close()

    def take_up_skipped(self) -> bool:
        """If the work missed a name that a skipped cell binds, start again, skipping no names."""
        missed = self._undefined | (self._link.undefined if self._link else set())
        skipped = filter(_is_skipped, self.cells) if missed and self._skipping else ()
        if self.budget.is_spent or not any(missed & given_names(c.source) for c in skipped):
            return False
        self.end_worker()
        self.runs = {index: self.runs[index] for index in self._deaths}
        self._skipping, self._output_bytes, self._digest = False, 0, None
        return True

    def note_data(self) -> None:
        """Record the notebook's data, before the first hidden check."""
        self._digest = self._ask_digest()

    def undo_changes(self) -> None:
        """End the worker if calls have changed the notebook's data, and a replay is affordable."""
        if self.budget.is_ample and self._ask_digest() != self._digest:
            self.end_worker()

    def _ask_digest(self) -> object:
        with contextlib.suppress(Stopped):
            if self._link and self._link.alive:
                self.allow_calls()
                return self._link.ask("digest").value
        return None

    def allow_calls(self, seconds: float | None = None) -> None:
        """Start the time limit of one hidden check."""
        if self._link and self._link.alive:
            self.budget.spent += self._link.used
            self._link.allow(0)
        self._call_seconds = self.budget.seconds(seconds or self.budget.limits.check_seconds)
        if self._link and self._link.alive:
            self._link.allow(self._call_seconds)

    def leftovers(self) -> Mapping[str, bytes]:
        """End the worker. As in nbgrader, the next notebook finds the files that this one wrote."""
        if self._link:
            self._link.close()
            with contextlib.suppress(OSError):
                left = left_in(self._link.scratch, self.budget.limits.disk_mb << 20)
                return {name: left[name] for name in left if not name.startswith(LIVE_FOLDER)}
        return self.files

    def _to_run(self) -> list[int]:
        return [
            index
            for index, cell in enumerate(self.cells)
            if cell.kind == "code" and cell.source.strip() and self._deaths[index] < 2
            if not (cell.master and NO_RUN_TAG in cell.master.tags)
            if not (cell.source in self.not_to_run and _is_students(cell))
            if not _is_skipped(cell) or (not self._skipping and given_names(cell.source))
        ]

    def _run(self, link: WorkerLink, index: int) -> bool:
        """Run a cell, and tell whether the worker lived through it."""
        try:
            link.allow(self._cell_seconds(index), interrupt=True)
            reply = self._request(link, self.cells[index], whole=not self._deaths[index])
            self._record(link, reply, index)
        except Stopped as reason:
            link.close()
            self._deaths[index] += 1
            self.runs.setdefault(index, _stopped(str(reason)))
            return False
        self.budget.spent += link.used
        return True

    def _cell_seconds(self, index: int) -> float:
        hung = index in self.runs and self.runs[index].stopped and not self._deaths[index]
        share = _HURRIED if hung and not self.budget.is_ample else 1
        return self.budget.seconds(share * self.budget.limits.cell_seconds)

    def _request(self, link: WorkerLink, cell: PlacedCell, whole: bool) -> Reply:
        master = cell.master
        if master and master.role is Role.TEST:
            code = compile_test(
                master.grade_id or master.id, cell.source, self.safe_builtins, whole
            )
            return link.ask("test", code, master.released, self.student_modules)
        variable = master.grade_id if master and master.question else None
        return link.ask("cell", cell.source, _is_students(cell), variable, whole)

    def _record(self, link: WorkerLink, reply: Reply, index: int) -> None:
        if index not in self.runs:
            self.runs[index] = self._read(link, reply, self.cells[index])

    def _read(self, link: WorkerLink, reply: Reply, cell: PlacedCell) -> CellRun:
        fits = self._output_bytes + len(reply.outputs) <= self.budget.limits.output_mb << 20
        self._output_bytes += len(reply.outputs) if fits else 0
        try:
            outputs = _decode_outputs(reply.outputs) if reply.outputs and fits else []
            value = _unpack(reply.value) if cell.master else None
        except (ValueError, RecursionError, msgspec.DecodeError):
            link.stop("interfered with the grader")
        if link.interrupted:
            return _stopped(link.too_slow, outputs)
        is_ignored = self.ignored_stderr and re.search(self.ignored_stderr, reply.complaint)
        return CellRun(outputs, reply.raised, None, value, "" if is_ignored else reply.complaint)


def tagged_not_to_run(document: Document | None) -> set[str]:
    """Return the text of the cells that carry Jupyter's tag for that in a student's file."""
    tagged = ((c.source, c.metadata.get("tags")) for c in (document.cells if document else ()))
    return {source for source, tags in tagged if isinstance(tags, list) and NO_RUN_TAG in tags}


def _is_students(cell: PlacedCell) -> bool:
    return (
        cell.master is None or cell.master.role is Role.ANSWER or cell.source != cell.master.source
    )


def _is_skipped(cell: PlacedCell) -> bool:
    """Tell whether grading skips the cell: not if the student has worked in it."""
    return bool(cell.master and SKIP_TAG in cell.master.tags and cell.source == cell.master.source)


def _stopped(reason: str, outputs: Sequence[dict[str, Any]] = ()) -> CellRun:
    text = f"The code {reason}."
    error = {"output_type": "error", "ename": "Stopped", "evalue": text, "traceback": [text]}
    return CellRun([*outputs, error], stopped=reason)
