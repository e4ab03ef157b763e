import pytest
from damaged_notebooks import (
    EVERYTHING,
    MASTER,
    RIGHT,
    WRONG,
    Copy,
    answer,
    by_id,
    checking,
    master_of,
    own,
    passed,
    source,
)
from notebook_cells import cell_with_id

from fairmark.notebook.repair.restore import is_answered, restore

STUB = {given.id: given.released for given in MASTER.cells}


def without(name):
    return {key: text for key, text in RIGHT.items() if key != name}


def said(notes):
    return " ".join(note.text for note in notes)


def needs_attention(notes):
    return any(note.attention for note in notes)


def doubts_code(notes):
    """Prose that has lost its label and its id is known only by position, and always asks."""
    return any(note.attention and "answer to why;" not in note.text for note in notes)


@pytest.fixture(params=["labelled", "no labels", "no ids", "neither"])
def finish(request):
    """Restores a copy, after one of the ways in which editors strip it."""

    def restored(copy):
        copy.strip(
            labels=request.param in ("no labels", "neither"),
            ids=request.param in ("no ids", "neither"),
        )
        return copy.restored()

    return restored


@pytest.mark.parametrize("answers", [RIGHT, WRONG, {}])
def test_an_undamaged_notebook_has_no_notes(answers):
    copy = Copy(answers | {"why": RIGHT["why"]})
    copy.add("area", "print(area(2))")
    copy.add("ask_double", "My own *remark*.", "markdown")
    copy.add("test_total", "")
    cells, notes = copy.restored()
    assert notes == ()
    assert [placed.kind for placed in cells] == [entry["cell_type"] for entry in copy.cells]
    assert own(cells) == ["print(area(2))", "My own *remark*.", ""]


def test_a_missing_notebook_is_the_blank_with_its_hidden_tests():
    cells, _ = restore(MASTER, None)
    assert not any(map(is_answered, cells))
    assert "28.27" in by_id(cells)["test_area"].source
    assert by_id(cells)["area"].source == STUB["area"]


@pytest.mark.parametrize(
    ("name", "text", "answered"),
    [
        ("area", STUB["area"] + "\n\n", False),
        ("area", "def area(radius):", False),
        ("area", "", False),
        ("area", "# I could not do this one", True),
        ("why", " YOUR ANSWER HERE ", False),
        ("why", "YOUR ANSWER HERE\nIt is squared.", True),
    ],
)
def test_tells_an_answer_from_the_stub(name, text, answered):
    cells, _ = Copy({name: text}).restored()
    assert is_answered(by_id(cells)[name]) is answered


def test_stripping_alone_loses_nothing(finish):
    cells, notes = finish(Copy())
    assert {name: by_id(cells)[name].source for name in RIGHT} == RIGHT
    assert own(cells) == []
    assert not doubts_code(notes)


def test_ids_that_count_cells_are_not_trusted():
    numbered = master_of([entry | {"id": str(n)} for n, entry in enumerate(source())])
    copy = Copy(master=numbered)
    copy.add("0", "x = 1")
    copy.strip(ids=False)
    for number, entry in enumerate(copy.cells):
        entry["id"] = str(number)
    assert passed(copy.restored(numbered)[0]) == EVERYTHING


@pytest.mark.parametrize("after", ["ask_area", "area", "test_area", "why"])
def test_a_pasted_blank_does_not_hide_the_answer(finish, after):
    copy = Copy()
    copy.paste("area", after, STUB["area"])
    copy.add("why", "last = area(1)")
    cells, notes = finish(copy)
    assert passed(cells) == EVERYTHING
    assert by_id(cells)["area"].source == RIGHT["area"]
    assert not doubts_code(notes)


@pytest.mark.parametrize(("first", "later"), [(RIGHT, WRONG), (WRONG, RIGHT)])
def test_the_later_of_two_answers_is_graded_whatever_it_scores(finish, first, later):
    copy = Copy(RIGHT | {"area": first["area"]})
    copy.paste("area", "area", later["area"])
    cells, notes = finish(copy)
    assert ("test_area" in passed(cells)) is (later is RIGHT)
    assert needs_attention(notes)


def test_a_copy_used_for_trying_things_is_not_the_answer():
    copy = Copy()
    copy.paste("area", "area", "print(area(2))")
    cells, notes = copy.restored()
    assert by_id(cells)["area"].source == RIGHT["area"]
    assert own(cells) == ["print(area(2))"]
    assert not needs_attention(notes)


def test_a_copy_set_aside_as_raw_text_is_not_the_answer():
    copy = Copy()
    copy[copy.paste("area", "area", WRONG["area"])]["cell_type"] = "raw"
    assert passed(copy.restored()[0]) == EVERYTHING


@pytest.mark.parametrize("name", ["area", "double", "q3"])
@pytest.mark.parametrize("offset", [-1, 0, 1])
def test_an_answer_typed_beside_the_untouched_stub_counts(finish, name, offset):
    copy = Copy(without(name))
    copy.add(copy.cells[copy.index(name) + offset]["id"], RIGHT[name])
    cells, notes = finish(copy)
    assert passed(cells) == EVERYTHING
    assert by_id(cells)[name].source == RIGHT[name]
    assert name in said(notes)


def test_an_answer_brings_its_helpers_along(finish):
    copy = Copy(without("area"))
    first = copy.add("why", "power = 2")
    second = copy.add(first, "def square(x):\n    return x**power")
    copy.add(second, "def area(radius):\n    return math.pi * square(radius)")
    assert passed(finish(copy)[0]) == EVERYTHING


def test_what_the_stub_was_given_still_runs():
    given = answer("area", RIGHT["area"])
    given["source"] = "from math import tau\n\n" + given["source"]
    master = master_of([given, source()[5]])
    copy = Copy({}, master)
    copy.add("area", "def area(r):\n    return tau * r * r / 2")
    assert passed(copy.restored(master)[0]) == {"test_area"}


def test_an_own_cell_stays_below_the_moved_answer_it_uses():
    copy = Copy()
    copy.move("double", "setup")
    copy.add("double", "tried = double([5])")
    sources = [placed.source for placed in copy.restored()[0]]
    assert sources.index("tried = double([5])") > sources.index(RIGHT["double"])


def test_answers_typed_in_each_others_cells_count(finish):
    copy = Copy(RIGHT | {"area": RIGHT["double"], "double": RIGHT["area"]})
    assert passed(finish(copy)[0]) == EVERYTHING


def test_all_the_answers_in_one_cell_count(finish):
    copy = Copy({"area": "\n\n".join(RIGHT[name] for name in WRONG)})
    assert passed(finish(copy)[0]) == EVERYTHING


@pytest.mark.parametrize("kind", ["markdown", "raw"])
@pytest.mark.parametrize("name", ["imports", "setup", "area", "test_area"])
def test_a_cell_of_the_wrong_type_is_changed_back(finish, name, kind):
    copy = Copy()
    copy[name]["cell_type"] = kind
    cells, notes = finish(copy)
    assert passed(cells) == EVERYTHING
    assert ("cell 2" if name == "imports" else "another type") in said(notes)


@pytest.mark.parametrize("place", range(len(MASTER.cells) - 1))
@pytest.mark.parametrize("kept", [0, 1])
def test_any_two_neighbours_may_be_merged(finish, place, kept):
    copy = Copy()
    pair = [entry["id"] for entry in copy.cells[place : place + 2]]
    copy.merge(*pair, keep=pair[kept])
    cells, notes = finish(copy)
    assert passed(cells) == EVERYTHING
    assert {name: by_id(cells)[name].source for name in RIGHT} == RIGHT
    assert notes


@pytest.mark.parametrize("line", [1, 2])
def test_a_function_split_in_two_is_joined(finish, line):
    copy = Copy()
    copy.split("area", line)
    cells, notes = finish(copy)
    assert by_id(cells)["area"].source == RIGHT["area"]
    assert not doubts_code(notes)


def test_split_prose_is_one_answer():
    copy = Copy({"why": "It is squared.\nSo doubling r gives four times as much."})
    copy.split("why", 1)
    cells, _ = copy.restored()
    assert by_id(cells)["why"].source == "It is squared.\n\nSo doubling r gives four times as much."


def test_prose_beneath_the_stub_is_the_answer(finish):
    copy = Copy(without("why"))
    copy.add("why", RIGHT["why"], "markdown")
    assert by_id(finish(copy)[0])["why"].source == RIGHT["why"]


def test_prose_typed_into_the_question_goes_to_a_person():
    copy = Copy(without("why"))
    copy["ask_why"]["source"] += "\n\n" + RIGHT["why"]
    cells, notes = copy.restored()
    assert by_id(cells)["why"].source == RIGHT["why"]
    assert needs_attention(notes)


def test_a_deleted_answer_is_blank_and_needs_attention(finish):
    copy = Copy()
    copy.delete("area")
    cells, notes = finish(copy)
    assert passed(cells) == EVERYTHING - {"test_area"}
    assert [note.attention for note in notes if "No answer to area" in note.text] == [True]


@pytest.mark.parametrize("name", ["setup", "test_area"])
def test_a_copy_of_a_read_only_cell_is_the_students_own(finish, name):
    copy = Copy()
    copy.paste(name, "double")
    cells, _ = finish(copy)
    assert own(cells) == [STUB[name]]
    assert passed(cells) == EVERYTHING


@pytest.mark.parametrize("edit", ["assert True", "area = lambda r: 28.27\nassert area(1) > 3"])
def test_a_test_is_the_instructors_however_it_was_edited(edit):
    copy = Copy(WRONG)
    copy["test_area"]["source"] = edit
    cells, notes = copy.restored()
    assert passed(cells) == set()
    assert "test_area" in said(notes)


def test_an_answer_typed_into_its_test_counts():
    copy = Copy(without("area"))
    copy["test_area"]["source"] = RIGHT["area"] + "\n" + copy["test_area"]["source"]
    assert passed(copy.restored()[0]) == EVERYTHING


def test_a_locked_cell_keeps_its_values_but_an_import_in_it_survives():
    copy = Copy(RIGHT | {"double": "def double(v):\n    return [mul(SCALE, x) for x in v]"})
    copy["setup"]["source"] = "from operator import mul\nSCALE = 3\nLIMIT = 10"
    cells, notes = copy.restored()
    assert passed(cells) == EVERYTHING
    assert own(cells) == ["from operator import mul"]
    assert "setup" in said(notes)


@pytest.mark.parametrize(
    ("given", "added", "name"),
    [
        ("%matplotlib inline\nSCALE = 2", "from operator import mul", "mul"),
        ("SCALE = 2", "!pip install operator\nfrom operator import mul", "mul"),
        ("SCALE = 2", "from operator import *", "mul"),
        ("import operator as op", "import operator", "operator.mul"),
        ("from operator import mul as times", "from operator import mul", "mul"),
    ],
)
def test_any_import_that_an_answer_needs_survives_in_a_locked_cell(given, added, name):
    changed = source()
    changed[2]["source"] = given
    master = master_of(changed)
    copy = Copy(RIGHT | {"double": f"def double(v):\n    return [{name}(2, x) for x in v]"}, master)
    copy["setup"]["source"] = f"{given}\n{added}"
    assert passed(copy.restored(master)[0]) == EVERYTHING


def test_an_import_in_a_locked_cell_survives_though_a_later_answer_repeats_it():
    double = "def double(v):\n    return [mul(2, x) for x in v]"
    copy = Copy(RIGHT | {"double": double, "q3": "from operator import mul\ntotal = mul(2, 3)"})
    copy["setup"]["source"] = "from operator import mul\nSCALE = 2\nLIMIT = 10"
    assert passed(copy.restored()[0]) == EVERYTHING


def test_an_answer_typed_into_a_copy_of_a_long_read_only_cell_counts():
    changed = source()
    changed[2]["source"] += "".join(f"\nCONSTANT_{n} = {n}" for n in range(80))
    master = master_of(changed)
    copy = Copy(without("area"), master)
    copy.paste("setup", "setup", f"{changed[2]['source']}\n{RIGHT['area']}")
    assert passed(copy.restored(master)[0]) == EVERYTHING


def test_a_split_answer_with_a_magic_is_joined():
    first, second = "%precision 3\ndef double(values):", "    return [2 * v for v in values]"
    copy = Copy(RIGHT | {"double": first})
    copy.add("double", second)
    assert by_id(copy.restored()[0])["double"].source == f"{first}\n{second}"


def test_the_instructors_later_fixes_are_not_blamed_on_the_student():
    changed = source()
    changed[2]["source"] += "\nEXTRA = 1"
    changed[4]["source"] = changed[4]["source"].replace("radius", "r")
    cells, notes = Copy(without("area")).restored(master_of(changed))
    assert notes == ()
    assert not is_answered(by_id(cells)["area"])


def test_an_exercise_added_after_the_fetch_is_blank():
    added = [answer("half", "def half(x):\n    return x / 2"), checking("t", "", "half(2)")]
    cells, notes = Copy().restored(master_of([*source(), *added]))
    assert passed(cells) == EVERYTHING
    assert "half" in said(notes)


def test_a_dropped_exercise_leaves_its_answer_but_not_its_test():
    kept = [entry for entry in source() if "double" not in entry["id"]]
    cells, _ = Copy().restored(master_of(kept))
    assert passed(cells) == {"test_area", "test_total"}
    assert not any("assert" in text for text in own(cells))


def test_a_nameless_answer_is_suggested_by_its_place():
    plot = cell_with_id("plot", "print(1)", solution=True, grade=True, points=1)
    master = master_of([plot, cell_with_id("end", "The end.", "markdown")])
    copy = Copy({}, master)
    copy.add("plot", "print(2)")
    cells, notes = copy.restored(master)
    assert by_id(cells)["plot"].source == "print(2)"
    assert needs_attention(notes)

    copy["plot"]["source"] = "# The curve is flat."
    cells, notes = copy.restored(master)
    assert (by_id(cells)["plot"].source, notes) == ("# The curve is flat.", ())


def test_a_distant_variable_of_the_same_name_is_left_alone():
    copy = Copy(without("q3"))
    copy.add("setup", "total = 0\nweights = [1, 2]")
    cells, notes = copy.restored()
    assert not is_answered(by_id(cells)["q3"])
    assert notes == ()


def test_prose_with_no_question_above_it_goes_to_a_person():
    copy = Copy()
    copy.delete("ask_why")
    copy.strip()
    cells, notes = copy.restored()
    assert by_id(cells)["why"].source == RIGHT["why"]
    assert needs_attention(notes)


def test_ordinary_cells_moved_past_an_answer_run_where_they_were_put():
    given = [cell_with_id(f"step{n}", f"print({n})") for n in range(3)]
    master = master_of([*given, answer("area", RIGHT["area"])])
    copy = Copy(master=master)
    copy.cells.insert(0, copy.delete("area"))
    cells, notes = copy.restored(master)
    assert [c.source for c in cells if c.source] == [entry["source"] for entry in copy.cells]
    assert notes == ()


def test_ids_that_only_count_cells_are_not_trusted_once_a_cell_is_added():
    master = master_of([entry | {"id": f"cell-{n}"} for n, entry in enumerate(source())])
    copy = Copy(master=master)
    copy.add("cell-0", "# My notes", "markdown")
    copy.strip()
    for n, entry in enumerate(copy.cells):
        entry["id"] = f"cell-{n}"
    cells, _ = copy.restored(master)
    answers = {c.master.grade_id: c.source for c in cells if c.master and is_answered(c)}
    assert answers == RIGHT


def test_a_copy_of_a_written_answer_in_the_place_of_the_next_answers_that():
    marked = {"solution": True, "grade": True, "points": 1}
    master = master_of([cell_with_id(name, "So.", "markdown", **marked) for name in ("why", "how")])
    copy = Copy({"why": "Because."}, master)
    copy.paste("why", "why", "Like this.")
    copy.delete("how")
    cells, notes = copy.restored(master)
    assert [placed.source for placed in cells] == ["Because.", "Like this."]
    assert needs_attention(notes)


def test_an_answer_is_not_cut_at_a_given_line_that_a_deleted_cell_also_had():
    stub = "total = 0\n### BEGIN SOLUTION\ntotal += 6\n### END SOLUTION"
    master = master_of(
        [cell_with_id("start", "total = 0", locked=True), cell_with_id("q3", stub, solution=True)]
    )
    copy = Copy({"q3": "total = 0\ntotal += 6"}, master)
    copy.delete("start")
    assert by_id(copy.restored(master)[0])["q3"].source == "total = 0\ntotal += 6"
