"""The mistakes that the checks of assignment 2 can name."""

from fairmark.checks import Mistake

MISSING_INTERCEPT = Mistake(
    "missing_intercept",
    "You fitted a line through the origin, as if a farm that spends nothing must grow nothing. "
    "Measure $x$ and $y$ from their means, and let the intercept be free.",
    "Shift all the yields up by 10, and ask what should happen to the slope.",
)
X_ON_Y = Mistake(
    "x_on_y",
    "You fitted $x$ from $y$, which makes the horizontal misses small. The loss measures misses "
    "in $y$, so it is the spread of $x$ that scales the slope.",
    "Check the units of the slope: tonnes for each pound.",
)
MIXED_DIVISORS = Mistake(
    "mixed_divisors",
    "The top and the bottom of your slope have different divisors. `np.cov` divides by $n - 1$, "
    "`np.var` and `np.mean` by $n$, and a sum by nothing; use the same divisor above and below.",
)
SWAPPED_PAIR = Mistake(
    "swapped_pair", "You returned the slope first. The pair is `(intercept, slope)`."
)
IGNORES_ARGUMENTS = Mistake(
    "ignores_arguments",
    "Your line is the same whatever the function is given. Fit the arguments `x` and `y`, and not "
    "the notebook's `spending` and `harvest` or the worked example.",
)
INTERCEPT_SIGN = Mistake(
    "intercept_sign",
    "You shifted the intercept the wrong way. Test your line: put in the mean of $x$, and see "
    "whether it predicts what it should there.",
)
SUM_FOR_MEAN = Mistake(
    "sum_for_mean",
    "You added the examples' gradients. The loss is a mean, so its gradient is a mean too. With "
    "a sum, a step size that suits a few rows diverges on many.",
    "Duplicate every row, and ask whether the step should change.",
)
FIXED_ROW_COUNT = Mistake(
    "fixed_row_count",
    "You divided by 30, the number of farms. Divide by the number of rows that the function "
    "receives, since a batch has fewer.",
)
MEAN_OVER_COLUMNS = Mistake(
    "mean_over_columns",
    "Your divisor counts the columns of `X`, which are features. The mean is over the examples, "
    "and those are its rows.",
)
MEAN_OVER_ENTRIES = Mistake(
    "mean_over_columns",
    "Your gradient is one number, because you averaged across the columns of `X`. Each weight has "
    "a slope of its own, so average over the rows only.",
)
PRODUCT_OF_MEANS = Mistake(
    "product_of_means",
    "You multiplied the mean residual by the mean row. Each residual belongs with its own row, so "
    "multiply first and average afterwards.",
    "Show two rows whose residuals are 1 and -1, and ask whether the fit is perfect.",
)
AVERAGED_TWICE = Mistake(
    "averaged_twice",
    "You divide the gradient by the number of rows, but it is their mean already.",
)
WRONG_START = Mistake(
    "wrong_start",
    "The run starts once, with every weight at zero. From then on, each update begins where the "
    "last one ended.",
)
FLIPPED_RESIDUAL = Mistake(
    "flipped_residual",
    "Your gradient has the opposite sign. The residual is the prediction minus the target; the "
    "minus sign of descent belongs to the update.",
)
DROPPED_HALF = Mistake(
    "dropped_half",
    "That is the gradient of the mean squared error. The loss is half of that, and the half "
    "cancels the 2.",
)
DROPPED_FACTOR_TWO = Mistake(
    "dropped_factor_two",
    "Your gradient is half as long as it should be. Differentiating the square brings down a 2, "
    "which cancels the $1/2$ in the loss.",
)
ASCENT = Mistake("ascent", "Your updates add the gradient, so they climb. Subtract it.")
WRONG_POINT = Mistake(
    "wrong_point",
    "You keep using the gradient at the start. The slope changes as the point moves, so each "
    "step needs the gradient at the current point.",
)
OFF_BY_ONE_STEP = Mistake(
    "off_by_one_step",
    "You took one step too few or too many. The start is step 0, and each pass of the loop "
    "makes one update.",
)
IGNORES_GRADIENT = Mistake(
    "ignores_gradient",
    "You never call the argument `gradient`, so your loop could not train any other model.",
)
STANDARDISED_UNITS = Mistake(
    "standardised_units",
    "Your slope is still the change for each standard deviation of $x$. Substitute for $u$ in "
    "the line, and see what multiplies $x$.",
    "Write the units beside each coefficient, before and after standardising.",
)
SHIFTED_IN_STANDARDISED_UNITS = Mistake(
    "standardised_units",
    "You shift the intercept with the slope in $u$, the change for each standard deviation. The "
    "mean is in the units of $x$, so it needs the slope in $x$.",
)
SCALED_WRONG_WAY = Mistake(
    "scaled_wrong_way",
    "You multiplied the slope by the standard deviation. If a standard deviation is many "
    "pounds, one pound changes the prediction by less than one standard deviation does.",
)
INTERCEPT_NOT_SHIFTED = Mistake(
    "intercept_not_shifted",
    "Your intercept is the prediction at the mean of $x$, which is zero only after centring or "
    "standardising. In the original units, it is the prediction at $x = 0$.",
)
DROPPED_LAST_BATCH = Mistake(
    "dropped_last_batch",
    "When $b$ does not divide the number of rows, you skip those left over. They make a shorter "
    "last batch, with an update of its own.",
    "Cut 30 rows into batches of 8 on the board, with n // b and with range(0, n, b).",
)
EPOCH_IS_UPDATE = Mistake(
    "epoch_is_update",
    "You make one update in each epoch. An epoch is a pass through all the rows, and the point "
    "moves after every batch in it.",
    "Deal thirty cards into batches, and count moves and cards separately.",
)
NO_FRESH_SHUFFLE = Mistake(
    "no_fresh_shuffle",
    "Every epoch visits the rows in the same order, so the same rows always have the last word. "
    "Draw a new order from `rng` at the start of each epoch.",
)
FIXED_BATCHES = Mistake(
    "fixed_batches",
    "The same rows share a batch in every epoch. Shuffle the rows before you cut them into "
    "batches, and not the batches afterwards.",
)
FOREIGN_RNG = Mistake(
    "foreign_rng",
    "Your orders do not come from the argument `rng`, so the caller's seed does not decide the "
    "run. Use the methods of `rng`, and not `np.random` or a generator of your own.",
)
REPEATED_EXAMPLES = Mistake(
    "repeated_examples",
    "Within an epoch you use some rows twice and miss others. Shuffle once for the epoch, and "
    "cut that one order into batches.",
)
UNPAIRED_ROWS = Mistake(
    "unpaired_rows",
    "Your batches give rows of `X` the targets of other rows. Pick from `X` and `y` with the "
    "same row numbers.",
)
