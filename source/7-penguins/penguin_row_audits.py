"""Properties of splits, scalings and samplers, for the visible and the hidden checks alike."""

import itertools

import numpy as np
import penguin_mistakes as slips

from fairmark.checks import (
    Wrong,
    as_array,
    kind_of,
    law_of,
    listed,
    matches,
    misfit,
    randomness_of,
    shown,
)

WITH, WITHOUT = "with replacement", "without replacement"


def pair_of(result, what):
    result = listed(result)
    if not isinstance(result, tuple | list | np.ndarray) or len(result) != 2:
        raise Wrong(evidence=f"Return two things, {what}. You return {kind_of(result)}.")
    return result


def row_numbers(value, what):
    rows = as_array(value)
    if rows is None or rows.ndim != 1 or rows.dtype.kind not in "iu":
        raise Wrong(evidence=f"{what} is {shown(value)}. It should be a list or array of integers.")
    return rows


def expect_draws_from_rng(function, *args, if_constant):
    source = randomness_of(function, *args)
    if source != "rng":
        raise Wrong(if_constant if source == "none" else slips.IGNORES_RNG)


def two_parts(split, n, n_pool, state):
    parts = pair_of(split(n, n_pool, np.random.default_rng(state)), "the pool and the rest")
    return row_numbers(parts[0], "Your pool"), row_numbers(parts[1], "Your held-out part")


def expect_partition(split, n, n_pool, state):
    """Returns the two parts."""
    pool, held_out = two_parts(split, n, n_pool, state)
    both = np.concatenate([pool, held_out])
    if repeats := len(both) - len(set(both)):
        raise Wrong(slips.OVERLAP, evidence=f"Among {n} rows, the number of repeats is {repeats}.")
    if (len(pool), len(held_out)) != (n_pool, n - n_pool):
        sizes = f"your parts have {len(pool)} and {len(held_out)} rows"
        raise Wrong(evidence=f"With n = {n} and n_pool = {n_pool}, {sizes}.")
    if set(both) != set(range(n)):
        raise Wrong(evidence=f"Your row numbers are not those from 0 to {n - 1}.")
    return pool, held_out


def expect_random_split(split):
    two_parts(split, 12, 8, state=0)
    expect_draws_from_rng(split, 12, 8, if_constant=slips.UNSHUFFLED_SPLIT)
    pools = law_of(split, 4, 2).map(lambda parts: sorted(parts[0]))
    fair = _evenly(itertools.combinations(range(4), 2))
    # Pools of the wrong size or with repeats are the other check's business.
    if set(pools.outcomes) <= {pool for pool, _ in fair} and misfit(pools, fair):
        raise Wrong(slips.UNSHUFFLED_SPLIT)


def scaled(standardise, X_pool, chosen, X_held):
    result = standardise(X_pool.copy(), chosen.copy(), X_held.copy())
    parts = [as_array(part) for part in pair_of(result, "the training and the held-out rows")]
    if len(chosen) < len(X_pool) and _is_standard(parts[0], len(X_pool)):
        raise Wrong(slips.SCALES_BY_POOL, evidence="You scale and return the whole pool.")
    for part, rows, name in zip(parts, (chosen, X_held), ("training", "held-out"), strict=True):
        if part is None or part.shape != (len(rows), 2):
            raise Wrong(evidence=f"Your {name} rows should be an array of shape {(len(rows), 2)}.")
    return parts


def _is_standard(X, count):
    return np.shape(X) == (count, 2) and matches([X.mean(0), X.std(0)], [[0, 0], [1, 1]], atol=1e-5)


def expect_both_parts_in_order(train, held, X_pool, chosen, X_held):
    if matches(held, X_held) and not matches(train, X_pool[chosen]):
        raise Wrong(slips.HELD_OUT_UNSCALED)
    is_sorted = _rank_alike(train, X_pool[np.sort(chosen)]) and _rank_alike(held, X_held)
    if is_sorted and not _rank_alike(train, X_pool[chosen]):
        raise Wrong(evidence="Your training rows are in the pool's order, not in that of chosen.")


def _rank_alike(*arrays):
    return np.array_equal(*(array.argsort(axis=0, kind="stable") for array in arrays))


def expect_no_leak(standardise, X_pool, chosen, X_held, records):
    """`records` holds the measurements of the notebook's whole table."""
    train, held = scaled(standardise, X_pool, chosen, X_held)
    for row, factor in [(0, 3.0), (-1, 0.2)]:  # this moves every mean, median and extreme
        altered = factor * X_held
        altered[row] = X_held[row]
        new_train, new_held = scaled(standardise, X_pool, chosen, altered)
        if not (matches(new_train, train) and matches(new_held[row], held[row])):
            evidence = "Changing some held-out penguins changed how other penguins are scaled."
            raise Wrong(slips.LEAKS_HELD_OUT, evidence=evidence)
    _expect_no_statistic_of(np.asarray(records), X_pool[chosen], train)


def _expect_no_statistic_of(records, before, after):
    """Statistics of the whole table leak too, though no argument moves them."""
    with np.errstate(all="ignore"):
        divisor = before.std(axis=0) / after.std(axis=0)
        centre = before.mean(axis=0) - divisor * after.mean(axis=0)
    deviations = [(divisor, records.std(axis=0, ddof=ddof)) for ddof in (0, 1)]
    if any(matches(*pair) for pair in [(centre, records.mean(axis=0)), *deviations]):
        raise Wrong(slips.LEAKS_HELD_OUT, evidence="Your scaling comes from the whole table.")


def expect_only_chosen_rows(standardise, X_pool, chosen, X_held):
    altered = 3.0 * X_pool
    altered[chosen] = X_pool[chosen]
    before, after = (scaled(standardise, pool, chosen, X_held) for pool in (X_pool, altered))
    if not matches(after, before):
        evidence = "Changing the pool rows that were not chosen changed your result."
        raise Wrong(slips.SCALES_BY_POOL, evidence=evidence)


def expect_rows_judged_alone(classify, *arrays):
    """`arrays` are the arguments of `classify`, with the new penguins last."""
    *model, X_new = arrays

    def predicted(new):
        return as_array(listed(classify(*map(np.copy, [*model, new]))))

    alone = predicted(X_new)
    if np.shape(alone) == (len(X_new),):
        crowded = predicted(np.vstack([X_new, X_new + 5]))
        if np.shape(crowded) == (2 * len(X_new),) and not matches(crowded[: len(X_new)], alone):
            evidence = "Your prediction for one new penguin depends on the other new penguins."
            raise Wrong(slips.LEAKS_HELD_OUT, evidence=evidence)


def expect_batches(draw_batch, n, b):
    rows = row_numbers(draw_batch(n, b, np.random.default_rng(n)), "Your batch")
    if len(rows) != b:
        raise Wrong(evidence=f"With b = {b}, your batch has {len(rows)} row numbers.")
    expect_draws_from_rng(draw_batch, n, b, if_constant=slips.IGNORES_RNG)


def rule_followed(draw_batch, n, b):
    """Which of the two sampling rules the function follows. Order within a batch is free."""
    law = law_of(draw_batch, n, b).map(sorted)
    rules = {
        WITH: map(sorted, itertools.product(range(n), repeat=b)),
        WITHOUT: itertools.combinations(range(n), b),
    }
    for rule, batches in rules.items():
        if not misfit(law, _evenly(batches)):
            return rule
    seen = shown(sorted(law.outcomes))
    raise Wrong(slips.BIASED_BATCH, evidence=f"With n = {n} and b = {b}, you draw {seen}.")


def rule_named(text):
    """The rule that a text names, whatever its capitals and punctuation, or None."""
    words = "".join(filter(str.isalpha, str(text).lower()))
    return next((rule for rule in (WITH, WITHOUT) if rule.replace(" ", "") in words), None)


def expect_rule(stated, rule, what):
    if rule_named(stated) != rule:
        evidence = f'{what} is {shown(stated)}, but your sampler draws "{rule}".'
        raise Wrong(slips.MISREPORTED_METHOD, evidence=evidence)


def _evenly(outcomes):
    outcomes = list(map(tuple, outcomes))
    return [(outcome, 1 / len(outcomes)) for outcome in outcomes]
