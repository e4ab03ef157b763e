"""One batch of awkward submissions, graded by the real command."""

import pytest

from benchmarks.awkward import CASES, grade_with_fairmark
from benchmarks.awkward_course import ASSIGNMENT, write_source, write_submissions
from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.notebook.write_released import notebook_bytes


@pytest.fixture
def outcomes(tmp_path):
    root = tmp_path / "course"
    write_source(root, cell_seconds=3)
    (master,) = load_assignment(load_course(root), ASSIGNMENT).masters
    write_submissions(root, notebook_bytes(master), CASES)
    return grade_with_fairmark(root)


def test_every_submission_gets_its_fair_total(outcomes):
    unfair = {
        case.student: f"{outcome}, not {case.totals}"
        for case in CASES
        for outcome in [outcomes[case.student]]
        if not case.is_fair(outcome.total, flagged=outcome.flagged)
    }
    assert unfair == {}
    assert [str(outcomes[name]) for name in ("all_right", "untouched")] == ["7", "0"]
