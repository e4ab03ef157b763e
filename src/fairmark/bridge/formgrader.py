"""Stands in for those of the formgrader's endpoints that would lose a mark or hide a message.

Its page saves a whole grade or comment as it loaded it, over whatever was saved since. It also
sends back any field that it was given, so each record carries what the page saw, as `seen`.
"""

import fairmark.bridge.faster_loading  # noqa: F401  # isort: skip

import asyncio
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbgrader.server_extensions.formgrader import apihandlers as theirs
from nbgrader.server_extensions.formgrader.base import check_notebook_dir, check_xsrf
from tornado import web

from fairmark.bridge.config import load_course
from fairmark.bridge.run_command import run_fairmark
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.marking import QuestionKey

# Takes what the page saw, what it sent and what the gradebook holds, and returns what to keep.
MergeComments = Callable[[str, str, str], str]
# Adds a mark to the history, given its handle and the request that changed it, if that is known.
RecordMark = Callable[[Course, QuestionKey, str, Any], None]
# Raises if the feedback on the assignment of this name is held.
RefuseIfHeld = Callable[[Course, str], None]

_FIELDS = ("manual_score", "extra_credit", "manual_comment")


class _WithSeen(theirs.BaseApiHandler):  # type: ignore[misc]
    def write(self, chunk: str) -> None:
        found = json.loads(chunk)
        for record in found if isinstance(found, list) else [found]:
            record["seen"] = {name: record[name] for name in _FIELDS if name in record}
        super().write(json.dumps(found))


class _Merging(_WithSeen):
    """Lets a save change only what its marker changed, and records who that was."""

    def initialize(self, merge: MergeComments, record: RecordMark) -> None:
        self._merge, self._record = merge, record
        self._mark: tuple[Course, QuestionKey, str] | None = None

    def get_json_body(self) -> dict[str, Any]:
        sent: dict[str, Any] = super().get_json_body()
        self.gradebook.db.expire_all()
        row = self.find(self.path_args[0])
        if row.name in {grade.name for grade in row.notebook.grades}:
            question = QuestionKey(row.assignment.name, row.notebook.name, row.name)
            self._mark = load_course(Path(self.coursedir.root)), question, row.notebook.id
            self._record(*self._mark, None)
        for name, seen in sent.get("seen", {}).items():
            if name == "manual_comment":
                sent[name] = self._merge(seen or "", sent[name] or "", row.manual_comment or "")
            elif name in _FIELDS and sent[name] == seen:
                sent[name] = getattr(row, name)
        return sent

    def write(self, chunk: str) -> None:
        if self._mark:
            self._record(*self._mark, self)
        super().write(chunk)


class _Grades(_WithSeen, theirs.GradeCollectionHandler):  # type: ignore[misc]
    pass


class _Comments(_WithSeen, theirs.CommentCollectionHandler):  # type: ignore[misc]
    pass


class _Grade(_Merging, theirs.GradeHandler):  # type: ignore[misc]
    def find(self, id_: str) -> Any:
        return self.gradebook.find_grade_by_id(id_)


class _Comment(_Merging, theirs.CommentHandler):  # type: ignore[misc]
    def find(self, id_: str) -> Any:
        return self.gradebook.find_comment_by_id(id_)


class _Button(theirs.BaseApiHandler):  # type: ignore[misc]
    """Runs Autograde or Generate as our command, in a course that hands that step to us.

    nbgrader would give up on a renamed notebook before our step, and delete its graded copy.
    """

    @web.authenticated
    @check_xsrf  # type: ignore[untyped-decorator]
    @check_notebook_dir  # type: ignore[untyped-decorator]
    async def post(self, name: str, student: str | None = None) -> None:
        api, root = self.api, Path(self.coursedir.root)
        steps = api.config.Autograde if student else api.config.GenerateAssignment
        command = ["grade", f"--student={student}"] if student else ["release", "--no-publish"]
        if "fairmark.bridge." not in str(steps):
            outcome = api.autograde(name, student) if student else api.generate_assignment(name)
        else:
            try:
                log = await asyncio.to_thread(run_fairmark, root, *command, "--", name)
                outcome = {"success": True, "log": log}
            except FairmarkError as error:
                outcome = {"success": False, "log": str(error)}
        self.write(json.dumps(outcome))


class _FeedbackButton(theirs.BaseApiHandler):  # type: ignore[misc]
    """Says why feedback is held. nbgrader would show a traceback, and delete the earlier pages."""

    def initialize(self, refuse: RefuseIfHeld) -> None:
        self._refuse = refuse

    @web.authenticated
    @check_xsrf  # type: ignore[untyped-decorator]
    @check_notebook_dir  # type: ignore[untyped-decorator]
    def post(self, name: str, student: str | None = None) -> None:
        api = self.api
        try:
            if "fairmark." in str(api.config.GenerateFeedback):
                self._refuse(load_course(Path(self.coursedir.root)), name)
            outcome = api.generate_feedback(name, student)
        except FairmarkError as error:
            outcome = {"success": False, "log": str(error)}
        self.write(json.dumps(outcome))


def routes(merge: MergeComments, record: RecordMark, refuse: RefuseIfHeld) -> list[tuple[Any, ...]]:
    hooks, holding = {"merge": merge, "record": record}, {"refuse": refuse}
    return [
        ("/formgrader/api/grades", _Grades),
        ("/formgrader/api/comments", _Comments),
        ("/formgrader/api/grade/([^/]+)", _Grade, hooks),
        ("/formgrader/api/comment/([^/]+)", _Comment, hooks),
        ("/formgrader/api/assignment/([^/]+)/assign", _Button),
        ("/formgrader/api/submission/([^/]+)/([^/]+)/autograde", _Button),
        ("/formgrader/api/assignment/([^/]+)/generate_feedback", _FeedbackButton, holding),
        ("/formgrader/api/assignment/([^/]+)/([^/]+)/generate_feedback", _FeedbackButton, holding),
    ]
