"""Sends `nbgrader autograde` and the formgrader's Autograde button to `fairmark grade`.

nbgrader_config.py makes this the only step of `c.Autograde.sanitize_preprocessors`, and empties
`c.Autograde.autograde_preprocessors`.
"""

import fairmark.bridge.faster_loading  # noqa: F401  # isort: skip

from pathlib import Path
from typing import Any

import nbformat
from nbconvert.preprocessors import Preprocessor
from traitlets import Bool

from fairmark.bridge.config import anchored, load_course
from fairmark.bridge.run_command import run_fairmark
from fairmark.model.errors import FairmarkError


class GradeWithFairmark(Preprocessor):
    """Swaps the student's notebook for the graded one. Any error makes nbgrader fail loudly."""

    enabled = Bool(True)  # and not settable, since without this step nothing would be graded

    def preprocess(self, nb: Any, resources: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        about = resources["nbgrader"]
        name, student = about["assignment"], about["student"]
        course = load_course()  # nbgrader has moved to the course's root
        if anchored(about["db_url"], Path.cwd()) != course.db_url:
            raise FairmarkError(
                "nbgrader was given another gradebook than the one in nbgrader_config.py. "
                "Set c.CourseDirectory.db_url there, where Fairmark reads it."
            )
        report = run_fairmark(course.root, "grade", f"--student={student}", "--", name)
        graded = course.folder("autograded", name, student) / f"{about['notebook']}.ipynb"
        if not graded.is_file():
            raise FairmarkError(f"{student}'s {name} has no grade.\n{report}")
        self.log.info("%s", report)
        return nbformat.read(graded, as_version=4), resources
