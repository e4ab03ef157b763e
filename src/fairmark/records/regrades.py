"""Reads and writes an assignment's regrade requests."""

import msgspec
from sqlalchemy import Connection, select

from fairmark.model.marking import Regrade
from fairmark.records import schema
from fairmark.records.database import replace_rows


class Requests:
    def __init__(self, connection: Connection, assignment: str) -> None:
        self._connection, self._assignment = connection, assignment

    def read(self, **whose: str) -> list[tuple[str, Regrade]]:
        """Return each request with its student, by any of `student`, `notebook` and `exercise`."""
        query = select(schema.regrade).filter_by(assignment=self._assignment, **whose)
        found = self._connection.execute(query.order_by(schema.regrade.c.number))
        return [(row.student, msgspec.json.decode(row.record, type=Regrade)) for row in found]

    def save(self, student: str, request: Regrade) -> None:
        key = {"assignment": self._assignment, "student": student, "number": request.number}
        key |= {"notebook": request.notebook, "exercise": request.exercise}
        record = msgspec.json.encode(request).decode()
        replace_rows(self._connection, schema.regrade, [key | {"record": record}])
