title: "Project: penguins"
questions:
  - name: usable_rows
    type: number
    concept: evaluation
    draw: {rows: [200, 250, 300], no_length: [3, 4, 6], no_colour: [15, 20, 35]}
    prompt: |
      A table of $<<rows>>$ fish is used to predict species from length. In $<<no_length>>$ rows the
      length is missing. In $<<no_colour>>$ other rows only the colour is missing. How many rows can
      you use?
    answer: rows - no_length
    tolerance: 0
    mistakes:
      - id: drops_for_unused_columns
        answer: rows - no_length - no_colour
        explanation: The model never reads the colour, so a gap there does no harm.
      - id: keeps_incomplete
        answer: rows
        explanation: A row without a length gives the model nothing to read.
    hints:
      - Which columns does the model read?
    explanation: Drop a row only for a gap in a column that you use.
    solution: |
      The model reads the length and never the colour. So only the $<<no_length>>$ rows without a
      length must go, which leaves $<<rows>> - <<no_length>>$.

  - name: faulty_splits
    type: matching
    concept: evaluation
    prompt: |
      A file of 100 rows is sorted by class. Each line tries to make a pool of 70 and hold out 30.
      Match it with what happens.
    pairs:
      - item: "`rng.choice(100, 70, replace=False), rng.choice(100, 30, replace=False)`"
        match: Some rows are in both parts
        mistakes:
          - id: overlap
            match: The split is sound
            explanation: The second draw knows nothing of the first, so it can pick pool rows.
      - item: "`range(70), range(70, 100)`"
        match: The parts hold different classes
        mistakes:
          - id: unshuffled_split
            match: The split is sound
            explanation: In a sorted file, the last rows do not resemble the first.
      - item: "`np.split(np.random.default_rng().permutation(100), [70])`"
        match: Nobody can repeat the split
        mistakes:
          - id: ignores_rng
            match: The split is sound
            explanation: A generator without a stated random state gives another split each time.
    hints:
      - Ask of each line whether it is disjoint, random and repeatable.
    explanation: A sound split deals each row once, at random, from a stated random state.
    solution: |
      Two separate draws know nothing of each other, so on average $30 \times 0.7 = 21$ rows land in
      both parts. Two ranges are disjoint, but in a sorted file the last 30 rows come from the last
      classes. One permutation, cut once, is a sound way to deal, but `default_rng()` without a
      state deals differently each time.

  - name: scale_a_new_value
    type: number
    concept: evaluation
    draw: {centre: [20, 30, 50], gap: [2, 3, 5], ahead: [8, 12, 18]}
    let: {low: centre - gap, high: centre + gap, new: centre + ahead, spare: centre + 1}
    prompt: |
      The pool holds the lengths $<<low>>$, $<<high>>$ and $<<spare>>$, and the first two are chosen
      for training. The one held-out length is $<<new>>$. What does it become when standardised?
    answer: ahead / gap
    mistakes:
      - id: leaks_held_out
        answer: (new - np.mean([low, high, new])) / np.std([low, high, new])
        explanation: The held-out value helped to set the scaling. That is leakage.
      - id: scales_by_pool
        answer: (new - np.mean([low, high, spare])) / np.std([low, high, spare])
        explanation: You used a pool row that was not chosen for training.
      - id: held_out_unscaled
        answer: new
        explanation: A held-out value is scaled too, or the model would read it in the wrong units.
      - id: variance_for_deviation
        answer: ahead / gap**2
        explanation: You divided by the variance. Take its square root.
      - id: divisor_n_minus_1
        answer: ahead / gap / sqrt(2)
        explanation: Your deviation divides by $n - 1$. This course divides by $n$.
    hints:
      - Find the mean and the deviation of the two training lengths.
    explanation: Every row is scaled by the training rows' mean and deviation.
    solution: |
      Only the two training lengths set the scale. Their mean is $<<centre>>$, and each lies
      $<<gap>>$ from it, so their deviation is $<<gap>>$. The held-out length becomes

      $$\frac{<<new>> - <<centre>>}{<<gap>>}.$$

  - name: order_of_rows
    type: number
    concept: evaluation
    draw: {first: [2, 3], low: [30, 40], gap: [2, 5]}
    let: {b: low + gap, c: low + 2*gap, d: low + 3*gap}
    prompt: |
      A pool holds the lengths `[<<low>>, <<b>>, <<c>>, <<d>>]`, and `chosen` is `[<<first>>, 1]`. The
      training labels are `y[chosen]`. Which length must be the first training row, before scaling?
    answer: low + first*gap
    tolerance: 0
    mistakes:
      - id: pool_order
        answer: b
        explanation: In the pool's order, each row would get another row's label.
    hints:
      - Whose label comes first?
    explanation: Index the rows and the labels with the same array.
    solution: |
      The first label is `y[<<first>>]`, so the first row must be the one at position $<<first>>$ of
      the pool, counting from 0. `X[chosen]` gives that order. A mask of booleans, or sorting
      `chosen`, would not.

  - name: large_scores
    type: choice
    concept: classification
    draw: {top: [800, 950, 1200]}
    prompt: |
      Two birds have the scores $(<<top>>, <<top>>, 0)$ and $(0, 0, 0)$. What should a softmax function
      return for the first bird, to three decimals?
    options:
      - {text: "$(0.5, 0.5, 0)$", right: true}
      - text: "`(nan, nan, 0)`, as the probabilities are not defined"
        mistake: overflow
        explanation: They are defined. Only the computer's exponential overflows, and it need not.
      - text: $(1, 1, 0.5)$
        mistake: wrong_axis
        explanation: That normalises across the two birds. One bird's probabilities add up to 1.
    hints:
      - Only differences between one bird's scores matter.
    explanation: Two equal scores share the probability, and a far lower one gets almost none.
    solution: |
      Subtract the largest score from the first row, which changes no probability:
      $(0, 0, -<<top>>)$. The exponentials are $1$, $1$ and almost $0$, and their sum is $2$. Divide
      by it. The second bird plays no part.

  - name: loss_of_two
    type: number
    concept: classification
    draw: {sure: [0.6, 0.7, 0.9], unsure: [0.1, 0.2, 0.3]}
    prompt: |
      There are two classes. A model gives one example's true class probability $<<sure>>$, and
      another's $<<unsure>>$. Find the mean cross-entropy.
    answer: -(log(sure) + log(unsure)) / 2
    mistakes:
      - id: correct_means_zero_loss
        answer: -log(unsure) / 2
        explanation: The first prediction is right, but it is not certain, so it has a loss too.
      - id: loss_of_predicted
        answer: -(log(sure) + log(1 - unsure)) / 2
        explanation: You used the predicted class's probability. The loss uses the true class's.
      - id: sum_for_mean
        answer: -(log(sure) + log(unsure))
        explanation: That is the total of the two losses.
      - id: wrong_log_base
        answer: -(log10(sure) + log10(unsure)) / 2
        explanation: The course uses the natural logarithm.
    hints:
      - Each loss is minus the logarithm of one probability.
    explanation: Average $-\log p_y$ over the examples, whether they are predicted rightly or not.
    solution: |
      Each example is charged minus the natural logarithm of its true class's probability, whichever
      class came top. The mean is

      $$\frac{-\log <<sure>> - \log <<unsure>>}{2}.$$

  - name: shape_of_an_index
    type: choice
    concept: classification
    draw: {m: [4, 5, 8]}
    prompt: |
      `P` has shape `(<<m>>, 3)`, and `y` holds $<<m>>$ species as integers. How many numbers are in
      `P[:, y]`?
    options:
      - {text: $<<m>> \times <<m>>$, right: true}
      - text: $<<m>>$, one for each penguin
        mistake: whole_columns
        explanation: The colon takes every row, and does so again for each entry of `y`.
    hints:
      - What is `P[:, [0, 0]]`?
    explanation: Each label selects a whole column. Only the diagonal pairs a penguin with its own.
    solution: |
      The colon keeps all $<<m>>$ rows, and `y` picks one column for each of its $<<m>>$ entries. So
      the result has shape `(<<m>>, <<m>>)`. For one entry from each row, write
      `P[np.arange(<<m>>), y]`.

  - name: place_of_a_weight
    type: choice
    concept: classification
    prompt: Which entry of the project's `W` multiplies the bill length in the Gentoo score?
    options:
      - {text: "`W[2, 0]`", right: true}
      - text: "`W[0, 2]`"
        mistake: transposed
        explanation: A row belongs to a species. That entry is the Adélie intercept.
      - text: "`W[2, 1]`"
        mistake: missing_intercept
        explanation: The intercept comes last in a row, so the measurements begin at column 0.
    hints:
      - Write out one row of $u = W \tilde{x}$.
    explanation: The row is the species, and the columns are bill, flipper and intercept.
    solution: |
      Gentoo is species 2, so its score is row 2 of $W$ times $\tilde{x}$:
      $u_2 = W_{20} x_1 + W_{21} x_2 + W_{22}$. The bill length is $x_1$, the first entry of
      $\tilde{x}$.

  - name: one_row_of_the_gradient
    type: number
    concept: classification
    draw: {p: [0.2, 0.6, 0.7], bill: [-2, 2, 3], flipper: [-1, 0.5]}
    prompt: |
      A Gentoo has $x = (<<bill>>, <<flipper>>)$. The Gentoo row of $W$ is $(1, 2, 3)$, and the model
      gives Gentoo probability $<<p>>$. Find the Gentoo row of the gradient, intercept last.
    labels: [bill, flipper, [intercept, bias]]
    answer: "[(p - 1)*bill, (p - 1)*flipper, p - 1]"
    mistakes:
      - id: flipped_sign
        answer: "[(1 - p)*bill, (1 - p)*flipper, 1 - p]"
        explanation: Raising the true species' score lowers the loss, so that derivative is negative.
      - id: missing_intercept
        answer: "[(p - 1)*bill, (p - 1)*flipper, 0]"
        explanation: The intercept is the weight of a constant feature 1, so it has a slope too.
      - id: wrong_slopes
        answer: "[p*bill, p*flipper, p]"
        explanation: That is the row of a species that is not the true one. Here subtract 1 from $p$.
      - id: wrong_variable
        answer: "[p - 1, 2*(p - 1), 3*(p - 1)]"
        explanation: The weights appear when you differentiate a score in $x$. The variable is $W$.
    hints:
      - First differentiate the loss with respect to the Gentoo score.
    explanation: The row is $(p - 1)\tilde{x}$ for the true species.
    solution: |
      Gentoo is the true species, so the derivative of the loss in its score is $p - 1 = <<p>> - 1$.
      Each weight of the row multiplies one entry of $\tilde{x}$, so the row of the gradient is

      $$(<<p>> - 1) \times (<<bill>>, <<flipper>>, 1).$$

      The weights enter only through $p$.

  - name: loop_faults
    type: several
    concept: sgd-step
    prompt: Which of these belong in a loop that trains by SGD on 60 rows?
    options:
      - text: Draw new row numbers at every step
        right: true
        mistake: stale_batch
        explanation: With one batch for the whole run, you minimise the loss on that batch alone.
      - text: Take the next step size from the schedule at every step
        right: true
        mistake: ignores_schedule
        explanation: A schedule gives each step a size of its own.
      - text: Draw the row numbers with `rng.integers(0, 59, size=b)`
        mistake: biased_batch
        explanation: The upper end is left out, so row 59 is never drawn.
      - text: Add the step size times $v_t$ to the weights
        mistake: ascent
        explanation: $v_t$ points the way in which the batch's loss rises.
      - text: Call a global gradient function in place of the one that the loop is given
        mistake: ignores_argument
        explanation: The loop would then train one model only, and could not be tested by itself.
      - text: Stop as soon as one $v_t$ is near zero, since the minimum has been reached
        mistake: each_v_is_the_gradient
        explanation: A batch of easy rows has a small gradient, even far from the minimum.
    hints:
      - Go through one step in order, from the draw to the move.
    explanation: Each step draws afresh from all the rows, and moves against $v_t$ by its own size.
    solution: |
      One step draws fresh rows from all 60, with `rng.integers(0, 60, size=b)`. It calls the
      gradient that it was given on them, and subtracts the result times the next step size. A small
      $v_t$ says only that this batch was easy, so it is no reason to stop.

  - name: read_a_curve
    type: matching
    concept: step-size
    prompt: Each fault is the only one in its run. Match it with the curve of the training loss.
    pairs:
      - item: The step size is tiny, and constant
        match: It falls slowly, and is still falling at the end
        mistakes:
          - id: stalled_for_slow
            match: It falls quickly, and then lies flat at a high level
            explanation: Constant steps add up without limit, so the run does not stop short.
      - item: The update has a plus sign
        match: It rises from the start, and keeps rising
        mistakes:
          - id: any_rise_is_ascent
            match: It falls, and then rises smoothly
            explanation: A run that climbs has no reason to go down first.
      - item: The step size is huge
        match: It leaps up and down
        mistakes:
          - id: smooth_for_rough
            match: It falls, and then rises smoothly
            explanation: Each new batch throws the weights another way, so the curve is rough.
    hints:
      - For each fault, ask which way a step goes, and how far.
    explanation: Read a curve's direction, its roughness and where it levels off.
    solution: |
      Tiny constant steps go the right way, but slowly, and never stop. A plus sign goes the wrong
      way from the first step. Huge steps overshoot, each in the direction of its own batch. Of the
      other two curves, the flat one has steps that shrank to nothing, and the one that turns upward
      keeps fitting a single batch.

  - name: steps_in_a_budget
    type: number
    concept: step-size
    draw: {budget: [500, 800, 1000], b: [3, 6, 7, 12]}
    let: {ratio: "round(budget / b, 2)"}
    prompt: |
      A run may compute at most $<<budget>>$ gradients of single examples. How many steps can it
      take on batches of $<<b>>$?
    answer: budget // b
    tolerance: 0
    mistakes:
      - id: unequal_cost
        answer: budget
        explanation: A step costs a gradient for each example in its batch.
    hints:
      - What does one step cost?
    explanation: At equal cost, a larger batch takes fewer steps.
    solution: |
      A step costs $<<b>>$ gradients, and $<<budget>> / <<b>> \approx <<ratio>>$. Round down, since
      one more step would overspend.

  - name: baseline_on_a_line
    type: choice
    concept: classification
    draw: {far: [9, 10, 12]}
    prompt: |
      There is one feature. Class A has the training values $-6$ and $2$, class B has $4$ and $6$, and
      class C has $<<far>>$ and $20$. What does the nearest-average rule say of a new value $2.5$?
    options:
      - {text: Class B, right: true}
      - text: Class A
        mistake: nearest_penguin
        explanation: A has the nearest single value. This rule measures distances to averages.
      - text: Class C
        mistake: min_max_swapped
        explanation: C's average is the farthest. It is scores, not distances, that should be large.
      - text: Whatever softmax says, since both use the same feature
        mistake: same_classifier
        explanation: The two rules use the same rows in different ways, and can disagree.
    hints:
      - Compute the three averages first.
    explanation: The averages of A and B are $-2$ and $5$, and $2.5$ is nearer to $5$.
    solution: |
      The averages are $(-6 + 2)/2 = -2$, $(4 + 6)/2 = 5$ and $(<<far>> + 20)/2$, which is above
      $14$. From $2.5$ they lie $4.5$, $2.5$ and more than $11$ away. The smallest distance wins.

  - name: nearer_average
    type: choice
    concept: classification
    draw: {side: [4.5, 5, 5.5]}
    prompt: |
      A new penguin is at $(0, 0)$. The Adélie average is at $(3, 3)$, and the Gentoo average at
      $(<<side>>, 0)$. Which is nearer?
    options:
      - {text: The Adélie average, right: true}
      - text: The Gentoo average
        mistake: not_euclidean
        explanation: The way to $(3, 3)$ has length 6 only if you walk along the axes.
    hints:
      - Compare the squared distances.
    explanation: The squared distance to the Adélie average is $3^2 + 3^2 = 18$, the smaller.
    solution: |
      The squared distances are $3^2 + 3^2 = 18$ to the Adélie average, and $<<side>>^2$, which is
      above $20$, to the Gentoo average. Square roots keep their order.

  - name: error_bar
    type: number
    concept: evaluation
    draw: {A: [0.6, 0.7, 0.8], m: [50, 200, 400], n: [1000, 2500]}
    prompt: |
      A model trained on $<<n>>$ images has accuracy $<<A>>$ on $<<m>>$ held-out images. Find the
      standard error.
    answer: sqrt(A*(1 - A) / m)
    mistakes:
      - id: variance_for_deviation
        answer: A*(1 - A) / m
        explanation: That is the variance. Take its square root.
      - id: spread_of_one
        answer: sqrt(A*(1 - A))
        explanation: That is the deviation of one image's score, and the accuracy averages many.
      - id: counts_training_rows
        answer: sqrt(A*(1 - A) / n)
        explanation: The precision of a score depends on how many rows were scored.
      - id: fixed_count
        answer: sqrt(A*(1 - A) / 102)
        explanation: The project holds out 102 penguins. This model was scored on another number.
    hints:
      - The accuracy is an average of independent zeros and ones.
    explanation: One score has variance $A(1 - A)$, and averaging $m$ of them divides that by $m$.
    solution: |
      Each image is marked 1 or 0, with variance about $A(1 - A)$. The accuracy averages $<<m>>$
      such marks, so its standard error is

      $$\sqrt{\frac{<<A>> \times (1 - <<A>>)}{<<m>>}}.$$

      The number of training images does not enter.

  - name: lead_by_pairs
    type: number
    concept: evaluation
    draw: {first: [7, 8, 9], second: [3, 4], m: [25, 30]}
    prompt: |
      Two models are tested on the same $<<m>>$ images. Only the first is right on $<<first>>$ of
      them, and only the second on $<<second>>$. Both are right on the rest. Find the standard
      error of the first model's lead in accuracy, by pairs.
    answer: sqrt(((first + second)/m - ((first - second)/m)**2) / m)
    mistakes:
      - id: unpaired
        answer: sqrt((first/m*(1 - first/m) + second/m*(1 - second/m)) / m)
        explanation: Adding the two accuracies' variances is right only for separate test sets.
      - id: spread_of_one
        answer: sqrt((first + second)/m - ((first - second)/m)**2)
        explanation: That is the deviation of one image's difference, and the lead averages many.
    hints:
      - Each image gives a difference of $1$, $0$ or $-1$. Find their variance.
    explanation: >-
      The variance of the differences is their mean square less the square of their mean. Averaging
      $m$ of them divides that by $m$.
    solution: |
      Of the $<<m>>$ differences, $<<first>>$ are $1$, $<<second>>$ are $-1$ and the rest are $0$. Their
      variance is their mean square less the square of their mean:

      $$V = \frac{<<first>> + <<second>>}{<<m>>} - \Big(\frac{<<first>> - <<second>>}{<<m>>}\Big)^2.$$

      The lead averages $<<m>>$ differences, so its standard error is $\sqrt{V/<<m>>}$.

  - name: three_parts
    type: matching
    concept: evaluation
    prompt: |
      You divide your data into training rows, validation rows and held-out rows. Match each job
      with the rows that should do it.
    pairs:
      - item: Choosing among five step sizes
        match: The validation rows
        mistakes:
          - id: tunes_on_held_out
            match: The held-out rows
            explanation: Rows that choose a model can no longer judge it fairly.
          - id: tunes_on_training
            match: The training rows
            explanation: The training loss rewards the step size that best memorises those rows.
          - id: tuning_is_forbidden
            match: None, as any tuning spoils the result
            explanation: Tuning is sound if the rows that give the final score take no part in it.
      - item: Estimating the risk of the final model
        match: The held-out rows
        mistakes:
          - id: winner_is_unbiased
            match: The validation rows
            explanation: They picked the winner, so their loss flatters it.
          - id: sampled_loss_for_risk
            match: The training rows
            explanation: The model was fitted to those rows, so their loss flatters it.
      - item: Finding the mean by which to standardise
        match: The training rows
        mistakes:
          - id: leaks_held_out
            match: The held-out rows
            explanation: The scaling is part of the model, so the held-out rows may not set it.
    hints:
      - Rows can judge a choice only if they had no part in making it.
    explanation: Fit on the first, choose on the second, and look at the third once.
    solution: |
      The mean is fitted, like the weights, so it comes from the training rows. Step sizes must be
      judged on rows that did not train the models, which are the validation rows. Those then favour
      their own winner, so the risk needs rows that had no say in anything.

  - name: honest_report
    type: several
    concept: evaluation
    draw: {runs: [10, 20, 50]}
    prompt: You ran SGD $<<runs>>$ times. Which of these belong in an honest report?
    options:
      - text: Quantiles of the final loss
        right: true
        mistake: mean_only
        explanation: Without the spread, a reader can't tell a steady method from an erratic one.
      - text: A different random state for each run
        right: true
        mistake: not_reproducible
        explanation: Without its state, nobody can repeat a run.
      - text: The sampling rule and the schedule that the code really used
        right: true
        mistake: misreported_method
        explanation: A state repeats a run only if the method is the same too.
      - text: The lowest loss, as the method's result
        mistake: best_run_only
        explanation: The best of many runs improves with their number, while the method does not.
      - text: That every run began from state 42, and the spread was zero
        mistake: state_reused
        explanation: That is one run, repeated. It says nothing about the spread.
      - text: That nothing can be concluded, since the runs differ
        mistake: sample_shows_nothing
        explanation: The quantiles say what to expect of a run, and how far it may stray.
      - text: That the method is now proved to converge
        mistake: experiment_proves_theorem
        explanation: Runs are evidence about one setting. A proof needs assumptions and an argument.
    hints:
      - What would a stranger need in order to repeat your runs and know what to expect?
    explanation: Report the states, the method and the spread, and claim no more than you ran.
    solution: |
      A reader has two needs. To know what to expect, they need the spread of all $<<runs>>$ runs,
      not the luckiest one. To repeat a run, they need its own state, the sampling rule and the
      schedule. Runs from one state are one run, and any number of runs is evidence but no proof.
