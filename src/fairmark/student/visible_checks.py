"""Runs the visible checks of a code exercise against the notebook's own globals."""

import linecache
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from typing import Any

from fairmark.checks.printed_text import PrintedText
from fairmark.checks.swapping import swapped
from fairmark.checks.verdicts import Unanswered, Wrong, explain
from fairmark.model.result import UNCOUNTED, Finding
from fairmark.student.check_report import Checked
from fairmark.student.used_globals import UsedGlobals

Namespace = dict[str, Any]

_MOST_PRINTED = 1000


@dataclass(frozen=True)
class VisibleCheck:
    function: Callable[[Any], object]
    hint: str
    title: str
    central: bool  # no other check is shown as passed while this one fails


class NotebookGlobals:
    """Gives a check the notebook's globals, as `student.NAME`."""

    def __init__(self, namespace: Namespace, used: UsedGlobals) -> None:
        self.__namespace, self.__used = namespace, used

    def __getattr__(self, name: str) -> Any:
        self.__used.asked.add(name)
        if name not in self.__namespace:
            raise Unanswered(f"{name} is not defined yet. Run the cell that defines it.")
        if (value := self.__namespace[name]) is None or value is ...:
            raise Unanswered(f"{name} has no value yet. Give it one, and run its cell.")
        return value

    def using(self, **values: Any) -> AbstractContextManager[None]:
        """Replace globals of the notebook for a while, as a hidden check can."""
        self.__used.replaced.update(values)
        return swapped(self.__namespace, values)


def check_exercise(
    name: str, exercises: Mapping[str, Sequence[VisibleCheck]], namespace: Namespace
) -> Checked:
    """Run an exercise's checks. A failure names the first exercise it uses that fails too."""
    checked, failures = _run(name, exercises[name], namespace)
    if not checked.answered:  # a blank answer is waiting for nothing that the check passes to it
        failures = [replace(failure, asked={name}) for failure in failures]
    used = {other for failure in failures for other in failure.names(namespace)} - {name}
    for other in filter(used.__contains__, exercises):
        cause, _ = _run(other, exercises[other], namespace)
        if not cause.passed and (checked.answered or not cause.answered):
            return _pointing_at(cause, checked)
    return checked


def _pointing_at(cause: Checked, checked: Checked) -> Checked:
    state = "fails its own check" if cause.answered else "is not answered yet"
    advice = f"{'Mend' if cause.answered else 'Finish'} {cause.name} first, then check this again."
    if checked.answered:
        summary = f"{checked.summary} The fault may lie in {cause.name}, which it uses and which"
    else:
        summary = f"It cannot be checked, because it uses {cause.name}, which"
    return replace(checked, summary=f"{summary} {state}. {advice}", hints=())


def _run(
    name: str, checks: Sequence[VisibleCheck], namespace: Namespace
) -> tuple[Checked, list[UsedGlobals]]:
    """Return the verdict, and what each failed check relied on."""
    printed, uses = PrintedText(_MOST_PRINTED), [UsedGlobals() for _ in checks]
    with redirect_stdout(printed), redirect_stderr(printed):  # Validate fails a cell on stderr
        faults = [_fault(*pair, namespace) for pair in zip(checks, uses, strict=True)]
    failures = [used for used, fault in zip(uses, faults, strict=True) if fault]
    return _verdict(name, checks, faults, printed.getvalue().rstrip()), failures


def _verdict(
    name: str, checks: Sequence[VisibleCheck], faults: list[Wrong | None], printed: str
) -> Checked:
    unanswered = [fault for fault in faults if isinstance(fault, Unanswered)]
    if unanswered and all(fault is None or fault in unanswered for fault in faults):
        return Checked(name, False, unanswered[0].evidence, answered=False)
    failed = [check for check, fault in zip(checks, faults, strict=True) if fault]
    return Checked(
        name,
        passed=not failed,
        summary=_summary(len(checks), len(failed)),
        findings=_findings(checks, faults) if failed else (),
        hints=tuple(check.hint for check in failed if check.hint)[:1],
        printed=printed,
    )


def _summary(checks: int, failed: int) -> str:
    if checks == 1:
        return "Fails its check." if failed else "Passes its check."
    if 0 < failed < checks:
        return f"Fails {failed} of {checks} checks."
    every = "both" if checks == 2 else f"all {checks}"
    return f"{'Fails' if failed else 'Passes'} {every} checks."


def _findings(checks: Sequence[VisibleCheck], faults: list[Wrong | None]) -> tuple[Finding, ...]:
    """Return a finding for each check, saying each mistake only once."""
    findings: list[Finding] = []
    pairs = list(zip(checks, faults, strict=True))
    is_off_point = any(check.central and fault for check, fault in pairs)
    told = [(check, fault) for check, fault in pairs if check.central or fault or not is_off_point]
    for check, fault in told:
        finding = fault.finding(check.title) if fault else Finding(check.title, True)
        said = {mistake for earlier in findings for mistake in earlier.mistakes}
        repeated = any(earlier.evidence == finding.evidence for earlier in findings)
        mistakes = tuple(mistake for mistake in finding.mistakes if mistake not in said)
        findings.append(
            replace(finding, mistakes=mistakes, evidence="" if repeated else finding.evidence)
        )
    return (*findings, *[UNCOUNTED] * (len(told) < len(pairs)))


def _fault(check: VisibleCheck, used: UsedGlobals, namespace: Namespace) -> Wrong | None:
    try:
        check.function(NotebookGlobals(namespace, used))
    except Wrong as wrong:
        if wrong.__cause__ and (line := students_line(wrong.__cause__, namespace)):
            return Wrong(*wrong.mistakes, evidence=wrong.evidence + line, chart=wrong.chart)
        return wrong
    except (Exception, SystemExit) as error:
        line = students_line(error, namespace)
        if isinstance(error, AssertionError) and not line:
            return Wrong()  # the author's bare assert: the title says what was expected
        told = explain(error)
        return told if isinstance(told, Unanswered) else Wrong(evidence=told.evidence + line)
    return None


def students_line(error: BaseException, namespace: Namespace) -> str:
    """Return the last line of the student's own code that was running, to end a message."""
    frames = traceback.walk_tb(error.__traceback__)
    theirs = [(frame.f_code, number) for frame, number in frames if frame.f_globals is namespace]
    if not theirs:
        return ""
    code, number = theirs[-1]
    text = linecache.getline(code.co_filename, number).strip()[:200]
    return f"\nin {code.co_name}, line {number} of its cell:\n    {text}".rstrip(":\n ")
