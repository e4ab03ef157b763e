title: Conditioning, momentum and Adam
questions:
  - name: tune_two_squares
    type: number
    concept: conditioning
    draw: {a: [1, 2, 3], b: [7, 12, 17]}
    let: {low: 2*a, high: 2*b}
    prompt: |
      You run exact descent on $<<a>> w_1^2 + <<b>> w_2^2$. Which fixed step size is the fastest in
      the long run?
    answer: 1/(a + b)
    mistakes:
      - id: one_over_l_is_best
        answer: 1/high
        explanation: That suits the steep direction alone. The flat one gains from a longer step.
      - id: edge_is_best
        answer: 2/high
        explanation: At that step size the steep direction cycles for ever.
      - id: dropped_factor_two
        answer: 2/(a + b)
        explanation: A curvature is a second derivative, which is twice the coefficient here.
    hints:
      - Find the two curvatures, and make their factors equal in size.
    explanation: The best step size is one over the mean of the lowest and highest curvatures.
    solution: |
      The second derivatives are $<<low>>$ and $<<high>>$, so the factors are $1 - <<low>>\eta$ and
      $1 - <<high>>\eta$. The larger of their sizes is lowest where one is minus the other:

      $$1 - <<low>>\eta = <<high>>\eta - 1, \qquad \eta = \frac{2}{<<low>> + <<high>>}.$$

  - name: rate_of_a_short_step
    type: number
    concept: conditioning
    draw: {flat: [1, 2, 3], steep: [10, 16], eta: [0.02, 0.05]}
    prompt: |
      A quadratic has the curvatures $<<flat>>$ and $<<steep>>$. Find the rate of exact descent with
      $\eta = <<eta>>$.
    answer: 1 - eta*flat
    mistakes:
      - id: steepest_sets_rate
        answer: 1 - eta*steep
        explanation: That direction finishes first. The slower one is what is left in the long run.
      - id: best_rate_for_any_step
        answer: (steep - flat)/(steep + flat)
        explanation: That is the rate at the best step size, and this one is shorter.
    hints:
      - Each direction has a factor of its own.
    explanation: The rate is the size of the largest factor.
    solution: |
      The factors are $1 - <<eta>> \times <<flat>>$ and $1 - <<eta>> \times <<steep>>$. Both lie between
      0 and 1, and the first is the larger. The flat direction is the slower, so its factor is the rate.

  - name: pair_in_letters
    type: formula
    concept: conditioning
    draw: {variance: [2, 3, 5]}
    prompt: |
      Two features each have mean $0$ and variance $<<variance>>$, and their covariance is $c > 0$.
      Give the condition number of the least-squares risk, as a formula in $c$.
    variables: [c]
    ranges: {c: [0.1, 1.9]}
    answer: (<<variance>> + c)/(<<variance>> - c)
    mistakes:
      - id: standardising_makes_round
        answer: "1"
        explanation: Equal variances give equal curvatures along the axes only.
      - id: ratio_inverted
        answer: (<<variance>> - c)/(<<variance>> + c)
        explanation: The highest curvature goes on top.
      - id: deviation_for_variance
        answer: sqrt((<<variance>> + c)/(<<variance>> - c))
        explanation: A curvature is a mean square, so no root is needed.
    hints:
      - Find the mean square of $(x_1 \pm x_2)/\sqrt{2}$.
    explanation: With equal variances, the steepest and the flattest directions are the diagonals.
    solution: |
      Along a unit vector $d$ the curvature is $\mathbb{E}[(d \cdot x)^2] = <<variance>> + 2c\,d_1 d_2$. The
      product $d_1 d_2$ ranges from $-1/2$ to $1/2$, and reaches those ends on the diagonals
      $d = (1, \pm 1)/\sqrt{2}$. So the highest curvature is $<<variance>> + c$ and the lowest is
      $<<variance>> - c$. Divide the higher by the lower.

  - name: what_shapes_the_bowl
    type: several
    concept: conditioning
    prompt: |
      A linear model has two uncorrelated standardised features, and the squared loss. Which changes
      raise the condition number of its risk?
    options:
      - {text: Multiplying one feature by 10, right: true}
      - {text: Adding the first feature to the second, right: true}
      - text: Multiplying both features by 10
        mistake: shape_unchanged
        explanation: Both curvatures grow a hundredfold, and their ratio stays.
      - text: Starting one weight at 10 times the other
        mistake: wrong_variable
        explanation: The second derivatives with respect to $w$ hold the features, and no weights.
      - text: Using batches that are 10 times smaller
        mistake: sampled_loss_for_risk
        explanation: A small batch's loss may be a narrow valley, but the risk is what it was.
    hints:
      - The curvature along $d$ is $\mathbb{E}[(d \cdot x)^2]$.
    explanation: Unequal scales and correlation each make a valley.
    solution: |
      The curvatures depend only on the distribution of the features, so the start and the batch size
      change nothing. Scaling one feature gives the curvatures 1 and 100, while scaling both gives 100
      and 100. The features $x_1$ and $x_1 + x_2$ are correlated, which makes a slanting valley.

  - name: two_steps_with_momentum
    type: number
    concept: momentum
    draw: {start: [10, 20, 40], beta: [0.4, 0.6, 0.8]}
    let: {first: 0.9*start, buffer: (beta + 0.9)*start}
    prompt: |
      Momentum runs on $w^2/2$ with exact gradients and $\beta = <<beta>>$, from $w = <<start>>$. The
      step sizes are $0.1$ and then $0.2$. Where is it after those two steps?
    answer: first - 0.2*buffer
    mistakes:
      - id: buffer_reset
        answer: 0.8*first
        explanation: That is plain descent. The second buffer keeps a share of the first.
      - id: old_buffer
        answer: 0.8*start
        explanation: Each step uses the buffer after its own gradient has been added.
      - id: buffer_starts_full
        answer: (0.9 - 0.1*beta)*0.8*start - 0.2*beta*(1 + beta)*start
        explanation: The buffer starts at zero, so after the first step it is just the first gradient.
      - id: step_inside_buffer
        answer: 0.8*first - 0.1*beta*start
        explanation: The second step size multiplies the whole buffer, its old part too.
      - id: frozen_step
        answer: first - 0.1*buffer
        explanation: The second step has a size of its own.
      - id: wrong_point
        answer: first - 0.2*(beta + 1)*start
        explanation: The second gradient is measured where the first step ended.
    hints:
      - Make a table with the columns gradient, buffer and new point.
    explanation: Measure the gradient, update the buffer, and then move.
    solution: |
      The gradient equals the point.

      1. $m_1 = <<start>>$, and the point moves to $<<start>> - 0.1 \times <<start>> = <<first>>$.
      2. $m_2 = <<beta>> \times <<start>> + <<first>> = <<buffer>>$, and the point moves to
         $<<first>> - 0.2 \times <<buffer>>$.

  - name: one_push
    type: formula
    concept: momentum
    draw: {push: [2, 3, 7]}
    prompt: |
      Momentum gets $v_1 = <<push>>$, and every later $v_t$ is $0$. How far does the point travel in
      all? Give a formula in $\eta$ and $\beta$ (type `eta` and `beta`).
    variables: [eta, beta]
    ranges: {beta: [0.05, 0.95]}
    answer: <<push>>*eta/(1 - beta)
    mistakes:
      - id: buffer_scaled
        answer: <<push>>*eta
        explanation: That is the total for plain SGD, or for a buffer that is scaled by $1 - \beta$.
      - id: old_buffer
        answer: <<push>>*eta*beta/(1 - beta)
        explanation: You left out the first move, which uses the whole gradient.
      - id: ratio_inverted
        answer: <<push>>*eta*(1 - beta)
        explanation: The more the buffer keeps, the farther the point coasts.
    hints:
      - Write down the first three moves.
    explanation: Each gradient, with its noise, is applied in the end at the steady step size.
    solution: |
      The buffer is $<<push>>$, then $<<push>>\beta$, then $<<push>>\beta^2$, and so on. Each move is
      $\eta$ times the buffer, so the total is the geometric series
      $<<push>>\,\eta\,(1 + \beta + \beta^2 + \dots)$.

  - name: raise_beta
    type: number
    concept: momentum
    draw: {eta: [0.02, 0.05, 0.3], beta: [0.95, 0.98, 0.99]}
    prompt: |
      You train with $\eta = <<eta>>$ and $\beta = 0.9$, and then raise $\beta$ to $<<beta>>$. Which
      $\eta$ keeps the steady step size as it was?
    answer: eta*(1 - beta)/0.1
    mistakes:
      - id: step_not_rescaled
        answer: eta
        explanation: The change in $\beta$ looks small, but it is $1 - \beta$ that counts.
      - id: ratio_inverted
        answer: eta*0.1/(1 - beta)
        explanation: A longer memory makes longer moves, so $\eta$ must shrink.
    hints:
      - Find the old steady step size first.
    explanation: Keep $\eta$ in proportion to $1 - \beta$.
    solution: |
      The steady step size is $\eta/(1 - \beta)$, so solve

      $$\frac{\eta}{1 - <<beta>>} = \frac{<<eta>>}{1 - 0.9}.$$

  - name: steps_with_momentum
    type: number
    concept: momentum
    draw: {root: [5, 7, 10, 30]}
    let: {kappa: root**2}
    prompt: |
      A quadratic has the condition number $<<kappa>>$. In the long run, how many exact steps does the
      best momentum take for each tenfold fall in the distance? A fraction will do, to within 3%.
    answer: log(10)/log((root + 1)/(root - 1))
    tolerance: 0.03
    mistakes:
      - id: beta_for_rate
        answer: log(10)/log((root + 1)/(root - 1))/2
        explanation: You used $\beta$ for the rate. The rate is its square root.
      - id: rates_for_steps
        answer: 10*(root - 1)/(root + 1)
        explanation: The rate is applied again at every step, so the count is an exponent.
      - id: missing_root
        answer: log(10)/log((kappa + 1)/(kappa - 1))
        explanation: That is the count for plain descent. Momentum has the root of the condition number.
    hints:
      - Find the rate, and the power of it that is $0.1$.
    explanation: The count grows like the root of the condition number.
    solution: |
      Here $\sqrt{\kappa} = <<root>>$, so the rate is $r = (<<root>> - 1)/(<<root>> + 1)$. Solve
      $r^n = 0.1$ by taking logarithms: $n = \log 0.1 / \log r$.

  - name: against_the_slope
    type: number
    concept: momentum
    draw: {held: [10, 15, 20], slope: [2, 3, 5]}
    prompt: |
      A run with $\beta = 0.8$ has the buffer $m_{t-1} = <<held>>$. It has just crossed the minimum,
      and the gradient of the risk is now $-<<slope>>$. Find the mean of $m_t$, given the history.
    answer: 0.8*held - slope
    mistakes:
      - id: buffer_is_unbiased
        answer: -slope
        explanation: That is the mean of $v_t$. The buffer still holds the gradients of the other side.
      - id: buffer_scaled
        answer: 0.8*held - 0.2*slope
        explanation: The buffer of section 8.3 takes the new gradient whole.
    hints:
      - Given the history, only $v_t$ is random.
    explanation: The buffer still has the old sign, so the next step is expected to go uphill.
    solution: |
      The old buffer is known, and $v_t$ is unbiased, so

      $$\mathbb{E}[m_t \mid \text{history}] = 0.8 \times <<held>> - <<slope>>.$$

  - name: average_of_two_draws
    type: formula
    concept: variance
    prompt: |
      The point is held still, and the $v_t$ are independent with variance $s^2$. Give the variance of
      $(1 - \beta)\,m_2$, after only two steps, as a formula in $s$ and $\beta$ (type `beta`).
    variables: [s, beta]
    ranges: {beta: [0.05, 0.95]}
    answer: s^2*(1 - beta)^2*(1 + beta^2)
    mistakes:
      - id: limit_for_exact
        answer: s^2*(1 - beta)/(1 + beta)
        explanation: That is the limit. So far the buffer holds two draws only.
      - id: one_step_of_noise
        answer: s^2*(1 - beta)^2
        explanation: The first draw is still there, shrunk.
      - id: factor_not_squared
        answer: s^2*(1 - beta)^2*(1 + beta)
        explanation: A weight on a draw is squared in its variance.
      - id: sum_for_average
        answer: s^2*(1 + beta^2)
        explanation: That is the variance of $m_2$ before it is scaled.
      - id: each_v_is_the_gradient
        answer: "0"
        explanation: A fixed point fixes the gradient, and not the draws.
    hints:
      - Write $m_2$ in terms of $v_1$ and $v_2$.
    explanation: Square each draw's weight, and add.
    solution: |
      The buffer is $m_2 = \beta v_1 + v_2$. Independent variances add, which gives $(\beta^2 + 1)\,s^2$.
      Scaling by $1 - \beta$ multiplies that by $(1 - \beta)^2$.

  - name: lower_the_floor
    type: choice
    concept: noise-floor
    prompt: |
      A run with a small $\eta$ and $\beta = 0.9$ has settled at its noise floor. Which change lowers
      the floor about tenfold?
    options:
      - {text: "Divide $\\eta$ by 10, and keep $\\beta$.", right: true}
      - text: Divide $\eta$ by 10, and raise $\beta$ to $0.99$.
        mistake: noise_falls_for_free
        explanation: The path gets smoother, but the steady step size is the same, and so is the floor.
      - text: Keep $\eta$, and raise $\beta$ to $0.99$.
        mistake: step_not_rescaled
        explanation: That makes the steady step size ten times as long, and raises the floor.
    hints:
      - Work out the steady step size after each change.
    explanation: With small steps, the floor follows the steady step size.
    solution: |
      The floor is about proportional to $\eta/(1 - \beta)$. Raising $\beta$ to $0.99$ multiplies that
      by 10, and dividing $\eta$ by 10 divides it by 10. Together they cancel, so only the smaller
      $\eta$ on its own lowers the floor.

  - name: second_move_of_adam
    type: number
    concept: adam
    draw: {first: [2, 4], second: [-8, 10, 16]}
    let: {m: first/4 + second/2, q: first**2/4 + second**2/2}
    prompt: |
      Adam has $\beta_1 = \beta_2 = 0.5$, and gets $v_1 = <<first>>$ and $v_2 = <<second>>$. Find
      $\hat{m}_2/\sqrt{\hat{q}_2}$, with its sign.
    answer: m/0.75/sqrt(q/0.75)
    mistakes:
      - id: no_correction
        answer: m/sqrt(q)
        explanation: After two steps the weights add up to less than 1. Divide each average by their total.
      - id: counts_from_zero
        answer: m/0.5/sqrt(q/0.5)
        explanation: You corrected with $t = 1$. This is the second step.
      - id: no_square_root
        answer: m/q
        explanation: Divide by the root of the mean square.
      - id: squared_the_average
        answer: copysign(1, m)
        explanation: The mean of the squares is not the square of the mean.
      - id: correction_kept
        answer: (first + second)/1.5/sqrt((first**2 + second**2)/1.5)
        explanation: Step 2 continues from $m_1$ and $q_1$, and not from their corrected values.
    hints:
      - Find the weights of $v_1$ and $v_2$ in $m_2$. Their squares have the same weights in $q_2$.
    explanation: The ratio is near 1 in size when the gradients agree, and smaller when they do not.
    solution: |
      Both averages start at zero, and each step keeps half of the old value and adds half of the new
      term. So the first term ends with the weight $1/4$, and the second with $1/2$. The terms of $m$ are
      the gradients, and those of $q$ are their squares:

      $$m_2 = \frac{<<first>>}{4} + \frac{<<second>>}{2} = <<m>>, \qquad q_2 = \frac{<<first>>^2}{4} + \frac{(<<second>>)^2}{2} = <<q>>.$$

      The correction divides each by $1 - 0.5^2 = 0.75$, which gives

      $$\frac{<<m>>/0.75}{\sqrt{<<q>>/0.75}}.$$

  - name: uncorrected_on_a_slope
    type: formula
    concept: adam
    draw: {beta2: [0.99, 0.995, 0.999]}
    prompt: |
      Every $v_t$ is $3$. Adam runs with $\beta_1 = 0.9$ and $\beta_2 = <<beta2>>$, but without its bias
      correction. Give the length of move $t$ over $\eta$, as a formula in $t$.
    variables: [t]
    ranges: {t: [1, 30]}
    answer: (1 - 0.9^t)/sqrt(1 - <<beta2>>^t)
    mistakes:
      - id: correction_is_idle
        answer: "1"
        explanation: That is so with the correction. Without it, the two averages fill at different speeds.
      - id: no_square_root
        answer: (1 - 0.9^t)/(3*(1 - <<beta2>>^t))
        explanation: Divide by the root of $q_t$.
    hints:
      - What do the weights of each average add up to after $t$ steps?
    explanation: The mean fills long before the mean square does, so the moves stay too long for many steps.
    solution: |
      With a constant gradient, each average is its term times the total of its weights:
      $m_t = 3\,(1 - 0.9^t)$ and $q_t = 9\,(1 - <<beta2>>^t)$. In $m_t/\sqrt{q_t}$ the 3 cancels.

  - name: review_adam
    type: several
    concept: adam
    prompt: |
      A classmate has written the function `adam` of exercise 8.5. It runs with $\eta = 0.1$, and gets the
      first gradient $(3, -400, 0)$. Which of these show a fault?
    options:
      - text: The first entry moves by less than $0.001$.
        right: true
        mistake: one_divisor
        explanation: That happens when the whole vector's length is the divisor. Each entry has its own.
      - text: The third entry becomes `nan`.
        right: true
        mistake: no_epsilon
        explanation: That is $0/0$, which the $10^{-8}$ is there to prevent.
      - text: Its second move is the same whatever `beta1` and `beta2` you pass, although the gradient has changed.
        right: true
        mistake: ignores_arguments
        explanation: From the second step on, the betas decide how the gradients are weighted.
      - text: It returns the point, the two averages and the step count.
        right: true
        mistake: returns_more
        explanation: The caller was promised the last point alone.
      - text: The second entry moves about as far as the first.
        mistake: no_divisor
        explanation: Each entry is divided by its own size, so both should move by $\eta$.
    hints:
      - Work out the first move, entry by entry.
    explanation: Adam's first move is about $\eta$ in each entry whose gradient is not zero.
    solution: |
      After the correction, $\hat{m}_1 = v_1$ and $\sqrt{\hat{q}_1} = |v_1|$. So the move should be
      $(-0.1, 0.1, 0)$, where the last entry is $0/10^{-8}$. Equal moves in the first two entries are
      right, and a tiny move or a `nan` is not. The betas cancel in the first move only, and the
      function of section 8.5 returns just the last point.

  - name: mean_sign
    type: number
    concept: adam
    draw: {p: [0.1, 0.2, 0.3], w: [1, 2]}
    prompt: |
      The loss is $(w - z)^2/2$, and $z$ is $50$ with probability $<<p>>$ and otherwise $0$. Find the
      mean of the sign of $v_t$ at $w = <<w>>$.
    answer: 1 - 2*p
    mistakes:
      - id: rescaling_is_harmless
        answer: -1
        explanation: That is the sign of the mean. Take each draw's sign before you average.
      - id: unweighted_mean
        answer: 0
        explanation: The two signs are not equally likely.
    hints:
      - The result is $v_t = w - z$.
    explanation: The gradient of the risk is negative here, so steps against the sign go uphill on average.
    solution: |
      If $z = 0$, then $v_t = <<w>>$, with the sign $1$. If $z = 50$, then $v_t$ is negative, with the sign
      $-1$. So the mean sign is $(1 - <<p>>) - <<p>>$.

  - name: where_signs_settle
    type: choice
    concept: adam
    prompt: |
      The loss is $(w - z)^2/2$, where $z$ is a household's income. You take very many small steps
      against the sign of $v_t$. Which income does the run settle around?
    options:
      - {text: The median, right: true}
      - text: The mean
        mistake: rescaling_is_harmless
        explanation: Plain SGD finds the mean. The sign ignores how far off an example is.
      - text: The commonest
        mistake: likeliest_example_wins
        explanation: Every example pulls, and not only the commonest one.
    hints:
      - Where is the mean of the sign zero?
    explanation: Taking signs has changed the objective, to the mean of $|w - z|$.
    solution: |
      The sign of $w - z$ is $1$ for a lower income and $-1$ for a higher one. Its mean is the share of
      households below $w$ minus the share above. That is zero where half lie on each side.

  - name: two_step_sizes
    type: number
    concept: schedules
    draw: {peak: [0.2, 0.6, 3], warmup: [10, 20, 50]}
    let: {total: 4*warmup, later: 2*warmup}
    prompt: |
      A schedule warms up for $<<warmup>>$ steps to the peak $<<peak>>$, and then has cosine decay until
      step $<<total>>$. Give the sizes of step $5$ and step $<<later>>$.
    labels: [early, later]
    answer: "[peak*5/warmup, 0.75*peak]"
    mistakes:
      - id: no_warmup
        answer: "[peak, 0.75*peak]"
        explanation: Step 5 is still on the climb from zero.
      - id: cosine_clock
        answer: "[peak*5/warmup, 0.5*peak]"
        explanation: The later step is halfway through the run, but not halfway through the decay.
      - id: cosine_range
        answer: "[peak*5/warmup, 1.5*peak]"
        explanation: One plus a cosine starts at 2, so halve it.
    hints:
      - What share of the decay has passed at the later step?
    explanation: The cosine's clock starts when the warm-up ends.
    solution: |
      Step 5 is in the warm-up, and has the size $<<peak>> \times 5/<<warmup>>$. At step $<<later>>$ the
      share of the decay that has passed is $(<<later>> - <<warmup>>)/(<<total>> - <<warmup>>) = 1/3$. Since
      $\cos(\pi/3) = 1/2$, its size is $<<peak>> \times (1 + 1/2)/2$.

  - name: reading_the_curves
    type: matching
    concept: step-size
    prompt: Three runs of SGD with warm-up and cosine decay have different peaks. Judge each peak.
    pairs:
      - item: The risk falls at first, and shoots up as the warm-up ends.
        match: It is too high.
        mistakes:
          - id: peak_too_high
            match: It is about right.
            explanation: The early fall came from the short steps of the warm-up.
      - item: The risk falls smoothly, and doubling the peak would halve it at the end.
        match: It is too low.
        mistakes:
          - id: peak_too_low
            match: It is about right.
            explanation: A smooth curve shows that a peak is safe, and not that it is good.
      - item: The risk is ragged in mid-run, and ends lower than with half or twice the peak.
        match: It is about right.
    hints:
      - Only the end of the run is scored.
    explanation: Judge a peak by where its runs end, beside the peaks on either side of it.
    solution: |
      The steps are longest as the warm-up ends, so a blow-up there means that the peak is past the
      stable limit. If a higher peak ends lower, the run was short of distance. Noise in mid-run does
      no harm if the decay removes it, and a peak that beats both its neighbours is near the best.

  - name: reading_a_race
    type: several
    concept: step-size
    prompt: You compare Adam with momentum on two highly correlated features. Which plans are sound?
    options:
      - {text: Give both methods the same number of gradients., right: true}
      - text: Give both methods the same step size.
        mistake: untuned_race
        explanation: Adam's step size is a distance, and momentum's multiplies a gradient.
      - text: Choose the settings on some random states, and report on others.
        right: true
        mistake: tuned_on_reported_runs
        explanation: The runs that chose a setting flatter it.
      - text: Leave out momentum, since Adam's divisors make this bowl round.
        mistake: adam_undoes_correlation
        explanation: The divisors act along the axes, and this valley runs along a diagonal.
    hints:
      - What must be equal in a fair race, and what must be free?
    explanation: Give equal work and separate tuning, and judge on fresh runs.
    solution: |
      The work must be equal, and it is counted in gradients. The step size must be free, since it means
      something different in each method. The winner of a search is partly lucky, so it needs new runs.
      Scaling each coordinate leaves a correlation as it was, so Adam has no sure advantage here.
