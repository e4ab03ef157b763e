"""Keeps who wrote something out of what a marker is sent."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from fairmark.model.grade import Grade, Student
from fairmark.model.marking import QuestionKey

_HIDDEN = "[name]"


@dataclass(frozen=True)
class AnswerLink:
    question: QuestionKey
    handle: str


@dataclass(frozen=True)
class ConcernedWork:
    student: str | None  # this and `name` only if names were asked for
    name: str | None
    answer: AnswerLink | None  # if the reason is about one answer


@dataclass(frozen=True)
class Concern:
    reason: str
    work: list[ConcernedWork]


def unsigned(text: str, student: Student) -> str:
    """Return the text without the student's full name and address.

    One name or an id stays: it may be a word or a number.
    """
    full_name = student.full_name if student.first_name and student.last_name else None
    return _without(text, [student.email, full_name])


def concerns(
    grades: Iterable[Grade], links: Mapping[tuple[str, str], AnswerLink], *, with_names: bool
) -> list[Concern]:
    """List the work that needs attention by reason. `links` are by student and reason."""
    concerned = defaultdict(list)
    for grade in grades:
        student = grade.student
        names = [student.email, student.id, student.first_name, student.last_name]
        shown = f"{student.full_name} ({student.id})" if student.full_name else student.id
        id_, name = (student.id, shown) if with_names else (None, None)
        for reason in dict.fromkeys(grade.attention):
            work = ConcernedWork(id_, name, links.get((student.id, reason)))
            concerned[reason if with_names else _without(reason, names)].append(work)
    return [
        Concern(reason, sorted(work, key=lambda w: w.name or (w.answer and w.answer.handle) or ""))
        for reason, work in sorted(concerned.items())
    ]


def _without(text: str, names: Iterable[str | None]) -> str:
    for name in names:
        if name and name.lower() in text.lower():
            text = re.sub(rf"(?i)(?<![^\W_]){re.escape(name)}(?![^\W_])", _HIDDEN, text)
    return text
