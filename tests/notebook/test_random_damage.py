"""Whatever is done to a notebook's cells, the work in it earns what it did before."""

import random

import pytest
from damaged_notebooks import MASTER, RIGHT, WRONG, Copy, by_id, passed
from hypothesis import given, settings
from hypothesis import strategies as st

from fairmark.model.assignment import Role
from fairmark.notebook.read_submitted import Cell, Document
from fairmark.notebook.repair.restore import restore

GIVEN = {cell.id: cell for cell in MASTER.cells}
CODE_ANSWERS = list(WRONG)


def anywhere(copy, rng, but=None):
    return rng.choice([entry["id"] for entry in copy.cells if entry["id"] != but])


def paste(copy, name, rng):
    copy.paste(name, anywhere(copy, rng))


def paste_blank(copy, name, rng):
    copy.paste(name, anywhere(copy, rng), GIVEN[name].released)


def move(copy, name, rng):
    if name != "why":  # without its label, prose is known only by where it stands
        copy.move(name, anywhere(copy, rng, but=name))


def retype(copy, name, rng):
    if name != "why":
        copy.add(name, copy[name]["source"], copy[name]["cell_type"])
        copy.delete(name)


def type_beneath(copy, name, rng):
    if GIVEN[name].role is Role.ANSWER:
        copy.add(name, copy[name]["source"], copy[name]["cell_type"])
        copy[name]["source"] = GIVEN[name].released


def change_type(copy, name, rng):
    copy[name]["cell_type"] = rng.choice(["markdown", "raw"])


def delete(copy, name, rng):
    if GIVEN[name].role is not Role.ANSWER:
        copy.delete(name)


def edit_test(copy, name, rng):
    if GIVEN[name].role is Role.TEST:
        copy[name]["source"] = "assert True"


def split(copy, name, rng):
    if GIVEN[name].kind == "code" and "\n" in copy[name]["source"]:
        copy.split(name, 1)


def add_own(copy, name, rng):
    copy.add(name, rng.choice(["", "scratch = 1", "1 / 0", "for"]))


ACCIDENTS = [
    *(paste, paste_blank, move, retype, type_beneath),
    *(change_type, delete, edit_test, split, add_own),
]


def damaged(seed):
    rng = random.Random(seed)
    answers = {name: rng.choice([RIGHT, RIGHT, WRONG])[name] for name in CODE_ANSWERS}
    copy = Copy(RIGHT | answers)
    fair = passed(copy.restored()[0])
    for name in rng.sample(list(GIVEN), rng.randint(1, 6)):
        rng.choice(ACCIDENTS)(copy, name, rng)
    copy.strip(labels=rng.random() < 0.3, ids=rng.random() < 0.3)
    return copy, fair


def assert_fits(cells):
    assert [placed.master for placed in cells if placed.master] == list(MASTER.cells)
    for placed in by_id(cells).values():
        if placed.master.role in (Role.TEST, Role.LOCKED):
            assert (placed.kind, placed.source) == (placed.master.kind, placed.master.source)
        elif placed.master.role is Role.ANSWER:
            assert "SOLUTION" not in placed.source


@pytest.mark.parametrize("batch", range(3))
def test_damage_neither_costs_nor_gains_a_point(batch):
    for seed in range(300 * batch, 300 * (batch + 1)):
        copy, fair = damaged(seed)
        cells, notes = copy.restored()
        assert_fits(cells)
        assert passed(cells) == fair, seed
        assert RIGHT["why"] in by_id(cells)["why"].source or any(n.attention for n in notes), seed


TEXTS = st.sampled_from(
    [*(c.released for c in MASTER.cells), *RIGHT.values(), "", "  x", "(", "\r"]
)
LABELS = st.fixed_dictionaries(
    {"grade_id": st.sampled_from([*GIVEN, "other", None])},
    optional=dict.fromkeys(("grade", "solution", "points"), st.sampled_from([True, None, "x", []])),
)
CELLS = st.builds(
    Cell,
    st.sampled_from(["code", "markdown", "raw"]),
    st.lists(TEXTS, min_size=1, max_size=3).map("\n".join),
    st.fixed_dictionaries({}, optional={"nbgrader": LABELS}),
    st.sampled_from([*GIVEN, None]),
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(CELLS, max_size=16))
def test_any_cells_at_all_fit_the_master(cells):
    assert_fits(restore(MASTER, Document(tuple(cells)))[0])
