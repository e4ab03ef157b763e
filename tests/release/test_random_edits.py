"""Laws of editions, over random edits of prompts, options and rows."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from edition_course import NAME, RIGHT, EditedCourse, answered

from fairmark.authoring.editions import moves_into, with_next_edition
from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.engine.editions import Editions
from fairmark.model.course import Limits
from fairmark.notebook.edition_files import edition_files, personal_files
from fairmark.notebook.read_submitted import read_document
from fairmark.notebook.variants import token_of
from fairmark.questions.grading import grade_answer
from fairmark.student.update_folder import update_folder

TOKEN = token_of(NAME, "ada")


def loaded(course, editions=()):
    course.save()
    return replace(load_assignment(load_course(course.root), NAME), editions=editions)


def released(course, editions=()):
    editions = with_next_edition(loaded(course, editions), {}, {}, must_ask=True)
    return editions, edition_files(editions[-1], moves_into(editions))


def credits(assignment, notebook, token=TOKEN):
    restored, notes = Editions(assignment).restored("p", read_document(notebook, Limits()), token)
    assert not [note for note in notes if note.attention]
    return {
        name: grade_answer(restored.keys[name].question, c.master.spec, {}, c.source).credit
        for c in restored.cells
        if c.master and (name := c.master.grade_id) in RIGHT
    }


def edit_at_random(questions, rng, *, keeps_answers):
    """Make one edit that leaves the key where it is. New texts look like their neighbours."""
    body = rng.choice(list(questions.values()))
    places = [(option, "text") for option in body.get("options", ())]
    places += [(pair, side) for pair in body.get("pairs", ()) for side in ("item", "match")]
    places += [(body["steps"], place) for place in range(len(body.get("steps", ())))]
    texts = [holder[key] for holder, key in places] or ["text"]
    listed = body.get("options") or body.get("pairs") or []

    def fresh():
        return f"{rng.choice(texts).split(' #')[0]} #{rng.randrange(10**9)}"

    match rng.choice(["prompt", "reword", "reword all", "shuffle", "add", "remove"]):
        case "reword" | "reword all" as kind if places:
            for holder, key in places if kind == "reword all" else [rng.choice(places)]:
                holder[key] = fresh()
        case "shuffle":
            rng.shuffle(listed)
        case "add" if "options" in body:
            listed.insert(rng.randrange(len(listed)), {"text": fresh()})
        case "add" if "pairs" in body and not keeps_answers:
            listed.append({"item": fresh(), "match": fresh()})
        case "add" if "steps" in body and not keeps_answers:
            body["steps"].insert(rng.randrange(len(body["steps"])), fresh())
        case "remove" if len(listed) > 2:
            may_go = [entry for entry in listed if not entry.get("right")]
            listed.remove(rng.choice(may_go))
        case _:
            body["prompt"] = f"{fresh()}?"


@pytest.mark.parametrize("seed", range(12))
def test_edits_that_leave_the_key_move_no_right_answer_before_or_after_update(seed, tmp_path):
    rng, course, folder = random.Random(seed), EditedCourse(tmp_path), tmp_path / "ada"
    editions, files = released(course)
    update_folder(folder, files, TOKEN)
    work = json.dumps(answered(json.loads((folder / "p.ipynb").read_bytes()))).encode()
    (folder / "p.ipynb").write_bytes(work)
    for _ in range(4):
        for _ in range(rng.randint(1, 6)):
            edit_at_random(course.questions, rng, keeps_answers=seed % 2)
        if rng.random() < 0.6:
            editions, files = released(course, editions)
        assignment = loaded(course, editions)
        assert set(credits(assignment, work).values()) == {1}
        if seed % 2 and rng.random() < 0.6:
            update_folder(folder, files, TOKEN)
            assert set(credits(assignment, (folder / "p.ipynb").read_bytes()).values()) == {1}


def test_the_right_option_has_each_letter_equally_often(tmp_path):
    _, files = released(EditedCourse(tmp_path))
    copies = (personal_files(files, token_of(NAME, f"s{number}")) for number in range(400))
    options = (json.loads(copy["questions.json"])["moves"]["options"] for copy in copies)
    letters = Counter(o["letter"] for each in options for o in each if o["text"] in RIGHT["moves"])
    assert sorted(letters) == ["a", "b", "c", "d"]
    assert max(letters.values()) < 130  # 100 expected, with a standard deviation of 8.7
