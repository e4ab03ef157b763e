"""An answer that misses an exercise's point keeps little of its marks, and a slip keeps much."""

import pytest
from course_material import assignment

from fairmark.authoring.known_answers import listed_answers, simulated
from fairmark.engine.pool import grade_all

# For each exercise: a mistake that misses its point, and a slip.
MISTAKES = {
    "1-one-step": {
        "sampled_gradient": ("wrong_variable", "kept_half"),
        "sgd_step": ("move_for_point", "no_step_size"),
    },
    "2-descent": {
        "least_squares": ("x_on_y", "mixed_divisors"),
        "mean_gradient": ("product_of_means", "dropped_half"),
        "batch_descent": ("ascent", "off_by_one_step"),
        "train": ("ascent", "dropped_last_batch"),
    },
    "5-noise-floor": {
        "steps_to_reach": ("squared_the_mean", "end_left_out"),
        "two_losses": ("mean_run_for_runs", "dropped_half"),
        "noise_matrix": ("iterates_independent", "noise_sign"),
    },
    "6-schedules": {
        "descend": ("frozen_step", "includes_start"),
        "running_average": ("wrong_divisor", "count_off_by_one"),
        "ranking_gradient": ("wrong_variable", "missing_tau"),
    },
    "8-momentum": {
        "momentum": ("buffer_reset", "old_buffer"),
        "adam": ("squared_the_average", "no_correction"),
        "warm_cosine": ("no_warmup", "counts_from_zero"),
        "peaks": ("untuned_race", "peak_too_low"),
    },
}
NEVER_UPDATES = """
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        for rows in np.split(rng.permutation(len(y)), range(b, len(y), b)):
            w - eta * gradient(w, X[rows], y[rows])
    return w
"""


def marked(name, *students):
    """For each student's answers, those exercises as they were marked."""
    work = [simulated(assignment(name), str(n), answers) for n, answers in enumerate(students)]
    results = sorted(grade_all(assignment(name), work), key=lambda result: result.student)
    return [[e for e in r.exercises if e.id in students[int(r.student)]] for r in results]


@pytest.mark.parametrize("name", MISTAKES)
def test_a_missed_point_keeps_at_most_a_third_and_a_slip_at_least_half(name):
    texts = {(a.exercise, *a.mistakes): a.text for a in listed_answers(assignment(name))}
    students = ({e: texts[e, pair[n]] for e, pair in MISTAKES[name].items()} for n in (0, 1))
    missed, slipped = marked(name, *students)
    assert [e.id for e in missed if e.score > e.max_score / 3] == []
    assert [e.id for e in slipped if not e.max_score / 2 <= e.score < e.max_score] == []


def test_a_loop_that_never_updates_is_praised_for_nothing():
    [[train]] = marked("2-descent", {"train": NEVER_UPDATES})
    assert train.score == 0
    assert not any(finding.passed for finding in train.findings)
    assert [mistake.id for mistake in train.mistakes] == ["never_moves"]


def test_a_loop_that_cannot_learn_keeps_nothing():
    texts = {a.mistakes: a.text for a in listed_answers(assignment("2-descent"))}
    loops = [{"train": texts[mistake,]} for mistake in ("unpaired_rows", "wrong_start")]
    assert [train.score for [train] in marked("2-descent", *loops)] == [0, 0]


def test_a_result_of_nan_is_not_taken_for_a_slip():
    [[adam]] = marked("8-momentum", {"adam": "def adam(v, w0, *rest):\n    return w0 * np.nan"})
    assert adam.score == 0
