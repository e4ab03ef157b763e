"""Keeps a student's sitting of a timed quiz: their copy, their clock, and their answers so far.

Each is one file, in `running/` until it is handed in as an ordinary attempt, and then in `ended/`.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property

import msgspec

from fairmark.files.writing import durable_file
from fairmark.model.assignment import MasterNotebook
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.times import show_when
from fairmark.notebook.edition_files import is_released_notebook, personal_files
from fairmark.notebook.master import released_master
from fairmark.notebook.question_selection import pool
from fairmark.notebook.variants import token_of
from fairmark.notebook.write_released import notebook_bytes
from fairmark.records.compute_grades.lateness_and_attempts import Policy
from fairmark.records.gradebook import Gradebook
from fairmark.services.collect.server_hand_ins import Received

_GRACE = timedelta(seconds=30)  # for the last answers to travel
_LONGEST_ANSWER, _MOST_LATE_SAVES = 1000, 3


@dataclass(frozen=True)
class _Stored:
    started: datetime
    changed: datetime  # dates the attempt
    notebooks: Mapping[str, bytes]  # as given, so a release meanwhile changes nothing
    answers: Mapping[str, str] = field(default_factory=dict)
    is_finished: bool = False  # by the student, with time to spare
    late_saves: int = 0


def answer_source(question: str, answer: str) -> str:
    return f"{question} = {' '.join(answer.split())!r}"


class Sitting:
    """One student's sitting, read once. On the server, hold their turn while using it."""

    def __init__(self, course: Course, gradebook: Gradebook, name: str, student: str) -> None:
        self._course, self._name, self._student = course, name, student
        policy = Policy(course, gradebook, name, student)
        self._limit = timedelta(minutes=policy.rules_for(student).minutes or 0)
        self._closes = policy.closes(student)
        folder = course.served / "sittings" / name
        self._running, self._ended = folder / "running" / student, folder / "ended" / student
        self._stored: _Stored | None = None
        for path in (self._ended, self._running):
            with suppress(FileNotFoundError):
                self._stored = msgspec.msgpack.decode(path.read_bytes(), type=_Stored)

    @property
    def is_started(self) -> bool:
        return self._stored is not None

    @property
    def answers(self) -> Mapping[str, str]:
        return self._state.answers

    @cached_property
    def masters(self) -> list[MasterNotebook]:
        """The student's notebooks, each under its file's name."""
        notebooks = sorted(self._state.notebooks.items())
        return [released_master(name, json.loads(data)) for name, data in notebooks]

    @property
    def ends(self) -> datetime:
        """When time runs out, by today's rules, so extra time can be given at any moment."""
        return min(filter(None, (self._state.started + self._limit, self._closes)))

    def is_over(self, now: datetime) -> bool:
        grace = _GRACE if self._running.exists() else timedelta()
        return self._state.is_finished or now >= self.ends + grace

    def start(self, release: Mapping[str, bytes], now: datetime) -> None:
        """Start the clock, unless it has started."""
        if self.is_started:
            return
        if self._closes and now >= self._closes:
            closed = show_when(self._closes, self._course)
            raise FairmarkError(f"{self._name} closed on {closed}. Ask your instructor.")
        own = personal_files(release, token_of(self._name, self._student))
        self._write(_Stored(now, now, {n: own[n] for n in filter(is_released_notebook, own)}))

    def save(self, answers: Mapping[str, str], now: datetime) -> bool:
        """Keep the answers, and return whether they came in time.

        Those that a lost connection held up become a second attempt, for the instructor to accept.
        """
        asked = {cell.id for master in self.masters for cell in pool(master)}
        if not answers.keys() <= asked or any(len(a) > _LONGEST_ANSWER for a in answers.values()):
            raise FairmarkError(
                f"Not saved: answer your own questions, in at most {_LONGEST_ANSWER} characters."
            )
        if all(self.answers.get(name, "") == text for name, text in answers.items()):
            return True
        changed = replace(self._state, answers={**self.answers, **answers})
        if not self.is_over(now):
            self._write(replace(changed, changed=min(now, self.ends)))
            return True
        if changed.late_saves >= _MOST_LATE_SAVES:
            raise FairmarkError("Not saved: the quiz is over. Tell your instructor.")
        self.hand_in()
        self._write(replace(changed, changed=now, late_saves=changed.late_saves + 1))
        self.hand_in()
        return False

    def finish(self, now: datetime) -> None:
        if now < self.ends and not self._state.is_finished:
            self._write(replace(self._state, is_finished=True))
        self.hand_in()

    def hand_in(self) -> None:
        """Make an attempt of the answers. After a kill, doing it again makes the same one."""
        if not self._running.exists():
            return
        typed = {name: answer_source(name, text) for name, text in self.answers.items()}
        files = {master.name: notebook_bytes(master, typed) for master in self.masters}
        received = Received(self._course, self._name)
        if not received.repeated(self._student, files):
            received.add(self._student, files, self._state.changed)
        self._ended.parent.mkdir(exist_ok=True)
        with suppress(FileNotFoundError):  # `fairmark grade` and the server both did it
            self._running.replace(self._ended)

    @property
    def _state(self) -> _Stored:
        if self._stored is None:
            raise FairmarkError(f"You have not started {self._name}. Reload the page.")
        return self._stored

    def _write(self, stored: _Stored) -> None:
        with durable_file(self._running) as file:
            file.write(msgspec.msgpack.encode(stored))
        self._stored = stored


def sitting_students(course: Course, name: str) -> list[str]:
    """Return the students whose answers are not handed in yet."""
    folder = course.served / "sittings" / name / "running"
    return [path.name for path in folder.glob("[!.]*")]


def hand_in_all_over(course: Course, name: str) -> None:
    with Gradebook(course, read_only=True) as gradebook:
        for student in sitting_students(course, name):
            hand_in_if_over(course, gradebook, name, student, datetime.now(UTC))


def hand_in_if_over(
    course: Course, gradebook: Gradebook, name: str, student: str, now: datetime
) -> bool:
    sitting = Sitting(course, gradebook, name, student)
    if is_over := sitting.is_over(now):
        sitting.hand_in()
    return is_over
