"""Hidden checks of the sampler, the training loop and the report of thirty runs."""

import contextlib
import time

import numpy as np
import penguin_row_audits as audits
import pytest
from penguin_leak_audits import expect_whole_run, made_up_data, naming_leaks
from penguin_run_audits import Rehearsal, Report, expect_blind_report, practice_run
from penguin_solutions import POOL, RECORDS, STEPS, charged_elsewhere, judged_alone, standard_rows

from fairmark.checks import StudentError, beside

SCHEDULE = [0.6, 0.45, 0.3, 0.2, 0.15, 0.05, 0.1]
SLOWEST_RUN = 0.1  # seconds: thirty must fit well inside the time limit of one check


@pytest.mark.exercise("draw_batch")
def test_draws_b_rows_from_rng(student, parameters):
    """Draws b row numbers, afresh from rng at each call."""
    audits.expect_batches(student.draw_batch, parameters.n_train, parameters.b)


@pytest.fixture(scope="module")
def rule(student):
    audits.expect_batches(student.draw_batch, 9, 3)
    return audits.rule_followed(student.draw_batch, 4, 2)


@pytest.mark.exercise("draw_batch", weight=2)
def test_draws_evenly(student, rule):
    """Draws uniformly, with or without replacement."""
    assert audits.rule_followed(student.draw_batch, 3, 3) == rule


@pytest.mark.exercise("draw_batch")
def test_states_its_rule(student, rule):
    """Follows the rule that SAMPLING_RULE states."""
    audits.expect_rule(student.SAMPLING_RULE, rule, "SAMPLING_RULE")


def rehearse(student, audit, schedule=SCHEDULE, then=lambda student: None):
    rehearsal = Rehearsal(n=31, b=6, schedule=schedule)
    with rehearsal.standing_in(student), naming_leaks(student):
        judged_alone(student, "train", lambda: audit(rehearsal, student.train))
        then(student)


@pytest.mark.exercise("train")
def test_trains_on_fresh_batches(student):
    """Trains on one fresh batch from the sampler at each step."""
    rehearse(student, Rehearsal.expect_fresh_batches)


@pytest.mark.exercise("train")
def test_hands_rng_to_the_sampler(student):
    """Hands rng to the sampler, so that a random state decides the run."""
    rehearse(student, Rehearsal.expect_rng_passed_on, SCHEDULE[:3])


@pytest.mark.exercise("train", weight=2)
def test_descends(student):
    """Starts at zero and moves against the gradient, by each step size in turn."""
    rehearse(student, Rehearsal.expect_descent, then=expect_whole_run)


@beside
def training_run(fit, mean_loss, X, y):
    return lambda schedule, b, rng: float(mean_loss(fit(X, y, schedule, b, rng), X, y))


@beside
def can_train(run, schedule, b):
    start = time.monotonic()
    losses = [run(schedule, b, np.random.default_rng(state)) for state in (0, 1, 0)]
    if time.monotonic() - start > len(losses) * SLOWEST_RUN:
        return False
    return losses[0] == losses[2] != losses[1] and 0 < min(losses) <= max(losses) < np.log(3)


def their_run(student, files, parameters, schedule):
    """Their own training on their own rows. If that fails or crawls, a stand-in does it."""
    state, parts = parameters.split_state, None
    with charged_elsewhere():
        parts = audits.expect_partition(student.split, RECORDS, POOL, state)
    X, y, _ = standard_rows(files, parameters.n_train, state, parts)
    with charged_elsewhere():
        run = training_run(student.fit, student.mean_loss, X, y)
        if can_train(run, schedule, parameters.b):
            return run
    return practice_run


@pytest.fixture(scope="module")
def stated_rule(student):
    """The rule that SAMPLING_RULE names, or None."""
    with charged_elsewhere():
        return audits.rule_named(student.SAMPLING_RULE)
    return None


@beside
def any_model(X, y, schedule, b, rng):
    return rng.normal(size=(3, 3))


@beside
def any_loss(W, X, y):
    return float(np.mean((X @ W[:, :2].T - np.eye(3)[y]) ** 2))


def without_earlier_answers(student):
    """For a report that also trains or scores a model by itself."""
    return student.using(my_data=made_up_data, fit=any_model, mean_loss=any_loss)


@pytest.fixture(scope="module")
def report(student, files, parameters, stated_rule):
    schedule = [parameters.eta] * STEPS
    run = their_run(student, files, parameters, schedule)
    with student.using(SAMPLING_RULE=stated_rule or audits.WITH):
        with contextlib.suppress(StudentError):
            return Report(student.report_runs, run, schedule, parameters.b)
        with without_earlier_answers(student):
            return Report(student.report_runs, run, schedule, parameters.b)


@pytest.mark.exercise("report_runs")
def test_thirty_states(student, report):
    """Gives thirty different random states, and lets the held-out rows choose nothing."""
    report.expect_thirty_states()
    with without_earlier_answers(student):
        expect_blind_report(student)


@pytest.mark.exercise("report_runs", weight=2)
def test_a_rerun_matches(report):
    """Gives the loss of every run, and a rerun from each state gives the same."""
    report.expect_rerun_to_match()


@pytest.mark.exercise("report_runs")
def test_states_the_method(report, stated_rule, request):
    """States the sampling rule, the batch size and the schedule."""
    report.expect_method(stated_rule, lambda: request.getfixturevalue("rule"))


@pytest.mark.exercise("report_runs")
def test_gives_the_spread(report):
    """Gives the 0.1, 0.5 and 0.9 quantiles of the losses."""
    report.expect_quantiles()
