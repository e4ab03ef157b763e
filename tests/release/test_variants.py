import ast
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from release_course import AVERAGES, edit, release_unproved

from fairmark.authoring.known_answers import simulated
from fairmark.authoring.loading import load_assignment
from fairmark.authoring.variant_table import ROWS, StableRandom
from fairmark.bridge.config import load_course
from fairmark.model.assignment import MasterCell, Role
from fairmark.model.course import Limits
from fairmark.model.errors import FairmarkError
from fairmark.notebook.edition_files import personal_files
from fairmark.notebook.read_submitted import read_document
from fairmark.notebook.variants import (
    SHARED,
    Stamp,
    parameters_of,
    personal_cell,
    stamps_in,
    token_of,
)
from fairmark.services.release import build

SCRIPT = "grader_tests/1-averages/variants.py"
NOTEBOOK = "source/1-averages/averages.ipynb"


def table(root, **options):
    return load_assignment(load_course(root), AVERAGES, **options).variants


def test_the_numbers_never_change(starter):
    """Students of every course hold these. A change here would regrade them on other numbers."""
    rng = StableRandom("golden")
    drawn = [rng.integer(1, 100), rng.choice("abc"), rng.sample(range(9), 3), rng.uniform(2, 3)]
    assert [*drawn, rng.normal(10, 2)] == [93, "a", [0, 2, 3], 2.092155442602934, 7.478439346]
    assert token_of(AVERAGES, "zoë") == "6db738d3"
    assert parameters_of(table(starter), token_of(AVERAGES, "zoë")) == {
        "small": 13,
        "large": 22,
        "low": 59,
        "high": 88,
        "waits": [18, 1, 16, 14, 15],
    }


def test_a_class_gets_many_different_numbers(starter):
    variants = table(starter)
    sets = {str(parameters_of(variants, token_of(AVERAGES, f"s{n}"))) for n in range(100)}
    assert len(sets) > 95


def test_rows_in_which_a_mistake_gives_the_key_are_redrawn(starter):
    edit(starter / SCRIPT, "rng.integer(8, 15), rng.integer(20, 40)", "10, rng.choice([10, 30])")
    assert [row["large"] for row in table(starter)["marks"]] == [30] * ROWS


def test_fetch_and_the_grader_make_the_same_notebook(starter):
    built = build(load_course(starter), AVERAGES)
    token = token_of(AVERAGES, "ada")
    fetched = personal_files(built.files, token)["averages.ipynb"]
    assert fetched == simulated(built.assignment, "ada", base="blank").files["averages.ipynb"]
    assert b"<<" not in fetched
    assert f"waits = {parameters_of(built.assignment.variants, token)['waits']}" in fetched.decode()
    assert next(stamps_in(read_document(built.files["averages.ipynb"], Limits()))).token == SHARED


@pytest.mark.parametrize("lost", ["metadata", "cells"])
def test_the_variant_is_known_when_one_of_its_two_records_is_lost(starter, lost):
    assignment = load_assignment(load_course(starter), AVERAGES)
    notebook = json.loads(simulated(assignment, "ada").files["averages.ipynb"])
    notebook[lost] = {"metadata": {}, "cells": notebook["cells"][:1]}[lost]
    document = read_document(json.dumps(notebook).encode(), Limits())
    assert next(stamps_in(document)).token == token_of(AVERAGES, "ada")


@settings(derandomize=True, database=None, max_examples=60)
@given(st.recursive(st.integers() | st.floats(-9, 9) | st.text(), st.lists, max_leaves=5))
def test_a_parameters_cell_takes_any_value_and_keeps_the_rest(value):
    text = "é = 'ü'; a = [1,\n  2]  # kept\nb: int = 3\nc = a"
    cell = MasterCell("id", "code", Role.LOCKED, text, text, tags=("parameters",))
    filled = personal_cell(cell, {"a": value, "b": value}, Stamp(SHARED, "1")).released
    values = [ast.unparse(statement.value) for statement in ast.parse(filled).body]
    assert [ast.literal_eval(text) for text in values[:3]] == ["ü", value, value]
    assert "# kept" in filled
    assert values[3] == "a"


@pytest.mark.parametrize(
    ("path", "old", "new", "words"),
    [
        (SCRIPT, "rng.integer(1, 20)", "1 / 0", r"variants.py, line \d+ fails with ZeroDivision"),
        (SCRIPT, "> 2 else", "> 9 else", "draw_waits .* gave no numbers"),
        (SCRIPT, '{"waits": waits}', '{"waits": {1}}', "must return None, or a dict"),
        (SCRIPT, '{"waits": waits}', '{"waits": waits, "low": 1}', "Two functions .* draw low"),
        (SCRIPT, "rng.integer(8, 15), rng.integer(20, 40)", "9, 9", "mistakes of combined_mean"),
        (NOTEBOOK, "were <<waits>>", "were <<wait>>", "uses wait, which no `draw_`"),
        (NOTEBOOK, "(low + high) / 2", "(low + waits[0]) / 2", "from both draw_marks and"),
        (NOTEBOOK, "waits = [2,", "wait = [2,", "assigns none of the parameters"),
        (NOTEBOOK, "import check", "import check  # <<low>>", "is not filled in code"),
    ],
)
def test_a_slip_in_the_variants_is_explained(starter, path, old, new, words):
    edit(starter / path, old, new)
    with pytest.raises(FairmarkError, match=words):
        build(load_course(starter), AVERAGES)


def test_published_numbers_change_only_on_request(released):
    before = table(released)
    edit(released / SCRIPT, "rng.integer(50, 65)", "rng.integer(20, 40)")
    assert "add --new-numbers" in release_unproved(released, AVERAGES, fails=True)
    assert table(released) == before
    release_unproved(released, AVERAGES, "--new-numbers")
    assert table(released)["marks"] != before["marks"]
    assert table(released)["waits"] == before["waits"]


def test_mending_a_question_or_adding_a_parameter_moves_no_published_number(released):
    before = table(released)
    key = "(small*low + large*high) / (small + large)"
    edit(released / NOTEBOOK, "(low + high) / 2", f"{key} + 9 * (small % 2)")  # rules out half
    edit(released / SCRIPT, '"high": high}', '"high": high, "both": small + large}')
    after = table(released, redraw=True)["marks"]
    assert [row | {"both": 0} for row in after] == [row | {"both": 0} for row in before["marks"]]
    assert all(row["small"] % 2 for row in table(released, redraw=True, new_numbers=True)["marks"])
