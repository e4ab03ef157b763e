title: Unbiased samplers
questions:
  - name: one_draw
    type: number
    concept: sgd-step
    draw: {w: [7, 8, 9], z: [2, 3], n: [4, 5, 10]}
    prompt: |
      The loss is $\ell(w, z) = (w - z)^2$, there are $<<n>>$ examples, and the step size is $0.1$.
      At $w^{(t)} = <<w>>$, a uniform sampler draws $z = <<z>>$. What does the sampler return?
    answer: 2*(w - z)
    mistakes:
      - id: sign
        answer: 2*(z - w)
        explanation: >-
          That is the downhill direction, or the derivative in $z$. The sampler returns the
          derivative in $w$, and the update supplies the minus sign.
      - id: divides_by_n
        answer: 2*(w - z)/n
        explanation: The probability of the draw already supplies the factor $1/n$ in the mean.
      - id: returns_step
        answer: w - 0.2*(w - z)
        explanation: That is the next point. The sampler returns only the gradient.
      - id: wrong_point
        answer: -2*z
        explanation: You evaluated the derivative at $w = 0$. Use the current point.
    hints:
      - Differentiate the drawn example's loss in $w$, then put in the point.
    explanation: A uniform draw needs no weight, so the sampler returns the drawn gradient as it is.
    solution: >-
      The derivative of $(w - z)^2$ in $w$ is $2(w - z)$. A uniform draw needs no weight, and the
      step size belongs to the update, so the sampler returns $2 \times (<<w>> - <<z>>)$.

  - name: off_by_one
    type: number
    concept: unbiasedness
    draw: {a: [1, 2], b: [4, 5], c: [15, 17, 21]}
    prompt: |
      Three examples have the gradients $(<<a>>, <<b>>, <<c>>)$. A sampler returns the gradient of
      example `rng.integers(0, 2)`. Find the mean of its result.
    answer: (a + b)/2
    mistakes:
      - id: index_range
        answer: (a + b + c)/3
        explanation: The upper end of `integers` is left out, so this call never gives 2.
      - id: divides_by_n
        answer: (a + b)/3
        explanation: The indices that can come up share all the probability between them.
    hints:
      - Which values can the call give?
    explanation: Example 2 is never drawn, so the sampler is biased however long it runs.
    solution: >-
      `rng.integers(0, 2)` gives 0 or 1, each with probability $1/2$. So the mean is $\tfrac12
      \times <<a>> + \tfrac12 \times <<b>>$, and the gradient $<<c>>$ plays no part.

  - name: rounded_index
    type: number
    concept: unbiasedness
    draw: {n: [4, 5, 6, 11]}
    let: {last: n - 1}
    prompt: |
      To choose among $<<n>>$ examples, someone draws a real number uniformly from $[0, <<last>>]$ and
      rounds it to the nearest integer. With what probability is example 0 chosen?
    answer: 0.5/last
    mistakes:
      - id: nonuniform
        answer: 1/n
        explanation: That would be fair, but rounding is not. Which real numbers round to 0, and which to 1?
      - id: index_range
        answer: 1/last
        explanation: That is the chance of an inner example. An end has neighbours on one side only.
    hints:
      - Draw the interval, and mark the stretch that rounds to each integer.
    explanation: The two end examples get half the probability of the others.
    solution: >-
      Only the numbers in $[0, 0.5)$ round to 0. That stretch has length $0.5$, and the whole
      interval has length $<<last>>$, so the probability is $0.5/<<last>>$.

  - name: batch_value
    type: number
    concept: unbiasedness
    draw: {a: [1, 2, 3], b: [7, 8], c: [17, 19, 23], n: [10, 20]}
    prompt: |
      From $<<n>>$ examples, a mini-batch of four draws one example twice and two others once. In the
      order drawn, the gradients are $<<a>>$, $<<a>>$, $<<b>>$ and $<<c>>$. Find $v_t$.
    answer: (2*a + b + c)/4
    mistakes:
      - id: sum_not_mean
        answer: 2*a + b + c
        explanation: That is the sum. Its mean would be four times the full gradient.
      - id: divides_by_n
        answer: (2*a + b + c)/n
        explanation: You divided by the size of the data set. The sum has only the batch's terms.
      - id: drops_duplicates
        answer: (a + b + c)/3
        explanation: With replacement every draw counts, so the repeated gradient counts twice.
      - id: wrong_divisor
        answer: (2*a + b + c)/3
        explanation: The sum has four terms. The weights in an average add up to 1.
      - id: batch_size
        answer: (2*a + b)/3
        explanation: You left out the last draw. A batch of four uses four.
    hints:
      - Treat the four draws alike, whichever examples they are.
    explanation: Each draw has the weight $1/b$, repeats included.
    solution: >-
      Each of the four draws has the weight $1/4$, whether or not it repeats another. So $v_t =
      (<<a>> + <<a>> + <<b>> + <<c>>)/4$. The size of the data set does not enter.

  - name: batch_of_twins
    type: number
    concept: unbiasedness
    draw: {n: [4, 5, 8, 10]}
    prompt: |
      A mini-batch of $b = 2$ is drawn with replacement from $<<n>>$ examples. With what probability
      are its two members the same example?
    answer: 1/n
    mistakes:
      - id: without_replacement
        answer: 0
        explanation: With replacement, the first example goes back and can come again.
      - id: same_index
        answer: 1
        explanation: Each place in the batch gets a draw of its own.
      - id: one_given_pair
        answer: 1/n**2
        explanation: That is the chance that both are one given example. Any example may be the repeated one.
    hints:
      - Whatever the first draw was, what must the second do?
    explanation: The second draw is independent of the first, and matches it one time in $n$.
    solution: >-
      Whatever the first draw is, the second is uniform on all $<<n>>$ examples, and one of those is
      the same again. The probability is $1/<<n>>$.

  - name: importance_value
    type: number
    concept: unbiasedness
    draw: {n: [4, 8], p: [0.05, 0.1, 0.4], g: [6, 9, 12]}
    prompt: |
      Importance sampling among $<<n>>$ examples draws one that has probability $<<p>>$ and gradient
      $<<g>>$. What must the sampler return in order to be unbiased?
    answer: g/(n*p)
    mistakes:
      - id: no_weight
        answer: g
        explanation: Without a weight, the examples that are drawn more often count for too much.
      - id: weight_1_over_p
        answer: g/p
        explanation: That estimates the sum of the gradients. The target is their mean.
      - id: weight_inverted
        answer: g*n*p
        explanation: That favours the likely examples a second time. The weight must undo the preference.
      - id: divides_by_n
        answer: g/n
        explanation: A constant weight cannot undo a preference. The weight must depend on the probability.
    hints:
      - Probability times weight must be the same for every example. What must it be?
    explanation: Probability times weight is then $1/n$ for every example.
    solution: >-
      The example must have the share $1/n$ of the mean, so its weight $u$ solves $<<p>>\,u =
      1/<<n>>$. The sampler returns $u$ times the gradient, which is $<<g>>/(<<n>> \times <<p>>)$.

  - name: example_share
    type: formula
    concept: unbiasedness
    variables: [n, p]
    prompt: |
      A faulty sampler draws uniformly from $n$ examples, but still weights an example by $1/(np)$,
      where $p$ is the probability that it was meant to have. By what is that example's gradient
      multiplied in $\mathbb{E}[v_t]$?
    answer: 1/(n^2*p)
    mistakes:
      - id: ignores_p
        answer: 1/n
        explanation: The $p$ in the weight cancels only if the draw really follows $p$.
      - id: weight_for_share
        answer: 1/(n*p)
        explanation: That is the weight alone. The mean also multiplies it by the probability of the draw.
    hints:
      - Multiply the weight by the probability with which the example is really drawn.
    explanation: A weight is right only for the distribution that it was made for.
    solution: >-
      In an expectation, each gradient is multiplied by the probability of its draw and by its
      weight. Here those are $1/n$ and $1/(np)$, and their product is $1/(n^2 p)$. An unbiased
      sampler needs $1/n$, and the two agree only if $p = 1/n$.

  - name: still_unbiased
    type: several
    concept: unbiasedness
    prompt: You start from a right importance sampler. Which changes leave it unbiased for every data set?
    options:
      - text: Average two independent calls of it.
        right: true
        mistake: noise_for_bias
        explanation: Each call has the right mean, and so has their average. Only the noise changes.
      - text: Use another positive $p$, both for the draw and in the weight.
        right: true
        mistake: ignores_p
        explanation: The weight cancels whichever $p$ the draw follows.
      - text: Cap the weight at 10.
        mistake: weight_distorted
        explanation: A very rare example then gets less than its share of the mean.
      - text: Rescale the $n$ weights so that they add up to 1.
        mistake: self_normalised
        explanation: That shrinks every weight, and the mean with them. It is their expectation that must be 1.
      - text: Scale the result down whenever its length exceeds 1.
        mistake: clipping
        explanation: Large results are changed and small ones are not, so the mean moves.
    hints:
      - After each change, is probability times weight still $1/n$ for every example?
    solution: >-
      Ask whether each example keeps the share $p_i u_i = 1/n$. Averaging two calls keeps it, and so
      does any positive $p$ with its own weights. A cap lowers $u_i$ for rare examples. Rescaling
      lowers every $u_i$. Shortening long results lowers $u_i$ for the large gradients.

  - name: clipped_two_ways
    type: number
    concept: unbiasedness
    draw: {low: [1, 2], high: [40, 50, 60], cap: [4, 5]}
    prompt: |
      A sampler returns $-<<low>>$ with probability $0.8$, and otherwise $<<high>>$. You clip its result
      to $[-<<cap>>, <<cap>>]$. Find the mean of the clipped result.
    answer: -0.8*low + 0.2*cap
    mistakes:
      - id: clipping_is_harmless
        answer: -0.8*low + 0.2*high
        explanation: That is the mean before clipping. One outcome has been lowered, and none raised.
      - id: clipped_the_mean
        answer: cap
        explanation: Clip each outcome first, and average afterwards.
      - id: dropped_the_clipped
        answer: -low
        explanation: The large outcome still occurs. It is only made smaller.
    hints:
      - List the two outcomes after clipping.
    explanation: Clipping can shrink the mean to nothing, or even reverse its sign.
    solution: >-
      Clip each outcome first: $-<<low>>$ stays as it is, and $<<high>>$ becomes $<<cap>>$. The
      probabilities do not change, so the mean is $0.8 \times (-<<low>>) + 0.2 \times <<cap>>$.

  - name: normalised_once
    type: number
    concept: unbiasedness
    draw: {a: [1, 2, 3], b: [8, 12], p: [0.1, 0.2, 0.25]}
    let: {q: 1 - p}
    prompt: |
      Two examples have the gradients $(<<a>>, <<b>>)$ and the probabilities $(<<p>>, <<q>>)$. You make a
      single importance draw, and self-normalise it: you divide the weighted gradient by its weight.
      Find the mean of the result.
    answer: p*a + q*b
    mistakes:
      - id: normalising_is_harmless
        answer: (a + b)/2
        explanation: The weight that made it unbiased has just been divided out.
      - id: swapped_probabilities
        answer: q*a + p*b
        explanation: You gave each gradient the other's probability.
    hints:
      - Simplify the result before you take its mean.
    explanation: With one draw, self-normalising is the same as using no weight at all.
    solution: >-
      The result is $u_i g_i / u_i = g_i$, with no weight left. It is drawn from $p$, so its mean is
      $<<p>> \times <<a>> + <<q>> \times <<b>>$.

  - name: pair_probability
    type: number
    concept: unbiasedness
    draw: {p: [0.1, 0.2, 0.3], q: [0.4, 0.5, 0.6]}
    prompt: |
      You make two independent importance draws from three examples. Example 0 has probability
      $<<p>>$ and example 1 has probability $<<q>>$. How likely is the ordered pair $(0, 1)$?
    answer: p*q
    mistakes:
      - id: pairs_equally_likely
        answer: 1/9
        explanation: The nine pairs are equally likely only when the draws are uniform.
      - id: without_replacement
        answer: p*q/(1 - p)
        explanation: The first example goes back, so the second draw has the same probabilities.
    hints:
      - What does independence say about the probability that two things both happen?
    solution: >-
      The first draw must be example 0 and the second example 1. The draws are independent, so the
      probabilities multiply: $<<p>> \times <<q>>$.

  - name: read_the_symptom
    type: matching
    concept: unbiasedness
    prompt: Match each symptom of a sampler with its likeliest cause.
    pairs:
      - item: Every call gives the same example, and editing a constant in the function changes which.
        match: It seeds a new generator inside the function.
        mistakes:
          - id: foreign_rng
            match: It draws from `np.random` instead of `rng`.
            explanation: Another source of randomness would still vary from call to call.
      - item: The results vary, but two runs from the same seed disagree, even in a fresh kernel.
        match: It draws from `np.random` instead of `rng`.
        mistakes:
          - id: reseed
            match: It seeds a new generator inside the function.
            explanation: A fixed seed inside the function makes every call alike, and so every run.
          - id: keeps_state
            match: It remembers its previous draw.
            explanation: A fresh kernel forgets the memory, so the same seed would give the same run.
      - item: Every example is equally frequent, but none ever comes twice in a row.
        match: It remembers its previous draw.
        mistakes:
          - id: not_random
            match: It makes no draw at all.
            explanation: With no draw and no memory, every call would give the same example.
      - item: The caller's point moves, although the caller has taken no step.
        match: It updates `w` in place.
        mistakes:
          - id: mutates_input
            match: It makes no draw at all.
            explanation: Only writing to the caller's own array can move the caller's point.
    hints:
      - For each cause, ask what two calls in a row would give, and what two whole runs would.
    solution: >-
      A seed inside the function restarts the generator, so every call repeats. `np.random` ignores
      the caller's seed, so runs differ. Avoiding the last example takes a memory of it. And only a
      change in place can reach the caller's own array.

  - name: what_it_costs
    type: choice
    concept: unbiasedness
    prompt: |
      A gradient has 10 entries, there are 1,000 examples, and $b = 4$. Which describes a right
      mini-batch sampler?
    options:
      - text: It evaluates 4 gradients at independent indices, and returns 10 numbers.
        right: true
      - text: It evaluates 1,000 gradients, picks 4 of them, and returns 10 numbers.
        mistake: cost
        explanation: The distribution is right, but it pays for the full gradient and then throws that away.
      - text: It evaluates 1,000 gradients, and returns their mean.
        mistake: full_gradient
        explanation: That is batch descent. Nothing is sampled, and nothing is saved.
      - text: It evaluates 4 gradients at independent indices, and returns 4 numbers.
        mistake: shape
        explanation: That averages along the wrong axis. The result must have the shape of $w$.
      - text: It evaluates 4 neighbouring gradients from a random start, and returns 10 numbers.
        mistake: correlated_batch
        explanation: The first index then decides the others. In sorted data, the four will be much alike.
    hints:
      - Check the cost, the shape and the independence in turn.
    solution: >-
      A batch of $b = 4$ makes four independent draws and evaluates one gradient for each, so the
      1,000 does not enter the cost. Averaging over the draws leaves one number for each of the 10
      entries.

  - name: fair_epochs
    type: choice
    concept: conditioning
    prompt: Which of these gives a fresh, fair order for every epoch?
    options:
      - text: Before each epoch, give every example a new uniform random number, and sort by those.
        right: true
      - text: Before each epoch, draw $n$ indices independently.
        mistake: with_replacement
        explanation: Independent draws repeat some examples and miss others.
      - text: Shuffle fairly before the first epoch, and keep that order.
        mistake: shuffle_once
        explanation: The first epoch then tells you all the later ones.
      - text: Before each epoch, swap each place in turn with any place, drawn uniformly.
        mistake: biased_shuffle
        explanation: Its $n^n$ equally likely paths cannot be shared evenly among $n!$ orders once $n > 2$.
      - text: Before each epoch, set `order = rng.shuffle(order)`.
        mistake: returns_none
        explanation: That method works in place and returns `None`, so the assignment loses the order.
    hints:
      - Look for the method that treats all the examples alike, and all the orders.
    solution: >-
      Fresh independent keys treat all examples alike, so every order of them is equally likely.
      Independent indices repeat. A kept order is not fresh. Swapping with any place has $n^n$
      paths, which $n!$ does not divide for $n > 2$. And `rng.shuffle` returns `None`.

  - name: rest_of_epoch
    type: number
    concept: conditioning
    draw: {n: [5, 8, 10], mean: [3, 4], a: [9, 11], b: [7, 8]}
    prompt: |
      At a fixed point, $<<n>>$ gradients have mean $<<mean>>$. A shuffled epoch has so far drawn $<<a>>$
      and then $<<b>>$. Find the conditional mean of its next draw.
    answer: (n*mean - a - b)/(n - 2)
    mistakes:
      - id: overall_for_conditional
        answer: mean
        explanation: That is the mean over all epochs. This one has used up two large gradients.
      - id: last_draw_only
        answer: (n*mean - b)/(n - 1)
        explanation: Both earlier draws are used up, not only the latest.
      - id: not_renormalised
        answer: (n*mean - a - b)/n
        explanation: Fewer examples are left, and they share all the probability.
    hints:
      - Find the sum of all the gradients, then the sum of those that are left.
    explanation: After large gradients, the rest of a shuffled epoch must make up for them.
    solution: >-
      All the gradients add up to $<<n>> \times <<mean>>$. Take off $<<a>>$ and $<<b>>$, which are
      used up. Each of the other $<<n>> - 2$ is equally likely to be next, so divide what is left by
      that number.

  - name: after_a_streak
    type: choice
    concept: conditioning
    prompt: |
      At a fixed point, independent uniform draws from a training set have just given the largest
      gradient three times running. What is the conditional mean of the next draw?
    options:
      - text: The gradient of the empirical risk
        right: true
      - text: Something smaller than the mean of the gradients, to make up for the streak
        mistake: independent_draws_remember
        explanation: Independent draws have no memory. Only drawing without replacement makes up for the past.
      - text: The largest gradient, since three equal results show that it is the true one
        mistake: each_v_is_the_gradient
        explanation: Each result is one example's gradient, and a streak is only luck.
      - text: The gradient of the risk
        mistake: sampled_loss_for_risk
        explanation: The draws come from the training set, and know nothing of other examples.
      - text: The mean derivative of the loss with respect to the example
        mistake: wrong_variable
        explanation: The example is a constant. Every gradient here is taken with respect to $w$.
    hints:
      - Does the streak change the probabilities of the next draw?
    solution: >-
      Independent draws ignore the history, so each example still has probability $1/n$. The
      conditional mean is therefore the mean of the training set's gradients, which is the gradient
      of the empirical risk.

  - name: what_shuffling_breaks
    type: several
    concept: conditioning
    prompt: You change SGD from independent draws to shuffled epochs. Which statements stay true?
    options:
      - text: The start and the earlier draws determine the current point.
        right: true
        mistake: point_random_given_history
        explanation: The update rule has no randomness of its own, whatever the sampler.
      - text: The squared length of a step is $\eta^2 \|v_t\|^2$.
        right: true
        mistake: algebra_needs_independence
        explanation: That is algebra, and holds for any value of $v_t$.
      - text: The conditional means of $v_t$, averaged over all histories, give its overall mean.
        right: true
        mistake: tower_needs_independence
        explanation: That holds for any random variables, independent or not.
      - text: Knowing the earlier indices tells you nothing about the next one.
        mistake: overall_for_conditional
        explanation: Within an epoch, the earlier indices are ruled out.
    hints:
      - Which statements mention how the examples are drawn?
    solution: >-
      The update rule, the length of a step and the averaging of conditional means say nothing of
      how examples are drawn, so they hold for any sampler. But within an epoch an index that has
      come cannot come again, so the earlier ones do tell you about the next.

  - name: one_example_missed
    type: number
    concept: conditioning
    draw: {n: [3, 4, 5], b: [2, 3]}
    let: {calls: 2*n}
    prompt: |
      You draw $<<calls>>$ mini-batches of $b = <<b>>$ with replacement from $<<n>>$ examples. With what
      probability is example 0 never drawn?
    answer: (1 - 1/n)**(calls*b)
    mistakes:
      - id: n_draws_make_an_epoch
        answer: 0
        explanation: No number of independent draws makes it certain that an example comes up.
      - id: batches_for_draws
        answer: (1 - 1/n)**calls
        explanation: Every member of every batch is a draw.
      - id: fraction_seen
        answer: 1 - (1 - 1/n)**(calls*b)
        explanation: That is the probability that it is drawn at least once.
      - id: limit_for_small_n
        answer: exp(-2*b)
        explanation: The exponential is the limit for large $n$, and this $n$ is small.
    hints:
      - Count the draws, and find the probability that one of them misses.
    explanation: The draws are independent, so their probabilities of missing multiply.
    solution: >-
      There are $<<calls>> \times <<b>>$ independent draws in all. Each misses example 0 with
      probability $1 - 1/<<n>>$. Raise that to the number of draws.
