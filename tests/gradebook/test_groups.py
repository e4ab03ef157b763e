"""Groups: one hand-in, one mark and one deadline for all members."""

import pytest
from gradebook_course import RIGHT, notebook
from lms_course import packed

from fairmark.model.marking import Marking, RubricItem
from fairmark.services.marking.marking_queue import open_marking
from fairmark.services.marking.save_marks import change_item, change_marks
from fairmark.services.report import read_class

ROSTER = (
    "id,name,Canvas id,Group\nada,Ada Lo,1,Team Blue\nbob,Bob Li,2,team blue\n"
    "cy,Cy Wu,3,Red_1\ndi,Di Ng,4,Red_1\ned,Ed Oz,5,\n"
)


@pytest.fixture
def roster(room, cli):
    def load(text=ROSTER):
        room.write(".", {"list.csv": text})
        return cli("roster", "list.csv").output

    room.configure("c.Fairmark.assignments = {'ps1': {'groups': True}}")
    assert "2 groups; the largest, Team Blue, has 2." in load()
    return load


def scores(room):
    return [grade.score for grade in room.grades().values()]


def test_the_last_hand_in_of_any_member_counts_for_all_and_is_marked_once(room, roster):
    room.hand_in("ada", "2025-01-15 09:00:00 UTC", a=RIGHT, essay="So.")
    room.hand_in("bob", "2025-01-15 10:00:00 UTC", b=RIGHT, essay="So.")
    room.place("di", a=RIGHT)
    room.hand_in("ed", a=RIGHT, b=RIGHT)
    room.grade()
    room.mark("ada", "essay", 4, "Good.")
    assert scores(room) == [6, 6, 1, 1, 3]
    assert room.grades()["bob"].exercises["essay"].comment == "Good."
    assert not any(grade.attention for grade in room.grades().values())
    assert room.grade().graded == 0
    [progress] = open_marking(room.course, "ps1", None).questions
    assert (progress.marked, progress.total) == (3, 3)


def test_the_report_counts_a_rubric_s_deduction_for_every_member(room, roster):
    room.hand_in("ada", essay="So.")
    room.grade()
    queue = open_marking(room.course, "ps1").queue
    versions = {answer.handle: answer.version for answer in queue.answers}
    change_item(room.course, "max", queue.question, None, RubricItem("vague", -1, "Vague."))
    change_marks(room.course, "max", queue.question, versions, Marking(), Marking(("vague",)))
    ada, bob, *_ = read_class(room.course).grades["ps1"]
    for member in (ada, bob):
        assert [m.id for m in member.exercises["essay"].result.mistakes] == ["Marked down: Vague."]


def test_a_group_shares_its_attempts_and_any_member_s_extension(room, roster, cli):
    room.configure("c.Fairmark.assignments['ps1'].update(attempts=1, late_percent_per_day=50)")
    room.set_due("2025-01-15")
    room.hand_in("ada", "2025-01-15 09:00:00 UTC", a=RIGHT)
    room.hand_in("bob", "2025-01-15 10:00:00 UTC", b=RIGHT)
    room.grade()
    assert "goes from 0 / 7 to 1 / 7" in cli("extend", "ps1", "bob", "--until", "2099-01-01").output
    cli("accept", "ps1", "bob")
    assert scores(room)[:2] == [2, 2]


def test_a_later_roster_moves_no_grade(room, roster):
    room.set_due("2025-01-15")
    room.hand_in("bob", a=RIGHT)
    room.hand_in("ed", b=RIGHT)
    said = roster("id,team\nada,Red_1\ncy,Team Blue\ned,Red_1\n")
    room.grade()
    assert scores(room) == [1, 1, None, None, 2]
    assert "Not moved for ps1" in said


def test_until_the_deadline_a_student_can_join_a_group_that_has_handed_in(room, roster):
    room.hand_in("bob", a=RIGHT)
    room.grade()
    roster("id,group\ned,Team Blue\n")
    assert scores(room) == [1, 1, None, None, 1]


def test_groups_that_are_set_or_unset_after_grading_take_effect(room, roster):
    room.hand_in("ada", "2025-01-15 09:00:00 UTC", a=RIGHT)
    room.hand_in("bob", "2025-01-15 10:00:00 UTC", b=RIGHT)
    for is_shared, wanted in ((False, [1, 2]), (True, [2, 2]), (False, [1, 2])):
        room.configure(f"c.Fairmark.assignments['ps1']['groups'] = {is_shared}")
        room.grade()
        assert scores(room)[:2] == wanted


def test_a_group_keeps_its_work_when_the_member_who_holds_it_withdraws(room, roster, cli):
    room.hand_in("ada", a=RIGHT)
    room.grade()
    cli("withdraw", "ada")
    assert scores(room) == [1, None, None, None]


def test_a_student_in_two_groups_is_refused(roster):
    assert "ada is in the groups A and B" in roster("id,group\nada,A\nada,B\n")


@pytest.mark.parametrize(
    "names",
    [
        ("teamblue_2_90_p.ipynb", "red1_3_91_p.ipynb"),
        ("Team Blue_3_assignsubmission_file/p.ipynb", "Red 1_1_assignsubmission_file/p.ipynb"),
        (
            "Team Blue-Bob Li_7_assignsubmission_file_/p.ipynb",
            "Red 1-Cy Wu_8_assignsubmission_file_/p.ipynb",
        ),
        (
            "ps1_Team Blue_attempt_2025-01-10-20-30-10_p.ipynb",
            "ps1_Red_1_attempt_2025-01-10-20-30-10_p.ipynb",
        ),
        (
            "70-500 - Team Blue - Jan 10, 2025 1022 AM/p.ipynb",
            "71-500 - Red_1 - Jan 10, 2025 1022 AM/p.ipynb",
        ),
        ("Team Blue/p.ipynb", "di/p.ipynb"),
    ],
    ids=["Canvas", "Moodle", "Moodle 3", "Blackboard", "Brightspace", "folders"],
)
def test_a_download_by_group_reaches_every_member(room, roster, cli, names):
    work = (notebook(room.points, {exercise: RIGHT}) for exercise in "ab")
    room.write(".", {"all.zip": packed(dict(zip(names, work, strict=True)))})
    for _ in range(2):
        cli("grade", "ps1", "--from", "all.zip")
    assert scores(room) == [1, 1, 2, 2, None]
    assert len(room.grades()["bob"].attempts) == 1
