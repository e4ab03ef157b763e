# Known answers to assignment 2, each with the verdict that the checks must reach.


# %% least_squares: right
def least_squares(x, y):
    slope = np.cov(x, y, bias=True)[0, 1] / np.var(x)
    return y.mean() - slope * x.mean(), slope


# %% least_squares: right
def least_squares(x, y):
    return np.linalg.lstsq(np.column_stack([np.ones_like(x), x]), y, rcond=None)[0]


# %% least_squares: right
def least_squares(x, y):
    A = np.c_[np.ones_like(x), x]
    intercept, slope = np.linalg.pinv(A) @ y.reshape(-1, 1)
    return intercept, slope


# %% least_squares: right
def least_squares(x, y):
    return map(float, np.polyfit(x, y, 1)[::-1])


# %% least_squares: wrong
def least_squares(x, y):
    return 1.0, 2.0


# %% least_squares: wrong
def least_squares(x, y):
    x -= x.mean()
    y -= y.mean()
    slope = x @ y / (x @ x)
    return y.mean() - slope * x.mean(), slope


# %% least_squares: wrong
def least_squares(x, y):
    slope = y.std() / x.std()
    return y.mean() - slope * x.mean(), slope


# %% mean_gradient: right
def mean_gradient(w, X, y):
    return ((X @ w - y)[:, None] * X).mean(axis=0)


# %% mean_gradient: right
def mean_gradient(w, X, y):
    total = np.zeros(len(w))
    for row, target in zip(X, y):
        total += (row @ w - target) * row
    return list(total / len(X))


# %% mean_gradient: wrong
def mean_gradient(w, X, y):
    return w - X.T @ y / len(y)


# %% mean_gradient: wrong
def mean_gradient(w, X, y):
    r = X @ w - y
    return np.array([r.mean(), (r * X[:, 1]).mean()])


# %% batch_descent: right
def batch_descent(gradient, X, y, eta, steps):
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        w -= eta * gradient(w, X, y)
    return w


# %% batch_descent: right
def batch_descent(gradient, X, y, eta, steps):
    w = [0] * len(X[0])
    for _ in range(steps):
        w = [a - eta * g for a, g in zip(w, gradient(w, X, y))]
    return w


# %% batch_descent: right
def batch_descent(gradient, X, y, eta, steps):
    path = np.zeros((steps + 1, X.shape[1]))
    for t in range(steps):
        path[t + 1] = path[t] - eta * gradient(w=path[t], X=X, y=y)
    return path[-1]


# %% batch_descent: right
def batch_descent(gradient, X, y, eta, steps):
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        if np.linalg.norm(gradient(w, X, y)) < 1e-12:
            break
        w -= eta * gradient(w, X, y)
    return w


# %% batch_descent: wrong
def batch_descent(gradient, X, y, eta, steps):
    w = np.zeros(2)
    for _ in range(steps):
        w = w - eta * gradient(w, X, y)
    return w


# %% batch_descent: wrong
def batch_descent(gradient, X, y, eta, steps):
    w = np.array([0] * X.shape[1])
    for _ in range(steps):
        w[:] = w - eta * gradient(w, X, y)
    return w


# %% original_units: right
def original_units(w, mean, sd):
    return np.array([w[0] - w[1] * mean / sd, w[1] / sd])


# %% original_units: right
def original_units(w, mean, sd):
    x = np.array([mean, mean + sd])
    return least_squares(x, w[0] + w[1] * (x - mean) / sd)


# %% original_units: right
def original_units(w, mean, sd):
    w[1] /= sd
    w[0] -= w[1] * mean
    return tuple(w)


# %% original_units: wrong
def original_units(w, mean, sd):
    return w[0] - w[1] * spending.mean() / spending.std(), w[1] / spending.std()


# %% train: right
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    order = list(range(len(X)))
    for _ in range(epochs):
        rng.shuffle(order)
        for rows in np.split(order, range(b, len(X), b)):
            w -= eta * gradient(w, X[rows], y[rows])
    return w


# %% train: right
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(len(X[0]))
    for _ in range(epochs):
        table = rng.permutation(np.column_stack([X, y]))
        while len(table):
            batch, table = table[:b], table[b:]
            w = w - eta * gradient(w, batch[:, :-1], batch[:, -1])
    return list(w)


# %% train: right
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for child in rng.spawn(epochs):
        left = list(np.argsort(child.random(len(y))))
        while left:
            rows, left = left[:b], left[b:]
            w = w - eta * gradient(w, X.take(rows, axis=0), y.take(rows))
    return w


# %% train: right
import pandas as pd


def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        frame = pd.DataFrame(X).sample(frac=1, random_state=rng)
        for _, batch in frame.groupby(np.arange(len(y)) // b):
            w = w - eta * gradient(w, batch.to_numpy(), y[batch.index])
    return w


# %% train: right
def train(gradient, X, y, eta, b, epochs, rng):
    data = list(zip(X, y))
    w = np.zeros(X.shape[1])
    for e in range(epochs):
        rng.shuffle(data)
        todo = data[:]
        while todo:
            batch, todo = todo[:b], todo[b:]
            w = w - eta * gradient(
                w, np.array([p[0] for p in batch]), np.array([p[1] for p in batch])
            )
        print("epoch", e, "gradient norm", np.linalg.norm(gradient(w, X, y)))
    return w


# %% train: right
def train(gradient, X, y, eta, b, epochs, rng):
    if b >= len(y):
        return batch_descent(gradient, X, y, eta, epochs)
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        order = rng.choice(len(y), size=len(y), replace=False)
        for k in range(-(-len(y) // b)):
            rows = order[k * b : (k + 1) * b]
            w = w - eta * gradient(w, X[rows], y[rows])
    return w


# %% train: right
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    print("start", gradient(w, X, y))
    for _ in range(epochs):
        order = rng.permutation(len(y))
        for k in range(0, len(y), b):
            rows = order[k : k + b]
            print(gradient(w, X[rows], y[rows]))
            w -= eta * gradient(w, X[rows], y[rows])
    return w


# %% train: dropped_last_batch
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        order = rng.permutation(len(y))
        for i in range(len(y) // b):
            rows = order[i * b : (i + 1) * b]
            w -= eta * gradient(w, X[rows], y[rows])
    return w


# %% train: epoch_is_update
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        rows = rng.permutation(len(y))[:b]
        w -= eta * gradient(w, X[rows], y[rows])
    return w


# %% train: epoch_is_update
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        batches = np.split(rng.permutation(len(y)), range(b, len(y), b))
        w = w - eta * np.mean([gradient(w, X[rows], y[rows]) for rows in batches], axis=0)
    return w


# %% train: no_fresh_shuffle
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        order = np.arange(len(y))
        for i in range(0, len(y), b):
            rows = order[i : i + b]
            w -= eta * gradient(w, X[rows], y[rows])
    return w


# %% train: no_fresh_shuffle
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        order = np.random.default_rng(0).permutation(len(y))
        for i in range(0, len(y), b):
            rows = order[i : i + b]
            w -= eta * gradient(w, X[rows], y[rows])
    return w


# %% train: repeated_examples
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        order = rng.integers(len(y), size=len(y))
        for i in range(0, len(y), b):
            rows = order[i : i + b]
            w -= eta * gradient(w, X[rows], y[rows])
    return w


# %% train: unpaired_rows
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        order = rng.permutation(len(y))
        for i in range(0, len(y), b):
            rows = order[i : i + b]
            w -= eta * gradient(w, X[rows], y[i : i + b])
    return w


# %% train: ascent
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        order = rng.permutation(len(y))
        for i in range(0, len(y), b):
            rows = order[i : i + b]
            w += eta * gradient(w, X[rows], y[rows])
    return w


# %% train: ignores_gradient
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        order = rng.permutation(len(y))
        for i in range(0, len(y), b):
            rows = order[i : i + b]
            w -= eta * mean_gradient(w, X[rows], y[rows])
    return w


# %% train: wrong
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        for rows in np.array_split(rng.permutation(len(y)), -(-len(y) // b)):
            w = w - eta * gradient(w, X[rows], y[rows])
    return w


# %% train: foreign_rng
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        order = np.random.permutation(len(y))
        for k in range(0, len(y), b):
            w = w - eta * gradient(w, X[order[k : k + b]], y[order[k : k + b]])
    return w


# %% train: fixed_batches
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        for k in rng.permutation(range(0, len(y), b)):
            w = w - eta * gradient(w, X[k : k + b], y[k : k + b])
    return w


# %% train: wrong_start
def train(gradient, X, y, eta, b, epochs, rng):
    for _ in range(epochs):
        w, order = np.zeros(X.shape[1]), rng.permutation(len(y))
        for k in range(0, len(y), b):
            w = w - eta * gradient(w, X[order[k : k + b]], y[order[k : k + b]])
    return w


# %% train: wrong
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        order = rng.permutation(len(y))
        for k in range(0, len(y), b):
            rows = order[k : k + b]
            w = w - eta * gradient(w, X[rows], y[rows]) * len(rows) / b
    return w


# %% train: wrong
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        order = rng.permutation(len(y))
        for k in range(len(y) // b + 1):
            rows = order[k * b : k * b + b]
            w = w - eta * gradient(w, X[rows], y[rows])
    return w


# %% train: dropped_last_batch
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        p = rng.permutation(len(y))
        for k in range(len(y) // b):
            w = w - eta * gradient(w, X[p[k * b : k * b + b]], y[p[k * b : k * b + b]])
        print(gradient(w, X, y))
    return w


# %% train: wrong
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        p = rng.permutation(len(y))
        for k in range(0, len(y), b):
            w = w - eta * gradient(w, X, y)
    return w


# %% train: averaged_twice
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        p = rng.permutation(len(y))
        for k in range(0, len(y), b):
            w = w - eta * gradient(w, X[p[k : k + b]], y[p[k : k + b]]) / b
    return w


# %% train: wrong
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        for rows in np.split(rng.permutation(len(y)), range(b, len(y), b)):
            w - eta * gradient(w, X[rows], y[rows])
    return w


# %% train: wrong
def train(gradient, X, y, eta, b, epochs, rng):
    w = np.zeros(X.shape[1])
    for _ in range(epochs - 1):
        p = rng.permutation(len(y))
        for k in range(0, len(y), b):
            w = w - eta * gradient(w, X[p[k : k + b]], y[p[k : k + b]])
    return w
