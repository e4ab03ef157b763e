"""Turns what a notebook did into a score and findings for each exercise."""

import dataclasses
import functools
from collections.abc import Iterator, Sequence

from fairmark.engine.executor import ExecutedNotebook
from fairmark.engine.judge.checks import Outcome
from fairmark.engine.module_answers import ModuleAnswers
from fairmark.engine.notebook_run import CellRun
from fairmark.engine.score_tests import score_test
from fairmark.engine.solution_results import CheckFault, SolutionResults
from fairmark.model.assignment import SKIP_TAG, MasterCell, Role
from fairmark.model.result import UNCOUNTED, ExerciseResult, Finding
from fairmark.model.submission import Note, PlacedCell
from fairmark.notebook.repair.restore import is_answered
from fairmark.notebook.variants import SHARED

_ANSWER_CHARACTERS = 100_000
_NOT_ANSWERED = Finding("Answered", False, evidence="This is not answered yet.")
_UNREADABLE = "Your answer is not of the kind or shape that the exercise asks for."
_UNASKED = Finding(
    "The answer", False, evidence="This question joined your draw later. A person will mark it."
)
_KEY_UNKNOWN = Finding(
    "Your answer", False, evidence="The question has been corrected since, so a person marks this."
)
_UNDECIDED = (
    "The text and the key of {} have both changed in the source. It keeps its old key until "
    "`fairmark release` is told whether that is a correction."
)


@dataclasses.dataclass
class Scorer:
    executed: ExecutedNotebook
    reference: SolutionResults
    token: str
    notes: list[Note]
    modules: ModuleAnswers

    def exercises(self) -> Iterator[ExerciseResult]:
        answers: list[int] = []  # the answer cells that the next test cell is about
        follows_test = False
        for index, cell in enumerate(self.executed.notebook.cells):
            if (master := cell.master) is None:
                continue
            if master.role is Role.ANSWER:
                answers, follows_test = [index] if follows_test else [*answers, index], False
            elif master.modules and follows_test:
                answers = []
            if master.points is not None:
                yield self._exercise(
                    master, index, answers if master.role is Role.TEST else [index]
                )
                follows_test = True

    def _exercise(self, master: MasterCell, index: int, answers: list[int]) -> ExerciseResult:
        notebook = self.executed.notebook
        cells = [notebook.cells[i] for i in answers if master.role is not Role.TASK]
        is_on_module = master.role is Role.TEST and bool(master.modules)
        modules = self.modules.texts(master) if is_on_module else []
        answered = not (cells or is_on_module) or any(map(is_answered, cells)) or bool(modules)
        text = "\n\n".join([*(cell.source for cell in cells), *modules])[:_ANSWER_CHARACTERS]
        result = functools.partial(
            ExerciseResult, notebook.master.name, master.grade_id or master.id
        )
        points = master.points or 0.0
        run = self.executed.runs.get(index, CellRun())
        names = (master.grade_id, f"{notebook.master.name}/{master.grade_id}")
        if master.question:
            credit, finding, answered = self._question(master, notebook.cells[index], run)
            if credit is None:
                return result(None, points, (finding,), text, manual=True)
            return result(_share(points, credit), points, (finding,), text, answered)
        if outcomes := [o for o in self.executed.outcomes if o.check.exercise in names]:
            credit, findings = self._checked(outcomes, answers, answered)
            return result(_share(points, credit), points, findings, text, answered or credit > 0)
        if master.role is Role.TEST and master.kind == "code" and SKIP_TAG not in master.tags:
            runs = self.reference.runs_down_to
            solved = functools.partial(runs, self.token, notebook.master.name, master.id)
            score, finding = score_test(master, run, solved, self.notes)
            return result(score, points, (finding,), text, answered or score > 0)
        return result(None if answered else 0.0, points, (), text, answered, manual=True)

    def _question(
        self, master: MasterCell, cell: PlacedCell, run: CellRun
    ) -> tuple[float | None, Finding, bool]:
        """Return the credit (None if a person decides), the finding, and if it is answered."""
        from fairmark.questions.answers.answer_cell import is_blank
        from fairmark.questions.edited_questions import Key
        from fairmark.questions.from_yaml.parse_question import parse_question
        from fairmark.questions.grading import grade_answer

        notebook, name = self.executed.notebook, master.grade_id or ""
        key = notebook.keys.get(name) or Key(parse_question(master.question or "", name))
        if name in notebook.unasked:
            return None, _UNASKED, True
        if is_blank(cell.source, name):
            return 0, _NOT_ANSWERED, False
        if key.question is None:
            return None, _KEY_UNKNOWN, True
        if key.is_undecided:
            self.notes.append(Note(_UNDECIDED.format(name), attention=True))
        spec, parameters = master.spec or {}, notebook.parameters
        verdict = grade_answer(key.question, spec, parameters, cell.source, run.value)
        return verdict.credit, verdict.finding, verdict.answered

    def _checked(
        self, outcomes: Sequence[Outcome], answers: list[int], answered: bool
    ) -> tuple[float, tuple[Finding, ...]]:
        counted = [(o, o.finding) for o in outcomes if o.finding]
        exercise = outcomes[0].check.exercise
        if any(self._on_solution(o).finding for o in outcomes if not o.finding):
            text = f"The answer to {exercise} made a check skip, which the solution does not."
            self.notes.append(Note(text, attention=answered))
        elif not counted:
            raise CheckFault(f"Every hidden check of {exercise} was skipped.")
        if not counted:
            return 0.0, (Finding("Can be checked", False, evidence=_UNREADABLE),)
        is_off_point = any(o.check.central and o.failed for o in outcomes)
        told = [(o, f) for o, f in counted if o.check.central or o.failed or not is_off_point]
        earned = sum(o.check.weight for o, finding in told if finding.passed)
        if not earned and not answered and all(o.undefined or not o.crash for o in outcomes):
            return 0.0, (_NOT_ANSWERED,)
        findings = [self._explained(o, finding, answers, answered) for o, finding in told]
        findings += [UNCOUNTED] * (len(told) < len(counted))
        return earned / sum(o.check.weight for o, _ in counted), tuple(dict.fromkeys(findings))

    def _explained(
        self, outcome: Outcome, finding: Finding, answers: list[int], answered: bool
    ) -> Finding:
        if finding.passed:
            return finding
        self._refuse_faulty(outcome)
        if outcome.crash:
            if answered:
                self.notes.append(_could_not_read(outcome))
            return dataclasses.replace(finding, evidence=_UNREADABLE)
        if outcome.undefined and (cause := self._why_undefined(answers)):
            return dataclasses.replace(finding, evidence=f"{finding.evidence} {cause}")
        return finding

    def _on_solution(self, outcome: Outcome) -> Outcome:
        doubted = frozenset(o.check.exercise for o in self.executed.outcomes if _is_personal(o))
        token = self.token if _is_personal(outcome) else SHARED
        return self.reference.outcome(token, outcome.check, doubted)

    def _refuse_faulty(self, outcome: Outcome) -> None:
        if (own := self._on_solution(outcome)).failed:
            raise CheckFault(
                f"The hidden check {outcome.check.id} fails on your own solution ({own.why}). "
                "Mend it, then run the command again."
            )

    def _why_undefined(self, answers: list[int]) -> str:
        for run in (self.executed.runs.get(index, CellRun()) for index in answers):
            if run.stopped:
                return f"Its cell {run.stopped}."
            if run.raised and run.raised.builtin != "NotImplementedError":
                return f"Its cell raised {run.raised.name[:80]}: {run.raised.message[:300]}"
        return ""


def _could_not_read(outcome: Outcome) -> Note:
    """Return a note without the error's message, which may hold the wanted value."""
    check, error = outcome.check, outcome.crash
    text = f"A check of {check.exercise} could not read the answer ({error}): {check.title}"
    return Note(f"{text.rstrip('.')}.", attention=True)


def _is_personal(outcome: Outcome) -> bool:
    """Tell whether the student's own numbers, and not their answer, may have failed it."""
    if outcome.undefined or (outcome.finding and outcome.finding.passed):
        return False
    return outcome.check.varies or bool(outcome.crash)


def _share(points: float, credit: float) -> float:
    return points if credit >= 1 else round(points * credit, 4)
