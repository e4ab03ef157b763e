"""The mistakes that the project's checks can name."""

from fairmark.checks import Mistake

DROPS_FOR_UNUSED_COLUMNS = Mistake(
    "drops_for_unused_columns",
    "You dropped penguins for a gap in a column that the model never reads, such as `sex`.",
    "Show table.isna().sum(), and ask which of those gaps the model would notice.",
)
KEEPS_INCOMPLETE = Mistake(
    "keeps_incomplete",
    "You kept a record that lacks its species or a measurement. One gap makes every mean `nan`.",
)
OVERLAP = Mistake(
    "overlap",
    "Some row is used twice, so a held-out penguin can leak into training. Deal each out once.",
    "Draw the two parts independently in front of the class, and count the rows in both.",
)
UNSHUFFLED_SPLIT = Mistake(
    "unshuffled_split",
    "Every split must be equally likely. The file is grouped by species, so order matters.",
    "Count the species in the last 102 rows of the file.",
)
IGNORES_RNG = Mistake(
    "ignores_rng",
    "Your draws do not follow the argument `rng`. With `np.random` nobody can repeat them, and "
    "with a generator seeded inside the function they never change.",
)
LEAKS_HELD_OUT = Mistake(
    "leaks_held_out",
    "This is leakage. The held-out rows stand for penguins that arrive one at a time after the "
    "model is finished. Whatever is fitted, even a mean, must come from the training rows.",
    "Ask how the code would treat one new penguin, measured next year.",
)
TUNES_ON_HELD_OUT = Mistake(
    "tunes_on_held_out",
    "Letting the held-out rows decide `W`, a setting or when to stop is leakage. The result then "
    "suits those very rows, so their score flatters it.",
    "Score twenty equally good models on 102 rows, and keep the best.",
)
SCALES_BY_POOL = Mistake(
    "scales_by_pool",
    "Your scaling uses pool rows that were not chosen. Select the training rows first.",
    "Ask what a model 'trained on 12 rows' has seen when its scaling came from 240.",
)
HELD_OUT_UNSCALED = Mistake(
    "held_out_unscaled",
    "Your held-out rows come back as they went in. Keep the training rows' mean and deviation "
    "before you scale them: afterwards those are 0 and 1, and change nothing.",
)
POOL_ORDER = Mistake("pool_order", "Your training rows are in the pool's order, not in `chosen`'s.")
VARIANCE_FOR_DEVIATION = Mistake(
    "variance_for_deviation", "You used a variance for a deviation. Take its square root."
)
DIVISOR_N_MINUS_1 = Mistake(
    "divisor_n_minus_1", "You divide by $n - 1$, as pandas does. This course divides by $n$."
)
WRONG_AXIS = Mistake(
    "wrong_axis",
    "You reduced along the wrong axis, or over the whole array. Each row is one penguin: `axis=0` "
    "combines the penguins, and `axis=1` combines the entries of one penguin.",
)
OVERFLOW = Mistake(
    "overflow",
    "Scores far from zero break your softmax, as `np.exp` gives infinity or zero. Adding a "
    "constant to a row changes none of its probabilities, so shift each row to safety.",
    "Evaluate np.exp(1000), then show that a common factor cancels from the ratio.",
)
CORRECT_MEANS_ZERO_LOSS = Mistake(
    "correct_means_zero_loss",
    "You charge nothing when the true species comes top. Cross-entropy also charges for doubt.",
    "Plot -log p beside the 0-1 loss, and ask which has a slope to follow.",
)
LOSS_OF_PREDICTED = Mistake(
    "loss_of_predicted", "You used the largest probability. Use the true species' one."
)
WHOLE_COLUMNS = Mistake(
    "whole_columns",
    "An index such as `P[:, y]` takes a whole column for each label, so it pairs every penguin "
    "with every other penguin's species. Each row needs the one entry of its own species.",
)
WRONG_SLOPES = Mistake("wrong_slopes", "Subtract 1 from the true species' probability alone.")
TRANSPOSED = Mistake(
    "transposed", "`W` and its gradient have a row, not a column, for each species."
)
WRONG_LOG_BASE = Mistake("wrong_log_base", "The course uses the natural logarithm, `np.log`.")
FLIPPED_SIGN = Mistake(
    "flipped_sign",
    "Your result has the opposite sign. The loss is minus a logarithm, so it falls as the true "
    "species gains probability. Its gradient points the way in which it rises.",
)
MISSING_INTERCEPT = Mistake(
    "missing_intercept",
    "The last column of `W` holds the intercepts, the weights of a feature that is always 1.",
    "Without intercepts every boundary passes through the origin. Draw that on the data.",
)
MIN_MAX_SWAPPED = Mistake(
    "min_max_swapped", "The winner has the largest score, or the smallest distance."
)
NEAREST_PENGUIN = Mistake(
    "nearest_penguin", "You found the nearest penguin. Measure to the species' averages."
)
NOT_EUCLIDEAN = Mistake("not_euclidean", "Euclidean distance adds the squares of the differences.")
SPREAD_OF_ONE = Mistake(
    "spread_of_one", "That is the deviation of one penguin's mark, not of their mean."
)
FIXED_COUNT = Mistake("fixed_count", "You always divide by 102. Count the penguins that you get.")
UNPAIRED = Mistake(
    "unpaired",
    "You combined the two accuracies' own errors, which suits separate test sets. These models "
    "met the same penguins, so subtract their marks penguin by penguin.",
)
BEHIND = Mistake("flipped_sign", "The lead is the first model's accuracy minus the second's.")
BIASED_BATCH = Mistake(
    "biased_batch",
    "Your batch follows neither rule. Can it reach every row from $0$ to $n - 1$, each with the "
    "same chance, and does each place get a draw of its own?",
)
STALE_BATCH = Mistake(
    "stale_batch", "At each step call `sampler` once, and use its rows for both `X` and `y`."
)
IGNORES_SCHEDULE = Mistake("ignores_schedule", "Each step must take its own size from `schedule`.")
TUNES_ON_TRAINING = Mistake(
    "tunes_on_training",
    "You score each model on the rows that trained it, which rewards memorising them.",
)
PICKS_WORST = Mistake("min_max_swapped", "You pick the highest loss. The winner has the lowest.")
OWN_LOSS = Mistake("ignores_argument", "Measure with the `mean_loss` that you are given.")
UNEQUAL_COST = Mistake(
    "unequal_cost", "A run costs its steps times `b`. Compare runs that cost alike."
)
BEST_RUN_ONLY = Mistake(
    "best_run_only",
    "You keep only what went best, and a reader will not be so lucky. Count every run.",
    "Show how the best of k runs improves with k while the method stays the same.",
)
MEAN_ONLY = Mistake("mean_only", "A mean hides the spread: steady and erratic runs can share one.")
STATE_REUSED = Mistake(
    "state_reused",
    "A generator made afresh from the same state repeats the same run, and a shared one leaves "
    "later runs with no state to report. Give each run its own.",
)
NOT_REPRODUCIBLE = Mistake(
    "not_reproducible",
    "Each run needs a new generator, made from the state that you report for it.",
)
MISREPORTED_METHOD = Mistake(
    "misreported_method", "What you state is not what your code does, so nobody can repeat it."
)
