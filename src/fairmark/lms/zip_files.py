"""Reads zip files that others made, into memory only, and writes our own."""

import io
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from fairmark.files.decoding import decode
from fairmark.files.writing import output_file
from fairmark.model.course import MB
from fairmark.model.errors import FairmarkError, LeftOutError

_MOST_MEMBERS = 200_000
_LONGEST_NAME = 1024
_MOST_RATIO = 200  # for a member of more than 10 MB
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_SYSTEM_FILES = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)


@dataclass(frozen=True)
class ZipMember:
    name: str  # with forward slashes, and not yet known to be safe
    info: zipfile.ZipInfo
    archive: zipfile.ZipFile
    guessed_encoding: str | None  # of the names in its zip file

    def read(self, most_mb: int) -> bytes:
        self._check(most_mb)
        try:
            with self.archive.open(self.info) as file:
                return file.read(self.info.file_size)  # whatever more there is stays packed
        except _DAMAGE as error:
            raise LeftOutError("it is damaged") from error

    def _check(self, most_mb: int) -> None:
        info = self.info
        if stat.S_ISLNK(info.external_attr >> 16):
            raise LeftOutError("it is a symbolic link")
        if info.flag_bits & _ENCRYPTED_FLAG:
            raise LeftOutError("it needs a password")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise LeftOutError("it is not packed by the usual method, Deflate")
        if info.file_size > most_mb * MB:
            raise LeftOutError(f"it is larger than {most_mb} MB")
        # A notebook that printed one line in a loop is such a file, and is somebody's work.
        is_bomb = info.file_size > max(10 * MB, _MOST_RATIO * info.compress_size)
        if is_bomb and not self.name.endswith(".ipynb"):
            raise LeftOutError(f"it unpacks to more than {_MOST_RATIO} times its size")


def members_of(file: IO[bytes], encoding: str | None = None) -> list[ZipMember]:
    """List a zip's files, less an operating system's own. They can be read while it is open."""
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE as error:
        raise FairmarkError("It is not a whole zip file. Download it again.") from error
    infos = archive.infolist()
    if len(infos) > _MOST_MEMBERS:
        raise FairmarkError(f"It holds more than {_MOST_MEMBERS:,} files. Download it in parts.")
    legacy = (info.filename.encode("cp437") for info in infos if not info.flag_bits & _UTF8_FLAG)
    names = decode(b"\n".join(legacy), encoding)
    guess = names.encoding if names.is_guess else None
    members = (ZipMember(_name(info, names.encoding), info, archive, guess) for info in infos)
    return [member for member in members if not _is_system_file(member.name)]


def write_zip(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write a zip file whole or not at all."""
    with output_file(path) as partial:
        _pack(partial, files)


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    _pack(buffer := io.BytesIO(), files)
    return buffer.getvalue()


def _pack(target: Path | IO[bytes], files: Iterable[tuple[str, bytes]]) -> None:
    """Pack the files without dates, so that the same files give the same bytes."""
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in files:
            info = zipfile.ZipInfo(name)
            info.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)


def _name(info: zipfile.ZipInfo, encoding: str) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_FLAG:  # zipfile has then assumed cp437
        name = decode(name.encode("cp437"), encoding).text
    name = unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")
    return name[:_LONGEST_NAME]


def _is_system_file(name: str) -> bool:
    parts = name.split("/")
    return not parts[-1] or parts[-1].startswith("._") or not _SYSTEM_FILES.isdisjoint(parts)
