"""An adapted assignment keeps its prose true, and is not released while a picture is broken."""

import pytest
from release_course import answer, fairmark, graded, plain_course, write_notebook

from fairmark.model.errors import FairmarkError
from fairmark.services.release import build
from notebook_cells import cell


def test_a_picture_that_raises_on_the_solution_stops_the_release(tmp_path):
    pictures = [cell(code, tags=["skip-grading"]) for code in ("double(1)", "triple(1)")]
    plain_course(tmp_path, [answer(), graded(), *pictures])
    said = fairmark(tmp_path, "release", "ps1", fails=True)
    assert "cell 'triple(1)': with your solutions in place, it raises NameError" in said


def test_the_prose_takes_its_points_from_the_cells(tmp_path):
    written = cell("Why?", "markdown", "why", grade=True, solution=True, points=1)
    prose = "<<points:test_double>>, <<points:why>>, <<points: why + test_double>>, <<points:*>>"
    write_notebook(tmp_path / "source/ps1/q.ipynb", [written])
    course = plain_course(tmp_path, [cell(prose, "markdown"), answer(), graded(), written])
    assert b"2 points, 1 point, 3 points, 4 points" in build(course, "ps1").files["p.ipynb"]
    course = plain_course(tmp_path, [cell(prose, "markdown"), answer(), graded()])
    (tmp_path / "source/ps1/q.ipynb").unlink()
    with pytest.raises(FairmarkError, match="no cell why carries points"):
        build(course, "ps1")
