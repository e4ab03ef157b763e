"""Says what a person should look at, from a student's record as it is read."""

import math
import shlex
from collections.abc import Iterator, Mapping

from fairmark.model.attempt import Attempt, Outline, StudentRecord
from fairmark.model.course import Course
from fairmark.model.grade import ExerciseGrade
from fairmark.model.times import show_when
from fairmark.records.compute_grades.lateness_and_attempts import Policy, has_lost_work

_GRADE_AGAIN = "Run `fairmark grade`."
NOT_OURS = f"nbgrader took this submission, and Fairmark has not graded it. {_GRADE_AGAIN}"


def why_no_score(attempt: Attempt, outline: Outline) -> tuple[str, ...]:
    if attempt.result is None:
        return (f"This was handed in and is not graded yet. {_GRADE_AGAIN}",)
    if attempt.result.failure:
        return (attempt.result.failure,)
    graded = {(e.notebook, e.id): e.max_score for e in attempt.result.exercises if e.max_score}
    is_whole = math.isclose(sum(graded.values()), outline.max_score)
    if not (is_whole and graded.items() <= outline.points.items()):
        return (f"The exercises or their points changed after this was graded. {_GRADE_AGAIN}",)
    return ()


def is_shown(record: StudentRecord, attempt: Attempt) -> bool:
    """Return whether nbgrader's tables hold this attempt, with the scores that we gave it."""
    if record.entry is None or attempt.result is None or record.shown.attempt != attempt.number:
        return False
    ours = {(e.notebook, e.id): e.score for e in attempt.result.exercises}
    theirs = {key: scores.auto for key, scores in record.entry.scores.items()}
    return theirs == dict.fromkeys(theirs) | ours  # a question that was not drawn has no score


def about_staleness(record: StudentRecord, counted: Attempt, outline: Outline) -> Iterator[str]:
    if counted.fingerprint != outline.fingerprint:
        yield f"The assignment or its checks changed after this was graded. {_GRADE_AGAIN}"
    elif not is_shown(record, counted):
        yield f"The formgrader and autograded/ don't show the scores that count. {_GRADE_AGAIN}"


def passed_over(record: StudentRecord, counted: Attempt) -> Iterator[str]:
    """Yield, for the student too, why their last attempt is not the one that counts."""
    last = record.attempts[-1]
    if last is not counted:
        is_damaged = last.is_unreadable or has_lost_work(counted, last)
        reason = "could not be read in full" if is_damaged else "is not the best"
        yield f"The last attempt {reason}, so attempt {counted.number} counts."


def about_other_attempts(policy: Policy, record: StudentRecord, counted: Attempt) -> Iterator[str]:
    """Yield a sentence on each attempt that might have counted, had it been whole."""
    place = record.attempts.index(counted)
    for index, attempt in enumerate(record.attempts):
        result, outcome = attempt.result, f"so {counted.number} counts."
        may_be_best = policy.rules.attempt_policy == "best" and not attempt.is_unreadable
        if index != place and attempt.score is None and (index > place or may_be_best):
            reason = result.failure if result else "It is not graded yet."
            yield f"Attempt {attempt.number} has no score, {outcome} {reason}"
        elif index > place and result and has_lost_work(counted, attempt):
            reason = " ".join(note.text for note in result.notes if note.lost)
            yield f"Attempt {attempt.number} is incomplete, {outcome} {reason}"


def not_counted(course: Course, policy: Policy, record: StudentRecord) -> Iterator[str]:
    """Yield, for the student too, why the rules leave an attempt out."""
    for number, bar in policy.barred(record).items():
        if bar == "closed" and (closes := policy.closes(record.student)):
            why = f"came after the close, {show_when(closes, course)}"
        elif bar == "untimed":
            why = "came through the exchange, and this is a timed quiz"
        elif bar == "foreign":
            why = "was handed in by someone who is no longer in a group with the student"
        elif policy.rules.minutes:
            why = "has answers that arrived after the time was up, as after a lost connection"
        else:
            why = f"is beyond the {policy.rules.attempts} allowed"
        yield f"Attempt {number} {why}, so it is kept but not counted."


def how_to_accept(name: str, student: str) -> str:
    return f"To count it, run `fairmark accept {shlex.quote(name)} {shlex.quote(student)}`."


def about_clock(course: Course, policy: Policy, record: StudentRecord) -> Iterator[str]:
    """Yield a doubt that the student's clock raises, and the command that settles it."""
    attempt = policy.in_doubt(record)
    if not (attempt and attempt.claimed and attempt.submitted):
        return
    claimed, recorded = (show_when(when, course) for when in (attempt.claimed, attempt.submitted))
    yield (
        f"The student's clock says {claimed} for attempt {attempt.number}; the exchange's, which "
        f"a copy or chmod moves, says {recorded} and counts for now. Choose with `fairmark settle "
        f"{shlex.quote(policy.outline.name)} --trust student` or `--trust exchange`, for the "
        f"class or `--student {shlex.quote(record.student)}`."
    )


def about_marks(exercises: Mapping[str, ExerciseGrade]) -> Iterator[str]:
    for name, exercise in exercises.items():
        mark, most = exercise.manual_score, exercise.result.max_score
        if mark is not None and mark > most and exercise.outdated:
            yield f"The mark of {mark:g} for {name} is over its {most:g} points. Mark it again."
        elif exercise.outdated:
            yield f"The answer or the points of {name} changed after it was marked. Mark it again."


def about_feedback(counted: Attempt, outline: Outline) -> Iterator[str]:
    if counted.submitted and outline.feedback and counted.submitted > outline.feedback:
        yield "This was handed in after feedback went out, which can give answers away."
