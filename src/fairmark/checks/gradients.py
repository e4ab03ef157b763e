"""Checks a gradient against finite differences."""

from typing import Any

import numpy as np

from fairmark.checks.beside import beside
from fairmark.checks.compare_values import Mistakes, expect
from fairmark.checks.outcomes import Function, copied
from fairmark.checks.values import Floats

# Near the cube root of float64's precision, where a central difference is most accurate.
_STEP = 6e-6


@beside
def numerical_gradient(function: Function, at: Any, *args: Any) -> Floats:
    """Return the gradient of `function(at, *args)` with respect to `at`, in its shape."""
    point = np.array(at, dtype=float)
    gradient = np.empty_like(point)
    for index in np.ndindex(point.shape):
        step = np.zeros_like(point)
        step[index] = _STEP * max(1.0, abs(float(point[index])))
        above, below = (function(point + side, *map(copied, args)) for side in (step, -step))
        gradient[index] = np.asarray(above - below).item() / (2 * step[index])
    return gradient


def expect_gradient(
    gradient: Function,
    function: Function,
    at: Any,
    *args: Any,
    mistakes: Mistakes = (),
    rtol: float = 1e-4,
    what: str = "your gradient",
) -> None:
    """Raise `Wrong` unless `gradient(at, *args)` is the slope of `function(at, *args)`."""
    wanted = numerical_gradient(function, at, *args)
    found = gradient(np.array(at, dtype=float)[()], *map(copied, args))
    atol = rtol * float(np.abs(wanted).max(initial=0)) / 10 + 1e-7
    expect(found, wanted, mistakes=mistakes, rtol=rtol, atol=atol, what=what)
