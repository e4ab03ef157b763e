"""Code that misses the point keeps little, and a failure costs only its own exercise."""

from dataclasses import replace

import pytest
from course_material import assignment

from fairmark.authoring.known_answers import listed_answers, simulated
from fairmark.engine.pool import grade_all

WITH, WITHOUT = "with replacement", "without replacement"
LOOP = """
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for step in schedule:
        rows = sampler(len(y), b, rng)
        v = gradient(W, X[rows], y[rows])
        %s
    return W
"""
REPORT = """
def report_runs(run, schedule, b):
    losses = [run(schedule, b, np.random.default_rng(state)) for state in range(30)]
    spread = dict(losses=losses, quantiles=np.quantile(losses, [0.1, 0.5, 0.9]))
    return dict(spread, states=range(30), sampling=%r, b=b, schedule=schedule)
"""


def defined(name, body):
    return {name: f"SAMPLING_RULE = {WITH!r}\n" * (name == "draw_batch") + f"def {name}{body}"}


OFF_THE_POINT = [
    {"train": LOOP % "pass"} | defined("predict", "(W, X): return [0] * len(X)"),
    {"train": LOOP % "W += step * v"} | defined("candidates", "(budget): return [([1], budget)]"),
    {"train": LOOP % "W -= step * gradient(W, X, y)"} | defined("clean", "(t): return t.dropna()"),
    {"train": (LOOP % "W -= step * v").replace("gradient(W", "gradient(0 * W")},
    defined("split", "(n, n_pool, rng): return range(n_pool), range(n_pool, n)")
    | defined("standardise", "(X, chosen, held): return X[chosen], held")
    | defined("tune", "(fit, loss, pairs, *_): return [0] * len(pairs), 1")
    | defined("lead_and_error", "(a, b, y): return np.mean(a == y) - np.mean(b == y), 0"),
]
STOPPING = [
    defined("softmax", "(*_):\n    while True: pass"),
    defined("draw_batch", "(*_): __import__('os')._exit(1)"),
]
DRAWS = {
    WITHOUT: "rng.permutation(n)[:b]",
    "reseeding": "np.random.default_rng(0).integers(n, size=b)",
}
IS_CHARGED = {  # by how the sampler draws, what SAMPLING_RULE states and what the report says
    (WITHOUT, WITHOUT, WITH): True,
    (WITHOUT, WITH, WITH): False,
    (WITHOUT, WITH, WITHOUT): False,
    ("reseeding", WITH, WITH): False,
    ("reseeding", WITH, WITHOUT): True,
    ("reseeding", "", WITHOUT): False,
}
BLANK = {name: f"def {name}(*_): raise NotImplementedError()" for name in ("clean", "softmax")}


def reporting(draws, stated, reported):
    sampler = f"SAMPLING_RULE = {stated!r}\ndef draw_batch(n, b, rng):\n    return {DRAWS[draws]}"
    return {"draw_batch": sampler, "report_runs": REPORT % reported}


@pytest.fixture(scope="module")
def shares():
    """Gives the share of its marks that each exercise keeps, where that is not all of them."""
    project = assignment("7-penguins")
    project = replace(project, limits=replace(project.limits, check_seconds=2))
    right = [answer for answer in listed_answers(project) if answer.verdict == "right"]
    watching = {answer.exercise: answer.text for answer in right if "my_data()" in answer.text}
    assert set(watching) == {"train", "report_runs"}
    cases = [*OFF_THE_POINT, *STOPPING, *(reporting(*case) for case in IS_CHARGED)]
    work = {repr(answers): answers for answers in cases} | {repr(BLANK): BLANK | watching}
    submissions = [replace(simulated(project, "s", work[key]), key=key) for key in work]
    found = {
        result.key: {
            e.id: e.score / e.max_score
            for e in result.exercises
            if not e.manual and e.score < e.max_score
        }
        for result in grade_all(project, submissions, jobs=1)
    }
    return lambda answers: found[repr(answers)]


@pytest.mark.parametrize("answers", OFF_THE_POINT + STOPPING, ids=" ".join)
def test_code_that_misses_the_point_keeps_at_most_a_third_and_is_charged_once(answers, shares):
    assert shares(answers).keys() == answers.keys()
    assert max(shares(answers).values()) < 0.334


def test_code_that_watches_the_held_out_loss_is_not_charged_for_unfinished_work(shares):
    assert shares(BLANK).keys() == BLANK.keys()


def test_a_misreported_rule_is_charged_and_a_faulty_sampler_is_not_charged_again(shares):
    assert {case: "report_runs" in shares(reporting(*case)) for case in IS_CHARGED} == IS_CHARGED
