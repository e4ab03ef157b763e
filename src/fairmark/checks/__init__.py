"""Exports the library for authors of checks: see docs/checks.md and docs/random-code.md."""

from fairmark.checks.beside import beside
from fairmark.checks.compare_laws import Misfit, expect_law, misfit
from fairmark.checks.compare_values import expect, matches
from fairmark.checks.exercise import Exercise
from fairmark.checks.gradients import expect_gradient, numerical_gradient
from fairmark.checks.iterators import listed
from fairmark.checks.laws import Abstained, Law, conditional_means, exact_law, law_of, sampled_law
from fairmark.checks.random_sources import (
    FOREIGN_RNG,
    KEEPS_STATE,
    NOT_RANDOM,
    RESEED,
    expect_fresh_draws,
    randomness_of,
    vocabulary,
)
from fairmark.checks.spies import Spy
from fairmark.checks.values import as_array, kind_of, shown
from fairmark.checks.verdicts import StudentError, Unanswered, Wrong, explain
from fairmark.model.errors import Stopped
from fairmark.model.result import Chart, Mistake

__all__ = [
    "FOREIGN_RNG",
    "KEEPS_STATE",
    "NOT_RANDOM",
    "RESEED",
    "Abstained",
    "Chart",
    "Exercise",
    "Law",
    "Misfit",
    "Mistake",
    "Spy",
    "Stopped",
    "StudentError",
    "Unanswered",
    "Wrong",
    "as_array",
    "beside",
    "conditional_means",
    "exact_law",
    "expect",
    "expect_fresh_draws",
    "expect_gradient",
    "expect_law",
    "explain",
    "kind_of",
    "law_of",
    "listed",
    "matches",
    "misfit",
    "numerical_gradient",
    "randomness_of",
    "sampled_law",
    "shown",
    "vocabulary",
]
