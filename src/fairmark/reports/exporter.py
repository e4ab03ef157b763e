"""Makes `nbgrader generate_feedback` and the formgrader's button give Fairmark's page.

nbgrader_config.py names this class. nbgrader's own page would show the hidden tests.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbconvert.exporters import Exporter
from traitlets import default

from fairmark.bridge.config import load_course
from fairmark.bridge.run_command import run_fairmark
from fairmark.model.errors import FairmarkError


class FeedbackExporter(Exporter):
    """Has `fairmark feedback` write the pages once, and hands them to nbgrader one by one."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._course = load_course(Path(options["parent"].coursedir.root))
        self._only = options["parent"].coursedir.student_id
        self._scratch = TemporaryDirectory()
        self._refusals: dict[str, str | None] = {}  # by assignment

    @default("file_extension")
    def _html(self) -> str:
        return ".html"

    def from_filename(
        self, filename: str, resources: dict[str, Any] | None = None, **_: Any
    ) -> tuple[Any, dict[str, Any]]:
        resources = {**(resources or {}), "output_extension": self.file_extension}
        name, student = resources["nbgrader"]["assignment"], resources["nbgrader"]["student"]
        page = self._written(name, student) / f"{Path(filename).stem}.html"
        if not page.is_file():
            raise FairmarkError(f"{filename} has no grade. Run `fairmark grade {name}` first.")
        folder = self._course.folder("feedback", name, student)
        shutil.copytree(page.parent, folder, dirs_exist_ok=True)
        return page.read_bytes(), resources

    def _written(self, name: str, student: str) -> Path:
        folder = Path(self._scratch.name, name)
        if name not in self._refusals:
            only = [f"--student={student}"] if student == self._only else []
            try:
                run_fairmark(self._course.root, "feedback", f"--to={folder}", *only, "--", name)
                self._refusals[name] = None
            except FairmarkError as error:
                self._refusals[name] = str(error)
        if refusal := self._refusals[name]:
            raise FairmarkError(refusal)
        return folder / student
