"""Each student's numbers for assignment 1. None of them repeats a worked example."""

PROBABILITIES = [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]
NONZERO = [-3, -2, -1, 1, 2, 3]


def draw_two_losses(rng):
    return {"low": rng.integer(1, 5), "high": rng.integer(6, 15), "p": rng.choice(PROBABILITIES)}


def draw_unknown_loss(rng):
    return {"share": rng.choice([0.15, 0.35, 0.45, 0.65, 0.85]), "other": rng.choice([2, 6, 8, 20])}


def draw_sample(rng):
    small, chance = rng.integer(1, 4), rng.choice(PROBABILITIES)
    large, m = small + rng.choice([5, 10]), rng.choice([4, 5, 8, 10, 20])
    count = round(chance * m) + rng.choice([-1, 1])  # of small losses in yesterday's sample
    risk = round(chance * small + (1 - chance) * large, 6)
    if not 0 < count < m or risk in (m, 3):
        return None
    return {
        "small": small,
        "large": large,
        "chance": chance,
        "m": m,
        "known_risk": risk,
        "seen": round((count * small + (m - count) * large) / m, 6),
    }


def draw_interval(rng):
    left = rng.integer(0, 6)
    return {"left": left, "right": left + rng.choice([2, 3, 4, 6])}


def draw_symbols(rng):
    small_f, big_f = rng.choice([("f", "F"), ("h", "H"), ("q", "Q"), ("c", "J")])
    return {
        "par": rng.choice([r"\theta", r"\beta", r"\phi", "x", "u"]),
        "obs": rng.choice([r"\xi", r"\zeta", "d", "y", "s"]),
        "small_f": small_f,
        "big_f": big_f,
    }


def draw_parts(rng):
    here, drawn = rng.sample(list(range(2, 13)), 2)
    if abs(here - drawn) in (here, drawn):  # two options would read the same
        return None
    return {"here": here, "drawn": drawn, "slope": here - drawn, "other_slope": drawn - here}


def draw_example(rng):
    (w1, w2), (x1, x2) = rng.sample(NONZERO, 2), rng.sample([-2, -1, 1, 2, 3, 4], 2)
    target = rng.integer(1, 6)
    if (w1, w2) == (1, -1) or (x1, x2) == (2, 1) or not 2 <= abs(w1 * x1 + w2 * x2 - target) <= 7:
        return None
    return {"w1": w1, "w2": w2, "x1": x1, "x2": x2, "target": target}


def draw_update(rng):
    (u1, u2), rate = rng.sample(NONZERO, 2), rng.choice([0.05, 0.2, 0.25, 0.5])
    v1, v2 = rng.choice([2, 4, 6, 8]), rng.choice([-2, -4, -6, -8])
    return {"u1": u1, "u2": u2, "v1": v1, "v2": v2, "rate": rate}


def draw_table(rng):
    z_low, stand, z_high = sorted(rng.sample(list(range(1, 13)), 3))
    q = rng.choice(PROBABILITIES)
    if (stand - z_low, stand - z_high) == (1, -3):
        return None
    later = rng.choice([point for point in range(13) if point not in (z_low, stand, z_high)])
    if round(later - q * z_low - (1 - q) * z_high, 6) == -2:  # the worked example's answer
        return None
    return {"z_low": z_low, "z_high": z_high, "stand": stand, "later": later, "q": q}
