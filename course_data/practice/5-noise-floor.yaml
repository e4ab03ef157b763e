title: The noise floor
questions:
  - name: mean_after_two
    type: number
    concept: noise-floor
    draw: {x: [4, 8, 12], eta: [0.25, 0.5], s: [1, 3]}
    prompt: >
      The loss is $(x - z)^2/2$, and the examples $z$ have mean $0$ and standard deviation
      $<<s>>$. SGD starts at $x_0 = <<x>>$ with $\eta = <<eta>>$. Find $\mathbb{E}[x_2]$.
    answer: (1 - eta)**2*x
    mistakes:
      - id: noise_shifts_mean
        answer: (1 - eta)**2*x + eta*s*(2 - eta)
        explanation: You put in the standard deviation for $z$. Its mean is zero.
      - id: wrong_variable
        answer: (1 + eta)**2*x
        explanation: Differentiating with respect to $z$ reverses the sign. The variable is
          $x$.
      - id: move_for_point
        answer: (1 - eta)**2*x - x
        explanation: That is the expected move. Add it to the start.
    hints:
      - Take the expectation of the update, and apply it twice.
    explanation: The update is linear, so the mean follows exact descent.
    solution: |
      A step is $x_{t+1} = (1 - \eta)\,x_t + \eta z$, and $z$ has mean zero. So each step multiplies the
      mean by $1 - \eta$, whatever the spread of $z$:

      $$\mathbb{E}[x_2] = (1 - <<eta>>)^2 \times <<x>>.$$

  - name: coin_step
    type: number
    concept: noise-floor
    draw: {x: [2, 6, 10], c: [4, 8]}
    prompt: >
      SGD runs on $f(x) = x^2/2$ with $v_t = x_t + \xi_t$, where the noise has mean zero.
      The noise is $+<<c>>$ or $-<<c>>$ with equal probability, $\eta = 0.5$ and $x_0 = <<x>>$.
      Find $\mathbb{E}[x_1^2]$.
    answer: (x**2 + c**2)/4
    mistakes:
      - id: squared_the_mean
        answer: x**2/4
        explanation: That is the square of the mean. Square both possible points, and then
          average.
      - id: eta_for_eta_squared
        answer: x**2/4 + c**2/2
        explanation: Squaring the point squares the step size too.
      - id: deviation_for_variance
        answer: (x**2 + c)/4
        explanation: The variance of the noise is the square of its size.
      - id: variance_for_mean_square
        answer: c**2/4
        explanation: That is the variance. Add the square of the mean.
      - id: loss_for_mean_square
        answer: (x**2 + c**2)/8
        explanation: That is the mean loss, which is half the mean square.
    hints:
      - List the two possible values of $x_1$.
    explanation: A mean square is the square of the mean plus the variance.
    solution: |
      The step gives $x_1 = (<<x>> \pm <<c>>)/2$. Square both, and average. The cross terms cancel, which leaves

      $$\mathbb{E}[x_1^2] = \frac{<<x>>^2 + <<c>>^2}{4}.$$

  - name: balance
    type: number
    concept: noise-floor
    draw: {keep: [0.36, 0.5, 0.75, 0.9], add: [0.2, 1, 3]}
    prompt: >
      A mean square obeys $m_{t+1} = <<keep>>\,m_t + <<add>>$. Find its limit.
    answer: add/(1 - keep)
    mistakes:
      - id: limit_zero
        answer: 0
        explanation: Something is added at every step, so it cannot die away.
      - id: one_step_of_noise
        answer: add
        explanation: That is what one step adds. What earlier steps added lingers.
    hints:
      - Which value does a step leave unchanged?
    explanation: At the limit, a step removes as much as it adds.
    solution: |
      A step leaves the limit $M$ unchanged, so $M = <<keep>>\,M + <<add>>$. Collect the terms in $M$:

      $$M = \frac{<<add>>}{1 - <<keep>>}.$$

  - name: closing_the_gap
    type: number
    concept: noise-floor
    draw: {floor: [1, 4, 9], x: [5, 7]}
    prompt: >
      SGD runs on $f(x) = x^2/2$ with $v_t = x_t + \xi_t$, where the noise has mean zero.
      The step size is $0.5$, the floor is $M = <<floor>>$, and $x_0 = <<x>>$. Find $\mathbb{E}[x_2^2]$.
    answer: floor + (x**2 - floor)/16
    mistakes:
      - id: factor_not_squared
        answer: floor + (x**2 - floor)/4
        explanation: A step halves $x$, so it quarters the gap in the mean square.
      - id: start_not_squared
        answer: floor + (x - floor)/16
        explanation: The mean square starts at the square of $x_0$.
      - id: floor_from_the_start
        answer: floor + x**2/16
        explanation: It is the gap to the floor that shrinks, not the starting value.
      - id: squared_the_mean
        answer: x**2/16
        explanation: That is exact descent. The noise adds to the mean square.
    hints:
      - What is the gap to the floor at the start?
    explanation: Each step multiplies the gap by $(1 - \eta)^2$.
    solution: |
      The mean square starts at $<<x>>^2$. Each step multiplies its gap to the floor by
      $(1 - 0.5)^2 = 1/4$, so

      $$\mathbb{E}[x_2^2] = <<floor>> + \frac{<<x>>^2 - <<floor>>}{16}.$$

  - name: steep_valley
    type: number
    concept: noise-floor
    draw: {a: [2, 4, 5], variance: [8, 20, 100]}
    prompt: >
      The objective is $<<a>>x^2/2$, and $v_t = <<a>>x_t + \xi_t$. The noise has mean zero
      and variance $<<variance>>$. With $\eta = 1/<<a>>$, find the limit of $\mathbb{E}[x_t^2]$.
    answer: variance/a**2
    mistakes:
      - id: curvature_left_out
        answer: variance/(2*a - 1)
        explanation: That is the floor for curvature 1. Write out this objective's update.
      - id: curvature_half_used
        answer: variance/a
        explanation: You divided by the curvature once. The step size scales the noise, and so its
          square scales the variance.
      - id: curvature_scales_noise
        answer: variance
        explanation: The step multiplies the noise by the step size alone, with no curvature.
      - id: limit_zero
        answer: 0
        explanation: Exact descent would land on the minimum, but each step adds noise.
    hints:
      - Write out the update. What is left of $x_t$?
    explanation: This step size wipes out the past, so only the latest noise remains.
    solution: |
      The step is $x_{t+1} = x_t - (<<a>>x_t + \xi_t)/<<a>> = -\xi_t/<<a>>$. Nothing is left of $x_t$, so after
      any step the mean square is $<<variance>>/<<a>>^2$.

  - name: expected_change
    type: number
    concept: guarantees
    draw: {variance: [4, 8, 16], x: [1, 2, 4]}
    prompt: >
      SGD runs on $f(x) = x^2/2$ with $v_t = x_t + \xi_t$, where the noise has mean zero.
      The noise has variance $<<variance>>$, $\eta = 0.5$ and $x_0 = <<x>>$. Find the expected
      change in $f$ after one step, negative for a fall.
    answer: (variance - 3*x**2)/8
    mistakes:
      - id: lost_variance_term
        answer: -3*x**2/8
        explanation: That is the change under exact descent. The noise has a cost.
      - id: ascent
        answer: (variance + 5*x**2)/8
        explanation: You moved along $v_t$. The step is against it.
      - id: mean_square_for_loss
        answer: (variance - 3*x**2)/4
        explanation: That is the change in the mean square. The loss is half the square.
    hints:
      - Find the mean square after the step.
    explanation: The gain depends on the gradient, and the cost on the noise. Either can be
      the larger.
    solution: |
      The step gives $x_1 = (<<x>> - \xi_0)/2$, whose mean square is $(<<x>>^2 + <<variance>>)/4$. Halve that
      for the loss, and subtract the loss at the start:

      $$\frac{<<x>>^2 + <<variance>>}{8} - \frac{<<x>>^2}{2}.$$

  - name: one_bad_step
    type: choice
    concept: guarantees
    prompt: >
      In a run of SGD with a small step size, one step lowers its sampled loss but raises
      the risk. What do you conclude?
    options:
      - text: Nothing is amiss. Only the expected change is controlled.
        right: true
      - text: There is a bug, since small steps always lower the risk.
        mistake: every_step_descends
        explanation: That holds for exact gradients. Noise can point a step uphill at any
          step size.
      - text: There is a bug, since the sampled loss is the risk.
        mistake: sampled_loss_for_risk
        explanation: The sampled loss belongs to one example. The risk averages over all of
          them.
      - text: There is a bug, since $v_t$ is the gradient of the risk.
        mistake: each_v_is_the_gradient
        explanation: Only its expectation is.
    hints:
      - What is random in a step?
    explanation: A step serves the example that was drawn, and serves the risk only on average.
    solution: |
      The step moves against the gradient of one example's loss, so a small step lowers that loss. The
      risk's gradient is only the mean of such gradients. If this draw pointed the other way, the risk
      rises, however small the step.

  - name: noise_allowed
    type: number
    concept: step-size
    draw: {eta: [0.2, 0.25, 0.4], target: [0.1, 0.5, 2]}
    prompt: >
      SGD runs on $f(x) = x^2/2$ with $v_t = x_t + \xi_t$, where the noise has mean zero.
      The step size is $<<eta>>$. What is the largest noise variance for which the floor of
      $\mathbb{E}[x_t^2]$ is at most $<<target>>$?
    answer: target*(2 - eta)/eta
    mistakes:
      - id: small_step_approximation
        answer: 2*target/eta
        explanation: You replaced $2 - \eta$ by $2$, which is too rough at this step size.
      - id: one_step_of_noise
        answer: target/eta**2
        explanation: The floor holds more than one step's noise.
    hints:
      - Put the target for the mean square on both sides of the recurrence.
    explanation: At the floor, a step removes as much as its noise adds.
    solution: |
      The floor is $\eta s^2/(2 - \eta)$. Set it equal to the target, and solve for the variance:

      $$s^2 = \frac{<<target>> \times (2 - <<eta>>)}{<<eta>>}.$$

  - name: floor_with_a_batch
    type: formula
    concept: noise-floor
    draw: {s: [2, 3, 5]}
    prompt: >
      SGD runs on $f(x) = x^2/2$. Each $v_t$ is the mean of $b$ independent draws, whose noise has
      standard deviation $<<s>>$. Give the limit of the mean loss, as a formula in $b$ and $\eta$
      (type `eta`).
    variables: [b, eta]
    ranges: {b: [1, 20], eta: [0.05, 1.5]}
    answer: eta*<<s>>^2/(2*b*(2 - eta))
    mistakes:
      - id: mean_square_for_loss
        answer: eta*<<s>>^2/(b*(2 - eta))
        explanation: That is the limit of the mean square. The loss is half the square.
      - id: deviation_for_variance
        answer: eta*<<s>>/(2*b*(2 - eta))
        explanation: The variance of one draw is the square of its standard deviation.
      - id: one_step_of_noise
        answer: eta^2*<<s>>^2/(2*b)
        explanation: That is what one step adds. What earlier steps added lingers.
    hints:
      - Find the variance of $v_t$ first.
    explanation: A batch divides the floor by its size, and does not slow the journey there.
    solution: |
      The variance of $v_t$ is $<<s>>^2/b$. A step leaves the floor $M$ unchanged, so

      $$M = (1 - \eta)^2 M + \eta^2 \times <<s>>^2/b.$$

      Since $1 - (1 - \eta)^2 = \eta(2 - \eta)$, one $\eta$ cancels. The mean loss is $M/2$.

  - name: break_even
    type: formula
    concept: guarantees
    prompt: >
      SGD runs on $f(x) = x^2/2$ with $0 < \eta < 2$, and noise of mean zero and variance $s^2$.
      Beyond which distance from the minimum does a step lower $f$ in expectation? Give a formula
      in $s$ and $\eta$ (type `eta`).
    variables: [s, eta]
    ranges: {eta: [0.05, 1.5]}
    answer: s*sqrt(eta/(2 - eta))
    mistakes:
      - id: lost_variance_term
        answer: '0'
        explanation: An exact step helps from any distance. A noisy one also has a fixed cost.
      - id: start_not_squared
        answer: eta*s^2/(2 - eta)
        explanation: That is the square of the distance.
    hints:
      - Compare the mean square after the step with $x^2$.
    explanation: A step helps on average exactly when $x^2$ is above the floor.
    solution: |
      From $x$, the mean square after a step is $(1 - \eta)^2 x^2 + \eta^2 s^2$. That is below $x^2$ when

      $$\eta^2 s^2 < \eta(2 - \eta)\,x^2.$$

      Solve for $x^2$, and take the root.

  - name: short_budget
    type: choice
    concept: step-size
    prompt: >
      SGD runs on $f(x) = x^2/2$ with $v_t = x_t + \xi_t$, where the noise has mean zero.
      You start at $x_0 = 100$ with $s = 1$, and can afford 50 steps. Which step size ends
      with the lower mean loss?
    options:
      - text: $0.2$, because the other run is still far from its floor
        right: true
      - text: $0.001$, because its floor is far lower
        mistake: smaller_steps_are_free
        explanation: A low floor is no use until you reach it. Fifty such steps cover about
          5% of the way.
      - text: Neither, because both have converged to zero
        mistake: limit_zero
        explanation: With noise, no fixed step size brings the mean loss to zero.
    hints:
      - How much of the start is left after 50 steps?
    explanation: On a short budget, forgetting the start matters more than the floor.
    solution: |
      With $\eta = 0.2$, what is left of the start is $0.8^{100} \times 100^2$, which is nearly nothing, so
      the mean square is at its floor of $0.2/1.8 \approx 0.11$. With $\eta = 0.001$, what is left is
      $0.999^{100} \times 100^2 \approx 9{,}000$.

  - name: first_arrival
    type: number
    concept: step-size
    draw: {k: [2, 3, 4]}
    let: {start: 4 + 4**k}
    prompt: >
      A mean square has $m_0 = <<start>>$ and obeys $m_{t+1} = m_t/4 + 3$. Find the first
      $t$ with $m_t \le 6$.
    answer: k
    mistakes:
      - id: off_by_one
        answer: k + 1
        explanation: You counted the start as a step. $m_0$ is the value before any step.
    hints:
      - Apply the recurrence, and count from $t = 0$.
    explanation: The floor is 4, and each step quarters the gap to it.
    solution: |
      The floor solves $M = M/4 + 3$, so it is $4$. The gap to it starts at $4^{<<k>>}$, and each step divides
      it by 4. You need a gap of at most $2$. The gaps end $\dots, 4, 1$, so count the steps down to $1$.

  - name: whole_horizon
    type: choice
    concept: step-size
    prompt: >
      You must test $m_t$ at every $t$ from $0$ to `horizon`, both included. Which loop does it?
    options:
      - text: '`for t in range(horizon + 1)`'
        right: true
      - text: '`for t in range(horizon)`'
        mistake: end_left_out
        explanation: A range stops before its upper end.
      - text: '`for t in range(1, horizon + 1)`'
        mistake: off_by_one
        explanation: The start is $t = 0$, and it may meet the target already.
    hints:
      - How many values of $t$ are there?
    explanation: A run of `horizon` steps visits one point more than that.
    solution: |
      `range(n)` gives $0, 1, \dots, n - 1$. It starts at 0 as you need, and ends at `horizon` when $n$ is
      one more than that.

  - name: three_runs
    type: number
    concept: noise-floor
    draw: {a: [-4, -1], b: [2, 5], c: [8, 11]}
    prompt: >
      Three runs on $f(x) = x^2/2$ end at $<<a>>$, $<<b>>$ and $<<c>>$. Give a vector: the
      loss of their mean, then their mean loss.
    labels: [loss of their mean, mean loss]
    answer: '[(a + b + c)**2/18, (a**2 + b**2 + c**2)/6]'
    mistakes:
      - id: mean_run_for_runs
        answer: '[(a + b + c)**2/18, (a + b + c)**2/18]'
        explanation: For the mean loss, take each run's loss before you average.
      - id: swapped_entries
        answer: '[(a**2 + b**2 + c**2)/6, (a + b + c)**2/18]'
        explanation: For the loss of the mean, average the points first.
      - id: dropped_half
        answer: '[(a + b + c)**2/9, (a**2 + b**2 + c**2)/3]'
        explanation: The loss is half the square.
    hints:
      - The same two operations, in opposite orders.
    explanation: The mean loss is larger by half the variance of the runs.
    solution: |
      For the first, average the points and then take the loss. For the second, take the losses first:

      $$\frac{1}{2}\Big(\frac{<<a>> + <<b>> + <<c>>}{3}\Big)^2, \qquad \frac{1}{3} \times \frac{(<<a>>)^2 + <<b>>^2 + <<c>>^2}{2}.$$

  - name: which_axis
    type: choice
    concept: noise-floor
    prompt: >
      `losses[r, t]` is the loss of run `r` at step `t`. Which expression gives the mean loss
      at each step?
    options:
      - text: '`losses.mean(axis=0)`'
        right: true
      - text: '`losses.mean(axis=1)`'
        mistake: wrong_axis
        explanation: That averages over time, and gives one number for each run.
      - text: '`losses[0]`'
        mistake: mean_run_for_runs
        explanation: That is one run, and one run is not the average of many.
    hints:
      - The axis that you name disappears.
    explanation: Average over the runs, and keep the steps.
    solution: |
      You want one number for each step $t$, so the index $t$ must stay and the index $r$ must go. The
      runs are the first index, and `mean` removes the axis that you name, counting from 0.

  - name: reading_a_bound
    type: several
    concept: guarantees
    prompt: >
      A theorem says: if $\eta \le 0.5$, the long-run expected loss is at most $4\eta$. Which
      measurements of the long-run expected loss would contradict it?
    options:
      - text: $0.6$ at $\eta = 0.1$
        right: true
        mistake: forgets_to_scale_bound
        explanation: The condition holds, so work out the bound at this step size.
      - text: $0.01$ at $\eta = 0.5$
        mistake: bound_is_equality
        explanation: An upper bound allows anything below it.
      - text: $90$ at $\eta = 2$
        mistake: ignores_conditions
        explanation: The theorem says nothing about this step size.
    hints:
      - Check the condition first, and then the direction.
    explanation: Only a value above the bound, where the conditions hold, contradicts it.
    solution: |
      At $\eta = 0.1$ the condition holds and the bound is $0.4$, which $0.6$ exceeds. At $\eta = 0.5$ the
      bound is $2$, and $0.01$ is below it. At $\eta = 2$ the condition fails, so the theorem says nothing.

  - name: one_kick
    type: number
    concept: noise-floor
    draw: {eta: [0.2, 0.25, 0.5], kick: [4, 8, -16]}
    prompt: >
      SGD runs on $f(x) = x^2/2$ with $v_t = x_t + \xi_t$, where the noise has mean zero.
      The run starts at $x_0 = 0$ with $\eta = <<eta>>$. It happens that $\xi_0 = <<kick>>$,
      and that every later noise is zero. Find $x_3$.
    answer: -eta*(1 - eta)**2*kick
    mistakes:
      - id: iterates_independent
        answer: 0
        explanation: Each point carries what is left of the one before.
      - id: noise_sign
        answer: eta*(1 - eta)**2*kick
        explanation: The step moves against $v_t$, and so against the noise.
      - id: off_by_one
        answer: -eta*(1 - eta)**3*kick
        explanation: The noise enters at $x_1$. Count the steps after that.
      - id: no_step_size
        answer: -(1 - eta)**2*kick
        explanation: The step size scales the noise as it enters.
      - id: noise_never_fades
        answer: -eta*kick
        explanation: Every later step pulls the point back towards zero.
    hints:
      - Find $x_1$, and then take two exact steps.
    explanation: Later steps shrink the noise, as they would shrink any start.
    solution: |
      The noise enters in the first step, which gives $x_1 = -<<eta>> \times (<<kick>>)$. The next two steps are
      exact, so $x_3 = (1 - <<eta>>)^2\,x_1$.

  - name: from_the_log
    type: several
    concept: noise-floor
    prompt: >
      SGD runs on $f(x) = x^2/2$ with $v_t = x_t + \xi_t$, where the noise has mean zero.
      You know the step size, and have a log of the points $x_0, \dots, x_5$. Which statements
      are true?
    options:
      - text: The log determines $\xi_0, \dots, \xi_4$.
        right: true
        mistake: noise_is_lost
        explanation: Each update has one unknown, its noise.
      - text: The log determines $\xi_5$.
        mistake: future_noise_matters
        explanation: That noise has not yet moved the run.
      - text: $(x_2 - x_3)/\eta$ is the noise $\xi_2$.
        mistake: result_for_noise
        explanation: That is $v_2$, which also holds the gradient.
    hints:
      - Write out the update from $x_2$ to $x_3$.
    explanation: Two neighbouring points reveal the noise of the step between them.
    solution: |
      Solve the update for its noise: $\xi_t = (x_t - x_{t+1})/\eta - x_t$. The log has both points for
      $t = 0, \dots, 4$, but $\xi_5$ would need $x_6$. Without the last term, the expression is $v_t$.
