import pytest
from damaged_notebooks import (
    EVERYTHING,
    MASTER,
    RIGHT,
    WRONG,
    Copy,
    answer,
    checking,
    master_of,
    passed,
    source,
)
from notebook_cells import cell_with_id

from fairmark.model.course import Limits
from fairmark.model.submission import Submission
from fairmark.notebook.find_notebooks import find_notebooks
from fairmark.notebook.repair.restore import restore

GOOD, BAD, BLANK = Copy().bytes(), Copy(WRONG).bytes(), Copy({}).bytes()
CHECKPOINT = ".ipynb_checkpoints/shapes-checkpoint.ipynb"
OTHER = master_of(
    [
        cell_with_id("imports", "import math"),
        cell_with_id("ask_half", "Halve it.", "markdown"),
        answer("half", "def half(x):\n    return x / 2"),
        checking("test_half", "half(1)", "assert half(2) == 1"),
    ],
    "halves",
)
HALVES = Copy({}, OTHER).bytes()


def find(files, masters=(MASTER,)):
    return find_notebooks(masters, Submission("ada", files), Limits())


def earned(found):
    return passed(restore(MASTER, found.documents["shapes"])[0])


def attention(found):
    return " ".join(note.text for note in found.notes if note.attention)


def test_an_ordinary_submission_has_no_notes_and_keeps_its_helpers():
    rest = {"helper.py": b"", "data/a.csv": b"1", "scratch.ipynb": HALVES}
    receipts = {"timestamp.txt": b"", "submission_secret.txt": b""}
    found = find({"shapes.ipynb": GOOD, CHECKPOINT: BAD, **rest, **receipts})
    assert (earned(found), found.notes, found.files) == (EVERYTHING, (), rest)


@pytest.mark.parametrize(
    "path",
    [
        *("shapes (1).ipynb", "SHAPES.IPYNB", "Ada's homework.ipynb", "week 1/shapes.ipynb"),
        *("shapes.ipynb.json", "shapes.ipynb.txt", "shapes.json", "shapes"),
    ],
)
def test_finds_a_renamed_notebook(path):
    found = find({path: GOOD, "__MACOSX/._shapes.ipynb": b"\0\5\26\7"})
    assert earned(found) == EVERYTHING
    assert [(path in note.text, note.attention) for note in found.notes] == [(True, False)]
    assert path not in found.files


def test_helpers_in_the_notebooks_folder_come_with_it():
    found = find({"hw/shapes.ipynb": GOOD, "hw/lib/a.py": b"a", "hw/timestamp.txt": b""})
    assert found.files == {"lib/a.py": b"a"}


@pytest.mark.parametrize(("meant", "spare"), [(GOOD, BAD), (BAD, GOOD)])
@pytest.mark.parametrize(
    "paths", [("shapes.ipynb", "shapes-Copy1.ipynb"), ("shapes (10).ipynb", "shapes (9).ipynb")]
)
def test_the_name_decides_between_copies_never_the_score(paths, meant, spare):
    found = find({paths[1]: spare, paths[0]: meant})
    assert (earned(found) == EVERYTHING) is (meant is GOOD)
    assert paths[1] in attention(found)


def test_an_untouched_original_yields_to_the_copy_with_work():
    found = find({"shapes.ipynb": BLANK, "shapes-Copy1.ipynb": GOOD})
    assert earned(found) == EVERYTHING
    assert not attention(found)


@pytest.mark.parametrize("broken", [b"", GOOD[:2000], BLANK])
def test_a_checkpoint_stands_in_for_a_broken_save(broken):
    found = find({"shapes.ipynb": broken, CHECKPOINT: GOOD})
    assert earned(found) == EVERYTHING
    assert "checkpoint" in attention(found)


def test_two_notebooks_with_swapped_names_are_told_apart():
    found = find({"shapes.ipynb": HALVES, "halves.ipynb": GOOD}, (OTHER, MASTER))
    assert earned(found) == EVERYTHING
    assert found.documents["halves"].cells[2].id == "half"


def test_one_missing_notebook_does_not_take_anothers_place():
    found = find({"mine.ipynb": GOOD}, (OTHER, MASTER))
    assert list(found.documents) == ["shapes"]
    assert "halves.ipynb was not handed in" in attention(found)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "not handed in"),
        ({"shapes.ipynb": b""}, "empty"),
        ({"final.ipynb": b"%PDF"}, "final.ipynb is not a notebook"),
        ({"shapes.ipynb": HALVES}, "belong to another"),
    ],
)
def test_says_why_there_is_nothing_to_grade(files, reason):
    found = find(files)
    assert not found.documents
    assert all(note.lost for note in found.notes)
    assert reason in attention(found)


def test_another_assignment_with_the_same_labels_needs_attention():
    other = master_of([entry | {"source": entry["source"] + "\n# 2"} for entry in source()])
    assert "belong to another" in attention(find({"shapes.ipynb": Copy({}, other).bytes()}))


def test_a_notebook_typed_from_scratch_is_graded():
    copy = Copy()
    copy.cells[:] = [cell_with_id(f"c{n}", RIGHT[name]) for n, name in enumerate(WRONG)]
    assert earned(find({"Untitled.ipynb": copy.bytes()})) == EVERYTHING


@pytest.mark.parametrize("names", [("shapes", "start"), ("shapes (1)", "start (1)"), ("a", "b")])
def test_a_notebook_is_not_taken_for_a_shorter_one_that_it_includes(names):
    start = master_of(source()[:6], "start")
    files = {f"{names[0]}.ipynb": GOOD, f"{names[1]}.ipynb": Copy(RIGHT, start).bytes()}
    found = find(files, (start, MASTER))
    sizes = {name: len(document.cells) for name, document in found.documents.items()}
    assert sizes == {"start": 6, "shapes": len(MASTER.cells)}
    assert not attention(found)
