"""Our copy of nbgrader's tables is true, and each side reads what the other wrote."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlalchemy import UniqueConstraint, event
from sqlalchemy.dialects import postgresql
from sqlalchemy.engine import Engine

import fairmark.bridge.faster_loading  # noqa: F401

# isort: split
import nbformat
import nbgrader.api
from alembic.script import ScriptDirectory
from gradebook_course import RIGHT
from nbgrader.utils import compute_checksum

from fairmark.model.errors import FairmarkError
from fairmark.model.grade import Student
from fairmark.model.marking import QuestionKey
from fairmark.records import schema
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.records.gradebook import Gradebook
from fairmark.records.rubrics_and_marks import question_rows


def described(table):
    columns = {
        column.name: (
            column.type.compile(postgresql.dialect()),
            column.nullable,
            column.primary_key,
            {key.target_fullname for key in column.foreign_keys},
        )
        for column in table.columns
    }
    unique = [c.columns.keys() for c in table.constraints if isinstance(c, UniqueConstraint)]
    return columns, unique


def test_our_tables_are_nbgrader_s():
    ours = {
        name: described(table)
        for name, table in schema.metadata.tables.items()
        if not name.startswith(("fairmark_", "alembic_"))
    }
    assert ours == {n: described(t) for n, t in nbgrader.api.Base.metadata.tables.items()}
    migrations = ScriptDirectory(str(Path(nbgrader.__file__).with_name("alembic")))
    assert migrations.get_current_head() == schema.NBGRADER_REVISION


def test_reading_creates_no_gradebook_and_does_not_import_nbgrader(room):
    script = "import sys, fairmark; fairmark.gradebook('ps1'); print('nbgrader' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=room.root, env={})
    assert printed.strip() == b"False"
    assert not (room.root / "gradebook.db").exists()


def test_nbgrader_reads_our_rows(any_room):
    any_room.place("ada", b=RIGHT)
    any_room.grade()
    with any_room.nbgrader() as theirs:
        submission = theirs.find_submission("ps1", "ada")
        assert (submission.score, submission.needs_manual_grade) == (2, False)
        assert submission.timestamp == datetime(2025, 1, 15, 12)
        assert theirs.find_comment("essay", "p", "ps1", "ada").comment == "No response."
        test = nbformat.read(any_room.root / "source/ps1/p.ipynb", 4).cells[1]
        assert theirs.find_source_cell("a", "p", "ps1").checksum == compute_checksum(test)


def test_the_formgrader_s_marks_extra_credit_and_comments_count(any_room):
    any_room.place("ada", b=RIGHT, essay="So.")
    any_room.grade()
    with any_room.nbgrader() as theirs:
        for name, manual, extra in [("a", 0.5, None), ("b", None, 0.25), ("essay", 3, 1)]:
            row = theirs.find_grade(name, "p", "ps1", "ada")
            row.manual_score, row.extra_credit, row.needs_manual_grade = manual, extra, False
        theirs.find_comment("answer_a", "p", "ps1", "ada").manual_comment = "Close."
        theirs.find_submission_notebook("p", "ps1", "ada").flagged = True
        theirs.db.commit()
    any_room.grade(force=True)
    grade = any_room.grades()["ada"]
    assert (grade.status, grade.score, grade.attention) == ("graded", 6.75, ())
    assert grade.comments == {("p", "answer_a"): "Close."}
    with any_room.nbgrader() as theirs:
        sheet = theirs.find_submission_notebook("p", "ps1", "ada")
        assert (sheet.score, sheet.flagged) == (6.75, True)


def test_scores_that_we_did_not_write_are_not_reported_and_are_put_right(any_room):
    any_room.place("ada", b=RIGHT)
    any_room.grade()
    with any_room.nbgrader() as theirs:
        theirs.find_grade("a", "p", "ps1", "ada").auto_score = 1
        theirs.db.commit()
    grade = any_room.grades()["ada"]
    assert grade.score == 2
    assert "fairmark grade" in grade.attention[0]
    any_room.grade()
    with any_room.nbgrader() as theirs:
        assert theirs.find_submission("ps1", "ada").score == 2


@pytest.mark.filterwarnings("ignore:Object of type")  # from nbgrader's add_submission
def test_nbgrader_s_earlier_grades_count_unless_there_are_hidden_checks(room):
    room.grade()
    with room.nbgrader() as theirs:
        theirs.add_student("ada")
        for row in theirs.add_submission("ps1", "ada").notebooks[0].grades:
            row.auto_score = 1
        theirs.db.commit()
    assert room.grades()["ada"].score == 3
    room.write("grader_tests/ps1", {"test_it.py": ""})
    assert (room.grades()["ada"].status, room.grades()["ada"].score) == ("failed", None)


def test_nbgrader_can_still_remove_students_and_assignments(any_room):
    any_room.place("ada", b=RIGHT)
    any_room.grade()
    with any_room.nbgrader() as theirs:
        theirs.remove_student("ada")
        theirs.remove_assignment("ps1")
    assert read_grades(any_room.course) == []
    any_room.grade()
    assert any_room.grades()["ada"].score == 2


def test_saving_students_keeps_what_is_not_given(any_room):
    any_room.place("007")
    any_room.grade()
    with Gradebook(any_room.course) as gradebook:
        gradebook.save_students([Student("007", "James", email="j@example.org")])
        gradebook.save_students([Student("007", "Jim", "Bond"), Student("1")])
        with pytest.raises(FairmarkError, match="first name"):
            gradebook.save_students([Student("2"), Student("3", "x" * 200)])
        assert gradebook.students() == [
            Student("1"),
            Student("007", "Jim", "Bond", "j@example.org"),
        ]


def test_reading_takes_no_more_queries_for_more_students(room):
    def queries():
        made = []

        def note(*arguments):
            made.append(arguments)

        room.grade()
        event.listen(Engine, "before_cursor_execute", note)
        room.grades()
        event.remove(Engine, "before_cursor_execute", note)
        return len(made)

    room.place("first")
    for_one = queries()
    for number in range(30):
        room.place(f"s{number}")
    assert queries() == for_one


def execute(room, script):
    with closing(sqlite3.connect(room.root / "gradebook.db")) as connection:
        connection.executescript(script)


def test_a_gradebook_in_format_1_is_read(room):
    """The sample stays as it is: later releases must open it."""
    execute(room, Path(__file__).with_name("format_1.sql").read_text())
    room.configure("c.Fairmark.late_percent_per_day = 10")
    ada, bob, eve = room.grades().values()
    assert (ada.status, ada.score, ada.exercises["essay"].comment) == ("graded", 6, "Nearly.")
    assert [attempt.score for attempt in ada.attempts] == [1, 3]
    assert [mistake.id for mistake in bob.exercises["a"].result.mistakes] == ["slip"]
    assert (bob.score, bob.due) == (1.8, datetime(2025, 1, 14, 13, tzinfo=UTC))
    assert eve.status == "failed"
    essay = QuestionKey("ps1", "p", "essay")
    with Gradebook(room.course) as gradebook, question_rows(gradebook, essay) as rows:
        rubric, marks = rows.rubric(), {row.student: row.kept.items for row in rows.read()}
    assert [(item.points, item.text) for item in rubric.items] == [(3, "Gives a reason.")]
    assert marks["ada"] == ("scheme-1",)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("UPDATE fairmark_format SET version = 99", "Upgrade Fairmark"),
        ("UPDATE alembic_version SET version_num = 'b6d005d67074'", "nbgrader db upgrade"),
    ],
)
def test_other_formats_are_refused(room, script, words):
    room.grade()
    execute(room, script)
    with pytest.raises(FairmarkError, match=words):
        room.grades()


def test_a_gradebook_from_nbgrader_s_early_days_is_refused_until_it_is_upgraded(room):
    old = Path(nbgrader.__file__).with_name("tests") / "apps/files/gradebook.db"
    (room.root / "gradebook.db").write_bytes(old.read_bytes())
    room.place("ada", b=RIGHT)
    for use in (room.grades, room.grade):
        with pytest.raises(FairmarkError, match="nbgrader db upgrade"):
            use()
    assert (room.root / "gradebook.db").read_bytes() == old.read_bytes()
    assert room.run("nbgrader", "db", "upgrade").returncode == 0
    assert read_grades(room.course) == []
    room.grade()
    assert room.grades()["ada"].score == 2


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("sqlite:///nbgrader_config.py", "not a database"),
        ("gradebook.db", "db_url is wrong"),
        ("postgresql+pg8000://", "needs the package pg8000"),
    ],
)
def test_an_unusable_database_gets_a_message(room, url, words):
    room.configure(f"c.CourseDirectory.db_url = {json.dumps(url)}")
    with pytest.raises(FairmarkError, match=words):
        room.grade()


def test_a_refused_password_is_not_shown(room, postgres_url):
    room.configure(f"c.CourseDirectory.db_url = {postgres_url.replace('@', 'hunter2@')!r}")
    with pytest.raises(FairmarkError, match="can't be used") as raised:
        room.grades()
    assert "hunter2" not in str(raised.value)
