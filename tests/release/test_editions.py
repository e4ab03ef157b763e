"""An answer keeps its meaning whatever the instructor edits, and corrections reach students."""

import json
import shutil

import pytest
from edition_course import NAME, RIGHT, EditedCourse, answered, change, hand_in, scores
from release_course import fairmark
from notebook_cells import cell

FULL = dict.fromkeys(RIGHT, 1)


@pytest.fixture
def course(tmp_path):
    made = EditedCourse(tmp_path)
    made.release()
    return made


def reword(course):
    options = course.questions["moves"]["options"]
    options[0]["text"] = "The mean, but not the median"
    options[1]["text"] = "The median, but not the mean"
    options.append({"text": "Only the means"})
    course.questions["slopes"]["pairs"].reverse()


def feedback(course, student):
    fairmark(course.root, "feedback", NAME, "--now")
    return (course.root / "feedback" / student / NAME / "p.html").read_text()


def text_of(home):
    cells = json.loads((home / NAME / "p.ipynb").read_text())["cells"]
    return "\n".join("".join(made["source"]) for made in cells)


def drop_metadata(notebook):
    for holder in (notebook, *notebook["cells"]):
        holder["metadata"] = {}


def test_rewording_moves_no_mark_and_feedback_quotes_what_was_seen(course):
    ada, bob = course.student("ada"), course.student("bob")
    hand_in(ada)
    change(bob, drop_metadata)
    hand_in(bob, moves=["Only the median"])
    reword(course)
    for _ in ("before the release", "after it"):
        grades = course.grades()
        assert (scores(grades["ada"]), grades["ada"]["attention"]) == (FULL, [])
        assert scores(grades["bob"]) == FULL | {"moves": 0}
        assert grades["bob"]["exercises"]["moves"]["mistakes"] == ["median_moves"]
        page = feedback(course, "ada")
        assert "Only the mean" in page
        assert "but not the" not in page
        course.release()


def test_a_mended_key_regrades_every_edition(course):
    hand_in(course.student("ada"))
    hand_in(course.student("bob"), moves=["Both of them"], total="8")
    reword(course)
    course.release()
    options = course.questions["moves"]["options"]
    options[0]["right"], options[2]["right"] = False, True
    course.questions["total"] |= {"answer": 8, "points": 3}
    grades = course.grades()
    assert scores(grades["ada"]) == FULL | {"moves": 0, "total": 0}
    assert scores(grades["bob"]) == FULL | {"total": 3}
    assert "--new-question moves" in course.release()


@pytest.mark.parametrize("where", ["prompt", "above"])
def test_release_asks_when_text_and_key_change_together(course, where):
    hand_in(course.student("ada"))
    course.questions["total"]["answer"] = 9
    if where == "prompt":
        course.questions["total"]["prompt"] = "Add 5 to the number above."
    else:
        course.above[0] = cell("The number is 6.", "markdown")
    undecided = course.grades()["ada"]
    assert scores(undecided) == FULL
    assert ["key of total" in reason for reason in undecided["attention"]] == [True], undecided["attention"]
    assert "--correction NAME" in course.release(fails=True)

    course.release("--correction", "total")
    assert scores(course.grades()["ada"])["total"] == 0
    course.release("--new-question", "total")  # the instructor thinks again
    hand_in(course.student("bob"), total="9")
    grades = course.grades()
    assert [(scores(g), g["attention"]) for g in grades.values()] == [(FULL, [])] * 2
    assert "Add 3 to" in feedback(course, "ada")


def test_a_person_marks_where_a_mended_key_cannot_be_followed_back(course):
    hand_in(course.student("ada"), moves=["Both of them"])
    options = course.questions["moves"]["options"]
    options[2]["text"] = "The two alike"
    course.release()
    options[0]["right"], options[2]["right"] = False, True
    grade = course.grades()["ada"]
    assert (grade["status"], scores(grade)) == ("needs_marking", FULL | {"moves": None})


def test_work_keeps_its_numbers_after_new_ones_are_released(tmp_path):
    course, script = EditedCourse(tmp_path), tmp_path / "course/grader_tests/ps1/variants.py"
    course.questions["total"] |= {"prompt": "Add 3 to <<n>>.", "answer": "n + 3"}
    script.parent.mkdir(parents=True)
    script.write_text("def draw_n(rng):\n    return {'n': 4}")
    course.release()
    ada = course.student("ada")
    hand_in(ada)
    script.write_text("def draw_n(rng):\n    return {'n': 50}")
    course.release("--new-numbers")
    grade = course.grades()["ada"]
    assert (scores(grade), grade["attention"]) == (FULL, [])
    assert "Answer total again" in fairmark(ada, "fetch", NAME)
    assert '#   total = "7"' in text_of(ada)
    assert "Not answered: double, total" in fairmark(ada, "submit", NAME)


def test_work_on_another_copy_asks_for_attention_unless_it_is_all_they_had(course):
    ada, bob, cy, dee = map(course.student, ("ada", "bob", "cy", "dee"))
    hand_in(ada)
    shutil.copy(ada / NAME / "p.ipynb", bob / NAME)
    hand_in(bob)
    shutil.copy(course.root / "release" / NAME / "p.ipynb", cy / NAME)
    hand_in(cy)
    shutil.copytree(cy / NAME, course.root / "submitted/by_email" / NAME)
    theirs = {c["id"]: c for c in json.loads((ada / NAME / "p.ipynb").read_text())["cells"]}
    change(dee, lambda n: n.update(cells=[theirs[c["id"]] if c["id"] in RIGHT else c for c in n["cells"]]))
    fairmark(dee, "submit", NAME)
    grades = course.grades()
    assert [name for name, grade in grades.items() if grade["attention"]] == ["bob", "cy", "dee"]
    assert [name for name, grade in grades.items() if scores(grade) != FULL] == ["dee"]


def test_update_keeps_every_answer_and_own_cell_after_the_folder_has_moved(course):
    (course.root / "source" / NAME / "notes.txt").write_text("first")
    course.above.insert(0, cell("print(open('notes.txt').read())"))
    course.release()
    ada = course.student("ada")
    solved = "def double(x):\n    return x + x"

    def work(notebook):
        answered(notebook)["cells"][2]["source"] = solved
        notebook["cells"].insert(3, cell("mine = 1"))

    change(ada, work)
    before = (ada / NAME / "p.ipynb").read_bytes()
    ada = ada.rename(ada.with_name("moved"))
    assert "newer" not in fairmark(ada, "fetch")
    reword(course)
    (course.root / "source" / NAME / "notes.txt").write_text("second")
    course.release()
    assert "a newer edition" in fairmark(ada, "fetch")
    assert "has corrected ps1" in fairmark(ada, "submit", NAME)

    said = fairmark(ada, "fetch", NAME)
    assert "Changed: moves, slopes." in said
    assert f"{solved}\nmine = 1" in text_of(ada)
    assert "The mean, but not the median" in text_of(ada)
    assert (ada / NAME / "notes.txt").read_text() == "second"
    assert [path.read_bytes() for path in (ada / NAME / "before-update").iterdir()] == [before]
    assert "Nothing to update" in fairmark(ada, "fetch", NAME)
    assert "corrected" not in fairmark(ada, "submit", NAME)
    grade = course.grades()["ada"]
    assert (grade["score"], grade["attention"]) == (7, [])


@pytest.mark.parametrize("lost", ["record", "metadata"])
def test_update_needs_only_one_of_its_records(course, lost):
    ada = course.student("ada")
    change(ada, answered)
    shutil.rmtree(ada / NAME / ".fairmark") if lost == "record" else change(ada, drop_metadata)
    reword(course)
    course.above[0] = cell("The number is four.", "markdown")
    course.release()
    fairmark(ada, "fetch", NAME)
    assert "is four" in text_of(ada)
    fairmark(ada, "submit", NAME)
    assert scores(course.grades()["ada"]) == FULL


def test_a_zip_gives_an_own_copy_and_updates_it(course, tmp_path):
    course.release("--zip", tmp_path / "first.zip")
    fairmark(tmp_path, "fetch", "first.zip", "--student", "ada")
    change(tmp_path, answered)
    reword(course)
    course.release("--zip", tmp_path / "second.zip")
    assert "Changed: moves" in fairmark(tmp_path, "fetch", "second.zip", "--student", "ada")
    shutil.copytree(tmp_path / NAME, course.root / "submitted/ada" / NAME)
    grade = course.grades()["ada"]
    assert (scores(grade), grade["attention"]) == (FULL, [])


def test_an_exercise_that_the_student_never_saw_asks_for_attention(course):
    hand_in(course.student("ada"))
    course.questions["extra"] = {"type": "number", "prompt": "One more.", "answer": 1}
    course.release()
    grade = course.grades()["ada"]
    assert scores(grade) == FULL
    assert ["extra" in reason for reason in grade["attention"]] == [True]
