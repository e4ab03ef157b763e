"""Stores the roster's groups, and each group as it was when it handed an assignment in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, select

from fairmark.model.grade import StudentGroup
from fairmark.model.wording import natural_order
from fairmark.records import schema
from fairmark.records.database import delete_rows, execute_each, replace_rows


def read_roster_groups(connection: Connection) -> dict[str, str]:
    """Return the name of each student's group, unless nbgrader has removed the student."""
    query = select(schema.member).where(schema.member.c.student == schema.student.c.id)
    return {row.student: row.name for row in connection.execute(query)}


def write_roster_groups(connection: Connection, names: Mapping[str, str]) -> None:
    """Set these students' groups. An empty name takes a student out of theirs."""
    delete_rows(connection, schema.member, [{"student": student} for student in names])
    rows = [{"student": student, "name": name} for student, name in names.items() if name]
    execute_each(connection, schema.member.insert(), rows)


def read_groups(
    connection: Connection, assignment: str, only: str | None
) -> dict[str, StudentGroup]:
    """Return each student's group for an assignment. With `only`, others may be left out.

    A fixed group outranks the roster. One without a name is a student who worked alone.
    """
    fixed = select(schema.fixed_member).filter_by(assignment=assignment)
    listed = select(schema.member)
    if only:
        own = (connection.execute(query.filter_by(student=only)) for query in (fixed, listed))
        names = {row.name for found in own for row in found}
        elsewhere = select(schema.member.c.student).where(schema.member.c.name.in_(names))
        columns = schema.fixed_member.c
        fixed = fixed.where(columns.name.in_(names) | columns.student.in_(elsewhere))
        listed = listed.where(schema.member.c.name.in_(names))
    members: dict[tuple[str, str | None], list[str]] = defaultdict(list)
    for row in connection.execute(fixed):
        members[row.name, row.holder].append(row.student)
    placed = {student for students in members.values() for student in students}
    taken = {name for name, _ in members}
    for row in connection.execute(listed):
        if row.student not in placed and row.name not in taken:
            members[row.name, None].append(row.student)
    groups = (
        StudentGroup(name, tuple(sorted(students, key=natural_order)), holder)
        for (name, holder), students in members.items()
    )
    return {student: group for group in groups for student in group.members}


def write_fixed(connection: Connection, assignment: str, groups: Iterable[StudentGroup]) -> None:
    rows = [
        {"assignment": assignment, "student": student, "name": group.name, "holder": group.holder}
        for group in groups
        for student in group.members
    ]
    replace_rows(connection, schema.fixed_member, rows)
