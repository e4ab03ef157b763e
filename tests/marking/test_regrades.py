"""A student's request about one mark, and the reply."""

from datetime import UTC, datetime, timedelta

import pytest
from marking_course import Marker

from fairmark.model.errors import FairmarkError
from fairmark.model.marking import RegradeWanted
from fairmark.records.gradebook import Gradebook
from fairmark.services.feedback import return_feedback
from fairmark.services.marking import regrades
from fairmark.services.served_feedback import returned, start_serving


def give_back(room):
    start_serving(room.course)
    return_feedback(room.course, "ps1", now=True)


def ask(room, exercise="b", reason="It is true.", student="cy", days_later=0):
    when = datetime.now(UTC) + timedelta(days=days_later)
    with Gradebook(room.course) as book:
        regrades.ask(room.course, book, student, RegradeWanted("ps1", exercise, reason), when)


def seen_by(room, student, exercise="b"):
    with Gradebook(room.course) as book:
        marks = regrades.marks_to_query(room.course, book, "ps1", student)
    return next(mark for mark in marks if mark.exercise == exercise)


def reply(marker, text, number=0):
    (handle,) = marker.queue.state.requests
    regrades.reply(marker.course, marker.who, marker.queue.question, handle, number, text)


def test_an_automatic_mark_is_changed_with_a_reply_that_reaches_only_its_student(any_room):
    give_back(any_room)
    ask(any_room)
    ask(any_room)
    marker = Marker(any_room.root)
    assert [(q.label, q.requests) for q in marker.opened.questions] == [("b", 1), ("essay", 0)]
    asked = [a for a in marker.queue.answers if a.handle in marker.queue.state.requests]
    view = marker.view(*asked)
    assert "False" in view.answer
    assert "assert" not in view.answer + view.model
    marker.mark(asked, fixed=1.5)
    reply(marker, "Partly so.")
    reply(marker, "Partly so.")
    with pytest.raises(FairmarkError, match="replied first"):
        reply(marker, "No.")
    (request,) = seen_by(any_room, "cy").requests
    assert (request.score_before, request.score_after) == (0, 1.5)
    assert (request.reply, request.replied_by) == ("Partly so.", "")
    assert returned(any_room.course, "ps1", "cy").score.score == 1.5
    assert seen_by(any_room, "ada").requests == ()


def test_a_request_is_refused_with_its_cause(room):
    with pytest.raises(FairmarkError, match="returned yet"):
        ask(room)
    give_back(room)
    ask(room, "a")
    for words, how in {
        "Choose an exercise of ps1: a, b": {"exercise": "c"},
        "still to be marked": {"exercise": "essay"},
        "Give your reasons": {"reason": " "},
        "at most 5,000": {"reason": "x" * 5001},
        "waits for a reply": {"exercise": "a", "reason": "And more."},
        "closed on": {"days_later": 7.1},
    }.items():
        with pytest.raises(FairmarkError, match=words):
            ask(room, **how)
    room.configure("c.Fairmark.regrade_days = 0")
    with pytest.raises(FairmarkError, match="takes no regrade"):
        ask(room)


def test_the_window_opens_again_only_for_a_mark_that_changed(room):
    give_back(room)
    before = [seen_by(room, "cy", name).until for name in ("b", "essay")]
    room.mark("cy", "essay", 2)
    give_back(room)
    assert seen_by(room, "cy", "b").until == before[0]
    assert seen_by(room, "cy", "essay").until > before[1]


def test_a_reply_returns_no_feedback_on_later_work(room):
    give_back(room)
    ask(room)
    sent = returned(room.course, "ps1", "cy")
    room.place("cy", "2025-01-16 12:00:00.000000 UTC", a="True", essay="It is not random.")
    room.grade()
    reply(Marker(room.root), "It stands.")
    assert returned(room.course, "ps1", "cy") == sent
