"""Says when one number or vector is the same as another, but for rounding."""

import math

from fairmark.questions.question import Tolerance, Vector

FIGURES = 3

_ZERO = 1e-12
_NOISE = 1e-9


def matches(found: Vector, wanted: Vector, tolerance: Tolerance) -> bool:
    return len(found) == len(wanted) and all(
        _close(theirs, ours, tolerance) for theirs, ours in zip(found, wanted, strict=True)
    )


def allows_rounding(tolerance: Tolerance) -> bool:
    return tolerance.relative != 0 and tolerance.absolute is None


def precision(tolerance: Tolerance) -> str:
    """Return how precisely to give a number, in words for the student."""
    if allows_rounding(tolerance):
        return f"exact or to at least {FIGURES} significant figures"
    if tolerance.absolute:
        return f"exact or to within {tolerance.absolute:g}"
    return "without rounding"


def is_coarse(found: Vector, wanted: Vector, figures: int) -> bool:
    """Return whether `found` is `wanted`, rounded to as few as that many significant figures."""
    return len(found) == len(wanted) and all(
        _close(theirs, ours, Tolerance()) or _is_rounding(theirs, ours, figures)
        for theirs, ours in zip(found, wanted, strict=True)
    )


def rounded(vector: Vector) -> Vector:
    return tuple(float(f"{number:.{FIGURES}g}") for number in vector)


def _close(found: float, wanted: float, tolerance: Tolerance) -> bool:
    if math.isclose(found, wanted, rel_tol=_NOISE, abs_tol=_ZERO if abs(wanted) < _ZERO else 0):
        return True
    if math.isinf(wanted):
        return False
    allowed = max(tolerance.absolute or 0, (tolerance.relative or 0) * abs(wanted))
    if abs(found - wanted) <= allowed * (1 + _NOISE):
        return True
    if wanted == 0 or not allows_rounding(tolerance):
        return False
    miscounted = found.is_integer() and wanted.is_integer()  # 1023 is no rounding of 1024
    is_near = not miscounted and abs(found - wanted) <= _unit(wanted, FIGURES) / 2
    return _is_rounding(found, wanted, FIGURES) or (is_near and tolerance.relative is None)


def _unit(number: float, figures: int) -> float:
    return float(f"1e{math.floor(math.log10(abs(number))) + 1 - figures}")


def _is_rounding(found: float, wanted: float, figures: int) -> bool:
    """Return whether `found` is `wanted` to that many figures or more. Halves go either way."""
    if abs(wanted) < 1e-290 or math.isinf(wanted) or math.isinf(found):
        return False
    units = (_unit(wanted, n) for n in range(figures, 10))
    return any(
        abs(found - wanted) <= unit * 0.500001 and abs(math.remainder(found, unit)) < unit * 1e-6
        for unit in units
    )
