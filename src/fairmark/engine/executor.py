"""Runs a submission's notebooks, and the hidden checks of each while its worker is alive."""

import functools
import itertools
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from fairmark.engine.compile_tests import untouched_builtins
from fairmark.engine.judge.checks import Check, Outcome
from fairmark.engine.launchers import Launcher
from fairmark.engine.notebook_run import CellRun, NotebookRun, TimeBudget
from fairmark.engine.working_folder import notebook_file, working_files
from fairmark.model.assignment import DRAFT, Assignment, MasterNotebook, Parameters
from fairmark.model.errors import Stopped
from fairmark.model.submission import PlacedCell
from fairmark.notebook.variants import parameters_of, personalise

if TYPE_CHECKING:
    from fairmark.engine.judge.session import Judge
    from fairmark.questions.edited_questions import Key


@dataclass(frozen=True)
class RestoredNotebook:
    """One notebook of a submission, restored."""

    master: MasterNotebook
    cells: Sequence[PlacedCell]
    parameters: Parameters
    not_to_run: Collection[str] = ()  # the text of cells that the student has tagged so
    edition: str = DRAFT
    keys: Mapping[str, "Key"] = field(default_factory=dict)  # what each question is graded by
    unasked: Collection[str] = ()  # questions that have replaced those that the student drew


@dataclass(frozen=True)
class ExecutedNotebook:
    notebook: RestoredNotebook
    runs: Mapping[int, CellRun]
    outcomes: Sequence[Outcome]


def solution_notebooks(assignment: Assignment, token: str) -> list[RestoredNotebook]:
    parameters = parameters_of(assignment.variants, token)
    masters = [personalise(master, parameters, token) for master in assignment.masters]
    return [
        RestoredNotebook(
            master, [PlacedCell(c.kind, c.source, c) for c in master.cells], parameters
        )
        for master in masters
    ]


class Executor:
    def __init__(self, assignment: Assignment, launcher: Launcher) -> None:
        self._assignment = assignment
        self._launcher = launcher
        self._builtins = {master.name: untouched_builtins(master) for master in assignment.masters}
        self._judge: Judge | None = None
        self._libraries: Collection[str] = ()
        self._checks: dict[str, list[Check]] = {}

    def use_judge(self, judge: "Judge") -> None:
        self._judge = judge
        self._libraries = judge.live_libraries
        for check in judge.checks:
            master = master_of(self._assignment, check)
            self._checks.setdefault(master.name, []).append(check)

    def execute(
        self,
        restored: Sequence[RestoredNotebook],
        own_files: Mapping[str, bytes],
        budget: TimeBudget,
        only: Collection[str] | None = None,
    ) -> Iterator[ExecutedNotebook]:
        """Run each notebook and its hidden checks: with `only`, just those exercises' checks."""
        for notebook, run in self.prepare(restored, own_files, budget):
            checks = self._checks.get(notebook.master.name, [])
            checks = [check for check in checks if only is None or check.exercise in only]
            outcomes = self._outcomes(notebook, run, checks)
            if run.take_up_skipped():
                outcomes = self._outcomes(notebook, run, checks)
            yield ExecutedNotebook(notebook, run.runs, outcomes)

    def audit(self, solution: Sequence[RestoredNotebook], *, unsealed: bool) -> list[Outcome]:
        """Run every check on the solution, watched. With `unsealed`, run the sealed ones live."""
        if not self._judge:
            return []
        outcomes: list[Outcome] = []
        solved, budget = self._assignment.solved_files, TimeBudget(self._assignment.limits)
        for notebook, run in self.prepare(solution, solved, budget):
            checks = self._checks.get(notebook.master.name, [])
            checks = [check for check in checks if not unsealed or check.can_be_unsealed]
            watched = functools.partial(self._judge.run_sealed, watched=True)
            run_sealed = self._judge.run_live if unsealed else watched
            outcomes += self._outcomes(notebook, run, checks, run_sealed)
        return outcomes

    def prepare(
        self,
        restored: Sequence[RestoredNotebook],
        own_files: Mapping[str, bytes],
        budget: TimeBudget,
    ) -> Iterator[tuple[RestoredNotebook, NotebookRun]]:
        """Yield each notebook with its run, which finds the files that the last one left."""
        saved = {n.master.file_name: notebook_file(n.master, n.cells) for n in restored}
        given = self._assignment.files
        files: Mapping[str, bytes] = working_files(self._assignment, {**given, **saved}, own_files)
        modules = [
            Path(name).name for name in own_files if name.endswith(".py") and name not in given
        ]
        run: NotebookRun | None = None
        for notebook in restored:
            files = run.leftovers() if run else files
            run = NotebookRun(
                self._launcher,
                notebook.cells,
                files,
                modules,
                self._builtins[notebook.master.name],
                budget,
                notebook.not_to_run,
                self._assignment.ignored_stderr,
                self._libraries,
            )
            yield notebook, run

    def _outcomes(
        self,
        notebook: RestoredNotebook,
        run: NotebookRun,
        checks: list[Check],
        run_sealed: Callable[..., Iterator[Outcome]] | None = None,
    ) -> list[Outcome]:
        """Run a notebook, its sealed checks, and then its live ones."""
        run.play()
        if not (self._judge and checks):
            return []
        sealed, live = (
            [check for check in checks if check.live == is_live] for is_live in (False, True)
        )
        ordered = [*sealed, *live]
        outcomes: list[Outcome] = []
        common = run, notebook.parameters, functools.partial(_start_clock, run, outcomes)
        run.note_data()
        for outcome in itertools.chain(
            (run_sealed or self._judge.run_sealed)(sealed, *common),
            self._judge.run_live(live, *common),
        ):
            outcomes.append(outcome)
            if len(outcomes) < len(ordered):
                _contain(run, outcomes, following=ordered[len(outcomes)])
        return outcomes


def _contain(run: NotebookRun, outcomes: Sequence[Outcome], following: Check) -> None:
    """Replace a worker that a wrong answer has spoiled, so the next exercise doesn't pay."""
    exercise = outcomes[-1].check.exercise
    if outcomes[-1].slow:
        run.end_worker()
    elif following.exercise != exercise and any(
        o.failed and not o.undefined for o in outcomes if o.check.exercise == exercise
    ):
        run.undo_changes()


def _start_clock(run: NotebookRun, earlier: Sequence[Outcome], check: Check) -> None:
    if any(outcome.slow and outcome.check.exercise == check.exercise for outcome in earlier):
        raise Stopped("had already run out of time in this exercise", slow=True)
    run.allow_calls()


def master_of(assignment: Assignment, check: Check) -> MasterNotebook:
    return assignment.notebook_with(check.exercise, f"The hidden check {check.id}")
