"""Each student's numbers for assignment 4. None of them repeats a worked example."""

from statistics import linear_regression

WHOLE_LENGTHS = [(0, 1), (0, 2), (3, 4), (0, 3), (6, 8), (5, 12), (0, 4), (9, 12), (0, 7)]


def with_whole_mean(rng, count, low, high):
    values = rng.sample(list(range(low, high + 1)), count)
    return values if sum(values) and sum(values) % count == 0 else None


def draw_gradients(rng):
    five = with_whole_mean(rng, 5, -4, 12)
    return five and {"five": five}


def draw_two_examples(rng):
    xa, xb, at = rng.sample([1, 2, 3, 4], 3)
    ya, yb = rng.sample(list(range(1, 10)), 2)
    return {"xa": xa, "ya": ya, "xb": xb, "yb": yb, "at": at}


def draw_budget(rng):
    return {
        "steps": rng.choice([20, 30, 50, 200, 300]),
        "batch": rng.choice([2, 4, 5, 6, 8]),
        "factor": rng.choice([2, 3, 4, 5]),
    }


def draw_opposed_pair(rng):
    return {"spread": 4 * rng.integer(2, 10), "opposed": -rng.choice([0.2, 0.25, 0.4, 0.6, 0.8])}


def draw_whole_set(rng):
    return {"scatter": rng.integer(3, 20) ** 2}


def draw_weighting(rng):
    chances = rng.choice([[0.2, 0.3, 0.5], [0.1, 0.4, 0.5], [0.25, 0.25, 0.5], [0.2, 0.2, 0.6]])
    three = [3 * g for g in rng.sample([-2, -1, 1, 2, 3, 4, 5], 3)]
    return {"three": three, "chances": rng.sample(chances, 3)}


def draw_arrows(rng):
    sides = rng.sample(WHOLE_LENGTHS, 3)
    arrows = [[rng.choice([-1, 1]) * side for side in rng.sample(list(pair), 2)] for pair in sides]
    if all(0 in arrow for arrow in arrows):
        return None
    return {f"arrow{i}": arrow for i, arrow in enumerate(arrows)}


def draw_controlled_step(rng):
    h_mean, h_drawn = rng.sample(list(range(2, 9)), 2)
    strength, g_drawn = rng.choice([0.5, 1.5, 3, 4]), rng.integer(5, 20)
    return {"h_mean": h_mean, "h_drawn": h_drawn, "strength": strength, "g_drawn": g_drawn}


def draw_controls(rng):
    four = sorted(rng.sample(list(range(1, 15)), 4))
    controls = sorted(rng.sample(list(range(7)), 4))
    if sum(four) % 4 or sum(controls) % 4 or four == [1, 2, 3, 10]:
        return None
    if linear_regression(controls, four).slope == 2:  # the worked example's answer
        return None
    return {
        "gradients": four,
        "controls": controls if rng.choice([True, False]) else controls[::-1],
    }


def draw_curvatures(rng):
    curvatures = with_whole_mean(rng, 4, 1, 9)
    centres = rng.sample(list(range(-5, 6)), 4)
    return curvatures and {"centres": centres} | {f"a{i}": a for i, a in enumerate(curvatures)}
