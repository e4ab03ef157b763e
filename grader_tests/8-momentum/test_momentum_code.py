"""The inputs and mistakes of exercises 8.3, 8.5 and 8.7. The questions carry their own keys."""

import functools

import numpy as np
from momentum_checks import one_gradient_a_step, own_peak, slope
from momentum_race import METHODS, excess_risks
from recurring import ASCENT, FROM_ZERO, FROZEN_STEP, NEVER_MOVES, WRONG_POINT

from fairmark.checks import Exercise, Mistake, Wrong

BUFFER_RESET = Mistake(
    "buffer_reset",
    "Your steps forget the earlier gradients. Start each running sum once, before the loop.",
    "Trace three steps on a steady slope, with a column for the buffer.",
)
OLD_BUFFER = Mistake("old_buffer", "You move before you add the new gradient to the buffer.")
FULL_BUFFER = Mistake("buffer_starts_full", "Your buffer does not start at zero.")
SCALED = Mistake("buffer_scaled", r"Only Adam's averages multiply the new term by $1 - \beta$.")
STEP_INSIDE = Mistake(
    "step_inside_buffer",
    "Your buffer holds old moves, each with its old step size. Here it holds gradients, and the "
    "present step size multiplies them all.",
)
RETURNS_MORE = Mistake("returns_more", "You return more than the last point.")
FIXED_BETAS = Mistake("ignores_arguments", "Use the `beta1` and `beta2` that you are given.")
UNSCALED = Mistake(
    "sum_for_average", r"Each of Adam's averages scales its new term by $1 - \beta$."
)
NO_CORRECTION = Mistake(
    "no_correction",
    r"A bias correction is missing or wrong. Divide each average by its own $1 - \beta^t$.",
    "Work out the first step by hand, with and without the correction.",
)
CORRECTION_KEPT = Mistake("correction_kept", "You carry the corrected averages into the next step.")
NO_ROOT = Mistake("no_square_root", "You divide by the mean square. Divide by its square root.")
SQUARED_AVERAGE = Mistake(
    "squared_the_average",
    "You square the average $m_t$. Average the squares of the gradients themselves.",
    "Average the squares of -1 and 1, and then square their average.",
)
ONE_DIVISOR = Mistake("one_divisor", "Your coordinates share a divisor. Square entry by entry.")
NO_EPSILON = Mistake("no_epsilon", "A gradient of zero makes you divide by zero. Add $10^{-8}$.")
NO_WARMUP = Mistake("no_warmup", "Your first steps do not climb from zero to the peak.")
COSINE_CLOCK = Mistake("cosine_clock", "The half wave must start at $t = W$, and end at $t = T$.")
COSINE_RANGE = Mistake("cosine_range", "Shift and scale the cosine to run from the peak to 0.")
TOO_HIGH = Mistake("peak_too_high", "This peak is too high, so the runs are noisy or unstable.")
TOO_LOW = Mistake("peak_too_low", "This peak is too low to cover the valley within the budget.")

SHOWN = slope, np.array([1.0, -2.0]), [0.1, 0.2, 0.05]
RUN = slope, np.array([2.0, -0.7, 1.2]), [0.15, 0.3, 0.2, 0.05, 0.1]

heavy = Exercise("momentum", what="your last point")
heavy.case(
    "Steps against a buffer of past gradients, leaving aside a slip of start, order or scale.",
    hidden=[(*RUN, 0.7)],
    forgives=[OLD_BUFFER, FULL_BUFFER, SCALED, STEP_INSIDE, FROZEN_STEP, RETURNS_MORE],
    central=True,
)
heavy.case("Reaches the right point.", visible=[(*SHOWN, 0.9)], hidden=[(*RUN, 0.4), (*RUN, 0.0)])
heavy.check(one_gradient_a_step, visible=[("momentum", 3, 0.9)], hidden=[("momentum", 4, 0.5)])
heavy.mistake(BUFFER_RESET, ("beta * m + ", ""))
heavy.mistake(
    OLD_BUFFER, ("m = beta * m + v(w)", "old, m = m, beta * m + v(w); w = w + eta * (m - old)")
)
heavy.mistake(FULL_BUFFER, ("w0, 0", "w0, v(w0)"), ("w0, 0", "w0, w0"), ("w0, 0", "w0, 1"))
heavy.mistake(SCALED, ("+ v(w)", "+ (1 - beta) * v(w)"))
heavy.mistake(STEP_INSIDE, ("v(w)\n        w = w - eta * m", "eta * v(w)\n        w = w - m"))
heavy.mistake(FROZEN_STEP, ("- eta *", "- etas[0] *"))
heavy.mistake(ASCENT, ("w - eta", "w + eta"))
heavy.mistake(NEVER_MOVES, ("w = w - eta", "w - eta"))
heavy.mistake(WRONG_POINT, ("v(w)", "v(1 * w0)"))
heavy.mistake(RETURNS_MORE, ("return w", "return w, m"))


@heavy.mistake(RETURNS_MORE)
def returns_path(v, w0, etas, beta):
    m = 0
    return [w0 := w0 - eta * (m := beta * m + v(w0)) for eta in etas]


SLIPS = [NO_CORRECTION, FROM_ZERO, FIXED_BETAS, UNSCALED]
# The run stands still until the corrections have faded, so that no slip in them shows.
LATE = slope, RUN[1], [0.0] * 30 + RUN[2], 0.5, 0.6
AT_REST = slope, np.array([0.0, 1.5]), [0.2, 0.1], 0.8, 0.9
FINITE = {"view": np.isfinite, "what": "your point's np.isfinite", "forgives": [FROM_ZERO]}

# rtol allows any usual place for the 1e-8.
adam = Exercise("adam", what="your last point", rtol=1e-4)
adam.case(
    "Divides the mean gradient by the root of the mean square, leaving aside a slip of correction.",
    hidden=[LATE],
    forgives=SLIPS,
    weight=2,
    central=True,
)
adam.case(
    "Corrects both averages, and reaches the right point.",
    visible=[(*SHOWN, 0.5, 0.8), (*SHOWN, 0.9, 0.999)],
    hidden=[(*RUN, 0.8, 0.95)],
    weight=3,
)
adam.case("Copes with a gradient of zero.", visible=[AT_REST], hidden=[AT_REST], **FINITE)
adam.check(one_gradient_a_step, visible=[("adam", 3, 0.9, 0.99)], hidden=[("adam", 4, 0.5, 0.9)])
FIRST, SECOND = " / (1 - beta1**t)", " / (1 - beta2**t)"
adam.mistake(NO_CORRECTION, (FIRST, ""), (SECOND, ""), (f"{FIRST}, q{SECOND}", ", q"), ("**t", ""))
adam.mistake(NO_CORRECTION, ("beta2**t", "beta1**t"), ("(q_hat)", "(q) / (1 - beta2**t)"))
adam.mistake(CORRECTION_KEPT, ("m_hat, q_hat =", "m, q = m_hat, q_hat ="))
adam.mistake(FROM_ZERO, ("etas, 1", "etas"), ("etas, 1", "etas, 2"))
adam.mistake(FIXED_BETAS, ("w, m, q = w0,", "beta1, beta2, w, m, q = 0.9, 0.999, w0,"))
adam.mistake(UNSCALED, ("(1 - beta1) * g", "g"), ("(1 - beta2) * g", "g"))
adam.mistake(NO_ROOT, ("np.sqrt(q_hat)", "q_hat"))
adam.mistake(SQUARED_AVERAGE, ("g**2", "m**2"), ("np.sqrt(q_hat)", "abs(m_hat)"))
adam.mistake(ONE_DIVISOR, ("g**2", "(g @ g)"))
adam.mistake(BUFFER_RESET, ("g = v(w)", "g, m, q = v(w), 0, 0"))
adam.mistake(NO_EPSILON, (" + 1e-8", ""))
adam.mistake(ASCENT, ("w - eta", "w + eta"))
adam.mistake(NEVER_MOVES, ("w = w - eta", "w - eta"))

schedule = Exercise("warm_cosine", what="your list")
schedule.case(
    "Climbs and then follows a cosine, leaving aside a slip of count or scale.",
    hidden=[(1.0, 100, 400)],
    view=lambda etas: np.array(etas)[10:395:55],
    what="your list, at every 55th step,",
    atol=0.03,
    forgives=[COSINE_CLOCK, COSINE_RANGE],
    central=True,
)
schedule.case(
    "Gives every step size.", visible=[(1.0, 2, 6), (0.2, 3, 8)], hidden=[(2.5, 5, 17), (4, 1, 2)]
)
schedule.mistake(NO_WARMUP, ("peak * t / warmup", "peak"), ("climb = ", "warmup = 0; climb = "))
schedule.mistake(
    COSINE_CLOCK, ("(total - warmup)", "total"), ("(t - warmup) / (total - warmup)", "t / total")
)
schedule.mistake(
    COSINE_RANGE, (")) / 2", "))"), ("(1 + np.cos(np.pi * share)) / 2", "np.cos(np.pi * share)")
)
schedule.mistake(COSINE_RANGE, ("(1 + np.cos(np.pi * share)) / 2", "np.cos(np.pi * share / 2)"))
schedule.mistake(FROM_ZERO, ("range(1, w", "range(w"))


@schedule.mistake(FROM_ZERO)
def from_zero(peak, warmup, total):
    t = np.arange(total)
    wave = (1 + np.cos(np.pi * (t - warmup) / (total - warmup))) / 2
    return peak * np.where(t <= warmup, t / warmup, wave)


MARKING_SEED = 8_675  # not one that the notebook uses
peaks = Exercise("peaks")


def score(functions, method, peak, rho, spread):
    return np.median(excess_risks(functions, method, peak, rho, spread, MARKING_SEED))


@functools.cache
def best(functions, method, rho):
    """The lowest score and its peak, for a spread of 1. Another spread moves only the peak."""
    return min((score(functions, method, p, rho, 1), p) for p in np.geomspace(0.0625, 4, 19))


def is_tuned(student, method, solution, parameters):
    functions = solution.momentum, solution.adam, solution.warm_cosine
    peak, rho, spread = own_peak(student, method), parameters.my_rho, parameters.my_spread
    lowest, best_peak = best(functions, method, rho)
    found = score(functions, method, peak, rho, spread)
    if found > 3 * lowest:
        is_high = peak * spread ** (1 if method == "adam" else 2) > best_peak
        outcome = "Your runs diverge" if found > 100 else f"Your score is {found:.2g}"
        raise Wrong(
            TOO_HIGH if is_high else TOO_LOW, evidence=f"{outcome}. The best score is {lowest:.2g}."
        )


peaks.check(own_peak, visible=METHODS, hidden=[])
for name in METHODS:
    peaks.check(
        is_tuned, hidden=[name], title=f"Tunes {name} to within three times its best score."
    )
