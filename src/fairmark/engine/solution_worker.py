"""Runs the instructor's solution in a confined worker, for checks that pytest runs directly."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import pytest

from fairmark.engine.executor import Executor, master_of, solution_notebooks
from fairmark.engine.judge.checks import Check, describe
from fairmark.engine.judge.fixtures import Subject
from fairmark.engine.judge.live import LiveRun, live_checks
from fairmark.engine.judge.notebook_calls import NotebookCalls
from fairmark.engine.judge.proxies import SealedNotebook
from fairmark.engine.launchers import Launcher, launcher_for
from fairmark.engine.notebook_run import NotebookRun, TimeBudget
from fairmark.engine.protocol.live import CheckResult, address
from fairmark.engine.sandbox.scratch import lay_out, wipe
from fairmark.model.assignment import Assignment
from fairmark.notebook.variants import SHARED


class SolutionWorker:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._launcher: Launcher | None = None
        self._notebook: str | None = None
        self.calls = NotebookCalls(lambda: self._run.connect())
        self._live: LiveRun | None = None
        self.files = Path(tempfile.mkdtemp(prefix="fairmark-"))
        lay_out(self.files, assignment.solution_files)

    def subject(self, check: Check) -> Subject:
        if (master := master_of(self._assignment, check)).name != self._notebook:
            self._play_up_to(master.name)
        self._run.allow_calls()
        return Subject(SealedNotebook(self.calls), self._parameters, self.files, master)

    def live_result(self, item: pytest.Item, collected: Sequence[pytest.Item]) -> CheckResult:
        """Run a live check, which is one of the `collected` tests, in the worker."""
        (check,) = describe([item])
        self.subject(check)
        folder = self._assignment.checks
        assert folder
        if self._live is None:
            checks = describe([each for each in collected if folder in each.path.parents])
            live, sealed = (
                [checks[c] for c in checks if c.live == is_live] for is_live in (True, False)
            )
            code = live_checks(self._assignment, folder, live, sealed, b"", explains=True)
            self._live = LiveRun(code, self._run, self._parameters)
        return self._live.result(address(item, folder.parent), None, check.id.encode())

    def _play_up_to(self, name: str) -> None:
        self._live = None
        self._launcher = self._launcher or launcher_for(self._assignment)
        executor = Executor(self._assignment, self._launcher)
        solution = solution_notebooks(self._assignment, SHARED)
        solved, budget = self._assignment.solved_files, TimeBudget(self._assignment.limits)
        for notebook, run in executor.prepare(solution, solved, budget):
            self._run: NotebookRun = run
            run.play()
            if notebook.master.name == name:
                self._notebook, self._parameters = name, notebook.parameters
                return

    def close(self) -> None:
        if self._launcher:
            self._launcher.close()
        wipe(self.files)
