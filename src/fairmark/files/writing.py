"""Writes files and folders so that nobody meets one half written."""

import errno
import os
import re
import shutil
import stat
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fairmark.model.errors import FairmarkError

_REMEDIES = {errno.ENOENT: "Make its folder", errno.ENOSPC: "Free some space"}

_LONGEST_PATH = 512  # bytes; the copies that we write lie deeper still


def is_safe_path(name: str) -> bool:
    """Return whether a relative path can be kept, and written below a folder without leaving it."""
    is_inside = not {"", ".", ".."} & set(name.split("/"))
    is_plain = not re.search(r"[\x00-\x1f\\\ud800-\udfff]|^\w:", name)
    return is_inside and is_plain and len(name.encode()) <= _LONGEST_PATH


@contextmanager
def whole_file(path: Path, mode: int | None = None) -> Iterator[Path]:
    """Yield a path to write, which then replaces `path`. `mode` is set whatever the umask."""
    partial = path.with_name(f".fairmark-{os.getpid()}-{threading.get_ident()}")
    try:
        yield partial
        if mode:
            partial.chmod(mode)
        partial.replace(path)
    except BaseException:
        with suppress(OSError):
            partial.unlink()
        raise


@contextmanager
def durable_file(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that is written whole, with its folders, and synced to outlive a power cut."""
    new = [parent for parent in path.parents if not parent.exists()]
    path.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(path) as partial, partial.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
    for changed in (path, *new) if os.name == "posix" else ():
        descriptor = os.open(changed.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_files(folder: Path, files: Mapping[str, bytes], mode: int | None = None) -> None:
    """Write each file whole or not at all, even on a full disk."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with whole_file(folder / name, mode) as partial:
            partial.write_bytes(content)


@contextmanager
def output_file(path: Path) -> Iterator[Path]:
    """Yield where to write a file that the user named. It is then replaced whole, or kept."""
    try:
        if not path.exists() or path.is_file():
            mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
            with whole_file(path.resolve(), mode) as partial:
                yield partial
        else:
            yield path  # a pipe or a device
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, "Close it or check your rights")
        raise FairmarkError(
            f"{path} can't be written: {error.strerror}. Any earlier file is kept. "
            f"{remedy}, or choose another place."
        ) from error


def replace_folder(folder: Path, files: Mapping[str, bytes], group_writes: bool = False) -> None:
    """Replace a folder by one that everyone may read. A failure leaves the old one as it was."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".fairmark-", dir=folder.parent) as staging:
            new, old = Path(staging, "new"), Path(staging, "old")
            write_files(new, files)
            for path in (new, *new.rglob("*")):
                shared = (0o2020 if path.is_dir() else 0o020) if group_writes else 0
                path.chmod((0o755 if path.is_dir() else 0o644) | shared)
            _swap(folder, new, old)
    except OSError as error:
        raise FairmarkError(
            f"Can't write {folder}: {error.strerror}. It is as it was; mend that and try again."
        ) from error


def _swap(folder: Path, new: Path, old: Path) -> None:
    try:
        if os.path.lexists(folder):
            folder.rename(old)
        new.rename(folder)
    finally:
        if os.path.lexists(old) and not os.path.lexists(folder):
            shutil.move(old, folder)
