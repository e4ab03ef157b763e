"""Known right and wrong answers, and submissions made of them."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Literal

from fairmark.authoring.derive_from_exercises import derived
from fairmark.files.decoding import read_text
from fairmark.model.assignment import (
    Assignment,
    KnownAnswer,
    MasterCell,
    MasterNotebook,
    Parameters,
    Role,
)
from fairmark.model.errors import FairmarkError
from fairmark.model.submission import Submission
from fairmark.notebook.module_definitions import STUBS_KEY
from fairmark.notebook.solution_markers import Markers
from fairmark.notebook.variants import parameters_of, personalise, token_of
from fairmark.notebook.write_released import notebook_bytes
from fairmark.questions.from_yaml.parse_question import parse_question
from fairmark.questions.implied_answers import known_answers as question_answers

ANSWERS_FILE = "answers.py"

_HEADER = re.compile(r"# %% *([\w-]+) *: *(\w[\w, -]*?) *")


def known_answers(assignment: Assignment, student_id: str) -> list[KnownAnswer]:
    """Return what each question implies for this student's numbers, and the listed answers."""
    masters, parameters = _own_copy(assignment, student_id)
    cells = (cell for master in masters for cell in master.cells if cell.question)
    known = [answer for cell in cells for answer in _implied(cell, parameters)]
    return known + listed_answers(assignment)


def listed_answers(assignment: Assignment) -> list[KnownAnswer]:
    """Return each `Exercise`'s wrong answers, and those of answers.py."""
    known = list(derived(assignment).wrong_cells)
    if assignment.checks and (assignment.checks / ANSWERS_FILE).is_file():
        names = [*answer_cells(assignment), *_module_definitions(assignment)]
        known += _listed(assignment.checks / ANSWERS_FILE, names)
    return known


def simulated(
    assignment: Assignment,
    student_id: str,
    answers: Mapping[str, str] = MappingProxyType({}),
    base: Literal["solution", "blank"] = "solution",
) -> Submission:
    """Return a student's own variant with `answers` typed in, and `base` in the other cells."""
    masters, parameters = _own_copy(assignment, student_id)
    files = {}
    for personal in masters:
        blanks = (c for c in personal.cells if c.role is Role.ANSWER and c.grade_id not in answers)
        typed = {c.grade_id or "": solution(c, parameters) for c in blanks if base == "solution"}
        files[personal.file_name] = notebook_bytes(personal, {**typed, **answers})
    return Submission(student_id, files | _modules(assignment, answers, base))


def _modules(assignment: Assignment, answers: Mapping[str, str], base: str) -> dict[str, bytes]:
    """Return the edited modules. An answer replaces one by its path, or a definition by name."""
    given = assignment.solved_files if base == "solution" else assignment.starter_files
    files = {path: given[path] for path in assignment.solved_files}
    for name, path in _module_definitions(assignment).items():
        if name in answers:
            files[path] += f"\n\n{answers[name]}\n".encode()
    return files | {path: answers[path].encode() for path in files if path in answers}


def _module_definitions(assignment: Assignment) -> dict[str, str]:
    """Return the module of each function or class that students complete, by its name."""
    stubs = assignment.masters[0].metadata[STUBS_KEY] if assignment.solved_files else {}
    found = {name.partition(".")[0]: path for path in stubs for name in stubs[path] if name}
    return {name: path for name, path in found.items() if name not in answer_cells(assignment)}


def answer_cells(assignment: Assignment) -> dict[str, MasterCell]:
    cells = (cell for master in assignment.masters for cell in master.cells)
    return {cell.grade_id or "": cell for cell in cells if cell.role is Role.ANSWER}


def solution(cell: MasterCell, parameters: Parameters) -> str:
    """Return the instructor's answer, as a student would have typed it."""
    if cell.question:
        return next(_implied(cell, parameters)).text
    return Markers().model_answer(cell.source, cell.id).rstrip()


def _own_copy(assignment: Assignment, student_id: str) -> tuple[list[MasterNotebook], Parameters]:
    token, edition = token_of(assignment.name, student_id), assignment.source_edition
    parameters = parameters_of(assignment.variants, token)
    return [personalise(m, parameters, token, edition) for m in assignment.masters], parameters


def _implied(cell: MasterCell, parameters: Parameters) -> Iterator[KnownAnswer]:
    place = f"question {cell.grade_id}"
    question = parse_question(cell.question or "", place)
    for text, mistake in question_answers(question, cell.spec or {}, parameters):
        mistakes = (mistake,) if mistake else ()
        yield KnownAnswer(question.name, text, "wrong" if mistake else "right", mistakes, place)


def _listed(path: Path, cells: Collection[str]) -> Iterator[KnownAnswer]:
    lines = read_text(path).splitlines()
    starts = [number for number, line in enumerate(lines) if line.startswith("# %%")]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        place = f"{path.parent.name}/{path.name}, line {start + 1}"
        header = _HEADER.fullmatch(lines[start])
        if header is None:
            raise FairmarkError(
                f"{place}: write `# %% EXERCISE: right`, or wrong, written or a mistake's id."
            )
        if header[1] not in cells:
            raise FairmarkError(
                f"{place}: there is no answer cell {header[1]}. There are: {', '.join(cells)}."
            )
        yield _known(header[1], header[2], lines[start + 1 : end], place)


def _known(exercise: str, label: str, lines: list[str], place: str) -> KnownAnswer:
    text = "\n".join(lines).strip("\n")
    if label == "written":
        return KnownAnswer(exercise, re.sub(r"(?m)^# ?", "", text), "written", place=place)
    if label == "right":
        return KnownAnswer(exercise, text, "right", place=place)
    mistakes = () if label == "wrong" else tuple(label.replace(",", " ").split())
    return KnownAnswer(exercise, text, "wrong", mistakes, place)
