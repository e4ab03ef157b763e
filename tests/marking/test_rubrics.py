"""Marks against a rubric, in nbgrader's gradebook, beside the formgrader and other markers."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest
from marking_course import MEAN, RANDOM, SCHEME, MarkedRoom, Marker

from fairmark.model.errors import FairmarkError
from fairmark.model.marking import RubricItem
from fairmark.services.feedback import return_feedback
from fairmark.services.marking.page_state import changed_state, mark_history
from fairmark.services.marking.save_marks import Clash, change_direction
from fairmark.services.report import report, write_report

ONE, TWO = f"- {RANDOM} (+1)", f"- {MEAN} (+3)"
SAME, OTHER = "is random", "not random"


def test_a_groups_mark_reaches_nbgrader_and_the_feedback(any_room):
    marker = Marker(any_room.root)
    assert marker.mark(SAME, tick=2, comment="Say <b>why</b>.") == []
    assert any_room.essay("ada") == any_room.essay("bob") == (3, f"{TWO}\n\nSay <b>why</b>.")
    assert any_room.essay("cy") == (None, "")
    with any_room.nbgrader() as gradebook:
        grade = gradebook.find_grade("essay", "p", "ps1", "bob")
        assert (grade.manual_score, grade.needs_manual_grade) == (3, False)
    page = return_feedback(any_room.course, "ps1").pages["ada"][0].read_text()
    assert f"<li>{MEAN} (+3)</li>" in page
    assert "Say &lt;b&gt;why" in page


def test_taking_the_last_item_away_leaves_it_unmarked(room):
    marker = Marker(room.root)
    marker.mark(SAME, tick=1)
    marker.mark(SAME, tick=1)
    assert room.essay("ada") == (None, "")


def test_editing_deleting_and_restoring_an_item_rescore_those_who_have_it(any_room):
    marker = Marker(any_room.root)
    marker.mark(SAME, tick=1, comment="Good.")
    marker.mark(OTHER, tick=2)
    marker.edit(1, points=1.5, text="Names\nchance.")
    assert any_room.essay("bob") == (1.5, "- Names chance. (+1.5)\n\nGood.")
    marker = Marker(any_room.root)
    marker.edit(1, deleted=True)
    assert any_room.essay("bob") == (0, "Good.")
    marker.edit(1, deleted=False)
    assert any_room.essay("bob") == (1.5, "- Names chance. (+1.5)\n\nGood.")
    assert any_room.essay("cy") == (3, TWO)


def test_a_score_stays_within_the_points(room):
    marker = Marker(room.root)
    marker.add(RubricItem("slip", -2, "A slip."))
    marker.mark(SAME, tick=3)
    marker.add(RubricItem("bonus", 2, "Elegant."))
    marker.mark(OTHER, tick=2)
    marker.mark(OTHER, tick=4)
    assert (room.essay("ada"), room.essay("cy")[0]) == ((0, "- A slip. (-2)"), 4)


def test_a_new_rubric_leaves_what_was_set_in_the_formgrader(any_room):
    marker = Marker(any_room.root)
    marker.mark(SAME, tick=1)
    any_room.in_formgrader("ada", score=2.5, comment=f"{ONE}\r\nSee me.")
    any_room.in_formgrader("bob", comment="My own words.")
    marker.edit(1, points=2)
    marker.edit(1, points=0.5)
    assert any_room.essay("ada") == (2.5, f"- {RANDOM} (+0.5)\n\nSee me.")
    assert any_room.essay("bob") == (0.5, "My own words.")


def test_a_formgrader_score_is_replaced_only_by_someone_who_has_seen_it(room):
    unaware = Marker(room.root)
    room.in_formgrader("cy", score=2, comment="Hm.")
    assert unaware.mark(OTHER, tick=1) == [Clash.SCORE]
    assert room.essay("cy") == (2, "Hm.")
    assert Marker(room.root).mark(OTHER, tick=1, fixed=None) == []
    assert room.essay("cy") == (1, f"{ONE}\n\nHm.")


def test_a_score_cleared_in_the_formgrader_stays_cleared(room):
    marker = Marker(room.root)
    marker.mark(OTHER, tick=1)
    room.in_formgrader("cy", score=None)
    marker.edit(1, points=2)
    assert room.essay("cy")[0] is None
    Marker(room.root).mark(OTHER, tick=1)
    assert room.essay("cy") == (2, f"- {RANDOM} (+2)")


def test_two_markers_keep_both_their_items_and_comments(any_room):
    one, other = Marker(any_room.root), Marker(any_room.root)
    one.mark(OTHER, tick=1, comment="Mine.")
    assert set(other.mark(OTHER, tick=2, comment="And mine.")) == {Clash.ITEMS, Clash.COMMENT}
    assert any_room.essay("cy") == (4, f"{ONE}\n{TWO}\n\nMine.\n\nAnd mine.")


def test_of_two_scores_the_first_stands_and_an_equal_one_is_no_clash(room):
    first, second, third = (Marker(room.root) for _ in range(3))
    first.mark(OTHER, fixed=2)
    assert second.mark(OTHER, fixed=0, comment="Why?") == [Clash.SCORE]
    assert third.mark(OTHER, fixed=2) == []
    assert room.essay("cy") == (2, "Why?")


def test_two_markers_editing_the_rubric_are_told(room):
    one, other = Marker(room.root), Marker(room.root)
    one.edit(1, deleted=True)
    assert other.mark(OTHER, tick=1) == [Clash.DELETED]
    with pytest.raises(FairmarkError, match=r"their change stands.*Better words"):
        other.edit(1, text="Better words")


def test_markers_and_a_rubric_edit_at_the_same_moment_lose_nothing(any_room):
    owner = Marker(any_room.root)
    for number in range(6):
        owner.add(RubricItem(f"small{number}", 0.25, f"Point {number}."))
    markers = [Marker(any_room.root) for _ in range(6)]
    answers = owner.queue.answers
    with ThreadPoolExecutor(7) as pool:
        jobs = [pool.submit(m.mark, answers, tick=3 + n) for n, m in enumerate(markers)]
        for job in [*jobs, pool.submit(owner.edit, 3, points=1)]:
            job.result()
    for student in ("ada", "bob", "cy"):
        score, comment = any_room.essay(student)
        assert (score, len(comment.splitlines())) == (2.25, 6)


def test_a_changed_answer_comes_up_again_until_someone_looks(any_room):
    marker = Marker(any_room.root)
    marker.mark(OTHER, tick=1)
    old = marker.find(OTHER)
    any_room.answer(cy="It is exact.")
    assert marker.mark(old, tick=2, comment="Typed meanwhile.") == [Clash.REWRITTEN]
    assert any_room.essay("cy") == (None, f"{ONE}\n\nTyped meanwhile.")
    marker.edit(1, points=2)
    again = Marker(any_room.root)
    assert again.seen("exact").outdated
    assert again.opened.questions[0].marked == 0
    assert "changed after it was marked" in again.opened.attention[0].reason
    assert "It is not random." in again.view(*again.find("exact")).earlier
    assert again.opened.attention[0].work[0].answer.handle == old[0].handle
    again.mark("exact", outdated=False)
    assert (any_room.essay("cy")[0], any_room.grades()["cy"].attention) == (2, ())


def test_the_rubric_follows_the_mark_scheme_until_it_is_used(room):
    Marker(room.root)
    room.set_scheme(
        SCHEME.replace(MEAN, "Gives the\n  expectation.\nBe kind.\n* −0,5 pt: Rambles.")
    )
    marker = Marker(room.root)
    assert [(item.points, item.text) for item in marker.items] == [
        (1, RANDOM),
        (3, "Gives the expectation."),
        (-0.5, "Rambles."),
    ]
    assert "Be kind." in marker.view(marker.queue.answers[0]).model
    marker.mark(SAME, tick=1)
    room.set_scheme(SCHEME)
    assert Marker(room.root).items == marker.items


def test_without_a_mark_scheme_a_score_is_typed(tmp_path):
    room = MarkedRoom(tmp_path, scheme="")
    room.answer(ada="Chance.")
    marker = Marker(room.root)
    marker.mark("Chance", fixed=2.5)
    assert (marker.items, room.essay("ada")) == ([], (2.5, ""))


@pytest.mark.parametrize(
    "change",
    [
        lambda marker: marker.edit(1, text=" \0"),
        lambda marker: marker.edit(1, points=1e300),
        lambda marker: marker.mark(SAME, comment="long " * 5000),
        lambda marker: marker.mark(SAME, fixed=float("nan")),
    ],
)
def test_bad_input_changes_nothing(room, change):
    marker = Marker(room.root)
    with pytest.raises(FairmarkError):
        change(marker)
    assert Marker(room.root).queue.state == marker.queue.state


def scheme(*points):
    items = "".join(f"- {worth}: Item {number}.\n" for number, worth in enumerate(points, 1))
    return f"=== BEGIN MARK SCHEME ===\n{items}=== END MARK SCHEME ==="


def test_a_credit_added_to_deductions_leaves_the_rubric_counting_down(room):
    room.set_scheme(scheme(-0.5, -1))
    marker = Marker(room.root)
    marker.mark(SAME, tick=1)
    marker.add(RubricItem("bonus", 0.5, "Neat."))
    marker.mark(OTHER, tick=1)
    assert room.essay("ada")[0] == room.essay("cy")[0] == 3.5


def test_full_marks_leave_nothing_behind_once_items_are_applied(room):
    room.set_scheme(scheme(1, 2, -0.5))
    marker = Marker(room.root)
    marker.mark(OTHER, fixed=marker.queue.state.full.fixed)
    assert room.essay("cy")[0] == 4
    marker.mark(OTHER, tick=1)
    marker.mark(OTHER, tick=3)
    assert room.essay("cy")[0] == 0.5


@pytest.mark.parametrize("seed", range(3))
def test_a_mark_follows_from_its_items_and_the_rubric_whatever_the_order_of_edits(room, seed):
    chance, worths = Random(seed), [-2, -0.5, 0, 0.25, 1, 3]
    room.set_scheme(scheme(*(first := chance.choices([-1, -0.5, 1.5], k=2))))
    marker, is_down = Marker(room.root), max(first) < 0
    groups = {"ada": marker.find(SAME), "cy": marker.find(OTHER)}
    for step in range(30):
        number, answers = chance.randint(1, len(marker.items)), chance.choice([*groups.values()])
        match chance.choice(["tick"] * 4 + ["type", "add", "edit", "delete", "turn"]):
            case "tick" if not marker.items[number - 1].deleted:
                marker.mark(answers, tick=number)
            case "type":
                marker.mark(answers, fixed=chance.choice([0, 1.5, 4]))
            case "add":
                marker.add(RubricItem(f"new{step}", chance.choice(worths), f"New {step}."))
            case "edit":
                marker.edit(number, points=chance.choice(worths))
            case "delete":
                marker.edit(number, deleted=not marker.items[number - 1].deleted)
            case "turn":
                is_down = not is_down
                change_direction(marker.course, "max", marker.queue.question, counts_down=is_down)
        if step % 5 == 4:
            for student, (answer, *_) in groups.items():
                mark = marker.marks[answer.handle]
                total = sum(i.points for i in marker.items if i.id in mark.items and not i.deleted)
                by_items = min(max(4 * is_down + total, 0), 4) if mark.items else None
                assert room.essay(student)[0] == (by_items if mark.fixed is None else mark.fixed)


def test_marks_stored_with_an_adjustment_keep_their_scores(room):
    """The first release stored the start of a rubric, and any typed difference, with each mark."""
    items = [{"id": "slip", "points": -1, "text": "A slip.", "deleted": False}]
    stored = {"ada": (["slip"], 4, 3), "bob": (["slip"], 3.5, 2.5), "cy": ([], 4, 4)}
    with closing(sqlite3.connect(room.root / "gradebook.db")) as database, database:
        rubric = json.dumps({"items": items, "seed": []})
        database.execute("INSERT INTO fairmark_rubric VALUES ('ps1', 'p', 'essay', ?)", [rubric])
        for student, (held, adjustment, score) in stored.items():
            kept = {"items": held, "adjustment": adjustment, "fixed": None, "score": score}
            row = [student, json.dumps(kept)]
            database.execute("INSERT INTO fairmark_marking VALUES ('ps1', 'p', 'essay', ?, ?)", row)
    for student, (held, _, score) in stored.items():
        room.mark(student, "essay", score, "- A slip. (-1)" * len(held))
    marker = Marker(room.root)
    marker.add(RubricItem("bonus", 0.5, "Neat."))
    assert [room.essay(student)[0] for student in stored] == [3, 2.5, 4]
    marker.edit(1, points=-2)
    assert [room.essay(student)[0] for student in stored] == [2, 2.5, 4]


def test_every_change_of_a_mark_is_in_its_history(any_room):
    one, other = Marker(any_room.root, who="max"), Marker(any_room.root, who="mia")
    wanted = one.course, one.queue.question, one.find(OTHER)[0].handle
    one.mark(OTHER, tick=1)
    other.edit(1, points=2)
    other.edit(2, points=2)
    any_room.in_formgrader("cy", score=0.5)
    assert mark_history(*wanted)[-1].when is None
    Marker(any_room.root, who="mo").mark(OTHER, fixed=4)
    events = mark_history(*wanted)
    assert [(e.score, e.by) for e in events] == [(1, "max"), (2, "mia"), (0.5, None), (4, "mo")]
    assert [e.when for e in events] == sorted(e.when for e in events)


def test_opening_a_question_writes_nothing(room):
    before = (room.root / "gradebook.db").read_bytes()
    marker = Marker(room.root)
    assert changed_state(marker.course, marker.queue.question) == marker.queue.state
    assert (len(marker.items), (room.root / "gradebook.db").read_bytes()) == (2, before)


def test_the_class_report_counts_the_items_that_cost_points(room):
    marker = Marker(room.root)
    marker.add(RubricItem("slip", -0.5, "Mixes up $L_D$."))
    marker.mark(SAME, tick=1)
    marker.mark(OTHER, tick=3)
    mistakes = report("ps1", room.root).mistakes
    assert dict(zip(mistakes.mistake, mistakes.students, strict=True)) == {
        f"Did not earn: {MEAN}": 3,
        f"Did not earn: {RANDOM}": 1,
        "Marked down: Mixes up $L_D$.": 1,
    }
    assert f"<h3>Did not earn: {MEAN}</h3>" in write_report(room.course, "ps1")[0].read_text()
