"""Checks the `c.Fairmark` settings, and works out each assignment's rules from them."""

import dataclasses
import difflib
import math
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import msgspec
from traitlets.config import Config

from fairmark.bridge.late_plugin import has_plugin
from fairmark.model.course import Category, Course, Limits, Settings
from fairmark.model.errors import FairmarkError
from fairmark.model.rules import Rules
from fairmark.model.times import parse_when

_YEAR_IN_MINUTES = 366 * 24 * 60

_COURSE_WIDE = ("grace_minutes", "late_percent_per_day", "attempt_policy", "free_late_days")
_DERIVED = {"limits", "late_plugin", "free_late_days"}  # rules that no assignment can set

_Group = TypeVar("_Group")


def read_settings(config: Config) -> tuple[Settings, Limits]:
    """Return the course's settings and limits. Refuse a misspelt name or a wrong value."""
    ours = {"cell_seconds": _cell_seconds(config), **config.Fairmark}
    _refuse_misspelt_section(config)
    _refuse_unknown(ours, _names(Settings) | _names(Limits))
    _check_categories(ours.get("categories"))
    settings = _convert(ours, Settings)
    try:
        ZoneInfo(settings.timezone)
    except (KeyError, ValueError, OSError):
        wanted = 'the name of a zone, such as "Europe/Paris"'
        raise _must_be("c.Fairmark.timezone", wanted) from None
    if not 0 <= settings.regrade_days <= 366:
        raise _must_be("c.Fairmark.regrade_days", "from 0 to 366")
    return settings, _convert(ours, Limits)


def with_rules(course: Course) -> Course:
    """Return the course with its usual rules, and those of each assignment that has its own."""
    usual = Rules(**{name: getattr(course.settings, name) for name in _COURSE_WIDE})
    _refuse_out_of_range(usual, course.limits)
    is_by_plugin = has_plugin(course) and not usual.late_percent_per_day
    usual = dataclasses.replace(usual, late_plugin=is_by_plugin)
    course = dataclasses.replace(course, usual_rules=usual)
    own = {name: _rules(course, name, given) for name, given in course.settings.assignments.items()}
    extra = {name: _extra_minutes(course, name) for name in own}
    return dataclasses.replace(course, own_rules=own, extra_minutes=extra)


def _extra_minutes(course: Course, name: str) -> dict[str, float]:
    given = course.settings.assignments[name]
    place = f"c.Fairmark.assignments[{name!r}].extra_minutes"
    extra = _convert(given.get("extra_minutes", {}), dict[str, float], place)
    if extra and not given.get("minutes"):
        raise _must_be(place, "left out, unless `minutes` is set")
    if not all(0 <= minutes <= _YEAR_IN_MINUTES for minutes in extra.values()):
        raise _must_be(place, "from 0 to a year's minutes for each student")
    return extra


def _rules(course: Course, name: str, given: Mapping[str, Any]) -> Rules:
    """Return the course's rules with one assignment's entry laid over them."""
    place = f"c.Fairmark.assignments[{name!r}]"
    if "due" in given:
        raise FairmarkError(
            f"nbgrader_config.py sets {place}.due. Take it out, and run "
            f"`fairmark release {name} --due WHEN`."
        )
    _refuse_unknown(given, (_names(Rules) - _DERIVED) | _names(Limits) | {"extra_minutes"}, place)
    limits = _convert({**vars(course.limits), **given}, Limits, place)
    values = {**vars(course.usual_rules), **given}
    values |= {key: _time(course, given.get(key), f"{place}.{key}") for key in ("opens", "closes")}
    values["limits"] = {key: getattr(limits, key) for key in given if key in _names(Limits)}
    values["late_plugin"] &= "late_percent_per_day" not in given
    values |= {"attempts": 1} if given.get("minutes") and "attempts" not in given else {}
    rules = _convert(values, Rules, place)
    _refuse_out_of_range(rules, limits, place)
    return rules


def _time(course: Course, given: object, place: str) -> datetime | None:
    try:
        when = None if given is None else parse_when(str(given), course)
    except FairmarkError as error:
        raise FairmarkError(f"In nbgrader_config.py, {place}: {error}") from error
    if when and place.endswith("opens") and ":" not in str(given):
        raise FairmarkError(
            f'In nbgrader_config.py, {place} needs a time of day, as in "{given} 09:00".'
        )
    return when


def _cell_seconds(config: Config) -> float:
    inherited = config.ExecutePreprocessor.get("timeout", Limits.cell_seconds)
    seconds = config.Execute.get("timeout", inherited)
    return math.inf if seconds is None or seconds <= 0 else float(seconds)


def _refuse_misspelt_section(config: Config) -> None:
    for section in config.keys() - {"Fairmark"}:
        if difflib.get_close_matches(section.lower(), ["fairmark"], cutoff=0.85):
            raise FairmarkError(f"nbgrader_config.py sets c.{section}. Spell it c.Fairmark.")


def _check_categories(given: object) -> None:
    weights = []
    for name, fields in given.items() if isinstance(given, dict) else ():
        place = f"c.Fairmark.categories[{name!r}]"
        _refuse_unknown(fields if isinstance(fields, dict) else (), _names(Category), place)
        category = _convert(fields, Category, place)
        if not category.weight >= 0 or category.drop_lowest < 0:
            raise _must_be(f"the weight and drop_lowest of {place}", "0 or more")
        weights.append(category.weight)
    if weights and not math.isclose(sum(weights), 100, abs_tol=0.011):
        raise _must_be(
            "the sum of the weights in c.Fairmark.categories", f"100, not {sum(weights):g}"
        )


def _names(group: type) -> set[str]:
    return {field.name for field in dataclasses.fields(group)}


def _refuse_unknown(names: Collection[str], known: set[str], place: str = "c.Fairmark") -> None:
    for name in set(names) - known:
        nearest = difflib.get_close_matches(name, known, n=1, cutoff=0)[0]
        raise FairmarkError(
            f"nbgrader_config.py sets {place}.{name}, which is not a setting. "
            f"Did you mean {nearest}?"
        )


def _refuse_out_of_range(rules: Rules, limits: Limits, place: str = "c.Fairmark") -> None:
    wrong = {name: "more than 0" for name, value in vars(limits).items() if not value > 0}
    wrong |= {name: "a finite number" for name, value in rules.limits.items() if math.isinf(value)}
    if not 0 <= rules.grace_minutes <= _YEAR_IN_MINUTES:
        wrong["grace_minutes"] = "from 0 to a year's minutes"
    if not 0 <= rules.late_percent_per_day <= 100:
        wrong["late_percent_per_day"] = "from 0 to 100"
    if rules.free_late_days < 0:
        wrong["free_late_days"] = "0 or more"
    if rules.attempts is not None and rules.attempts < 1:
        wrong["attempts"] = "1 or more, or None for any number"
    if rules.draw is not None and rules.draw < 1:
        wrong["draw"] = "1 or more, or None for every question"
    if rules.minutes is not None and not 0 < rules.minutes <= _YEAR_IN_MINUTES:
        wrong["minutes"] = "more than 0 and at most a year's, or None for no limit"
    if rules.minutes and (rules.groups or rules.attempts != 1):
        wrong["groups" if rules.groups else "attempts"] = "left out: a quiz is taken once, alone"
    if rules.opens and rules.closes and rules.closes <= rules.opens:
        wrong["closes"] = "later than it opens"
    for name, wanted in wrong.items():
        raise _must_be(f"{place}.{name}", wanted)


def _must_be(setting: str, wanted: str) -> FairmarkError:
    return FairmarkError(f"In nbgrader_config.py, {setting} must be {wanted}. Correct it.")


def _convert(values: dict[str, Any], group: type[_Group], place: str = "c.Fairmark") -> _Group:
    try:
        return msgspec.convert(values, group)
    except msgspec.ValidationError as error:
        problem = str(error).replace("$.", f"{place}.")
        raise FairmarkError(
            f"nbgrader_config.py has a wrong value: {problem}. Correct it."
        ) from error
