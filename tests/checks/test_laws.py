import itertools
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from fairmark.checks import (
    Abstained,
    Law,
    Mistake,
    Wrong,
    conditional_means,
    exact_law,
    expect_law,
    law_of,
    misfit,
    randomness_of,
    sampled_law,
    vocabulary,
)
from fairmark.checks.compare_laws import binomial_tail

DIE = [(face, 1 / 6) for face in range(1, 7)]
NO_SIX = Mistake("no_six", "The upper end is left out.")
VALUES = np.array([1.0, 2, 3, 10])


def test_mean_and_covariance_are_exact():
    rows = np.array([[1.0, 0], [0, 2], [3, 5]])
    law = exact_law(lambda table, rng: rng.choice(table, 3).mean(axis=0), rows)
    assert law.route == "exact"
    assert len(law.outcomes) == 10
    assert law.mean == pytest.approx(rows.mean(axis=0))
    assert law.covariance == pytest.approx(np.cov(rows.T, bias=True) / 3)
    assert law.variance == pytest.approx(rows.var(axis=0).sum() / 3)


def test_a_result_that_is_no_number_has_no_mean():
    with pytest.raises(Wrong, match="not numbers"):
        _ = exact_law(lambda rng: None).mean


def test_each_call_gets_fresh_arguments_and_prints_nothing(capsys):
    def popping(items, rng):
        print("drawing")
        return (item for item in [items.pop(rng.integers(len(items)))])

    assert dict(exact_law(popping, [7, 8])) == {(7,): 0.5, (8,): 0.5}
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("pairs", [[], [(0, 0.5)], [(0, 2), (1, -1)], [(0, np.nan)]])
def test_probabilities_must_add_up(pairs):
    with pytest.raises(ValueError, match="add up to 1"):
        Law.of(pairs)


@pytest.mark.parametrize("find", [exact_law, sampled_law])
def test_names_the_mistake_on_either_route(find):
    law = find(lambda rng: rng.integers(1, 6))
    with pytest.raises(Wrong) as caught:
        expect_law(law, DIE, mistakes={NO_SIX: [(k, 0.2) for k in range(1, 6)]}, label=str)
    assert caught.value.mistakes == (NO_SIX,)
    assert ("6 is never drawn" if law.route == "exact" else "6 came up 0") in caught.value.evidence
    assert caught.value.chart.found[-1] == 0


def test_wanted_outcomes_stay_secret_without_a_label():
    with pytest.raises(Wrong) as caught:
        expect_law(exact_law(lambda rng: 7), [(7, 0.5), (4321, 0.5)])
    assert "4321" not in caught.value.evidence
    assert caught.value.chart is None


def test_float32_outcomes_fit():
    law = exact_law(lambda rng: np.float32([0.1, 1e-8]) * rng.integers(1, 3))
    assert misfit(law, [([0.1, 0], 0.5), ([0.2, 0], 0.5)]) is None


@pytest.mark.parametrize("seed", range(5))
def test_sampling_catches_a_fifth_too_much(seed):
    law = sampled_law(lambda rng: rng.random() < 0.3, seed=seed).map(int)
    assert misfit(law, [(1, 0.25), (0, 0.75)]).draws > law.draws


def test_a_foreign_coin_has_no_exact_law_even_after_a_run_of_heads():
    own = np.random.default_rng(0)
    assert {law_of(lambda rng: own.integers(2), draws=2).route for _ in range(500)} == {"sampled"}


def test_a_second_run_repeats_the_first():
    def coin(rng):
        return rng.normal() < 0

    assert law_of(coin) == law_of(coin)


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(1, 30_000), st.floats(0.001, 0.999), st.floats(0, 1))
def test_tails_agree_with_scipy(trials, chance, share):
    count = round(share * trials)
    low, high = stats.binom.cdf(count, trials, chance), stats.binom.sf(count - 1, trials, chance)
    wanted = low if count < trials * chance else high
    assert binomial_tail(count, trials, chance) == pytest.approx(wanted, rel=1e-6, abs=1e-200)


@pytest.mark.parametrize("chance", [0.01, 0.25, 0.5])
def test_false_alarms_are_within_the_bound(chance):
    """Adds up the probability of every count that would be failed, in each round of sampling."""

    def fails(count, draws):
        counted = Law((1, 0), (count / draws, 1 - count / draws), draws, redraw=lambda _: counted)
        return misfit(counted, [(1, chance), (0, 1 - chance)], rtol=0) is not None

    failed = [(k, n) for n in (100, 400, 1600) for k in range(n + 1) if fails(k, n)]
    assert 1e-12 < sum(stats.binom.pmf(k, n, chance) for k, n in failed) <= 1e-9


def independent(rng):
    return VALUES[rng.integers(4, size=4)]


def sticky(rng):
    run = [rng.integers(4)]
    for _ in range(3):
        run.append(run[-1] if rng.random() < 0.01 else rng.integers(4))
    return VALUES[run]


def test_the_history_tells_samplers_apart():
    fresh, stuck, shuffled = (
        conditional_means(exact_law(run))
        for run in (independent, sticky, lambda rng: rng.permutation(VALUES))
    )
    assert len(fresh) == 1 + 4 + 16 + 64
    assert list(fresh.values()) == pytest.approx([4] * len(fresh))
    assert [stuck[()], shuffled[()]] == pytest.approx([4, 4])
    assert stuck[10,] == pytest.approx(4.06)
    assert shuffled[10,] == pytest.approx(2)


def restarting(rng):
    return np.random.default_rng(3).integers(1000)


OWN = np.random.default_rng(1)
COUNTER = itertools.count()


@pytest.mark.parametrize(
    ("function", "source"),
    [
        (lambda rng: rng.integers(1000), "rng"),
        (lambda rng: rng.spawn(1)[0].integers(1000), "rng"),
        (lambda rng: random.Random(rng.bytes(8)).random(), "rng"),
        (lambda rng: rng.integers(50) == 0, "rng"),  # its first few calls all agree
        (lambda rng: 3, "none"),
        (lambda rng: restarting(rng), "restarted"),
        (lambda rng: np.random.Generator(rng.bit_generator.jumped()).random(), "restarted"),
        (lambda rng: np.random.rand(), "foreign"),
        (lambda rng: rng.random() + random.random(), "foreign"),
        (lambda rng: OWN.integers(1000), "foreign"),
        (lambda rng: rng.integers(9) + next(COUNTER), "state"),
    ],
)
def test_finds_the_source_of_randomness(function, source):
    assert randomness_of(function) == source


def test_a_tree_that_is_too_bushy_is_given_up_early():
    calls = itertools.count()
    with pytest.raises(Abstained, match="too many outcomes"):
        exact_law(lambda rng: (next(calls), rng.permutation(8))[1][0])
    assert next(calls) < 50


def test_vocabulary_reaches_helpers_operators_and_keywords():
    words = vocabulary(lambda rng: [restarting(rng=rng) / 2 for _ in "ab"])
    assert {"default_rng", "/", "rng"} <= words


def test_laws_with_thousands_of_outcomes_are_compared_outcome_by_outcome():
    points = np.random.default_rng(0).normal(size=(3000, 3))
    wanted = [(point, 1 / 3000) for point in points]
    assert misfit(Law.of((p.astype(np.float32), chance) for p, chance in wanted), wanted) is None
    table = misfit(Law.of((1.01 * point, chance) for point, chance in wanted), wanted)
    assert len(table.outcomes) == 6000


def test_a_large_integer_in_an_outcome_does_not_widen_the_tolerance_of_its_floats():
    wanted = [((1000, 0.5), 1)]
    assert misfit(Law.of([((1000, 0.5005), 1)]), wanted) is not None
    assert misfit(Law.of([((1000, 0.500001), 1)]), wanted) is None
