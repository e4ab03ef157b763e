"""The hidden problems. The first small one does most of the diagnosing, so it has n > b + 1."""

from sampler_faults import Problem, examine_estimator, examine_order

# A large problem's size is a multiple of 3, and each third of it is equally likely to be drawn.
ESTIMATORS = {
    "uniform_gradient": (
        [Problem(5, shift=2), Problem(5, scale=1000, shift=3), Problem(6, shift=4)],
        Problem(41, shift=5),
        Problem(390, shift=6),
    ),
    "minibatch_gradient": (
        [
            Problem(5, b=3, shift=2),
            Problem(4, b=2, scale=1000, shift=3),
            Problem(4, b=1, shift=4),
            Problem(2, b=3, shift=5),
        ],
        Problem(41, b=2, shift=5),
        Problem(390, b=48, shift=6),
    ),
    "importance_gradient": (
        [
            Problem(4, p=[30, 10, 45, 15], shift=2),
            Problem(5, p=[240, 1, 609, 30, 120], scale=1000, shift=3),
            Problem(4, p=[4, 3, 2, 2], shift=4),
        ],
        Problem(42, p=[2, 1, 3] * 14, shift=5),
        Problem(390, p=[3, 1, 4, 2, 5] * 78, shift=6),
    ),
}
EPOCHS = [3, 4], 41, 390
SHORT_EPOCHS = [3, 4], 10, 30  # for when each draw is a trip to the judge


def examine(name, function, epochs=EPOCHS):
    if name == "epoch_order":
        return examine_order(function, *epochs)
    return examine_estimator(function, *ESTIMATORS[name])
