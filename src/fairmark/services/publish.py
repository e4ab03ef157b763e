"""Hands a release out: through the exchange or the server, or as a zip file for an LMS."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from fairmark.authoring.loading import assignment_names
from fairmark.bridge.exchange_notes import Notice, post_notice
from fairmark.files.writing import replace_folder
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.times import show_when
from fairmark.records.gradebook import Gradebook
from fairmark.records.policy import read_policy, refuse_contradiction
from fairmark.services.notices import send_deadlines
from fairmark.services.release import Released


def hand_out(
    course: Course, released: Released, zip_file: Path | None = None, *, to_exchange: bool = True
) -> Iterator[str]:
    """Packs and publishes a release, and yields what to tell the instructor after each step."""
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


def update_exchange(course: Course) -> dict[str, datetime | None]:
    """Sends today's rules to the exchange, with each release that has opened and no other.

    Returns each release's name, and its opening time if it is still held.
    """
    if why := why_unpublishable(course):
        raise FairmarkError(
            f"There is no exchange to publish in, since {why}. "
            "`fairmark serve` follows the rules by itself."
        )
    opens: dict[str, datetime | None] = {}
    for name in (name for name in assignment_names(course) if course.published(name).is_dir()):
        with Gradebook(course, read_only=True) as gradebook:
            policy = read_policy(course, gradebook, name)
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
    """Puts release/A and its due date in the exchange. Returns any warnings."""
    from fairmark.bridge.exchange import Exchange  # loads nbgrader

    name = released.build.assignment.name
    try:
        exchange = Exchange(course)
        exchange.publish(name, released.due)
        send_deadlines(course, name)  # an extension may count from the class's deadline
    except FairmarkError as error:
        raise FairmarkError(f"{name} is built, but not published. {error}") from error
    return exchange.warnings
