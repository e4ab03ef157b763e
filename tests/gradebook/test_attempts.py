"""Every attempt is kept, and the course's policy picks the one that counts."""

import json
import shutil
from datetime import UTC, datetime

import pytest
from gradebook_course import RIGHT, notebook

from fairmark.model.attempt import Extension
from fairmark.model.errors import FairmarkError
from fairmark.services.collect.attempt_archive import Archive
from fairmark.services.collect.lms_attempts import Upload, add_attempts
from fairmark.services.deadlines.extensions import extend

BEST = 'c.Fairmark.attempt_policy = "best"'


def history(grade):
    return [(attempt.score, attempt.counts) for attempt in grade.attempts]


def shown(room, step):
    return (room.root / step / "ada/ps1/p.ipynb").read_bytes()


def test_the_latest_counts_and_all_have_a_score(any_room):
    any_room.hand_in("ada", b=RIGHT)
    last = any_room.hand_in("ada", a=RIGHT)
    any_room.grade()
    assert history(any_room.grades()["ada"]) == [(2, False), (1, True)]
    assert shown(any_room, "submitted") == (last / "p.ipynb").read_bytes()
    assert (any_room.root / "autograded/ada/ps1/submission_secret.txt").read_text() == "secret0001"


def test_a_change_of_policy_shows_at_once_and_the_folders_follow(room):
    first = room.hand_in("ada", b=RIGHT)
    room.hand_in("ada", a=RIGHT)
    room.grade()
    room.configure(BEST)
    grade = room.grades()["ada"]
    assert grade.score == 2
    assert "fairmark grade" in grade.attention[0]
    room.grade()
    assert room.grades()["ada"].attention == ()
    assert shown(room, "autograded") == shown(room, "submitted") == (first / "p.ipynb").read_bytes()
    assert room.grade().graded == 0


def test_the_best_is_chosen_after_penalties_and_extensions(room):
    room.configure(BEST, "c.Fairmark.late_percent_per_day = 50")
    room.set_due("2025-01-16 12:00")
    room.place("ada", b=RIGHT)
    room.grade()
    room.place("ada", "2025-01-17 09:00:00 UTC", a=RIGHT, b=RIGHT)
    room.grade()
    assert room.grades()["ada"].score == 2
    until = Extension(until=datetime(2025, 1, 18, tzinfo=UTC))
    assert extend(room.course, "ps1", "ada", until).after.score == 3


def test_the_best_does_not_pass_over_an_unmarked_answer(room):
    room.configure(BEST)
    room.hand_in("ada", essay="So.")
    room.hand_in("ada", a=RIGHT)
    room.grade()
    assert history(room.grades()["ada"]) == [(0, True), (1, False)]


@pytest.mark.parametrize("route", ["place", "hand_in"])
def test_an_unreadable_resubmission_leaves_the_good_one(room, route):
    getattr(room, route)("ada", b=RIGHT)
    room.grade()
    getattr(room, route)("ada", files={"p.ipynb": "{"})
    room.grade()
    room.set_exercises(a=1, b=3)
    room.grade()
    grade = room.grades()["ada"]
    assert (grade.status, grade.score) == ("graded", 3)
    assert grade.attention == ("Attempt 2 has no score, so 1 counts. The notebook is unreadable.",)
    assert grade.notes == ("The last attempt could not be read in full, so attempt 1 counts.",)


def test_a_resubmission_that_was_cut_off_leaves_the_whole_one(room):
    room.hand_in("ada", a=RIGHT, b=RIGHT)
    whole = notebook(room.points, {"a": RIGHT, "b": RIGHT})
    room.hand_in("ada", files={"p.ipynb": whole[: whole.index(b"b = True")]})
    assert room.run("fairmark", "grade", "ps1").returncode == 0
    grade = room.grades()["ada"]
    assert history(grade) == [(3, True), (1, False)]
    assert grade.attention[0].startswith("Attempt 2 is incomplete, so 1 counts.")


def test_a_flagged_resubmission_that_is_merely_worse_counts(room):
    room.hand_in("ada", b=RIGHT)
    room.hand_in("ada", files={"note": json.dumps({"text": "Two copies.", "attention": True})})
    room.grade()
    assert room.grades()["ada"].score == 0


def test_a_folder_overwritten_by_hand_counts_whatever_its_date(room):
    for when, answers in [(None, {"a": RIGHT}), ("2024-01-01 10:00", {"b": RIGHT})] * 2:
        shutil.rmtree(room.root / "submitted/ada", ignore_errors=True)
        room.place("ada", when, **answers)
        room.grade()
    assert history(room.grades()["ada"]) == [(1, False), (2, False), (1, False), (2, True)]


def test_the_instructor_s_repair_of_collected_work_keeps_its_time(room):
    room.hand_in("ada")
    room.grade()
    room.write("submitted/ada/ps1", {"p.ipynb": notebook(room.points, {"b": RIGHT})})
    room.grade()
    grade = room.grades()["ada"]
    assert history(grade) == [(0, False), (2, True)]
    assert grade.submitted == grade.attempts[0].submitted
    room.hand_in("ada", a=RIGHT)
    room.grade()
    assert history(room.grades()["ada"]) == [(0, False), (2, False), (1, True)]
    assert room.grade().graded == 0


def test_an_earlier_attempt_can_be_put_back_by_hand(room):
    room.hand_in("ada", b=RIGHT)
    room.hand_in("ada")
    room.grade()
    first = room.grades()["ada"].attempts[0]
    room.write("submitted/ada/ps1", Archive(room.course, "ps1").load(first.digest))
    room.grade()
    assert room.grades()["ada"].score == 2


def test_attempts_are_regraded_after_their_sources_are_gone(room):
    room.hand_in("ada", b=RIGHT)
    room.grade()
    shutil.rmtree(room.root / "exchange")
    shutil.rmtree(room.root / "submitted/ada")
    room.set_exercises(b=9)
    room.grade()
    assert room.grades()["ada"].score == 9


def test_work_that_is_gone_altogether_fails_rather_than_scores_nothing(room):
    room.place("ada", b=RIGHT)
    room.grade()
    shutil.rmtree(room.root / "submitted")
    room.grade(force=True)
    grade = room.grades()["ada"]
    assert (grade.status, grade.score) == ("failed", None)
    assert "Put them back" in grade.attention[0]


def test_an_upload_is_added_once_and_ordered_by_its_time(room):
    newer, older = ({"p.ipynb": notebook(room.points, {name: RIGHT})} for name in "ab")
    days = [datetime(2025, 1, day, tzinfo=UTC) for day in (20, 10)]
    uploads = [Upload("ada", newer, days[0]), Upload("ada", older, days[1])]
    assert add_attempts(room.course, "ps1", uploads) == [("ada", "new")] * 2
    assert add_attempts(room.course, "ps1", uploads) == [("ada", "known")] * 2
    assert room.grades()["ada"].status == "failed"
    room.grade()
    assert history(room.grades()["ada"]) == [(2, False), (1, True)]
    assert room.grade().graded == 0


@pytest.mark.parametrize(("student", "name"), [("..", "p"), ("a/b", "p"), ("ada", "../p")])
def test_an_upload_can_not_leave_its_folder(room, student, name):
    with pytest.raises(FairmarkError):
        add_attempts(room.course, "ps1", [Upload(student, {name: b""})])
