"""A student's side of regrade requests, which only a course server takes."""

from pathlib import Path

from fairmark.model.course_messages import Named
from fairmark.model.errors import FairmarkError
from fairmark.model.marking import MarkToQuery, RegradeWanted
from fairmark.services.join_server import Joined, joined_at


def own_marks(folder: Path, name: str) -> list[MarkToQuery]:
    return _server(folder).call("regrades/list", Named(name), list[MarkToQuery])


def ask_regrade(folder: Path, name: str, exercise: str, reason: str) -> list[MarkToQuery]:
    request = RegradeWanted(name, exercise, reason)
    return _server(folder).call("regrades/ask", request, list[MarkToQuery])


def _server(folder: Path) -> Joined:
    if joined := joined_at(folder):
        return joined
    raise FairmarkError(
        "Regrade requests go through a course server, and this folder is joined to none. "
        "Run `fairmark join LINK`, or ask your instructor directly."
    )
