"""Reads the zip file in which an assignment reaches students through an LMS."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from fairmark.files.decoding import decode
from fairmark.files.writing import is_safe_path
from fairmark.lms.zip_files import members_of
from fairmark.model.course import MB
from fairmark.model.errors import FairmarkError, LeftOutError, named_in_errors

INSTRUCTIONS = "READ-ME-FIRST.txt"
GROUP_TOKENS = ".groups.json"

_LARGEST_MB = 2048
_ASK = "Use the zip file that your instructor posted, as it is."


@dataclass(frozen=True)
class Handout:
    assignment: str
    files: Mapping[str, bytes]
    instructions: str  # only where students get their own copy; it ends by saying which id to give
    group_tokens: Mapping[str, str]  # by the token that a member would have alone


def read_handout(path: Path) -> Handout:
    with named_in_errors(path), path.open("rb") as file:
        members = {member.name: member for member in members_of(file)}
        note, groups = members.pop(INSTRUCTIONS, None), members.pop(GROUP_TOKENS, None)
        folders = {name.partition("/")[0] for name in members}
        if len(folders) != 1 or not all("/" in name and is_safe_path(name) for name in members):
            raise FairmarkError(f"It is not the folder of one assignment. {_ASK}")
        if sum(member.info.file_size for member in members.values()) > _LARGEST_MB * MB:
            raise FairmarkError(f"It unpacks to more than {_LARGEST_MB} MB. {_ASK}")
        try:
            files = {n.partition("/")[2]: member.read(_LARGEST_MB) for n, member in members.items()}
            instructions = decode(note.read(most_mb=1)).text if note else ""
            listed = groups.read(_LARGEST_MB) if groups else b"{}"
            tokens = msgspec.json.decode(listed, type=dict[str, str])
        except (LeftOutError, msgspec.DecodeError) as reason:
            raise FairmarkError(f"A file in it can't be read: {reason}. {_ASK}") from reason
    return Handout(folders.pop(), files, instructions, tokens)
