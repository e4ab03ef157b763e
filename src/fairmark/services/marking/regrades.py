"""Regrade requests: a student asks about one returned mark, and a marker replies."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.marking import MarkToQuery, QuestionKey, Regrade, RegradeWanted, ReturnedMark
from fairmark.model.times import show_when
from fairmark.model.wording import abridged
from fairmark.records.compute_grades.assignment_grades import GradeReader
from fairmark.records.compute_grades.lateness_and_attempts import Policy
from fairmark.records.gradebook import Gradebook
from fairmark.records.regrades import Requests
from fairmark.records.rubrics_and_marks import question_rows
from fairmark.services.feedback import return_feedback
from fairmark.services.marking.answer_view import exercise_of
from fairmark.services.marking.save_marks import MarkerWarning
from fairmark.services.served_feedback import returned_marks

_LONGEST, _MOST_REQUESTS = 5000, 3  # characters; on one exercise
_UNSENT = "The reply is sent, but the feedback could not be. The instructor must return it."


def marks_to_query(course: Course, book: Gradebook, name: str, student: str) -> list[MarkToQuery]:
    """Return the student's marks as they were returned, with their requests and the replies."""
    holder = Policy(course, book, name, student).holder(student)
    asked = [replace(r, replied_by="") for r in book.regrade_requests(name, student=holder)]
    found, now = [], datetime.now(UTC)
    for key, mark in returned_marks(course, name, student).marks.items():
        own = [r for r in asked if (r.notebook, r.exercise) == (mark.notebook, mark.exercise)]
        why_not = _why_not(course, key, mark, own, now)
        until = _closes(course, mark)
        found.append(MarkToQuery(key, mark.score, mark.max_score, until, why_not, tuple(own)))
    return found


def ask(
    course: Course, book: Gradebook, student: str, wanted: RegradeWanted, now: datetime
) -> None:
    """File a request. The same one again counts once, and a group asks as one."""
    reason, marks = _tidy(wanted.reason), returned_marks(course, wanted.name, student).marks
    if not marks:
        raise FairmarkError(
            f"No mark on {wanted.name} is returned yet. Ask once you have feedback."
        )
    if (mark := marks.get(wanted.exercise)) is None:
        raise FairmarkError(
            f"Choose an exercise of {wanted.name}: {abridged(list(marks), most=40)}."
        )
    holder = Policy(course, book, wanted.name, student).holder(student)
    with book.writing() as connection:
        requests = Requests(connection, wanted.name)
        found = requests.read(student=holder, notebook=mark.notebook, exercise=mark.exercise)
        own = [request for _, request in found]
        if own and own[-1].reason == reason:
            return
        if why_not := _why_not(course, wanted.exercise, mark, own, now):
            raise FairmarkError(why_not)
        requests.save(
            holder, Regrade(mark.notebook, mark.exercise, len(own), reason, now, mark.score)
        )


def reply(
    course: Course, by: str, question: QuestionKey, handle: str, number: int, text: str
) -> list[MarkerWarning]:
    """Close a request with the mark as it now stands, and send the feedback again.

    Return a warning if that could not be sent.
    """
    text, name = _tidy(text), question.assignment
    with Gradebook(course) as book:
        with question_rows(book, question) as table:
            students = [table.student(row.student) for row in table.read([handle])]
        grade = next(GradeReader(course, book, name).grades(students), None)
        exercise = exercise_of(grade, question) if grade else None
        if grade is None or exercise is None or exercise.score is None:
            raise FairmarkError("That answer has no final mark. Mark it, and then reply.")
        who = grade.student.id
        members = {*(grade.group.members if grade.group else [who])} - book.withdrawn()
        with question_rows(book, question, writes=True) as table:
            cell = {"notebook": question.notebook, "exercise": question.exercise}
            own = table.requests.read(student=who, **cell)
            request = next((r for _, r in own if r.number == number), None)
            if request is None or (request.replied and request.reply != text):
                raise FairmarkError("Someone else replied first, and their reply stands.")
            answer = replace(request, reply=text, replied=datetime.now(UTC), replied_by=by)
            if not request.replied:
                table.requests.save(who, replace(answer, score_after=exercise.score))
    # Feedback on work handed in since then is the instructor's to return.
    if told := [m for m in members if returned_marks(course, name, m).submitted == grade.submitted]:
        try:
            return_feedback(course, name, told, now=True)
        except FairmarkError:  # whose words may name the student
            return [MarkerWarning(_UNSENT, [handle])]
    return []


def _closes(course: Course, mark: ReturnedMark) -> datetime:
    return mark.since + timedelta(days=course.settings.regrade_days)


def _why_not(
    course: Course, key: str, mark: ReturnedMark, own: list[Regrade], now: datetime
) -> str:
    if not course.settings.regrade_days:
        return "This course takes no regrade requests. Ask your instructor."
    if mark.score is None:
        return f"{key} is still to be marked. Ask once you have its mark."
    if own and not own[-1].replied:
        return f"Your request on {key} waits for a reply. You can ask again after that."
    if len(own) >= _MOST_REQUESTS:
        return f"You have asked about {key} {len(own)} times. Take it up with your instructor."
    if now > _closes(course, mark):
        closed = show_when(_closes(course, mark), course)
        return f"Requests on {key} closed on {closed}. Ask your instructor."
    return ""


def _tidy(text: str) -> str:
    text = text.replace("\0", "").strip()
    if not 0 < len(text) <= _LONGEST:
        raise FairmarkError(f"Give your reasons, in at most {_LONGEST:,} characters.")
    return text
