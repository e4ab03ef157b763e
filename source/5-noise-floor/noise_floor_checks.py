"""The checks that you can run yourself in assignment 5. Marking uses other inputs."""

import numpy as np

from fairmark import Checks
from fairmark.checks import Mistake, Wrong, as_array, expect, matches, shown

SQUARED_THE_MEAN = Mistake(
    "squared_the_mean",
    "You follow the square of the mean, which is what exact descent does. The noise adds to the "
    "mean square at every step, so a target below the floor is never reached.",
    "Average the squares of -1 and 1, and then square their average.",
)
ETA_FOR_ETA_SQUARED = Mistake(
    "eta_for_eta_squared",
    r"Your noise term is too large. The step multiplies the noise by $\eta$, and a constant factor "
    "multiplies a variance by its square.",
    "Expand the square of (1 - eta) x - eta xi term by term.",
)
DEVIATION_FOR_VARIANCE = Mistake(
    "deviation_for_variance",
    "You used `s` for the variance of the noise. It is the standard deviation.",
)
FACTOR_NOT_SQUARED = Mistake(
    "factor_not_squared",
    r"A step multiplies $x$ by $1 - \eta$, so it multiplies a mean square by the square of that.",
)
START_NOT_SQUARED = Mistake(
    "start_not_squared",
    "You start the mean square at $x_0$. That is the point itself, and $m_0$ is its square.",
)
FLOOR_FROM_THE_START = Mistake(
    "floor_from_the_start",
    "You add the whole floor to the noiseless run. It is the gap to the floor that shrinks. Test "
    "your formula at $t = 0$.",
)
LOSS_FOR_MEAN_SQUARE = Mistake(
    "loss_for_mean_square",
    "You compare the mean loss with the target. The target is for the mean square $m_t$, which is "
    "twice as large.",
)
END_LEFT_OUT = Mistake(
    "end_left_out",
    "You leave out an end. Both 0 and the horizon itself are possible answers, and a mean square "
    "that equals the target meets it.",
)
OFF_BY_ONE = Mistake(
    "off_by_one",
    "Your count of steps is out by one. $x_0$ is the point before any step, and the first step "
    r"uses the noise $\xi_0$ to reach $x_1$. Trace the smallest case by hand.",
)
MEAN_RUN_FOR_RUNS = Mistake(
    "mean_run_for_runs",
    "Your two summaries are the same. Averaging the points first lets errors of opposite sign "
    "cancel. Taking each run's loss first does not.",
    "Mark two runs and their midpoint on the parabola.",
)
SWAPPED_ENTRIES = Mistake(
    "swapped_entries",
    "Your summaries are the wrong way round. For the loss of the mean, average the points first.",
)
DROPPED_HALF = Mistake("dropped_half", "You left out a half. The loss is half the square.")
WRONG_AXIS = Mistake(
    "wrong_axis",
    "You average over time. Average over the runs alone, so that one number is left for each step.",
)
ITERATES_INDEPENDENT = Mistake(
    "iterates_independent",
    "In your matrix each point depends on its own step's noise alone. It also carries what is "
    "left of the point before, and so of all the earlier noise.",
    "Plot each point of a run against the next.",
)
FUTURE_NOISE_MATTERS = Mistake(
    "future_noise_matters",
    "Your matrix has entries above the diagonal, so a point depends on noise that has not been "
    "drawn yet. Rows are points and columns are noises.",
    "Write out x_1, x_2 and x_3, and ask which noises each contains.",
)
NOISE_SIGN = Mistake(
    "noise_sign",
    "Every sign is reversed. The noise is part of $v_t$, and the step moves against $v_t$.",
)
NO_STEP_SIZE = Mistake("no_step_size", "The step size scales each noise as it enters the run.")
NOISE_NEVER_FADES = Mistake(
    "noise_never_fades",
    "In your matrix old noise keeps its full weight. Every later step shrinks the point, and the "
    "old noise with it.",
)

check = Checks()


def expect_steps(steps_to_reach, cases, wanted, mistakes):
    """Different slips can give the same count, so one is named only if it explains every case."""
    found = [steps_to_reach(*case) for case in cases]
    for case, count, right in zip(cases, found, wanted, strict=True):
        if not matches(count, right):
            made = [m for m, counts in mistakes if all(map(matches, found, counts))]
            evidence = f"steps_to_reach{case} is {shown(count)}, which is not right."
            raise Wrong(*made, evidence=evidence)


def expect_pair(found, wanted, over_time, over_all):
    """The last two are what averaging along the other axis, or along both, gives."""
    wanted = np.array(wanted)
    mistakes = [
        (MEAN_RUN_FOR_RUNS, wanted[[0, 0]]),
        (MEAN_RUN_FOR_RUNS, wanted[[1, 1]]),
        (SWAPPED_ENTRIES, wanted[::-1]),
        *((DROPPED_HALF, wanted * np.c_[factors]) for factors in ([2, 2], [1, 2], [2, 1])),
        (WRONG_AXIS, over_time),
        (WRONG_AXIS, over_all),
    ]
    expect(found, wanted, mistakes=mistakes, what="your pair")


def expect_matrix(found, wanted, eta):
    array, what = as_array(found), f"noise_matrix({eta}, {len(wanted)})"
    if array is not None and array.shape == wanted.shape and (abs(np.triu(array, 1)) > 1e-8).any():
        raise Wrong(FUTURE_NOISE_MATTERS, evidence=f"{what} is {shown(array)}.")
    mistakes = [
        (ITERATES_INDEPENDENT, np.diag(wanted.diagonal())),
        (NOISE_SIGN, -wanted),
        (NO_STEP_SIZE, wanted / eta),
        *[(slip, -wanted / eta) for slip in (NO_STEP_SIZE, NOISE_SIGN)],
        (NOISE_NEVER_FADES, wanted[0, 0] * np.tri(len(wanted))),
        (NOISE_NEVER_FADES, wanted[:, 0] * np.tri(len(wanted))),
        (OFF_BY_ONE, wanted * (1 - eta)),
        (OFF_BY_ONE, np.tril(wanted, -1)),
        (OFF_BY_ONE, np.vstack([0 * wanted[0], wanted[:-1]])),
    ]
    expect(found, wanted, mistakes=mistakes, what=what)


@check.exercise("steps_to_reach", hint="The first case is the worked example, which takes 150.")
def counts_the_steps(student):
    """Counts the steps in the worked example, and in two runs with more noise."""
    cases = [(2, 0.0198, 1, 0.02, 500), (10, 0.1, 2, 0.25, 500), (1.5, 0.1, 4, 1.2, 500)]
    mistakes = [
        (SQUARED_THE_MEAN, [133, 29, 3]),
        (ETA_FOR_ETA_SQUARED, [None, None, None]),
        (DEVIATION_FOR_VARIANCE, [150, 32, 4]),
        (FACTOR_NOT_SQUARED, [495, None, None]),
        (FACTOR_NOT_SQUARED, [300, 75, 13]),
        (START_NOT_SQUARED, [133, 27, 3]),
        (FLOOR_FROM_THE_START, [150, 38, 9]),
        (LOSS_FOR_MEAN_SQUARE, [123, 28, 0]),
        (OFF_BY_ONE, [149, 37, 6]),
        (OFF_BY_ONE, [151, 39, 8]),
    ]
    expect_steps(student.steps_to_reach, cases, [150, 38, 7], mistakes)


@check.exercise("steps_to_reach", hint="0 and the horizon are possible answers. No later step is.")
def handles_the_ends(student):
    """Gives 0 for a target that is met at the start, and None for one that is out of reach."""
    # The second has no noise and a whole step, so that no slip in the recurrence can miss it.
    cases = [(2, 0.1, 1, 5, 10), (2, 1.0, 0, 1, 1), (2, 0.1, 1, 3, 1), (2, 0.1, 1, 0.04, 500)]
    mistakes = [(END_LEFT_OUT, [0, None, None, None]), (END_LEFT_OUT, [1, 1, None, None])]
    expect_steps(student.steps_to_reach, cases, [0, 1, None, None], mistakes)


@check.exercise("steps_to_reach", hint="A run that starts below the floor climbs up to it.")
def meets_a_low_target_at_the_start(student):
    """Gives 0 when the start meets a target that is below the floor."""
    expect_steps(student.steps_to_reach, [(0, 0.1, 1, 0.01, 10)], [0], [])


@check.exercise("steps_to_reach")
def copes_with_a_whole_step(student):
    """Copes with eta = 1, and with a start that is exactly on the target."""
    cases = [(2, 1.0, 1, 1.5, 10), (1, 1.0, 0, 1, 10)]
    expect_steps(student.steps_to_reach, cases, [1, 0], [(END_LEFT_OUT, [1, 1])])


@check.exercise("two_losses")
def summarises_two_runs(student):
    """Summarises the runs (2, 1, -1) and (2, -1, 3)."""
    found = student.two_losses(np.array([[2.0, 1.0, -1.0], [2.0, -1.0, 3.0]]))
    wanted, over_time = [[2, 0, 0.5], [2, 0.5, 2.5]], [[2 / 9, 8 / 9], [1, 7 / 3]]
    expect_pair(found, wanted, over_time, over_all=[0.5, 5 / 3])


@check.exercise("noise_matrix")
def matches_the_worked_matrix(student):
    """Gives the worked example's matrix."""
    worked = np.array([[-0.1, 0, 0], [-0.09, -0.1, 0], [-0.081, -0.09, -0.1]])
    expect_matrix(student.noise_matrix(0.1, 3), worked, 0.1)


@check.exercise("noise_matrix", hint="A negative power of zero is infinite, even times zero.")
def forgets_at_once(student):
    """With eta = 1, makes each point minus the latest noise."""
    expect(student.noise_matrix(1.0, 2), [[-1, 0], [0, -1]], what="your matrix")
