"""Opens the gradebook's database, brings it up to date, and hands out transactions."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from secrets import token_hex
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    Engine,
    Executable,
    MetaData,
    StaticPool,
    Table,
    bindparam,
    create_engine,
    inspect,
    make_url,
    select,
)
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.util import LRUCache

from fairmark.model.errors import FairmarkError
from fairmark.records import schema

_WAIT_SECONDS = 60  # for another writer
_MOST_DATABASES = 8
_WRITERS_LOCK = int.from_bytes(b"fairmark", signed=True)
_BEGIN_READING = {
    "sqlite": "BEGIN",
    "postgresql": "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",
}
_BEGIN_WRITING = {
    "sqlite": "BEGIN IMMEDIATE",
    "postgresql": f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})",
}


def new_id() -> str:
    return token_hex(16)


def open_for_writing(db_url: str) -> Engine:
    """Open the database, which is first created or migrated if it needs to be."""
    engine = _engine(db_url)
    if file := _sqlite_file(engine):
        file.parent.mkdir(parents=True, exist_ok=True)
    if not _is_current(engine):
        _make_current(engine)
    return engine


def open_for_reading(db_url: str) -> Engine:
    """Open the database or, if it is absent or in an earlier format, a current copy in memory."""
    engine = _engine(db_url)
    file = _sqlite_file(engine)
    exists = file is None or file.exists()
    if exists and _is_current(engine):
        return engine
    copy = create_engine("sqlite://", poolclass=StaticPool)
    if exists:
        with transaction(engine) as source, transaction(copy, writes=True) as target:
            _copy_tables(source, target)
    engine.dispose()
    _make_current(copy)
    return copy


@contextmanager
def transaction(engine: Engine, *, writes: bool = False) -> Iterator[Connection]:
    """Open a transaction. Readers see one moment, and our writers take turns."""
    begin = (_BEGIN_WRITING if writes else _BEGIN_READING).get(engine.dialect.name)
    try:
        with engine.begin() as connection:
            if begin:
                connection.exec_driver_sql(begin)
            yield connection
    except DBAPIError as error:
        cause = str(error.orig).strip().partition("\n")[0]
        raise FairmarkError(
            f"The gradebook at {engine.url} can't be used: {cause}. What it held is unchanged. "
            "Check c.CourseDirectory.db_url, the free space and your rights, and try again."
        ) from error


def execute_each(
    connection: Connection, statement: Executable, rows: Sequence[Mapping[str, Any]]
) -> None:
    if rows:  # with none, SQLAlchemy would run the statement once
        connection.execute(statement, rows)


def own_rows(
    connection: Connection, table: Table, assignment: str, students: Collection[str]
) -> list[Any]:
    """Return these students' rows for an assignment, from one of our own tables."""
    query = select(table).where(table.c.assignment == assignment, table.c.student.in_(students))
    return list(connection.execute(query))


def delete_rows(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Delete the stored rows that have the primary keys of these."""
    same_key = [column == bindparam(column.name) for column in table.primary_key]
    execute_each(connection, table.delete().where(*same_key), rows)


def replace_rows(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert each row in the place of any with the same primary key."""
    delete_rows(connection, table, rows)
    execute_each(connection, table.insert(), rows)


def _engine(db_url: str) -> Engine:
    """Return an engine with connections of its own, which compiles no statement twice."""
    first = _first_engine(db_url)
    options = first.get_execution_options()
    return Engine(first.pool.recreate(), first.dialect, first.url, execution_options=options)


@lru_cache(_MOST_DATABASES)
def _first_engine(db_url: str) -> Engine:
    """Return an engine that never connects, and holds the dialect and its compiled statements."""
    options = {"compiled_cache": LRUCache[Any, Any](500)}
    try:
        url = make_url(db_url)
        waits = {"timeout": _WAIT_SECONDS} if url.get_backend_name() == "sqlite" else {}
        return create_engine(url, connect_args=waits, execution_options=options)
    except (ArgumentError, ValueError) as error:
        raise FairmarkError(f"c.CourseDirectory.db_url is wrong: {error}. Correct it.") from error
    except ImportError as error:
        raise FairmarkError(
            f"c.CourseDirectory.db_url needs the package {error.name}. For PostgreSQL, install "
            "fairmark[postgres] and begin the URL with postgresql+psycopg://."
        ) from error


def _sqlite_file(engine: Engine) -> Path | None:
    return Path(engine.url.database or "") if engine.dialect.name == "sqlite" else None


def _is_current(engine: Engine) -> bool:
    with transaction(engine) as connection:
        tables = set(inspect(connection).get_table_names())
        is_latest = _stored_format(connection, tables) == schema.FORMAT_VERSION
    return is_latest and tables >= schema.metadata.tables.keys()


def _make_current(engine: Engine) -> None:
    with transaction(engine, writes=True) as connection:
        # Read again under the lock: another process may have been first.
        tables = set(inspect(connection).get_table_names())
        stored = _stored_format(connection, tables)
        if stored is not None and stored < schema.FORMAT_VERSION:
            from fairmark.records.migrations import upgrade  # Alembic is slow to import

            upgrade(connection, stored)
        schema.metadata.create_all(connection)
        for table, version in (
            (schema.alembic_version, schema.NBGRADER_REVISION),
            (schema.format_version, schema.FORMAT_VERSION),
        ):
            if table.name not in tables:
                connection.execute(table.insert().values((version,)))


def _stored_format(connection: Connection, tables: set[str]) -> int | None:
    """Return the format of our tables, if any. Refuse a database that we would misread."""
    if schema.assignment.name in tables and not _has_nbgrader_s_columns(connection, tables):
        raise FairmarkError(
            "This gradebook was made by another version of nbgrader. "
            "Back it up, then run `nbgrader db upgrade`."
        )
    if schema.format_version.name not in tables:
        return None
    version: int = connection.execute(select(schema.format_version)).scalar_one()
    if version > schema.FORMAT_VERSION:
        raise FairmarkError(
            f"This gradebook is in format {version}, and this Fairmark reads up to format "
            f"{schema.FORMAT_VERSION}. Upgrade Fairmark."
        )
    return version


def _has_nbgrader_s_columns(connection: Connection, tables: set[str]) -> bool:
    if schema.alembic_version.name in tables and (
        revision := connection.scalar(select(schema.alembic_version))
    ):
        return bool(revision == schema.NBGRADER_REVISION)
    # nbgrader's earliest gradebooks name no revision. Its latest revision added the course.
    columns = inspect(connection).get_columns(schema.assignment.name)
    return any(column["name"] == "course_id" for column in columns)


def _copy_tables(source: Connection, target: Connection) -> None:
    stored = MetaData()
    stored.reflect(source, resolve_fks=False, only=lambda name, _: name in schema.metadata.tables)
    for table in stored.tables.values():
        columns = (Column(c.name, c.type.as_generic(), primary_key=c.primary_key) for c in table.c)
        copy = Table(table.name, MetaData(), *columns)
        copy.create(target)
        execute_each(target, copy.insert(), [r._asdict() for r in source.execute(select(table))])
