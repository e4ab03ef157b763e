"""What a student puts in their folder can neither reach a secret nor stop the class."""

import hashlib
import json
import os
import pwd
import re
import shutil
import subprocess
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from gradebook_course import RIGHT, Classroom, notebook
from private_mounts import as_user, let_everyone_reach, with_private_mounts

import fairmark
from fairmark.services.collect.read_work_folder import read_handed_in

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="acting as two users needs root")
ADA, EVE, TEACHER = "daemon", "nobody", "bin"  # accounts that every Linux has


def give(folder, user):
    for path in (folder, *folder.rglob("*")):
        shutil.chown(path, user)


def collected(room, folder):
    contents = read_handed_in(room.course, folder)
    assert all(note.attention for note in contents.notes)
    return sorted(contents.files), " ".join(note.text for note in contents.notes)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda secret, path: path.symlink_to(secret), "symbolic link"),
        (lambda secret, path: path.symlink_to(secret.parent), "symbolic link"),
        (lambda secret, path: path.hardlink_to(secret), "hard link"),
        (lambda secret, path: os.mkfifo(path), "not an ordinary file"),
    ],
)
@pytest.mark.parametrize("route", ["place", "hand_in"])
def test_only_plain_files_are_read(room, route, make, reason):
    folder = getattr(room, route)("eve", files={"p.ipynb": None})
    make(room.root / "source/ps1/p.ipynb", folder / "p.ipynb")
    room.grade()
    grade = room.grades()["eve"]
    assert (grade.status, grade.score) == ("failed", None)
    assert reason in " ".join(grade.attention)


@pytest.mark.parametrize("link", ["submitted/eve/ps1", "exchange/demo/inbound/eve+ps1+now+x"])
def test_a_submission_that_is_itself_a_link_is_not_followed(room, link):
    (room.root / link).parent.mkdir(parents=True, exist_ok=True)
    (room.root / link).symlink_to(room.root / "source/ps1")
    room.grade()
    assert room.grades()["eve"].status == "failed"
    assert os.listdir(room.root / "source/ps1") == ["p.ipynb"]


def test_a_huge_file_is_left_unread(room):
    folder = room.place("ada")
    with (folder / "huge.csv").open("wb") as file:
        file.truncate(2**40)
    assert collected(room, folder) == (
        ["p.ipynb"],
        "'huge.csv' was left out because it is larger than 100 MB.",
    )


@pytest.mark.parametrize(
    ("limit", "files", "words"),
    [
        ("submission_files = 9", {f"a{n}": "" for n in range(20)}, "Only the first 9 files"),
        ("submission_mb = 1", dict.fromkeys("ab", "x" * 600_000), "larger than 1 MB"),
        ("nesting = 3", {"a/b/c/d/e": ""}, "more than 3 folders deep"),
    ],
)
def test_the_notebook_is_kept_when_a_limit_is_passed(room, limit, files, words):
    room.configure(f"c.Fairmark.{limit}")
    names, notes = collected(room, room.place("ada", files=files))
    assert "p.ipynb" in names
    assert words in notes


def test_odd_names_stop_nobody(room):
    room.write("source/ps1", {"data/x.csv": "ours", "y.csv": "ours"})
    clashes = {"data": "", "y.csv/z": "", "timestamp.txt/z": "", "nbgrader_config.py": ""}
    odd = {os.fsdecode(b"\xff"): "", "\x1b[2J": "", "/".join(["d" * 200] * 4): ""}
    room.place("eve", None, files=clashes | odd, a=RIGHT)
    room.write("exchange/demo/inbound", {"..+ps1+now+x/p.ipynb": "", "stray": ""})
    [refusal] = room.grade().refused
    assert "can't be a student id" in refusal
    assert room.grades()["eve"].score == 1
    assert (room.root / "autograded/eve/ps1/data/x.csv").read_text() == "ours"
    assert not (room.root / "autograded/eve/ps1/nbgrader_config.py").exists()


def test_folders_lie_where_the_config_puts_them(room):
    shutil.move(room.root / "source/ps1", room.write("", {}) / "ps1")
    room.write("", {"ps1/source/p.ipynb": (room.root / "ps1/p.ipynb").read_bytes()})
    room.configure(
        'c.CourseDirectory.directory_structure = "{assignment_id}/{nbgrader_step}/{student_id}"',
        'c.CourseDirectory.submitted_directory = "in[box]"',
        'c.CourseDirectory.student_id_exclude = "bob"',
    )
    for student in ("ada", "bob"):
        room.place(student, folder=f"ps1/in[box]/{student}", a=RIGHT)
    room.grade()
    assert {id_: grade.score for id_, grade in room.grades().items()} == {"ada": 1}
    assert (room.root / "ps1/autograded/ada/p.ipynb").is_file()


def test_the_student_s_clock_and_file_dates_are_not_trusted(room):
    room.set_due("2025-02-01 12:00")
    folder = room.hand_in("eve", "2025-01-15 12:00:00 UTC")
    for path in (*folder.iterdir(), folder):
        os.utime(path, (0, 0))
    room.grade()
    grade = room.grades()["eve"]
    assert datetime.now(UTC) - grade.submitted < timedelta(hours=1)
    assert grade.days_late > 0
    assert "The student's clock says Wed 2025-01-15 12:00 UTC" in grade.attention[0]


def test_work_changed_in_the_exchange_is_a_new_attempt_and_a_chmod_is_not(room):
    folder = room.hand_in("eve")
    room.grade()
    [first] = room.grades()["eve"].attempts
    folder.chmod(0o755)
    assert room.grade().graded == 0
    room.write(folder, {"p.ipynb": notebook(room.points, {"a": RIGHT})})
    room.grade()
    old, new = room.grades()["eve"].attempts
    assert first.submitted == old.submitted < new.submitted


def test_nbgrader_s_own_collect_does_not_launder_a_date_or_a_link(room):
    late, linked = room.hand_in("ada"), room.hand_in("eve", files={"p.ipynb": None})
    (linked / "p.ipynb").symlink_to(room.root / "source/ps1/p.ipynb")
    for student, folder in (("ada", late), ("eve", linked)):
        shutil.copytree(folder, room.root / "submitted" / student / "ps1")
    [refusal] = room.grade().refused
    ada, eve = room.grades().values()
    assert len(ada.attempts) == 1
    assert ada.submitted.year > 2025
    assert eve.status == "failed"
    assert refusal.startswith("eve's folder in submitted/")


def test_an_unreadable_timestamp_asks_for_attention_until_it_is_mended(room):
    room.place("ada", "15 janv. 2025 12h00", a=RIGHT)
    room.grade()
    grade = room.grades()["ada"]
    assert (grade.score, grade.submitted) == (1, None)
    assert "unknown if this was late" in grade.attention[0]
    room.place("ada", "2025-01-15 14:00:00 +0200\r\n", a=RIGHT)
    room.grade()
    grade = room.grades()["ada"]
    assert (grade.attention, len(grade.attempts)) == ((), 1)
    assert grade.submitted == datetime(2025, 1, 15, 12, tzinfo=UTC)


@as_root
def test_another_user_s_file_in_a_submission_is_left_out(room):
    folder = room.hand_in(ADA, files={"planted.py": ""})
    give(folder, ADA)
    shutil.chown(folder / "planted.py", EVE)
    room.grade()
    assert room.grades()[ADA].attention == (
        "'planted.py' was left out because it belongs to another user.",
    )


@as_root
def test_a_backup_by_hard_links_and_a_chown_cost_nothing(room, tmp_path):
    folder = room.hand_in(ADA, b=RIGHT)
    give(folder, ADA)
    shutil.copytree(folder, tmp_path / "backup", copy_function=os.link)
    room.grade()
    give(folder, EVE)
    room.grade()
    assert (room.grades()[ADA].score, room.grades()[ADA].attention) == (2, ())


@as_root
def test_refused_work_shows_as_refused_until_it_is_accepted(room, cli):
    room.enrol("ada", "bob")
    folder = room.hand_in("ada", b=RIGHT)
    give(folder, EVE)
    assert "2 students: 1 refused, 1 missing" in cli("grade", "ps1").output
    ada = json.loads(cli("grades", "ps1", "--json").output)[0]
    assert (ada["status"], ada["score"]) == ("refused", None)
    assert f"the user {EVE} handed it in" in ada["attention"][0]
    assert "ada,,,ps1,refused," in cli("grades", "ps1", "--csv").output
    room.write("", {"lms.csv": "Username,ps1\nada,\nbob,\n"})
    said = cli("grades", "ps1", "--into", "lms.csv", "--output", "filled.csv").output
    assert re.search(r"refused.*\s+ada", said, re.IGNORECASE)
    assert fairmark.report("ps1").summary[["refused", "missing"]].values.tolist() == [[1, 1]]
    room.place("bob"), room.grade()
    assert "refused, so they get no page: ada." in cli("feedback", "ps1", "--now").output
    cli("grade", "ps1", "--student", "ada")
    assert room.grades()["ada"].status == "refused"
    give(folder, "root")
    room.grade()
    assert (room.grades()["ada"].score, room.grades()["ada"].attention) == (2, ())


def test_a_domain_s_user_is_graded(room):
    room.hand_in("DOM\\kim", b=RIGHT)
    assert room.grade().refused == ()
    assert room.grades()["DOM\\kim"].score == 2


def test_a_hub_s_accounts_are_matched_to_the_roster(room):
    long = "katherine.johnson@example.edu"
    digest = hashlib.sha256(f"jupyter-{long}".encode()).hexdigest()
    room.hand_in("jupyter-cy", a=RIGHT)
    room.grade()
    room.enrol("Ada", long, "bob", "jupyter-bob", "cy")
    for account in ("ada", f"katherine.johnson@-{digest[:5]}", "bob"):
        room.hand_in(f"jupyter-{account}", b=RIGHT)
    shutil.copytree(
        next(room.inbound.glob("jupyter-ada*")), room.root / "submitted/jupyter-ada/ps1"
    )
    assert room.grade().unlisted == ("jupyter-cy",)
    assert room.grade().graded == 0
    scores = {id_: grade.score for id_, grade in room.grades().items() if grade.attempts}
    assert scores == {"Ada": 2, long: 2, "jupyter-bob": 2, "jupyter-cy": 1}


@as_root
@pytest.mark.parametrize(("user", "status"), [("ada", "graded"), ("jupyter-ada", "refused")])
@pytest.mark.parametrize("name", ["ada", "jupyter-ada"])
def test_only_a_student_s_own_hub_account_hands_in_for_them(room, monkeypatch, name, user, status):
    room.enrol("ada")
    give(room.hand_in(name), EVE)
    monkeypatch.setattr(pwd, "getpwuid", lambda uid: SimpleNamespace(pw_name=f"jupyter-{user}"))
    room.grade()
    assert room.grades()["ada"].status == status


@as_root
def test_the_owner_check_follows_nbgrader_s_setting(room):
    room.configure("c.ExchangeCollect.check_owner = False")
    give(room.hand_in("ada", a=RIGHT), EVE)
    room.grade()
    assert room.grades()["ada"].score == 1


@pytest.mark.parametrize("teacher", ["root", TEACHER])
@with_private_mounts
def test_work_handed_in_under_another_s_name_is_refused(teacher):
    let_everyone_reach()
    with tempfile.TemporaryDirectory() as folder:  # pytest's own is closed to other users
        room = Classroom(Path(folder))
        room.hand_in("on_paper", a=RIGHT)
        give(room.root, teacher)
        give(room.hand_in(ADA, b=RIGHT), ADA)
        give(room.hand_in(ADA), EVE)
        done = subprocess.run(
            [
                *as_user(pwd.getpwnam(teacher).pw_uid),
                sys.executable,
                "-m",
                "fairmark",
                "grade",
                "ps1",
            ],
            cwd=folder,
            env={"PATH": os.environ["PATH"], "HOME": folder},
            capture_output=True,
            text=True,
            check=False,
        )
        assert f"claims to be {ADA}'s work, but the user {EVE}" in done.stdout, done.stderr
        assert {id_: g.score for id_, g in room.grades().items()} == {ADA: 2, "on_paper": 1}
