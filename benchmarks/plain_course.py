"""A plain nbgrader course, which knows nothing of Fairmark, and a simulated class for it."""

import functools
import json
import random
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from notebook_cells import cell_with_id

ASSIGNMENT = "ps1"
NOTEBOOK = "problems.ipynb"
CONFIG = 'c = get_config()\nc.CourseDirectory.course_id = "bench"\nc.Exchange.root = "exchange"\n'
TIMESTAMP = "2027-01-01 12:00:00.000000 UTC"
SETUP = """import numpy as np
import pandas as pd

sales = pd.read_csv("sales.csv")"""
# In the kind "set-up", this follows. It trains a small network, and says how well.
TRAINING = """rng = np.random.default_rng(0)
inputs = rng.normal(size=(20_000, 20))
targets = np.sin(inputs[:, 0]) + inputs[:, 1] * inputs[:, 2]
hidden, last = rng.normal(size=(20, 32)) / 5, np.zeros(32)
for step in range({steps}):
    batch = rng.integers(len(inputs), size=64)
    features = np.tanh(inputs[batch] @ hidden)
    error = (features @ last - targets[batch]) / 64
    hidden -= 0.02 * inputs[batch].T @ (np.outer(error, last) * (1 - features**2))
    last -= 0.02 * error @ features
print("Loss:", np.mean((np.tanh(inputs @ hidden) @ last - targets) ** 2))"""
TRAINING_SECONDS = 2
SALES = "shop,units,price\n" + "".join(
    f"{'abc'[row % 3]},{row % 7},{1 + row % 5 / 2}\n" for row in range(60)
)


@dataclass(frozen=True)
class Exercise:
    """Bodies name a local variable `{v}`, which differs from student to student."""

    signature: str
    right: tuple[str, ...]
    wrong: str
    visible: str
    hidden: str

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0]

    def code(self, body: str, variable: str = "result") -> str:
        lines = body.replace("{v}", variable).splitlines()
        return "\n".join([f"def {self.signature}:", *(f"    {line}" for line in lines)])


def _returning(*expressions: str) -> tuple[str, ...]:
    return tuple(f"{{v}} = {expression}\nreturn {{v}}" for expression in expressions)


def _exercise(signature: str, right: list[str], wrong: str, visible: str, hidden: str) -> Exercise:
    return Exercise(signature, _returning(*right), *_returning(wrong), visible, hidden)


EIGHT = (
    _exercise(
        "mean_square(x)",
        ["np.mean(x**2)", "(x @ x) / len(x)", "sum(t * t for t in x) / len(x)"],
        "np.mean(x) ** 2",
        "assert np.isclose(mean_square(np.array([1.0, 3.0])), 5)",
        "assert np.isclose(mean_square(np.arange(10.0)), 28.5)",
    ),
    _exercise(
        "standardise(x)",
        ["(x - x.mean()) / x.std()", "(x - np.mean(x)) / np.sqrt(np.var(x))"],
        "x - x.mean()",
        "assert np.allclose(standardise(np.array([0.0, 2.0])), [-1, 1])",
        "assert np.isclose(standardise(np.arange(50.0)).std(), 1)",
    ),
    _exercise(
        "softmax(z)",
        ["np.exp(z - z.max()) / np.exp(z - z.max()).sum()", "np.exp(z - np.logaddexp.reduce(z))"],
        "np.exp(z) / len(z)",
        "assert np.allclose(softmax(np.zeros(4)), 0.25)",
        "np.testing.assert_allclose(softmax(np.log([1.0, 3.0])), [0.25, 0.75])",
    ),
    _exercise(
        "fit(X, y)",
        ["np.linalg.solve(X.T @ X, X.T @ y)", "np.linalg.lstsq(X, y, rcond=None)[0]"],
        "X.T @ y",
        "assert np.allclose(fit(np.eye(2), np.array([1.0, 2.0])), [1, 2])",
        "X = np.vander(np.arange(5.0), 2)\nassert np.allclose(fit(X, X @ [2, -1]), [2, -1])",
    ),
    _exercise(
        "moving_sum(x, k)",
        [
            "np.convolve(x, np.ones(k), 'valid')",
            "[sum(x[i : i + k]) for i in range(len(x) - k + 1)]",
        ],
        "np.cumsum(x)",
        "assert len(moving_sum(np.ones(5), 2)) == 4",
        "assert np.allclose(moving_sum(np.arange(4.0), 3), [3, 6])",
    ),
    _exercise(
        "revenue(table)",
        ["(table['units'] * table['price']).sum()", "table['units'].dot(table['price'])"],
        "table['price'].sum()",
        "assert revenue(sales) > 0",
        "assert np.isclose(revenue(sales.head(3)), 5.5)",
    ),
    _exercise(
        "units_by_shop(table)",
        ["table.groupby('shop')['units'].sum()", "table['units'].groupby(table['shop']).sum()"],
        "table.groupby('shop')['units'].mean()",
        "assert len(units_by_shop(sales)) == 3",
        "assert units_by_shop(sales.head(6))['b'] == 5",
    ),
    _exercise(
        "busy_rows(table, least)",
        ["table[table['units'] >= least]", "table.loc[table['units'].ge(least)]"],
        "table[table['units'] > least]",
        "assert list(busy_rows(sales, 3).columns) == ['shop', 'units', 'price']",
        "assert len(busy_rows(sales, 6)) == 8",
    ),
)

# What each kind of notebook does besides the eight exercises. `{n}` differs between students.
EXTRAS = {
    "plain": "",
    "set-up": "",
    "figure": """import matplotlib.pyplot as plt

x = np.linspace(0, 6, 100)
plt.plot(x, np.sin(x + {n}))
plt.xlabel("x")
plt.ylabel("y")
plt.title("Curve {n}")
plt.show()""",
    "scikit-learn": """from sklearn.linear_model import LogisticRegression

X = np.random.default_rng({n}).normal(size=(100, 3))
LogisticRegression().fit(X, X[:, 0] > 0).score(X, X[:, 0] > 0)""",
    "computing": "sum(i * i % 7 for i in range({n}, {n} + 60_000_000))",
    "own imports": "pass",
}
# In that last kind, one student in four adds a library that the instructor's notebook lacks.
OWN_IMPORTS = ("import matplotlib.pyplot as plt", "from scipy import stats", *["pass"] * 6)


@functools.cache
def _training() -> str:
    """Returns the cell, with as many steps as this machine takes in `TRAINING_SECONDS`."""

    def seconds(steps: int) -> float:
        began = time.thread_time()
        exec(TRAINING.format(steps=steps), {"np": np, "print": lambda *_: None})
        return time.thread_time() - began

    each = (min(map(seconds, [3000] * 3)) - min(map(seconds, [0] * 3))) / 3000
    return TRAINING.format(steps=round(TRAINING_SECONDS / each))


def _source_notebook(kind: str) -> dict:
    cells = [cell_with_id("setup", SETUP, locked=True)]
    if kind == "set-up":
        cells.append(cell_with_id("training", _training(), locked=True))
    for exercise in EIGHT:
        solution = exercise.code(f"### BEGIN SOLUTION\n{exercise.right[0]}\n### END SOLUTION")
        tests = (
            f"{exercise.visible}\n### BEGIN HIDDEN TESTS\n{exercise.hidden}\n### END HIDDEN TESTS"
        )
        cells += [
            cell_with_id(f"about_{exercise.name}", f"Write `{exercise.signature}`.", "markdown"),
            cell_with_id(exercise.name, solution, solution=True),
            cell_with_id(f"test_{exercise.name}", tests, grade=True, locked=True, points=1),
        ]
    if EXTRAS[kind]:
        cells.append(cell_with_id("extra", EXTRAS[kind].replace("{n}", "0"), solution=True))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}


def write_source(root: Path, kind: str) -> None:
    folder = root / "source" / ASSIGNMENT
    folder.mkdir(parents=True)
    (root / "nbgrader_config.py").write_text(CONFIG)
    (folder / "sales.csv").write_text(SALES)
    (folder / NOTEBOOK).write_text(json.dumps(_source_notebook(kind), indent=1))


def simulated_answers(kind: str, number: int) -> tuple[dict[str, str], int]:
    """One student's cells by id, and the total that they should get."""
    chance = random.Random(number)
    cells, total = {"extra": EXTRAS[kind].replace("{n}", str(number))}, 0
    for exercise in EIGHT:
        is_right = chance.random() < 0.8
        body = chance.choice(exercise.right) if is_right else exercise.wrong
        cells[exercise.name] = exercise.code(body, f"value_{number}")
        total += is_right
    if kind == "own imports":
        cells["extra"] = chance.choice(OWN_IMPORTS)
    return cells, total


def write_class(root: Path, kind: str, students: int) -> dict[str, int]:
    """Fill in the released notebook for each student, and return their totals."""
    notebook = json.loads((root / "release" / ASSIGNMENT / NOTEBOOK).read_bytes())
    totals = {}
    for number in range(students):
        student = f"s{number:05}"
        answers, totals[student] = simulated_answers(kind, number)
        for cell in notebook["cells"]:
            cell["source"] = answers.get(cell["id"], cell["source"])
        folder = root / "submitted" / student / ASSIGNMENT
        folder.mkdir(parents=True)
        (folder / NOTEBOOK).write_text(json.dumps(notebook, indent=1))
        (folder / "sales.csv").write_text(SALES)
        (folder / "timestamp.txt").write_text(TIMESTAMP)
    return totals
