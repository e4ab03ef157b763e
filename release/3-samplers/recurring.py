"""The mistakes that come back in several assignments, for visible and hidden checks alike."""

from fairmark.checks import Mistake

SAMPLED_LOSS_FOR_RISK = Mistake(
    "sampled_loss_for_risk",
    "You took the loss on the examples that happened to be drawn for the objective itself. That "
    "loss changes with every draw. The objective is its expectation over all the examples that "
    "could have been drawn, and depends on $w$ alone.",
    "Hold w fixed, draw five samples in front of the class, and write their five losses beside "
    "the one risk.",
)
EACH_V_IS_THE_GRADIENT = Mistake(
    "each_v_is_the_gradient",
    "You treated $v_t$ as the exact gradient of the objective. It is computed from a random "
    "draw, so it is random even when $w^{(t)}$ is fixed, and it may point uphill. Only its "
    "expectation is the gradient.",
    "Tabulate v_t for a two-outcome example at one point: neither value is the gradient, and "
    "their weighted mean is.",
)
WRONG_VARIABLE = Mistake(
    "wrong_variable",
    "You differentiated with respect to the example. Once drawn, the example is a constant that "
    "training cannot change. Differentiate with respect to $w$, the thing that the step moves.",
    "Before any derivative, have students name the function, the variable and the point aloud.",
)
ASCENT = Mistake(
    "ascent",
    "You moved along the gradient, the direction in which the loss rises fastest. Descent moves "
    "against it.",
    "Sketch a parabola, mark the slope on each side, and ask which way is down.",
)
NEVER_MOVES = Mistake(
    "never_moves",
    "You end where you started. Assign each update to your point, and return the last point.",
    "Run a loop whose body is `w - eta * v`, and print w before and after.",
)
WRONG_POINT = Mistake(
    "wrong_point",
    "You evaluated the gradient somewhere other than the current point. Each step needs the "
    "slope where that step starts, measured before anything moves.",
    "Trace one step in a table with the columns function, variable, point and result.",
)
IGNORES_GRADIENT = Mistake(
    "ignores_gradient",
    "Your code never calls the function that it is given as `gradient`, so it works for one "
    "loss only.",
)
FLIPPED_RESIDUAL = Mistake(
    "flipped_residual",
    "Your gradient has the opposite sign. The gradient itself points uphill; the minus sign "
    "belongs to the update.",
    r"Differentiate the loss written both ways round, with $w \cdot x - y$ and $y - w \cdot x$.",
)
DROPPED_HALF = Mistake(
    "dropped_half",
    "Your gradient is twice too long. The 2 from differentiating the square cancels the $1/2$ in "
    "the loss.",
)
KEPT_HALF = Mistake(
    "kept_half", "Your gradient is half as long as it should be. What cancels $1/2$?"
)
SUM_FOR_MEAN = Mistake(
    "sum_for_mean",
    "You add up the terms, but their mean is wanted. Divide by how many there are.",
    "Duplicate every example, and ask whether the result should change.",
)
AVERAGED_TWICE = Mistake(
    "averaged_twice", "You divide a gradient by the number of examples, but it is a mean already."
)
FROZEN_STEP = Mistake("frozen_step", "You use one step size throughout. Each step has its own.")
FROM_ZERO = Mistake(
    "counts_from_zero",
    "Your count of steps is out. The first step is $t = 1$.",
    "Write out the first two steps with their indices before any loop.",
)
INDEX_RANGE = Mistake(
    "index_range",
    r"Your indices do not cover exactly $0, \dots, n-1$. numpy's ranges leave out the upper end.",
    "Print the set of values in a thousand draws of rng.integers(0, 3).",
)
COST = Mistake("cost", "You evaluate more gradients than you need, and they are the costly part.")
MUTATES_INPUT = Mistake(
    "mutates_input", "You change the caller's own array, as `+=` does. Work on a new array."
)
