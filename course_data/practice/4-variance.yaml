title: Variance and its price
questions:
  - name: two_gradients
    type: number
    concept: variance
    draw: {low: [-3, 1, 3], high: [9, 11, 13]}
    prompt: >
      Half of the examples have the gradient $<<low>>$, and half have $<<high>>$. One is drawn
      uniformly. Find the variance of $v_t$.
    answer: (high - low)**2/4
    mistakes:
      - id: second_moment
        answer: (low**2 + high**2)/2
        explanation: That is the mean square. Measure distances from the mean gradient.
      - id: divisor_n_minus_1
        answer: (high - low)**2/2
        explanation: You divided by $n - 1$ for two values. Each has probability $1/2$.
      - id: deviation_for_variance
        answer: (high - low)/2
        explanation: That is the standard deviation. Square it.
      - id: each_v_is_the_gradient
        answer: 0
        explanation: The two kinds of example give different values of $v_t$ at the same point.
    hints:
      - How far is each value from the mean?
    explanation: Both values lie half the gap from the mean, so the variance is the square
      of half the gap.
    solution: >-
      The mean lies halfway between $<<low>>$ and $<<high>>$, so both values are half the gap away
      from it. The variance is the square of that distance, $\big((<<high>> - (<<low>>))/2\big)^2$.

  - name: noisy_targets
    type: number
    concept: variance
    draw: {x: [2, 3], y: [2, 4, 6], w: [1, 4, 5]}
    prompt: >
      The loss is $(wx - y)^2/2$. Every example has $x = <<x>>$, and $y$ is $0$ or $<<y>>$
      with equal probability. Find the variance of $v_t$ at $w^{(t)} = <<w>>$.
    answer: (x*y)**2/4
    mistakes:
      - id: wrong_variable
        answer: (w*y)**2/4
        explanation: You differentiated with respect to $x$. The variable is $w$.
      - id: loss_for_gradient
        answer: ((w*x)**2 - (w*x - y)**2)**2/16
        explanation: That is the variance of the loss. $v_t$ is its slope.
    hints:
      - Tabulate the two values of $v_t$.
    explanation: The two values of $v_t$ differ by $x$ times the gap in $y$, wherever the
      run stands.
    solution: >-
      The derivative in $w$ is $(wx - y)x$. Its two values, for $y = 0$ and $y = <<y>>$, differ by
      $<<x>> \times <<y>>$ at any $w$. Each is half of that from their mean, so the variance is
      $(<<x>> \times <<y>>/2)^2$.

  - name: larger_batch
    type: number
    concept: variance
    draw: {b: [2, 5, 8], k: [4, 9], variance: [18, 36, 72]}
    let: {larger: b*k}
    prompt: >
      Independent batches of $<<b>>$ give $v_t$ the variance $<<variance>>$. What variance
      do batches of $<<larger>>$ give?
    answer: variance/k
    mistakes:
      - id: divided_by_b_squared
        answer: variance/k**2
        explanation: The divisor gets squared, but the sum has more terms too, and their variances
          add.
      - id: divided_by_root_b
        answer: variance/sqrt(k)
        explanation: The square root belongs to the standard deviation.
      - id: single_draw_variance
        answer: variance*b
        explanation: That is the variance of one draw.
      - id: sum_for_mean
        answer: variance*k
        explanation: A sum of more draws varies more. A batch takes their mean.
    hints:
      - The large batch is the average of several independent small ones.
    explanation: Variances of independent terms add, and dividing the sum squares the divisor.
    solution: >-
      A batch of $<<larger>>$ is the mean of $<<k>>$ independent batches of $<<b>>$. Their sum has
      variance $<<k>> \times <<variance>>$, and dividing it by $<<k>>$ divides the variance by
      $<<k>>^2$. That leaves $<<variance>>/<<k>>$.

  - name: budget
    type: number
    concept: variance
    draw: {b: [4, 8, 10], first: [20, 50], second: [10, 15]}
    prompt: >
      A run takes $<<first>>$ steps with batches of $<<b>>$, then $<<second>>$ steps with
      batches twice as large. How many gradient evaluations does it cost?
    answer: b*(first + 2*second)
    mistakes:
      - id: batches_are_free
        answer: first + second
        explanation: You counted steps. Each draw in a batch is an evaluation.
      - id: cost_ignores_growth
        answer: b*(first + second)
        explanation: The later steps have larger batches, and cost more.
      - id: cost_of_one_step
        answer: 2*b
        explanation: That is the cost of one late step. Count them all.
    hints:
      - Cost the two stages separately.
    explanation: Each step costs as many evaluations as its batch has draws.
    solution: >-
      The first stage costs $<<first>> \times <<b>>$ evaluations. The second costs $<<second>>
      \times 2 \times <<b>>$. Add the two.

  - name: four_frames
    type: number
    concept: variance
    draw: {variance: [12, 16, 20], c: [2, 4, 8]}
    prompt: >
      Four frames of one video each give a gradient with variance $<<variance>>$. Each pair
      has *covariance* $<<c>>$. Find the variance of their mean.
    answer: (4*variance + 12*c)/16
    mistakes:
      - id: batching_always_helps
        answer: variance/4
        explanation: You left out the covariances.
      - id: pairs_counted_once
        answer: (4*variance + 6*c)/16
        explanation: Each of the six pairs appears twice in the table.
      - id: diagonal_counted_twice
        answer: variance/4 + c
        explanation: The diagonal holds the variances, and no covariance besides.
    hints:
      - Write out the table of covariances.
    explanation: The table has 4 variances and 12 covariances. Dividing the sum by 4 divides
      its variance by 16.
    solution: >-
      The table of covariances has 4 entries of $<<variance>>$ on its diagonal and 12 of $<<c>>$ off
      it. Their total is the variance of the sum. The mean is a quarter of the sum, so its variance
      is $(4 \times <<variance>> + 12 \times <<c>>)/16$.

  - name: shared_error
    type: number
    concept: variance
    draw: {variance: [4, 9, 16], rho: [0.25, 0.5, -0.5]}
    prompt: >
      Two draws each have variance $<<variance>>$, and their correlation is $<<rho>>$. Find their
      covariance.
    answer: rho*variance
    mistakes:
      - id: correlation_for_covariance
        answer: rho
        explanation: That is the correlation, which is the covariance with its scale divided out.
      - id: deviation_for_variance
        answer: rho*sqrt(variance)
        explanation: You multiplied by one standard deviation. Each draw brings its own.
    hints:
      - What was the covariance divided by, to give the correlation?
    explanation: A covariance is the correlation times both standard deviations.
    solution: >-
      The covariance is the correlation times both standard deviations: $<<rho>> \times
      \sqrt{<<variance>>} \times \sqrt{<<variance>>}$.

  - name: mirror_images
    type: choice
    concept: variance
    prompt: >
      Two unbiased draws always err by the same amount in opposite directions. What is true
      of their mean?
    options:
      - text: It is exactly the full gradient.
        right: true
      - text: It is noisier than the mean of two independent draws.
        mistake: correlation_always_hurts
        explanation: Add the two errors. Negative correlation helps.
      - text: It is biased, because the draws are dependent.
        mistake: correlation_biases
        explanation: Expectations add even when the terms are dependent.
    hints:
      - Call the errors $e$ and $-e$.
    explanation: With correlation $-1$, the errors cancel completely.
    solution: >-
      Write the draws as $\bar g + e$ and $\bar g - e$. Their mean is $\bar g$ whatever $e$ is, so
      it has no bias and no variance.

  - name: leave_one_out
    type: number
    concept: variance
    draw: {n: [3, 4, 5, 6], variance: [12, 20, 36]}
    prompt: >
      A batch holds all but one of $<<n>>$ examples, and the one left out is uniformly random.
      One draw has variance $<<variance>>$. Find the variance of the batch's mean.
    answer: variance/(n - 1)**2
    mistakes:
      - id: no_finite_correction
        answer: variance/(n - 1)
        explanation: That is for independent draws. Two such batches share nearly all their
          examples.
      - id: factor_not_squared
        answer: -variance/(n - 1)
        explanation: A constant factor multiplies a variance by its square, so a variance
          is never negative.
      - id: each_v_is_the_gradient
        answer: 0
        explanation: One example is missing, and which one is random.
    hints:
      - The batch's sum is a fixed total minus one uniform draw.
    explanation: The sum varies as one draw does. Dividing it by the batch size divides that
      variance by the square of the size.
    solution: >-
      The batch's sum is the fixed total minus the gradient left out, so it has the variance of one
      draw, $<<variance>>$. The mean divides that sum by $<<n>> - 1$, and so divides the variance by
      $(<<n>> - 1)^2$.

  - name: which_is_exact
    type: choice
    concept: variance
    prompt: >
      There are 100 examples with different gradients. Which of these gives the full gradient
      every time?
    options:
      - text: The mean over one shuffled epoch at a fixed point, but not the mean of 100 independent
          draws
        right: true
      - text: Both the mean over a shuffled epoch at a fixed point and the mean of 100 independent
          draws
        mistake: n_draws_are_the_full_gradient
        explanation: Independent draws repeat some examples and miss others.
      - text: Neither, since both involve random choices
        mistake: noise_at_full_batch
        explanation: A shuffle changes only the order, and a mean ignores the order.
      - text: The mean of 100 independent draws, but not the mean over a shuffled epoch
        mistake: swapped_entries
        explanation: It is the shuffled epoch that holds each example exactly once.
    hints:
      - Which examples does each mean hold?
    explanation: A mean of every example, once each, has nothing random left in it.
    solution: >-
      A shuffled epoch holds each example once, and a mean ignores the order, so it is the full
      gradient every time. Among 100 independent draws some examples nearly always repeat, and which
      ones is random.

  - name: one_example_matters
    type: number
    concept: variance-reduction
    draw: {g: [2, 4, 6], p: [0.1, 0.2, 0.4, 0.8]}
    prompt: >
      Two examples have the gradients $0$ and $<<g>>$. Importance sampling draws the second
      with probability $<<p>>$. Find the variance of $v_t$.
    answer: g**2/(4*p) - g**2/4
    mistakes:
      - id: any_weighting_helps
        answer: g**2/4 * 4*p*(1 - p)
        explanation: That is the variance without the weight, which is never above that of uniform
          draws. With the weight, a poor $p$ does harm.
      - id: weight_1_over_p
        answer: g**2/p - g**2
        explanation: The weight is $1/(n p_i)$, and here $n = 2$.
      - id: second_moment
        answer: g**2/(4*p)
        explanation: Subtract the square of the mean.
    hints:
      - List the two values of $v_t$ with their probabilities.
    explanation: The rarer the one useful draw, the larger its weight, and the larger the
      variance.
    solution: >-
      $v_t$ is $<<g>>/(2 \times <<p>>)$ with probability $<<p>>$, and otherwise 0. Its second moment
      is $<<g>>^2/(4 \times <<p>>)$ and its mean is $<<g>>/2$. Take the square of the mean from the
      second moment.

  - name: zero_variance
    type: number
    concept: variance-reduction
    draw: {a: [1, 2, 3], b: [5, 7, 9]}
    prompt: >
      Two examples have the gradients $<<a>>$ and $<<b>>$. With what probability must importance
      sampling draw the second, so that $v_t$ is the same whichever is drawn?
    answer: b/(a + b)
    mistakes:
      - id: squared_norms
        answer: b**2/(a**2 + b**2)
        explanation: Compute both values of $g_i/(n p_i)$ with your answer. They differ.
      - id: uniform_is_best
        answer: 1/2
        explanation: Uniform draws return the gradients as they are, and those differ.
      - id: unnormalised
        answer: b/a
        explanation: That is the ratio of the two probabilities. They must add up to 1.
      - id: favours_small_gradients
        answer: a/(a + b)
        explanation: A rare draw gets a large weight, so the large gradient must be the common
          one.
    hints:
      - Set the two values of $g_i/(n p_i)$ equal.
    explanation: Both weighted gradients then equal the full gradient. This works only because
      they point the same way.
    solution: >-
      Call the probability $p$. The two results are $<<a>>/(2(1 - p))$ and $<<b>>/(2p)$. They are
      equal when $<<a>>\,p = <<b>>\,(1 - p)$, so $p = <<b>>/(<<a>> + <<b>>)$.

  - name: tuned_once
    type: several
    concept: variance-reduction
    prompt: >
      You tune importance probabilities at the start of training, and keep them. Which statements
      hold later in the run?
    options:
      - text: With its weight, $v_t$ is still unbiased for $\nabla L_S$.
        right: true
      - text: The probabilities still give the least variance.
        mistake: best_p_is_fixed
        explanation: The gradients change as the point moves.
      - text: The weights can now be dropped without bias.
        mistake: no_weight
        explanation: Without its weight, a favoured example counts for too much at any point.
      - text: Enough draws reveal $\nabla L_D$ exactly.
        mistake: sampled_loss_for_risk
        explanation: Draws from a training set reveal only the gradient of its own loss, $L_S$.
    hints:
      - Which property needed a good $p$, and which held for every $p$?
    explanation: Stale probabilities can cost variance, but with their weights they bring
      no bias.
    solution: >-
      Probability times weight is $1/n$ whatever the gradients are, so $v_t$ stays unbiased for
      $\nabla L_S$, but only with its weight, and never for $\nabla L_D$. The best $p$ follows the
      lengths of the gradients, which change as the point moves.

  - name: perfect_control
    type: number
    concept: variance-reduction
    draw: {k: [2, 3, 5], shift: [1, 4], mean: [1, 2]}
    prompt: >
      For every example, $g_i = <<k>> h_i + <<shift>>$. The control has mean $<<mean>>$ and
      variance $1$. Which $c$ makes $g - c\,(h - \mathbb{E}[h])$ constant?
    answer: k
    mistakes:
      - id: control_sign
        answer: -k
        explanation: That doubles the noise. The minus sign is already in the formula.
      - id: correlation_for_coefficient
        answer: 1
        explanation: That is the correlation. $c$ must also convert the scale of $h$ to that
          of $g$.
      - id: divides_by_wrong_variance
        answer: 1/k
        explanation: That predicts $h$ from $g$. You need to predict $g$ from $h$.
      - id: forgets_control_mean
        answer: k + shift*mean/(1 + mean**2)
        explanation: You used raw second moments. Shifting $g$ or $h$ by a constant changes
          no noise.
    hints:
      - Substitute for $g$, and collect the terms in $h$.
    explanation: The terms in $h$ cancel, and the mean of $g$ is left.
    solution: >-
      Substituting gives $(<<k>> - c)\,h + <<shift>> + c\,\mathbb{E}[h]$. Only the first term is
      random, and it vanishes when $c = <<k>>$.

  - name: repair_the_bias
    type: number
    concept: variance-reduction
    draw: {c: [2, 3, 0.5], mean: [4, 6, -2]}
    prompt: >
      A sampler returns $g - <<c>> h$, where $\mathbb{E}[h] = <<mean>>$. What constant must
      you add to make it unbiased for $\mathbb{E}[g]$?
    answer: c*mean
    mistakes:
      - id: forgets_control_mean
        answer: 0
        explanation: What is subtracted does not average to zero, so it shifts the mean.
      - id: unscaled_control_mean
        answer: mean
        explanation: What is subtracted is a multiple of $h$, and its mean is that multiple
          of the mean.
    hints:
      - Take the expectation of what is subtracted.
    explanation: Add back the mean of whatever you subtract.
    solution: >-
      The mean of the result is $\mathbb{E}[g] - <<c>> \times (<<mean>>)$. Add back what is taken
      off, $<<c>> \times (<<mean>>)$.

  - name: what_remains
    type: number
    concept: variance-reduction
    draw: {base: [20, 25, 30], k: [2, 3, 4]}
    let: {slope: 2*k}
    prompt: >
      With a certain control variate, the variance of $v_t$ is $<<base>> - <<slope>> c + c^2$.
      How low can it go?
    answer: base - k**2
    mistakes:
      - id: removed_for_remaining
        answer: k**2
        explanation: That is the amount removed. What is left?
      - id: correlation_not_squared
        answer: base - k*sqrt(base)
        explanation: You took off a share equal to the correlation. Put the best $c$ into
          the parabola instead.
    hints:
      - Set the derivative to zero.
    explanation: The parabola is lowest at $c = <<k>>$.
    solution: >-
      The derivative is $-<<slope>> + 2c$, which is zero at $c = <<k>>$. There the variance is
      $<<base>> - <<slope>> \times <<k>> + <<k>>^2$.

  - name: one_svrg_step
    type: number
    concept: variance-reduction
    draw: {now: [11, 13, 17], then: [7, 8], full: [1, 2, 3]}
    prompt: >
      An SVRG step draws an example whose gradient is $<<now>>$ at the current point and $<<then>>$
      at the snapshot. The full gradient at the snapshot is $<<full>>$. Find $v_t$.
    answer: now - then + full
    mistakes:
      - id: ignores_snapshot
        answer: now
        explanation: That is plain SGD's result, with no correction.
      - id: forgets_control_mean
        answer: now - then
        explanation: Add back the mean of what you subtract.
      - id: control_sign
        answer: now + then - full
        explanation: The example was above the mean at the snapshot, so correct it downwards.
      - id: wrong_point
        answer: then - now + full
        explanation: You swapped the point and the snapshot.
    hints:
      - How far above the mean was this example at the snapshot?
    explanation: Take off the error that the same example made at the snapshot.
    solution: >-
      $v_t = g_i(w^{(t)}) - g_i(u) + \nabla L_S(u) = <<now>> - <<then>> + <<full>>$.

  - name: round_cost
    type: number
    concept: variance-reduction
    draw: {n: [30, 50, 200], steps: [10, 20, 40]}
    prompt: >
      A round of SVRG on $<<n>>$ examples has $<<steps>>$ steps, and stores no single example's
      gradient. How many evaluations does it cost?
    answer: n + 2*steps
    mistakes:
      - id: recomputes_snapshot
        answer: steps*(n + 2)
        explanation: The snapshot does not move during a round, so its full gradient is computed
          once.
      - id: ignores_snapshot
        answer: steps
        explanation: That is plain SGD's cost. SVRG also evaluates gradients at the snapshot.
      - id: cost
        answer: n + 3*steps
        explanation: A step needs one example's gradient at two points, and nothing more.
    hints:
      - What is paid once, and what at every step?
    explanation: One full gradient, and then two evaluations a step.
    solution: >-
      The full gradient at the snapshot costs $<<n>>$ evaluations, once. Each of the $<<steps>>$
      steps evaluates one example at two points. The total is $<<n>> + 2 \times <<steps>>$.

  - name: sound_svrg_step
    type: several
    concept: variance-reduction
    prompt: >
      You review someone's code for one step of SVRG. Which of these are faults?
    options:
      - text: It draws one index for the point and another for the snapshot.
        right: true
        mistake: two_indices
        explanation: Two examples' errors do not cancel. Their variances add.
      - text: It makes a generator with seed 0 at every call.
        right: true
        mistake: reseed
        explanation: Every call then draws the same example.
      - text: It ignores `rng` and draws from `np.random`.
        right: true
        mistake: foreign_rng
        explanation: The caller can then not repeat a run.
      - text: It draws the index with `rng.integers(n - 1)`.
        right: true
        mistake: index_range
        explanation: The upper end is left out already, so the last example is never drawn.
      - text: It builds its result in place, with `full += ...`.
        right: true
        mistake: mutates_input
        explanation: The next step then gets a spoilt full gradient.
      - text: It divides the full gradient by $n$ before adding it.
        right: true
        mistake: averaged_twice
        explanation: The full gradient is a mean already, so the correction no longer averages to zero.
      - text: It may draw the same example as the step before.
        mistake: repeats_are_faults
        explanation: Independent draws do repeat. That is what keeps each step unbiased given
          the history.
    hints:
      - Think of the mean, of the variance and of the next call.
    explanation: One fresh uniform index from `rng` serves both points, and the arguments
      stay as they were.
    solution: >-
      A sound step draws one fresh index from `rng`, uniform on all $n$ examples, and uses it at
      both points. It adds `full` as it is, into a new array. Every option departs from that but
      one: independent draws may well repeat an example.

  - name: sound_svrg_round
    type: several
    concept: variance-reduction
    prompt: >
      You review a function that should run one round of SVRG: a loop of `steps` steps from the
      snapshot `u`, whose full gradient is `full`. Which of these are faults?
    options:
      - text: It sets `w = u`, and updates with `w -= ...`.
        right: true
        mistake: snapshot_moves
        explanation: The two names are one array, so the snapshot moves with the point.
      - text: It adds the step size times $v_t$ to the point.
        right: true
        mistake: ascent
        explanation: $v_t$ estimates the gradient, which points uphill.
      - text: It computes `full` with `np.mean(gradients)`, for a model with three weights.
        right: true
        mistake: mean_over_entries
        explanation: Without an `axis`, that averages the three entries together as well.
      - text: It draws an index before the loop, and uses it at every step.
        right: true
        mistake: one_draw_a_round
        explanation: Given the first step, the later ones are then not random, and not unbiased.
      - text: It loops over `range(1, steps)`.
        right: true
        mistake: step_count
        explanation: That range holds one number fewer than `steps`.
      - text: It passes the same `full` to every step.
        mistake: recomputes_snapshot
        explanation: That is the saving. The snapshot is fixed, so its full gradient is too.
      - text: Its first step is taken at the snapshot itself.
        mistake: wrong_point
        explanation: A round starts at its snapshot, where $v_t$ is exactly the full gradient.
    hints:
      - What should change from step to step?
    explanation: Only the point moves during a round, and it moves against $v_t$.
    solution: >-
      A sound round computes `full` once, as a mean over the examples only, and starts at the
      snapshot. It takes `steps` steps, and `range(1, steps)` gives one too few. Each step draws
      afresh and moves against $v_t$, into a new array, so that `u` stays as it was. Passing the same
      `full` and starting at the snapshot are both right.

  - name: batch_for_error
    type: formula
    concept: variance
    variables: [s, d, T]
    prompt: >
      One draw has variance $s^2$. You take $T$ steps, with independent batches just large enough
      to give $v_t$ the standard deviation $d$. How many evaluations does that cost? Do not round.
    answer: T*s^2/d^2
    mistakes:
      - id: deviation_for_variance
        answer: T*s/d
        explanation: A batch divides the variance by its size, and the variance is $d^2$.
      - id: cost_of_one_step
        answer: s^2/d^2
        explanation: That is the size of one batch. Every step pays for one.
    hints:
      - Find the batch size first.
    solution: >-
      A batch of $b$ has the variance $s^2/b$. That must equal $d^2$, so $b = s^2/d^2$. Each of the
      $T$ steps costs $b$ evaluations.

  - name: pairs_of_frames
    type: formula
    concept: variance
    variables: [s, k, rho]
    ranges: {k: [1, 20], rho: [-1, 1]}
    prompt: >
      A batch holds $k$ independent pairs of draws. Each draw has variance $s^2$, and the two in a
      pair have correlation $\rho$ (type `rho`). Give the variance of the mean of all $2k$ draws.
    answer: s^2*(1 + rho)/(2*k)
    mistakes:
      - id: batching_always_helps
        answer: s^2/(2*k)
        explanation: You left out the covariance within each pair.
      - id: pairs_counted_once
        answer: s^2*(2 + rho)/(4*k)
        explanation: A pair's covariance appears twice in the table, once on each side of the diagonal.
    hints:
      - Find the variance of one pair's sum. The pairs are independent.
    solution: >-
      One pair's sum has variance $2s^2 + 2\rho s^2$. The $k$ pairs are independent, so their
      variances add. Dividing the sum by $2k$ divides its variance by $4k^2$.

  - name: two_different
    type: formula
    concept: variance
    variables: [s, n]
    ranges: {n: [4, 60]}
    prompt: >
      One draw from $n$ examples has variance $s^2$. Two different examples are drawn, without
      replacement. Give the variance of the *difference* of their gradients.
    answer: 2*s^2*n/(n - 1)
    mistakes:
      - id: no_finite_correction
        answer: 2*s^2
        explanation: That holds for independent draws. These have a negative covariance.
      - id: correlation_always_hurts
        answer: 2*s^2*(n - 2)/(n - 1)
        explanation: That is the variance of their sum. In a difference the covariance changes sign.
    hints:
      - The sum of all $n$ draws never varies. What does that make the covariance of two?
    solution: >-
      Let $C$ be the covariance of two different draws. If you draw all $n$ examples, their sum never
      varies, so its table of covariances adds up to zero: $n s^2 + n(n - 1)C = 0$. So $C = -s^2/(n -
      1)$, and the difference has the variance $2s^2 - 2C = 2s^2 + 2s^2/(n - 1)$.

  - name: unit_control
    type: formula
    concept: variance-reduction
    variables: [s, rho]
    ranges: {rho: [-1, 1]}
    prompt: >
      A gradient $g$ and its control $h$ both have variance $s^2$, and their correlation is $\rho$
      (type `rho`). As SVRG does, you use $c = 1$. Give the variance of $v_t$.
    answer: 2*s^2*(1 - rho)
    mistakes:
      - id: control_sign
        answer: 2*s^2*(1 + rho)
        explanation: The control is subtracted, so a positive covariance lowers the variance.
      - id: pairs_counted_once
        answer: s^2*(2 - rho)
        explanation: The covariance appears twice in the variance of a difference.
    hints:
      - Here $v_t$ is $g - h$ plus a constant. What is the variance of a difference?
    solution: >-
      With $c = 1$, $v_t = g - h + \mathbb{E}[h]$, and the constant adds no variance. The covariance
      is $\rho s^2$, so $g - h$ has the variance $s^2 - 2\rho s^2 + s^2$. That is below $s^2$ only if
      $\rho > 1/2$, which is why SVRG needs a snapshot nearby.
