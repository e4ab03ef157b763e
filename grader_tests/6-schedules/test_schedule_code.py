"""The inputs and mistakes of exercises 6.2, 6.4 and 6.7. The questions carry their own keys."""

import numpy as np
from recurring import ASCENT, FROM_ZERO, FROZEN_STEP, NEVER_MOVES, WRONG_POINT, WRONG_VARIABLE
from schedule_checks import one_gradient_a_step, shrinking, slope

from fairmark.checks import Exercise, Mistake

INCLUDES_START = Mistake("includes_start", "Your list begins with $x_0$, and not with $x_1$.")
ACROSS_RUNS = Mistake(
    "averages_across_runs",
    "You averaged different runs. Average each run's own points over time, which is along a row.",
    "Draw the table of runs by steps, and shade a row and a column.",
)
WRONG_DIVISOR = Mistake("wrong_divisor", "Divide each total by the number of points in it.")
COUNT_OFF = Mistake(
    "count_off_by_one", "Your counts are out by one. The first total holds one point."
)
MISSING_TAU = Mistake(
    "missing_tau",
    "The temperature enters twice: inside the exponential, and as the factor that the chain "
    r"rule brings out of $w \cdot d / \tau$. One of them is missing or upside down.",
    "Differentiate f(x / tau) for a general f first.",
)
FLAT = Mistake(
    "differentiates_ranking",
    "Zero is the slope of the ranking error itself. The smoothed loss has a slope to follow.",
    "Plot the step and its smooth stand-in, and ask where each says to move.",
)
FLIPPED_SIGN = Mistake(
    "flipped_sign",
    "A minus sign has gone astray. The loss falls as the margin grows, and it is steepest where "
    "the pair is in the wrong order.",
)
ENTRYWISE = Mistake("entrywise_margin", "The margin is the dot product `w @ d`, and not `w * d`.")

RUN = slope, 2.5, lambda t: 0.9 / (t + 1), 5

descend = Exercise("descend", what="your path")
descend.case(
    "Follows the schedule downhill, leaving aside a slip at either end.",
    hidden=[RUN],
    forgives=[FROM_ZERO, INCLUDES_START, "stops_short", "last_point_only"],
    central=True,
)
descend.case(
    "Gives the point after each step.",
    visible=[(slope, 1.5, shrinking, 3)],
    hidden=[(slope, -2.0, lambda t: 2 / (t + 3), 4)],
)
descend.check(one_gradient_a_step, visible=[3], hidden=[5])
descend.mistake(FROM_ZERO, ("1, steps + 1", "steps"))
descend.mistake(FROZEN_STEP, ("schedule(t)", "schedule(1)"), ("schedule(t)", "schedule(steps)"))
descend.mistake(INCLUDES_START, ("[]", "[x0]"), ("return path", "return [x0, *path[:-1]]"))
descend.mistake(ASCENT, ("x - schedule", "x + schedule"))
descend.mistake(NEVER_MOVES, ("x = x - schedule", "x - schedule"))
descend.mistake(
    WRONG_POINT, ("v(x)", "v(x0)"), ("x - schedule(t) * v(x)", "x0 - schedule(t) * v(x0)")
)


@descend.mistake("Your last step is missing: a range stops short of its end.")
def stops_short(v, x0, schedule, steps):
    return [x0 := x0 - schedule(t) * v(x0) for t in range(1, steps)]


@descend.mistake("You return only the last point. Give one for every step.")
def last_point_only(v, x0, schedule, steps):
    return [x0 := x0 - schedule(t) * v(x0) for t in range(1, steps + 1)][-1]


COUNTS = "np.arange(1, paths.shape[1] + 1)"

average = Exercise("running_average")
average.case(
    "Averages each run over time, leaving aside a slip in the count.",
    hidden=[np.sqrt(np.arange(12.0)).reshape(3, 4)],
    view=lambda found: np.array(found)[:, 1:],
    what="your array, without its first column,",
    forgives=[COUNT_OFF],
)
average.case(
    "Gives every run's average after every step.",
    visible=[np.array([[2.0, 4.0, 9.0], [6.0, 1.0, -3.0]])],
    hidden=[lambda rng: [(rng.normal(size=shape),) for shape in [(2, 5), (5, 5)]]],
)
average.mistake(ACROSS_RUNS, ("axis=1", "axis=0"), ("return", "return paths.mean(axis=0) #"))
average.mistake(ACROSS_RUNS, (f"1) / {COUNTS}", "0) / np.arange(1, len(paths) + 1)[:, None]"))
for divisor in ["1", "len(paths)", "paths.shape[1]"]:
    average.mistake(WRONG_DIVISOR, (COUNTS, divisor))
average.mistake(COUNT_OFF, (COUNTS, f"({COUNTS} - 1)"), (COUNTS, f"({COUNTS} + 1)"))

WORKED = np.array([1.0, -1.0]), np.array([1.0, 2.0])
RIGHT_ORDER = np.array([0.8, 0.3]), np.array([1.0, -0.5])
WRONG_ORDER = np.array([0.2, -1.0, 0.7, 1.1]), np.array([-1.5, 0.6, 2.0, -1.0])

ranking = Exercise("ranking_gradient", what="your gradient")
ranking.case(
    "Gives the gradient at a temperature of 1, leaving aside a slip of sign.",
    hidden=[(*WRONG_ORDER, 1.0)],
    forgives=[FLIPPED_SIGN],
)
ranking.case(
    "Gives the gradient at any temperature.",
    visible=[(*WORKED, 1.0), (*WORKED, 0.5)],
    hidden=[(*RIGHT_ORDER, 0.4), (*WRONG_ORDER, 2.5)],
)
ranking.mistake(WRONG_VARIABLE, ("-d /", "-w /"))
ranking.mistake(FLAT, ("-d /", "0 * d /"))
ranking.mistake(FLIPPED_SIGN, ("-d /", "d /"), ("w @ d", "-w @ d"), ("return", "d = -d; return"))
ranking.mistake(MISSING_TAU, ("tau * ", ""), ("tau * ", "1 / tau * "), (" / tau", ""))
ranking.mistake(MISSING_TAU, ("return", "tau = 1; return"))
ranking.mistake(ENTRYWISE, ("w @ d", "w * d"))
