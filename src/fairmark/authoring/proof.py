"""Proves an assignment by grading it: the solution, the blank, and each known answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from fairmark.authoring.known_answers import answer_cells, known_answers, simulated
from fairmark.authoring.solution_run import is_check, with_raising_checks
from fairmark.engine.pool import grade_all
from fairmark.model.assignment import Assignment, KnownAnswer, MasterCell, Role
from fairmark.model.errors import FairmarkError
from fairmark.model.result import ExerciseResult, Result
from fairmark.model.submission import Submission
from fairmark.notebook.question_selection import with_every_question

VARIANTS_PROVED = 3
_SLACK = 1e-6  # weights that share out an exercise's points need not add up exactly


def prove(assignment: Assignment) -> tuple[Result, list[str]]:
    """Return the solution's result, and each way in which it falls short or the blank scores."""
    assignment = with_every_question(assignment)
    students = [f"proof-{n}" for n in range(VARIANTS_PROVED if assignment.variants else 1)]
    solved = {f"solution {student}": simulated(assignment, student) for student in students}
    blank = simulated(assignment, "blank", base="blank")
    results = _graded(replace(assignment, audited=students[0]), {**solved, "blank": blank})
    faults = {
        (e.notebook, e.id): f"The solution earns {_marks(e)}{_on_variant(results[key])}.{_why(e)}"
        for key in reversed(solved)
        for e in results[key].exercises
        if _loses(e)
    }
    free = [e for e in results["blank"].exercises if e.score]
    unearned = [f"The blank notebook earns {_marks(e)}. Make its checks stricter." for e in free]
    return results[next(iter(solved))], [*faults.values(), *unearned]


def misjudged(assignment: Assignment) -> list[str]:
    """Return each known answer that is not graded as it says, or costs another exercise."""
    assignment = with_every_question(assignment)
    trials = dict(_trials(assignment))
    right: dict[str, Submission] = {}
    wrong: dict[str, Submission] = {}
    for student, answers in trials.items():
        submission = simulated(assignment, student, {a.exercise: a.text for a in answers})
        (right if answers[0].verdict == "right" else wrong)[student] = submission
    visible = {c.grade_id or "" for f in assignment.masters for c in f.cells if is_check(c)}
    results = _graded(with_raising_checks(assignment, _as_test), right) | _graded(assignment, wrong)
    return [
        fault
        for student, answers in trials.items()
        for fault in _trial_faults(answers, results[student], visible)
    ]


def why_unconfinable() -> str | None:
    """Return what stops this machine from confining students' code, if anything does."""
    try:
        list(grade_all(Assignment("probe", masters=()), [Submission("probe", {})]))
    except FairmarkError as error:
        return str(error)
    return None


def _graded(assignment: Assignment, submissions: Mapping[str, Submission]) -> dict[str, Result]:
    if not submissions:
        return {}
    keyed = [replace(submission, key=key) for key, submission in submissions.items()]
    results = {result.key: result for result in grade_all(assignment, keyed)}
    for key in submissions:
        if results[key].failure is not None:
            raise FairmarkError(results[key].failure)
    return results


def _trials(assignment: Assignment) -> Iterator[tuple[str, list[KnownAnswer]]]:
    """Yield simulated students, each with one known answer in code, and one to each question."""
    cells = answer_cells(assignment)
    known = [a for a in known_answers(assignment, "known-0") if a.verdict != "written"]
    asked = [name for name, cell in cells.items() if cell.question]
    code = [answer for answer in known if answer.exercise not in asked]
    rounds = max((sum(a.exercise == name for a in known) for name in asked), default=0)
    for number, piece in zip_longest(range(max(rounds, len(code))), code):
        student = f"known-{number}"
        theirs = known_answers(assignment, student)
        choices = [[a for a in theirs if a.exercise == name] for name in asked]
        answers = [choice[number % len(choice)] for choice in choices]
        yield student, [piece, *answers] if piece else answers


def _as_test(check: MasterCell) -> MasterCell:
    """Return a visible check as a test cell, since a right answer must pass that too."""
    return replace(check, role=Role.TEST, points=1)


def _trial_faults(answers: Sequence[KnownAnswer], result: Result, visible: set[str]) -> list[str]:
    tried = {answer.exercise for answer in answers}
    others = [e for e in result.exercises if e.id not in tried]
    scored = {e.id: [e] for e in result.exercises}
    tests = [e for e in others if e.id not in visible]  # they judge an answer cell without points
    faults = [_fault(answer, scored.get(answer.exercise, tests)) for answer in answers]
    first = answers[0]
    if first.exercise in scored:
        spared = others if first.verdict == "right" else tests
        faults += [
            f"{first.place}: this answer to {first.exercise} also fails {e.id}.{_why(e)}"
            for e in spared
            if _loses(e)
        ]
    return [fault for fault in faults if fault]


def _fault(answer: KnownAnswer, judged: Sequence[ExerciseResult]) -> str | None:
    lost = [exercise for exercise in judged if _loses(exercise)]
    named = sorted({mistake.id for exercise in judged for mistake in exercise.mistakes})
    if answer.verdict == "right" and lost:
        return f"{answer.place}: a right answer earns {_marks(lost[0])}.{_why(lost[0])}"
    if answer.verdict == "wrong" and not lost:
        return f"{answer.place}: a wrong answer to {answer.exercise} loses no points."
    if answer.mistakes and named != sorted(answer.mistakes):
        wanted, found = ", ".join(answer.mistakes), ", ".join(named) or "no mistake"
        return f"{answer.place}: grading should name {wanted}, and names {found}.{_why(lost[0])}"
    return None


def _loses(exercise: ExerciseResult) -> bool:
    if exercise.manual or exercise.score is None:
        return bool(exercise.findings)  # only a question that could not be read has any
    return exercise.score < exercise.max_score - _SLACK


def _marks(exercise: ExerciseResult) -> str:
    return f"{exercise.score or 0:g} of {exercise.max_score:g} on {exercise.id}"


def _on_variant(result: Result) -> str:
    return f" (variant {result.variant})" if result.variant else ""


def _why(exercise: ExerciseResult) -> str:
    failed = [finding for finding in exercise.findings if not finding.passed]
    return "".join(
        f"\n    {f.title} {' '.join(m.id for m in f.mistakes)} {f.evidence}".rstrip()
        for f in failed[:3]
    )
