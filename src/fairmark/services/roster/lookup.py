"""Looks up the students of a course by any of their ids, or by name."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from difflib import get_close_matches

from fairmark.lms.class_list import is_anonymous
from fairmark.lms.compare_text import squashed
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import Student
from fairmark.model.lms_ids import Kind, KnownId
from fairmark.records.gradebook import Gradebook
from fairmark.records.lms_ids import read_keys, read_senders, read_worksheet_rows

# A system's own counters. Any other id may turn up under another title in the next file.
INTERNAL: frozenset[Kind] = frozenset({"lms", "brightspace", "participant"})

CanonicalKey = tuple[str, str]


def canonical(key: KnownId) -> CanonicalKey:
    """Return a form that is equal for keys that are the same id."""
    return key.kind if key.kind in INTERNAL else "", key.value.casefold()


class Roster:
    def __init__(self, gradebook: Gradebook) -> None:
        self.students = {student.id: student for student in gradebook.students()}
        with gradebook.reading() as connection:
            keys, self.senders = read_keys(connection), read_senders(connection)
            self.worksheet_rows = read_worksheet_rows(connection)
        self.keys: dict[str, set[KnownId]] = defaultdict(set)  # by student
        self._holders: dict[CanonicalKey, set[str]] = defaultdict(set)
        self._unpadded: dict[str, set[str]] = defaultdict(set)
        self._named: dict[str, set[str]] = defaultdict(set)
        for key, student in keys.items():
            self._note(key, student)
        for entry in self.students.values():
            self._enter(entry, keys)

    def holders(self, key: KnownId) -> set[str]:
        """Return the students with this id. Two may share an address."""
        if key.kind not in INTERNAL and key.value in self.students:
            return {key.value}
        return self._holders.get(canonical(key), set())

    def is_known(self, id_: str) -> bool:
        return bool(self.holders(KnownId("id", id_)))

    def holders_but_for_zeros(self, key: KnownId) -> set[str]:
        """Return the students with this id but for leading zeros, which spreadsheets drop."""
        is_number = key.kind not in INTERNAL and key.value.isdigit()
        return self._unpadded.get(key.value.lstrip("0"), set()) if is_number else set()

    def named(self, name: str) -> set[str]:
        return self._named.get(squashed(name), set())

    def may_be_called(self, student: str, name: str) -> bool:
        """Return whether the name is theirs, or either name is unknown."""
        entry = self.students[student]
        return not (name and (entry.first_name or entry.last_name)) or student in self.named(name)

    def may_be_participant(self, student: str, number: str, name: str) -> bool:
        """Return whether Moodle's name fits too. A group's number can equal a participant's."""
        row = self.worksheet_rows.get(number)
        is_as_listed = row and sorted(squashed(row.name)) == sorted(squashed(name))  # in any order
        return bool(is_as_listed) or is_anonymous(name) or self.may_be_called(student, name)

    def _enter(self, student: Student, stored: Mapping[KnownId, str]) -> None:
        """Index a student, also one whom nbgrader, the exchange or a folder brought in."""
        if all(key.value != student.id for key in self.keys[student.id]):
            self._note(KnownId("id", student.id), student.id)
        email, lms = (
            KnownId("email", student.email or ""),
            KnownId("lms", student.lms_user_id or ""),
        )
        for key in (email, lms):
            if key.value and key not in stored:
                self._note(key, student.id)
        first, last = squashed(student.first_name or ""), squashed(student.last_name or "")
        for name in {first + last, last + first} - {""}:
            self._named[name].add(student.id)

    def _note(self, key: KnownId, student: str) -> None:
        self.keys[student].add(key)
        self._holders[canonical(key)].add(student)
        if key.kind not in INTERNAL and key.value.isdigit():
            self._unpadded[key.value.lstrip("0")].add(student)


def unknown_student(student: str, known: Collection[str], remedy: str) -> FairmarkError:
    near = similar_ids(student, known)
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    return FairmarkError(f"{student} is not a student of this course.{hint} {remedy}")


def similar_ids(student: str, known: Collection[str]) -> list[str]:
    ids = {id_.casefold(): id_ for id_ in known}
    return [ids[near] for near in get_close_matches(student.casefold(), ids)]
