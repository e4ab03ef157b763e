"""The pictures and demonstrations of the project. Nothing here is marked."""

from collections import defaultdict

import numpy as np
import pandas as pd
from labkit import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    SKY,
    VERMILION,
    axes,
    legend_beside,
    needs,
    panels,
    show,
)
from penguin_data import SPECIES, as_arrays

COLOURS, MARKERS = [ORANGE, BLUE, GREEN], "o^s"
PALETTE = [*COLOURS, VERMILION, SKY, PURPLE]
MILLIMETRES = ("bill length (mm)", "flipper length (mm)")
STANDARD = ("bill length (standardised)", "flipper length (standardised)")


def scatter(ax, X, y, size=14):
    for k, name in enumerate(SPECIES):
        ax.scatter(*X[y == k].T, s=size, color=COLOURS[k], marker=MARKERS[k], label=name)


def one_legend(left, right):
    """Outside both panels, where its markers can't be taken for penguins or hide any."""
    left.legend().set_visible(False)
    legend_beside(right)


def all_penguins(table):
    scatter(axes(*MILLIMETRES), *as_arrays(table))
    show()


def file_order(table):
    counts = table["species"].tail(102).value_counts()
    print("The last 102 rows hold", ", ".join(f"{counts.get(s, 0)} {s}" for s in SPECIES) + ".")
    ax = axes("row of the file", "")
    for k, name in enumerate(SPECIES):
        at = np.flatnonzero(table["species"] == name)
        ax.plot(at, np.full(len(at), k), "|", color=COLOURS[k], markersize=20)
    ax.axvspan(len(table) - 102, len(table), color=GREY, alpha=0.2, label="the last 102")
    ax.set(yticks=range(3), yticklabels=SPECIES, ylim=(-0.5, 2.5))
    show()


@needs("7.2 and the one before it")
def my_rows(my_data):
    X_train, y_train, X_held, y_held = my_data()
    left, right = panels(
        (*STANDARD, f"{len(y_train)} training rows"), (*STANDARD, f"{len(y_held)} held-out rows")
    )
    for ax, X, y in [(left, X_train, y_train), (right, X_held, y_held)]:
        scatter(ax, X, y)
        ax.plot(*np.mean(X, axis=0), "+", color=BLACK, markersize=14, label="mean")
    right.sharex(left)
    right.sharey(left)
    left.autoscale()
    one_legend(left, right)
    show()


def price_of_confidence():
    p = np.linspace(0.005, 1, 400)
    ax = axes("probability given to the true species", "loss")
    ax.plot(p, -np.log(p))
    ax.plot([0.01, 0.1], -np.log([0.01, 0.1]), "o", color=BLACK)
    ax.set_ylim(bottom=0)
    show()


@needs("7.4 and those before it")
def learning_curves(my_data, fit, mean_loss, schedule, b):
    X_train, y_train, _, _ = my_data()
    steps = range(1, len(schedule) + 1)
    ax = axes("step", "training loss $L_S$", "Three runs with your sampler")
    for state in range(3):
        # A shorter schedule from the same state repeats the start of the same run.
        path = [fit(X_train, y_train, schedule[:t], b, np.random.default_rng(state)) for t in steps]
        losses = [mean_loss(W, X_train, y_train) for W in [np.zeros((3, 3)), *path]]
        ax.plot(losses, label=f"random state {state}")
    ax.axhline(np.log(3), color=GREY, linestyle=":", label="log 3")
    ax.set_ylim(bottom=0)
    show()


def broken_runs():
    curves = pd.read_csv("curves.csv")
    sound = curves.pop("sound")
    row = panels(*[("step", "training loss $L_S$", name) for name in curves])
    for ax, name in zip(row, curves, strict=True):
        ax.plot(curves[name])
        ax.plot(sound, "--", color=GREY)
        ax.set_ylim(bottom=0)
    show()


@needs("7.4 and those before it")
def same_budget(my_data, fit, mean_loss, budget):
    X, y, _, _ = my_data()
    for b in (1, 12):
        W = fit(X, y, [0.05] * (budget // b), b, np.random.default_rng(0))
        print(f"With b = {b}, your {budget // b} steps end at the loss {mean_loss(W, X, y):.3f}.")


def described(schedule, b):
    sizes = f"step sizes from {schedule[0]:.3g} to {schedule[-1]:.3g}"
    if min(schedule) == max(schedule):
        sizes = f"the constant step size {schedule[0]:.3g}"
    return f"{len(schedule)} steps on batches of {b}, with {sizes}"


@needs("7.5 and those before it")
def search(my_search):
    pairs, losses, best = my_search()
    print(f"Your winner takes {described(*pairs[best])}.")
    print(f"Its validation loss is {losses[best]:.3f}.")
    families = defaultdict(list)
    for (schedule, b), loss in zip(pairs, losses, strict=True):
        families[b, "constant" if np.ptp(schedule) == 0 else "varying"].append((schedule[0], loss))
    sizes = sorted({b for b, _ in families})
    ax = axes("first step size", "mean validation loss")
    for (b, shape), points in families.items():
        style = "o-" if shape == "constant" else "s--"
        colour = PALETTE[sizes.index(b) % len(PALETTE)]
        ax.semilogx(*np.transpose(sorted(points)), style, color=colour, label=f"b = {b}, {shape}")
    ax.plot(pairs[best][0][0], losses[best], "*", color=BLACK, markersize=16, label="winner")
    legend_beside(ax)
    show()


@needs("7.6 and those before it")
def regions(my_data, my_classifiers):
    from matplotlib.colors import ListedColormap

    X_train, y_train, _, _ = my_data()
    line = np.linspace(-3.2, 3.2, 160)
    grid = np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)
    maps = {name: np.asarray(rule(grid)) for name, rule in my_classifiers().items()}
    shading = {"cmap": ListedColormap(COLOURS), "alpha": 0.18, "vmin": 0, "vmax": 2}
    row = panels(*[(*STANDARD, name) for name in maps])
    for ax, name in zip(row, maps, strict=True):
        ax.pcolormesh(line, line, maps[name].reshape(len(line), -1), **shading)
        scatter(ax, X_train, y_train)
    one_legend(*row)
    show()


def equal_models():
    accuracy = np.random.default_rng(1).binomial(102, 0.95, size=(10_000, 20)) / 102
    best = accuracy.max(axis=1)
    ax = axes("accuracy on 102 penguins", "share of experiments")
    bins = (np.arange(88, 104) - 0.5) / 102
    for scores, label in [(accuracy[:, 0], "one model"), (best, "the best of 20")]:
        ax.hist(scores, bins, weights=np.full(len(scores), 1 / len(scores)), alpha=0.7, label=label)
    ax.axvline(0.95, color=BLACK, linestyle="--", label="true accuracy")
    show()


@needs("7.7 and those before it")
def held_out_scores(my_data, my_classifiers, accuracy_and_error, lead_and_error):
    _, _, X_held, y_held = my_data()
    predictions = {name: np.asarray(rule(X_held)) for name, rule in my_classifiers().items()}
    for name, predicted in predictions.items():
        accuracy, error = accuracy_and_error(predicted, y_held)
        print(f"{name}: accuracy {accuracy:.3f}, standard error {error:.3f}")
    first, second = (predicted == y_held for predicted in predictions.values())
    ahead, behind = np.sum(first & ~second), np.sum(second & ~first)
    print(f"Penguins that only softmax gets right: {ahead}. Only the nearest average: {behind}.")
    lead, error = lead_and_error(*predictions.values(), y_held)
    print(f"By pairs, the lead of softmax is {lead:+.3f}, with standard error {error:.3f}.")


def shared_generator():
    rng = np.random.default_rng(7)
    for run in (1, 2):
        print(f"Run {run}, with the shared generator:", rng.integers(100, size=6))
    print("Run 2 alone, from state 7:       ", np.random.default_rng(7).integers(100, size=6))


@needs("7.8 and those before it")
def show_report(my_report):
    report = my_report()
    losses, schedule, quantiles = report["losses"], report["schedule"], report["quantiles"]
    quantiles = list(quantiles.values() if isinstance(quantiles, dict) else quantiles)
    print(f"Sampling: {report['sampling']} (numpy {np.__version__})")
    print(f"Schedule: {described(schedule, report['b'])}")
    print("Random states:", *report["states"])
    print("Training loss, quantiles 0.1, 0.5 and 0.9:", *(f"{q:.4f}" for q in quantiles))
    ax = axes("run", "final training loss $L_S$")
    ax.axhspan(quantiles[0], quantiles[2], color=SKY, alpha=0.25, label="quantiles 0.1 to 0.9")
    ax.axhline(quantiles[1], color=BLACK, linestyle="--", label="median")
    ax.plot(range(1, len(losses) + 1), losses, "o", color=BLUE)
    legend_beside(ax)
    show()
