"""Tells students, through the exchange, of their own deadline and their group's numbers."""

from collections import defaultdict
from pathlib import Path

from fairmark.bridge import exchange_notes
from fairmark.bridge import feedback_paths as feedback
from fairmark.bridge.exchange_notes import due_note
from fairmark.files.writing import write_files
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.notebook.variants import token_of
from fairmark.records.compute_grades.lateness_and_attempts import Policy
from fairmark.records.gradebook import Gradebook
from fairmark.services.collect.student_accounts import hub_account, impostor, students_by_account


def send_deadlines(course: Course, name: str) -> set[str]:
    """Send each student's own deadline, and return those whom it reaches: all who ever fetched."""
    if not feedback.has_exchange(course):
        return set()
    with Gradebook(course, read_only=True) as gradebook:
        policy, found = Policy(course, gradebook, name), addresses(course, name, gradebook)
        try:
            if found:
                feedback.open_outbox(course)
                _write_notes(policy, found)
            _write_first_notes(course, gradebook, policy, set(found))
            tokens = group_tokens(course, name, gradebook)
            if tokens != exchange_notes.read_group_tokens(course.exchange / course.id, name):
                exchange_notes.post_group_tokens(course, name, tokens)
        except OSError as error:
            raise FairmarkError(
                f"The deadline is saved, but students can't see it: {error.filename}: "
                f"{error.strerror}. Run this again as the user who released the assignment."
            ) from error
    return set(found)


def addresses(course: Course, name: str, gradebook: Gradebook) -> dict[str, list[Path]]:
    """Return where each student who has fetched looks for their own deadline."""
    try:
        keys = list(exchange_notes.keys_left(course)) if feedback.has_exchange(course) else []
    except OSError as error:
        raise FairmarkError(
            f"{error.filename} can't be listed: {error.strerror}. "
            "Run this again as the user who released the assignment."
        ) from error
    accounts = students_by_account(gradebook, name)
    found = defaultdict(list)
    for key in keys:
        student = accounts.get(key.student, key.student)
        if student.isprintable() and not impostor(course, student, key.owner):
            found[student].append(exchange_notes.address(course, key.secret, name))
    return found


def group_addresses(course: Course, name: str) -> dict[str, list[Path]]:
    """Return where each member of a group who has fetched looks for the group's feedback."""
    if not course.rules(name).groups:
        return {}
    with Gradebook(course, read_only=True) as gradebook:
        policy, found = Policy(course, gradebook, name), addresses(course, name, gradebook)
    return {
        student: list(map(exchange_notes.group_feedback_address, paths))
        for student, paths in found.items()
        if policy.group(student)
    }


def group_tokens(course: Course, name: str, gradebook: Gradebook) -> dict[str, str]:
    """Return the token of each member's group, by the token that they would have alone."""
    groups = gradebook.groups(name) if course.rules(name).groups else {}
    tokens = (
        (token_of(name, login), token_of(name, group.login))
        for student, group in groups.items()
        for login in (student, hub_account(student))
        if group.name
    )
    return dict(sorted(tokens))


def _write_notes(policy: Policy, found: dict[str, list[Path]]) -> None:
    for student, paths in found.items():
        due = policy.due(student)
        for path in paths:
            if due is None or due == policy.outline.due:
                path.unlink(missing_ok=True)
            else:
                write_files(path.parent, {path.name: due_note(due)}, feedback.PAGE_MODE)


def _write_first_notes(
    course: Course, gradebook: Gradebook, policy: Policy, reached: set[str]
) -> None:
    """Write to all who have left no key, or to none, so that no file shows who has more time."""
    name = policy.outline.name
    students = {student.id for student in gradebook.students()} | gradebook.extensions(name).keys()
    dues = {student: policy.due(student) for student in students - reached}
    if is_needed := any(due != policy.outline.due for due in dues.values()):
        feedback.open_outbox(course)
    accounts = students_by_account(gradebook, name)
    for account, student in ({student: student for student in students} | accounts).items():
        path = exchange_notes.first_address(course, account, name)
        if is_needed and (due := dues.get(student)):
            exchange_notes.write_private(path, due_note(due), account)
        else:
            path.unlink(missing_ok=True)
