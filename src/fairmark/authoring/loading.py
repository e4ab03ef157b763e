"""Loads an assignment from the course's folders, ready to grade or to release."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fairmark.authoring.editions import load_editions, published_variants
from fairmark.authoring.fingerprint import fingerprint
from fairmark.authoring.module_stubs import with_modules
from fairmark.authoring.points_in_prose import with_points
from fairmark.authoring.quiz_rules import with_rule_to_draw
from fairmark.authoring.release_files import released_by_others, sort_files, starter_names
from fairmark.authoring.source_notebooks import read_master, style_of
from fairmark.files.listing import ANY, matching, notebook_paths
from fairmark.model.assignment import Assignment, Confinement, Edition, MasterNotebook, Variants
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.wording import natural_order
from fairmark.notebook.edition_files import questions_file
from fairmark.notebook.master import with_sized_questions


def assignment_names(course: Course) -> list[str]:
    """Return every folder of source/ that holds a notebook."""
    found = matching(course.folder("source", ANY))
    names = [name for name in found if notebook_paths(course.folder("source", name))]
    return sorted(names, key=natural_order)


def load_assignment(
    course: Course, name: str, *, redraw: bool = False, new_numbers: bool = False
) -> Assignment:
    """Return the assignment in source/, with its editions and the variants last released.

    With `redraw`, for an author's proofs, the variants are what variants.py now gives. Even then
    the published rows that it can still draw are kept, unless `new_numbers` is set.
    """
    names = assignment_names(course)
    if name not in names:
        raise _unknown(course, name, names)
    paths = notebook_paths(course.folder("source", name))
    read = [read_master(course, path) for path in paths]
    masters = with_points(with_rule_to_draw(name, read, course.rules(name).draw))
    _refuse_repeated_questions(masters)
    editions = load_editions(course, name, masters)
    variants = editions[-1].variants if editions else {}
    if redraw or not variants:
        published = {} if new_numbers else published_variants(course, name, editions)
        variants = _drawn(course, name, masters, published)
    masters = tuple(with_sized_questions(master, variants) for master in masters)
    beside = sort_files(course, name, masters, style_of(course).markers)
    given, originals = ({}, {}) if redraw else released_by_others(course, name, beside)
    files = beside.released | beside.missed | beside.for_tests | given
    files |= questions_file(masters)
    edited = [*starter_names(course, name), *beside.solved]
    starters = {path: files.pop(path) for path in edited if path in files}
    masters = with_modules(masters, starters, beside.solved)
    assignment = Assignment(
        name=name,
        masters=masters,
        files=files,
        starter_files=starters,
        solved_files=beside.solved,
        checks=course.checks(name) if course.checks(name).is_dir() else None,
        root=course.root,
        variants=variants,
        limits=course.with_limits_of(name).limits,
        confinement=_confinement(course),
        editions=editions,
        originals=originals,
        ignored_stderr=_ignored_stderr(course),
    )
    return replace(assignment, fingerprint=fingerprint(course, assignment, names))


def with_editions(
    course: Course, assignment: Assignment, editions: tuple[Edition, ...]
) -> Assignment:
    """Return the assignment as it will load once these editions are recorded."""
    later = replace(assignment, editions=editions)
    return replace(later, fingerprint=fingerprint(course, later, assignment_names(course)))


def _unknown(course: Course, name: str, names: Sequence[str]) -> FairmarkError:
    if names:
        return FairmarkError(
            f"There is no assignment {name}. The course has: {', '.join(names)}. "
            f"A new one needs a notebook in {course.relative(course.folder('source', name))}/."
        )
    return FairmarkError(
        f"There is no assignment {name}: {course.folder('source', name)} holds no notebook. "
        "Run this in the course's folder, or start a course with `fairmark init DIR`."
    )


def _drawn(
    course: Course, name: str, masters: Sequence[MasterNotebook], published: Variants
) -> Variants:
    script = course.checks(name) / "variants.py"
    if not script.is_file():
        return {}
    from fairmark.authoring.variant_table import draw_table  # grading seldom needs it

    handed_out = [(course.root / path).parent for path in course.settings.files.get(name, ())]
    modules = [course.folder("source", name), *handed_out]
    return draw_table(script, masters, modules, published, course.settings.term)


def _refuse_repeated_questions(masters: Sequence[MasterNotebook]) -> None:
    names = [cell.grade_id for master in masters for cell in master.cells if cell.question]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise FairmarkError(f"Two notebooks have a question {repeated[0]}. Rename one.")


def _ignored_stderr(course: Course) -> str:
    if not course.option("IgnorePattern", "enabled", False):
        return ""
    try:
        return str(re.compile(course.option("IgnorePattern", "pattern", "")).pattern)
    except (re.error, TypeError) as error:
        raise FairmarkError(
            f"c.IgnorePattern.pattern is not a regular expression: {error}. "
            "Correct it in nbgrader_config.py."
        ) from error


def _confinement(course: Course) -> Confinement:
    settings = course.settings
    readable = tuple((course.root / folder).resolve() for folder in settings.data_folders)
    for folder in readable:
        if not folder.is_dir():
            raise FairmarkError(
                f"c.Fairmark.data_folders lists {course.relative(folder)}, which is not a folder. "
                "Correct it in nbgrader_config.py."
            )
    private = [settings.checks_directory, settings.reports_directory]
    secret = [course.root, course.exchange]
    secret += [course.root / path for path in (*course.steps.values(), *private)]
    secret += [course.sqlite_file] if course.sqlite_file else []
    resolved = tuple(dict.fromkeys(path.resolve() for path in secret))
    return Confinement(not settings.unconfined, readable, resolved, settings.start_method)
