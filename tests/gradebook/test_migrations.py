"""What earlier releases stored opens whole, with the same marks."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from gradebook_course import run_in
from sqlalchemy import MetaData, NullPool, create_engine, select

from fairmark.bridge.config import load_course
from fairmark.files.writing import write_files
from fairmark.records import migrations, schema
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.records.gradebook import Gradebook
from fairmark.services.grades.exports import to_json

SAMPLE = yaml.safe_load(Path(__file__).with_name("course_0_1.yaml").read_text())
GRADES = json.loads(SAMPLE["grades"])
KILLED_WHILE_MIGRATING = """
import os, sys
from fairmark.records import database, schema
schema.metadata.create_all = lambda connection: os._exit(9)
database.open_for_writing(sys.argv[1])
"""


@pytest.fixture
def stored(tmp_path):
    files = SAMPLE["files"].items()
    write_files(
        tmp_path, {n: data.encode() if isinstance(data, str) else data for n, data in files}
    )
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as connection:
        connection.executescript(SAMPLE["gradebook"])
    return load_course(tmp_path)


@pytest.fixture(params=["sqlite", "postgresql"])
def any_stored(request, stored):
    if request.param == "sqlite":
        return stored
    url = request.getfixturevalue("postgres_url")
    with connected(stored.db_url) as source, connected(url) as target:
        old = MetaData()
        old.reflect(source)
        schema.metadata.create_all(target)  # SQLite's own tables lack PostgreSQL's types
        for table in schema.metadata.sorted_tables:
            if table.name not in old.tables:
                table.drop(target)
                continue
            columns = [table.c[column.name] for column in old.tables[table.name].c]
            for added in set(table.c) - set(columns):
                target.exec_driver_sql(f"ALTER TABLE {table.name} DROP COLUMN {added.name}")
            for row in source.execute(select(*columns)):
                target.execute(table.insert(), row._asdict())
        target.commit()
    with (stored.root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.CourseDirectory.db_url = {url!r}\n")
    return load_course(stored.root)


def connected(url):
    return create_engine(url, poolclass=NullPool).connect()


def stored_format(course):
    with connected(course.db_url) as connection:
        return connection.scalar(select(schema.format_version))


def assert_same_marks(course):
    grades = read_grades(course, "ps1")[:2]
    assert json.loads(to_json(grades)) == GRADES[:2]
    ada, bob = grades
    assert [attempt.score for attempt in ada.attempts] == [2, 6]
    assert "Gives a reason." in ada.exercises["essay"].comment
    assert "Why?" in bob.exercises["essay"].comment


def test_the_revisions_lead_to_the_tables_of_a_new_gradebook(any_stored):
    with connected(any_stored.db_url) as connection:
        migrations.upgrade(connection, 1)
        changes = compare_metadata(MigrationContext.configure(connection), schema.metadata)
    assert [change for change in changes if "fairmark_" in repr(change)] == []


def test_reading_gives_the_same_grades_and_migrates_nothing(any_stored):
    assert json.loads(to_json(read_grades(any_stored))) == GRADES
    assert_same_marks(any_stored)
    assert stored_format(any_stored) == 1


@pytest.mark.parametrize("command", [["grades", "--json"], ["report"]])
def test_commands_read_a_gradebook_that_can_not_be_written(stored, command):
    file = stored.root / "gradebook.db"
    file.chmod(0o444)
    before = file.read_bytes()
    done = run_in(stored.root, "fairmark", *command)
    assert done.returncode == 0, done.stderr
    assert file.read_bytes() == before


def test_several_writers_migrate_once_after_one_was_killed(any_stored):
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_MIGRATING, any_stored.db_url])
    assert (killed.returncode, stored_format(any_stored)) == (9, 1)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda course: Gradebook(course).close(), [any_stored] * 4))
    assert stored_format(any_stored) == schema.FORMAT_VERSION
    assert_same_marks(any_stored)


def test_grading_again_keeps_the_marks_and_reads_a_copy_fetched_before_the_upgrade(stored):
    work = {"p.ipynb": SAMPLE["not_handed_in"].encode()}
    write_files(stored.exchange / "sample/inbound/cy+ps1+now+x", work)
    done = run_in(stored.root, "fairmark", "grade", "ps1", "--force")
    assert done.returncode == 0, done.stderr
    assert_same_marks(stored)
    cy = read_grades(stored, "ps1")[2]
    assert (cy.status, cy.score, cy.attention) == ("needs_marking", 6, ())
