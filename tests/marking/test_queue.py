"""What a marker is shown."""

import json
import shutil

import msgspec
from gradebook_course import notebook
from marking_course import MarkedRoom, Marker, edit_cells, plain
from notebook_cells import cell_with_id

from fairmark.model.grade import Student
from fairmark.records.gradebook import Gradebook
from fairmark.services.grade.grade_class import grade
from fairmark.services.marking.marking_queue import needing_attention, open_marking
from fairmark.services.marking.page_state import changed_state


def test_the_question_is_shown_with_its_model_answer_and_progress(room):
    room.answer(dee="YOUR ANSWER HERE")
    marker = Marker(room.root)
    (progress,) = marker.opened.questions
    assert (progress.label, progress.marked, progress.total) == ("essay", 1, 4)
    view = marker.view(*marker.find("is random"))
    assert "the gradient?" in view.prompt
    assert "<mfrac>" in view.model
    assert "SCHEME" not in view.model
    assert [answer.auto for answer in marker.find("No answer")] == [0]


def test_nothing_sent_names_a_student_until_names_are_asked_for(tmp_path):
    room = MarkedRoom(tmp_path)
    with Gradebook(room.course) as gradebook:
        gradebook.save_students([Student("zq77", "Quentin", "Zed", "qz@example.org")])
    note = json.dumps({"text": "zq77_Zed.ipynb is cut off.", "attention": True})
    room.place("zq77", essay="Chance. QUENTIN ZED, qz@example.org", files={"note": note})
    room.grade()
    marker = Marker(room.root)
    sent = msgspec.json.encode([marker.opened, marker.view(*marker.queue.answers)]).decode().lower()
    assert not any(name in sent for name in ("zq77", "quentin", "zed", "qz@"))
    assert marker.opened.attention[0].reason == "[name]_[name].ipynb is cut off."
    (named,) = needing_attention(marker.course, "ps1", names=True)
    assert [work.name for work in named.work] == ["Quentin Zed (zq77)"]


def test_failed_work_is_listed_and_not_marked(room):
    room.place("eve", files={"p.ipynb": "{"})
    room.grade()
    opened = Marker(room.root).opened
    assert [(c.reason, len(c.work)) for c in opened.attention] == [
        ("The notebook is unreadable.", 1)
    ]
    assert len(opened.queue.answers) == 3


def test_an_empty_course_has_nothing_to_open(tmp_path):
    assert open_marking(MarkedRoom(tmp_path).course).queue is None


def test_the_state_is_sent_only_when_it_has_changed(room):
    marker = Marker(room.root)
    first = marker.queue.state
    since = marker.course, marker.queue.question, first.stamp
    assert changed_state(*since) is None
    marker.mark("not random", tick=1)
    assert changed_state(*since).work == first.work
    room.answer(cy="It is exact.")
    assert changed_state(*since).work != first.work


def test_answers_are_shown_even_when_autograded_is_gone(room):
    shutil.rmtree(room.root / "autograded")
    assert len(Marker(room.root).find("is random")) == 2


def test_work_that_nbgrader_graded_is_marked_too(tmp_path):
    room = MarkedRoom(tmp_path, scheme="")
    assert room.run("nbgrader", "generate_assignment", "ps1").returncode == 0
    room.place("ada", essay="By $x<y$ alone.")
    assert room.run("nbgrader", "autograde", "ps1", "--no-execute").returncode == 0
    marker = Marker(room.root)
    marker.mark("alone", fixed=3, comment="Fine.")
    assert room.essay("ada") == (3, "Fine.")


def test_code_tasks_and_added_cells_are_shown_and_keep_answers_apart(tmp_path):
    """On the real engine. The same code prints what each student's own variable holds."""
    room = MarkedRoom(tmp_path)
    code = cell_with_id("show", "print(a)", solution=True, grade=True, points=1)
    task = cell_with_id("task", "Explore.", "markdown", task=True, locked=True, points=1)
    edit_cells(room.root / "source/ps1/p.ipynb", lambda cells: cells.extend([code, task]))
    for student, value in (("ada", "111"), ("bob", "222")):
        work = {"p.ipynb": notebook(room.points, {"a": value, "essay": "See below."})}
        typed = code | {"source": "print(a, 'it is')"}
        added = [
            plain(f"More of {value}.", id="more"),
            typed,
            task,
            plain(f"Found {value}.", id="f"),
        ]
        path = room.place(student, files=work) / "p.ipynb"
        edit_cells(path, lambda cells, added=added: cells.extend(added))
    grade(room.course, "ps1", jobs=1)
    questions = [progress.question for progress in Marker(room.root).opened.questions]
    for question, words in zip(questions, ["More of 111", "111 it is", "Found 111"], strict=True):
        marker = Marker(room.root, "ps1", question)
        (answer,) = marker.find(words)
        assert "out of" not in marker.view(answer).answer


def test_answers_to_different_numbers_are_not_grouped(tmp_path):
    room = MarkedRoom(tmp_path)
    draw = "def draw_size(rng):\n    return {'size': rng.integer(100, 999)}\n"
    room.write("grader_tests/ps1", {"variants.py": draw})
    source = room.root / "source/ps1/p.ipynb"
    source.write_text(source.read_text().replace("the gradient?", "above <<size>>?"))
    for student in ("ada", "bob"):
        room.place(student, essay="Yes.")
    grade(room.course, "ps1", jobs=1)
    marker = Marker(room.root)
    assert len({marker.view(answer).prompt for answer in marker.queue.answers}) == 2
    assert len({answer.group for answer in marker.queue.answers}) == 2
