"""What the checks of assignment 8 run in your notebook. Marking uses other inputs."""

import numpy as np
from momentum_race import METHODS

from fairmark import Checks
from fairmark.checks import Mistake, Spy, Wrong, as_array, beside, listed, matches

SHARED_STEP = Mistake(
    "untuned_race",
    "You gave all three methods one peak. They turn it into moves of very different lengths.",
    "Plot the three methods' scores against the peak, on one pair of axes.",
)

check = Checks()


@beside  # so that marking makes no round trip for each step
def slope(w):
    """The gradient of a made-up loss, with another curvature in each coordinate."""
    return np.arange(1, len(w) + 1) * np.array(w) + np.sin(w) / 2


def one_gradient_a_step(student, name, steps, *betas):
    """Calls v only once a step."""
    v = Spy(slope)
    listed(getattr(student, name)(v, np.array([1.0, -2.0]), [0.1] * steps, *betas))
    if v.count > steps + 1:  # a spare call may start a buffer, which is charged elsewhere
        raise Wrong(evidence=f"In {steps} steps, you call v {v.count} times.")


def own_peak(student, method):
    """Gives each method a positive number of its own."""
    peaks = student.peaks()
    peak = as_array(peaks.get(method)) if isinstance(peaks, dict) else None
    if peak is None or peak.size != 1 or not 0 < peak.item() < np.inf:
        raise Wrong(evidence=f'Return a dict that has a positive number for "{method}".')
    if all(matches(peaks.get(other), peak.item(), atol=0) for other in METHODS):
        raise Wrong(SHARED_STEP)
    return peak.item()
