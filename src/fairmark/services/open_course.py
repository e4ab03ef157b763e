"""Finds the course for a command or a request."""

from pathlib import Path

from fairmark.bridge.config import load_course
from fairmark.files.listing import ANY, matching
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError


def open_course(start: Path | None = None) -> Course:
    """Return an instructor's course. Other folders are refused, and so get no gradebook."""
    from fairmark.authoring.loading import assignment_names  # slow to import

    course = load_course(start)
    has_gradebook = course.sqlite_file is None or course.sqlite_file.is_file()
    if has_gradebook or (course.root / course.steps["source"]).is_dir() or assignment_names(course):
        _refuse_rules_for_nothing(course)
        return course
    raise FairmarkError(
        f"{course.root} is not an instructor's course: it has no {course.steps['source']}/ and no "
        "gradebook. Run this in the course's folder, or start one with `fairmark init DIR`."
    )


def _refuse_rules_for_nothing(course: Course) -> None:
    """Refuse a misspelt name, which would leave an assignment without its rules."""
    names = matching(course.folder("source", ANY)) if course.own_rules else []
    for name in sorted(course.own_rules.keys() - names):
        folder = course.relative(course.folder("source", name))
        raise FairmarkError(
            f"c.Fairmark.assignments has rules for {name}, which is not an assignment. Correct "
            f"the name in nbgrader_config.py, or make {folder}/."
        )
