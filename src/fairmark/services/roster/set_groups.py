"""Takes the groups from a class list, without moving a grade that a group has earned."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from fairmark.lms.class_list import ListedPerson
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import LONGEST_FIELD, StudentGroup
from fairmark.model.wording import natural_order
from fairmark.records.compute_grades.lateness_and_attempts import Policy
from fairmark.records.gradebook import Gradebook
from fairmark.records.groups import read_roster_groups, write_fixed, write_roster_groups
from fairmark.services.collect.find_work import Inbox
from fairmark.services.send_deadlines import send_deadlines


@dataclass(frozen=True)
class GroupImport:
    sizes: Mapping[str, int]  # of every group on the roster
    alone: Sequence[str]  # in the file, and in no group
    kept: Mapping[str, Sequence[str]]  # by assignment: who moved, but not for that one


def listed_groups(people: Sequence[ListedPerson], ids: Mapping[int, str]) -> dict[str, str]:
    """Return the name of each student's group, empty for none, if the list has such a column."""
    names: dict[str, str] = {}
    for person in people:
        if person.group is None:
            continue
        if len(person.group) > LONGEST_FIELD or not person.group.isprintable():
            raise FairmarkError(f"The group in {person} is too long, or is not text. Correct it.")
        name = names[ids[person.row]] = names.get(ids[person.row]) or person.group
        if person.group and name.casefold() != person.group.casefold():
            raise FairmarkError(
                f"{ids[person.row]} is in the groups {name} and {person.group}. Keep one."
            )
    return names


def set_groups(course: Course, gradebook: Gradebook, names: Mapping[str, str]) -> GroupImport:
    """Store the groups. Names that differ only in case are one group."""
    with gradebook.reading() as connection:
        before = read_roster_groups(connection)
    spelt: dict[str, str] = {}
    after = {s: spelt.setdefault(n.casefold(), n) for s, n in [*before.items(), *names.items()]}
    moved = sorted((s for s in names if after[s] != before.get(s, "")), key=natural_order)
    shared = [name for name, rules in course.own_rules.items() if rules.groups and moved]
    for name in shared if before else ():
        _fix_earlier_groups(course, gradebook, name)
    with gradebook.writing() as connection:
        write_roster_groups(connection, {student: after[student] for student in moved})
    kept = {}
    for name in shared:
        _join_fixed_groups(course, gradebook, name, {student: after[student] for student in moved})
        groups = gradebook.groups(name)
        kept[name] = [s for s in moved if (groups[s].name if s in groups else "") != after[s]]
        send_deadlines(course, name)
    alone = [student for student in names if not after[student]]
    return GroupImport(Counter(filter(None, after.values())), alone, kept)


def _is_over(course: Course, gradebook: Gradebook, name: str) -> bool:
    policy = Policy(course, gradebook, name)
    end = policy.outline.due or policy.rules.closes
    return end is not None and end < datetime.now(UTC)


def _fix_earlier_groups(course: Course, gradebook: Gradebook, name: str) -> None:
    """Fix the groups that have handed in and, after the deadline, who worked alone."""
    senders = Inbox(course, name).match_to_roster(gradebook).students()
    gradebook.fix_groups(name, with_work := senders | gradebook.submitters(name))
    if _is_over(course, gradebook, name):
        alone = with_work - gradebook.groups(name).keys()
        with gradebook.writing() as connection:
            write_fixed(connection, name, (StudentGroup("", (who,), who) for who in alone))


def _join_fixed_groups(
    course: Course, gradebook: Gradebook, name: str, moved: Mapping[str, str]
) -> None:
    """Let a student join a group that has handed in, until the deadline and unless theirs has."""
    if _is_over(course, gradebook, name):
        return
    groups, joining = gradebook.groups(name), defaultdict(list)
    fixed = {group.name: group for group in groups.values() if group.holder and group.name}
    for student, group in moved.items():
        if group in fixed and student not in groups:
            joining[fixed[group]].append(student)
    with gradebook.writing() as connection:
        write_fixed(connection, name, (replace(g, members=tuple(s)) for g, s in joining.items()))
