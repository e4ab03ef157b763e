"""Brings our tables from an earlier format to the one in `schema.py`, with Alembic.

The format's number is in `fairmark_format`, where every release of Fairmark looks for it, and
`alembic_version` is left to nbgrader. A revision spells out its tables, because `schema.py` moves
on. Once released, it never changes.
"""

from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import Column, Connection, DateTime, Float, Integer, String, Text, inspect

from fairmark.records import schema


def upgrade(connection: Connection, stored_format: int) -> None:
    """Run every later revision in the caller's transaction, so a kill undoes them all."""
    operations = Operations(MigrationContext.configure(connection))
    for number in range(stored_format + 1, schema.FORMAT_VERSION + 1):
        _REVISIONS[number](operations)
    connection.execute(schema.format_version.update().values(version=schema.FORMAT_VERSION))


def _format_2(op: Operations) -> None:
    op.add_column("fairmark_assignment", Column("points", Text))
    op.add_column("fairmark_assignment", Column("feedback", DateTime))
    op.add_column("fairmark_assignment", Column("undrawn", Float))
    op.create_table(
        "fairmark_marked_for",
        *(
            Column(name, String(128), primary_key=True)
            for name in ("assignment", "student", "notebook", "exercise")
        ),
        Column("answer", Text, nullable=False),
        Column("points", Float, nullable=False),
        Column("score", Float),
    )
    if inspect(op.get_bind()).has_table("fairmark_sender"):  # format 1 made tables on first use
        op.add_column("fairmark_sender", Column("file", Text))
    op.create_table(
        "fairmark_worksheet_row",
        Column("participant", String(128), primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("name", "status", "modified")),
    )
    op.create_table(
        "fairmark_refusal",
        Column("assignment", String(128), primary_key=True),
        Column("student", String(128), primary_key=True),
        Column("reason", Text, nullable=False),
    )
    op.create_table(
        "fairmark_link",
        Column("person", String(128), primary_key=True),
        Column("role", String(16), nullable=False),
        Column("digest", String(64), nullable=False, unique=True),
    )
    for table in ("fairmark_mark_history", "fairmark_regrade"):
        op.create_table(
            table,
            *(
                Column(name, String(128), primary_key=True)
                for name in ("assignment", "notebook", "exercise", "student")
            ),
            Column("number", Integer, primary_key=True, autoincrement=False),
            Column("record", Text, nullable=False),
        )
    op.create_table(
        "fairmark_edition",
        Column("assignment", String(128), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("record", Text, nullable=False),
    )
    for table, keys, others in (
        ("fairmark_excused", ("assignment", "student"), ()),
        ("fairmark_withdrawn", ("student",), ()),
        ("fairmark_member", ("student",), ("name",)),
        ("fairmark_fixed_member", ("assignment", "student"), ("name", "holder")),
    ):
        op.create_table(
            table,
            *(Column(name, String(128), primary_key=True) for name in keys),
            *(Column(name, String(128), nullable=False) for name in others),
        )


_REVISIONS = {2: _format_2}
