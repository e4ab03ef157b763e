"""Reads the times that an LMS writes, in its user's language."""

import re
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo

from fairmark.lms.compare_text import squashed, tidy
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.times import parse_timestamp

_LANGUAGES = ("en", "de", "fr", "es", "pt", "it", "nl", "sv", "da", "nb", "pl", "ru")
_DAY_FIRST = re.compile(r"\b(\d\d?)\.? (?:de )?([^\W\d]+) (?:de )?(\d{4})\D+(\d.*)")


def read_time(text: str, course: Course) -> datetime | None:
    """Read a time in the course's zone, taking a repeated hour as the first. None if unsure."""
    text = re.sub(r"^(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-", r"\1 \2:\3:", tidy(text[:200]))
    text = re.sub(r"(?<=\d{4} )(\d\d?)[_.]?(\d\d)(?= ?[AP]M$|$)", r"\1:\2", text)
    if (found := _DAY_FIRST.search(text)) and (month := _months().get(squashed(found[2]))):
        text = f"{found[3]}-{month:02}-{found[1]:0>2} {found[4]}"
    try:
        clock = parse_timestamp(text, course) if ":" in text else None
    except FairmarkError:
        return None
    return clock and clock.replace(tzinfo=ZoneInfo(course.settings.timezone)).astimezone(UTC)


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names  # only some files need it

    return {
        squashed(name): number
        for language in _LANGUAGES
        for context in ("format", "stand-alone")
        for number, name in get_month_names("wide", context, language).items()
    }
