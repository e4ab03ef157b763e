"""Sets who may read and write a course's files, on a machine that others share."""

import contextlib
import os
import shlex
import stat
from collections.abc import Iterator
from pathlib import Path

from fairmark.files.listing import ANY
from fairmark.model.course import Course, Step

_WRITTEN: tuple[Step, ...] = ("release", "submitted", "autograded", "feedback")


def close_course(course: Course) -> list[str]:
    """Close the course's folder to other users. Return what to tell the instructor."""
    root, before = course.root, _mode(course.root)
    if before & stat.S_IXOTH and (needed := _needed_by_students(course)):
        _close_all_but(course, needed)
        return [
            f"Other users need {course.relative(needed[0])}, so {root} stays open and only what it "
            "now holds is closed. Move that out of the course's folder, and release again."
        ]
    if not before & stat.S_ISVTX:  # a folder such as /tmp is everyone's
        _close(root, course.is_group_shared)
    if _mode(root) & stat.S_IXOTH and os.name == "posix":
        return [f"Other users can read the solutions in {root}. Move it to a folder of your own."]
    if _mode(root) == before:
        return []
    notes = [f"Closed {root} to other users, since it holds the solutions."]
    if (before ^ _mode(root)) & stat.S_IRWXG:
        notes.append(
            "To share it with graders in its Unix group, set c.CourseDirectory.groupshared = True "
            f"and run: chmod g+rwxs {shlex.quote(str(root))}"
        )
    if course.exchange.resolve().is_relative_to(root):
        notes.append("If students have accounts here, set c.Exchange.root to a folder outside it.")
    return notes


@contextlib.contextmanager
def shared_with_group(course: Course) -> Iterator[None]:
    """In a group-shared course, lets fellow instructors replace what the block wrote."""
    try:
        yield
    finally:
        for path in _generated(course) if course.is_group_shared else ():
            with contextlib.suppress(OSError):  # a colleague's file, or one that has just gone
                mode = path.lstat().st_mode
                wanted = 0o2070 if stat.S_ISDIR(mode) else 0o060
                if mode & wanted != wanted and not stat.S_ISLNK(mode):
                    path.chmod(stat.S_IMODE(mode) | wanted)


def close_to_classmates(submission: Path) -> None:
    """Close a submission, which nbgrader leaves open to all who learn its name."""
    import pwd  # not on Windows, which has no exchange either

    with contextlib.suppress(OSError, KeyError):
        instructor = pwd.getpwuid(submission.parent.stat().st_uid)
        if submission.stat().st_gid in os.getgrouplist(instructor.pw_name, instructor.pw_gid):
            submission.chmod(0o770)


def _needed_by_students(course: Course) -> list[Path]:
    """Return the data folders inside the course, and an exchange there that others have used."""
    needed = [course.root / path for path in course.settings.data_folders]
    if course.exchange.resolve().is_relative_to(course.root):
        left = (*course.exchange.glob("*/keys/*"), *course.exchange.glob("*/inbound/*"))
        if any(path.lstat().st_uid != course.root.stat().st_uid for path in left):
            needed.append(course.exchange)
    return [path for path in map(Path.resolve, needed) if course.root in path.parents]


def _close_all_but(course: Course, needed: list[Path]) -> None:
    later = [*(course.steps[step] for step in _WRITTEN), course.settings.reports_directory]
    for name in later:
        (course.root / name).mkdir(parents=True, exist_ok=True)
    ways = {way for path in needed for way in path.parents if way.is_relative_to(course.root)}
    for path in {path for way in ways for path in way.iterdir()} - {*ways, *needed}:
        if not path.is_symlink():
            _close(path, course.is_group_shared)


def _close(path: Path, is_group_shared: bool) -> None:
    mode = _mode(path)
    is_for_a_group = mode & (stat.S_ISGID | stat.S_IRWXO) == stat.S_ISGID  # as in 2770
    others = stat.S_IRWXO | (0 if is_group_shared or is_for_a_group else stat.S_IRWXG)
    with contextlib.suppress(OSError):  # a colleague may own it
        path.chmod(mode & ~others)


def _generated(course: Course) -> set[Path]:
    """Return all that Fairmark writes in a course, and the folders on the way to it."""
    tops = [Path(f"{course.folder(step, ANY, ANY)}".partition(ANY)[0]) for step in _WRITTEN]
    tops += [course.root / course.settings.reports_directory]
    tops += [course.sqlite_file] if course.sqlite_file else []
    ways = {way for top in tops for way in top.parents if course.root in way.parents}
    return {*ways, *tops, *(path for top in tops for path in top.rglob("*"))} - {course.root}


def _mode(path: Path) -> int:
    return stat.S_IMODE(path.stat().st_mode)
