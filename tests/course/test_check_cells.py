"""A check cell warns of each wrong answer that marking charges, and the race is not run on one."""

import json
import sys

import pytest
from course_material import COURSE, assignment

from fairmark.authoring.known_answers import known_answers, simulated


@pytest.fixture
def solved(monkeypatch):
    """Gives the globals of an assignment's solved notebook, without its pictures."""

    def run(name):
        handed_out = COURSE.folder("release", name)  # the checks, with the data beside them
        monkeypatch.syspath_prepend(handed_out)
        monkeypatch.chdir(handed_out)
        for module in handed_out.glob("*.py"):  # collecting grader_tests imports other copies
            monkeypatch.delitem(sys.modules, module.stem, raising=False)
        (notebook,) = simulated(assignment(name), "student").files.values()
        namespace = {}
        for cell in json.loads(notebook)["cells"]:
            if cell["cell_type"] == "code" and "skip-grading" not in cell["metadata"].get(
                "tags", []
            ):
                exec("".join(cell["source"]), namespace)
        return namespace

    return run


def with_each_function(name, namespace, verdict):
    """Each known answer in code, while it stands in the notebook in the solution's place."""
    solution = dict(namespace)
    for answer in known_answers(assignment(name), "student"):
        if answer.verdict == verdict and callable(solution.get(answer.exercise)):
            exec(answer.text, namespace)
            yield answer
            namespace.update(solution)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # a wrong answer may divide by zero
@pytest.mark.parametrize(
    "name",
    [
        "1-one-step",
        "2-descent",
        "4-variance",
        "5-noise-floor",
        "6-schedules",
        "7-penguins",
        "8-momentum",
    ],
)
def test_a_check_cell_names_the_mistake_that_marking_names(name, solved):
    namespace, missed = solved(name), []
    for answer in with_each_function(name, namespace, "wrong"):
        if answer.exercise == "peaks":
            continue  # the student judges these by tuning runs, and the check only by their form
        (checked,) = namespace["check"].run(namespace, answer.exercise)
        named = {mistake.id for finding in checked.findings for mistake in finding.mistakes}
        if checked.passed or (answer.mistakes and named != set(answer.mistakes)):
            missed.append((answer.place, answer.mistakes, named))
    assert not missed, "\n".join(map(str, missed))


def test_a_right_round_passes_or_is_sent_to_the_wrong_step_that_it_calls(solved):
    namespace = solved("4-variance")
    exec("def svrg_gradient(grad, w, u, full, n, rng):\n    return full", namespace)
    for answer in with_each_function("4-variance", namespace, "right"):
        if answer.exercise == "svrg_round":
            (checked,) = namespace["check"].run(namespace, "svrg_round")
            assert checked.passed != ("svrg_gradient(" in answer.text), answer.place
            assert checked.passed or "svrg_gradient first" in checked.summary


@pytest.mark.parametrize(
    ("start", "result"),
    [
        ("np.zeros((3, 3))", "seen[-2]"),
        ("np.zeros((3, 3))", "min(seen[:-1], key=lambda W: mean_loss(W, X, y))"),
        ("np.zeros((3, 3))", "np.mean(seen, axis=0)"),
        ("np.ones((3, 3))", "seen[-1]"),
        ("rng.normal(size=(3, 3))", "seen[-1]"),
    ],
)
def test_a_wrong_loop_that_never_sees_the_held_out_rows_is_not_told_of_leakage(
    start, result, solved
):
    namespace = solved("7-penguins")
    loop = f"""
def train(gradient, sampler, X, y, schedule, b, rng):
    seen = [{start}]
    for step in schedule:
        i = sampler(len(y), b, rng)
        seen.append(seen[-1] - step * gradient(seen[-1], X[i], y[i]))
    return {result}
"""
    exec(loop, namespace)
    (checked,) = namespace["check"].run(namespace, "train")
    assert not checked.passed
    # Where it picks among its points, the start has the lowest loss, and so it returns that.
    told = ["never_moves"] if result.startswith("min(") else []
    assert [m.id for finding in checked.findings for m in finding.mistakes] == told


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_right_answer_in_the_project_passes_or_is_sent_to_the_earlier_fault(solved):
    namespace = solved("7-penguins")
    faults = {
        "clean": "def clean(table):\n    return table.dropna()",
        "standardise": "def standardise(*_):\n    raise NotImplementedError()",
        "softmax": "def softmax(scores):\n    return np.exp(scores) / np.exp(scores).sum(0)",
        "draw_batch": "del SAMPLING_RULE",
    }
    for answer in with_each_function("7-penguins", namespace, "right"):
        if answer.exercise in ("batch_gradient", "train", "predict", "report_runs"):
            for earlier, fault in faults.items():
                before = dict(namespace)
                exec(fault, namespace)
                (checked,) = namespace["check"].run(namespace, answer.exercise)
                assert checked.passed or f"{earlier} first" in checked.summary, answer.place
                namespace.update(before)


def test_the_race_is_not_run_on_a_wrong_answer(solved, capsys):
    """Questions are answered from the race, so a misleading one would charge the slip again."""
    namespace = solved("2-descent")
    for answer in with_each_function("2-descent", namespace, "wrong"):
        if answer.exercise in ("mean_gradient", "train"):
            exec("lab.race(train, mean_gradient, X, harvest, seed=0)", namespace)
            assert f"Your {answer.exercise} fails its check" in capsys.readouterr().out


def test_the_race_follows_every_right_training_loop(solved):
    namespace = solved("2-descent")
    run = "lab.excess_by_step_size(train, mean_gradient, X, harvest, 30, 5, 0)"
    wanted = eval(run, namespace)
    for answer in with_each_function("2-descent", namespace, "right"):
        if answer.exercise == "train":
            assert eval(run, namespace) == pytest.approx(wanted), answer.place
