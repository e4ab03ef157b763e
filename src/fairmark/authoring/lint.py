"""Finds the faults in an assignment's source that would leak a secret or mislead students."""

import math
import re
from collections.abc import Container, Iterator
from difflib import get_close_matches
from pathlib import Path

from fairmark.authoring.loading import assignment_names
from fairmark.authoring.mark_scheme import read_scheme
from fairmark.authoring.mistyped_markers import marker_faults
from fairmark.authoring.solution_run import RAISES_TAG, place_of
from fairmark.authoring.source_notebooks import read_cells, style_of
from fairmark.files.listing import notebook_paths
from fairmark.model.assignment import (
    CONCEPT_TAG,
    PARAMETERS_TAG,
    SKIP_TAG,
    Assignment,
    MasterCell,
    Parameters,
    Role,
)
from fairmark.model.course import Course
from fairmark.notebook.module_definitions import module_text
from fairmark.notebook.variants import SHARED, assignments_in, parameters_of
from fairmark.questions.from_yaml.parse_question import parse_question
from fairmark.questions.from_yaml.practice_bank import read_bank, same_question
from fairmark.questions.from_yaml.question_types import TYPES
from fairmark.questions.parameters import is_distinct, parameter_names
from fairmark.questions.placeholders import names_in
from fairmark.questions.question import is_question

_MARKED = re.compile(
    rb"""^(?:@pytest\.mark\.exercise|\w+ = Exercise)\(\s*["']([\w-]+)["']""", re.MULTILINE
)
_COLLECTED = ("test_*.py", "*_test.py")
_QUESTION_KEYS = (
    re.compile(rf"""^\s*type: *["']?({"|".join(TYPES)})\b""", re.MULTILINE),
    re.compile(r"^\s*prompt:", re.MULTILINE),
)


def source_faults(course: Course, name: str) -> Iterator[str]:
    """Yield mistyped markers, and misnamed files that would never be used."""
    yield from _misnamed_checks(course, name)
    yield from _misnamed_bank(course, name)
    markers = style_of(course).markers
    for path in notebook_paths(course.folder("source", name)):
        for cell in read_cells(course, path)[0]:
            if cell.json["cell_type"] != "markdown" or not is_question(cell.text):
                yield from (f"{cell.place}: {fault}" for fault in marker_faults(cell.text, markers))
                if all(key.search(cell.text) for key in _QUESTION_KEYS):
                    yield (
                        f"{cell.place}: students would read this question's key. Put it in a "
                        "Markdown cell, between a line ```question and a line ```."
                    )


def content_faults(course: Course, assignment: Assignment) -> Iterator[str]:
    """Yield the faults of modules, questions, parameters and points."""
    yield from _checked_without_points(assignment)
    markers = style_of(course).markers
    for name, data in assignment.solved_files.items():
        yield from (f"{name}: {fault}" for fault in marker_faults(module_text(data), markers))
    parameters = parameters_of(assignment.variants, SHARED)
    banks = {
        course.relative(path): read_bank(path) for path in sorted(course.practice.glob("*.yaml"))
    }
    for master in assignment.masters:
        for cell in master.cells:
            place = place_of(master.name, cell)
            found = list(_variant_faults(cell, parameters)) if parameters else []
            if cell.question:
                question = parse_question(cell.question, place)
                if unknown := sorted(parameter_names(question) - parameters.keys()):
                    found.append(_not_drawn(unknown[0], parameters))
                elif not is_distinct(question, parameters):
                    found.append("its key and its mistakes must all differ. Change the numbers.")
                found += [
                    f"it is also in {path}, whose keys students receive. Change one of them."
                    for path, bank in banks.items()
                    if any(same_question(question, other) for other in bank.questions)
                ]
            yield from (f"{place}: {fault}" for fault in found)


def missing_bank(course: Course, assignment: Assignment, files: Container[str]) -> Iterator[str]:
    bank = f"{assignment.name}.yaml"
    asking = re.compile(rf"""^quiz\(["']{re.escape(assignment.name)}["']\)""", re.MULTILINE)
    for master in assignment.masters if f"practice/{bank}" not in files else ():
        for cell in (c for c in master.cells if c.kind == "code" and asking.search(c.released)):
            path = course.relative(course.practice / bank)
            yield f"{place_of(master.name, cell)}: its quiz has no questions. Put them in {path}."


def _checked_without_points(assignment: Assignment) -> Iterator[str]:
    """Yield each checked cell left as an "Autograded answer", which carries no points."""
    modules = assignment.checks.glob("*.py") if assignment.checks else ()
    named = {name.decode() for path in modules for name in _MARKED.findall(path.read_bytes())}
    named -= {cell.grade_id for master in assignment.masters for cell in master.exercises}
    for master in assignment.masters:
        for cell in (c for c in master.cells if c.role is Role.ANSWER and c.grade_id in named):
            yield (
                f"{place_of(master.name, cell)}: hidden checks mark it, but it has no points. Set "
                'its type to "Manually graded answer" and give it some; the checks still mark it.'
            )


def unassigned_parameters(assignment: Assignment) -> Iterator[str]:
    """Yield a hint at the likeliest reason for a solution to fail on some numbers."""
    unused = set(parameters_of(assignment.variants, SHARED))
    for cell in (cell for master in assignment.masters for cell in master.cells):
        if cell.question:
            unused -= parameter_names(parse_question(cell.question, cell.id))
        elif PARAMETERS_TAG in cell.tags and cell.kind == "code" and unused:
            unused -= {name for name, _ in assignments_in(cell.released)}
    if unused:
        names = ", ".join(sorted(unused))
        yield f"If the code needs {names}, assign that in a cell tagged {PARAMETERS_TAG}."


def remarks(course: Course, assignment: Assignment) -> Iterator[str]:
    """Yield what looks wrong but harms no student: mistyped tags, and uneven mark schemes."""
    for master in assignment.masters:
        for cell in master.cells:
            yield from _mistyped_tags(cell, place_of(master.name, cell))
    markers = style_of(course).markers
    for cell in (cell for master in assignment.masters for cell in master.exercises):
        total = sum(max(item.points, 0) for item in read_scheme(cell, markers).items)
        if total and not math.isclose(total, cell.points or 0):
            yield (
                f"The mark scheme of {cell.grade_id} adds up to {total:g}, "
                f"but the cell is worth {cell.points:g}."
            )


def _mistyped_tags(cell: MasterCell, place: str) -> Iterator[str]:
    for tag in cell.tags:
        word, colon, concept = tag.partition(":")
        known = [CONCEPT_TAG] if colon else [SKIP_TAG, PARAMETERS_TAG, RAISES_TAG]
        for near in get_close_matches(word.lower() + colon, known, n=1, cutoff=0.85):
            if tag != near + concept:
                yield f"{place}: the tag {tag} does nothing. Write {near}{concept}."


def _variant_faults(cell: MasterCell, parameters: Parameters) -> Iterator[str]:
    if cell.kind == "markdown":
        for name in sorted(names_in(cell.source) - parameters.keys()):
            yield _not_drawn(name, parameters)
    elif PARAMETERS_TAG in cell.tags:
        if cell.role is not Role.LOCKED:
            yield f"a cell tagged {PARAMETERS_TAG} must be read-only. Lock it."
        try:
            if not any(name in parameters for name, _ in assignments_in(cell.released)):
                yield f"it assigns none of the parameters, which are: {', '.join(parameters)}."
        except SyntaxError:
            yield f"a cell tagged {PARAMETERS_TAG} holds plain Python, such as `n = 4`. Mend it."
    else:
        for name in sorted(names_in(cell.released) & parameters.keys()):
            yield f"<<{name}>> is not filled in code. Assign {name} in a {PARAMETERS_TAG} cell."


def _not_drawn(name: str, parameters: Parameters) -> str:
    drawn = f" These are drawn: {', '.join(parameters)}." if parameters else ""
    return (
        f"it uses {name}, which no `draw_` function in variants.py gives. "
        f"Draw it, or mend the name.{drawn}"
    )


def _misnamed_checks(course: Course, name: str) -> Iterator[str]:
    folder = course.checks(name)
    if folder.is_dir():
        for path in _uncollected(folder):
            yield f"The checks in {course.relative(path)} never run. Name it test_{path.name}."
        return
    for other in sorted(folder.parent.glob("*/")):
        if _letters(other.name) == _letters(name) and other.name not in assignment_names(course):
            yield f"The checks in {course.relative(other)} never run. Name that folder {name}."


def _misnamed_bank(course: Course, name: str) -> Iterator[str]:
    wanted = course.practice / f"{name}.yaml"
    for other in () if wanted.is_file() else sorted(course.practice.glob("*.y*ml")):
        is_anothers = other.stem != name and other.stem in assignment_names(course)
        if _letters(other.stem) == _letters(name) and not is_anothers:
            yield f"Students would not get {course.relative(other)}. Name it {wanted.name}."


def _uncollected(folder: Path) -> Iterator[Path]:
    """Yield the modules of checks that pytest neither collects nor meets through an import."""
    modules = {path: path.read_bytes() for path in sorted(folder.glob("*.py"))}
    collected = {path for path in modules if any(map(path.match, _COLLECTED))}
    for path, text in modules.items():
        imported = re.compile(rb"\b(?:from|import) \.?%b\b" % re.escape(path.stem.encode()))
        is_run = path in collected or any(imported.search(modules[test]) for test in collected)
        if not is_run and _MARKED.search(text):
            yield path


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
