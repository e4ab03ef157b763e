"""The checks that you can run yourself in the project. Marking uses other inputs."""

import contextlib
from pathlib import Path

import numpy as np
import pandas as pd
import penguin_leak_audits as leaks
import penguin_mistakes as slips
import penguin_row_audits as rows
from penguin_data import FEATURES
from penguin_model_audits import expect_probabilities_at_extremes, expect_weight_gradient
from penguin_run_audits import Rehearsal, Report, expect_blind_report, practice_run
from recurring import WRONG_VARIABLE

from fairmark import Checks
from fairmark.checks import Wrong, expect, kind_of

check = Checks()


def expect_records(found, table, kept):
    """`kept` lists the positions in `table` of the rows that should remain."""
    needed = ["species", *FEATURES]
    if not isinstance(found, pd.DataFrame):
        raise Wrong(evidence=f"You return {kind_of(found)}, but it should be a DataFrame.")
    if not set(needed) <= set(found.columns):
        raise Wrong(evidence=f"Keep the columns {', '.join(needed)}.")
    if len(found) != len(kept):
        made = [slips.KEEPS_INCOMPLETE] * (len(found) > len(kept))
        made += [slips.DROPS_FOR_UNUSED_COLUMNS] * (0 < len(found) < len(kept))
        raise Wrong(*made, evidence=f"You keep {len(found)} of {len(table)} rows.")
    expect(found[needed], table[needed].iloc[kept], what="your table")


@check.exercise("clean")
def keeps_usable_rows(student):
    """Keeps the rows that have a species and both measurements, in three small tables."""
    table = pd.DataFrame(
        {
            "species": ["Adelie", "Gentoo", "Gentoo", None, "Adelie"],
            "island": ["Dream", "Biscoe", "Biscoe", "Dream", "Dream"],
            "bill_length_mm": [39.0, None, 47.5, 50.0, 37.0],
            "bill_depth_mm": [18.0, None, 15.0, 19.0, 17.5],
            "flipper_length_mm": [190.0, None, 215.0, 197.0, 186.0],
            "body_mass_g": [None, None, 5100.0, 3800.0, 3400.0],
            "sex": ["male", None, None, "female", "female"],
            "year": [2007, 2008, 2008, 2009, 2009],
        }
    )
    expect_records(student.clean(table.copy()), table, kept=[0, 2, 4])
    for row, column in zip((0, 2), FEATURES, strict=True):
        gapped = table.assign(**{column: table[column].drop(row)})
        expect_records(student.clean(gapped.copy()), gapped, kept=[2 - row, 4])


@check.exercise("split")
def deals_each_row_once(student):
    """Puts each of 30 rows in exactly one part."""
    rows.expect_partition(student.split, 30, 20, state=1)


@check.exercise("split")
def deals_at_random(student):
    """Lets rng decide which rows are held out."""
    rows.expect_random_split(student.split)


def small_pool():
    pool = np.array([[36.0, 180.0], [50.0, 230.0], [44.0, 200.0], [47.0, 195.0]])
    return pool, np.array([2, 0]), np.array([[46.0, 185.0], [40.0, 210.0], [38.0, 190.0]])


@check.exercise("standardise")
def leaks_nothing(student):
    """Learns nothing from the held-out rows."""
    records = pd.read_csv(Path(__file__).with_name("penguins.csv"))[FEATURES].dropna()
    rows.expect_no_leak(student.standardise, *small_pool(), records)


@check.exercise("standardise")
def learns_from_the_chosen_rows(student):
    """Learns nothing from the pool rows that were not chosen."""
    rows.expect_only_chosen_rows(student.standardise, *small_pool())


@check.exercise("standardise")
def scales_a_small_pool(student):
    """Scales two training rows and three held-out rows."""
    train, held = rows.scaled(student.standardise, *small_pool())
    rows.expect_both_parts_in_order(train, held, *small_pool())
    unit = np.array([[1, 1], [-1, -1]])
    mistakes = {
        slips.VARIANCE_FOR_DEVIATION: unit / [4, 10],
        slips.DIVISOR_N_MINUS_1: unit / np.sqrt(2),
        slips.WRONG_AXIS: np.array([[-71, 85], [-79, 65]]) / np.sqrt(5683),
    }
    expect(train, unit, mistakes=mistakes, what="your training array")
    expect(held, [[1.5, -0.5], [0, 2], [-0.5, 0]], atol=1e-6, what="your held-out array")


@check.exercise("softmax")
def turns_rows_into_probabilities(student):
    """Turns each of two rows of scores into probabilities."""
    weights = np.array([[1, 1, 2], [1, 3, 4]])
    mistakes = [
        (slips.WRONG_AXIS, [[1 / 2, 1 / 4, 1 / 3], [1 / 2, 3 / 4, 2 / 3]]),
        (slips.WRONG_AXIS, weights / 12),
    ]
    wanted = [[0.25, 0.25, 0.5], [0.125, 0.375, 0.5]]
    try:
        found = student.softmax(np.log(weights))
    except ValueError:
        student.softmax(np.eye(3))  # a square array hides a missing keepdims
        evidence = "Your softmax runs on three rows, but not on two. Look up keepdims."
        raise Wrong(slips.WRONG_AXIS, evidence=evidence) from None
    expect(found, wanted, mistakes=mistakes, what="your softmax")


@check.exercise("softmax")
def survives_extreme_scores(student):
    """Survives scores near 900 and -900."""
    scores = [[900, 900, 0], [-900, -900, -900], [900, 600, -1500], [0, 0, 900]]
    wanted = [[0.5, 0.5, 0], [1 / 3] * 3, [1, 0, 0], [0, 0, 1]]
    expect_probabilities_at_extremes(student.softmax, scores, wanted)


@check.exercise("cross_entropy")
def averages_two_losses(student):
    """Averages the worked example's losses for an Adélie and a Chinstrap."""
    found = student.cross_entropy(np.array([[0.7383, 0.2444, 0.01737]] * 2), np.array([0, 1]))
    mistakes = [
        (slips.SUM_FOR_MEAN, 1.7124),
        (slips.FLIPPED_SIGN, -0.8562),
        (slips.LOSS_OF_PREDICTED, 0.3034),
        (slips.CORRECT_MEANS_ZERO_LOSS, 0.7045),
        (slips.CORRECT_MEANS_ZERO_LOSS, 0.5),
        (slips.WRONG_AXIS, 0.2854),
        (slips.WRONG_LOG_BASE, 1.2352),
        (slips.WRONG_LOG_BASE, 0.3718),
    ]
    expect(found, 0.8562, mistakes=mistakes, atol=2e-4, what="your loss")


@check.exercise("cross_entropy")
def pairs_each_row_with_its_species(student):
    """Averages the losses of two penguins with different probabilities."""
    P = np.array([[0.5, 0.25, 0.25], [0.125, 0.375, 0.5]])
    found, mistakes = student.cross_entropy(P, np.array([0, 2])), {slips.WHOLE_COLUMNS: 1.2130}
    expect(found, 0.6931, mistakes=mistakes, atol=2e-4, what="your loss")


@check.exercise("batch_gradient")
def matches_the_worked_gradient(student):
    """Gives the worked example's gradient, for a batch that holds its penguin twice."""
    found = student.batch_gradient(np.zeros((3, 3)), np.array([[-1.0, 2.0]] * 2), np.array([0, 0]))
    wanted = np.array([[2, -4, -2], [-1, 2, 1], [-1, 2, 1]]) / 3
    mistakes = [
        (slips.FLIPPED_SIGN, -wanted),
        (slips.SUM_FOR_MEAN, 2 * wanted),
        (slips.TRANSPOSED, wanted.T),
        (slips.MISSING_INTERCEPT, wanted[:, :2]),
        (slips.MISSING_INTERCEPT, wanted * [1, 1, 0]),
        (slips.MISSING_INTERCEPT, np.roll(wanted, 1, axis=1)),
        *[(WRONG_VARIABLE, np.zeros(shape)) for shape in (2, 3, (2, 2), (2, 3))],
    ]
    expect_weight_gradient(found, wanted, mistakes)


@check.exercise("batch_gradient")
def works_away_from_zero(student):
    """Gives the gradient for two different penguins, away from zero."""
    W = np.log([[2, 1, 1], [1, 3, 1], [1, 1, 2]])
    found = student.batch_gradient(W, np.eye(2), np.array([2, 1]))
    wanted = [[1 / 5, 1 / 12, 17 / 60], [1 / 10, -1 / 4, -3 / 20], [-3 / 10, 1 / 6, -2 / 15]]
    mistakes = {slips.WHOLE_COLUMNS: wanted - np.array([[0, 0, 0], [1, 0, 1], [0, 1, 1]]) / 2}
    expect_weight_gradient(found, wanted, mistakes)


@check.exercise("draw_batch")
def follows_the_stated_rule(student):
    """Draws from rng by the rule that SAMPLING_RULE states."""
    rows.expect_batches(student.draw_batch, 20, 5)
    rule = rows.rule_followed(student.draw_batch, 5, 2)
    rows.expect_rule(student.SAMPLING_RULE, rule, "SAMPLING_RULE")


@check.exercise("train")
def draws_afresh(student):
    """Trains on a fresh batch from sampler and rng at each step."""
    rehearsal = Rehearsal(n=20, b=5, schedule=[0.5, 0.25, 0.125])
    with rehearsal.standing_in(student), leaks.naming_leaks(student):
        rehearsal.expect_fresh_batches(student.train)
        rehearsal.expect_rng_passed_on(student.train)


@check.exercise("train")
def descends(student):
    """Starts at zero and moves against the gradient, by each step size in turn."""
    rehearsal = Rehearsal(n=20, b=5, schedule=[0.5, 0.25, 0.125])
    with rehearsal.standing_in(student), leaks.naming_leaks(student):
        rehearsal.expect_descent(student.train)
        leaks.expect_whole_run(student)


@check.exercise("predict")
def picks_by_score(student):
    """Predicts a species for each of four penguins."""
    W = np.array([[-1.0, 0.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.5]])
    X = np.array([[-2.0, 0.0], [1.0, -2.0], [2.0, 3.0], [0.3, 0.1]])
    leaks.expect_blind_classifier(student, student.predict, W)
    rows.expect_rows_judged_alone(student.predict, W, X)
    mistakes = [
        (slips.MIN_MAX_SWAPPED, [1, 2, 0, 0]),
        (slips.MISSING_INTERCEPT, [0, 1, 2, 1]),
        (slips.TRANSPOSED, [0, 1, 0, 1]),
        (slips.WRONG_AXIS, [0, 1, 2]),
        (slips.WRONG_AXIS, 8),
    ]
    expect(student.predict(W, X), [0, 1, 2, 2], mistakes=mistakes, what="your result")


@check.exercise("nearest_average")
def picks_by_distance(student):
    """Predicts a species for each of five penguins, from six training rows."""
    X = np.array([[-3.0, 0.0], [1.0, 0.0], [2.0, -1.0], [2.0, 1.0], [0.0, 3.0], [0.0, 5.0]])
    new = np.array([[-2.0, 0.0], [0.9, 0.0], [1.0, 4.0], [3.0, -1.0], [-3.0, 2.6]])
    y = np.array([0, 0, 1, 1, 2, 2])
    leaks.expect_blind_classifier(student, student.nearest_average, X, y)
    found = student.nearest_average(X, y, new)
    mistakes = {
        slips.MIN_MAX_SWAPPED: [2, 2, 0, 2, 1],
        slips.NEAREST_PENGUIN: [0, 0, 2, 1, 0],
        slips.NOT_EUCLIDEAN: [0, 1, 2, 1, 2],
    }
    expect(found, [0, 1, 2, 1, 0], mistakes=mistakes, what="your result")


@check.exercise("nearest_average", hint="An average is a mean, of the training rows alone.")
def averages_the_training_rows(student):
    """Uses the mean of a lopsided species, and judges each new penguin by itself."""
    X = np.array([[0.0, 0.0], [0.0, 0.0], [-6.0, 0.0], [2.0, 0.0], [0.0, 5.0]])
    y, new = np.array([0, 0, 0, 1, 2]), np.array([[0.5, 0.0], [-0.5, 0.5], [0.0, 4.0], [3.0, 1.0]])
    leaks.expect_blind_classifier(student, student.nearest_average, X, y)
    rows.expect_rows_judged_alone(student.nearest_average, X, y, new)
    found, mistakes = student.nearest_average(X, y, new), {slips.WRONG_AXIS: [1, 0, 2, 2]}
    expect(found, [1, 0, 2, 1], mistakes=mistakes, what="your result")


@check.exercise("accuracy_and_error")
def scores_twenty_five(student):
    """Scores 25 predictions, of which 20 are right."""
    found = student.accuracy_and_error(np.array([1] * 20 + [2] * 5), np.ones(25, dtype=int))
    mistakes = {
        slips.VARIANCE_FOR_DEVIATION: [0.8, 0.0064],
        slips.SPREAD_OF_ONE: [0.8, 0.4],
        slips.DIVISOR_N_MINUS_1: [0.8, 0.0816497],
        slips.FIXED_COUNT: [0.8, 0.0396059],
        slips.SUM_FOR_MEAN: [20, np.nan],
    }
    expect(found, [0.8, 0.08], mistakes=mistakes, what="your pair")


def stated_rule(student):
    """The rule that SAMPLING_RULE names, or None, which is for the sampler's check to report."""
    with contextlib.suppress(Wrong):
        return rows.rule_named(student.SAMPLING_RULE)


def practice_report(student):
    with student.using(SAMPLING_RULE=stated_rule(student) or rows.WITH):
        return Report(student.report_runs, practice_run, [0.5, 0.25], 4)


@check.exercise("report_runs")
def can_be_rerun(student):
    """Gives thirty states, and the losses that a rerun from them gives."""
    report = practice_report(student)
    report.expect_thirty_states()
    expect_blind_report(student)
    report.expect_rerun_to_match()


@check.exercise("report_runs")
def states_the_method(student):
    """States the sampling rule, the batch size and the schedule."""
    practice_report(student).expect_method(
        stated_rule(student), lambda: rows.rule_followed(student.draw_batch, 5, 2)
    )


@check.exercise("report_runs")
def gives_the_spread(student):
    """Gives the three quantiles of the losses."""
    practice_report(student).expect_quantiles()
