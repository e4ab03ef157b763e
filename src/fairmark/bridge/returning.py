"""Makes `nbgrader release_feedback`, and the formgrader's Release button, run `fairmark feedback`.

c.ExchangeFactory.release_feedback = "fairmark.bridge.returning.ReturnFeedback"
"""

import fairmark.bridge.faster_loading  # noqa: F401  # isort: skip

import glob
import os
import re
from pathlib import Path

from nbgrader.exchange.default import ExchangeReleaseFeedback

from fairmark.bridge.run_command import run_fairmark
from fairmark.model.errors import FairmarkError


class ReturnFeedback(ExchangeReleaseFeedback):  # type: ignore[misc]
    """Writes the generated pages afresh, since deadlines and marks may have changed."""

    def copy_files(self) -> None:
        folders, name = self.coursedir, self.coursedir.assignment_id
        pattern = folders.format_path(folders.feedback_directory, "(.*)", re.escape(name), True)
        pages = glob.glob(os.path.join(self.src_path, "*.html"))
        found = {m[1] for page in pages if (m := re.fullmatch(pattern, os.path.dirname(page)))}
        students = sorted(found - set(folders.student_id_exclude.split(",")))
        if not students:
            self.fail(f"There is no feedback on {name} yet. Generate it first.")
        options = [f"--student={student}" for student in students]
        try:
            self.log.info("%s", run_fairmark(Path(folders.root), "feedback", *options, "--", name))
        except FairmarkError as error:
            self.fail(str(error))
