"""Parses the names that each system gives the files in its download of a class's work."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from posixpath import basename
from typing import IO

from fairmark.files.decoding import decode
from fairmark.lms.canvas_files import can_carry_feedback
from fairmark.lms.zip_files import ZipMember, members_of
from fairmark.model.course import MB
from fairmark.model.errors import FairmarkError, LeftOutError
from fairmark.model.lms_ids import System

IsKnown = Callable[[str], bool]  # whether a student has this id or username

# A student chooses only `file`, so whatever comes before it is matched as early as it can be.
# Where the names of a download fit two systems, the first of them wins.
_NAMING: dict[System, re.Pattern[str]] = {
    "Blackboard": re.compile(
        r"(?P<handle>[^/]+?)_[^_/\d]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
    ),
    "Moodle": re.compile(
        r"(?P<prefix>(?P<name>[^_/]*)_(?P<handle>\d+)_assignsubmission_)"
        r"(?:file(?:_?/|_)(?P<file>.+)|.+)"
    ),
    "Brightspace": re.compile(
        r"(?P<prefix>(?P<handle>\d+)-\d+ - (?P<name>[^/]+?) ?- "
        r"(?P<time>(?=(?:(?!- )[^/])*\b20\d\d\b)[^/]+?)(?:/| - ))(?P<file>.+)"
    ),
    "Canvas": re.compile(
        r"(?!(?:LATE_)?anon_)(?P<prefix>(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<handle>\d+)_"
        r"(?:(?P<upload>\d{1,20})_)?)(?(upload)(?P<file>.+)|(?:text|link)\.html)"
    ),
}
_LARGEST_GB = 50  # unpacked
_MOST_RATIO = 200  # for a download of more than 1 GB unpacked
_MOST_WRAPPERS = 3  # folders around it all, from unpacking the download and packing it again


@dataclass
class LmsSubmission:
    """What someone handed in at one time."""

    handle: str
    name: str
    time: str  # as the system wrote it
    is_late: bool
    prefix: str  # what a file that goes back must begin with
    status: str = ""  # like Moodle's time, it is only in the worksheet
    file_id: int = 0  # Canvas's highest, which grows with each upload
    feedback_name: str | None = None  # what Canvas will call a file that goes back
    files: list[tuple[str, ZipMember]] = field(default_factory=list)  # by name, latest upload first
    extras: list[ZipMember] = field(default_factory=list)  # receipts, links and typed text


@dataclass(frozen=True)
class LmsDownload:
    system: System
    submissions: Sequence[LmsSubmission]
    unnamed: Sequence[str]  # files that are named for nobody
    guessed_encoding: str | None  # of the files' names


def read_download(file: IO[bytes], is_known: IsKnown, encoding: str | None = None) -> LmsDownload:
    """Group files by submission. One system names them all, so none can pass for another's."""
    members = members_of(file, encoding)
    _refuse_zip_bomb(members, file.seek(0, os.SEEK_END))
    readings = {
        system: [_match(naming, member.name) for member in members]
        for system, naming in _NAMING.items()
    }
    readings["folders"] = [_in_folder(member.name, is_known) for member in members]
    system = max(readings, key=lambda each: sum(map(bool, readings[each])))
    if not any(readings[system]):
        raise FairmarkError(
            "Its files are not named as Canvas, Moodle, Blackboard or Brightspace names them, nor "
            "in folders named by the roster's ids. Download all submissions of the assignment, "
            "with anonymous grading off, and use that zip as it is."
        )
    pairs = list(zip(readings[system], members, strict=True))
    submissions = _submissions(system, [(match.groupdict(""), m) for match, m in pairs if match])
    if system == "Blackboard":
        _cut_off_title(submissions, is_known)
    unnamed = [m.name for match, m in pairs if not match and basename(m.name) != "index.html"]
    return LmsDownload(system, submissions, unnamed, members[0].guessed_encoding)


def _refuse_zip_bomb(members: Sequence[ZipMember], packed: int) -> None:
    size, gigabyte = sum(member.info.file_size for member in members), 1024 * MB
    if size > _LARGEST_GB * gigabyte or size > max(gigabyte, _MOST_RATIO * packed):
        largest = max(members, key=lambda member: member.info.file_size).name
        raise FairmarkError(
            f"It would unpack to {size / gigabyte:.1f} GB, which is past {_LARGEST_GB} GB or "
            f"{_MOST_RATIO} times its size. Take out its largest files, such as {largest[:100]!r}."
        )


def _unwrapped(name: str) -> Iterable[str]:
    depths = range(min(name.count("/"), _MOST_WRAPPERS) + 1)
    return (name.split("/", depth)[-1] for depth in depths)


def _match(naming: re.Pattern[str], name: str) -> re.Match[str] | None:
    return next(filter(None, map(naming.fullmatch, _unwrapped(name))), None)


def _in_folder(name: str, is_known: IsKnown) -> re.Match[str] | None:
    matches = (re.fullmatch("(?P<handle>[^/]+)/(?P<file>.+)", path) for path in _unwrapped(name))
    return next((m for m in matches if m and is_known(m["handle"])), None)


def _submissions(
    system: System, named: Iterable[tuple[Mapping[str, str], ZipMember]]
) -> list[LmsSubmission]:
    submissions: dict[tuple[str, str], LmsSubmission] = {}
    for parts, member in sorted(named, key=lambda pair: -int(pair[0].get("upload") or 0)):
        said = defaultdict(str, parts)
        # Every version of Moodle takes this form back, whichever it gave out.
        prefix = said["prefix"] + ("file_/" if system == "Moodle" else "")
        new = LmsSubmission(said["handle"], said["name"], said["time"], bool(said["late"]), prefix)
        submission = submissions.setdefault((new.handle, new.time), new)
        if said["upload"]:
            _note_upload(submission, said)
        if said["file"]:
            submission.files.append((said["file"], member))
        else:
            submission.extras.append(member)
    return list(submissions.values())


def _note_upload(submission: LmsSubmission, said: Mapping[str, str]) -> None:
    """Keep the highest file id, and the best file under whose id feedback can go back."""
    submission.file_id = max(submission.file_id, int(said["upload"]))
    if can_carry_feedback(said["file"]) and not (submission.feedback_name or "").endswith(".ipynb"):
        submission.prefix, submission.feedback_name = said["prefix"], said["file"]


def _cut_off_title(submissions: Sequence[LmsSubmission], is_known: IsKnown) -> None:
    """Leave the USERNAME of Blackboard's TITLE_USERNAME. Either may hold underscores."""
    heads = [submission.handle for submission in submissions]
    cuts = [found.end() for found in re.finditer("_", heads[0])]
    shared = [cut for cut in cuts if all(head.startswith(heads[0][:cut]) for head in heads)]
    if not shared:
        raise FairmarkError("It mixes several assignments. Download one assignment at a time.")

    def known(cut: int) -> int:
        return sum(is_known(head[cut:]) for head in heads)

    stated = (
        len(submission.handle) - len(_username_on_receipt(submission)) for submission in submissions
    )
    cut = next((cut for cut in stated if cut in shared), None) or max(shared, key=known)
    for submission in submissions:
        submission.handle = submission.handle[cut:]


def _username_on_receipt(submission: LmsSubmission) -> str:
    """Read the username in a receipt's first line, `Name: Jane Doe (jdoe)`."""
    with suppress(LeftOutError, IndexError):
        line = decode(submission.extras[0].read(most_mb=1)).text.splitlines()[0]
        username = line.rstrip(") ").rpartition("(")[2]
        return username if submission.handle.endswith(username) else ""
    return ""
