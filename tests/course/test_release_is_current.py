"""release/ is generated and committed, so it must be what source/ gives today."""

from pathlib import Path

import pytest

from fairmark.authoring.loading import assignment_names
from fairmark.bridge.config import load_course
from fairmark.files.listing import read_folder
from fairmark.services.release import build

COURSE = load_course(Path(__file__).parent)


@pytest.mark.parametrize("name", assignment_names(COURSE))
def test_the_release_is_current(name):
    built = build(COURSE, name)
    found = read_folder(COURSE.folder("release", name), COURSE.ignore)
    stale = {path for path in {*found, *built.files} if found.get(path) != built.files.get(path)}
    assert not stale, f"Run `fairmark release {name} --no-publish`."
    assert not built.beside.withheld


def test_no_release_has_outlived_its_source():
    released = [path.name for path in (COURSE.root / "release").iterdir() if path.is_dir()]
    assert sorted(released) == sorted(assignment_names(COURSE))
