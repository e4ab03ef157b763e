"""Finds the editions that an assignment has had, and makes the next one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from fairmark.authoring.cache import json_digest
from fairmark.files.listing import ANY, matching, notebook_paths
from fairmark.model.assignment import (
    DRAFT,
    Assignment,
    Decision,
    Edition,
    MasterNotebook,
    Variants,
)
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError, UndecidedError
from fairmark.notebook.edition_files import TABLE_FILES, edition_files, read_edition, with_keys
from fairmark.records.stored_editions import stored_editions

Decisions = Mapping[str, Decision]


def load_editions(
    course: Course, name: str, masters: Sequence[MasterNotebook]
) -> tuple[Edition, ...]:
    """Return the recorded editions. Without any, the present release is the first."""
    if recorded := stored_editions(course, name):
        return recorded
    keys = Edition(DRAFT, tuple(masters)).questions
    folders = (course.outbound(name), course.folder("release", name))
    found = next(filter(None, map(_edition_in, folders)), None)
    return (with_keys(found, keys),) if found else ()


def is_handed_out(course: Course, name: str) -> bool:
    """Return whether any student may hold a release of the assignment."""
    has_exchange = course.id and course.option("Exchange", "root", None)
    sent = course.published(name).is_dir() or zip_receipt(course, name).exists()
    return sent or not has_exchange or bool(matching(course.folder("submitted", name, ANY)))


def zip_receipt(course: Course, name: str) -> Path:
    """Return the file that exists once the release has been packed for an LMS."""
    return course.root / course.steps["submitted"] / ".zipped" / name


def published_variants(course: Course, name: str, editions: Sequence[Edition]) -> Variants:
    """Return the numbers that students may already hold."""
    return editions[-1].variants if editions and is_handed_out(course, name) else {}


def with_next_edition(
    assignment: Assignment, files: Mapping[str, bytes], decisions: Decisions, must_ask: bool
) -> tuple[Edition, ...]:
    """Return the editions and the one that the source makes with these files, if that is new."""
    masters = tuple(
        replace(master, cells=tuple(replace(cell, source=cell.released) for cell in master.cells))
        for master in assignment.masters
    )
    edition_id = json_digest({**files, **edition_files(assignment.draft, {})})[:8]
    earlier = assignment.editions
    new = Edition(edition_id, masters, assignment.variants, dict(decisions))
    if unknown := sorted(decisions.keys() - new.questions.keys()):
        raise FairmarkError(
            f"{assignment.name} has no question {unknown[0]}. It has: {', '.join(new.questions)}."
        )
    if earlier and (earlier[-1].id, earlier[-1].questions) == (new.id, new.questions):
        return earlier if decisions.items() <= earlier[-1].decisions.items() else (*earlier, new)
    if earlier and new.questions:
        from fairmark.notebook.question_history import undecided

        open_questions = undecided((*earlier, new))
        if open_questions and must_ask:
            raise UndecidedError(assignment.name, open_questions)
        new = replace(new, decisions={**dict.fromkeys(open_questions, "new"), **decisions})
    return (*earlier, new)


def edition_notes(before: Sequence[Edition], after: Sequence[Edition]) -> Iterator[str]:
    """Yield what a release means for students who hold an earlier one."""
    if not before or before == after:
        return
    if before[-1].id != after[-1].id:
        yield "This is a new edition. Work on an earlier one keeps its meaning, and can be updated."
    if after[-1].questions:
        from fairmark.notebook.question_history import mended_across_wordings

        for name in mended_across_wordings(after):
            yield (
                f"The new key of {name} also applies to its earlier wording. If that asked "
                f"something else, release again with --new-question {name}."
            )


def moves_into(editions: Sequence[Edition]) -> dict[str, Any]:
    """Return how Update moves answers into the last edition, by the edition that they are on."""
    if not any(edition.questions for edition in editions):
        return {}
    from fairmark.notebook.question_history import moves_from

    places = {edition.id: place for place, edition in enumerate(editions)}
    del places[editions[-1].id]
    return {edition_id: moves_from(editions[place:]) for edition_id, place in places.items()}


def _edition_in(folder: Path) -> Edition | None:
    try:
        paths = [*notebook_paths(folder), *filter(Path.is_file, map(folder.joinpath, TABLE_FILES))]
        edition = read_edition({path.name: path.read_bytes() for path in paths})
    except PermissionError:
        return None
    except (ValueError, KeyError, TypeError) as error:
        raise FairmarkError(
            f"{folder} records what students were given, and it is damaged: {error}. "
            "Restore it from version control or from the exchange."
        ) from error
    return edition if edition.masters else None
