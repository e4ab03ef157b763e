"""Finds, on the solution, each hidden check that must not be released."""

from collections.abc import Sequence

from fairmark.engine.executor import Executor, RestoredNotebook
from fairmark.engine.judge.checks import Outcome

_GO_LIVE = "Mark it @pytest.mark.live, so that it runs beside the student's code."
_ASSERTED = ("AssertionError", "Failed", "Wrong")


def unfit_checks(executor: Executor, solution: Sequence[RestoredNotebook]) -> list[str]:
    """Return a sentence on each. Sealed checks are watched, and then run as plain pytest too."""
    outcomes = executor.audit(solution, unsealed=False)
    has_sealed = any(not outcome.check.live for outcome in outcomes)
    plain = {o.check: o for o in executor.audit(solution, unsealed=True)} if has_sealed else {}
    faults = ((o.check.id, _fault(o, plain.get(o.check))) for o in outcomes)
    return [f"The hidden check {name} {fault}" for name, fault in faults if fault]


def _fault(outcome: Outcome, plain: Outcome | None) -> str | None:
    if outcome.failed and plain and plain.finding and plain.finding.passed:
        return f"passes in plain pytest, but not sealed ({outcome.why}). {_GO_LIVE}"
    if outcome.blind_spot:
        return f"{outcome.blind_spot}, so it can't judge an answer while it is sealed. {_GO_LIVE}"
    if outcome.failed:
        return f"fails on your own solution ({outcome.why}). Mend it, then run the command again."
    # Any other error may only mean that a confined worker lacks a file that the check reads.
    if plain and plain.failed and plain.why.startswith(_ASSERTED):
        return f"passes only because it is sealed. In plain pytest: {plain.why}. {_GO_LIVE}"
    return None
