"""`fairmark invite`: makes each person's link to the course server."""

import secrets
from collections.abc import Sequence

from fairmark.model.course import Course
from fairmark.model.course_messages import CourseRole, Person
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import Student
from fairmark.model.wording import abridged, natural_order
from fairmark.records.gradebook import Gradebook
from fairmark.records.sign_in_links import invited, save_links
from fairmark.services.collect.student_accounts import is_student_id
from fairmark.services.join_server import JoinLink, server_url
from fairmark.services.served_feedback import start_serving


def invite(
    course: Course,
    ids: Sequence[str],
    url: str,
    role: CourseRole,
    *,
    allow_http: bool,
    only_new: bool,
) -> dict[str, JoinLink]:
    """Return a new link for each id, or each student on the roster. Old ones stop working."""
    url = server_url(url, allow_http=allow_http)
    if role == "marker" and not ids:
        raise FairmarkError("Name each marker: `fairmark invite ID --role marker --url URL`.")
    with Gradebook(course) as gradebook:
        roster, known = gradebook.roster(), {student.id for student in gradebook.students()}
        ids = list(dict.fromkeys(ids)) or sorted(roster - gradebook.withdrawn(), key=natural_order)
        roles = {person.id: person.role for person in invited(gradebook)}
        markers = {id_ for id_ in roles if roles[id_] == "marker"}
        _refuse_unfit(ids, taken=known if role == "marker" else markers)
        ids = [id_ for id_ in ids if not (only_new and id_ in roles)]
        start_serving(course)
        if role == "student":
            gradebook.save_students(Student(id_) for id_ in ids if id_ not in roster)
        links = {id_: JoinLink(url, secrets.token_urlsafe(32)) for id_ in ids}
        save_links(gradebook, {Person(id_, role): link.token for id_, link in links.items()})
    return links


def _refuse_unfit(ids: Sequence[str], taken: set[str]) -> None:
    if not ids:
        raise FairmarkError(
            "The roster is empty. Import one with `fairmark roster FILE`, or name the students."
        )
    if unfit := [repr(id_) for id_ in ids if not is_student_id(id_)]:
        raise FairmarkError(
            f"Nobody was invited. An id must be able to name a folder, unlike {abridged(unfit)}."
        )
    if both := [id_ for id_ in ids if id_ in taken]:
        raise FairmarkError(
            f"Nobody was invited. An id is a student's or a marker's, and {abridged(both)} "
            "would be both. Choose another."
        )
