"""The gradebook's tables: nbgrader's, restated so that we needn't import it, and our own.

A contract test holds the first kind to nbgrader's models. Ours name students and assignments
without foreign keys, so nbgrader can still remove either.
"""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    Dialect,
    Enum,
    Float,
    ForeignKey,
    Integer,
    Interval,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)

NBGRADER_REVISION = "e43177bfe90b"
FORMAT_VERSION = 2  # of our own tables and the JSON in them; a change goes in migrations.py too

metadata = MetaData()


class Moment(TypeDecorator[datetime]):
    """An aware time, stored as nbgrader stores it: in UTC, without a zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _id(*parent: ForeignKey) -> Column[str]:
    return Column("id", String(32), *parent, primary_key=True)


def _name(**options: Any) -> Column[str]:
    return Column("name", String(128), nullable=False, **options)


def _link(name: str, table: str, length: int = 32, nullable: bool = True) -> Column[str]:
    return Column(name, String(length), ForeignKey(f"{table}.id"), nullable=nullable)


def _cell_type(name: str) -> Column[str]:
    return Column("cell_type", Enum("code", "markdown", name=name), nullable=False)


def _with_points(name: str) -> Table:
    points = Column("max_score", Float, nullable=False)
    parent = _id(ForeignKey("base_cell.id"))
    return Table(name, metadata, parent, points, _cell_type("grade_cell_type"))


def _keys(*names: str) -> list[Column[str]]:
    return [Column(name, String(128), primary_key=True) for name in names]


def _number() -> Column[int]:
    return Column("number", Integer, primary_key=True, autoincrement=False)


def _json_table(name: str, *columns: Column[Any]) -> Table:
    """Return a table whose last column, `record`, holds a dataclass of the model as JSON."""
    return Table(name, metadata, *columns, Column("record", Text, nullable=False))


alembic_version = Table(
    "alembic_version", metadata, Column("version_num", String(32), nullable=False)
)
course = Table("course", metadata, Column("id", String(128), primary_key=True, unique=True))
student = Table(
    "student",
    metadata,
    *_keys("id"),
    *(Column(name, String(128)) for name in ("first_name", "last_name", "email", "lms_user_id")),
)
assignment = Table(
    "assignment",
    metadata,
    _id(),
    _name(unique=True),
    Column("duedate", Moment),
    _link("course_id", "course", 128, nullable=False),
)
notebook = Table(
    "notebook",
    metadata,
    _id(),
    _name(),
    _link("assignment_id", "assignment"),
    Column("kernelspec", String(1024)),
    UniqueConstraint("name", "assignment_id"),
)
base_cell = Table(
    "base_cell",
    metadata,
    _id(),
    _name(),
    _link("notebook_id", "notebook", nullable=False),
    Column("type", String(50)),
    UniqueConstraint("name", "notebook_id", "type"),
)
grade_cells = _with_points("grade_cells")
task_cells = _with_points("task_cells")
solution_cells = Table("solution_cells", metadata, _id(ForeignKey("base_cell.id")))
source_cell = Table(
    "source_cell",
    metadata,
    _id(),
    _name(),
    _cell_type("source_cell_type"),
    Column("locked", Boolean, nullable=False),
    Column("source", Text),
    Column("checksum", String(128)),
    _link("notebook_id", "notebook"),
    UniqueConstraint("name", "notebook_id"),
)
submitted_assignment = Table(
    "submitted_assignment",
    metadata,
    _id(),
    _link("assignment_id", "assignment"),
    _link("student_id", "student", 128),
    Column("timestamp", Moment),
    Column("extension", Interval),
    UniqueConstraint("assignment_id", "student_id"),
)
submitted_notebook = Table(
    "submitted_notebook",
    metadata,
    _id(),
    _link("assignment_id", "submitted_assignment"),
    _link("notebook_id", "notebook"),
    Column("flagged", Boolean),
    Column("late_submission_penalty", Float),
    UniqueConstraint("notebook_id", "assignment_id"),
)
grade = Table(
    "grade",
    metadata,
    _id(),
    _link("notebook_id", "submitted_notebook"),
    _link("cell_id", "base_cell"),
    *(Column(name, Float) for name in ("auto_score", "manual_score", "extra_credit")),
    Column("needs_manual_grade", Boolean, nullable=False),
    UniqueConstraint("cell_id", "notebook_id"),
)
comment = Table(
    "comment",
    metadata,
    _id(),
    _link("notebook_id", "submitted_notebook"),
    _link("cell_id", "base_cell"),
    Column("auto_comment", Text),
    Column("manual_comment", Text),
    UniqueConstraint("cell_id", "notebook_id"),
)

format_version = Table("fairmark_format", metadata, Column("version", Integer, nullable=False))
fingerprint = Table(
    "fairmark_assignment",
    metadata,
    *_keys("assignment"),
    Column("fingerprint", Text, nullable=False),
    Column("points", Text),  # as last registered, as JSON; nbgrader can change its own copy
    Column("feedback", Moment),  # when feedback was first written
    Column("undrawn", Float),  # the points of the questions that a student does not draw
)
edition = _json_table("fairmark_edition", *_keys("assignment"), _number())  # of Edition
attempt = _json_table(  # of Attempt
    "fairmark_attempt",
    *_keys("assignment", "student"),
    _number(),
    Column("submitted", Moment),  # this and `score` repeat the record, for those who query by hand
    Column("score", Float),
)
shown = _json_table("fairmark_shown", *_keys("assignment", "student"))  # of SyncState
extension = Table(
    "fairmark_extension",
    metadata,
    *_keys("assignment", "student"),
    Column("length", Interval),
    Column("until", Moment),
)
# Why work under a student's name was not taken, as of the last run of the grader.
refusal = Table(
    "fairmark_refusal",
    metadata,
    *_keys("assignment", "student"),
    Column("reason", Text, nullable=False),
)
excused = Table("fairmark_excused", metadata, *_keys("assignment", "student"))
withdrawn = Table("fairmark_withdrawn", metadata, *_keys("student"))
# Each student's group on the roster.
member = Table("fairmark_member", metadata, *_keys("student"), _name())
# A group as it was when it handed in. All its attempts and marks are in the holder's record.
fixed_member = Table(
    "fairmark_fixed_member",
    metadata,
    *_keys("assignment", "student"),
    _name(),
    Column("holder", String(128), nullable=False),
)
# Students who are in nbgrader's table only because they handed in work.
unlisted = Table("fairmark_unlisted", metadata, *_keys("student"))
# Marks on a cell that was dropped from the assignment wait here, in case it comes back.
shelved = Table(
    "fairmark_shelved",
    metadata,
    *_keys("assignment", "student", "notebook", "cell", "kind"),  # kind: grade or comment
    Column("manual_score", Float),
    Column("extra_credit", Float),
    Column("manual_comment", Text),
)
key = Table(
    "fairmark_key",
    metadata,
    *_keys("kind", "value"),
    Column("student", String(128), nullable=False),
)
link = Table(
    "fairmark_link",
    metadata,
    *_keys("person"),
    Column("role", String(16), nullable=False),
    Column("digest", String(64), nullable=False, unique=True),
)
sender = Table(
    "fairmark_sender",
    metadata,
    *_keys("assignment", "student"),
    *(Column(name, Text, nullable=False) for name in ("system", "handle", "prefix")),
    Column("file", Text),
)
worksheet_row = Table(
    "fairmark_worksheet_row",
    metadata,
    *_keys("participant"),
    *(Column(name, Text, nullable=False) for name in ("name", "status", "modified")),
)
# What an outdated mark was given for.
marked_for = Table(
    "fairmark_marked_for",
    metadata,
    *_keys("assignment", "student", "notebook", "exercise"),
    Column("answer", Text, nullable=False),
    Column("points", Float, nullable=False),
    Column("score", Float),
)
_QUESTION = ("assignment", "notebook", "exercise")
rubric = _json_table("fairmark_rubric", *_keys(*_QUESTION))  # of Rubric
marking = _json_table("fairmark_marking", *_keys(*_QUESTION, "student"))  # of StoredMarking
mark_history = _json_table(  # of MarkEvent
    "fairmark_mark_history", *_keys(*_QUESTION, "student"), _number()
)
regrade = _json_table("fairmark_regrade", *_keys(*_QUESTION, "student"), _number())  # of Regrade
