"""Runs the instructor's solution, to tell a student's mistake from a faulty test."""

import functools

from fairmark.engine.executor import ExecutedNotebook, Executor, solution_notebooks
from fairmark.engine.judge.checks import Check, Outcome
from fairmark.engine.notebook_run import CellRun, TimeBudget
from fairmark.model.assignment import Assignment, MasterCell
from fairmark.notebook.variants import SHARED

Solved = list[tuple[MasterCell, CellRun]]


class CheckFault(Exception):
    """A hidden check or a test cell is wrong, or can't run here, so no score can be given."""


class SolutionResults:
    """The solution's results, computed on first use."""

    def __init__(self, assignment: Assignment, executor: Executor) -> None:
        self._assignment = assignment
        self._executor = executor
        self._executed = functools.lru_cache(maxsize=8)(self._execute)

    def _execute(self, token: str, only: frozenset[str] | None) -> list[ExecutedNotebook]:
        restored = solution_notebooks(self._assignment, token)
        solved, budget = self._assignment.solved_files, TimeBudget(self._assignment.limits)
        return list(self._executor.execute(restored, solved, budget, only))

    def runs_down_to(self, token: str, notebook: str, cell_id: str) -> Solved:
        """Return the solution's cells with their runs, up to and including one."""
        executed = next(
            e for e in self._executed(token, frozenset()) if e.notebook.master.name == notebook
        )
        cells = executed.notebook.master.cells
        last = [cell.id for cell in cells].index(cell_id)
        return [(cells[index], executed.runs.get(index, CellRun())) for index in range(last + 1)]

    def outcome(self, token: str, check: Check, doubted: frozenset[str]) -> Outcome:
        """Return the solution's outcome. A student's variant is tried on `doubted` first."""
        if token != SHARED and not (quick := self._find(token, doubted, check)).failed:
            return quick
        return self._find(token, None, check)  # a check may rest on what an earlier one did

    def _find(self, token: str, only: frozenset[str] | None, check: Check) -> Outcome:
        executions = self._executed(token, only)
        return next(o for executed in executions for o in executed.outcomes if o.check == check)
