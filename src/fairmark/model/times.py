"""Reads and shows times. A time that could mean two things is refused."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo
from itertools import product
from zoneinfo import ZoneInfo

from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError

_EXAMPLE = 'Write it as "2027-03-14 23:59".'
_ZONE = re.compile(
    r"(?P<rest>.*:\d\d(?:[.,]\d+)?(?: ?[ap]m\b)?) ?"
    r"(?:(?:UTC|GMT)?(?P<offset>[+-]\d\d?(?::?\d\d)?)|(?![ap]\.?m\.?$)(?P<name>[a-z][\w/+-]*))",
    re.IGNORECASE,
)
_UNITS = ("weeks", "days", "hours", "hrs", "minutes", "mins")
_AMOUNT = re.compile(r"(\d{1,6}(?:\.\d+)?) ?([a-z]+)[ ,]*(?:and )?")


def parse_when(text: str, course: Course) -> datetime:
    """Read a time in the course's zone, unless it names another. A bare date is its end."""
    return _as_typed(text, course).astimezone(UTC)


def parse_timestamp(text: str, course: Course) -> datetime:
    """Read a timestamp.txt, which is in UTC unless it names a zone."""
    return _parse(text, course, UTC, bare=time()).astimezone(UTC)


def timestamp_text(when: datetime) -> str:
    return f"{when.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f} UTC"


def show_when(when: datetime, course: Course, typed: str | None = None) -> str:
    """Write a time in the course's zone, and also in any other that it was `typed` in."""
    zone = course.settings.timezone
    local = when.astimezone(ZoneInfo(zone))
    place = "" if zone == local.tzname() else f" ({zone})"
    theirs = when.astimezone(_as_typed(typed, course).tzinfo) if typed else local
    also = "" if theirs.utcoffset() == local.utcoffset() else f", that is {_in_words(theirs)}"
    return f"{_in_words(local)}{place}{also}"


def local_time(when: datetime) -> str:
    """Write a time in this machine's zone, for a student, who has no course to give one."""
    return f"{when.astimezone():%a %Y-%m-%d %H:%M %Z}"


def parse_duration(text: str) -> timedelta:
    """Read a length of time, such as `2d`, `36 hours` or `1 week, 2 days`."""
    words = " ".join(text.lower().split()).removeprefix("+")
    amounts = [(float(number), _unit(word)) for number, word in _AMOUNT.findall(words)]
    if amounts and not _AMOUNT.sub("", words) and all(unit for _, unit in amounts):
        length = sum((timedelta(**{unit: number}) for number, unit in amounts), timedelta())
        if length.days < 3660:
            return length
    raise FairmarkError(f'{text!r} is not a length of time. Write it as "2 days" or "36h".')


def _unit(word: str) -> str:
    named = next((unit for unit in _UNITS if unit.startswith(word)), "")
    return {"hrs": "hours", "mins": "minutes"}.get(named, named)


def _in_words(when: datetime) -> str:
    clock = f"{when:%H:%M:%S}" if when.second else f"{when:%H:%M}"
    return f"{when:%a %Y-%m-%d} {clock} {when.tzname()}"


def _as_typed(text: str, course: Course) -> datetime:
    return _parse(text, course, ZoneInfo(course.settings.timezone), bare=time(23, 59, 59))


def _parse(text: str, course: Course, zone: tzinfo, bare: time) -> datetime:
    text = " ".join(text.split()).removesuffix(f" ({course.settings.timezone})")  # as we echo it
    match = _ZONE.fullmatch(text) if len(text) < 100 else None
    try:
        clock = _wall_clock(match["rest"] if match else text, bare)
        if not 1970 <= clock.year < 9000:  # near the calendar's ends, sums overflow
            raise ValueError(clock.year)
        if match and match["offset"]:
            return clock.replace(tzinfo=_offset(match["offset"]))
        if match:
            return _in_named_zone(clock, match["name"], course)
        return _in_zone(clock, zone)
    except (ValueError, OverflowError) as error:
        raise FairmarkError(f"{text[:100]!r} is not a date and time. {_EXAMPLE}") from error


def _wall_clock(text: str, bare: time) -> datetime:
    if re.fullmatch(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d[\d:.]*", text):
        return datetime.fromisoformat(text)
    if len(text) >= 100 or not re.search(r"\d{4}", text):
        raise ValueError("no year")
    readings = _readings(text)
    if len({reading.date() for reading in readings}) > 1:
        raise FairmarkError(f"{text!r} could mean more than one day. {_EXAMPLE}")
    if any(reading.tzinfo for reading in readings):
        raise ValueError("a zone in an unusual place")
    has_clock = len({reading.hour for reading in readings}) == 1
    return readings[0] if has_clock else datetime.combine(readings[0], bare)


def _readings(text: str) -> list[datetime]:
    """Return the text parsed day first and month first, each with two sets of defaults."""
    from dateutil import parser  # slow to load, and timestamps rarely need it

    orders = [False] if re.match(r"(?:[A-Za-z]+,? )?\d{4}", text) else [False, True]
    return [
        parser.parse(text, default=filling, dayfirst=order, tzinfos=lambda name, _: name and UTC)
        for order in orders
        for filling in (datetime(2000, 1, 1, 0), datetime(2004, 3, 15, 1))
    ]


def _offset(text: str) -> tzinfo | None:
    digits = text[1:].replace(":", "")
    padded = digits.zfill(2) + "00" if len(digits) <= 2 else digits.zfill(4)
    return datetime.strptime(text[0] + padded, "%z").tzinfo


def _in_named_zone(clock: datetime, name: str, course: Course) -> datetime:
    if name.upper() in ("UTC", "GMT", "Z"):
        return clock.replace(tzinfo=UTC)
    # Abbreviations are shared around the world, so only those of the course's zones count.
    zones = course.settings.timezone, course.option("Exchange", "timezone", "UTC")
    for zone, fold in product(zones, (0, 1)):
        with suppress(KeyError, OSError):
            local = clock.replace(tzinfo=ZoneInfo(zone), fold=fold)
            if local.tzname() == name.upper():
                return local
    try:
        if "/" in name:
            return _in_zone(clock, ZoneInfo(name))
    except (KeyError, OSError) as error:
        raise ValueError(name) from error
    raise FairmarkError(
        f"{name} is not the course's time zone on that day. Leave it out to mean "
        f"{course.settings.timezone}, or give an offset such as +02:00."
    )


def _in_zone(clock: datetime, zone: tzinfo) -> datetime:
    first, second = (clock.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first != second:
        happens = "twice" if first < second else "not at all"
        raise FairmarkError(
            f"The clocks change in {zone}, so {clock:%Y-%m-%d %H:%M} happens {happens}. "
            "Choose another time, or add an offset such as +02:00."
        )
    return clock.replace(tzinfo=zone)
