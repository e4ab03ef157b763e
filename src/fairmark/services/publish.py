"""Hands a release out: through the exchange or the server, or as a zip file for an LMS."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from fairmark.bridge.exchange_notes import Notice, post_notice
from fairmark.files.writing import replace_folder
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.times import show_when
from fairmark.records.compute_grades.lateness_and_attempts import Policy, refuse_contradiction
from fairmark.records.gradebook import Gradebook
from fairmark.services.open_course import open_course
from fairmark.services.release import Released
from fairmark.services.send_deadlines import send_deadlines
from fairmark.services.serving.published_releases import released_names

_LONGEST_SLEEP = 60  # seconds, so that a change of the settings is followed


def hand_out(
    course: Course, released: Released, zip_file: Path | None = None, *, to_exchange: bool = True
) -> Iterator[str]:
    """Pack and publish a release, and yield what to tell the instructor after each step."""
    assignment, why = released.build.assignment, why_unpublishable(course)
    yield from _rule_lines(course, assignment.name)
    if zip_file and course.rules(assignment.name).minutes:
        raise FairmarkError(
            f"{assignment.name} is built, but not packed or published: a zip file would give away "
            "a timed quiz. Release it without --zip, and run `fairmark serve`."
        )
    if zip_file:
        from fairmark.services.lms.upload_zips import zip_release

        zip_release(course, assignment.name, released.build.files, zip_file)
        yield f"Wrote {zip_file}, to upload."
        if assignment.variants:
            yield f"Students get their own numbers with `fairmark fetch {zip_file.name}`."
    if to_exchange and not why:
        warnings = publish(course, released)
        if course.outbound(assignment.name).is_dir():
            yield f"Published. Students get it with `fairmark fetch {assignment.name}`."
        yield from warnings
    elif to_exchange:
        replace_folder(
            course.published(assignment.name), released.build.files, course.is_group_shared
        )
        if not zip_file:
            yield (
                f"Not published in an exchange, since {why}. "
                "Students can get it from `fairmark serve`, or from a --zip."
            )


def _rule_lines(course: Course, name: str) -> Iterator[str]:
    rules = course.rules(name)
    times = {"opens": rules.opens, "closes": rules.closes}
    phrases = [f"{word} {show_when(when, course)}" for word, when in times.items() if when]
    if name in course.own_rules:
        yield f"Rules: {'; '.join([*phrases, *rules.in_words()]) or 'none'}."
    if rules.minutes:
        yield "Students take it on the page of their link, while `fairmark serve` runs."
    if extra := course.extra_minutes.get(name):
        with Gradebook(course, read_only=True) as gradebook:
            unknown = sorted(extra.keys() - {student.id for student in gradebook.students()})
        if unknown:
            yield f"extra_minutes names {', '.join(unknown)}, whom the course does not know."


def publish_opened(*, wait: bool) -> Iterator[str]:
    """Bring the exchange up to date, and yield what becomes of each release.

    With `wait`, go on until every held release has opened.
    """
    told: dict[str, datetime | None] = {}
    while True:
        found = _update_exchange(course := open_course())
        for name, opens in (item for item in found.items() if item not in told.items()):
            state = f"held until {show_when(opens, course)}" if opens else "published"
            yield f"{name}: {'on the server only' if course.rules(name).minutes else state}"
        told, held = found, [opens for opens in found.values() if opens]
        if not (wait and held):
            break
        time.sleep(min(_LONGEST_SLEEP, max(0, (min(held) - datetime.now(UTC)).total_seconds())))
    if not told:
        yield "Nothing is released yet. Run `fairmark release ASSIGNMENT`."


def _update_exchange(course: Course) -> dict[str, datetime | None]:
    """Send today's rules to the exchange, with each release that has opened and no other.

    Return each release's name, and its opening time if it is still held.
    """
    if why := why_unpublishable(course):
        raise FairmarkError(
            f"There is no exchange to publish in, since {why}. "
            "`fairmark serve` follows the rules by itself."
        )
    opens: dict[str, datetime | None] = {}
    for name in released_names(course):
        with Gradebook(course, read_only=True) as gradebook:
            policy = Policy(course, gradebook, name)
        rules, due = policy.rules, policy.outline.due
        refuse_contradiction(course, name, due)
        if not rules.is_held(datetime.now(UTC)) and course.outbound(name).is_dir():
            post_notice(course, name, Notice(rules, due))
        else:
            from fairmark.bridge.exchange import Exchange  # loads nbgrader

            Exchange(course).publish(name, due, course.published(name))
        send_deadlines(course, name)
        opens[name] = None if course.outbound(name).is_dir() or rules.minutes else rules.opens
    return opens


def why_unpublishable(course: Course) -> str | None:
    if not course.id:
        return "the course has no c.CourseDirectory.course_id"
    chosen = course.option("Exchange", "root", None)
    if not (chosen or course.plugin_refusal or course.exchange.is_dir()):
        return "the course has no c.Exchange.root"
    return None


def publish(course: Course, released: Released) -> tuple[str, ...]:
    """Put release/A and its due date in the exchange. Return any warnings."""
    from fairmark.bridge.exchange import Exchange  # loads nbgrader

    name = released.build.assignment.name
    try:
        exchange = Exchange(course)
        exchange.publish(name, released.due)
        send_deadlines(course, name)  # an extension may count from the class's deadline
    except FairmarkError as error:
        raise FairmarkError(f"{name} is built, but not published. {error}") from error
    return exchange.warnings
