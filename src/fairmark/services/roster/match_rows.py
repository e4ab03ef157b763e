"""Tells which known student each row of a file is."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from fairmark.lms.class_list import ListedPerson
from fairmark.lms.compare_text import squashed
from fairmark.model.errors import FairmarkError
from fairmark.model.lms_ids import KnownId
from fairmark.services.roster.lookup import INTERNAL, CanonicalKey, Roster, canonical

SAY_WHO = 'Add a column "Fairmark id" that gives the id to use for that row.'


@dataclass
class RowMatches:
    """The known students, by row. Anyone else is new."""

    students: dict[int, str] = field(default_factory=dict)
    by_name: set[int] = field(default_factory=set)
    doubts: dict[int, set[str]] = field(default_factory=dict)  # whom it may be, if not someone new


def identity(person: ListedPerson) -> CanonicalKey:
    """Return what is equal for two rows that list the same person."""
    return canonical(KnownId("id", person.chosen) if person.chosen else person.keys[0])


def without_shared_keys(people: Sequence[ListedPerson]) -> list[ListedPerson]:
    """Drop each value that several people have, such as a placeholder."""
    holders = defaultdict(set)
    for person in people:
        for key in person.keys:
            holders[canonical(key)].add(identity(person))

    def is_own(key: KnownId, person: ListedPerson) -> bool:
        return len(holders[canonical(key)]) == 1 or canonical(key) == identity(person)

    return [replace(p, keys=[key for key in p.keys if is_own(key, p)]) for p in people]


def match_rows(people: Sequence[ListedPerson], roster: Roster) -> RowMatches:
    """Match rows to students by an id, else by one without its zeros, else by a unique name."""
    found = RowMatches({p.row: who for p in people if (who := _by_key(p, roster))})
    for person in people:
        if _shares_only_an_address(person, found.students.get(person.row), roster):
            found.doubts[person.row] = {found.students.pop(person.row)}
    taken = set(found.students.values())
    settled = found.students.keys() | found.doubts.keys()
    rest = [person for person in people if person.row not in settled and not person.chosen]
    rivals = {person.row: _lookalikes(person, roster, taken) for person in rest}
    wanted = Counter(student for students in rivals.values() for student in students)
    for person in rest:
        students = rivals[person.row]
        if len(students) == 1 and wanted[min(students)] == 1:
            found.students[person.row] = min(students)
            if not _by_digits(person, roster) & students:
                found.by_name.add(person.row)
        elif students:
            found.doubts[person.row] = students
    _refuse_doubles(people, found.students)
    return found


def _by_key(person: ListedPerson, roster: Roster) -> str | None:
    holders = {key: roster.holders(key) for key in person.keys}
    if person.chosen:
        return min(roster.holders(KnownId("id", person.chosen)), default=None)
    sure = {key: min(students) for key, students in holders.items() if len(students) == 1}
    # A number or an address may have been corrected. A student's own id can't be passed on.
    firm = {who for key, who in sure.items() if key.kind in INTERNAL or key.value == who}
    students = firm or {w for k, w in sure.items() if k.kind != "email"} or set(sure.values())
    if len(students) > 1:
        both = " and ".join(sorted(students))
        raise FairmarkError(f"The ids in {person} belong to both {both}. {SAY_WHO}")
    return min(students, default=None)


def _shares_only_an_address(person: ListedPerson, student: str | None, roster: Roster) -> bool:
    """Return whether the id and the name both differ, so that the address may be a mistake."""
    if student is None or person.chosen or roster.may_be_called(student, person.name):
        return False
    others = [key for key in person.keys if key.kind not in ("email", "participant")]
    return bool(others) and not any(student in roster.holders(key) for key in others)


def _lookalikes(person: ListedPerson, roster: Roster, taken: set[str]) -> set[str]:
    namesakes = roster.named(person.name) - taken
    return _by_digits(person, roster) - taken or {
        student for student in namesakes if not _is_someone_else(person, roster.keys[student])
    }


def _by_digits(person: ListedPerson, roster: Roster) -> set[str]:
    students = {who for key in person.keys for who in roster.holders_but_for_zeros(key)}
    return {who for who in students if roster.may_be_called(who, person.name)}


def _is_someone_else(person: ListedPerson, keys: set[KnownId]) -> bool:
    """Return whether both have an id of one kind, which is known to differ."""
    return bool({key.kind for key in person.keys} & {key.kind for key in keys} - {"participant"})


def _refuse_doubles(people: Sequence[ListedPerson], students: Mapping[int, str]) -> None:
    first: dict[str | CanonicalKey, ListedPerson] = {}
    for person in people:
        other = first.setdefault(students.get(person.row) or identity(person), person)
        names = {squashed(p.name) for p in (person, other) if p.name}
        if identity(other) != identity(person) or len(names) > 1:
            who = students.get(person.row) or identity(person)[1]
            raise FairmarkError(f"Both {other} and {person} would be {who}. Correct their ids.")
