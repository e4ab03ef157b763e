"""Digests of answers, which tell whether a marker has seen them."""

import hashlib
from collections.abc import Iterable, Mapping

from fairmark.model.attempt import Attempt, SyncState
from fairmark.model.marking import QuestionKey
from fairmark.notebook.read_graded import answer_cells, graded_cells


def answer_versions(
    attempt: Attempt, notebooks: Mapping[str, bytes], shown: SyncState
) -> dict[str, str]:
    """Return a digest for each NOTEBOOK/ID. `notebooks` are the attempt's graded notebooks."""
    exercises = attempt.result.exercises if attempt.result else ()
    manual = {exercise.notebook for exercise in exercises if exercise.manual}
    cells = {name: graded_cells(data) for name, data in notebooks.items() if name in manual}
    versions = {}
    for exercise in exercises:
        key = f"{exercise.notebook}/{exercise.id}"
        # A task has no answer cell, so any change to the files may be to its answer.
        is_task = exercise.manual and exercise.answered and not exercise.answer
        versions[key] = _digest(attempt.digest if is_task else exercise.answer.strip())
        is_seen = attempt.number == shown.attempt and versions[key] == shown.answers.get(key)
        if exercise.manual and not (is_task or is_seen):
            work = answer_cells(cells.get(exercise.notebook, []), exercise.id)
            added = [cell.text.strip() for cell in work[1:]]
            pictures = [picture for cell in work for picture in cell.attachments.values()]
            versions[key] += _digest(repr([added, pictures])) if added or pictures else ""
    return versions


def earlier_text(attempts: Iterable[Attempt], question: QuestionKey, version: str) -> str | None:
    """Return the text in the answer's own cell as it was in that version, if an attempt has it."""
    for attempt in attempts:
        for exercise in attempt.result.exercises if attempt.result else ():
            is_it = (exercise.notebook, exercise.id) == (question.notebook, question.exercise)
            if is_it and version.startswith(_digest(exercise.answer.strip())):
                return exercise.answer
    return None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
