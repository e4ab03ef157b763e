"""Each student's numbers for assignment 5. None of them repeats a worked example."""

STEP_SIZES = [0.2, 0.25, 0.3, 0.4, 0.6, 0.75]


def draw_one_step(rng):
    start, noise = rng.sample([3, 4, 5, 6, 8], 2)
    return {"start": start, "rate": rng.choice(STEP_SIZES), "noise": noise}


def draw_mean_square(rng):
    landing, spread = rng.sample([2, 3, 4, 5, 6], 2)
    return {"landing": landing, "gait": rng.choice(STEP_SIZES), "spread": spread + 1}


def draw_long_run(rng):
    return {"far": rng.integer(5, 12), "pace": rng.choice(STEP_SIZES), "scatter": rng.integer(4, 8)}


def draw_horizon(rng):
    return {
        "origin": rng.integer(3, 6),
        "stride": rng.choice([0.2, 0.25, 0.4]),
        "jitter": rng.integer(2, 6),
        "horizon": rng.integer(2, 4),
    }


def draw_goal(rng):
    """A whole number of draws meets the goal exactly."""
    kept, rumble = rng.choice([(0.2, 6), (0.2, 12), (0.4, 4), (0.4, 6), (0.4, 8), (0.5, 6)])
    return {"kept": kept, "rumble": rumble, "goal": rng.choice([0.02, 0.05, 0.1, 0.25])}


def draw_precision(rng):
    return {"small_step": rng.choice([0.01, 0.02, 0.04, 0.05]), "times": rng.choice([3, 5, 6, 10])}


def draw_target(rng):
    return {"my_target": rng.choice([0.02, 0.03, 0.04, 0.06, 0.08])}


def draw_two_steps(rng):
    return {"first": rng.choice([4, 8, 12, 16, 20]), "kick": rng.choice([2, 4, 8, 12])}


def draw_bound(rng):
    return {"tempo": rng.choice(STEP_SIZES), "wobble": rng.integer(3, 8)}


def draw_ceiling(rng):
    tenths = rng.choice([2, 4, 6, 8, 12])
    return {"ceiling": tenths / 10, "half_ceiling": tenths / 20, "tenfold": tenths}


def draw_run(rng):
    visited = rng.sample([-4, -3, -2, -1, 1, 2, 3, 4], 3)
    return {"gain": rng.choice([0.2, 0.25, 0.5]), "visited": visited}
