"""Says when one number or vector is the same as another, but for rounding."""

import math

from fairmark.questions.numeric import Vector

FIGURES = 3

_ZERO = 1e-12
_NOISE = 1e-9


def matches(found: Vector, wanted: Vector, tolerance: float | None) -> bool:
    return len(found) == len(wanted) and all(
        _close(theirs, ours, tolerance) for theirs, ours in zip(found, wanted, strict=True)
    )


def is_coarse(found: Vector, wanted: Vector, figures: int) -> bool:
    """It is `wanted`, but rounded to as few as that many significant figures."""
    return len(found) == len(wanted) and all(
        _close(theirs, ours, None) or _is_rounding(theirs, ours, figures)
        for theirs, ours in zip(found, wanted, strict=True)
    )


def rounded(vector: Vector) -> Vector:
    return tuple(float(f"{number:.{FIGURES}g}") for number in vector)


def _close(found: float, wanted: float, tolerance: float | None) -> bool:
    if math.isclose(found, wanted, rel_tol=_NOISE, abs_tol=_ZERO if abs(wanted) < _ZERO else 0):
        return True
    if tolerance == 0 or wanted == 0 or math.isinf(wanted):
        return False
    if _is_rounding(found, wanted, FIGURES):
        return True
    if tolerance is not None:
        return abs(found - wanted) <= tolerance * abs(wanted)
    miscounted = found.is_integer() and wanted.is_integer()  # 1023 is no rounding of 1024
    return not miscounted and abs(found - wanted) <= _unit(wanted, FIGURES) / 2


def _unit(number: float, figures: int) -> float:
    return float(f"1e{math.floor(math.log10(abs(number))) + 1 - figures}")


def _is_rounding(found: float, wanted: float, figures: int) -> bool:
    """To that many figures or more. A half may go either way."""
    if abs(wanted) < 1e-290 or math.isinf(wanted) or math.isinf(found):
        return False
    units = (_unit(wanted, n) for n in range(figures, 10))
    return any(
        abs(found - wanted) <= unit * 0.500001 and abs(math.remainder(found, unit)) < unit * 1e-6
        for unit in units
    )
