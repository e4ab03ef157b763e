"""The set-up of docs/jupyterhub.md, with an instructor and two students as real Unix users."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from private_mounts import as_user, let_everyone_reach, mount, with_private_mounts
from release_course import AVERAGES

from fairmark.authoring.known_answers import simulated
from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.files.writing import write_files

USERS = {"teacher": 61001, "ada": 61002, "bob": 61003, "ta": 61004}
STAFF = 61010  # the group of the teacher and the ta
# The command without release's proof, which takes seconds and sets no permission.
UNPROVED = """
import fairmark.cli, fairmark.services.release as release
release._proved = lambda *_: (release.Result(""), (), ())
fairmark.cli.main()
"""
ACTIONS = {
    "read": 'cat "$0"',
    "list": 'ls "$0"',
    "replace": 'echo forged > "$0"',
    "delete": 'rm -r "$0"',
    "move": 'mv "$0" "$0.moved"',
}


class Hub:
    """Homes that all may read and a lax umask: the least private machine that we may meet."""

    def __init__(self, top):
        self.top, self.exchange = top, top / "exchange"
        self.course = top / "teacher" / "course"
        top.chmod(0o755)
        let_everyone_reach(top)
        accounts = "".join(f"{n}:x:{uid}:{uid}::{top / n}:/bin/sh\n" for n, uid in USERS.items())
        (top / "passwd").write_text(Path("/etc/passwd").read_text() + accounts)
        mount("--bind", top / "passwd", "/etc/passwd")
        for name, uid in USERS.items():
            (top / name).mkdir(0o755)
            os.chown(top / name, uid, uid)
        self.exchange.mkdir()
        self.exchange.chmod(0o1777)
        self.setting = f"c.Exchange.root = {str(self.exchange)!r}\n"
        (top / "etc").mkdir()
        (top / "etc" / "nbgrader_config.py").write_text(self.setting)

    def run(self, user, *command, folder=None):
        home = self.top / user
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "JUPYTER_CONFIG_PATH": self.top / "etc",
        }
        return subprocess.run(
            [*as_user(USERS[user], STAFF if user in ("teacher", "ta") else None), *command],
            cwd=folder or home,
            env=environment,
            umask=0o022,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def fairmark(self, user, *arguments, proves=False):
        folder = self.course if user in ("teacher", "ta") and self.course.exists() else None
        start = ["-c", UNPROVED] if arguments[0] == "release" and not proves else ["-m", "fairmark"]
        done = self.run(user, sys.executable, *start, *arguments, folder=folder)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def allowed(self, user, path, *actions):
        assert path.exists()
        return [a for a in actions if not self.run(user, "sh", "-c", ACTIONS[a], path).returncode]

    def release(self):
        self.fairmark("teacher", "init", "course")
        self.course.chmod(0o755)  # as a clone of it would be
        with (self.course / "nbgrader_config.py").open("a") as config:
            config.write(self.setting)
        return self.fairmark("teacher", "release", AVERAGES)


@with_private_mounts
def test_a_course_from_release_to_feedback(tmp_path):
    hub = Hub(tmp_path)
    assert "Closed" in hub.release()
    hub.fairmark("teacher", "release", AVERAGES, "--due", "2099-03-14 12:00", proves=True)
    hub.fairmark("teacher", "extend", AVERAGES, "ada", "--by", "1 day")  # before her first visit
    [note] = (hub.exchange / "course" / "feedback").iterdir()
    assert hub.allowed("bob", note, "read") == []
    assignment = load_assignment(load_course(hub.course), AVERAGES)
    for student, base, day in (("ada", "solution", 15), ("bob", "blank", 14)):
        assert f"2099-03-{day}" in hub.fairmark(student, "fetch", AVERAGES)
        work = simulated(assignment, student, base=base).files["averages.ipynb"]
        (tmp_path / student / AVERAGES / "averages.ipynb").write_bytes(work)
        hub.fairmark(student, "submit", AVERAGES)
    (false_name := tmp_path / "bob" / "nbgrader_config.py").write_text(
        "c.CourseDirectory.student_id = 'ada'"
    )
    hub.fairmark("bob", "submit", AVERAGES)
    hub.fairmark("teacher", "extend", AVERAGES, "ada", "--by", "2 days")
    assert "2099-03-16" in hub.fairmark("ada", "fetch")
    assert "2099-03-14" in hub.fairmark("bob", "fetch")  # although he gives her name
    false_name.unlink()

    summary = hub.fairmark("teacher", "grade", AVERAGES, "--jobs", "1")
    assert "claims to be ada's work, but the user bob handed it in" in summary
    ada, bob = json.loads(hub.fairmark("teacher", "grades", AVERAGES, "--json"))
    assert (ada["student"], ada["score"] > 0) == ("ada", True)
    assert ["the user bob handed it in" in note for note in ada["attention"]] == [True]
    assert (bob["student"], bob["attention"], bob["score"]) == ("bob", [], 0)
    hub.fairmark("teacher", "feedback", AVERAGES, "--now")
    for grade in (ada, bob):
        assert f"Score: {grade['score']:g} of" in hub.fairmark(grade["student"], "fetch", AVERAGES)

    assert_the_course_is_closed(hub)
    assert_the_exchange_gives_nothing_away(hub)
    for owner, other in (("ada", "bob"), ("bob", "ada")):
        assert_a_home_gives_nothing_away(hub, owner, other)


def assert_the_course_is_closed(hub):
    for path in filter(Path.is_file, hub.course.rglob("*")):
        assert hub.allowed("bob", path, "read") == [], path


def assert_the_exchange_gives_nothing_away(hub):
    """A page of feedback is guarded by its name, which only a listing would show."""
    course = hub.exchange / "course"
    for folder in (course / "inbound", course / "feedback", course / "keys"):
        assert hub.allowed("bob", folder, "list", "delete", "move") == []
    for folder in (course, course / "outbound" / AVERAGES):
        assert hub.allowed("bob", folder, "list", "move") == ["list"]
    handed_in = (course / "inbound").iterdir()
    for path in (
        *(course / "feedback").iterdir(),
        course / "outbound" / AVERAGES / "averages.ipynb",
    ):
        assert hub.allowed("bob", path, "replace", "delete", "move") == []
    [adas] = (path for path in handed_in if path.stat().st_uid == USERS["ada"])
    assert hub.allowed("bob", adas, "move") == []
    for path in adas.iterdir():  # even for someone who has learnt the name
        assert hub.allowed("bob", path, *ACTIONS) == []


def assert_a_home_gives_nothing_away(hub, owner, other):
    files = [path for path in (hub.top / owner).rglob("*") if path.is_file()]
    private = [path for path in files if path.suffix in (".ipynb", ".html", ".txt")]
    assert {"averages.ipynb", "averages.html", "submission_secret.txt"} <= {p.name for p in private}
    for path in private:
        assert hub.allowed(other, path, *ACTIONS) == [], path


@pytest.mark.parametrize("owner", ["teacher", "root"])
@with_private_mounts
def test_an_exchange_that_lets_anyone_move_the_course(tmp_path, owner):
    """As `chmod ugo+rw` in nbgrader's manual leaves it."""
    hub = Hub(tmp_path)
    hub.exchange.chmod(0o777)
    os.chown(hub.exchange, USERS.get(owner, 0), -1)
    said = hub.release()
    if owner == "root":
        assert f"chmod +t {hub.exchange}" in said
    else:
        assert hub.allowed("bob", hub.exchange / "course", "move") == []


@with_private_mounts
def test_a_new_course_is_closed_although_it_holds_its_exchange(tmp_path):
    hub = Hub(tmp_path)
    assert "set c.Exchange.root to a folder outside" in hub.fairmark("teacher", "init", "course")
    assert_the_course_is_closed(hub)
    hub.course.chmod(0o755)
    assert "groupshared = True and run: chmod g+rwxs" in hub.fairmark(
        "teacher", "release", AVERAGES
    )
    assert_the_course_is_closed(hub)


@with_private_mounts
def test_students_keep_an_exchange_inside_the_course_that_they_already_use(tmp_path):
    hub = Hub(tmp_path)
    hub.fairmark("teacher", "init", "course")
    hub.fairmark("teacher", "release", AVERAGES)
    hub.course.chmod(0o755)
    exchange = hub.course / "course_data/exchange"
    (tmp_path / "bob/nbgrader_config.py").write_text(f"c.Exchange.root = {str(exchange)!r}")
    hub.fairmark("bob", "fetch", AVERAGES)
    assert "Move that out" in hub.fairmark("teacher", "release", AVERAGES)
    hub.fairmark("bob", "submit", AVERAGES)
    hub.fairmark("teacher", "grade", AVERAGES, "--jobs", "1")
    for path in filter(Path.is_file, hub.course.rglob("*")):
        assert exchange in path.parents or hub.allowed("bob", path, "read") == [], path


@with_private_mounts
def test_graders_in_the_course_s_group_take_turns(tmp_path):
    hub = Hub(tmp_path)
    hub.course.mkdir()
    os.chown(hub.course, USERS["teacher"], STAFF)
    hub.course.chmod(0o2770)
    hub.fairmark("teacher", "init", ".")
    with (hub.course / "nbgrader_config.py").open("a") as config:
        config.write(f"{hub.setting}c.CourseDirectory.groupshared = True\n")
    work = simulated(load_assignment(load_course(hub.course), AVERAGES), "ada").files
    write_files(hub.course / "course_data/submitted/ada" / AVERAGES, work)
    subprocess.run(["chown", "-R", "teacher", hub.course], check=True)
    for grader in ("teacher", "ta"):
        hub.fairmark(grader, "release", AVERAGES, "--no-publish")
        assert "Graded 1" in hub.fairmark(grader, "grade", AVERAGES, "--force")
        hub.fairmark(grader, "feedback", AVERAGES, "--now")
    assert_the_course_is_closed(hub)
