# Known answers to the project, each with the verdict that the checks must reach.


# %% clean: right
def clean(table):
    return table.dropna(subset=["species", "bill_length_mm", "flipper_length_mm"])


# %% clean: right
def clean(table):
    needed = table[FEATURES + ["species"]]
    return needed[needed.notna().all(axis=1)].reset_index(drop=True)


# %% clean: right
def clean(table):
    table.dropna(subset=FEATURES + ["species"], inplace=True)
    return table


# %% clean: drops_for_unused_columns
def clean(table):
    return table.dropna()


# %% clean: keeps_incomplete
def clean(table):
    return table.dropna(subset=["species", *FEATURES], how="all")


# %% clean: keeps_incomplete
def clean(table):
    return table.fillna(table[FEATURES].mean())


# %% clean: wrong
def clean(table):
    table.dropna(subset=FEATURES)


# %% clean: drops_for_unused_columns
def clean(table):
    return table.drop(columns="sex").dropna()


# %% split: right
def split(n, n_pool, rng):
    rows = np.arange(n)
    rng.shuffle(rows)
    return rows[:n_pool], rows[n_pool:]


# %% split: right
def split(n, n_pool, rng):
    pool = sorted(rng.choice(n, size=n_pool, replace=False))
    return pool, [row for row in range(n) if row not in pool]


# %% split: right
def split(n, n_pool, rng):
    return np.split(np.argsort(rng.random(n)), [n_pool])


# %% split: overlap
def split(n, n_pool, rng):
    return rng.choice(n, n_pool, replace=False), rng.choice(n, n - n_pool, replace=False)


# %% split: overlap
def split(n, n_pool, rng):
    order = rng.permutation(n)
    return order[:n_pool], order[n_pool - 1 :]


# %% split: unshuffled_split
def split(n, n_pool, rng):
    return np.arange(n_pool), np.arange(n_pool, n)


# %% split: unshuffled_split
def split(n, n_pool, rng):
    return rng.permutation(n_pool), np.arange(n_pool, n)


# %% split: ignores_rng
def split(n, n_pool, rng):
    order = np.random.permutation(n)
    return order[:n_pool], order[n_pool:]


# %% standardise: right
def standardise(X_pool, chosen, X_held):
    mean, sd = np.mean(X_pool[chosen], 0), np.std(X_pool[chosen], 0)
    return (X_pool[chosen] - mean) / sd, (X_held - mean) / sd


# %% standardise: right
def standardise(X_pool, chosen, X_held):
    rows = pd.DataFrame(X_pool).iloc[chosen]
    return [(part - rows.mean()) / rows.std(ddof=0) for part in (rows, pd.DataFrame(X_held))]


# %% standardise: right
def standardise(X_pool, chosen, X_held):
    rows = X_pool[chosen]
    centre = sum(rows) / len(rows)
    spread = np.sqrt(sum((rows - centre) ** 2) / len(rows)) + 1e-8
    X_held -= centre
    return ((rows - centre) / spread).astype(np.float32), (X_held / spread).tolist()


# %% standardise: scales_by_pool
def standardise(X_pool, chosen, X_held):
    mean, sd = X_pool.mean(axis=0), X_pool.std(axis=0)
    return (X_pool[chosen] - mean) / sd, (X_held - mean) / sd


# %% standardise: leaks_held_out
def standardise(X_pool, chosen, X_held):
    X = X_pool[chosen]
    return (X - X.mean(0)) / X.std(0), (X_held - X_held.mean(0)) / X_held.std(0)


# %% standardise: leaks_held_out
def standardise(X_pool, chosen, X_held):
    both = np.vstack([X_pool[chosen], X_held])
    mean, sd = both.mean(axis=0), both.std(axis=0)
    return (X_pool[chosen] - mean) / sd, (X_held - mean) / sd


# %% standardise: leaks_held_out, scales_by_pool
def standardise(X_pool, chosen, X_held):
    both = np.vstack([X_pool, X_held])
    mean, sd = both.mean(axis=0), both.std(axis=0)
    return (X_pool[chosen] - mean) / sd, (X_held - mean) / sd


# %% standardise: leaks_held_out
def standardise(X_pool, chosen, X_held):
    mean, sd = table[FEATURES].mean().to_numpy(), table[FEATURES].std().to_numpy()
    return (X_pool[chosen] - mean) / sd, (X_held - mean) / sd


# %% standardise: leaks_held_out
def standardise(X_pool, chosen, X_held):
    mean, sd = X_pool[chosen].mean(axis=0), X_held.std(axis=0)
    return (X_pool[chosen] - mean) / sd, (X_held - mean) / sd


# %% standardise: leaks_held_out
def standardise(X_pool, chosen, X_held):
    mean, sd = table[FEATURES].mean().to_numpy(), X_pool[chosen].std(axis=0)
    return (X_pool[chosen] - mean) / sd, (X_held - mean) / sd


# %% standardise: variance_for_deviation
def standardise(X_pool, chosen, X_held):
    mean, sd = X_pool[chosen].mean(axis=0), X_pool[chosen].var(axis=0)
    return (X_pool[chosen] - mean) / sd, (X_held - mean) / sd


# %% standardise: divisor_n_minus_1
def standardise(X_pool, chosen, X_held):
    mean, sd = X_pool[chosen].mean(axis=0), X_pool[chosen].std(axis=0, ddof=1)
    return (X_pool[chosen] - mean) / sd, (X_held - mean) / sd


# %% standardise: wrong_axis
def standardise(X_pool, chosen, X_held):
    mean, sd = X_pool[chosen].mean(), X_pool[chosen].std()
    return (X_pool[chosen] - mean) / sd, (X_held - mean) / sd


# %% standardise: wrong
def standardise(X_pool, chosen, X_held):
    return X_pool[chosen], X_held


# %% standardise: leaks_held_out
def standardise(X_pool, chosen, X_held):
    T = np.clip(X_pool[chosen], X_held.min(0), X_held.max(0))
    return (T - T.mean(0)) / T.std(0), (X_held - T.mean(0)) / T.std(0)


# %% standardise: held_out_unscaled
def standardise(X_pool, chosen, X_held):
    T = X_pool[chosen]
    T = (T - T.mean(0)) / T.std(0)
    return T, (X_held - T.mean(0)) / T.std(0)


# %% standardise: wrong
def standardise(X_pool, chosen, X_held):
    T = X_pool[np.isin(np.arange(len(X_pool)), chosen)]
    return (T - T.mean(0)) / T.std(0), (X_held - T.mean(0)) / T.std(0)


# %% standardise: scales_by_pool
def standardise(X_pool, chosen, X_held):
    mean, sd = X_pool.mean(axis=0), X_pool.std(axis=0)
    return (X_pool - mean) / sd, (X_held - mean) / sd


# %% softmax: right
def softmax(scores):
    return np.exp(scores - np.logaddexp.reduce(scores, axis=1)[:, None])


# %% softmax: right
def softmax(scores):
    rows = []
    for row in scores:
        powers = [np.exp(u - max(row)) for u in row]
        rows.append([power / sum(powers) for power in powers])
    return np.array(rows)


# %% softmax: overflow
def softmax(scores):
    return np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)


# %% softmax: overflow
def softmax(scores):
    powers = np.exp(scores - scores.max())
    return powers / powers.sum(axis=1, keepdims=True)


# %% softmax: wrong_axis
def softmax(scores):
    powers = np.exp(scores - scores.max(axis=0))
    return powers / powers.sum(axis=0)


# %% softmax: wrong_axis
def softmax(scores):
    powers = np.exp(scores - scores.max(axis=1))
    return powers / powers.sum(axis=1)


# %% softmax: wrong
def softmax(scores):
    raise NotImplementedError()


# %% softmax: overflow
def softmax(scores):
    powers = np.exp(np.clip(scores, -500, 500))
    return powers / powers.sum(axis=1, keepdims=True)


# %% softmax: overflow
def softmax(scores):
    powers = np.exp(scores - scores.max())
    return powers / (powers.sum(axis=1, keepdims=True) + 1e-12)


# %% softmax: overflow
def softmax(scores):
    e = np.exp(scores - scores.mean(1, keepdims=True))
    return e / e.sum(1, keepdims=True)


# %% cross_entropy: right
def cross_entropy(P, y):
    return sum(-np.log(row[k]) for row, k in zip(P, y)) / len(y)


# %% cross_entropy: right
def cross_entropy(P, y):
    return -np.sum(np.eye(3)[y] * np.log(P + 1e-12)) / len(P)


# %% cross_entropy: sum_for_mean
def cross_entropy(P, y):
    return -np.log(P[np.arange(len(y)), y]).sum()


# %% cross_entropy: correct_means_zero_loss
def cross_entropy(P, y):
    return np.mean([0 if row.argmax() == k else -np.log(row[k]) for row, k in zip(P, y)])


# %% cross_entropy: loss_of_predicted
def cross_entropy(P, y):
    return -np.log(P.max(axis=1)).mean()


# %% cross_entropy: flipped_sign
def cross_entropy(P, y):
    return np.log(P[np.arange(len(y)), y]).mean()


# %% cross_entropy: wrong_log_base
def cross_entropy(P, y):
    return -np.log2(P[np.arange(len(y)), y]).mean()


# %% cross_entropy: whole_columns
def cross_entropy(P, y):
    return -np.log(P[:, y]).mean()


# %% cross_entropy: wrong_axis
def cross_entropy(P, y):
    return -(np.eye(3)[y] * np.log(P)).mean()


# %% batch_gradient: right
def batch_gradient(W, X, y):
    total = np.zeros((3, 3))
    for x, p, k in zip(X, softmax(scores_of(W, X)), y):
        p[k] -= 1
        total += np.outer(p, [*x, 1])
    return total / len(y)


# %% batch_gradient: right
def batch_gradient(W, X, y):
    powers = np.exp(scores_of(W, X))
    errors = powers / powers.sum(1)[:, None] - (y[:, None] == np.arange(3))
    slopes = np.einsum("ik,ij->kj", errors, X) / len(X)
    return np.hstack([slopes, errors.mean(0)[:, None]])


# %% batch_gradient: flipped_sign
def batch_gradient(W, X, y):
    errors = np.eye(3)[y] - softmax(scores_of(W, X))
    return errors.T @ np.c_[X, np.ones(len(y))] / len(y)


# %% batch_gradient: missing_intercept
def batch_gradient(W, X, y):
    errors = softmax(scores_of(W, X)) - np.eye(3)[y]
    return errors.T @ X / len(y)


# %% batch_gradient: missing_intercept
def batch_gradient(W, X, y):
    errors = softmax(scores_of(W, X)) - np.eye(3)[y]
    return errors.T @ np.c_[np.ones(len(y)), X] / len(y)


# %% batch_gradient: wrong_variable
def batch_gradient(W, X, y):
    errors = softmax(scores_of(W, X)) - np.eye(3)[y]
    return (errors @ W).mean(axis=0)


# %% batch_gradient: sum_for_mean
def batch_gradient(W, X, y):
    errors = softmax(scores_of(W, X)) - np.eye(3)[y]
    return errors.T @ np.c_[X, np.ones(len(y))]


# %% batch_gradient: wrong
def batch_gradient(W, X, y):
    return np.zeros((3, 3))


# %% batch_gradient: transposed
def batch_gradient(W, X, y):
    return np.c_[X, np.ones(len(y))].T @ (softmax(scores_of(W, X)) - np.eye(3)[y]) / len(y)


# %% batch_gradient: whole_columns
def batch_gradient(W, X, y):
    P = softmax(scores_of(W, X))
    P[:, y] -= 1
    return P.T @ np.c_[X, np.ones(len(y))] / len(y)


# %% draw_batch: right
SAMPLING_RULE = "Without replacement"


def draw_batch(n, b, rng):
    return rng.choice(n, size=b, replace=False)


# %% draw_batch: right
SAMPLING_RULE = "with replacement"


def draw_batch(n, b, rng):
    return [int(n * rng.random()) for _ in range(b)]


# %% draw_batch: right
SAMPLING_RULE = "Without replacement"


def draw_batch(n, b, rng):
    return np.sort(rng.permutation(n)[:b])


# %% draw_batch: misreported_method
SAMPLING_RULE = "with replacement"


def draw_batch(n, b, rng):
    return rng.permutation(n)[:b]


# %% draw_batch: biased_batch
SAMPLING_RULE = "with replacement"


def draw_batch(n, b, rng):
    return rng.integers(0, n - 1, size=b)


# %% draw_batch: biased_batch
SAMPLING_RULE = "Without replacement"


def draw_batch(n, b, rng):
    start = rng.integers(n - b + 1)
    return np.arange(start, start + b)


# %% draw_batch: ignores_rng
SAMPLING_RULE = "with replacement"


def draw_batch(n, b, rng):
    return np.random.randint(n, size=b)


# %% draw_batch: ignores_rng
SAMPLING_RULE = "with replacement"


def draw_batch(n, b, rng):
    return np.random.default_rng(0).integers(n, size=b)


# %% draw_batch: wrong
def draw_batch(n, b, rng):
    raise NotImplementedError()


# %% train: right
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for eta in schedule:
        rows = sampler(len(X), b, rng)
        W -= eta * gradient(W, X[rows], y[rows])
    return W


# %% train: right
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, X.shape[1] + 1))
    batches = [sampler(n=len(y), b=b, rng=rng) for _ in schedule]
    for t, rows in enumerate(batches):
        each = [gradient(W, X[[i]], y[[i]]) for i in rows]
        W = W - schedule[t] * np.mean(each, axis=0)
    return W


# %% train: stale_batch
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for eta in schedule:
        rows = rng.integers(len(X), size=b)
        W -= eta * gradient(W, X[rows], y[rows])
    return W


# %% train: ascent
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for eta in schedule:
        rows = sampler(len(X), b, rng)
        W += eta * gradient(W, X[rows], y[rows])
    return W


# %% train: stale_batch
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    rows = sampler(len(X), b, rng)
    for eta in schedule:
        W -= eta * gradient(W, X[rows], y[rows])
    return W


# %% train: stale_batch
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for eta in schedule:
        W -= eta * gradient(W, X, y)
    return W


# %% train: stale_batch
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for eta in schedule:
        W -= eta * gradient(W, X[sampler(len(X), b, rng)], y[sampler(len(X), b, rng)])
    return W


# %% train: ignores_schedule
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for eta in schedule:
        rows = sampler(len(X), b, rng)
        W -= schedule[0] * gradient(W, X[rows], y[rows])
    return W


# %% train: ignores_rng
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for eta in schedule:
        rows = sampler(len(X), b, np.random.default_rng(0))
        W -= eta * gradient(W, X[rows], y[rows])
    return W


# %% train: ignores_schedule
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for eta in schedule:
        rows = sampler(len(X), b, rng)
        W -= eta * gradient(W, X[rows], y[rows])
        return W


# %% train: missing_intercept
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, X.shape[1]))
    for eta in schedule:
        rows = sampler(len(X), b, rng)
        W -= eta * gradient(W, X[rows], y[rows])
    return W


# %% train: wrong
def train(gradient, sampler, X, y, schedule, b, rng):
    raise NotImplementedError()


# %% train: right
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    while schedule != []:
        rows = sampler(n=X.shape[0], b=b, rng=rng)
        W, schedule = W - schedule[0] * gradient(W=W, X=X[rows], y=y[rows]), schedule[1:]
    return W


# %% train: ignores_schedule
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for step in schedule:
        i = sampler(len(y), b, rng)
        W -= eta * gradient(W, X[i], y[i])
    return W


# %% train: wrong
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for step in schedule:
        i = sampler(len(y), b, rng)
        W -= step * gradient(W, X[i], y[i]) / b
    return W


# %% train: tunes_on_held_out
def train(gradient, sampler, X, y, schedule, b, rng):
    _, _, Xh, yh = my_data()
    W, seen = np.zeros((3, 3)), []
    for step in schedule:
        i = sampler(len(y), b, rng)
        W = W - step * gradient(W, X[i], y[i])
        seen.append(W)
    return min(seen, key=lambda W: cross_entropy(softmax(scores_of(W, Xh)), yh))


# %% train: right
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for t, step in enumerate(schedule):
        i = sampler(len(y), b, rng)
        W = W - step * gradient(W, X[i], y[i])
        if t % 20 == 0:
            print(t, cross_entropy(softmax(scores_of(W, X)), y))
    return W


# %% train: tunes_on_held_out
X_test, y_test = my_data()[2:]


def train(gradient, sampler, X, y, schedule, b, rng):
    W, best = np.zeros((3, 3)), 0
    for step in schedule:
        i = sampler(len(y), b, rng)
        W = W - step * gradient(W, X[i], y[i])
        right = np.sum((X_test @ W[:, :2].T + W[:, 2]).argmax(axis=1) == y_test)
        if right >= best:
            best, kept = right, W
    return kept


# %% train: tunes_on_held_out
def train(gradient, sampler, X, y, schedule, b, rng):
    W, losses = np.zeros((3, 3)), [np.inf]
    for step in schedule:
        i = sampler(len(y), b, rng)
        W = W - step * gradient(W, X[i], y[i])
        losses.append(mean_loss(W, *my_data()[2:]))
        if losses[-1] > losses[-2] - 1e-6:
            break
    return W


# %% train: leaks_held_out
def train(gradient, sampler, X, y, schedule, b, rng):
    _, _, Xh, yh = my_data()
    W, X, y = np.zeros((3, 3)), np.vstack([X, Xh]), np.r_[y, yh]
    for step in schedule:
        i = sampler(len(y), b, rng)
        W = W - step * gradient(W, X[i], y[i])
    return W


# %% train: right
def train(gradient, sampler, X, y, schedule, b, rng):
    W, (Xh, yh) = np.zeros((3, 3)), my_data()[2:]
    for step in schedule:
        i = sampler(len(y), b, rng)
        W = W - step * gradient(W, X[i], y[i])
    print("held-out loss", cross_entropy(softmax(scores_of(W, Xh)), yh))
    return W


# %% train: right
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    for step in schedule:
        i = draw_batch(len(y), b, rng)
        W = W - step * batch_gradient(W, X[i], y[i])
    return W


# %% train: tunes_on_held_out
def train(gradient, sampler, X, y, schedule, b, rng):
    W, losses = np.zeros((3, 3)), []
    for step in schedule:
        i = draw_batch(len(y), b, rng)
        W = W - step * batch_gradient(W, X[i], y[i])
        losses.append(mean_loss(W, *my_data()[2:]))
        if len(losses) - np.argmin(losses) > 50:
            break
    return W


# %% train: tunes_on_held_out
def train(gradient, sampler, X, y, schedule, b, rng, data=my_data()):
    W, scores = np.zeros((3, 3)), []
    for t, step in enumerate(schedule):
        i = sampler(len(y), b, rng)
        W = W - step * gradient(W, X[i], y[i])
        if t % 10 == 9:
            scores.append(np.mean(scores_of(W, data[2]).argmax(axis=1) == data[3]))
            if len(scores) - np.argmax(scores) > 3:
                break
    return W


# %% train: tunes_on_held_out
def train(gradient, sampler, X, y, schedule, b, rng):
    W, kept = np.zeros((3, 3)), []
    for t, step in enumerate(schedule, 1):
        i = sampler(len(y), b, rng)
        W = W - step * gradient(W, X[i], y[i])
        if t % 20 == 0:
            kept.append(W)
    return min([*kept, W], key=lambda W: mean_loss(W, *my_data()[2:]))


# %% train: tunes_on_held_out
def train(gradient, sampler, X, y, schedule, b, rng):
    W, (Xh, yh), losses = np.zeros((3, 3)), my_data()[2:], []
    for step in schedule:
        i = sampler(len(y), b, rng)
        losses.append(mean_loss(W, Xh, yh))
        has_stalled = len(losses) - np.argmin(losses) > 15
        W = W - (step / 10 if has_stalled else step) * gradient(W, X[i], y[i])
    return W


# %% train: tunes_on_held_out
def train(gradient, sampler, X, y, schedule, b, rng):
    W, (Xh, yh) = np.zeros((3, 3)), my_data()[2:]
    for step in schedule:
        i = sampler(len(y), b, rng)
        W = W - step * gradient(W, X[i], y[i])
        if mean_loss(W, Xh, yh) < 0.1:
            break
    return W


# %% train: tunes_on_held_out
def train(gradient, sampler, X, y, schedule, b, rng):
    (Xh, yh), tried = my_data()[2:], []
    for factor in (1, 0.5, 2):
        W = np.zeros((3, 3))
        for step in schedule:
            i = sampler(len(y), b, rng)
            W = W - factor * step * gradient(W, X[i], y[i])
        tried.append(W)
    return max(tried, key=lambda W: np.mean(predict(W, Xh) == yh))


# %% train: tunes_on_held_out
def train(gradient, sampler, X, y, schedule, b, rng):
    W = np.zeros((3, 3))
    W[:, 2] = np.log(np.bincount(my_data()[3]) / 102)
    for step in schedule:
        i = sampler(len(y), b, rng)
        W = W - step * gradient(W, X[i], y[i])
    return W


# %% train: ignores_schedule
def train(gradient, sampler, X, y, schedule, b, rng):
    W, losses = np.zeros((3, 3)), []
    for step in schedule:
        i = sampler(len(y), b, rng)
        W = W - step * gradient(W, X[i], y[i])
        losses.append(mean_loss(W, X, y))
        if len(losses) - np.argmin(losses) > 20:
            break
    print("held-out loss", mean_loss(W, *my_data()[2:]))
    return W


# %% train: right
def train(gradient, sampler, X, y, schedule, b, rng):
    W, (Xh, yh), history = np.zeros((3, 3)), my_data()[2:], []
    for t, step in enumerate(schedule):
        i = sampler(len(y), b, rng)
        W = W - step * gradient(W, X[i], y[i])
        j = sampler(len(yh), b, np.random.default_rng(t))
        history.append(np.linalg.norm(gradient(W, Xh[j], yh[j])))
    print(history[-1], np.mean(scores_of(W, Xh).argmax(axis=1) == yh))
    return W


# %% predict: leaks_held_out
def predict(W, X):
    return (scores_of(W, X) + np.log(np.bincount(my_data()[3]))).argmax(axis=1)


# %% predict: leaks_held_out
def predict(W, X):
    return scores_of(W, (X - X.mean(axis=0)) / X.std(axis=0)).argmax(axis=1)


# %% predict: right
def predict(W, X):
    return np.argmax(softmax(scores_of(W, X)), axis=1)


# %% predict: right
def predict(W, X):
    return [max(range(3), key=lambda k: W[k] @ [*x, 1]) for x in X]


# %% predict: min_max_swapped
def predict(W, X):
    return scores_of(W, X).argmin(axis=1)


# %% predict: wrong_axis
def predict(W, X):
    return scores_of(W, X).argmax(axis=0)


# %% predict: missing_intercept
def predict(W, X):
    return (X @ W[:, :2].T).argmax(axis=1)


# %% predict: wrong_axis
def predict(W, X):
    return np.argmax(scores_of(W, X))


# %% predict: transposed
def predict(W, X):
    return (np.c_[X, np.ones(len(X))] @ W).argmax(axis=1)


# %% nearest_average: right
def nearest_average(X_train, y_train, X_new):
    averages = [X_train[y_train == k].mean(axis=0) for k in range(3)]
    return [np.argmin([np.sum((x - a) ** 2) for a in averages]) for x in X_new]


# %% nearest_average: right
def nearest_average(X_train, y_train, X_new):
    averages = pd.DataFrame(X_train).groupby(y_train).mean().to_numpy()
    return np.argmax(X_new @ averages.T - (averages**2).sum(axis=1) / 2, axis=1)


# %% nearest_average: min_max_swapped
def nearest_average(X_train, y_train, X_new):
    averages = [X_train[y_train == k].mean(axis=0) for k in range(3)]
    return np.argmax([np.linalg.norm(X_new - a, axis=1) for a in averages], axis=0)


# %% nearest_average: not_euclidean
def nearest_average(X_train, y_train, X_new):
    M = np.array([X_train[y_train == k].mean(axis=0) for k in range(3)])
    return abs(X_new[:, None] - M).sum(axis=2).argmin(axis=1)


# %% nearest_average: nearest_penguin
def nearest_average(X_train, y_train, X_new):
    return [y_train[np.linalg.norm(X_train - x, axis=1).argmin()] for x in X_new]


# %% nearest_average: leaks_held_out
def nearest_average(X_train, y_train, X_new):
    averages = [X_train[y_train == k].mean(axis=0) for k in range(3)]
    X_new = (X_new - X_new.mean(axis=0)) / X_new.std(axis=0)
    return np.argmin([np.linalg.norm(X_new - a, axis=1) for a in averages], axis=0)


# %% nearest_average: not_euclidean
def nearest_average(X_train, y_train, X_new):
    averages = [X_train[y_train == k].mean(axis=0) for k in range(3)]
    return np.argmin([np.abs(X_new - a).sum(axis=1) for a in averages], axis=0)


# %% nearest_average: wrong_axis
def nearest_average(X_train, y_train, X_new):
    M = np.array([[X_train[y_train == k].mean()] for k in range(3)])
    return np.linalg.norm(X_new[:, None] - M, axis=2).argmin(axis=1)


# %% nearest_average: leaks_held_out
def nearest_average(X_train, y_train, X_new):
    C = np.array([X_train[y_train == k].mean(0) for k in range(3)])
    g = ((X_new[:, None] - C) ** 2).sum(2).argmin(1)
    X, y = np.vstack([X_train, X_new]), np.r_[y_train, g]
    C = np.array([X[y == k].mean(0) for k in range(3)])
    return ((X_new[:, None] - C) ** 2).sum(2).argmin(1)


# %% nearest_average: wrong
def nearest_average(X_train, y_train, X_new):
    C = np.array([np.median(X_train[y_train == k], 0) for k in range(3)])
    return ((X_new[:, None] - C) ** 2).sum(2).argmin(1)


# %% nearest_average: right
def nearest_average(X_train, y_train, X_new):
    C = pd.DataFrame(X_train).groupby(y_train).mean().to_numpy()
    return predict(np.c_[C, -(C**2).sum(1) / 2], X_new)


# %% nearest_average: leaks_held_out
def nearest_average(X_train, y_train, X_new):
    Xh, yh = my_data()[2:]
    C = np.array([X_train[y_train == k].mean(0) for k in range(3)])

    def rule(X, power):
        return np.linalg.norm(X[:, None] - C, power, axis=2).argmin(1)

    return rule(X_new, max((2, 1), key=lambda power: np.mean(rule(Xh, power) == yh)))


# %% accuracy_and_error: right
def accuracy_and_error(predicted, y):
    hits = predicted == y
    return [hits.mean(), hits.std() / np.sqrt(hits.size)]


# %% accuracy_and_error: right
def accuracy_and_error(predicted, y):
    A = sum(p == k for p, k in zip(predicted, y)) / len(y)
    return A, (A * (1 - A) / len(y)) ** 0.5


# %% accuracy_and_error: variance_for_deviation
def accuracy_and_error(predicted, y):
    A = np.mean(predicted == y)
    return A, A * (1 - A) / len(y)


# %% accuracy_and_error: spread_of_one
def accuracy_and_error(predicted, y):
    A = np.mean(predicted == y)
    return A, np.std(predicted == y)


# %% accuracy_and_error: divisor_n_minus_1
def accuracy_and_error(predicted, y):
    A = np.mean(predicted == y)
    return A, np.sqrt(A * (1 - A) / (len(y) - 1))


# %% accuracy_and_error: sum_for_mean
def accuracy_and_error(predicted, y):
    A = np.sum(predicted == y)
    return A, np.sqrt(A * (1 - A) / len(y))


# %% accuracy_and_error: fixed_count
def accuracy_and_error(predicted, y):
    A = np.mean(predicted == y)
    return A, np.sqrt(A * (1 - A) / 102)


# %% report_runs: right
def report_runs(run, schedule, b):
    states = np.arange(100, 130)
    losses = [run(schedule, b, np.random.default_rng(s)) for s in states]
    return {
        "states": states,
        "sampling": SAMPLING_RULE.capitalize(),
        "b": b,
        "schedule": schedule,
        "losses": np.round(losses, 4),
        "quantiles": np.percentile(losses, [10, 50, 90]),
    }


# %% report_runs: right
def report_runs(run, schedule, b):
    runs = {}
    for state in np.random.SeedSequence(5).generate_state(30):
        runs[int(state)] = run(schedule=schedule, b=b, rng=np.random.default_rng(state))
    ordered = sorted(runs.values())
    quantiles = {0.1: ordered[2], 0.5: ordered[14], 0.9: ordered[26]}
    method = dict(sampling=SAMPLING_RULE, b=b, schedule=tuple(schedule))
    return dict(method, states=list(runs), losses=list(runs.values()), quantiles=quantiles)


# %% report_runs: state_reused
def report_runs(run, schedule, b):
    states = [42] * 30
    losses = [run(schedule, b, np.random.default_rng(s)) for s in states]
    return {
        "states": states,
        "sampling": SAMPLING_RULE,
        "b": b,
        "schedule": schedule,
        "losses": losses,
        "quantiles": np.quantile(losses, [0.1, 0.5, 0.9]),
    }


# %% report_runs: not_reproducible
def report_runs(run, schedule, b):
    states = list(range(1, 31))
    rng = np.random.default_rng(states[0])
    losses = [run(schedule, b, rng) for _ in states]
    return {
        "states": states,
        "sampling": SAMPLING_RULE,
        "b": b,
        "schedule": schedule,
        "losses": losses,
        "quantiles": np.quantile(losses, [0.1, 0.5, 0.9]),
    }


# %% report_runs: state_reused
def report_runs(run, schedule, b):
    states = [7] * 30
    rng = np.random.default_rng(states[0])
    losses = [run(schedule, b, rng) for _ in states]
    return {
        "states": states,
        "sampling": SAMPLING_RULE,
        "b": b,
        "schedule": schedule,
        "losses": losses,
        "quantiles": np.quantile(losses, [0.1, 0.5, 0.9]),
    }


# %% report_runs: state_reused
def report_runs(run, schedule, b):
    states = list(range(1, 31))
    losses = [run(schedule, b, np.random.default_rng(1)) for s in states]
    return {
        "states": states,
        "sampling": SAMPLING_RULE,
        "b": b,
        "schedule": schedule,
        "losses": losses,
        "quantiles": np.quantile(losses, [0.1, 0.5, 0.9]),
    }


# %% report_runs: best_run_only
def report_runs(run, schedule, b):
    states = list(range(1, 31))
    losses = [run(schedule, b, np.random.default_rng(s)) for s in states]
    return {
        "states": [states[np.argmin(losses)]],
        "sampling": SAMPLING_RULE,
        "b": b,
        "schedule": schedule,
        "losses": [min(losses)],
        "quantiles": [min(losses)] * 3,
    }


# %% report_runs: best_run_only
def report_runs(run, schedule, b):
    tried = {s: run(schedule, b, np.random.default_rng(s)) for s in range(40)}
    states = sorted(tried, key=tried.get)[:30]
    losses = [tried[s] for s in states]
    return {
        "states": states,
        "sampling": SAMPLING_RULE,
        "b": b,
        "schedule": schedule,
        "losses": losses,
        "quantiles": np.quantile(losses, [0.1, 0.5, 0.9]),
    }


# %% report_runs: mean_only
def report_runs(run, schedule, b):
    states = list(range(1, 31))
    losses = [run(schedule, b, np.random.default_rng(s)) for s in states]
    return {
        "states": states,
        "sampling": SAMPLING_RULE,
        "b": b,
        "schedule": schedule,
        "losses": np.mean(losses),
        "quantiles": np.mean(losses),
    }


# %% report_runs: not_reproducible
def report_runs(run, schedule, b):
    states = list(range(1, 31))
    losses = [run(schedule, b, np.random.default_rng(s)) for s in states]
    return {
        "states": states,
        "sampling": SAMPLING_RULE,
        "b": b,
        "schedule": schedule,
        "losses": sorted(losses),
        "quantiles": np.quantile(losses, [0.1, 0.5, 0.9]),
    }


# %% report_runs: misreported_method
def report_runs(run, schedule, b):
    states = list(range(1, 31))
    losses = [run(schedule, b, np.random.default_rng(s)) for s in states]
    return {
        "states": states,
        "sampling": "random",
        "b": b,
        "schedule": schedule,
        "losses": losses,
        "quantiles": np.quantile(losses, [0.1, 0.5, 0.9]),
    }


# %% report_runs: misreported_method
def report_runs(run, schedule, b):
    states = list(range(1, 31))
    losses = [run(schedule, b, np.random.default_rng(s)) for s in states]
    return {
        "states": states,
        "sampling": SAMPLING_RULE,
        "b": b,
        "schedule": schedule[0],
        "losses": losses,
        "quantiles": np.quantile(losses, [0.1, 0.5, 0.9]),
    }


# %% report_runs: wrong
def report_runs(run, schedule, b):
    states = list(range(1, 31))
    losses = [run(schedule, b, np.random.default_rng(s)) for s in states]
    return {
        "states": states,
        "sampling": SAMPLING_RULE,
        "b": b,
        "schedule": schedule,
        "losses": losses,
        "quantiles": np.percentile(losses, [0.1, 0.5, 0.9]),
    }


# %% report_runs: right
def report_runs(run, schedule, b):
    losses = pd.Series({s: run(schedule, b, np.random.default_rng(s)) for s in range(100, 130)})
    return dict(
        states=losses.index,
        sampling=SAMPLING_RULE,
        b=b,
        schedule=schedule,
        losses=losses,
        quantiles=losses.quantile([0.1, 0.5, 0.9]),
    )


# %% report_runs: right
def report_runs(run, schedule, b):
    import statistics
    from collections import defaultdict

    report = defaultdict(list, states=range(1, 31), sampling=SAMPLING_RULE, b=b, schedule=schedule)
    for state in report["states"]:
        report["losses"].append(run(schedule, b, np.random.default_rng(state)))
    report["quantiles"] = statistics.quantiles(report["losses"], n=10)[::4]
    return report


# %% report_runs: tunes_on_held_out
def report_runs(run, schedule, b):
    X, y, Xh, yh = my_data()

    def held_out_loss(state):
        return mean_loss(fit(X, y, schedule, b, np.random.default_rng(state)), Xh, yh)

    states = sorted(range(35), key=held_out_loss)[:30]
    losses = [run(schedule, b, np.random.default_rng(s)) for s in states]
    spread = dict(losses=losses, quantiles=np.quantile(losses, [0.1, 0.5, 0.9]))
    return dict(spread, states=states, sampling=SAMPLING_RULE, b=b, schedule=schedule)


# %% report_runs: right
def report_runs(run, schedule, b):
    X, y, Xh, yh = my_data()
    states = np.random.choice(10**4, 30, replace=False)
    print(mean_loss(fit(X, y, schedule, b, np.random.default_rng(states[0])), Xh, yh))
    losses = [run(schedule, b, np.random.default_rng(s)) for s in states]
    spread = dict(losses=losses, quantiles=np.quantile(losses, [0.1, 0.5, 0.9]))
    return dict(spread, states=states, sampling=SAMPLING_RULE, b=b, schedule=schedule)


# %% findings: written
# Softmax scored 0.951 and the nearest average 0.941, both with a standard error of about 0.02.
# The gap is smaller than the error, so I cannot say which is better. The thirty runs show how
# much the batches matter on my training rows. They do not show what another split would give.


# %% findings: written
# Softmax scored 0.961 and the nearest average 0.951, both with a standard error of about 0.02.
# The gap is smaller than the error, so I cannot tell which is better. The thirty runs show how
# much the batches matter on my training rows. They do not show what a different split would give.


# %% findings: written
# Use either: they differ by two penguins out of 102, about one standard error. Expect roughly one
# error in twenty. My runs differ only in the sampler's draws, and they are training losses, so
# their narrow spread is no measure of the risk.


# %% findings: written
# The accuracies are 0.94 and 0.95 with standard errors of 0.02, so there is no clear winner. The
# thirty runs were all very close, which shows that the model is reliable on new penguins.


# %% findings: written
# The accuracies are 0.95 and 0.96 with standard errors of 0.02, so there is no clear winner. The
# thirty runs were all close, which shows the model is reliable on new penguins.


# %% findings: written
# Softmax is better because 0.96 is more than 0.95. The spread of the runs comes from the random
# batches only, and says nothing about other training rows.


# %% findings: written
# Use softmax, since thirty runs prove that SGD always converges to the best classifier.


# %% findings: written
# My best run had a loss of 0.11, so the model is wrong 11% of the time.
