"""What a student can ask of the course server. Who they are comes from the sign-in alone."""

import json
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from fnmatch import fnmatch

from fairmark.bridge.config import CONFIG_FILE
from fairmark.files.writing import is_safe_path
from fairmark.model.course import MB, Course
from fairmark.model.course_messages import (
    Delivery,
    EarlyVerdict,
    Named,
    Offer,
    OwnCopy,
    ReturnedFeedback,
    Welcome,
    Work,
)
from fairmark.model.errors import FairmarkError
from fairmark.model.submission import SECRET, TIMESTAMP
from fairmark.model.times import show_when
from fairmark.notebook.edition_files import QUESTIONS_FILE, personal_files
from fairmark.notebook.variants import token_of
from fairmark.records.policy import read_policy
from fairmark.services.collect.reading import ignored_in_work, is_worth_taking
from fairmark.services.collect.received import Received, ReceivedWork
from fairmark.services.joining import LINK_FILE
from fairmark.services.returned import returned, returned_version
from fairmark.services.serving.releases import PublishedRelease, published, released_names
from fairmark.services.serving.served_course import Caller
from fairmark.services.serving.verdicts import Verdicts

_QUOTA = 40  # of the largest submissions, for one student's work on one assignment


def welcome(caller: Caller, request: object) -> Welcome:
    course = caller.course()
    limits = _upload_mb(course), course.limits.submission_files
    return Welcome(course.id or course.root.name, caller.person, *limits, _ignored(course))


def offers(caller: Caller, request: object) -> list[Offer]:
    return [offer(caller, Named(name)) for name in released_names(caller.course())]


def offer(caller: Caller, request: Named) -> Offer:
    course, name, student = caller.course(), request.name, caller.person.id
    editions, gradebook = published(course, name).editions, caller.served.gradebook
    policy, now = read_policy(course, gradebook, name, student), datetime.now(UTC)
    (record,) = gradebook.records(name, [policy.holder(student)])
    is_open, received = policy.rules.is_open(now), Received(course, name)
    times = {work.when for member in policy.members(student) for work in received.of(member)}
    times |= {a.submitted for a in record.attempts if a.submitted and a.origin != "server"}
    version = returned_version(course, name, student)
    return Offer(
        name,
        course.id,
        policy.due(record),
        editions if is_open else {},
        submitted=tuple(sorted(times)),
        now=now,
        has_feedback=bool(version),
        feedback_version=version,
        verdict=Verdicts(course, name, student).read(),
        rules=policy.rules_for(student),
        is_open=is_open,
    )


def opened(caller: Caller, name: str, *, as_quiz: bool = False) -> PublishedRelease:
    """Returns the release, unless it has yet to open, or only a sitting may see it."""
    course = caller.course()
    release, rules = published(course, name), course.rules(name)
    if rules.minutes and not as_quiz:
        raise FairmarkError(f"{name} is a timed quiz. To take it, open your link in a browser.")
    if rules.opens and not rules.is_open(caller.arrived):
        raise FairmarkError(f"{name} opens on {show_when(rules.opens, course)}. Try again then.")
    return release


def own_copy(caller: Caller, request: Named) -> OwnCopy:
    release = opened(caller, request.name)
    name, student = request.name, caller.person.id
    policy = read_policy(caller.course(), caller.served.gradebook, name, student)
    token = token_of(name, policy.login(student))
    files = personal_files(release.files, token)
    asked = json.loads(files.get(QUESTIONS_FILE, b"{}")) if release.moves else ()
    moves = {e: {q: moves[q] for q in asked if q in moves} for e, moves in release.moves.items()}
    return OwnCopy(files, token, moves)


def hand_in(caller: Caller, request: Work) -> Delivery:
    """Keeps the work, dated now, and has it graded. The same files again get the same receipt."""
    course, name, student = caller.course(), request.name, caller.person.id
    opened(caller, name)
    files, received = _accepted(course.with_limits_of(name), request.files), Received(course, name)
    with caller.served.turn_of(student):
        if work := received.repeated(student, files):
            warnings: tuple[str, ...] = ("These very files had arrived before. They count once.",)
        else:
            _refuse_past_quota(course, received.of(student))
            work, warnings = received.add(student, files, caller.arrived), ()
    caller.served.queue.add(name, student)
    return Delivery(work.when, warnings)


def verdict(caller: Caller, request: Named) -> EarlyVerdict:
    """Returns what the student may know of their latest work."""
    published(caller.course(), request.name)
    if found := Verdicts(caller.course(), request.name, caller.person.id).read():
        return found
    raise FairmarkError(f"Nothing of yours on {request.name} has come to the server. Submit first.")


def look(caller: Caller, request: Named) -> EarlyVerdict:
    """Spends an early look on the latest work, once it is graded. Asking again costs nothing."""
    course, name, student = caller.course(), request.name, caller.person.id
    with caller.served.turn_of(student):
        before, verdicts = verdict(caller, request), Verdicts(course, name, student)
        if before.hidden is None and not before.looks_left:
            if not course.settings.early_looks.get(name):
                raise FairmarkError(f"{name} has no early looks. Wait for its feedback.")
            raise FairmarkError(f"You have no early look left at the hidden checks of {name}.")
        holder = read_policy(course, caller.served.gradebook, name, student).holder(student)
        (record,) = caller.served.gradebook.records(name, [holder])
        results = {attempt.entry: attempt.result for attempt in record.attempts}
        result = verdicts.latest and results.get(verdicts.latest.path.name)
        if before.hidden is None and result:
            verdicts.save_look(result, published(course, name).files)
    return verdict(caller, request)


def feedback(caller: Caller, request: Named) -> ReturnedFeedback:
    published(caller.course(), request.name)
    return returned(caller.course(), request.name, caller.person.id)


def _refuse_past_quota(course: Course, earlier: Iterable[ReceivedWork]) -> None:
    most_mb = _QUOTA * _upload_mb(course)
    if sum(work.path.stat().st_size for work in earlier) > most_mb * MB:
        raise FairmarkError(
            f"Nothing was submitted: your submissions of this already fill {most_mb} MB, and the "
            "last one stands. Ask your instructor to raise c.Fairmark.upload_mb."
        )


def _upload_mb(course: Course) -> int:
    return min(course.settings.upload_mb, course.limits.submission_mb, course.limits.file_mb)


def _ignored(course: Course) -> tuple[str, ...]:
    """Returns the names to leave out. A config file would run with the instructor's rights."""
    return (*ignored_in_work(course), CONFIG_FILE, LINK_FILE)


def _accepted(course: Course, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Returns the files that are work. Nothing that a student sends can date it."""
    most_mb, most_files, ignored = (
        _upload_mb(course),
        course.limits.submission_files,
        _ignored(course),
    )
    if len(files) > most_files or sum(map(len, files.values())) > most_mb * MB:
        raise FairmarkError(
            f"Nothing was submitted: the course takes {most_mb} MB in {most_files} files. "
            "Clear the notebook's outputs, or leave out large files."
        )
    for name in files:
        parts = name.split("/")
        is_short = (
            len(parts) <= course.limits.nesting and max(len(p.encode()) for p in parts) <= 255
        )
        if not is_safe_path(name) or not is_short:
            raise FairmarkError(
                f"Nothing was submitted: {name[:80]!r} can't name a file. Rename it."
            )
    kept = {
        name: data
        for name, data in files.items()
        if is_worth_taking(name)
        and name not in (TIMESTAMP, SECRET)
        and not any(fnmatch(part, pattern) for part in name.split("/") for pattern in ignored)
    }
    if not kept:
        raise FairmarkError("Nothing was submitted, since no file was sent. Choose your notebook.")
    return kept
