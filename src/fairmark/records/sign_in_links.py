"""Stores who holds a link to the course server. Of each token only a hash is kept."""

import hashlib
from collections.abc import Mapping

from sqlalchemy import func, select

from fairmark.model.course_messages import Person
from fairmark.records import schema
from fairmark.records.database import replace_rows
from fairmark.records.gradebook import Gradebook
from fairmark.records.nbgrader_tables.students import add_students

_HOLDER = select(schema.link.c.person, schema.link.c.role)


def save_links(gradebook: Gradebook, tokens: Mapping[Person, str]) -> None:
    """Give each person a token, in the place of any that they had."""
    rows = [{"person": p.id, "role": p.role, "digest": _digest(t)} for p, t in tokens.items()]
    with gradebook.writing() as connection:
        replace_rows(connection, schema.link, rows)


def holder_of(gradebook: Gradebook, token: str) -> Person | None:
    with gradebook.reading() as connection:
        row = connection.execute(_HOLDER.filter_by(digest=_digest(token))).first()
    return Person(*row) if row else None


def invited(gradebook: Gradebook) -> list[Person]:
    with gradebook.reading() as connection:
        return [Person(*row) for row in connection.execute(_HOLDER)]


def enrol(gradebook: Gradebook, name: str) -> str:
    """Return the id of the student who signs in under this name, and add them if they are new.

    JupyterHub puts names in lower case, so an id that differs only in case is theirs too.
    """
    ids = schema.student.c.id
    with gradebook.writing() as connection:
        alike = list(connection.scalars(select(ids).where(func.lower(ids) == name)))
        student = alike[0] if len(alike) == 1 else name
        add_students(connection, [student])
    return str(student)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()  # a random token needs no salt or stretching
