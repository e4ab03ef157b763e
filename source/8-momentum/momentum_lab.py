"""The pictures, the slider lab and the race of assignment 8. Nothing here is marked."""

import contextlib
import io

import numpy as np
from labkit import BLACK, BLUE, GREEN, GREY, ORANGE, SKY, VERMILION, axes, needs, panels, show
from momentum_race import METHODS, RUNS, excess_risks

COLOURS = dict(zip(METHODS, (ORANGE, BLUE, GREEN), strict=True))
TUNING_SEED, REPORT_SEED = 1, 2
START = np.array([-4.0, 1.0])  # along the valley, and across it


def draw_valley(ax, curvatures):
    """Level curves of the bowl with this matrix of second derivatives."""
    grid = np.stack(np.meshgrid(*[np.linspace(-5, 5, 120)] * 2), axis=-1)
    heights = np.sqrt(np.sum(grid @ curvatures * grid, axis=-1))
    ax.contour(grid[..., 0], grid[..., 1], heights, 14, colors=GREY, linewidths=0.4)
    ax.plot(0, 0, "*", color=BLACK, markersize=9, zorder=3)


def visited(method, curvatures, start, etas, *betas, noise=0.0):
    """The points of a run, seen through its calls of the gradient."""
    rng, points = np.random.default_rng(1), []

    def v(w):
        points.append(np.array(w))
        return curvatures @ points[-1] + noise * rng.normal(size=2)

    with np.errstate(all="ignore"):
        last = method(v, start.copy(), etas, *betas)
    return np.array([*points, last])


def best_steps():
    left, right = panels(
        (r"step size $\eta$", "size of the factor", "Curvatures 1 and 9"),
        ("$w_1$", "$w_2$", "Curvatures 1 and 90: the first 40 steps"),
    )
    eta = np.linspace(0, 0.25, 226)
    flat, steep = abs(1 - eta), abs(1 - 9 * eta)
    left.plot(eta, np.maximum(flat, steep), color=SKY, linewidth=6, label="the rate")
    left.plot(eta, flat, color=BLACK, label="flat direction")
    left.plot(eta, steep, "--", color=VERMILION, label="steep direction")
    draw_valley(right, np.diag([1, 90]))
    right.plot(*(START * np.array([89 / 91, -89 / 91]) ** np.arange(41)[:, None]).T, ".-", lw=0.7)
    right.set(xlim=(-4.5, 1), ylim=(-1.5, 1.5))
    show()


def more_features():
    left, right = panels(
        ("$w_1$", "$w_2$", "Two features with correlation 0.6"),
        ("standardised features", "condition number", "More of them"),
    )
    draw_valley(left, 0.6 + 0.4 * np.eye(2))
    left.set_aspect("equal")
    counts = range(2, 11)
    for rho in (0.8, 0.6, 0.2):
        numbers = [np.linalg.cond(rho + (1 - rho) * np.eye(count)) for count in counts]
        right.plot(counts, numbers, "o-", markersize=4, label=f"correlation {rho}")
    show()


def second_order(factor, beta, start, kicks):
    """The points of a run with momentum on a parabola, which need no buffer to describe."""
    points = [start, start]
    for kick in kicks:
        points.append((factor + beta) * points[-1] - beta * points[-2] - kick)
    return np.array(points[1:])


def too_much_momentum():
    left, right = panels(
        ("steps", "$w_1$", "Along the valley"), ("steps", "distance to the minimum", "In all")
    )
    for eta, beta, colour in [(0.2, 0, ORANGE), (0.25, 0.25, BLUE), (0.25, 0.9, VERMILION)]:
        points = second_order(1 - eta * np.array([1, 9]), beta, START, np.zeros(50))
        left.plot(points[:, 0], color=colour)
        label = rf"$\eta = {eta}$, $\beta = {beta}$"
        right.semilogy(np.hypot(*points.T), color=colour, label=label)
    left.axhline(0, color=GREY, linewidth=0.5)
    show()


def smooth_but_not_lower():
    noise = np.random.default_rng(1).normal(size=(300, 2000))
    left, right = panels(
        ("step $t$", "$x_t$", "One run, with the same noise"),
        ("step $t$", "mean of $x_t^2$", "2,000 runs from the minimum"),
    )
    for name, eta, beta, colour in [("plain SGD", 0.1, 0, ORANGE), ("momentum", 0.01, 0.9, BLUE)]:
        points = second_order(1 - eta, beta, np.zeros(2000), eta * noise)
        left.plot(points[:, 0], color=colour, linewidth=1.2)
        right.plot(np.mean(points**2, axis=1), color=colour, label=name)
    show()


@needs("8.3")
def momentum_lab(momentum):
    from ipywidgets import FloatSlider, SelectionSlider, interact

    visited(momentum, np.eye(2), START, [0.1], 0.5)  # without an answer, show no sliders

    @interact(
        kappa=SelectionSlider(options=[1, 4, 9, 25, 100, 400], value=25, description="condition"),
        eta=FloatSlider(1.5, min=0.1, max=3.5, step=0.1, description="step size"),
        beta=FloatSlider(0.3, min=0, max=0.95, step=0.05, description="beta"),
        noise=SelectionSlider(options=[0, 0.01, 0.03, 0.1, 0.3], description="noise s"),
    )
    @needs("8.3")
    def draw(kappa, eta, beta, noise):
        left, right = panels(
            ("$w_1$", "$w_2$", f"steady step size = {eta / (1 - beta):.3g}"),
            ("steps", "distance to the minimum"),
        )
        curvatures = np.diag([1 / kappa, 1])
        draw_valley(left, curvatures)
        for name, kept, colour in [("plain descent", 0.0, ORANGE), ("your momentum", beta, BLUE)]:
            points = visited(momentum, curvatures, START, [eta] * 80, kept, noise=noise)
            left.plot(*points.clip(-50, 50).T, ".-", color=colour, linewidth=0.8, markersize=3)
            right.semilogy(np.hypot(*points.T), color=colour, label=name)
        left.set(xlim=(-5, 5), ylim=(-2.5, 2.5))
        right.set_ylim(1e-8, 100)
        show()


@needs("8.5")
def turned_valley(adam):
    turns = {"Along an axis": 0, "Along a diagonal": np.pi / 4}
    for ax, (name, angle) in zip(panels(*[("$w_1$", "$w_2$")] * 2), turns.items(), strict=True):
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        curvatures, start = turn @ np.diag([0.01, 1]) @ turn.T, turn @ START
        points = visited(adam, curvatures, start, [0.2] * 25, 0.9, 0.999)
        draw_valley(ax, curvatures)
        ax.plot(*points.T, ".-", color=GREEN, linewidth=0.8, markersize=4)
        ax.plot(*points[-1], "o", color=VERMILION)
        ax.title.set_text(f"{name}: {np.hypot(*points[-1]):.1f} away after 25 steps")
        ax.set(xlim=(-4.5, 2.5), ylim=(-4, 2), aspect="equal")
    show()


def mean_moves(memories):
    """For each beta2, the long-run mean move over eta on the gradients of section 8.6."""
    draws = np.random.default_rng(1).permuted(np.tile([-1, -1, -1, 5], (50, 500)), axis=1).T
    square, total = np.full((len(memories), 1), 7.0), 0  # the mean square, as late in a run
    for v in draws:
        square = square + (1 - memories[:, None]) * (v**2 - square)
        total -= np.mean(v / np.sqrt(square), axis=1)
    return total / len(draws)


def longer_memory():
    memories = np.append(np.arange(0, 1, 0.05), 0.999)
    ax = axes(r"$\beta_2$", r"mean move, over $\eta$")
    ax.axhspan(0, 0.55, color=VERMILION, alpha=0.1, label="uphill")
    ax.plot(memories, mean_moves(memories), "o-", color=GREEN, markersize=4)
    ax.axhline(-0.5 / np.sqrt(7), color=BLACK, linestyle="--", label="with a constant divisor")
    ax.set_ylim(-0.25, 0.55)
    show()


def lucky_winner():
    rng, bins = np.random.default_rng(1), np.linspace(0, 2, 41)
    ax = axes("score", "experiments", "The winner of 20 settings, in 2,000 experiments")
    ax.hist(rng.uniform(0, 2, (2000, 20)).min(axis=1), bins, color=ORANGE, label="when it won")
    ax.hist(rng.uniform(0, 2, 2000), bins, color=BLUE, alpha=0.7, label="when it was run again")
    show()


@needs("8.7")
def schedule(warm_cosine):
    ax = axes("step $t$", r"$\eta_t$", "Your schedule, with a peak of 1, $W = 15$ and $T = 150$")
    ax.plot(range(1, 151), list(warm_cosine(1.0, 15, 150)), ".", markersize=4)
    show()


def runs(functions, tried, rho, spread, seed):
    """For each method, a row of excess risks for each peak tried. Warns of a faulty answer."""
    from momentum_checks import check  # here, since only the race needs it

    answers = dict(zip(("momentum", "adam", "warm_cosine"), functions, strict=True))
    for name, verdict in zip(answers, check.run(answers, *answers), strict=True):
        if not verdict.answered:
            raise NotImplementedError
        if not verdict.passed:
            print(f"Your {name} fails its check, so these runs may mislead you.")
    with contextlib.redirect_stdout(io.StringIO()):  # a loop may print its own reports
        return {
            method: np.array([excess_risks(functions, method, p, rho, spread, seed) for p in peaks])
            for method, peaks in tried.items()
        }


@needs("8.3, exercise 8.5 and warm_cosine")
def tune(functions, rho, spread, *, sgd, momentum, adam):
    tried = dict(zip(METHODS, map(np.unique, (sgd, momentum, adam)), strict=True))
    results = runs(functions, tried, rho, spread, TUNING_SEED)
    ax = axes("peak", "score", f"{RUNS} tuning runs for each peak; a cross marks divergence")
    print(f"{'':<10}{'best peak':>12}{'its score':>12}")
    for method, risks in results.items():
        peaks, scores, colour = tried[method], np.median(risks, axis=1), COLOURS[method]
        print(f"{method:<10}{peaks[scores.argmin()]:>12.3g}{scores.min():>12.2g}")
        ax.loglog(peaks, np.where(scores < 100, scores, np.nan), "o-", color=colour, label=method)
        lost = peaks[scores >= 100]
        ax.plot(lost, np.full(len(lost), 100 * 2 ** METHODS.index(method)), "x", color=colour)
    show()


@needs("8.7")
def report(functions, rho, spread, peaks):
    tried = {method: np.ravel(peaks()[method]) for method in METHODS}
    results = runs(functions, tried, rho, spread, REPORT_SEED)
    ax = axes("excess risk", "", f"{RUNS} new runs of each method, with their median")
    print(f"{'':<10}{'peak':>10}{'10%':>10}{'median':>10}{'90%':>10}")
    for row, (method, (risks,)) in enumerate(results.items()):
        quantiles = np.quantile(risks, [0.1, 0.5, 0.9], method="nearest")
        print(f"{method:<10}{tried[method][0]:>10.3g}" + "".join(f"{q:>10.2g}" for q in quantiles))
        heights = row + np.linspace(-0.2, 0.2, RUNS)
        ax.semilogx(risks.clip(max=1e6), heights, "o", color=COLOURS[method], markersize=4)
        ax.vlines(min(quantiles[1], 1e6), row - 0.3, row + 0.3, color=BLACK)
    ax.set_yticks(range(len(METHODS)), METHODS)
    ax.invert_yaxis()
    show()
