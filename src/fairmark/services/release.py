"""Builds the students' version of an assignment, and writes it once it is proved."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import datetime
from types import MappingProxyType

from fairmark.authoring.derive_from_exercises import derived
from fairmark.authoring.editions import (
    Decisions,
    edition_notes,
    is_handed_out,
    moves_into,
    published_variants,
    with_next_edition,
)
from fairmark.authoring.known_answers import ANSWERS_FILE, listed_answers
from fairmark.authoring.lint import (
    content_faults,
    missing_bank,
    remarks,
    source_faults,
    unassigned_parameters,
)
from fairmark.authoring.loading import load_assignment, with_editions
from fairmark.authoring.proof import VARIANTS_PROVED, misjudged, prove
from fairmark.authoring.quiz_rules import quiz_faults
from fairmark.authoring.release_files import ReleaseFiles, sort_files
from fairmark.authoring.solution_run import raising_cells
from fairmark.authoring.source_notebooks import style_of
from fairmark.authoring.variant_table import agrees
from fairmark.bridge.permissions import close_course, shared_with_group
from fairmark.files.writing import replace_folder
from fairmark.model.assignment import Assignment
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.result import Result
from fairmark.model.wording import abridged, counted
from fairmark.notebook.edition_files import edition_files
from fairmark.notebook.variants import SHARED, parameters_of
from fairmark.records.compute_grades.lateness_and_attempts import Policy, refuse_contradiction
from fairmark.records.gradebook import Gradebook

NO_DECISIONS: Decisions = MappingProxyType({})


@dataclass(frozen=True)
class Build:
    assignment: Assignment
    files: Mapping[str, bytes]  # all that goes into release/A
    beside: ReleaseFiles  # the instructor's other files, sorted
    notes: tuple[str, ...]  # on what it means for students who have begun


@dataclass(frozen=True)
class Released:
    build: Build
    solution: Result
    doubts: tuple[str, ...]  # what the proof found but can't hold against the assignment
    errors: tuple[str, ...]  # of cells that raise on the solution, and cost no point
    due: datetime | None
    variants: int  # how many the proof graded, or 0 if all students get the same numbers
    notes: tuple[str, ...]  # for the instructor to read


def build(
    course: Course, name: str, *, new_numbers: bool = False, decisions: Decisions = NO_DECISIONS
) -> Build:
    """Return the next release, which the same source always repeats. Nothing is written."""
    _refuse(name, source_faults(course, name))
    assignment = load_assignment(course, name, redraw=True, new_numbers=new_numbers)
    _refuse(name, content_faults(course, assignment))
    _refuse(name, quiz_faults(assignment, course.rules(name)))
    if not new_numbers:
        _refuse(name, _changed_numbers(course, assignment))
    beside = sort_files(course, name, assignment.masters, style_of(course).markers)
    bank = course.practice / f"{name}.yaml"
    generated = {f"practice/{bank.name}": bank.read_bytes()} if bank.is_file() else {}
    generated |= derived(assignment).files
    is_out = is_handed_out(course, name)
    editions = with_next_edition(assignment, beside.released | generated, decisions, is_out)
    generated |= edition_files(editions[-1], moves_into(editions) if is_out else {})
    clashes = sorted(generated.keys() & beside.released.keys())
    _refuse(name, (f"Release writes a {path} of its own. Rename yours." for path in clashes))
    files = dict(sorted((beside.released | generated).items()))
    _refuse(name, missing_bank(course, assignment, files))
    notes = tuple(edition_notes(assignment.editions, editions) if is_out else ())
    return Build(with_editions(course, assignment, editions), files, beside, notes)


def release(
    course: Course,
    name: str,
    due: datetime | None = None,
    *,
    new_numbers: bool = False,
    with_known_answers: bool = False,
    with_pictures: bool = True,
    decisions: Decisions = NO_DECISIONS,
) -> Released:
    """Write release/A and register it, once it is proved. Until then nothing changes."""
    with Gradebook(course, read_only=True) as gradebook:
        refuse_contradiction(course, name, due or Policy(course, gradebook, name).outline.due)
    built = build(course, name, new_numbers=new_numbers, decisions=decisions)
    target = course.folder("release", name)
    if course.folder("source", name).resolve().is_relative_to(target.resolve()):
        raise _refusal(name, [f"{target} holds the source. Give releases a folder of their own."])
    notes = [*remarks(course, built.assignment), *_withheld_notes(built.beside)]
    solution, doubts, errors = _proved(built, notes, with_pictures)
    if with_known_answers:
        _refuse(name, misjudged(built.assignment))
        notes.append(_known_answers_note(course, built.assignment))
    with shared_with_group(course), Gradebook(course) as gradebook:
        gradebook.add_editions(built.assignment)  # first, so that no release lacks its record
        replace_folder(target, built.files, course.is_group_shared)
        gradebook.register(built.assignment, due)
        outline = gradebook.outline(name)
    notes += [*built.notes, *close_course(course)]
    variants = VARIANTS_PROVED if built.assignment.variants else 0
    due = outline.due if outline else None
    return Released(built, solution, doubts, errors, due, variants, tuple(notes))


def _known_answers_note(course: Course, assignment: Assignment) -> str:
    path = course.relative(course.checks(assignment.name) / ANSWERS_FILE)
    if graded := [a for a in listed_answers(assignment) if a.verdict != "written"]:
        return f"Graded as expected: {counted(len(graded), 'known answer')}."
    return f"There are no known answers to code. Write some in {path}."


def _withheld_notes(beside: ReleaseFiles) -> list[str]:
    notes = [f"Withheld {path}: {why}." for path, why in beside.withheld.items()]
    notes += [f"Students' cells use {path}, which they won't have." for path in beside.missed]
    notes += [
        f"Grading uses {path}, so students' code can read it while it is graded."
        for path in beside.for_tests
    ]
    if beside.secret & beside.missed.keys():
        notes.append("Move what students need to a file of its own, without the answers.")
    if listable := sorted(beside.withheld.keys() - beside.secret - beside.for_tests.keys()):
        notes.append(
            f"To hand out what gives no answer away among {abridged(listable)}, "
            "list it under the assignment in c.Fairmark.files."
        )
    return notes


def _changed_numbers(course: Course, assignment: Assignment) -> Iterable[str]:
    now = assignment.variants
    names = parameters_of(now, SHARED).keys()
    for group, rows in published_variants(course, assignment.name, assignment.editions).items():
        moved = names & (rows[0].keys() - now.get(group, [{}])[0].keys())
        if moved or not all(map(agrees, now.get(group, ()), rows)):
            yield (
                f"draw_{group} in variants.py no longer gives the numbers that students were "
                "sent. Undo that change, or add --new-numbers: whoever then updates must answer "
                "those questions again."
            )


def _proved(
    built: Build, notes: list[str], with_pictures: bool
) -> tuple[Result, tuple[str, ...], tuple[str, ...]]:
    """Return the solution's result, the doubts about it, and the errors that cost no point."""
    assignment, beside = built.assignment, built.beside
    files = {path: data for path, data in assignment.files.items() if path not in beside.missed}
    as_released = replace(assignment, files=files)
    with ThreadPoolExecutor(1) as pool:  # each waits for a grader of its own
        proof = pool.submit(prove, as_released)
        faults, errors = raising_cells(as_released, beside.missed.keys(), with_pictures)
    hints = [*unassigned_parameters(assignment), *notes]
    try:
        solution, misgraded = proof.result()
    except FairmarkError as error:
        raise _refusal(assignment.name, [*errors, *faults, str(error), *hints]) from error
    faults += misgraded
    # Of a file without markers that students edit, source/ has one version: blank or solved.
    if faults and assignment.starter_files.keys() <= assignment.solved_files.keys():
        raise _refusal(assignment.name, [*errors, *faults, *hints])
    return solution, tuple(faults), tuple(errors)


def _refuse(name: str, problems: Iterable[str]) -> None:
    if listed := list(problems):
        raise _refusal(name, listed)


def _refusal(name: str, problems: Iterable[str]) -> FairmarkError:
    return FairmarkError("\n  ".join([f"{name} was not released. Nothing has changed.", *problems]))
