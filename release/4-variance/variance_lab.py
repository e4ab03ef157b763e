"""The pictures of assignment 4. Their variances are measured by simulation. Nothing is marked."""

import numpy as np
from labkit import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    SKY,
    VERMILION,
    axes,
    needs,
    panels,
    reveals,
    show,
)

# The running example: the gradients at w = 0 of the losses a_i (w - z_i)^2 / 2.
GRADIENTS = np.array([1.0, 2.0, 3.0, 10.0])
CURVATURES, CENTRES = np.array([1, 2, 3, 2]), np.array([-1, -1, -1, -5])
BATCHES = 20_000


def gradients_at(w):
    return CURVATURES * np.subtract.outer(w, CENTRES)


@reveals
def at_the_minimum():
    best = np.average(CENTRES, weights=CURVATURES)
    variance = gradients_at(best).var()
    print(f"No. The gradients cancel on average, but none is zero: their variance is {variance:g}.")
    w = np.linspace(-4, 1, 2)
    ax = axes("$w$", "gradient")
    ax.axhline(0, color=GREY, linewidth=0.5)
    ax.plot(w, gradients_at(w), color=SKY)[0].set_label("each example's gradient")
    ax.plot(w, gradients_at(w).mean(axis=1), "--", color=BLACK, label="the full gradient")
    ax.plot([best] * 4, gradients_at(best), "o", color=VERMILION, label="$v_t$ at the minimum")
    show()


def batch_means(b, rng):
    return rng.multinomial(b, [0.25] * 4, size=BATCHES) @ GRADIENTS / b


@reveals
def batch_sizes():
    print("It takes 100 draws. Each further draw costs the same, and helps less than the last.")
    rng = np.random.default_rng(1)
    sizes = [1, 2, 3, 5, 10, 20, 30, 50, 70, 100]
    variances = np.array([batch_means(b, rng).var() for b in sizes])
    left, right = panels(
        ("batch size $b$", "variance of $v_t$", f"Measured on {BATCHES:,} batches of each size"),
        ("batch size $b$", "standard deviation of $v_t$", "The typical error falls slowly"),
    )
    left.plot(sizes, variances, "o-", color=BLUE)
    right.plot(sizes, np.sqrt(variances), "o-", color=BLUE)
    right.axhline(GRADIENTS.std() / 10, color=BLACK, linestyle=":", label="a tenth of one draw's")
    right.set_ylim(bottom=0)
    show()


def correlated_means(b, rho, rng):
    """Each draw copies the batch's one shared draw with probability sqrt(rho)."""
    copies = rng.binomial(b, np.sqrt(rho), size=BATCHES)
    fresh = rng.multinomial(b - copies, [0.25] * 4) @ GRADIENTS
    return (copies * rng.choice(GRADIENTS, size=BATCHES) + fresh) / b


@reveals
def correlated_batches():
    rng = np.random.default_rng(2)
    sizes = [1, 2, 3, 5, 10, 30, 100, 300, 1000]
    curves = {r: [correlated_means(b, r, rng).var() for b in sizes] for r in (0.2, 0.02, 0)}
    print(f"About {curves[0.2][-1]:.1f}: no better than five independent draws.")
    ax = axes("batch size $b$", "variance of $v_t$ (measured)")
    for (rho, variances), style in zip(curves.items(), ("s-", "^-", "o-"), strict=True):
        ax.loglog(sizes, variances, style, label=rf"$\rho = {rho}$")
    show()


@reveals
def without_replacement():
    print("By only 4.5%. Replacement matters when a batch is a good part of the data.")
    rng = np.random.default_rng(3)
    gradients, sizes = np.tile(GRADIENTS, 50), np.arange(1, 191)
    rules = {
        "with replacement": rng.choice(gradients, size=(5000, 200)),
        "without replacement": rng.permuted(np.tile(gradients, (5000, 1)), axis=1),
    }
    ax = axes("batch size $b$", "variance of $v_t$ (measured)", "200 examples")
    for (rule, draws), style in zip(rules.items(), ("-", "--"), strict=True):
        means = draws.cumsum(axis=1)[:, sizes - 1] / sizes
        ax.loglog(sizes, means.var(axis=0), style, label=rule)
    ax.axvline(10, color=GREY, linestyle=":", label="$b = 10$")
    show()


def draw_values(ax, rows):
    """A row of discs for each (name, values, probabilities). A disc's area is its probability."""
    names = []
    for height, (name, values, p) in enumerate(rows):
        distinct, which = np.unique(np.round(values, 9), return_inverse=True)
        areas = 600 * np.bincount(which, weights=p)
        ax.scatter(distinct, np.full(len(areas), height), s=areas, color=BLUE, alpha=0.6)
        names.append(f"{name}\nvariance {np.cov(values, aweights=p, ddof=0):.4g}")
    ax.axvline(np.dot(values, p), color=BLACK, linestyle="--", label="full gradient")
    ax.set_yticks(range(len(rows)), names)
    ax.set_ylim(len(rows) - 0.5, -0.8)


@reveals
def weightings():
    print("It is about 50, four times that of uniform draws. The rare draw of 10 becomes 25.")
    rising = np.array([0.1, 0.2, 0.3, 0.4])
    choices = {"worked example": rising, "uniform": np.full(4, 0.25), "reversed": rising[::-1]}
    ax = axes("value of $v_t$ (area shows probability)", "")
    draw_values(ax, [(name, GRADIENTS / 4 / p, p) for name, p in choices.items()])
    show()


@reveals
def control_strength():
    print("It is 12.5 again, as with no control at all. Beyond c = 4 the control adds noise.")
    c = np.linspace(-1, 5, 200)
    ax = axes("$c$", "variance of $v_t$")
    ax.plot(c, 12.5 - 12 * c + 3 * c**2, color=BLUE)
    ax.axhline(12.5, color=GREY, linestyle=":", label="no control")
    ax.plot([2], [0.5], "o", color=BLACK, label="the worked example")
    ax.plot([4], [12.5], "s", color=VERMILION, label="twice as much")
    show()


@reveals
def two_indices():
    print("It is 29, which is 16.5 + 12.5: worse than using no snapshot at all.")
    pairs = np.add.outer([3, 6, 9, 14], [3, 2, 1, -6])  # each gradient with each correction
    rows = {
        "plain SGD": gradients_at(2),
        "one index": pairs.diagonal(),
        "two indices": pairs.ravel(),
    }
    ax = axes("value of $v_t$ (area shows probability)", "")
    draw_values(ax, [(name, v, np.full(len(v), 1 / len(v))) for name, v in rows.items()])
    show()


@needs("4.7")
def race(svrg_round, svrg_gradient):
    rng = np.random.default_rng(7)
    n, eta, steps, rounds = 50, 0.05, 25, 8
    a, z = rng.uniform(0.5, 3.5, n), rng.normal(size=(n, 10))
    best, start, cost = np.average(z, axis=0, weights=a), np.full(10, 3.0), n + 2 * steps

    def grad(w, i):
        return a[i] * (w - z[i])

    def estimate(*arguments, **named):
        return np.array(svrg_gradient(*arguments, **named))  # the checks accept a list too

    def plot(path, cost_each, **style):
        excess = a.mean() * np.sum((np.array(path) - best) ** 2, axis=1) / 2
        ax.semilogy(cost_each * np.arange(len(path)), excess, **style)

    ax = axes("gradient evaluations", "$L_S$ above its minimum")
    for b, colour in [(1, SKY), (10, ORANGE)]:
        path = [start]
        for batch in rng.integers(n, size=(rounds * cost // b, b)):
            path.append(path[-1] - eta * a[batch] @ (path[-1] - z[batch]) / b)
        plot(path, b, color=colour, label=f"SGD, $b = {b}$")
    path = [start]
    for _ in range(rounds):
        path.append(svrg_round(estimate, grad, np.array(path[-1]), n, eta, steps, rng))
    plot(path, cost, color=GREEN, marker="o", label="your SVRG, after each round")
    show()
