"""Properties of softmax and its gradient, for the visible and the hidden checks alike."""

import numpy as np
import penguin_mistakes as slips

from fairmark.checks import Wrong, as_array, expect, matches


def expect_weight_gradient(found, wanted, mistakes):
    try:
        expect(found, wanted, mistakes=mistakes, what="your gradient")
    except Wrong as wrong:
        array = as_array(found)
        if wrong.mistakes or np.shape(array) != (3, 3) or not abs(array.sum(axis=0)).max() > 1e-4:
            raise
        evidence = (
            "Each column of the gradient should sum to zero, and yours do not. Take the "
            "probabilities, not the scores, and subtract 1 in the true species' place alone."
        )
        raise Wrong(evidence=f"{wrong.evidence} {evidence}") from None


def expect_probabilities_at_extremes(softmax, scores, wanted):
    with np.errstate(all="ignore"):
        try:
            found = softmax(np.array(scores, dtype=float))
        except OverflowError:
            raise Wrong(slips.OVERFLOW) from None
    if (array := as_array(found)) is not None and not np.isfinite(array).all():
        raise Wrong(slips.OVERFLOW, evidence=f"The scores {scores} give nan or infinity.")
    try:
        expect(found, wanted, atol=1e-4, what="your softmax of scores far from zero")
    except Wrong as wrong:
        tame = np.log(np.maximum(wanted, 1e-9))  # scores near zero with the same probabilities
        if matches(softmax(tame), wanted, atol=1e-4):
            raise Wrong(slips.OVERFLOW, evidence=wrong.evidence) from None
        raise
