"""The checks that you can run yourself in assignment 6. Marking uses other inputs."""

import numpy as np
from recurring import WRONG_VARIABLE

from fairmark import Checks
from fairmark.checks import Mistake, Spy, Wrong, expect, matches

COUNTS_FROM_ZERO = Mistake(
    "counts_from_zero",
    "You ask the schedule for step 0. Steps count from $t = 1$ here, and $1/t$ has no value at 0.",
    "Write out the first two steps with their indices before any loop.",
)
FROZEN_STEP = Mistake(
    "frozen_step", "You use one step size throughout. Ask the schedule again at every step."
)
INCLUDES_START = Mistake(
    "includes_start", "Your list begins with $x_0$. It should hold only the points after each step."
)
WRONG_POINT = Mistake(
    "wrong_point", "You call `v` at $x_0$ every time. Each step needs the slope where it starts."
)
ASCENT = Mistake(
    "ascent",
    "You moved along $v_t$, the direction in which the loss rises. Descent moves against it.",
)
AVERAGES_ACROSS_RUNS = Mistake(
    "averages_across_runs",
    "You averaged different runs with one another. Iterate averaging needs only one run: it "
    "averages that run's own points over time, which is along a row.",
    "Draw the table of runs by steps, and shade a row and a column.",
)
WRONG_DIVISOR = Mistake(
    "wrong_divisor", "Each entry is an average of the points so far. Divide by how many those are."
)
MISSING_TAU = Mistake(
    "missing_tau",
    r"The temperature enters twice: inside the exponential, and as the factor that the chain "
    r"rule brings out of $w \cdot d / \tau$. One of them is missing or upside down.",
    "Differentiate f(x / tau) for a general f first.",
)
DIFFERENTIATES_RANKING = Mistake(
    "differentiates_ranking",
    "Zero is the slope of the ranking error itself, which is flat wherever it does not jump. The "
    "smoothed loss is there to give you a slope to follow.",
    "Plot the step and its smooth stand-in, and ask where each says to move.",
)
FLIPPED_SIGN = Mistake(
    "flipped_sign",
    "A minus sign has gone astray. The loss falls as the margin grows, and it is steepest where "
    "the pair is in the wrong order.",
)

check = Checks()


def steps_asked_for(descend, steps):
    """The step numbers that `descend` gives to its schedule."""
    schedule = Spy(lambda t: 0.5)
    descend(lambda x: x, 1.0, schedule, steps)
    return np.unique(np.hstack([[], *schedule.argument(0, "t")])).astype(int).tolist()


def expect_steps_from_one(descend, steps):
    asked = steps_asked_for(descend, steps)
    if not set(range(1, steps + 1)) <= set(asked):  # a step size that is never used does no harm
        slips = [COUNTS_FROM_ZERO] if 0 in asked else [FROZEN_STEP] * (len(asked) == 1)
        evidence = f"In {steps} steps you ask the schedule for t = {asked}."
        if asked == list(range(1, steps)):
            evidence += " The last step is missing: a range stops short of its end."
        raise Wrong(*slips, evidence=evidence)


def expect_one_gradient_a_step(descend, steps):
    v = Spy(np.sin)
    descend(v, 1.5, lambda t: 0.1, steps)
    if v.count != steps:
        raise Wrong(evidence=f"In {steps} steps, the number of your calls of v is {v.count}.")


def expect_every_step(found, wanted, mistakes, what):
    if matches(found, np.array(wanted)[..., -1]):
        raise Wrong(evidence="You return only the last step's value. Give one for every step.")
    expect(found, wanted, mistakes=mistakes, what=what)


def expect_one_margin(found, entry_by_entry):
    if matches(found, entry_by_entry, atol=1e-4):
        evidence = "You multiply w and d entry by entry. The margin is their dot product, a number."
        raise Wrong(evidence=evidence)


@check.exercise("descend")
def counts_from_one(student):
    """Asks the schedule for steps 1, 2 and 3, and calls v once a step."""
    expect_steps_from_one(student.descend, 3)
    expect_one_gradient_a_step(student.descend, 3)


@check.exercise("descend")
def follows_the_worked_example(student):
    """Follows the second worked example from 72, for three steps."""
    found = student.descend(lambda x: x, 72.0, lambda t: 1 / (t + 1) ** 2, 3)
    mistakes = [
        (INCLUDES_START, [72, 54, 48, 45]),
        (INCLUDES_START, [72, 54, 48]),
        (ASCENT, [90, 100, 106.25]),
        (COUNTS_FROM_ZERO, [0, 0, 0]),
        (FROZEN_STEP, [54, 40.5, 30.375]),
        (WRONG_POINT, [54, 46, 41.5]),
        (WRONG_POINT, [54, 64, 67.5]),
    ]
    expect_every_step(found, [54, 48, 45], mistakes, "your path")


@check.exercise("running_average")
def averages_two_runs(student):
    """Averages two runs of three steps."""
    found = student.running_average(np.array([[2.0, 4.0, 9.0], [6.0, 0.0, -3.0]]))
    mistakes = [
        (AVERAGES_ACROSS_RUNS, [4, 2, 3]),
        (AVERAGES_ACROSS_RUNS, [[2, 4, 9], [4, 2, 3]]),
        (AVERAGES_ACROSS_RUNS, [[2, 2, 3], [8, 2, 2]]),
        (WRONG_DIVISOR, [[2, 6, 15], [6, 6, 3]]),
        (WRONG_DIVISOR, [[2 / 3, 2, 5], [2, 2, 1]]),
        (WRONG_DIVISOR, [[1, 3, 7.5], [3, 3, 1.5]]),
        (WRONG_DIVISOR, [[np.inf, 6, 7.5], [np.inf, 6, 1.5]]),
    ]
    expect_every_step(found, [[2, 3, 5], [6, 3, 1]], mistakes, "your result")


@check.exercise("ranking_gradient")
def matches_the_worked_example(student):
    """Gives the worked example's gradient."""
    found = student.ranking_gradient(np.array([1.0, -1.0]), np.array([1.0, 2.0]), 1.0)
    mistakes = [
        (WRONG_VARIABLE, [-0.7311, 0.7311]),
        (DIFFERENTIATES_RANKING, [0, 0]),
        (FLIPPED_SIGN, [0.7311, 1.4621]),
        (FLIPPED_SIGN, [-0.2689, -0.5379]),
    ]
    expect_one_margin(found, [-0.2689, -1.7616])
    expect(found, [-0.7311, -1.4621], mistakes=mistakes, atol=1e-4, what="your gradient")


@check.exercise("ranking_gradient")
def follows_the_temperature(student):
    """Gives the gradient for a tied pair at a temperature of 0.25."""
    found = student.ranking_gradient(np.array([2.0, -1.0]), np.array([1.0, 2.0]), 0.25)
    mistakes = [(MISSING_TAU, [-0.5, -1]), (MISSING_TAU, [-0.125, -0.25])]
    expect(found, [-2, -4], mistakes=mistakes, what="your gradient")


@check.exercise("ranking_gradient", hint="The margin is one number, and `tau` divides it.")
def divides_the_margin(student):
    """Gives the gradient for the worked example's pair at a temperature of 0.5."""
    found = student.ranking_gradient(np.array([1.0, -1.0]), np.array([1.0, 2.0]), 0.5)
    slips = [[-1.4621, -2.9242], [-0.8808, -1.7616], [-0.7311, -1.4621], [-0.4404, -0.8808]]
    mistakes = [(MISSING_TAU, gradient) for gradient in slips]
    expect(found, [-1.7616, -3.5232], mistakes=mistakes, atol=1e-4, what="your gradient")
