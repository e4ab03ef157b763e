"""Each student's numbers for assignment 6. None of them repeats a worked example."""


def draw_exponents(rng):
    return {
        "slow": rng.choice([0.2, 0.25, 0.3, 0.4, 0.45]),
        "middle": rng.choice([0.55, 0.6, 0.7, 0.8, 0.9]),
        "fast": rng.choice([1.1, 1.2, 1.3, 1.5]),
        "delay": rng.choice([3, 5, 10, 20]),
    }


def draw_power(rng):
    return {"power": rng.integer(2, 17)}


def draw_harmonic(rng):
    return {
        "lag": rng.integer(2, 5),
        "start": rng.integer(2, 6),
        "s": rng.choice([2, 3, 4]),
        "horizon": rng.choice([10, 15, 20, 25, 45]),
    }


def draw_stall(rng):
    return {"shift": rng.integer(2, 9), "origin": rng.integer(3, 12)}


def draw_bias(rng):
    return {"curvature": rng.choice([3, 5, 7]), "bias": rng.choice([0.2, 0.3, 0.6, 0.8, 1.5, 3])}


def draw_growth(rng):
    return {"growth": rng.integer(2, 6), "base": rng.integer(1, 9)}


def draw_quartic(rng):
    return {"launch": rng.choice([-1, 1]) * rng.choice([2.5, 3, 3.5, 4, 4.5, 5, 6, 7])}


def draw_averaging(rng):
    return {
        "rate": rng.choice([0.2, 0.25, 0.3, 0.4, 0.6]),
        "noise": rng.integer(2, 6),
        "count": rng.choice([3, 4]),
    }


def draw_guarantee(rng):
    radius, length = rng.sample([2, 3, 4, 5, 6, 8], 2)
    return {"B": radius, "G": length}


def draw_budget(rng):
    """The target leaves a round amount for the first term, so a whole T meets it exactly."""
    length, fixed = rng.choice([4, 6, 10]), rng.choice([0.005, 0.01, 0.02])
    target = round(fixed * length**2 / 2 + rng.choice([0.05, 0.1, 0.25]), 2)
    return {"radius": rng.integer(2, 7), "length": length, "fixed": fixed, "target": target}


def draw_wells(rng):
    """The run starts beyond the shallower well, which is on the side of the tilt's sign."""
    depth, side = rng.choice([3, 4, 5, 6]), rng.choice([-1, 1])
    tilt = rng.choice([0.3, 0.4, 0.5, 0.6, 0.8])
    return {
        "depth": depth,
        "half_depth": f"{depth / 2:g}",
        "tilt": side * tilt,
        "tilt_term": f"{'+' if side > 0 else '-'} {tilt}",
        "drop": side * rng.choice([3, 3.5]),
    }
