"""Examines a function that orders an epoch."""

import itertools
import math

import numpy as np

from fairmark.checks import (
    Wrong,
    as_array,
    beside,
    law_of,
    misfit,
    randomness_of,
    sampled_law,
    shown,
)
from sampler_faults import mistakes as m
from sampler_faults.reports import (
    FALSE_ALARM,
    FIRST_DRAWS,
    LARGE_CALLS,
    LATER_DRAWS,
    LIMIT,
    Report,
    missed_third,
    source_fault,
    trying,
)

_DOUBT = 0.5  # a few large epochs are followed by more, unless they look this ordinary


def examine_order(epoch_order, small, medium, large):
    """A report from `small` sizes, whose laws can be followed, and two larger ones."""
    try:
        return _examine(epoch_order, small, medium, large)
    except Wrong as fatal:
        return Report.failing(fatal)


def _examine(epoch_order, small, medium, large):
    report = _first_look(epoch_order, medium)
    for n in small:
        if report.draws or (report.result and n != small[0]):
            return report
        _follow(epoch_order, n, report, FIRST_DRAWS if n == small[0] else LATER_DRAWS)
    if not (report.draws or report.result):
        _try_large(epoch_order, large, report)
    return report


def _first_look(epoch_order, n):
    """A few real calls, which settle whether there is any law to find."""
    with trying(f"n = {n}"):
        source = randomness_of(epoch_order, n)
        orders = sampled_law(epoch_order, n, draws=3).outcomes
    _require_lists(orders, n)
    if source == "none":
        shuffled = len(set(np.diff(orders[0]))) > 4  # too irregular to come from a rule
        mistake = m.SHUFFLE_ONCE if shuffled else m.NOT_RANDOM
        raise Wrong(mistake, evidence="Whatever rng gives, every epoch has the same order.")
    if source == "rng":
        return Report()
    return Report(draws=source_fault(source), result=_visits_fault(orders, n))


def _require_lists(orders, n):
    for order in orders:
        if order is None:
            raise Wrong(m.RETURNS_NONE, evidence="Your result is None.")
        indices = as_array(order)
        if indices is None or indices.ndim != 1:
            evidence = f"With n = {n}, you return {shown(order)}, not one sequence of indices."
            raise Wrong(m.SHAPE, evidence=evidence)


def _follow(epoch_order, n, report, draws):
    with trying(f"n = {n}"):
        law = law_of(epoch_order, n, limit=LIMIT, draws=draws)
    report.routes.add(law.route)
    _require_lists(law.outcomes, n)
    report.result = _visits_fault(law.outcomes, n)
    if any(len(set(order)) != len(order) or len(order) != n for order in law.outcomes):
        report.draws = report.result
    else:
        # Ranks, so that counting from 1 is charged once.
        ranks = law.map(lambda order: tuple(map(sorted(order).index, order)))
        report.draws = _fairness_fault(ranks, n)


def _visits_fault(orders, n):
    wrong = [order for order in orders if sorted(order) != list(range(n))]
    if not wrong:
        return None
    repeating = [order for order in wrong if len(set(order)) < len(order)]
    varying = len({frozenset(order) for order in orders}) > 1 and max(map(len, orders)) <= n
    inside = all(index in range(n) for order in wrong for index in order)
    thinned = varying and inside and len({len(order) for order in orders}) > 1
    mistake = m.WITH_REPLACEMENT if repeating or thinned else m.INDEX_RANGE
    evidence = f"With n = {n}, one of your epochs is {shown((repeating or wrong)[0])}."
    return Wrong(mistake, evidence=evidence)


def _fairness_fault(law, n):
    even = [(order, 1 / math.factorial(n)) for order in itertools.permutations(range(n))]
    with trying(f"n = {n}"):
        table = misfit(law, even, rtol=0, false_alarm=FALSE_ALARM)
    if table is None:
        return None
    evidence = table.evidence(lambda order: f"the order {list(order)}")
    chart = table.chart("Probability of each order", lambda order: " ".join(map(str, order)))
    return Wrong(m.BIASED_SHUFFLE, evidence=f"Take n = {n}. {evidence}", chart=chart)


@beside
def _glance(epoch_order, n, rng):
    """Whether an epoch is whole, how often it rises, its two ends, and its first step."""
    order = np.asarray(list(epoch_order(n, rng)))
    if not np.array_equal(np.sort(order), np.arange(n)):
        return False, 0, 0, 0, 0
    order = order.astype(int)
    return True, np.mean(np.diff(order) > 0), order[0], order[-1], (order[1] - order[0]) % n


def _try_large(epoch_order, n, report):
    """A large epoch has too many orders to follow, but shows ties and shuffling that is local."""
    with trying(f"n = {n}"):
        glances = sampled_law(_glance, epoch_order, n, draws=LARGE_CALLS // 4)
        if any(_patterns(glances, n, false_alarm=_DOUBT)):
            glances = sampled_law(_glance, epoch_order, n, draws=LARGE_CALLS)
    if not all(whole for whole, *_ in glances.outcomes):
        evidence = f"With n = {n}, your epoch does not hold each of 0 to {n - 1} once."
        report.result = Wrong(m.INDEX_RANGE, evidence=evidence)
    elif pattern := next(_patterns(glances, n, FALSE_ALARM), None):
        evidence = f"With n = {n}, in {LARGE_CALLS} epochs {pattern}."
        report.draws = Wrong(m.BIASED_SHUFFLE, evidence=evidence)


def _patterns(glances, n, false_alarm):
    _, _, *places = zip(*glances.outcomes, strict=True)
    names = "the first example", "the last example", "the step from the first to the second"
    for name, values in zip(names, places, strict=True):
        if missed := missed_third(values, n):
            yield f"{name} is never from {missed}"
    # A fair order's count of rises is a sum of independent coins, so Hoeffding's bound holds.
    rising, pairs = glances.mean[1], glances.draws * (n - 1)
    if abs(rising - 0.5) > math.sqrt(math.log(2 / false_alarm) / (2 * pairs)):
        yield f"an index is followed by a larger one {rising:.0%} of the time, not half"
