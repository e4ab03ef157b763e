"""Each student's numbers for assignment 3. None of them repeats a worked example."""

TENTHS = [(1, 2, 3, 4), (1, 1, 3, 5), (1, 2, 2, 5), (1, 1, 2, 6), (1, 1, 4, 4)]


def draw_examples(rng):
    gradients = [*sorted(rng.sample(list(range(1, 10)), 3)), rng.integer(50, 90)]
    chances, cap = [tenths / 10 for tenths in rng.choice(TENTHS)], rng.integer(10, 20)
    if sum(gradients) / 4 <= cap:  # clipping the mean would then do nothing
        return None
    return {
        "gradients": gradients,
        "chances": chances,
        "cap": cap,
        **{f"g{i}": value for i, value in enumerate(gradients)},
        **{f"p{i}": value for i, value in enumerate(chances)},
    }


def draw_epoch(rng):
    values = sorted(rng.sample(list(range(1, 21)), 6))
    first, second = rng.sample(values, 2)
    return {
        "listed": ", ".join(map(str, values)),
        "total": sum(values),
        "first": first,
        "second": second,
    }


def draw_coverage(rng):
    batch, steps = rng.integer(2, 5), rng.integer(3, 6)
    return {"size": batch * steps, "batch": batch, "steps": steps}
