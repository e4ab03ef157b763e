"""The mistakes that the project's checks can name."""

from fairmark.checks import Mistake

# The data

DROPS_FOR_UNUSED_COLUMNS = Mistake(
    "drops_for_unused_columns",
    "You dropped penguins for a gap in a column that the model never reads, such as `sex`. That "
    "wastes good records. Tell `dropna` which columns matter.",
    "Show table.isna().sum(), and ask which of those gaps the model would notice.",
)
KEEPS_INCOMPLETE = Mistake(
    "keeps_incomplete",
    "You kept or filled in a record that lacks its species or a measurement. One missing number "
    "turns every mean into `nan`, and an invented one is not data. Drop such a record.",
)
OVERLAP = Mistake(
    "overlap",
    "Some row is used twice. A held-out penguin that is also in the pool leaks into training, and "
    "its score flatters the model. Deal each row out once, as you would a pack of cards.",
    "Draw the two parts independently in front of the class, and count the rows in both.",
)
UNSHUFFLED_SPLIT = Mistake(
    "unshuffled_split",
    "Your split follows the order of the file, which is grouped by species. The held-out rows "
    "then do not resemble the pool. Every set of rows must be equally likely to be held out.",
    "Count the species in the last 102 rows of the file.",
)
IGNORES_RNG = Mistake(
    "ignores_rng",
    "Your draws do not follow the argument `rng`. With `np.random` nobody can repeat them, and "
    "with a generator seeded inside the function they never change. Use `rng` as it comes.",
)
LEAKS_HELD_OUT = Mistake(
    "leaks_held_out",
    "This is leakage: the held-out rows help to decide how rows are treated. They stand for "
    "penguins that you have not met, who arrive one at a time after the model is finished. "
    "Whatever is fitted, a mean and a deviation included, must come from the training rows.",
    "Ask how the code would treat one new penguin, measured next year.",
)
TUNES_ON_HELD_OUT = Mistake(
    "tunes_on_held_out",
    "Letting the held-out rows decide `W`, a setting or when to stop is leakage. The result then "
    "suits those very rows, so their score flatters it. You may watch that score, but it must "
    "decide nothing.",
    "Score twenty equally good models on 102 rows, and keep the best.",
)
SCALES_BY_POOL = Mistake(
    "scales_by_pool",
    "Your scaling uses pool rows that were not chosen. The model then learns from more penguins "
    "than you say it does. Select the training rows first.",
    "Ask what a model 'trained on 12 rows' has seen when its scaling came from 240.",
)
HELD_OUT_UNSCALED = Mistake(
    "held_out_unscaled",
    "Your held-out rows come back as they went in. A model trained in standard units needs new "
    "penguins in the same units. Keep the training rows' mean and deviation before you scale "
    "them: afterwards those are 0 and 1, and change nothing.",
)
VARIANCE_FOR_DEVIATION = Mistake(
    "variance_for_deviation",
    "You used a variance where a standard deviation belongs. A variance is in squared units, so "
    "take its square root.",
)
DIVISOR_N_MINUS_1 = Mistake(
    "divisor_n_minus_1",
    "Your deviation divides by $n - 1$, as pandas and `statistics.stdev` do. This course divides "
    "by $n$, as numpy does.",
)
WRONG_AXIS = Mistake(
    "wrong_axis",
    "You reduced along the wrong axis, or over the whole array. Each row is one penguin: `axis=0` "
    "combines the penguins, and `axis=1` combines the entries of one penguin.",
    "Print the shape after each reduction of a 5 by 3 array.",
)

# The model

OVERFLOW = Mistake(
    "overflow",
    "Scores far from zero break your softmax: `np.exp` gives infinity or zero, and the ratio is "
    "`nan`, or is wrong if you clip or pad it. Adding a constant to a row changes none of its "
    "probabilities, so shift each row to where the exponentials are safe.",
    "Evaluate np.exp(1000), then show that a common factor cancels from the ratio.",
)
CORRECT_MEANS_ZERO_LOSS = Mistake(
    "correct_means_zero_loss",
    "You charge nothing when the true species comes top. Cross-entropy also charges for doubt: it "
    "is zero only when the true species has probability 1.",
    "Plot -log p beside the 0-1 loss, and ask which has a slope to follow.",
)
LOSS_OF_PREDICTED = Mistake(
    "loss_of_predicted",
    "You used the largest probability. The loss uses the probability of the true species, or a "
    "confident error would cost nothing.",
)
WHOLE_COLUMNS = Mistake(
    "whole_columns",
    "An index such as `P[:, y]` takes a whole column for each label, so it pairs every penguin "
    "with every other penguin's species. Each row needs the one entry of its own species.",
    "Print P[:, y] for three penguins, and ask which of its nine entries were wanted.",
)
TRANSPOSED = Mistake(
    "transposed",
    "Your rows and columns have changed places, which a square matrix does not complain about. "
    "`W` and its gradient have a row for each species and a column for each feature.",
)
WRONG_LOG_BASE = Mistake("wrong_log_base", "The course uses the natural logarithm, `np.log`.")
SUM_FOR_MEAN = Mistake(
    "sum_for_mean",
    "You added over the rows without averaging, so the result grows with their number.",
)
FLIPPED_SIGN = Mistake(
    "flipped_sign",
    "Your result has the opposite sign. The loss is minus a logarithm, so it falls as the true "
    "species gains probability. Its gradient points the way in which it rises.",
    "Ask whether raising the true species' score should raise or lower the loss.",
)
MISSING_INTERCEPT = Mistake(
    "missing_intercept",
    "The last column of `W` holds the intercepts, and you left it out or put it elsewhere. Treat "
    "it as the weight of a last feature that is always 1.",
    "Without intercepts every boundary passes through the origin. Draw that on the data.",
)
MIN_MAX_SWAPPED = Mistake(
    "min_max_swapped",
    "You picked the worst species. A large score speaks for a species, and a large distance "
    "speaks against it.",
)
NEAREST_PENGUIN = Mistake(
    "nearest_penguin",
    "You found the nearest single penguin. This rule first reduces each species to its average, "
    "and measures only those three distances.",
)
NOT_EUCLIDEAN = Mistake(
    "not_euclidean",
    "You added up the sizes of the two differences. Euclidean distance is measured in a straight "
    "line, so it adds their squares.",
)
SPREAD_OF_ONE = Mistake(
    "spread_of_one",
    "That is the deviation of one penguin's result. The accuracy is an average of many results, "
    "so their number must appear.",
)
FIXED_COUNT = Mistake(
    "fixed_count",
    "You always divide by 102, the worked example's number of penguins. Count the predictions "
    "that you are given.",
)

# Training

BIASED_BATCH = Mistake(
    "biased_batch",
    "Your batch follows neither of the two rules. Check that it can reach every row from $0$ to "
    "$n - 1$, that all are equally likely, and that each place gets a draw of its own.",
)
STALE_BATCH = Mistake(
    "stale_batch",
    "Each step must train on one fresh batch from `sampler`. Call it once inside the loop, and "
    "use its row numbers for both `X` and `y`.",
)
ASCENT = Mistake(
    "ascent",
    "You moved along the gradient, the direction in which the loss rises fastest. Descent moves "
    "against it.",
)
IGNORES_SCHEDULE = Mistake(
    "ignores_schedule", "Your steps do not follow `schedule`. Each step has its own entry there."
)

# The report

BEST_RUN_ONLY = Mistake(
    "best_run_only",
    "You report only what went best. The luckiest of many runs is not what a reader will get. "
    "Fix the runs beforehand, and report all of them.",
    "Show how the best of k runs improves with k while the method stays the same.",
)
MEAN_ONLY = Mistake(
    "mean_only",
    "You report the mean in place of the runs or their spread. A steady method and an erratic "
    "one can have the same mean.",
)
STATE_REUSED = Mistake(
    "state_reused",
    "You use one random state for more than one run. A generator made afresh from the same state "
    "repeats the same run, and a shared one leaves later runs with no state to report. Give each "
    "run its own.",
    "Run the same seed thirty times, and admire the zero spread.",
)
NOT_REPRODUCIBLE = Mistake(
    "not_reproducible",
    "A rerun from a reported state does not give the loss that you report beside it. Each run "
    "needs a new generator, made from its own state and used for nothing else.",
)
MISREPORTED_METHOD = Mistake(
    "misreported_method",
    "What you state is not what your code does. A reader who follows your sampling rule, batch "
    "size and schedule must arrive at your experiment.",
)
