"""Answers a student's requests for assignments, verdicts, feedback and regrades.

Who they are comes from the sign-in alone.
"""

import json
from datetime import UTC, datetime

from fairmark.model.course_messages import EarlyVerdict, Offer, OwnCopy, ReturnedFeedback
from fairmark.model.errors import FairmarkError
from fairmark.model.marking import MarkToQuery, RegradeWanted
from fairmark.model.times import show_when
from fairmark.notebook.edition_files import QUESTIONS_FILE, personal_files
from fairmark.notebook.variants import token_of
from fairmark.services.collect.server_hand_ins import Received
from fairmark.services.marking import regrades
from fairmark.services.served_feedback import returned, returned_version
from fairmark.services.serving.early_verdicts import Verdicts
from fairmark.services.serving.published_releases import PublishedRelease, published, released_names
from fairmark.services.serving.served_course import Caller


def offers(caller: Caller) -> list[Offer]:
    return [offer(caller, name) for name in released_names(caller.course)]


def offer(caller: Caller, name: str) -> Offer:
    course, student = caller.course, caller.who
    editions, policy = published(course, name).editions, caller.policy(name)
    now, received = datetime.now(UTC), Received(course, name)
    times = {work.when for member in policy.members(student) for work in received.of(member)}
    attempts = policy.record(student).attempts
    times |= {a.submitted for a in attempts if a.submitted and a.origin != "server"}
    version, is_open = returned_version(course, name, student), policy.rules.is_open(now)
    return Offer(
        name,
        course.id,
        policy.due(student),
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
    """Return the release, unless it has yet to open, or only a sitting may see it."""
    course = caller.course
    release, rules = published(course, name), course.rules(name)
    if rules.minutes and not as_quiz:
        raise FairmarkError(f"{name} is a timed quiz. To take it, open your link in a browser.")
    if rules.opens and not rules.is_open(caller.arrived):
        raise FairmarkError(f"{name} opens on {show_when(rules.opens, course)}. Try again then.")
    return release


def own_copy(caller: Caller, name: str) -> OwnCopy:
    release = opened(caller, name)
    token = token_of(name, caller.policy(name).login(caller.who))
    files = personal_files(release.files, token)
    asked = json.loads(files.get(QUESTIONS_FILE, b"{}")) if release.moves else ()
    moves = {e: {q: moves[q] for q in asked if q in moves} for e, moves in release.moves.items()}
    return OwnCopy(files, token, moves)


def verdict(caller: Caller, name: str) -> EarlyVerdict:
    """Return what the student may know of their latest work."""
    published(caller.course, name)
    if found := Verdicts(caller.course, name, caller.who).read():
        return found
    raise FairmarkError(f"Nothing of yours on {name} has come to the server. Submit first.")


def look(caller: Caller, name: str) -> EarlyVerdict:
    """Spend an early look on the latest work, once it is graded. Asking again costs nothing."""
    course, student = caller.course, caller.who
    with caller.served.turn_of(student):
        before, verdicts = verdict(caller, name), Verdicts(course, name, student)
        if before.hidden is None and not before.looks_left:
            if not course.settings.early_looks.get(name):
                raise FairmarkError(f"{name} has no early looks. Wait for its feedback.")
            raise FairmarkError(f"You have no early look left at the hidden checks of {name}.")
        results = {a.entry: a.result for a in caller.policy(name).record(student).attempts}
        result = verdicts.latest and results.get(verdicts.latest.path.name)
        if before.hidden is None and result:
            verdicts.save_look(result, published(course, name).files)
    return verdict(caller, name)


def feedback(caller: Caller, name: str) -> ReturnedFeedback:
    published(caller.course, name)
    return returned(caller.course, name, caller.who)


def own_marks(caller: Caller, name: str) -> list[MarkToQuery]:
    """Return the marks that the student was sent, with any regrade requests."""
    published(caller.course, name)
    return regrades.marks_to_query(caller.course, caller.served.gradebook, name, caller.who)


def ask_regrade(caller: Caller, name: str, exercise: str, reason: str) -> list[MarkToQuery]:
    published(caller.course, name)
    wanted = RegradeWanted(name, exercise, reason)
    regrades.ask(caller.course, caller.served.gradebook, caller.who, wanted, caller.arrived)
    return own_marks(caller, name)
