"""Packs the zip files to upload to an LMS: an assignment, and the feedback on it."""

import json
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from fairmark.authoring.editions import zip_receipt
from fairmark.files.writing import write_files
from fairmark.lms.canvas_files import feedback_file
from fairmark.lms.release_zip import GROUP_TOKENS, INSTRUCTIONS
from fairmark.lms.zip_files import write_zip
from fairmark.model.course import Course
from fairmark.model.lms_ids import Kind, KnownId, Sender, System
from fairmark.notebook.edition_files import has_own_copies
from fairmark.records.gradebook import Gradebook
from fairmark.services.lms.match_download import KINDS
from fairmark.services.roster.lookup import Roster
from fairmark.services.send_deadlines import group_tokens

_IDS: dict[Kind, str] = {
    "login": "your username in the course's LMS",
    "number": "your student number, with any leading zeros",
    "email": "your email address, as the course's LMS spells it",
}


def zip_release(course: Course, name: str, files: Mapping[str, bytes], path: Path) -> None:
    """Write one zip for the whole class, from which `fairmark fetch` makes each student's copy."""
    members = {f"{name}/{file}": data for file, data in files.items()}
    if has_own_copies(files):
        with Gradebook(course, read_only=True) as gradebook:
            members[INSTRUCTIONS] = _instructions(Roster(gradebook), path.name).encode()
            if tokens := group_tokens(course, name, gradebook):
                members[GROUP_TOKENS] = json.dumps(tokens).encode()
    write_zip(path, members.items())
    receipt = zip_receipt(course, name)
    write_files(receipt.parent, {receipt.name: b""})


def zip_feedback(
    course: Course, name: str, pages: Mapping[str, Sequence[Path]], path: Path
) -> dict[str, System]:
    """Pack each student's pages, named as their work was. Return the system of each."""
    with Gradebook(course, read_only=True) as gradebook:
        roster = Roster(gradebook)
    known = {
        sender.student: sender
        for sender in roster.senders
        if sender.assignment == name and sender.prefix
        if sender.file or sender.system != "Canvas"
        # Unless a roster has since shown that those files were somebody else's.
        if roster.holders(KnownId(KINDS[sender.system], sender.handle)) <= {sender.student}
    }
    write_zip(path, (file for who in pages for file in _named(who, pages[who], known.get(who))))
    return {who: known[who].system if who in known else "folders" for who in pages}


def _named(student: str, paths: Sequence[Path], sender: Sender | None) -> list[tuple[str, bytes]]:
    pages = {path.name: path.read_bytes() for path in paths}
    if sender and sender.file:
        return [(sender.prefix + sender.file, feedback_file(sender.file, pages))]
    prefix = sender.prefix if sender else f"{student}/"
    return [(prefix + name, page) for name, page in pages.items()]


def _instructions(roster: Roster, file_name: str) -> str:
    kinds = Counter(k.kind for who, keys in roster.keys.items() for k in keys if k.value == who)
    commonest: Kind = max(sorted(kinds), key=kinds.__getitem__, default="id")
    your_id = _IDS.get(commonest, "your id in this course")
    return (
        "This assignment gives each student their own copy. To get it, leave the zip file packed,\n"
        "and run this in the folder where you want to work:\n\n"
        f"    fairmark fetch {shlex.quote(file_name)} --student ID\n\n"
        f"ID is {your_id}.\n"
    )
