"""Turns what a student has handed in into attempts, each recorded once and dated fairly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from fairmark.model.attempt import Attempt, StudentRecord, in_order
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.submission import SECRET, TIMESTAMP, Note
from fairmark.model.times import parse_timestamp
from fairmark.services.collect import exchange_times
from fairmark.services.collect.attempt_archive import Archive, Files
from fairmark.services.collect.find_work import Inbox
from fairmark.services.collect.read_work_folder import Contents, read_handed_in
from fairmark.services.collect.server_hand_ins import ReceivedWork
from fairmark.services.collect.student_accounts import impostor


@dataclass(frozen=True)
class _Original:
    """A folder of the exchange, by which we know the copies that `nbgrader collect` makes."""

    stamp: str | None
    secret: bytes | None
    attempt: Attempt | None  # None: refused


class Collection:
    """One student's attempts, brought up to date with the exchange, the server and their folder."""

    def __init__(self, course: Course, archive: Archive, record: StudentRecord) -> None:
        self._course, self._archive, self._before = course, archive, record
        self._originals: list[_Original] = []
        self._last: Contents | None = None
        self.attempts = {attempt.number: attempt for attempt in record.attempts}
        self.folder: Contents | None = None  # in submitted/
        self.is_folder_refused = False
        self.refusals: list[str] = []  # in words, for the instructor

    def collect(self, inbox: Inbox, members: Sequence[str]) -> None:
        """Add the new attempts of the student, or of all `members` of their group."""
        paths = [(member, path) for member in members for path in inbox.in_exchange.get(member, ())]
        found = [work for member, path in paths if (work := self._from_exchange(member, path))]
        for work in sorted(found, key=exchange_times.tie_break):
            if self._recorded(work.attempt) is None:
                self._add(replace(work.attempt, arrived=exchange_times.arrival(work, found)))
        for member in members:
            for item in inbox.received.of(member):
                self._from_server(member, item)
            if self._sender(member) and (path := inbox.in_submitted.get(member)):
                self._from_partner_s_folder(member, read_handed_in(self._course, path))
        if path := inbox.in_submitted.get(self._before.student):
            self.folder = read_handed_in(self._course, path)
            self._from_folder(self.folder)

    def files(self, attempt: Attempt) -> Files | None:
        """Return an attempt's files: from memory if they were just read, or else the archive."""
        if self._last and self._last.digest == attempt.digest:
            return self._last.files
        return self._archive.load(attempt.digest)

    def free_files(self) -> None:
        """Free the memory that the files take."""
        self._last = None
        self.folder = self.folder and replace(self.folder, files={})

    def _sender(self, member: str) -> str:
        return "" if member == self._before.student else member

    def _from_exchange(self, student: str, path: Path) -> exchange_times.HandIn | None:
        try:
            owner = path.lstat().st_uid
        except FileNotFoundError:
            return None  # withdrawn this very moment
        contents = read_handed_in(self._course, path, owner)
        earlier = {a.digest for a in self._before.attempts if a.entry == path.name}
        is_edited = bool(earlier) and contents.digest not in earlier
        work = exchange_times.hand_in(self._course, path.name, contents, is_edited=is_edited)
        # What was taken under its right owner stays taken after a chown.
        user = None if contents.digest in earlier else impostor(self._course, student, owner)
        attempt = None if user else work.attempt
        self._originals.append(_Original(contents.stamp, contents.files.get(SECRET), attempt))
        if user:
            self.refusals.append(
                f"{path.name} in the exchange claims to be {student}'s work, but the user {user} "
                "handed it in. To accept it, make yourself its owner; to dismiss it, delete it. "
                "If user names are not student ids here, set c.ExchangeCollect.check_owner = False."
            )
            return None
        self._keep(contents)
        return replace(work, attempt=replace(work.attempt, sender=self._sender(student)))

    def _from_server(self, student: str, item: ReceivedWork) -> None:
        attempt = Attempt(0, "server", item.digest, item.when, item.when, item.path.name)
        if not self._archive.path(item.digest).exists():
            self._archive.keep_copy(item.digest, item.path)
        if self._recorded(attempt) is None:
            self._add(replace(attempt, sender=self._sender(student)))

    def _from_partner_s_folder(self, student: str, contents: Contents) -> None:
        copied = self._copied_from(contents)
        is_known = any(attempt.digest == contents.digest for attempt in self.attempts.values())
        if not is_known and (not copied or self._is_sound_copy(contents, copied)):
            self._keep(contents)
            attempt = self._placed_by_hand(contents, copied[-1] if copied else None)
            self._add(replace(attempt, sender=student))

    def _recorded(self, found: Attempt) -> Attempt | None:
        key = found.entry, found.digest
        return next((a for a in self.attempts.values() if (a.entry, a.digest) == key), None)

    def _from_folder(self, contents: Contents) -> None:
        copied = self._copied_from(contents)
        if copied and not self._is_sound_copy(contents, copied):
            # Unlike us, `nbgrader collect` follows links and takes work under a false name.
            self.is_folder_refused = True
            self.refusals.append(
                f"{self._before.student}'s folder in submitted/ is a copy of work in the exchange "
                f"that was refused, in whole or part. To grade it anyway, delete its {TIMESTAMP}."
            )
            return
        self._keep(contents)
        attempt = self._placed_by_hand(contents, copied[-1] if copied else None)
        known, when, notes = self._known(contents.digest), attempt.submitted, attempt.notes
        if known is None:
            self._add(attempt)
        elif known.origin == "folder" and (known.collected[1], known.notes) != (when, notes):
            # Its timestamp was corrected. It keeps its place in the order.
            undoubted = replace(known, claimed=None, as_collected=None)
            self.attempts[known.number] = replace(undoubted, submitted=when, notes=notes)

    def _copied_from(self, contents: Contents) -> list[Attempt | None]:
        """Return the work that `nbgrader collect` copied here. Our copies have another date."""
        marks = contents.stamp, contents.files.get(SECRET)
        originals = self._originals if any(marks) else []
        same = (o.attempt for o in originals if (o.stamp, o.secret) == marks)
        return [attempt and self._recorded(attempt) for attempt in same]

    @staticmethod
    def _is_sound_copy(contents: Contents, originals: list[Attempt | None]) -> bool:
        is_exact = any(attempt and attempt.digest == contents.digest for attempt in originals)
        return is_exact or all(attempt and not attempt.notes for attempt in originals)

    def _placed_by_hand(self, contents: Contents, original: Attempt | None) -> Attempt:
        when, notes = (original.submitted, []) if original else self._dated(contents.stamp)
        # A repair of collected work has that work's time, and shares any doubt about it.
        exchanged = (a for a in self.attempts.values() if a.origin == "exchange")
        original = original or next((a for a in exchanged if a.submitted == when), None)
        arrived = original.arrived if original else min(when or contents.written, datetime.now(UTC))
        # Overwriting the folder is a choice of the instructor's, so it outranks all graded before.
        arrived = max([arrived, *(a.arrived for a in self._before.attempts if a.result)])
        claimed = original.claimed if original and not original.as_collected else None
        return Attempt(
            0, "folder", contents.digest, arrived, when, "", claimed, (*contents.notes, *notes)
        )

    def _dated(self, stamp: str | None) -> tuple[datetime | None, list[Note]]:
        try:
            return None if stamp is None else parse_timestamp(stamp, self._course), []
        except FairmarkError:
            text = f"{TIMESTAMP} reads {(stamp or '')[:60]!r}, so it is unknown if this was late."
            return None, [Note(text, attention=True)]

    def _known(self, digest: str) -> Attempt | None:
        """Return the attempt that the folder in submitted/ holds, unless it was put there anew."""
        before, shown = self._before, self._before.shown
        for attempt in reversed(in_order(self.attempts.values())):
            is_recent = attempt.number > len(before.attempts) or attempt is before.attempts[-1]
            is_ours = attempt.number == shown.attempt and attempt.origin != "folder"
            if attempt.digest == digest and (is_recent or is_ours or digest == shown.folder):
                return attempt
        return None

    def _keep(self, contents: Contents) -> None:
        self._archive.keep(contents.digest, contents.files)
        self._last = contents

    def _add(self, attempt: Attempt) -> None:
        number = len(self.attempts) + 1
        self.attempts[number] = replace(attempt, number=number)
