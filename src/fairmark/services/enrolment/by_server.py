"""A student's side of the course server."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec

from fairmark.files.listing import walk
from fairmark.files.writing import is_safe_path, write_files
from fairmark.model.course import MB
from fairmark.model.course_messages import (
    Delivery,
    EarlyVerdict,
    Named,
    Offer,
    OwnCopy,
    ReturnedFeedback,
    Score,
    Welcome,
    Work,
)
from fairmark.model.errors import FairmarkError
from fairmark.model.submission import FETCHED, is_checkpoint
from fairmark.model.wording import abridged
from fairmark.services.join_server import Joined
from fairmark.student.update_folder import Fetched, update_folder

_FEEDBACK_RECORD = f"{FETCHED}/feedback.json"


class _HeldFeedback(msgspec.Struct):
    version: str
    pages: list[str]
    score: Score | None


class ServerEnrolment:
    def __init__(self, joined: Joined) -> None:
        self.home, self._call, self._url = joined.home, joined.call, joined.link.url

    @property
    def student(self) -> str:
        return self._welcome.person.id

    def offers(self) -> list[Offer]:
        return self._call("assignments/list", None, list[Offer])

    def offer(self, name: str) -> Offer:
        return self._call("assignments/offer", Named(name), Offer)

    def folder(self, offer: Offer) -> Path:
        return self.home / _plain(offer.name)

    def fetch(self, offer: Offer) -> Fetched:
        copy = self._call("assignments/fetch", Named(offer.name), OwnCopy)
        files = {_plain(name): data for name, data in copy.files.items()}
        return update_folder(self.folder(offer), files, copy.token, copy.moves)

    def feedback(self, offer: Offer) -> tuple[tuple[Path, ...], Score | None]:
        folder = self.folder(offer)
        with suppress(OSError, msgspec.DecodeError):  # pages are large, and each listing asks
            held = msgspec.json.decode((folder / _FEEDBACK_RECORD).read_bytes(), type=_HeldFeedback)
            paths = tuple(folder / name for name in held.pages)
            if held.version == offer.feedback_version and all(map(Path.is_file, paths)):
                return paths, held.score
        found = self._call("assignments/feedback", Named(offer.name), ReturnedFeedback)
        pages = {f"feedback/{_plain(name)}": page for name, page in found.pages.items()}
        held = _HeldFeedback(offer.feedback_version, list(pages), found.score)
        folder.mkdir(mode=0o700, exist_ok=True)
        write_files(folder, pages | {_FEEDBACK_RECORD: msgspec.json.encode(held)})
        return tuple(folder / name for name in pages), found.score

    def submit(self, offer: Offer) -> Delivery:
        files, left_out = self._work_in(self.folder(offer))
        delivery = self._call("assignments/submit", Work(offer.name, files), Delivery)
        return Delivery(delivery.submitted, (*left_out, *delivery.warnings))

    def verdict(self, name: str, *, look: bool) -> EarlyVerdict:
        return self._call(f"assignments/{'look' if look else 'verdict'}", Named(name), EarlyVerdict)

    def require_course(self) -> None:
        """Do nothing, since each call says so if the server can't be reached."""

    def nothing_released(self) -> str:
        return f"Nothing is released yet at {self._url}."

    @cached_property
    def _welcome(self) -> Welcome:
        return self._call("welcome", None, Welcome)

    def _work_in(self, folder: Path) -> tuple[dict[str, bytes], list[str]]:
        """Return the files that fit the server's limits, and a warning of any that don't.

        Notebooks come first and then the shallowest, so a forgotten environment costs no marks.
        """
        limits, files, left_out = self._welcome, dict[str, bytes](), []
        room = limits.upload_mb * MB
        allowed = f"The course takes {limits.upload_mb} MB in {limits.upload_files} files."
        walked = list(walk(folder, limits.ignore))
        paths = filter(Path.is_file, walked)
        found = {path.relative_to(folder).as_posix(): path.stat().st_size for path in paths}
        for name in sorted(found, key=lambda n: (n.count("/"), not n.endswith(".ipynb"), found[n])):
            if found[name] <= room and len(files) < limits.upload_files and is_safe_path(name):
                files[name] = (folder / name).read_bytes()
                room -= found[name]
            elif name.endswith(".ipynb") and "/" not in name and found[name] > room:
                raise FairmarkError(
                    f"{name} is too large, so nothing was submitted. {allowed} "
                    "Clear its outputs, save it, and submit again."
                )
            elif not is_checkpoint(name):
                left_out.append(ascii(name)[1:-1])
        warnings = [f"Not handed in: {abridged(left_out)}. {allowed}"] * bool(left_out)
        if broken := [ascii(path.name)[1:-1] for path in walked if not path.exists()]:
            warnings.append(f"Not handed in, as links to nothing that exists: {abridged(broken)}.")
        return files, warnings


def _plain(name: str) -> str:
    """Return a name that the server sent, unless it would lead out of the student's folder."""
    if not is_safe_path(name):
        raise FairmarkError(f"The server sent a file named {name!r}. Tell your instructor.")
    return name
