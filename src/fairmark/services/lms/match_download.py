"""Tells whose each part of a download is, or why that can't be told."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from fairmark.lms.compare_text import squashed
from fairmark.lms.download_formats import LmsDownload
from fairmark.model.grade import StudentGroup
from fairmark.model.lms_ids import Kind, KnownId, System
from fairmark.services.roster.lookup import Roster

KINDS: dict[System, Kind] = {
    "Canvas": "lms",
    "Moodle": "participant",
    "Blackboard": "login",
    "Brightspace": "brightspace",
    "folders": "id",
}
_BY_NAME = ("Moodle", "Brightspace")  # whose gradebook export lacks the number in the download


class GroupNames:
    """Finds the group that a download names. Systems drop or change punctuation in file names."""

    def __init__(self, groups: Iterable[StudentGroup], roster: Roster) -> None:
        self._roster = roster
        self._named: dict[str, set[StudentGroup]] = defaultdict(set)
        for group in groups:
            self._named[squashed(group.name)].add(group)
        self._named.pop("", None)

    def is_known(self, name: str) -> bool:
        return squashed(name) in self._named

    def take_from(self, download: LmsDownload) -> dict[str, str]:
        """Return a member for each handle that is a group's. Canvas gives a member's own id.

        Moodle before 4.1 writes GROUP-MEMBER with the member's number. That becomes MEMBER.
        """
        found = {}
        for submission in download.submissions if self._named else ():
            name, handle = submission.name, submission.handle
            if download.system == "Canvas" or (not name and self._roster.is_known(handle)):
                continue
            if len(groups := self._named.get(squashed(name or handle), set())) == 1:
                found[handle] = next(iter(groups)).members[0]
            elif download.system == "Moodle":
                cuts = [at for at, c in enumerate(name) if c == "-" and self.is_known(name[:at])]
                submission.name = name[cuts[-1] + 1 :] if cuts else name
        return found


def match_download(
    download: LmsDownload, assignment: str, roster: Roster
) -> tuple[dict[str, str], list[str]]:
    """Return the student for each number or username, and why any other has none."""
    system, kind = download.system, KINDS[download.system]
    names = {submission.handle: submission.name for submission in download.submissions}
    earlier = _earlier_matches(system, assignment, roster)
    candidates = {
        handle: _by_id(KnownId(kind, handle), name, roster) or earlier[handle]
        for handle, name in names.items()
    }
    if system in _BY_NAME:
        taken = set().union(*candidates.values(), _numbered(system, names, earlier, roster))
        candidates = {h: found or roster.named(names[h]) - taken for h, found in candidates.items()}
    claims = Counter(student for students in candidates.values() for student in students)
    matched, unmatched = {}, []
    for handle, students in candidates.items():
        name = names[handle]
        if system == "Moodle" and not all(
            roster.may_be_participant(s, handle, name) for s in students
        ):
            unmatched.append(
                f"{name} ({handle}) has the number of {min(students)}, but another name. "
                "If it is a group, give its name in the roster's group column, and set the "
                "assignment's groups to True."
            )
        elif len(students) == 1 and (claims[min(students)] == 1 or system not in _BY_NAME):
            matched[handle] = min(students)
        else:
            who = f"{name} ({handle})" if name else handle
            unmatched.append(f"{who} {_why(students, roster.named(name), system)}.")
    return matched, unmatched


def _by_id(key: KnownId, name: str, roster: Roster) -> set[str]:
    if (known := roster.holders(key)) or key.kind == "participant" or not name:
        return known
    # A list may have this number under another title. That could be chance, so ask the name.
    as_id, as_lms = KnownId("id", key.value), KnownId("lms", key.value)
    holders = roster.holders(as_id) | roster.holders(as_lms) | roster.holders_but_for_zeros(as_id)
    return {student for student in holders if roster.may_be_called(student, name)}


def _earlier_matches(system: System, assignment: str, roster: Roster) -> dict[str, set[str]]:
    """Return the students whom earlier downloads tied to each number."""
    earlier = defaultdict(set)
    for sender in roster.senders:
        is_lasting = system == "Brightspace" or sender.assignment == assignment
        if sender.system == system and system in _BY_NAME and is_lasting:
            earlier[sender.handle].add(sender.student)
    return earlier


def _numbered(
    system: System, names: Mapping[str, str], earlier: Mapping[str, set[str]], roster: Roster
) -> set[str]:
    """Return the students who are known by a number, and so are never matched by name."""
    students = set().union(*earlier.values())
    if system == "Brightspace":
        listed = roster.keys.items()
        return students | {s for s, keys in listed if any(k.kind == "brightspace" for k in keys)}
    # If the whole class has new numbers, the earlier download was of another assignment.
    known = sum(not students.isdisjoint(roster.named(name)) for name in names.values())
    is_renumbered = known > max(1, len(names) / 2) and not any(map(earlier.get, names))
    return set() if is_renumbered else students


def _why(students: set[str], namesakes: set[str], system: System) -> str:
    if len(students) > 1:
        return f"could be {' or '.join(sorted(students))}"
    if students:
        return f"is one of several here who could be {min(students)}"
    if namesakes and system in _BY_NAME:
        return f"has the name of {' and '.join(sorted(namesakes))}, but another number"
    return "is not on the roster"
