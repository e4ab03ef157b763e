"""Tries an answer on inputs whose results are known, and names the mistake that explains it."""

import copy
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fairmark.checks.beside import beside
from fairmark.checks.compare_laws import expect_law, fits
from fairmark.checks.compare_values import expect, matches
from fairmark.checks.iterators import listed
from fairmark.checks.laws import Law, exact_law, law_of
from fairmark.checks.random_sources import FOREIGN_RNG, KEEPS_STATE, source_fault
from fairmark.checks.values import as_array, kind_of, shown
from fairmark.checks.verdicts import Wrong, explain
from fairmark.model.errors import FairmarkError, Stopped
from fairmark.model.result import Mistake

__tracebackhide__ = True

Arguments = tuple[Any, ...] | None  # None: the answer is a variable

_UNREPEATABLE = frozenset({FOREIGN_RNG, KEEPS_STATE})


@dataclass(frozen=True)
class Failed:
    """The result of a call that raised, in the words that a student reads."""

    evidence: str
    error: Exception | None = None


@dataclass(frozen=True)
class Measure:
    """What is taken from a call as its result, and how two results are compared."""

    rtol: float
    atol: float
    what: str = "your result"
    view: Callable[[Any], Any] | None = None
    random: bool = False  # the result is a law
    raises: type[Exception] | None = None  # the result is whether it raised this
    argument: int | None = None  # the result is this argument, as the call left it

    def result(self, answer: Any, args: Arguments, *, exact: bool = False) -> Any:
        """Return what the answer gives, or `Failed`. With `exact`, a law is never sampled."""
        try:
            value = self._called(answer, copy.deepcopy(args), exact)
        except (Wrong, Stopped, FairmarkError, NotImplementedError):
            raise
        except Exception as error:
            is_wanted = self.raises and isinstance(error, self.raises)
            return True if is_wanted else Failed(explain(error).evidence, error)
        if self.raises:
            return Failed(
                f"Your code returns {shown(value)}, but should raise {self.raises.__name__}."
            )
        if self.view is None:
            return value
        try:
            return value.map(self.view) if isinstance(value, Law) else listed(self.view(value))
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            given = value.outcomes[0] if isinstance(value, Law) else value
            return Failed(
                f"You give {kind_of(given)}, {shown(given)}, which is not the form asked for."
            )

    def _called(self, answer: Any, args: Arguments, exact: bool) -> Any:
        if args is None:
            return listed(answer)
        if self.argument is not None:
            return _argument_after(answer, self.argument, self.random, *args)
        if self.random:
            return (exact_law if exact else law_of)(answer, *args)
        return listed(answer(*args))

    def agree(self, found: Any, other: Any) -> bool:
        if isinstance(found, Failed) or isinstance(other, Failed):
            return type(found) is type(other) and found.evidence == other.evidence
        if isinstance(found, Law):
            return fits(found, other if isinstance(other, Law) else Law.of(other), rtol=self.rtol)
        return matches(found, other, rtol=self.rtol, atol=self.atol)


@beside
def _argument_after(function: Callable[..., Any], position: int, random: bool, *args: Any) -> Any:
    listed(function(*args, *[np.random.default_rng(0)] * random))  # a generator runs only if read
    return args[position]


def _is_void(found: Any) -> bool:
    """Whether it is nothing but nan, which a slip shares with code that computes nothing."""
    numbers = None if isinstance(found, Failed | Law) else as_array(found)
    return numbers is not None and numbers.size > 0 and bool(np.isnan(numbers).all())


@dataclass(frozen=True, eq=False)
class Trial:
    """One input, with the solution's result and what each wrong answer gives."""

    measure: Measure
    args: Arguments
    wanted: Any
    wrong: Callable[[], Sequence[tuple[Mistake, Any] | None]]  # in the exercise's order
    forgives: frozenset[str] = frozenset()  # the ids of mistakes that other checks charge
    call: str = ""  # how the input is shown, if it may be


class TriedAnswer:
    """An answer on some of an exercise's trials. The rest tell apart mistakes that look alike."""

    def __init__(self, answer: Any, every_trial: Callable[[], Sequence[Trial]]) -> None:
        self._answer, self._every_trial = answer, every_trial
        self._found = functools.cache(lambda trial: trial.measure.result(answer, trial.args))

    def expect(self, trials: Sequence[Trial]) -> None:
        """Raise unless every result is right, or all are those of one forgiven mistake."""
        missed = (trial for trial in trials if not self._is_right(trial))
        if (first := next(missed, None)) and not self._is_forgiven(trials):
            self._refuse(first, self._mistakes(first, missed))
        for trial in trials:
            found = self._found(trial)
            if isinstance(found, Law) and found.route == "sampled":
                fault = source_fault(self._answer, *trial.args or ())
                made = _UNREPEATABLE.intersection(fault.mistakes if fault else ())
                if fault and {mistake.id for mistake in made} - trial.forgives:
                    raise fault

    def expect_unchanged(self, trials: Sequence[Trial]) -> None:
        """Raise if an argument is changed. Code that does nothing earns nothing by that."""
        self.expect(trials)
        results = (t for t in self._every_trial() if t.measure.argument is None)
        if not any(self._is_right(trial) or self._is_forgiven([trial]) for trial in results):
            raise Wrong(evidence="This counts once your function gives a right result.")

    def _is_right(self, trial: Trial) -> bool:
        return trial.measure.agree(self._found(trial), trial.wanted)

    def _is_forgiven(self, trials: Sequence[Trial]) -> bool:
        if not trials[0].forgives or any(_is_void(self._found(trial)) for trial in trials):
            return False
        first, *rest = map(self._alike, trials)
        return any(
            m.id in trials[0].forgives and all(i in r for r in rest) for i, m in first.items()
        )

    def _alike(self, trial: Trial) -> Mapping[int, Mistake]:
        """Return the wrong answers that give what this one does, by their place."""
        found, agree = self._found(trial), trial.measure.agree
        return {i: w[0] for i, w in enumerate(trial.wrong()) if w and agree(found, w[1])}

    def _mistakes(self, first: Trial, rest: Iterator[Trial]) -> list[Mistake]:
        """Return the mistakes that give all these wrong results, and as many others as any does."""
        alike = self._alike(first)
        while alike and (trial := next(rest, None)):  # one match may be chance, as with 0 or None
            again = self._alike(trial)
            alike = {i: mistake for i, mistake in alike.items() if i in again}
        if len(set(alike.values())) > 1:
            others = [self._alike(other) for other in self._every_trial()]
            counts = {place: sum(place in other for other in others) for place in alike}
            alike = {i: m for i, m in alike.items() if counts[i] == max(counts.values())}
        return list(dict.fromkeys(alike.values()))

    def _refuse(self, trial: Trial, mistakes: Sequence[Mistake]) -> None:
        found = self._found(trial)
        if isinstance(found, Failed) and found.error and not mistakes:
            raise found.error  # with the student's line
        is_stuck = not mistakes and _is_stuck(found, trial.wanted)
        if is_stuck and (fault := source_fault(self._answer, *trial.args or ())):
            raise fault
        try:
            _expect_wanted(found, trial)
        except Wrong as wrong:
            evidence = "\n".join(filter(None, [wrong.evidence, trial.call]))
            raise Wrong(*mistakes, evidence=evidence, chart=wrong.chart) from None


def _is_stuck(found: Any, wanted: Any) -> bool:
    """Tell whether a law has one value, where it should have several."""
    is_single = isinstance(found, Law) and len(found.outcomes) == 1
    return is_single and found.outcomes[0] is not None and len(wanted.outcomes) > 1


def _expect_wanted(found: Any, trial: Trial) -> None:
    measure = trial.measure
    if isinstance(found, Failed):
        raise Wrong(evidence=found.evidence)
    if measure.argument is not None:
        raise Wrong(evidence=f"After the call, {measure.what} is {shown(found)}.")
    if isinstance(found, Law):
        expect_law(found, trial.wanted, rtol=measure.rtol, label=shown if trial.call else None)
    else:
        expect(found, trial.wanted, rtol=measure.rtol, atol=measure.atol, what=measure.what)
