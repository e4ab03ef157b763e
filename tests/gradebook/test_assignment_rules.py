"""An assignment's own rules: lateness, the close, the number of attempts, and limits."""

import pytest
from gradebook_course import RIGHT, notebook

from fairmark.authoring.loading import load_assignment
from fairmark.model.errors import FairmarkError
from fairmark.model.times import parse_when
from fairmark.services.collect.server_hand_ins import Received

DUE, CLOSE = "2025-01-15 12:00", "2025-01-18 12:00"


def set_rules(room, **rules):
    room.configure(f"c.Fairmark.assignments = {{'ps1': {rules!r}}}")


def send(room, student, when, right):
    """Has the course server take work, in which the exercises in `right` are right."""
    files = {"p.ipynb": notebook(room.points, dict.fromkeys(right, RIGHT))}
    Received(room.course, "ps1").add(student, files, parse_when(when, room.course))


def test_an_assignment_s_rules_replace_only_those_of_the_course_that_it_names(room):
    room.configure("c.Fairmark.late_percent_per_day = 10", "c.Fairmark.grace_minutes = 30")
    set_rules(room, late_percent_per_day=50, attempt_policy="best", memory_mb=512)
    room.set_due(DUE)
    send(room, "ada", "2025-01-15 12:20", "a")
    send(room, "bob", "2025-01-15 13:00", "ab")
    send(room, "bob", "2025-01-15 14:00", "a")
    room.grade()
    assert {who: grade.score for who, grade in room.grades().items()} == {"ada": 1, "bob": 1.5}
    assert load_assignment(room.course, "ps1").limits.memory_mb == 512
    assert room.course.rules("ps2").late_percent_per_day == 10


def test_no_penalty_on_an_assignment_also_sets_nbgrader_s_plugin_aside(room):
    room.configure('c.LateSubmissionPlugin.penalty_method = "zero"')
    set_rules(room, late_percent_per_day=0)
    room.set_due(DUE)
    send(room, "ada", "2025-01-16 12:20", "ab")
    room.grade()
    assert room.grades()["ada"].score == 3


def test_work_past_the_close_is_kept_and_counts_once_accepted(room, cli):
    set_rules(room, closes=CLOSE, late_percent_per_day=10)
    room.set_due(DUE)
    send(room, "ada", "2025-01-15 11:00", "a")
    for student in ("ada", "bob"):
        send(room, student, "2025-01-18 12:01", "ab")
    room.grade()
    ada, bob = room.grades().values()
    assert (ada.score, bob.score, bob.status, len(bob.attempts)) == (1, None, "refused", 1)
    assert "after the close" in bob.attention[0]
    assert "`fairmark accept ps1 bob`" in bob.attention[0]
    assert "Attempt 1 of bob counts: 1.8 / 7" in cli("accept", "ps1", "bob").output
    assert room.grades()["bob"].attention == ()
    assert "No attempt of bob on ps1 is left out" in cli("accept", "ps1", "bob").output
    assert "No attempt of bob counts" in cli("accept", "ps1", "bob", "--cancel").output
    assert not (room.root / "autograded/bob/ps1").exists()
    with room.nbgrader() as theirs:
        assert theirs.find_submission("ps1", "bob").score == 0


def test_an_extension_past_the_close_keeps_it_open_for_that_student(room, cli):
    set_rules(room, closes=CLOSE)
    room.set_due(DUE)
    for student in ("ada", "bob"):
        send(room, student, "2025-01-19 12:00", "ab")
    room.grade()
    cli("extend", "ps1", "ada", "--by", "4 days")
    assert [grade.score for grade in room.grades().values()] == [3, None]


def test_only_the_first_attempts_count_and_an_unreadable_one_uses_none_up(room, cli):
    set_rules(room, attempts=2)
    room.hand_in("ada", "2025-01-15 09:00:00 UTC", files={"p.ipynb": "{"})
    for hour, answers in ((10, {}), (11, {"a": RIGHT}), (12, {"a": RIGHT, "b": RIGHT})):
        room.hand_in("ada", f"2025-01-15 {hour}:00:00 UTC", **answers)
    room.grade()
    grade = room.grades()["ada"]
    assert grade.score == 1
    assert grade.notes == ("Attempt 4 is beyond the 2 allowed, so it is kept but not counted.",)
    cli("accept", "ps1", "ada")
    assert room.grades()["ada"].score == 3


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"opens": CLOSE, "closes": DUE}, r"\['ps1'\].closes must be later than it opens"),
        ({"closes": "2025-01-14"}, "ps1 is due Wed 2025-01-15 12:00 UTC, but closes before that"),
        ({"opens": CLOSE}, "but opens only on Sat 2025-01-18"),
        ({"opens": "2025-01-01"}, "needs a time of day"),
        ({"closes": "soon"}, r"\['ps1'\].closes: 'soon' is not a date"),
        ({"attempts": 0}, "attempts must be 1 or more"),
        ({"attempts": "two"}, r"Expected `int \| null`, got `str`.*\['ps1'\].attempts"),
        ({"close": CLOSE}, "Did you mean closes"),
        ({"due": DUE}, "fairmark release ps1 --due"),
        ({"cell_seconds": 0}, "cell_seconds must be more than 0"),
    ],
)
def test_wrong_or_contradictory_rules_are_refused_with_the_cause(room, rules, cause):
    room.set_due(DUE)
    set_rules(room, **rules)
    with pytest.raises(FairmarkError, match=cause):
        room.grades()


def test_rules_for_a_misspelt_assignment_are_refused(room, cli):
    room.configure("c.Fairmark.assignments = {'ps01': {'attempts': 1}}")
    assert "rules for ps01, which is not an assignment" in cli("grades").output


def test_feedback_is_held_until_the_close_for_all_but_the_excused(room, cli):
    set_rules(room, closes="2099-01-01")
    room.set_due(DUE)
    room.enrol("ada", "bob")
    room.place("ada", a=RIGHT)
    room.grade()
    cli("excuse", "ps1", "bob")
    assert "ada can still hand in before the close, until Thu 2099" in cli("feedback", "ps1").output
