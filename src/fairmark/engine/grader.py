"""Grades one submission: restore, run, check, score."""

from collections.abc import Iterator
from dataclasses import replace

from fairmark.engine.editions import Editions
from fairmark.engine.executor import Executor, RestoredNotebook
from fairmark.engine.limit_notes import obstacle_notes
from fairmark.engine.module_answers import ModuleAnswers
from fairmark.engine.notebook_run import TimeBudget, tagged_not_to_run
from fairmark.engine.scoring import Scorer
from fairmark.engine.solution_results import CheckFault, SolutionResults
from fairmark.engine.unfit_checks import unfit_checks
from fairmark.model.assignment import Assignment
from fairmark.model.invalid_characters import scrubbed
from fairmark.model.result import ExerciseResult, Result
from fairmark.model.submission import Note, Submission
from fairmark.notebook.find_notebooks import Found, find_notebooks
from fairmark.notebook.variants import SHARED
from fairmark.notebook.write_graded import graded_notebook

_MOST_NOTES = 50


class Grader:
    """Grades the submissions of one assignment, one after another."""

    def __init__(self, assignment: Assignment, executor: Executor) -> None:
        self._assignment = assignment
        self._executor = executor
        self._editions = Editions(assignment)
        self._reference = SolutionResults(assignment, executor)

    def grade(self, submission: Submission) -> Result:
        student, key = submission.student, submission.key
        assignment = self._assignment
        editions = (*assignment.editions, assignment.draft)
        found = find_notebooks(assignment.masters, submission, assignment.limits, editions)
        modules = ModuleAnswers(assignment, found.files)
        notes = [*found.notes, *modules.notes()]
        if not (found.documents or modules):
            failure = "No notebook of this submission could be read."
            return Result(student, key, notes=_tidy(notes), failure=failure, unreadable=True)
        token = self._editions.variant(submission, found.documents, notes)
        restored = list(self._restored(found, token or SHARED, notes))
        result = Result(student, key, variant=token)
        if student == assignment.audited and (faults := unfit_checks(self._executor, restored)):
            return replace(result, failure="\n  ".join(faults))
        try:
            exercises, notebooks = self._score(
                restored, found, modules, token or SHARED, notes, submission.only
            )
        except CheckFault as fault:
            return replace(result, notes=_tidy(notes), failure=str(fault))
        result = replace(result, editions={n.master.name: n.edition for n in restored})
        return replace(result, exercises=tuple(exercises), notes=_tidy(notes), notebooks=notebooks)

    def _score(
        self,
        restored: list[RestoredNotebook],
        found: Found,
        modules: ModuleAnswers,
        token: str,
        notes: list[Note],
        only: frozenset[str] | None,
    ) -> tuple[list[ExerciseResult], dict[str, bytes]]:
        budget = TimeBudget(self._assignment.limits)
        # All are run before any is scored, as scoring may need the worker for the solution.
        executions = list(self._executor.execute(restored, found.files, budget, only))
        if budget.is_spent:
            notes.append(Note(f"The code {budget.reason}, so some was not run.", attention=True))
        exercises, notebooks = [], {}
        for executed in executions:
            master, cells = executed.notebook.master, executed.notebook.cells
            scorer = Scorer(executed, self._reference, token, notes, modules)
            scored = scrubbed(list(scorer.exercises()))
            outputs = {index: run.outputs for index, run in executed.runs.items() if run.outputs}
            notebooks[master.name] = graded_notebook(
                master, cells, outputs, scored, found.files, modules.texts
            )
            exercises += scored
            notes += obstacle_notes(executed, scored, budget)
        return exercises, notebooks

    def _restored(self, found: Found, token: str, notes: list[Note]) -> Iterator[RestoredNotebook]:
        for master in self._assignment.masters:
            document = found.documents.get(master.name)
            notebook, repairs = self._editions.restored(master.name, document, token)
            where = f"In {master.name}: " if len(self._assignment.masters) > 1 else ""
            notes += [replace(note, text=where + note.text) for note in repairs]
            yield replace(notebook, not_to_run=tagged_not_to_run(document))


def _tidy(notes: list[Note]) -> tuple[Note, ...]:
    first = sorted(dict.fromkeys(notes), key=lambda note: not note.attention)[:_MOST_NOTES]
    return scrubbed(tuple(first))
