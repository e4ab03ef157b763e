title: Descent and thirty farms
questions:
  - name: steepest_in_three
    type: number
    concept: sgd-step
    draw: {k: [1, 2, 3], sign: [1, -1]}
    let: {a: 2*k*sign, b: -3*k, c: 6*k}
    prompt: |
      A function of three variables has gradient $(<<a>>, <<b>>, <<c>>)$ at some point. Find the unit
      vector along which it falls fastest.
    answer: "[-2*sign/7, 3/7, -6/7]"
    mistakes:
      - id: ascent
        answer: "[2*sign/7, -3/7, 6/7]"
        explanation: That points along the gradient, which is the steepest way up.
      - id: unnormalised
        answer: "[-a, -b, -c]"
        explanation: The direction is right, but the length is not 1.
      - id: wrong_norm
        answer: "[-2*sign/11, 3/11, -6/11]"
        explanation: The sizes of your entries add up to 1. In a unit vector, their squares do.
    hints:
      - The length is the square root of the sum of the three squares.
    explanation: Reverse the gradient and divide it by its length, in any number of dimensions.
    solution: |
      The gradient's length is

      $$\sqrt{(<<a>>)^2 + (<<b>>)^2 + <<c>>^2} = 7 \times <<k>>.$$

      Divide each entry by that length, and reverse its sign.

  - name: three_steps
    type: number
    concept: step-size
    draw: {c: [2, 3, 4], eta: [0.05, 0.1], start: [5, 10, 20]}
    prompt: |
      Descent on $f(x) = <<c>> x^2$ starts at $x_0 = <<start>>$ with $\eta = <<eta>>$. Find $x_3$.
    answer: start * (1 - 2*c*eta)**3
    mistakes:
      - id: dropped_factor_two
        answer: start * (1 - c*eta)**3
        explanation: The derivative of $x^2$ is $2x$. Your factor has lost the 2.
      - id: off_by_one_step
        answer: start * (1 - 2*c*eta)**2
        explanation: That is $x_2$. The start is $x_0$, so three steps are needed.
      - id: wrong_point
        answer: start * (1 - 6*c*eta)
        explanation: You used the slope at the start three times. It shrinks as the point moves.
    hints:
      - Find the factor by which one step multiplies the point.
    explanation: Each step multiplies the point by the same factor, so three steps cube it.
    solution: |
      The derivative is $2 \times <<c>>\,x$, so each step multiplies the point by the same factor:

      $$x_3 = <<start>> \times (1 - 2 \times <<c>> \times <<eta>>)^3.$$

  - name: loss_after_one_step
    type: number
    concept: step-size
    draw: {c: [3, 5], eta: [0.02, 0.05], start: [2, 4]}
    prompt: |
      Descent on $f(x) = <<c>> x^2$ takes one step from $x_0 = <<start>>$ with $\eta = <<eta>>$. What
      is the loss afterwards?
    answer: c * (start * (1 - 2*c*eta))**2
    mistakes:
      - id: point_for_loss
        answer: start * (1 - 2*c*eta)
        explanation: That is the new point. Put it into $f$.
      - id: off_by_one_step
        answer: c * start**2
        explanation: That is the loss before the step.
      - id: ignored_curvature
        answer: c * (start * (1 - 2*eta))**2
        explanation: You stepped with the derivative of $x^2$. The number in front scales it too.
    hints:
      - Find $x_1$ first.
    explanation: A step multiplies the point by the factor, and the loss by the factor squared.
    solution: |
      The derivative is $2 \times <<c>>\,x$, so $x_1 = <<start>> \times (1 - 2 \times <<c>> \times <<eta>>)$.
      The loss there is $<<c>>\,x_1^2$.

  - name: overshoot_begins
    type: formula
    concept: step-size
    prompt: |
      You run descent on $f(x) = a (x - 7)^2 / 2$, with $a > 0$. Above which step size does every
      step jump across the minimum? Give a formula in $a$.
    variables: [a]
    answer: 1/a
    mistakes:
      - id: overshoot_means_divergence
        answer: 2/a
        explanation: That is where divergence begins. Shorter steps can cross and still converge.
      - id: dropped_half
        answer: 1/(2*a)
        explanation: This function has a $1/2$, which cancels the 2 from the square.
      - id: ignored_curvature
        answer: 1
        explanation: A larger $a$ gives larger gradients, so the threshold must depend on it.
    hints:
      - Follow the distance $x_t - 7$. When is its factor negative?
    explanation: The factor is $1 - a\eta$, wherever the minimum lies.
    solution: |
      The derivative is $a(x - 7)$, so a step gives $x_{t+1} - 7 = (1 - a\eta)(x_t - 7)$. The point
      changes sides when that factor is negative. Solve $1 - a\eta < 0$ for $\eta$.

  - name: rising_loss
    type: choice
    concept: step-size
    prompt: |
      In your batch descent the loss grows at every step, and the weights change sign at every step.
      What is the likeliest cause?
    options:
      - text: The step size is too large for the curvature.
        right: true
      - text: The gradient must be wrong, since a step against a true gradient lowers the loss.
        mistake: downhill_always_lowers
        explanation: That holds only for short enough steps. A long one lands higher on the far wall.
      - text: The update adds the gradient where it should subtract it.
        mistake: ascent
        explanation: Ascent would raise the loss too, but by climbing steadily up one side.
      - text: Noise from the sampling is pushing the weights about.
        mistake: each_v_is_the_gradient
        explanation: Batch descent samples nothing. It is the one method whose $v_t$ is exact.
    hints:
      - What kind of factor makes a number change sign and grow?
    explanation: Growth with alternating signs is the mark of a factor below $-1$.
    solution: |
      Near a minimum, each step multiplies the distance by $1 - \eta a$, for the curvature $a$. A change
      of sign needs a negative factor, and growth needs one above 1 in size. So $\eta a > 2$. Ascent has
      the factor $1 + \eta a$, which never changes the sign, and batch descent has no noise.

  - name: line_from_summaries
    type: number
    concept: least-squares
    draw: {mx: [2, 5], my: [20, 30], vx: [2, 4], cxy: [6, 10]}
    prompt: |
      In a data set, $x$ has mean $<<mx>>$ and variance $<<vx>>$, $y$ has mean $<<my>>$ and variance
      $60$, and their covariance is $<<cxy>>$. Give the least-squares line that predicts $y$, as the
      vector (intercept, slope).
    labels: [intercept, slope]
    answer: "[my - cxy/vx*mx, cxy/vx]"
    mistakes:
      - id: missing_intercept
        answer: "[0, (cxy + mx*my) / (vx + mx**2)]"
        explanation: That is the best line through the origin. Let the intercept be free.
      - id: x_on_y
        answer: "[my - cxy/60*mx, cxy/60]"
        explanation: That slope predicts $x$ from $y$. Check its units.
      - id: swapped_pair
        answer: "[cxy/vx, my - cxy/vx*mx]"
        explanation: You gave the slope first.
      - id: intercept_sign
        answer: "[my + cxy/vx*mx, cxy/vx]"
        explanation: Your line misses the point of means. Put the mean of $x$ in, and see.
    hints:
      - The slope must have the units of $y$ over those of $x$.
      - The line passes through the point of means.
    explanation: The spread of $y$ decides how well the line fits, and not where it lies.
    solution: |
      The slope is the covariance over the variance of $x$, which is $<<cxy>>/<<vx>>$. The line passes
      through the point of means, so the intercept is $<<my>> - <<mx>> \times <<cxy>>/<<vx>>$. The variance
      of $y$ is not needed.

  - name: library_divisors
    type: choice
    concept: least-squares
    prompt: |
      Ten points lie exactly on the line $y = 9x + 4$. What does `np.cov(x, y)[0, 1] / np.var(x)`
      give?
    options:
      - text: $10$
        right: true
      - text: $9$
        mistake: mixed_divisors
        explanation: It would, if both had one divisor. `np.cov` uses $n - 1$ and `np.var` uses $n$.
      - text: $1/9$
        mistake: x_on_y
        explanation: That is the slope of $x$ against $y$, which has the variance of $y$ below.
    hints:
      - The two functions have different default divisors.
    explanation: The mismatch multiplies the true slope by $n/(n - 1)$.
    solution: |
      Let $S$ be the sum of the squared deviations of $x$. Each deviation of $y$ is 9 times that of $x$,
      so `np.cov` gives $9S/(10 - 1) = S$. But `np.var` gives $S/10$. Divide the first by the second.

  - name: two_row_gradient
    type: number
    concept: least-squares
    draw: {w: [4, 5, 7], first: [1, 2], second: [1, 3]}
    prompt: |
      A model predicts $wx$, and the loss is half the mean squared error. A batch from the 30 farms
      has two rows: $x = 1$, $y = <<first>>$ and $x = 2$, $y = <<second>>$. Find $v_t$ at $w = <<w>>$.
    answer: ((w - first) + 2*(2*w - second)) / 2
    mistakes:
      - id: sum_for_mean
        answer: (w - first) + 2*(2*w - second)
        explanation: That is the sum of the two gradients. The loss is a mean.
      - id: fixed_row_count
        answer: ((w - first) + 2*(2*w - second)) / 30
        explanation: You divided by the size of the data set. Average over the rows of the batch.
      - id: flipped_residual
        answer: -((w - first) + 2*(2*w - second)) / 2
        explanation: Both predictions are too high, so raising $w$ raises the loss. Check your sign.
      - id: wrong_variable
        answer: w * ((w - first) + (2*w - second)) / 2
        explanation: You multiplied the residuals by $w$, which differentiates with respect to $x$.
      - id: product_of_means
        answer: 1.5 * ((w - first) + (2*w - second)) / 2
        explanation: You multiplied the mean residual by the mean feature. Multiply row by row first.
      - id: averaged_twice
        answer: ((w - first) + 2*(2*w - second)) / 4
        explanation: You divided by 2 once too often. The loss's half cancels the 2 from the square.
    hints:
      - Each row's gradient is its residual times its feature.
    explanation: A batch's $v_t$ is the mean of its own rows' gradients.
    solution: |
      A row's gradient is its residual $wx - y$ times its feature $x$. Average the two rows:

      $$v_t = \frac{(<<w>> - <<first>>) \times 1 + (2 \times <<w>> - <<second>>) \times 2}{2}.$$

  - name: back_to_degrees
    type: number
    concept: least-squares
    draw: {level: [100, 120], rise: [20, 40], mean: [15, 18], sd: [4, 5]}
    prompt: |
      Ice-cream sales are fitted as $<<level>> + <<rise>> u$, where $u$ is the standardised
      temperature. Temperature has mean $<<mean>>$ and standard deviation $<<sd>>$. Give the line in
      degrees, as the vector (intercept, slope).
    labels: [intercept, slope]
    answer: "[level - rise*mean/sd, rise/sd]"
    mistakes:
      - id: standardised_units
        answer: "[level, rise]"
        explanation: Those are the weights for $u$. Write $u$ in terms of the temperature.
      - id: intercept_not_shifted
        answer: "[level, rise/sd]"
        explanation: Your intercept is the sales at the mean temperature, and not at zero degrees.
      - id: scaled_wrong_way
        answer: "[level - rise*mean*sd, rise*sd]"
        explanation: One degree is less than one standard deviation, so it must change sales less.
    hints:
      - Substitute for $u$, and collect terms.
    explanation: Both forms are one line, and give the same prediction at every temperature.
    solution: |
      Substitute $u = (x - <<mean>>)/<<sd>>$, and collect the terms:

      $$<<level>> + <<rise>>\,u = \Big(<<level>> - \frac{<<rise>> \times <<mean>>}{<<sd>>}\Big) + \frac{<<rise>>}{<<sd>>}\,x.$$

  - name: warm_start
    type: number
    concept: step-size
    draw: {start: [2, 4], best: [10, 12, 20], eta: [0.1, 0.2]}
    prompt: |
      A line is fitted to one standardised feature, and the loss is half the mean squared error. The
      slope's least-squares value is $<<best>>$. Batch descent starts it at $<<start>>$ with
      $\eta = <<eta>>$. Where is it after two steps?
    answer: best - (1 - eta)**2 * (best - start)
    mistakes:
      - id: gap_for_point
        answer: (1 - eta)**2 * (best - start)
        explanation: That is the gap that remains. The question asks for the weight.
      - id: wrong_point
        answer: start + 2*eta*(best - start)
        explanation: You made the same move twice. The second starts nearer, so it is shorter.
      - id: dropped_half
        answer: best - (1 - 2*eta)**2 * (best - start)
        explanation: The loss is half the mean squared error, so no 2 appears in its gradient.
    hints:
      - The gradient is the weight minus its least-squares value.
    explanation: Each step closes the share $\eta$ of the gap that is left.
    solution: |
      With one standardised feature, the derivative for the slope $w$ is $w - <<best>>$. So each step
      multiplies the gap to $<<best>>$ by $1 - <<eta>>$. The gap starts at $<<best>> - <<start>>$.
      Subtract what is left of it after two steps:

      $$<<best>> - (1 - <<eta>>)^2 \times (<<best>> - <<start>>).$$

  - name: one_large_epoch
    type: number
    concept: sgd-step
    draw: {n: [100, 250, 1000], b: [16, 32, 64]}
    prompt: |
      A data set has $<<n>>$ examples and the batch size is $<<b>>$. For one epoch, give the vector
      (updates, gradients $g_i$ computed).
    labels: [updates, gradients]
    answer: "[ceil(n/b), n]"
    tolerance: 0
    mistakes:
      - id: dropped_last_batch
        answer: "[floor(n/b), floor(n/b)*b]"
        explanation: You left out the examples that do not fill a batch. An epoch uses them all.
      - id: short_batch_not_counted
        answer: "[floor(n/b), n]"
        explanation: The short last batch makes an update too.
      - id: short_batch_counted_in_full
        answer: "[ceil(n/b), ceil(n/b)*b]"
        explanation: The last batch is short, so it costs fewer than $b$ gradients.
      - id: epoch_is_update
        answer: "[1, n]"
        explanation: That is batch descent. Here the point moves after every batch.
    hints:
      - How many full batches are there, and is anything left over?
    explanation: The batch size changes the number of updates, and never the number of gradients.
    solution: |
      Each batch makes one update, and the examples left over make a short batch. So round
      $<<n>>/<<b>>$ up. Each example is in exactly one batch, and has its gradient computed once.

  - name: fair_race
    type: choice
    concept: step-size
    prompt: |
      With the step size $0.01$ and equal epochs, single-example SGD ends far below batch descent.
      What would best show whether it is the faster method on this problem?
    options:
      - text: Try several step sizes for each method, and compare the best of each.
        right: true
      - text: Try several step sizes for SGD, and give its best to both methods.
        mistake: untuned_race
        explanation: Exact gradients can often bear a much longer step than noisy ones.
      - text: Try several step sizes for each method, and compare them after equal updates.
        mistake: epoch_is_update
        explanation: A batch update costs $n$ gradients, so equal updates are not equal work.
    hints:
      - Which of the two methods does a short step hold back more?
    explanation: A fair race gives each method the same work, and its own best step size.
    solution: |
      A method's result depends on its step size, and exact gradients can bear a longer one than noisy
      gradients. So each method needs its own search. The work is counted in gradients, so the
      comparison stays at equal epochs.

  - name: loop_faults
    type: matching
    concept: sgd-step
    prompt: Each of these training loops has a fault. Match it with its effect.
    pairs:
      - item: It shuffles `X` and `y` with two separate calls.
        match: The model learns from examples that never existed.
        mistakes:
          - id: unpaired_rows
            match: Nothing changes.
            explanation: Two shuffles give two orders, so features meet other rows' targets.
      - item: It shuffles once, before the first epoch.
        match: The same batches come round again and again.
        mistakes:
          - id: no_fresh_shuffle
            match: Nothing changes.
            explanation: The order is random once, and then the same in every epoch.
      - item: It picks each batch from all the rows with `rng.integers`.
        match: A pass of $n$ gradients nearly always misses some examples.
        mistakes:
          - id: repeated_examples
            match: Nothing changes.
            explanation: Independent picks can repeat a row, and each repeat crowds out another.
      - item: It calls a global function in place of its argument `gradient`.
        match: It trains one model, whichever you ask for.
        mistakes:
          - id: ignores_gradient
            match: Nothing changes.
            explanation: That is so only until someone passes in another model's gradient.
    hints:
      - For each loop, write down the batches that a data set of four rows might give.
    explanation: None of these faults raises an error, which is why training loops need tests.
    solution: |
      - Two shuffles give two orders, so a row's features meet another row's target.
      - One shuffle fixes the order, so every epoch cuts the same batches.
      - Independent picks nearly always repeat a row, and then $n$ picks must miss another.
      - A global function ignores the argument, so the caller cannot choose the model.

  - name: review_the_code
    type: several
    concept: least-squares
    prompt: |
      You review a classmate's function `fit(X, y, rng)`, which trains a linear model in
      mini-batches. `X` has one row for each example. Which of these are faults?
    options:
      - text: It divides a batch's summed gradients by `X.shape[1]`.
        right: true
        mistake: mean_over_columns
        explanation: That counts the features. A mean over examples divides by the batch's rows.
      - text: It sets the weights to zero at the start of each epoch.
        right: true
        mistake: wrong_start
        explanation: That throws away every epoch but the last.
      - text: It cuts the batches once, and shuffles only their order in each epoch.
        right: true
        mistake: fixed_batches
        explanation: The same rows then always share a batch, and so does their error.
      - text: It shuffles with `np.random.permutation`.
        right: true
        mistake: foreign_rng
        explanation: That ignores `rng`, so the caller cannot repeat a run.
      - text: It takes its targets from the notebook's variable `harvest`.
        right: true
        mistake: ignores_arguments
        explanation: It then fits those targets, whichever `y` it is given.
      - text: Its `return` is inside the loop over the epochs.
        right: true
        mistake: returns_early
        explanation: The function then ends after its first epoch.
      - text: It makes an update from a last batch that is shorter than the others.
        mistake: dropped_last_batch
        explanation: An epoch uses every row, so those left over make a batch too.
    hints:
      - Imagine calling it twice, on two data sets of different shapes.
    explanation: Each of the faults lets the code run without an error, and gives a plausible line.
    solution: |
      A right loop sets its weights once, keeps them between epochs, and returns after the last epoch.
      In each epoch it shuffles the rows with `rng`, and only then cuts them into batches. It averages
      over a batch's rows, and uses only the data that it is given. Six of the seven break one of these
      rules. The short last batch is right, as it uses the rows left over.

  - name: one_pass_budget
    type: choice
    concept: sgd-step
    prompt: |
      You have ten million examples and time for one epoch, starting far from the minimum. Which
      method should end with the lowest loss?
    options:
      - text: Mini-batches, because they make many useful updates in that one pass.
        right: true
      - text: Batch descent, because an exact gradient beats any estimate.
        mistake: batch_always_wins
        explanation: It would spend the whole budget on one step.
      - text: They would tie, because each takes one step in one epoch.
        mistake: epoch_is_update
        explanation: An epoch is one pass through the data, with an update after every batch.
      - text: The losses cannot be compared, because each method minimises its own.
        mistake: different_objectives
        explanation: Every batch size estimates the gradient of the same empirical risk.
    hints:
      - Count the updates that each method makes.
    explanation: Far from the minimum, many rough steps beat one exact step.
    solution: |
      One epoch gives batch descent a single update. Batches of 100 would get 100,000 updates for the
      same number of gradients. While the run is far from the minimum, the gradient is large beside its
      noise, so nearly every update helps.

  - name: at_the_exact_fit
    type: several
    concept: risk
    prompt: The weights are exactly the least-squares fit to noisy data. Which of these are zero?
    options:
      - text: The gradient of $L_S$
        right: true
      - text: The mean of the residuals, if the model has an intercept
        right: true
        mistake: missing_intercept
        explanation: The derivative of $L_S$ with respect to the intercept is the mean residual.
      - text: The gradient of the risk $L_D$
        mistake: sampled_loss_for_risk
        explanation: The fit is the best for this sample. The risk's minimum lies a little way off.
      - text: The $v_t$ of every mini-batch
        mistake: each_v_is_the_gradient
        explanation: The examples' gradients cancel over the whole sample, and not over each part.
    hints:
      - Which function did least squares minimise?
    explanation: The fit makes $L_S$ flat. It promises nothing about a part of the sample, or new data.
    solution: |
      The fit minimises $L_S$, so the gradient of $L_S$ is zero. Its entry for the intercept is the mean
      residual, so that is zero too. A mini-batch and the whole population each have a best line of
      their own, and their gradients vanish only there.
