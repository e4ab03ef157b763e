import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from notebook_cells import cell
from release_course import KERNEL, SOLVED, TESTED, answer, graded, plain_course, write_notebook

from fairmark.authoring.loading import assignment_names, load_assignment
from fairmark.authoring.mistyped_markers import marker_faults
from fairmark.model.assignment import Role
from fairmark.model.errors import FairmarkError
from fairmark.notebook.solution_markers import Markers
from fairmark.services.release import build


def test_each_kind_of_cell_has_its_role_and_points(tmp_path):
    cells = [
        cell("import math"),
        cell("Read this.", "markdown", "intro", locked=True),
        answer(),
        graded(),
        cell("check()", grade_id="check", tags=["skip-grading"], grade=True, points=0),
        cell("Because.", "markdown", "why", grade=True, solution=True, points=1),
        cell("Plot it.", "markdown", "plot", task=True, locked=True, points=3),
    ]
    (master,) = load_assignment(plain_course(tmp_path, cells), "ps1").masters
    assert [(c.role, c.points) for c in master.cells] == [
        (Role.PLAIN, None),
        (Role.LOCKED, None),
        (Role.ANSWER, None),
        (Role.TEST, 2),
        (Role.LOCKED, None),
        (Role.ANSWER, 1),
        (Role.TASK, 3),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "### BEGIN SOLUTON",
        "    # begin solution",
        "### BEGIN  SOLUTION",
        "### BEGIN\N{NO-BREAK SPACE}SOLUTION",
        "### BEGIN_SOLUTION",
        "### BEIGN SOLUTION",
        "### START SOLUTION",
        "### SOLUTION BEGINS",
        "### BEGIN SOLN",
        "### BEGIN HIDDEN TEST",
        "### BEGIN HIDDEN",
        "x = 1  # Begin hidden tests",
        "=== BEGIN MARKING SCHEME ===",
        "<!-- begin solution -->",
        "Begin solution",
        "### END HIDDEN TESTS",
        "```questoin",
    ],
)
def test_a_slip_in_a_marker_is_seen(line):
    assert list(marker_faults(line, Markers()))


@pytest.mark.parametrize(
    "line",
    [
        "## Solution",
        "# hidden tests",
        "# HIDDEN TESTS",
        "# Find solution",
        "# start your solution",
        "### Mark scheme",
        "start = solution",
        "begin_solution()",
        "BEGIN_SOLVER = 1",
        "Begin the solution with a sketch.",
        "```python",
        "#",
    ],
)
def test_ordinary_lines_are_not_slips(line):
    assert not list(marker_faults(line, Markers()))


@settings(derandomize=True, database=None, max_examples=150)
@given(st.sampled_from(Markers().regions), st.integers(0, 17), st.sampled_from(["", "x", "  "]))
def test_no_single_wrong_key_in_a_marker_lets_a_secret_through(region, place, typed):
    begin = region.begin[:place] + typed + region.begin[place + 1 :]
    source = f"### {begin}\nsecret\n### {region.end.lower()}"
    if region.begin in begin:
        with pytest.raises(FairmarkError):
            region.replace(source, "here")
    else:
        assert list(marker_faults(source, Markers()))


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (
            [answer(), graded(TESTED.replace("BEGIN HIDDEN", "BEGIN HIDEN"))],
            r"cell 2 \(test_double",
        ),
        ([answer(SOLVED.replace("END SOLUTION", "END SOLUTON"))], r"cell 1 \(double\): BEGIN SOL"),
        ([cell(SOLVED)], "cell 1 holds BEGIN SOLUTION but is not an answer cell"),
        ([answer(), answer()], "the id double is taken by source/ps1/p.ipynb, cell 1"),
        ([cell("1", grade_id="t", grade=True)], "needs points"),
        ([cell("1", grade_id="a b", locked=True)], "needs an id"),
        ([cell("1", grade_id="t", tags=["skip-grading"], grade=True, points=1)], "must run"),
    ],
)
def test_a_faulty_cell_is_named(tmp_path, cells, words):
    with pytest.raises(FairmarkError, match=words):
        build(plain_course(tmp_path, cells), "ps1")


def test_a_slip_that_nbgrader_let_through_does_not_stop_grading(tmp_path):
    course = plain_course(tmp_path, [answer(), graded(TESTED.lower())])
    assert load_assignment(course, "ps1").masters[0].exercises


def test_outputs_metadata_and_attachments_keep_their_secrets(tmp_path):
    solved = answer() | {"outputs": [{"output_type": "stream", "name": "stdout", "text": "s3cret"}]}
    solved["metadata"]["note"] = "s3cret"
    prose = "![](attachment:a%20b.png)\nBEGIN SOLUTION\n![](attachment:key.png)\nEND SOLUTION"
    written = cell(prose, "markdown", "why", grade=True, solution=True, points=1)
    written["attachments"] = {"a b.png": {"image/png": "shown"}, "key.png": {"image/png": "s3cret"}}
    course = plain_course(tmp_path)
    write_notebook(tmp_path / "source/ps1/p.ipynb", [solved, written], KERNEL | {"key": "s3cret"})
    released = build(course, "ps1").files["p.ipynb"]
    assert b"s3cret" not in released
    assert list(json.loads(released)["cells"][1]["attachments"]) == ["a b.png"]


def test_cells_without_ids_get_the_same_distinct_ones_each_time(tmp_path):
    course = plain_course(tmp_path, [cell(""), cell(""), cell("")])
    first, second = ([c.id for c in load_assignment(course, "ps1").masters[0].cells] for _ in "12")
    assert first == second
    assert len(set(first)) == 3


def test_another_language_gets_a_message(tmp_path):
    course = plain_course(tmp_path)
    write_notebook(tmp_path / "source/ps1/p.ipynb", [], {"kernelspec": {"language": "R"}})
    with pytest.raises(FairmarkError, match="written in R, and Fairmark grades only Python"):
        load_assignment(course, "ps1")


@pytest.mark.parametrize("text", ["", "<<<<<<< HEAD", "[]", '{"worksheets": []}', '{"cells": [1]}'])
def test_an_unreadable_source_gets_a_message(tmp_path, text):
    course = plain_course(tmp_path, files={"source/ps1/p.ipynb": text})
    with pytest.raises(FairmarkError, match=r"p\.ipynb is not a readable notebook"):
        load_assignment(course, "ps1")


def test_an_unknown_name_lists_what_exists(tmp_path):
    course = plain_course(tmp_path)
    for name in ("ps10", "ps2"):
        write_notebook(tmp_path / "source" / name / "p.ipynb", [])
    with pytest.raises(FairmarkError, match=r"no assignment ps3\. The course has: ps1, ps2, ps10"):
        load_assignment(course, "ps3")


def test_folders_may_be_renamed_and_rearranged(tmp_path):
    config = (
        'c.CourseDirectory.source_directory = "master"\n'
        'c.CourseDirectory.directory_structure = "{assignment_id}/{nbgrader_step}/{student_id}"'
    )
    course = plain_course(tmp_path / "term [1]", config=config)
    write_notebook(course.root / "week1/master/w.ipynb", [answer()])
    assert assignment_names(course) == ["week1"]
    assert load_assignment(course, "week1").masters[0].name == "w"
