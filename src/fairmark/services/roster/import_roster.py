"""`fairmark roster`: adds the students of a class list, and remembers every id that it gives."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from fairmark.lms.class_list import ListedPerson, read_class_list
from fairmark.lms.moodle_worksheet import worksheet_rows
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError, named_in_errors
from fairmark.model.grade import LONGEST_FIELD, Student
from fairmark.model.wording import natural_order
from fairmark.records.gradebook import Gradebook
from fairmark.records.lms_ids import write_keys, write_worksheet_rows
from fairmark.services.collect.student_accounts import is_student_id
from fairmark.services.roster.lookup import Roster
from fairmark.services.roster.match_rows import SAY_WHO, RowMatches, match_rows, without_shared_keys
from fairmark.services.roster.set_groups import GroupImport, listed_groups, set_groups

_ROUNDED = re.compile(r"\d[.,]\d+E\+?\d+|\dE\+\d+", re.IGNORECASE)
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]|\.$|^(?:con|prn|aux|nul|com\d|lpt\d)$', re.IGNORECASE)


@dataclass(frozen=True)
class RosterImport:
    added: Sequence[Student]
    updated: Sequence[Student]
    unchanged: Sequence[Student]
    absent: Sequence[str]  # known from before, and kept
    by_name: Sequence[str]  # known students with whom their row shares no id
    left_out: Sequence[ListedPerson]  # rows that have no id
    guessed_encoding: str | None
    withdrawn: Sequence[str]  # in the file, and still withdrawn
    groups: GroupImport | None


def import_roster(course: Course, path: Path, encoding: str | None = None) -> RosterImport:
    """Add and update the students of a file: all or none. Nobody is removed, and no id changes."""
    with Gradebook(course) as gradebook:
        roster = Roster(gradebook)
        with named_in_errors(path):
            listed = read_class_list(path, encoding)
            rows = listed.people
            people = without_shared_keys(
                [_without_rounded_ids(row) for row in rows if row.keys or row.chosen]
            )
            found = match_rows(people, roster)
            _refuse_doubts(people, found)
            ids = _ids(people, found)
            names = listed_groups(people, ids)
        students = _students(people, ids, roster)
        gradebook.save_students(students.values())
        with gradebook.writing() as connection:
            write_keys(connection, {key: ids[p.row] for p in people for key in p.keys})
            write_worksheet_rows(connection, worksheet_rows(listed).values())
        groups = set_groups(course, gradebook, names) if names else None
        withdrawn = gradebook.withdrawn()
    known = roster.students
    return RosterImport(
        added=[s for s in students.values() if s.id not in known],
        updated=[s for s in students.values() if known.get(s.id, s) != s],
        unchanged=[s for s in students.values() if known.get(s.id) == s],
        absent=sorted(known.keys() - students.keys() - withdrawn, key=natural_order),
        by_name=sorted((ids[row] for row in found.by_name), key=natural_order),
        left_out=[row for row in rows if row.row not in ids],
        guessed_encoding=listed.sheet.guessed_encoding,
        withdrawn=sorted(withdrawn & students.keys(), key=natural_order),
        groups=groups,
    )


def _without_rounded_ids(person: ListedPerson) -> ListedPerson:
    """Drop the long numbers that a spreadsheet has rounded. Refuse what can't be stored."""
    texts = [person.first_name, person.last_name, *(key.value for key in person.keys)]
    if any(len(text) > LONGEST_FIELD or "\0" in text for text in texts):
        raise FairmarkError(
            f"Row {person.row + 1} has a name or id of more than {LONGEST_FIELD} characters, or "
            'one that is not text. Correct it; an unclosed " can run several rows into one.'
        )
    keys = [key for key in person.keys if not _ROUNDED.fullmatch(key.value)]
    if not person.chosen and keys[:1] != list(person.keys[:1]):
        raise FairmarkError(
            f"A spreadsheet has rounded the id in {person} to {person.keys[0].value}. "
            "Export the list again, and use it without saving it from the spreadsheet."
        )
    return replace(person, keys=keys)


def _refuse_doubts(people: Sequence[ListedPerson], found: RowMatches) -> None:
    """Refuse a match by name, unless the file is plainly the same class under other ids."""
    if not people:
        raise FairmarkError("No row beneath the titles has an id. Export the whole class.")
    is_same_class = len(found.students) > max(1, len(people) / 2)
    for person in people:
        is_alone = person.row in found.by_name and not is_same_class
        if rivals := {found.students[person.row]} if is_alone else found.doubts.get(person.row):
            raise FairmarkError(
                f"Nothing tells whether {person} is {' or '.join(sorted(rivals))} or someone new. "
                + SAY_WHO
            )


def _ids(people: Sequence[ListedPerson], found: RowMatches) -> dict[int, str]:
    spelt: dict[str, str] = {}  # someone listed twice may be in two cases
    ids = {}
    for person in people:
        known = found.students.get(person.row)
        ids[person.row] = known or spelt.setdefault((new := _new_id(person)).casefold(), new)
    return ids


def _new_id(person: ListedPerson) -> str:
    if not person.chosen and person.keys[0].kind == "participant":
        raise FairmarkError(
            f"Moodle's participant number is the only id in {person}, and it changes with each "
            "assignment. Import Moodle's gradebook export first."
        )
    new = person.chosen or person.keys[0].value
    if not is_student_id(new) or _NOT_ON_WINDOWS.search(new) or not new.isprintable():
        raise FairmarkError(f"The id {new!r} in {person} can't name a folder. {SAY_WHO}")
    return new


def _students(
    people: Sequence[ListedPerson], ids: Mapping[int, str], roster: Roster
) -> dict[str, Student]:
    """Return the students, updated. A name stays if the file only divides it or drops accents."""
    students: dict[str, Student] = {}
    for person in people:
        id_ = ids[person.row]
        before = students.get(id_) or roster.students.get(id_, Student(id_))
        is_spelt_alike = set(person.name.split()) == set(before.full_name.split())
        is_plain = person.name.isascii() and id_ in roster.named(person.name)
        is_same = person.is_name_whole and (is_spelt_alike or is_plain)
        names = ("", "") if is_same else (person.first_name, person.last_name)
        given = Student(id_, *names, person.value("email"), person.value("lms"))
        students[id_] = replace(before, **{k: v for k, v in asdict(given).items() if v})
    return students
