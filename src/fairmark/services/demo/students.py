"""A simulated class: who is in it, and what each student hands in."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from fairmark.authoring.known_answers import answer_cells, known_answers, simulated, solution
from fairmark.model.assignment import Assignment, KnownAnswer, MasterCell, MasterNotebook
from fairmark.model.grade import Grade, Mark
from fairmark.notebook.question_selection import pool
from fairmark.notebook.write_released import json_bytes
from fairmark.questions.answers.answer_cell import written_in

_GIVES_UP = 0.12  # of the exercises that a student does not get right


class Quirk(StrEnum):
    MISSING = "misses the last assignment"
    LATE = "is late"
    DAMAGED = "hands in a damaged file"
    UNLISTED = "is not on the roster"
    SHARES = "have the same unusual code"


@dataclass(frozen=True)
class Simulated:
    id: str
    ability: float  # the chance of getting an exercise right
    quirk: Quirk | None


def simulated_class(size: int) -> list[Simulated]:
    """Return a class: an ordinary student, then one for each quirk and two for the last."""
    quirks = [None, *Quirk, Quirk.SHARES] if size > len(Quirk) + 1 else [None, *Quirk][:-1]
    ids = [f"s{number:0{max(2, len(str(size)))}}" for number in range(1, size + 1)]
    abilities = [0.7, *(1 - 0.7 * Random(id_).random() ** 2 for id_ in ids[1:])]
    return list(map(Simulated, ids, abilities, [*quirks, *[None] * size]))


def class_list(students: Iterable[Simulated]) -> bytes:
    """Return a file for `fairmark roster`."""
    rows = (f"{s.id},Simulated,{s.id.upper()},{s.id}@example.org\n" for s in students)
    return "".join(["id,first_name,last_name,email\n", *rows]).encode()


def work_of(student: Simulated, assignment: Assignment) -> Mapping[str, bytes]:
    """Return a student's notebooks, filled in from the assignment's known answers."""
    return simulated(assignment, student.id, _typed(student, assignment)).files


def quiz_answers(
    student: Simulated, assignment: Assignment, given: Sequence[MasterNotebook]
) -> dict[str, str]:
    """Return what a student enters on the page of a timed quiz."""
    typed, asked = _typed(student, assignment), [c.id for master in given for c in pool(master)]
    return {name: written_in(typed[name], name).text for name in asked}


def _typed(student: Simulated, assignment: Assignment) -> dict[str, str]:
    known = known_answers(assignment, student.id)
    chance = Random(f"{student.id}/{assignment.name}")
    answers = {
        name: _answer(student, cell, [a for a in known if a.exercise == name], chance)
        for name, cell in answer_cells(assignment).items()
        if not cell.question or any(a.exercise == name for a in known)  # which they drew
    }
    return {name: text for name, text in answers.items() if text is not None}


def damaged(notebook: bytes) -> bytes:
    """Return the notebook with one answer cell's metadata lost, and another cell pasted twice."""
    document = json.loads(notebook)
    cells = document["cells"]
    answers = [cell for cell in cells if cell["metadata"].get("nbgrader", {}).get("solution")]
    for cell in [cell for cell in answers if cell["cell_type"] == "code"][-1:]:
        copy = {**cell, "id": "pasted", "source": [*cell["source"], '\nprint("first try")']}
        cells.insert(cells.index(cell), copy)
    for cell in answers[:1]:
        cell["metadata"] = {}
    return json_bytes(document)


def simulated_marks(assignment: Assignment, grade: Grade) -> list[Mark]:
    """Return a simulated marker's marks: more points for more words of the model answer."""
    cells = answer_cells(assignment)
    marks = []
    for exercise in (e.result for e in grade.exercises.values() if e.score is None):
        model = _words(solution(cells[exercise.id], {})) if exercise.id in cells else set()
        share = len(model & _words(exercise.answer)) / len(model) if model else 1
        score = min(exercise.max_score, round(2 * share * exercise.max_score))
        marks.append(
            Mark(grade.student.id, exercise.notebook, exercise.id, score, "A simulated mark.")
        )
    return marks


def _answer(
    student: Simulated, cell: MasterCell, known: Sequence[KnownAnswer], chance: Random
) -> str | None:
    """Return what the student types, or None for the instructor's solution."""
    right, wrong, written = (
        [answer.text for answer in known if answer.verdict == verdict]
        for verdict in ("right", "wrong", "written")
    )
    if written:
        return chance.choice(written)
    unusual = None if cell.question else max(right, key=len, default=None)
    if unusual and student.quirk is Quirk.SHARES:
        return unusual
    if chance.random() < student.ability:
        usual = [None, *(text for text in right if text != unusual)]
        return right[0] if cell.question else chance.choice(usual)
    if not wrong or chance.random() < _GIVES_UP:
        return cell.released
    # A class's mistakes are far from evenly spread.
    return chance.choices(wrong, [1 / rank**2 for rank in range(1, len(wrong) + 1)])[0]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
