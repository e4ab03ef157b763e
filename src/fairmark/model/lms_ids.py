"""The ids and names by which a learning management system knows a student."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["id", "login", "number", "email", "lms", "brightspace", "participant"]
System = Literal["Canvas", "Moodle", "Blackboard", "Brightspace", "folders"]


@dataclass(frozen=True)
class KnownId:
    """One of a student's ids. Moodle gives them a new `participant` for each assignment."""

    kind: Kind
    value: str


@dataclass(frozen=True)
class Sender:
    """A student as the download of one assignment named them."""

    assignment: str
    student: str
    system: System
    handle: str  # the number or username in their files' names
    prefix: str  # what the system wants before the name of a file that goes back to them
    file: str | None = None  # the upload that Canvas's prefix stands for, if recorded


@dataclass(frozen=True)
class WorksheetRow:
    """What Moodle's grading worksheet says of one participant, in its own words."""

    participant: str
    name: str
    status: str
    modified: str  # when the submission was
