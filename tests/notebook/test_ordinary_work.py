"""Ordinary work is not damage, and no repair puts the instructor's text over a student's."""

import random
from contextlib import suppress

import pytest
from damaged_notebooks import Copy, answer, by_id, checking, master_of, passed
from notebook_cells import cell_with_id

from fairmark.model.assignment import Role
from fairmark.notebook.repair.restore import is_answered

SEEDS = range(250)
TYPED = ["print(1)", "scratch = [1, 2]", "import os", "# hmm", "for", "def aid():\n    return 1"]


class Homework:
    """A notebook of random shape, and a student's copy of it."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.right, cells = {}, []
        shared = rng.random() < 0.25  # every exercise asks for the same name
        for number in range(rng.randint(2, 4)):
            cells += self._exercise(number, "result" if shared else f"name{number}")
        self.master = master_of([entry | {"id": f"c{n}"} for n, entry in enumerate(cells)])
        self.copy = Copy({}, self.master)
        self.ids = {given.grade_id: given.id for given in self.master.cells}
        self.ordinary = [given.id for given in self.master.cells if given.role is Role.PLAIN]

    def _exercise(self, number, name):
        rng, label = self.rng, f"q{number}"
        text, stub, value = rng.choice(
            [
                (f"{name} = {number + 1}", f"{name} = 0", name),
                (
                    f"def {name}():\n    return {number + 1}",
                    f"def {name}():\n    pass",
                    f"{name}()",
                ),
            ]
        )
        prompts = [f"Work out {label}.", f"Start from\n```python\n{stub}\n```", f"```\n{stub}\n```"]
        extras = [("", "code"), ("", "code"), ("", "markdown"), ("---", "markdown")]
        extras += [("# Try things here", "code"), ("import math", "code"), (f"{value}", "code")]

        def some(choices):
            return [cell_with_id("", *rng.choice(choices)) for _ in range(rng.choice([0, 0, 1, 2]))]

        self.right[label] = text
        cells = [*some([(prompt, "markdown") for prompt in prompts]), *some(extras)]
        cells += [answer(label, text), *some(extras)]
        cells += [checking(f"test_{label}", "", f"assert {value} == {number + 1}")]
        cells += some([*extras, (stub, "code")])
        if rng.random() < 0.3:
            self.right[f"why{number}"] = f"Because of reason {number}, I think."
            cells += [
                cell_with_id(f"why{number}", "So.", "markdown", solution=True, grade=True, points=1)
            ]
        return cells

    def answer(self, share=1.0):
        for label, text in self.right.items():
            if label.startswith("why") or self.rng.random() < share:
                self.copy[self.ids[label]]["source"] = text

    def some_ordinary(self):
        return self.rng.sample(self.ordinary, min(len(self.ordinary), self.rng.randint(1, 3)))

    def restored(self):
        self.copy.strip(labels=False, ids=self.rng.random() < 0.5)
        return self.copy.restored(self.master)

    def as_it_stands(self):
        """The code that nbgrader runs: the student's cells, with the instructor's tests."""
        tests = {c.grade_id: c.source for c in self.master.cells if c.role is Role.TEST}
        code = [entry for entry in self.copy.cells if entry["cell_type"] == "code"]
        labels = [entry["metadata"].get("nbgrader", {}).get("grade_id") for entry in code]
        sources = [tests.get(name, c["source"]) for name, c in zip(labels, code, strict=True)]
        return [source for source in sources if source]


def code_of(cells):
    return [placed.source for placed in cells if placed.kind == "code" and placed.source]


def passes(sources):
    namespace, count = {}, 0
    for source in sources:
        with suppress(Exception):
            exec(source, namespace)
            count += "HIDDEN" in source
    return count


def test_an_untouched_release_is_unanswered_and_has_no_notes():
    for seed in SEEDS:
        cells, notes = Homework(seed).restored()
        assert notes == (), seed
        assert not any(map(is_answered, cells)), seed


def test_typing_in_ordinary_and_new_cells_runs_as_typed_and_has_no_notes():
    for seed in SEEDS:
        work = Homework(seed)
        work.answer(share=0.6)
        for name in work.some_ordinary():
            entry, typed = work.copy[name], work.rng.choice(TYPED)
            entry["source"] = work.rng.choice([typed, f"{entry['source']}\n{typed}".strip()])
        work.copy.add(work.rng.choice(work.master.cells).id, work.rng.choice(["", *TYPED]))
        cells, notes = work.restored()
        assert notes == (), seed
        assert code_of(cells) == work.as_it_stands(), seed


def test_deleting_moving_or_disabling_ordinary_cells_costs_nothing():
    for seed in SEEDS:
        work = Homework(seed)
        work.answer()
        for name in work.some_ordinary():
            change = work.rng.randrange(3)
            if change == 0:
                work.copy.delete(name)
            elif change == 1:
                work.copy.move(name, work.ids[work.rng.choice(list(work.right))])
            else:
                work.copy[name]["cell_type"] = "raw"
        cells, notes = work.restored()
        assert passes(code_of(cells)) >= passes(work.as_it_stands()), seed
        assert all("Another cell" in note.text for note in notes if note.attention), seed


@pytest.mark.parametrize("stub_stays", [False, True])
def test_one_answers_cell_pasted_for_another_and_adapted_gives_two_answers(stub_stays):
    for seed in SEEDS:
        work = Homework(seed)
        code = [label for label in work.right if label.startswith("q")]
        original, other = work.rng.sample(code, 2)
        stub = work.copy[work.ids[other]]["source"]
        work.answer()
        work.copy.paste(work.ids[original], work.ids[other], work.right[other])
        work.copy[work.ids[other]]["source"] = stub
        if not stub_stays:
            work.copy.delete(work.ids[other])
        cells, _ = work.restored()
        assert {label: by_id(cells)[work.ids[label]].source for label in code} == {
            label: work.right[label] for label in code
        }, seed


STUBS = [
    cell_with_id("area", "def area(w, h):\n    return 0"),
    checking("test_area", "", "assert area(2, 3) == 6"),
    cell_with_id("rate", "rate = None  # replace None"),
    checking("test_rate", "", "assert rate == 0.25"),
]


@pytest.mark.parametrize("ids", [False, True])
@pytest.mark.parametrize(
    "rate", ["rate = 1 / 4", "if True:\n    rate = 0.25", "exec('ra' + 'te = 0.25')"]
)
def test_a_deleted_stub_is_not_put_back_over_the_answer_above_it(rate, ids):
    master = master_of(STUBS)
    copy = Copy({}, master)
    copy["area"]["source"] = f"def area(w, h):\n    return w * h\n{rate}"
    copy.delete("rate")
    copy.strip(labels=False, ids=ids)
    cells, notes = copy.restored(master)
    assert (passed(cells), notes) == ({"test_area", "test_rate"}, ())


def test_an_ordinary_cell_dragged_below_its_test_still_counts():
    master = master_of(STUBS)
    copy = Copy({}, master)
    copy["rate"]["source"] = "rate = 0.25"
    copy.move("rate", "test_rate")
    assert passed(copy.restored(master)[0]) == {"test_rate"}


def test_a_written_answer_pasted_for_the_next_is_suggested_and_displaces_nothing():
    asked = [cell_with_id(f"ask{n}", f"Question {n}?", "markdown") for n in (1, 2)]
    why = [
        cell_with_id(f"why{n}", "So.", "markdown", solution=True, grade=True, points=1)
        for n in (1, 2)
    ]
    master = master_of([asked[0], why[0], asked[1], why[1]])
    copy = Copy({"why1": "It is the mean."}, master)
    copy.paste("why1", "why2", "It is the median.")
    copy.delete("why2")
    cells, notes = copy.restored(master)
    assert [placed.source for placed in cells[1::2]] == ["It is the mean.", "It is the median."]
    assert ["why2" in note.text for note in notes if note.attention] == [True]


def test_a_stub_does_not_undo_an_answer_typed_over_several_cells():
    given = answer("pair", "pass")
    given["source"] = "scale = 2\nlow = None\nhigh = None\n" + given["source"]
    master = master_of([given, checking("test", "", "assert (low, high) == (2, 4)")])
    copy = Copy({}, master)
    copy.add(copy.add("pair", "low = scale"), "high = 2 * scale")
    assert passed(copy.restored(master)[0]) == {"test"}


@pytest.mark.parametrize("ids", [False, True])
@pytest.mark.parametrize("given", ["", "Your name:"])
def test_filling_in_an_ordinary_cell_is_no_answer_to_a_blank_elsewhere(given, ids):
    why = cell_with_id("why", "So.", "markdown", solution=True, grade=True, points=1)
    master = master_of(
        [cell_with_id("name", given, "markdown"), cell_with_id("ask", "Why?", "markdown"), why]
    )
    copy = Copy({}, master)
    copy["name"]["source"] += " Ada Augusta King, Countess of Lovelace"
    copy.strip(labels=False, ids=ids)
    cells, notes = copy.restored(master)
    assert (len(cells), notes) == (3, ())


@pytest.mark.parametrize("given", ["import math", "from math import *\nimport math"])
def test_a_deleted_import_is_put_back(given):
    test = checking("test", "", "assert root == math.sqrt(4)")
    master = master_of([cell_with_id("imports", given), answer("root", "root = 2"), test])
    copy = Copy({"root": "root = 2"}, master)
    copy.delete("imports")
    cells, notes = copy.restored(master)
    assert passed(cells) == {"test"}
    assert [("cell 1" in note.text, note.attention) for note in notes] == [(True, False)]


def test_a_deleted_answers_stub_is_not_put_back_over_work_above_it():
    half = "def half(x):\n    return x / 2"
    test = checking("test", "", "assert half(3) == 1.5")
    master = master_of([answer("first", "one = 1"), answer("half", half), test])
    copy = Copy({"first": "one = 1\nif one:\n    half = lambda x: x / 2"}, master)
    copy.delete("half")
    assert passed(copy.restored(master)[0]) == {"test"}


def test_a_later_draft_does_not_displace_an_answer_that_imports_its_names():
    test = checking("test", "", "assert floor(2.5) == 2")
    master = master_of([answer("floor", "def floor(x):\n    return x // 1"), test])
    copy = Copy({"floor": "from math import *"}, master)
    copy.add("test", "def floor(x):\n    return 0")
    assert passed(copy.restored(master)[0]) == {"test"}
