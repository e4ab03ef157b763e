title: Schedules and guarantees
questions:
  - name: sound_schedules
    type: several
    concept: schedules
    draw: {c: [2, 7, 50], ratio: [0.9, 0.99]}
    prompt: Which schedules have an infinite sum and a finite sum of squares?
    options:
      - text: $\eta_t = 1/(<<c>>t)$
        right: true
        mistake: wrong_endpoint
        explanation: The harmonic series has an infinite sum, and a constant factor can't change that.
      - text: $\eta_t = (t^{3})^{-1/4}$
        right: true
        mistake: ignores_inner_power
        explanation: The two exponents multiply. Test their product.
      - text: $\eta_t = 1/\log(t + <<c>>)$
        mistake: shrinking_suffices
        explanation: These steps shrink to zero, but so slowly that their squares have an infinite sum.
      - text: $\eta_t = <<ratio>>^t$
        mistake: faster_decay_is_safer
        explanation: A geometric series has a finite sum, so the run can stall.
    hints:
      - Compare each with $t^{-a}$ at large $t$.
    explanation: Steps must shrink slowly enough to arrive, and fast enough to settle.
    solution: |
      The schedule $1/(<<c>>t)$ is a multiple of $t^{-1}$, and $(t^3)^{-1/4}$ is $t^{-3/4}$. Both have the
      form $t^{-a}$ with $1/2 < a \le 1$, so both pass. The schedule $1/\log(t + <<c>>)$ shrinks more slowly
      than any power of $t$, so its squares have an infinite sum. The steps $<<ratio>>^t$ form a geometric
      series, with a finite sum.

  - name: total_travel
    type: number
    concept: schedules
    draw: {start: [12, 15, 20], ratio: [0.6, 0.75, 0.8]}
    prompt: |
      Descend $f(x) = |x|$ with exact slopes from $x_0 = <<start>>$, with $\eta_t = <<ratio>>^t$ for
      $t = 1, 2, \dots$. Find the limit of $x_t$.
    answer: start - ratio/(1 - ratio)
    mistakes:
      - id: faster_decay_is_safer
        answer: 0
        explanation: The steps have a finite sum, which is less than the distance to the minimum.
      - id: counts_from_zero
        answer: start - 1/(1 - ratio)
        explanation: Your sum includes a step for $t = 0$.
      - id: stalls_halfway
        answer: start / 2
        explanation: Where a run stalls depends on the schedule. Add up these steps.
      - id: ascent
        answer: start + ratio/(1 - ratio)
        explanation: Descent moves against the slope.
    hints:
      - The slope is 1 all the way, so each step moves by exactly $\eta_t$.
    explanation: The run travels the sum of a geometric series, and no farther.
    solution: |
      While $x$ is positive the slope is 1, so the run moves left by the sum of its steps:

      $$<<ratio>> + <<ratio>>^2 + \dots = \frac{<<ratio>>}{1 - <<ratio>>}.$$

      That is less than $<<start>>$, so $x$ does stay positive. Subtract it from the start.

  - name: one_small_step
    type: number
    concept: schedules
    draw: {start: [2, 3, 6], s: [5, 7], k: [2, 3, 4]}
    prompt: |
      On $x^2/2$, the noise has standard deviation $<<s>>$. Take one step from $x_0 = <<start>>$, with
      $\eta_t = 1/(<<k>>t)$. Find $\mathbb{E}[x_1^2]$.
    answer: ((1 - 1/k)*start)**2 + (s/k)**2
    mistakes:
      - id: forgets_start
        answer: (s/k)**2
        explanation: Only a step of size 1 wipes out the start.
      - id: schedule_taken_for_one_over_t
        answer: s**2
        explanation: That is the result of a first step of size 1. This one is smaller.
      - id: each_v_is_the_gradient
        answer: ((1 - 1/k)*start)**2
        explanation: That is the result for an exact gradient. The noise adds its variance.
      - id: factor_not_squared
        answer: ((1 - 1/k)*start)**2 + s**2/k
        explanation: The step size multiplies the noise, so its square multiplies the variance.
    hints:
      - Write $x_1$ as a constant plus a multiple of the noise.
    explanation: The mean square is $(1 - \eta_1)^2 x_0^2 + \eta_1^2 s^2$.
    solution: |
      The first step size is $1/<<k>>$, so $x_1 = (1 - 1/<<k>>) \times <<start>> - \xi_1/<<k>>$. Add the square of
      its mean to its variance:

      $$\big((1 - 1/<<k>>) \times <<start>>\big)^2 + (<<s>>/<<k>>)^2.$$

  - name: two_exact_steps
    type: number
    concept: schedules
    draw: {start: [8, 16, 24], first: [0.25, 0.75]}
    prompt: |
      Descend $x^2/2$ with exact gradients from $x_0 = <<start>>$, with $\eta_t = <<first>>/t$. Give the
      points after steps 1 and 2.
    labels: [$x_1$, $x_2$]
    answer: "[start*(1 - first), start*(1 - first)*(1 - first/2)]"
    mistakes:
      - id: includes_start
        answer: "[start, start*(1 - first)]"
        explanation: $x_0$ is the point before any step.
      - id: frozen_step
        answer: "[start*(1 - first), start*(1 - first)**2]"
        explanation: The second step has a smaller size than the first.
      - id: wrong_point
        answer: "[start*(1 - first), start*(1 - 1.5*first)]"
        explanation: The second gradient is measured at $x_1$.
    hints:
      - Each step multiplies $x$ by $1 - \eta_t$.
    explanation: The step size and the gradient are both taken afresh at each step.
    solution: |
      The step sizes are $<<first>>$ and $<<first>>/2$, and the gradient equals the point. So
      $x_1 = (1 - <<first>>) \times <<start>>$, and $x_2 = (1 - <<first>>/2)\,x_1$.

  - name: shifted_rest
    type: number
    concept: guarantees
    draw: {best: [3, 5, 8], c: [1, 2, 3]}
    prompt: |
      You minimise $(x - <<best>>)^2$ with $\eta_t = 1/t$, but every gradient comes out too large by
      $<<c>>$. Where does the run settle?
    answer: best - c/2
    mistakes:
      - id: sums_suffice
        answer: best
        explanation: No schedule removes an error that is the same at every step.
      - id: flipped_sign
        answer: best + c/2
        explanation: A gradient that is too large pushes the run to the left.
      - id: ignores_curvature
        answer: best - c
        explanation: The true gradient is twice the distance from the minimum.
    hints:
      - Where is the faulty gradient zero?
    explanation: A run settles where the expectation of $v_t$ is zero.
    solution: |
      The run settles where its expected step is zero, which is where the faulty gradient is:

      $$2\,(x - <<best>>) + <<c>> = 0, \qquad x = <<best>> - <<c>>/2.$$

  - name: three_noises
    type: number
    concept: variance
    draw: {first: [1, 2], second: [3, 4], third: [10, 12, 15]}
    prompt: |
      On $x^2/2$ with $\eta_t = 1/t$, the first three noises have the variances $<<first>>$,
      $<<second>>$ and $<<third>>$. Find $\mathbb{E}[x_3^2]$.
    answer: (first + second + third) / 9
    mistakes:
      - id: last_variance_for_all
        answer: third / 3
        explanation: Each noise has its own variance.
      - id: factor_not_squared
        answer: (first + second + third) / 3
        explanation: Dividing a sum by 3 divides its variance by 9.
    hints:
      - With this schedule, $x_3$ is minus the mean of the three noises.
    explanation: Variances of uncorrelated terms add, and a factor is squared.
    solution: |
      With steps of $1/t$, the point is $x_3 = -(\xi_1 + \xi_2 + \xi_3)/3$. It has mean zero, and the noises
      are uncorrelated, so

      $$\mathbb{E}[x_3^2] = \frac{<<first>> + <<second>> + <<third>>}{3^2}.$$

  - name: harmonic_on_a_steep_bowl
    type: formula
    concept: schedules
    draw: {a: [2, 3, 5]}
    prompt: |
      The objective is $<<a>>x^2/2$, the noise has variance $s^2$, and $\eta_t = 1/(<<a>>t)$. Give
      $\mathbb{E}[x_T^2]$ as a formula in $s$ and $T$.
    variables: [s, T]
    ranges: {T: [1, 40]}
    answer: s^2/(<<a>>^2*T)
    mistakes:
      - id: schedule_taken_for_one_over_t
        answer: s^2/T
        explanation: These steps forget the start as $1/t$ does on the unit bowl, but they let in less noise.
      - id: factor_not_squared
        answer: s^2/(<<a>>*T)
        explanation: A factor on the noise is squared in its variance.
    hints:
      - Write out one step, and multiply it by $t$.
    explanation: Scaled to the curvature, the schedule again makes the run a sample mean.
    solution: |
      A step is $x_t = (1 - 1/t)\,x_{t-1} - \xi_t/(<<a>>t)$. Multiply by $t$, and $t\,x_t$ just collects
      the terms $-\xi_t/<<a>>$, starting from zero. So

      $$x_T = -\frac{\xi_1 + \dots + \xi_T}{<<a>>T}.$$

      The sum has mean zero and variance $Ts^2$. Divide that by the square of the divisor.

  - name: average_of_two
    type: number
    concept: variance
    draw: {eta: [0.5, 0.7, 0.8], s: [1, 2, 10]}
    prompt: |
      On $x^2/2$, take two steps of size $<<eta>>$ from $x_0 = 0$, with noise of standard deviation
      $<<s>>$. Find the variance of $(x_1 + x_2)/2$.
    answer: s**2 * eta**2 * ((2 - eta)**2 + 1) / 4
    mistakes:
      - id: floor_over_t
        answer: eta*s**2/(2 - eta) / 2
        explanation: The two points are not independent draws from the noise floor.
      - id: iterates_independent
        answer: s**2 * eta**2 * (2 + (1 - eta)**2) / 4
        explanation: Both points contain the first noise. Add its two weights before you square.
      - id: limit_for_exact
        answer: s**2 / 2
        explanation: $s^2/T$ is an approximation for long runs.
    hints:
      - Write both points in terms of the two noises.
    explanation: Collect each noise's total weight, then square and add.
    solution: |
      The points are $x_1 = -\eta\,\xi_1$ and $x_2 = -\eta(1 - \eta)\,\xi_1 - \eta\,\xi_2$. In their sum, $\xi_1$ has
      the weight $-\eta(2 - \eta)$ and $\xi_2$ the weight $-\eta$. So the variance of the average is

      $$\frac{<<s>>^2 \times <<eta>>^2 \times \big((2 - <<eta>>)^2 + 1\big)}{2^2}.$$

  - name: which_average
    type: choice
    concept: variance
    draw: {steps: [200, 500, 1000]}
    prompt: |
      You have made 10 runs of $<<steps>>$ steps. What is the averaged point of the first run after
      50 steps?
    options:
      - {text: "The sum of that run's first 50 points, divided by 50", right: true}
      - text: The sum of that run's first 50 points, divided by $<<steps>>$
        mistake: wrong_divisor
        explanation: An average divides by the number of terms in it.
      - text: The sum of that run's first 50 points, divided by 51
        mistake: count_off_by_one
        explanation: The start is not among the points, so there are 50 terms.
      - text: The sum of the 50th points of all the runs, divided by 10
        mistake: averages_across_runs
        explanation: That costs ten runs. Iterate averaging works over time, within one.
    hints:
      - Could you compute it if you had made only one run?
    explanation: The average is taken over time, within a run.
    solution: |
      The averaged point is $\bar{x}_T = (x_1 + \dots + x_T)/T$, within one run. After 50 steps $T = 50$.
      Neither the later steps nor the other nine runs enter it.

  - name: tune_the_step
    type: number
    concept: guarantees
    draw: {B: [2, 10, 20], G: [7, 9], T: [400, 2500, 10000]}
    prompt: |
      Which $\eta$ makes $\frac{B^2}{2 \eta T} + \frac{\eta G^2}{2}$ smallest when $B = <<B>>$,
      $G = <<G>>$ and $T = <<T>>$?
    answer: sqrt((B**2/(2*T)) / (G**2/2))
    mistakes:
      - id: missing_root
        answer: B**2 / (G**2 * T)
        explanation: That is $\eta^2$.
      - id: swaps_b_and_g
        answer: G / (B*sqrt(T))
        explanation: Longer gradients call for a smaller step size.
      - id: rate_one_over_t
        answer: B / (G*T)
        explanation: So small a step leaves the first term large, however long you run.
      - id: bound_for_step
        answer: B*G / sqrt(T)
        explanation: That is the smallest value, and not the step size that gives it.
    hints:
      - Put the numbers in, and set the derivative in $\eta$ to zero.
    explanation: At the best step size the two terms are equal.
    solution: |
      The derivative in $\eta$ is $-B^2/(2\eta^2 T) + G^2/2$. It is zero where $\eta^2 = B^2/(G^2 T)$, so

      $$\eta = \frac{<<B>>}{<<G>>\sqrt{<<T>>}}.$$

  - name: value_of_the_bound
    type: number
    concept: guarantees
    draw: {B: [1, 2, 3], eta: [0.01, 0.02, 0.05], T: [200, 1000]}
    prompt: |
      The convex guarantee applies with $B = <<B>>$ and $G = 10$. You average $<<T>>$ points, with the
      step size $<<eta>>$. What bound does it give on the expected excess risk?
    answer: B**2/(2*eta*T) + eta*100/2
    mistakes:
      - id: one_term_only
        answer: B**2/(2*eta*T)
        explanation: That is the price of the distance. Rough steps have a price too.
    hints:
      - The bound of section 6.5 has two terms.
    explanation: The bound holds for any constant step size, and not only for the best.
    solution: |
      Put the numbers into both terms of the bound:

      $$\frac{B^2}{2\eta T} + \frac{\eta G^2}{2} = \frac{<<B>>^2}{2 \times <<eta>> \times <<T>>} + \frac{<<eta>> \times 10^2}{2}.$$

  - name: steps_for_a_target
    type: formula
    concept: guarantees
    draw: {B: [2, 3, 5], G: [4, 7]}
    prompt: |
      The convex guarantee applies with $B = <<B>>$ and $G = <<G>>$, and you use the best step size.
      Which $T$ makes the bound equal to a target $e$? Give a formula in $e$, without rounding.
    variables: [e]
    answer: (<<B>>*<<G>>/e)^2
    mistakes:
      - id: rate_one_over_t
        answer: <<B>>*<<G>>/e
        explanation: The bound falls like $1/\sqrt{T}$, which is slower than $1/T$.
      - id: one_term_only
        answer: (<<B>>*<<G>>/(2*e))^2
        explanation: You counted one of the bound's two equal terms.
    hints:
      - At the best step size, the two terms of the bound are equal.
    explanation: Half the target costs four times the steps.
    solution: |
      At $\eta = B/(G\sqrt{T})$, each of the two terms is $BG/(2\sqrt{T})$. So solve

      $$\frac{<<B>> \times <<G>>}{\sqrt{T}} = e.$$

  - name: reading_a_bound
    type: several
    concept: guarantees
    prompt: |
      The convex guarantee gives a bound of $0.1$ for your settings. Which of these observations are
      consistent with it?
    options:
      - text: One run's averaged point has excess risk $0.15$.
        right: true
        mistake: guarantee_for_every_run
        explanation: An expectation can be small while some runs are above it.
      - text: The last point's excess risk is $0.15$ in expectation.
        right: true
        mistake: guarantee_for_last_point
        explanation: This theorem says nothing about the last point.
      - text: The averaged point has loss $3$ on the next example.
        right: true
        mistake: sampled_loss_for_risk
        explanation: One example's loss is not the risk, and the best risk need not be zero.
      - text: The averaged point's excess risk is $0.15$ in expectation.
    hints:
      - The theorem bounds exactly one quantity.
    explanation: What a theorem does not mention, it does not promise.
    solution: |
      The theorem bounds the *expectation* of the *excess risk* of the *averaged* point. One run is not
      the expectation, one example's loss is not the excess risk, and the last point is not the averaged
      one, so none of these can contradict it. The averaged point's expected excess risk is the very
      quantity that is bounded, and $0.15$ is above $0.1$.

  - name: nearest_well
    type: number
    concept: guarantees
    draw: {near: [1, 2], barrier: [3, 4], far: [8, 9]}
    prompt: |
      A function has the derivative $(x - <<near>>)(x - <<barrier>>)(x - <<far>>)$. Where does descent
      with small exact steps stop, if it starts from $0$?
    answer: near
    mistakes:
      - id: descent_finds_global_minimum
        answer: far
        explanation: That minimum is deeper, but small exact steps can't climb the barrier before it.
      - id: stops_at_barrier
        answer: barrier
        explanation: That is a maximum, and the run has stopped before it gets there.
    hints:
      - Find the sign of the derivative at the start, and follow it to the first zero.
    explanation: Small exact steps end at the bottom of the well in which they start.
    solution: |
      At $0$ all three factors are negative, so the derivative is negative and descent moves right. It
      stays negative until its first root, where the run comes to rest. Beyond that root the ground
      rises towards the barrier at $<<barrier>>$.

  - name: tilted_wells
    type: several
    concept: guarantees
    prompt: |
      The function $x^4/4 - x^2/2$ has minima at $-1$ and $1$. You add $0.1x$ to it, and run SGD for
      1,000 steps from $x_0 = 1$. Which statements are true?
    options:
      - text: Both minima have moved to the left.
        right: true
        mistake: ignores_tilt
        explanation: The new term adds to the slope everywhere, so the slope is zero at new places.
      - text: Some steps may go uphill.
        right: true
        mistake: each_v_is_the_gradient
        explanation: Only the expectation of $v_t$ is the gradient.
      - text: With noise, the run is certain to end in the deeper well.
        mistake: escape_guaranteed
        explanation: Noise gives a chance of crossing the barrier, in either direction.
    hints:
      - Keep apart what can happen and what must.
    explanation: Noise makes escape possible, and promises nothing.
    solution: |
      The derivative becomes $x^3 - x + 0.1$. That is positive at both old minima, so each new one lies
      to the left. A noisy gradient can have either sign, so a step can climb. That makes a crossing
      possible, but the noise may also be too weak to cross, or carry the run back.

  - name: tied_pair
    type: number
    concept: sgd-step
    draw: {a: [1, 3, 5], tau: [0.1, 0.2, 0.5]}
    prompt: |
      The loss is $\log(1 + e^{-w \cdot d / \tau})$, with $\tau = <<tau>>$ and $d = (<<a>>, 2)$. Find
      its gradient in $w$ at the point $(2, -<<a>>)$, where the margin is zero.
    answer: "[-a/(2*tau), -1/tau]"
    mistakes:
      - id: missing_tau
        answer: "[-a/2, -1]"
        explanation: The chain rule brings a factor out of $w \cdot d / \tau$.
      - id: differentiates_ranking
        answer: "[0, 0]"
        explanation: The ranking error has no useful slope, but this smooth loss does.
      - id: wrong_variable
        answer: "[-1/tau, a/(2*tau)]"
        explanation: That is the gradient in $d$, which is the example.
      - id: entrywise_margin
        answer: "[-a/(tau*(1 + exp(2*a/tau))), -2/(tau*(1 + exp(-2*a/tau)))]"
        explanation: You gave each entry a margin of its own. The pair has one, the dot product.
    hints:
      - The slope of $\log(1 + e^{-m})$ at $m = 0$ is $-1/2$.
    explanation: Multiply the slope in $m$ by the gradient of $m$ in $w$.
    solution: |
      Write $m = w \cdot d/\tau$. The slope of the loss in $m$ is $-1/(1 + e^m)$, which is $-1/2$ at $m = 0$.
      The gradient of $m$ in $w$ is $d/\tau$. Multiply them:

      $$-\frac{(<<a>>, 2)}{2 \times <<tau>>}.$$

  - name: cooling
    type: choice
    concept: schedules
    prompt: |
      A pair has margin $1$. As annealing goes on, what does its smoothed ranking loss tend to?
    options:
      - {text: $0$, right: true}
      - text: $\log 2$
        mistake: anneals_upward
        explanation: That is the limit at a high temperature, where every pair looks tied.
      - text: Infinity
        mistake: flipped_sign
        explanation: That happens to a pair in the wrong order, whose margin is negative.
    hints:
      - Annealing makes the loss sharper. What happens to the margin divided by $\tau$?
    explanation: As the loss sharpens, a rightly ordered pair costs less and less.
    solution: |
      The loss is $\log(1 + e^{-1/\tau})$, and annealing lowers $\tau$ towards zero. Then $1/\tau$ grows without
      limit, the exponential vanishes, and the loss tends to $\log 1$.
