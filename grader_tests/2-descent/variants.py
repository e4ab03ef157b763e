"""Each student's numbers for assignment 2. None of them repeats a worked example."""

from itertools import combinations
from math import hypot

LEGS = [(5, 12), (8, 15), (7, 24), (20, 21), (9, 40), (12, 35)]  # of whole-sided right triangles
# A slope is a length, so here a multiple of one triangle gives another answer.
SCALED_LEGS = [legs for legs in combinations(range(5, 61), 2) if hypot(*legs).is_integer()]


def _gradient(rng, legs):
    return [leg * rng.choice([-1, 1]) for leg in rng.sample(list(rng.choice(legs)), 2)]


def draw_gradients(rng):
    (g1, g2), (h1, h2) = _gradient(rng, LEGS), _gradient(rng, SCALED_LEGS)
    if g1**2 + g2**2 == h1**2 + h2**2:
        return None
    return {"g1": g1, "g2": g2, "h1": h1, "h2": h2}


def draw_run(rng):
    c, rate = rng.choice([(3, 0.05), (4, 0.05), (2, 0.1), (3, 0.02), (4, 0.02), (1.5, 0.1)])
    start, count = rng.integer(12, 60) / 10, rng.integer(6, 12)
    reached = float(f"{start * (1 - 2 * c * rate) ** count:.4g}")
    return {"c": c, "rate": rate, "count": count, "reached": reached}


def draw_step_sizes(rng):
    k = rng.choice([2, 2.5, 4, 5, 10])
    return {
        "k": k,
        "origin": rng.choice([-3, -2, 1, 3, 4]),
        "eta_a": round(rng.choice([0.6, 0.7, 0.8, 0.9]) / k, 6),
        "eta_b": round(rng.choice([1.1, 1.2, 1.4, 1.6]) / k, 6),
        "eta_c": round(rng.choice([0.1, 0.2, 0.3, 0.4]) / k, 6),
        "eta_d": round(1 / k, 6),
    }


def draw_curvature(rng):
    return {"steep": rng.integer(11, 50)}


def draw_farms(rng):
    return {"farm_seed": rng.integer(1, 99_999)}


def draw_pace(rng):
    return {"pace": rng.integer(6, 40) / 100}


def draw_work(rng):
    return {"size": rng.choice([4, 7, 9, 11, 12, 13, 14]), "passes": rng.integer(3, 12)}
