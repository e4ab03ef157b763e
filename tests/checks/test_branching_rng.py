"""The stand-in generator leans on numpy's behaviour, so it is held to real draws."""

import bisect
import copy
import math
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from fairmark.checks import Abstained, exact_law, law_of, misfit, sampled_law
from fairmark.checks.branching_rng import BranchingRng
from fairmark.checks.draw_tree import DrawTree


def shuffled(rng, items, **options):
    rng.shuffle(items, **options)
    return items


def grid(n):
    return np.arange(2 * n).reshape(n, 2)


DISCRETE = {
    "integers": lambda n, p, rng: rng.integers(n),
    "endpoint": lambda n, p, rng: rng.integers(-1, n, size=(2, 1), endpoint=True, dtype=np.int8),
    "broadcast": lambda n, p, rng: rng.integers([0, 1], [[n + 1], [2]]),
    "python int": lambda n, p, rng: rng.integers(n, dtype=int),
    "empty": lambda n, p, rng: rng.integers(n, size=0),
    "choice": lambda n, p, rng: rng.choice(n, p=p),
    "choice of size ()": lambda n, p, rng: rng.choice(n, size=()),
    "choice of text": lambda n, p, rng: rng.choice(list("abcd")[:n], 2),
    "choice of rows": lambda n, p, rng: rng.choice(grid(n), p=p),
    "choice of columns": lambda n, p, rng: rng.choice(grid(n), 2, axis=1),
    "distinct": lambda n, p, rng: rng.choice(range(n), 2, replace=False),
    "distinct with p": lambda n, p, rng: rng.choice(n, 2, replace=False, p=p),
    "permutation": lambda n, p, rng: rng.permutation(n),
    "permutation of columns": lambda n, p, rng: rng.permutation(grid(n).T, axis=1),
    "shuffle": lambda n, p, rng: shuffled(rng, list(p)),
    "shuffle rows": lambda n, p, rng: shuffled(rng, grid(n)),
    "permuted": lambda n, p, rng: rng.permuted(grid(2)),
    "permuted rows": lambda n, p, rng: rng.permuted(grid(n), axis=1),
    "permuted in place": lambda n, p, rng: rng.permuted(items := np.arange(n), out=items),
    "binomial": lambda n, p, rng: rng.binomial(n, p[0]),
    "binomials": lambda n, p, rng: rng.binomial([1, n], p[:2]),
    "multinomial": lambda n, p, rng: rng.multinomial(2, p),
    "multinomials": lambda n, p, rng: rng.multinomial(1, p, size=2),
    "pandas": lambda n, p, rng: pd.Series(range(n)).sample(weights=p, random_state=rng).item(),
    "scipy": lambda n, p, rng: stats.randint.rvs(0, n, random_state=rng),
}

CONTINUOUS = {
    "threshold": lambda n, p, rng: rng.random() < p[0],
    "reflected": lambda n, p, rng: p[0] >= 1 - rng.random(),
    "asked twice": lambda n, p, rng: ((u := rng.random()) > p[0], int(n * u), u <= u),
    "truncated": lambda n, p, rng: int(rng.uniform(-n, p[0] + 1)),
    "rounded": lambda n, p, rng: (round(rng.random() * n), math.ceil(-rng.random() / p[0])),
    "floor division": lambda n, p, rng: rng.uniform(0, n) // 0.75,
    "astype": lambda n, p, rng: np.floor(rng.uniform(0, [n, 2])).astype(int),
    "searchsorted": lambda n, p, rng: np.searchsorted(np.cumsum(p), rng.random(2), side="right"),
    "bisect": lambda n, p, rng: bisect.bisect(np.cumsum(p).tolist(), rng.random()),
    "children": lambda n, p, rng: [child.random() < p[0] for child in rng.spawn(2)],
    "mask": lambda n, p, rng: rng.random(n) < p,
    "argsort": lambda n, p, rng: np.argsort(-rng.random(n)),
    "order, then value": lambda n, p, rng: (np.sort(rng.random(3)) < p[0]).sum(),
    "value, then order": lambda n, p, rng: ((u := rng.random(3)) < p[[0, 1, 0]], u.argsort()),
    "argmax": lambda n, p, rng: rng.random(n).argmax(),
    "sorted pairs": lambda n, p, rng: [i for _, i in sorted((rng.random(), i) for i in range(n))],
}

weights = st.lists(st.integers(1, 9), min_size=2, max_size=4)


@pytest.mark.parametrize("name", [*DISCRETE, *CONTINUOUS])
@settings(derandomize=True, max_examples=4, deadline=None, database=None)
@given(weights=weights, seed=st.integers(0, 99))
def test_the_exact_law_is_the_law_of_real_draws(name, weights, seed):
    function, p = (DISCRETE | CONTINUOUS)[name], np.divide(weights, sum(weights))
    exact = exact_law(function, len(p), p)
    assert misfit(sampled_law(function, len(p), p, draws=800, seed=seed), exact, rtol=0) is None


@pytest.mark.parametrize("name", DISCRETE)
def test_a_draw_has_the_real_type_and_shape(name):
    arguments = 3, np.array([0.2, 0.3, 0.5])
    real = DISCRETE[name](*arguments, np.random.default_rng(0))
    stood_in = DISCRETE[name](*arguments, BranchingRng(DrawTree(100)))
    assert type(stood_in) is type(real)
    assert np.shape(stood_in) == np.shape(real)
    assert np.asarray(stood_in).dtype == np.asarray(real).dtype


def swallowing(rng):
    try:
        return float(rng.random()) < 0.5
    except BaseException:
        return False


def rejecting(rng):
    while (draw := rng.integers(3)) == 0:
        pass
    return draw == 1


COINS = {
    "normal": lambda rng: rng.normal() < 0,
    "logarithm": lambda rng: np.log(rng.random()) < -math.log(2),
    "two scales": lambda rng: rng.uniform(-1, 2) < rng.random(),
    "sum": lambda rng: rng.random() + rng.random() < 1,
    "bits": lambda rng: rng.bit_generator.random_raw() % 2 == 0,
    "widest": lambda rng: rng.integers(2**64, size=2, dtype=np.uint64)[0] % 2 == 0,
    "unbound": lambda rng: np.random.Generator.integers(rng, 2) == 0,
    "child": lambda rng: random.Random(int(rng.integers(2**63))).random() < 0.5,
    "seeded by text": lambda rng: random.Random(str(rng.random())).random() < 0.5,
    "long": lambda rng: rng.integers(2, size=10_000)[7] == 0,
    "unordered": lambda rng: 0 in rng.choice(4, 2, replace=False, shuffle=False),
    "swallowing": swallowing,
    "rejecting": rejecting,
}


@pytest.mark.parametrize("name", COINS)
def test_what_cannot_be_followed_is_sampled(name):
    law = law_of(COINS[name], draws=300)
    assert law.route == "sampled"
    assert law.abstention
    assert misfit(law, [(True, 0.5), (False, 0.5)]) is None


@pytest.mark.parametrize(
    "function",
    [
        lambda rng: rng.random(),
        lambda rng: copy.deepcopy(rng).integers(2),
        lambda rng: np.random.default_rng().integers(10**9),
        lambda rng: rng.permutation(8),
    ],
)
def test_abstains_rather_than_guess(function):
    with pytest.raises(Abstained):
        exact_law(function, limit=500)


def test_numpy_refuses_what_it_would_refuse():
    with pytest.raises(ValueError, match="larger sample"):
        exact_law(lambda rng: rng.choice(2, 3, replace=False))


def test_an_error_on_a_rare_path_is_found():
    with pytest.raises(ZeroDivisionError):
        exact_law(lambda rng: 1 / int(rng.integers(900)))


def test_rounding_error_in_a_cumulative_sum_is_no_outcome():
    edges = np.cumsum([0.1] * 10)
    assert edges[-1] < 1
    assert max(exact_law(lambda rng: np.searchsorted(edges, rng.random())).outcomes) == 9
