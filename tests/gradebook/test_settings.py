import dataclasses
from pathlib import Path

import pytest

from fairmark.bridge.config import load_course
from fairmark.model.course import Limits, Settings
from fairmark.model.errors import FairmarkError


def test_our_defaults_are_nbgrader_s(tmp_path):
    import fairmark.bridge.faster_loading  # noqa: F401, I001
    from nbgrader.coursedir import CourseDirectory
    from nbgrader.exchange.default import Exchange

    ours, theirs = load_course(tmp_path), CourseDirectory(root=str(tmp_path))
    assert (ours.structure, list(ours.ignore)) == (theirs.directory_structure, theirs.ignore)
    assert ours.db_url == theirs.db_url
    assert ours.steps == {step: getattr(theirs, f"{step}_directory") for step in ours.steps}
    assert str(ours.exchange) == Exchange.root.default_value


def test_the_course_is_found_from_a_folder_inside_it(room):
    assert load_course(room.root / "source/ps1").root == room.root


def test_a_student_s_config_file_is_never_run(room):
    folder = room.place("eve", files={"nbgrader_config.py": "raise SystemExit('ran')"})
    assert load_course(folder).root == room.root


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("c.Fairmark.timezon = 'UTC'", "Did you mean timezone"),
        ("c.FairMark.timezone = 'UTC'", "Spell it c.Fairmark"),
        ("c.fairmark.timezone = 'UTC'", "Spell it c.Fairmark"),
        ("c.Fairmark.timezone = 'Paris'", "timezone must be the name of a zone"),
        ("c.Fairmark.memory_mb = '2 GB'", "c.Fairmark.memory_mb"),
        ("c.Fairmark.file_mb = 0", "file_mb must be more than 0"),
        ("c.Fairmark.late_percent_per_day = -5", "from 0 to 100"),
        ("c.Fairmark.attempt_policy = 'first'", "attempt_policy"),
        ("import nothing_of_the_kind", "line 4 fails with ModuleNotFoundError"),
    ],
)
def test_a_wrong_setting_is_named(room, line, words):
    room.configure(line)
    with pytest.raises(FairmarkError, match=words):
        load_course(room.root)


def test_every_setting_is_documented():
    page = (Path(__file__).parents[2] / "docs/settings.md").read_text()
    names = [field.name for group in (Settings, Limits) for field in dataclasses.fields(group)]
    assert [name for name in names if f"| `{name}` |" not in page] == []
