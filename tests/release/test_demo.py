import json
import os
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest
from release_course import AVERAGES, fairmark, plain_course

from fairmark import report
from fairmark.bridge.config import load_course
from fairmark.files.listing import read_folder
from fairmark.services.served_feedback import returned

REPOSITORY = Path(__file__).parents[2]


def test_the_demo_has_one_of_each_awkward_student(starter):
    printed = fairmark(starter, "demo", "--students", 12)
    demo = starter / "demo"
    grades = {g["student"]: g for g in json.loads(fairmark(demo, "grades", "--json"))}
    assert [s for s, grade in grades.items() if grade["status"] == "missing"] == ["s02"]
    assert [s for s, grade in grades.items() if grade["attention"]] == ["s04"]
    assert {grade["status"] for grade in grades.values()} == {"graded", "missing", "needs_marking"}
    assert len({grade["score"] for grade in grades.values()}) > 4
    late = [line for line in fairmark(demo, "grades").splitlines() if "1 day" in line]
    assert [line.split()[1] for line in late] == ["s03"]
    assert len(report(course=demo).similar) == 1
    pages = [line.split()[-1] for line in printed.splitlines() if line.endswith(".html")]
    assert [(starter / page).is_file() for page in pages] == [True, True]
    assert " of 10" in fairmark(demo / "students/s01", "fetch")
    assert returned(load_course(demo), AVERAGES, "s01").score.max_score == 10  # for their link
    assert not (starter / "release").exists()


def test_a_plain_courses_own_gradebook_and_exchange_are_not_touched(tmp_path, monkeypatch):
    """It also goes on where the machine can't confine, and replaces an earlier demo."""
    real = tmp_path / "real"
    config = (
        f'c.CourseDirectory.db_url = "sqlite:///{real}/marks.db"\nc.Exchange.root = "{real}/x"\n'
        f'c.CourseDirectory.root = "{real}"\nc.CourseDirectory.submitted_directory = "{real}/in"'
    )
    plain_course(real, config=config)
    before = read_folder(real)
    (tmp_path / "demo").mkdir()
    for name in (".fairmark-demo", "old"):
        (tmp_path / "demo" / name).touch()
    monkeypatch.setattr("fairmark.services.demo.run.why_unconfinable", lambda: "No Landlock here.")
    assert "goes on unconfined" in fairmark(real, "demo", tmp_path / "demo", "--students", 1)
    assert read_folder(real) == before
    assert not (tmp_path / "demo/old").exists()


@pytest.mark.parametrize(
    "folder", ["grader_tests", ".", "..", f"source/{AVERAGES}/d", "course_data"]
)
def test_the_demo_replaces_nothing_but_a_demo(starter, folder):
    before = read_folder(starter)
    fairmark(starter, "demo", folder, fails=True)
    assert read_folder(starter) == before


def test_init_overwrites_nothing(starter):
    (starter / "nbgrader_config.py").write_text("# mine")
    assert "already exists" in fairmark(starter, "init", ".", fails=True)
    assert (starter / "nbgrader_config.py").read_text() == "# mine"


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "hatchling", "build", "-d", str(folder), "-t"]
    subprocess.run([*build, "sdist"], cwd=REPOSITORY, check=True, capture_output=True)
    (sdist,) = folder.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        archive.extractall(folder / "sdist", filter="data")
    (unpacked,) = (folder / "sdist").iterdir()
    subprocess.run([*build, "wheel"], cwd=unpacked, check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    return unpacked, wheel


def test_the_packages_hold_none_of_our_course(packages):
    sdist, wheel = packages
    with zipfile.ZipFile(wheel) as archive:
        shipped = {*read_folder(sdist).values(), *map(archive.read, archive.namelist())}
    for folder in ("source", "grader_tests", "course_data/practice"):
        assert not (sdist / folder).exists()
        assert shipped & set(read_folder(REPOSITORY / folder).values()) <= {b""}


def test_init_and_demo_work_from_the_wheel_in_a_venv_that_is_not_activated(packages, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    install = [sys.executable, "-m", "uv", "pip", "install", "--offline", "--no-deps", "--no-cache"]
    subprocess.run([*install, "-q", "--python", home / "bin/python", packages[1]], check=True)
    # Our own dependencies stand in for a download. Their .pth files, and so src/, stay out.
    (site,) = home.glob("lib/*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    (temporary := tmp_path / "tmp").mkdir()  # students can't read it, and this clone may be in /tmp
    environment = {"PATH": os.defpath, "HOME": str(tmp_path), "TMPDIR": str(temporary)}

    def run(*command, cwd=tmp_path):
        program = home / "bin" / command[0]
        return subprocess.check_output([program, *command[1:]], cwd=cwd, env=environment, text=True)

    assert run("python", "-c", "import fairmark; print(fairmark.__file__)").startswith(str(site))
    run("fairmark", "init", "my course")
    printed = run("fairmark", "demo", "--students", "2", cwd=tmp_path / "my course")
    assert f"{home}/bin/fairmark lab --student" in printed
    assert "unconfined" not in printed


def test_a_new_course_is_named_after_its_folder(tmp_path):
    fairmark(tmp_path, "init", 'Química "101"')
    assert load_course(tmp_path / 'Química "101"').id == "Química-101"
