"""Defines how a check says that an answer is wrong, and words any failure for the student."""

from fairmark.model.result import Chart, Finding, Mistake


class Wrong(AssertionError):
    """The answer is wrong. The student reads the mistakes and the evidence."""

    def __init__(self, *mistakes: Mistake, evidence: str = "", chart: Chart | None = None) -> None:
        super().__init__("; ".join(filter(None, [*(m.id for m in mistakes), evidence])))
        self.mistakes = mistakes
        self.evidence = evidence
        self.chart = chart

    def finding(self, title: str) -> Finding:
        return Finding(title, False, self.mistakes, self.evidence, self.chart)


class Unanswered(Wrong):
    """The student has not written this yet."""

    def __init__(self, evidence: str = "This is not answered yet.") -> None:
        super().__init__(evidence=evidence)


class Undefined(Unanswered, AttributeError):
    """The notebook lacks a name that a check asked for."""


class StudentError(Exception):
    """The student's code raised this in another process."""

    def __init__(self, name: str, message: str) -> None:
        Exception.__init__(self, f"{name}: {message}" if message else name)
        self.name, self.message, self.summary = name, message, self.args[0]


def explain(error: BaseException) -> Wrong:
    """Put what a check or the student's code raised into words for the student."""
    if isinstance(error, Wrong):
        return error
    if isinstance(error, NotImplementedError):
        return Unanswered()
    if not isinstance(error, StudentError):
        error = StudentError(type(error).__name__, str(error))
    return Wrong(evidence=f"Your code raised {error.summary[:300]}")
