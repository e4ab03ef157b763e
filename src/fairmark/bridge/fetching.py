"""nbgrader's fetches: each student gets their own copy, and only their own feedback.

c.ExchangeFactory.fetch_assignment = "fairmark.bridge.fetching.Fetch"
"""

import fairmark.bridge.faster_loading  # noqa: F401  # isort: skip

from pathlib import Path

from nbgrader.exchange.default import ExchangeFetchAssignment, ExchangeFetchFeedback
from nbgrader.utils import get_username

from fairmark.bridge.exchange_notes import (
    KEYS,
    note_fetch,
    read_group_tokens,
    read_release,
)
from fairmark.notebook.variants import token_of
from fairmark.student.update_folder import Fetched, update_folder


class Fetch(ExchangeFetchAssignment):  # type: ignore[misc]
    """Fetches an assignment, or brings its newer edition in around the student's work."""

    fetched: Fetched

    def do_copy(self, src: str, dest: str) -> None:
        files = read_release(Path(src), self.coursedir.ignore)
        student = self.coursedir.student_id
        student = get_username() if student == "*" else student
        name = self.coursedir.assignment_id
        token = token_of(name, student)
        token = read_group_tokens(Path(self.course_path), name).get(token, token)
        self.fetched = update_folder(Path(dest), files, token)
        if self.fetched.token == token:
            note_fetch(Path(self.course_path, KEYS), student, name)
        for sentence in self.fetched.news:
            self.log.info(sentence)


class FetchOwnFeedback(ExchangeFetchFeedback):  # type: ignore[misc]
    """Fetches one student's pages, where nbgrader takes those of every id that the account used."""

    def init_src(self) -> None:
        super().init_src()
        own = f"{self.coursedir.student_id}+{self.coursedir.assignment_id}+"
        self.feedback_files: list[tuple[str, str, str]] = [
            (notebook, timestamp, page)
            for notebook, timestamp, page in self.feedback_files
            if Path(self.cache_path, own + timestamp).is_dir()
        ]
