"""Starts and saves a timed quiz for the browser page. The server's clock decides."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec

from fairmark.model.assignment import MasterNotebook, prompt_id
from fairmark.model.errors import FairmarkError
from fairmark.notebook.question_selection import pool
from fairmark.questions.question import Spec
from fairmark.questions.student_view import options_markdown
from fairmark.reports.cell_outputs import images_in, picture_files
from fairmark.reports.render_markdown import Images, authored, phrase
from fairmark.services.answer_inputs import InputState, PublicSpec, input_state
from fairmark.services.serving.published_releases import released_names
from fairmark.services.serving.served_course import Caller, ServedCourse
from fairmark.services.serving.student_requests import opened
from fairmark.services.timed_quiz import Sitting, answer_source, hand_in_if_over, sitting_students


@dataclass(frozen=True)
class QuizBlock:
    """Some text, or a question. All HTML is the instructor's, and is sanitized."""

    html: str
    spec: Spec | None = None
    choices: tuple[str, ...] = ()  # the HTML of each option, or of each entry's label


@dataclass(frozen=True)
class QuizState:
    seconds_left: float
    is_over: bool
    answers: Mapping[str, str]
    readings: Mapping[str, InputState]  # how the grader will read each answer
    was_in_time: bool = True


@dataclass(frozen=True)
class OpenedQuiz:
    blocks: list[QuizBlock]
    state: QuizState


def start(caller: Caller, name: str) -> OpenedQuiz:
    """Return the student's questions. The first time, that starts their clock."""
    release = opened(caller, name, as_quiz=True)
    with caller.served.turn_of(caller.who):
        sitting = _sitting(caller, name)
        sitting.start(release.files, caller.arrived)
    pictures = picture_files(release.files)
    blocks = [block for master in sitting.masters for block in _blocks(master, pictures)]
    return OpenedQuiz(blocks, _state(sitting))


def save(caller: Caller, name: str, answers: Mapping[str, str], finish: bool = False) -> QuizState:
    """Keep the `answers` that have changed, and hand all in if the sitting is over."""
    with caller.served.turn_of(caller.who):
        sitting = _sitting(caller, name)
        was_in_time = sitting.save(answers, caller.arrived)
        if is_ending := finish or sitting.is_over(caller.arrived):
            sitting.finish(caller.arrived)
    if is_ending:
        caller.served.queue.add(name, caller.who)
    return _state(sitting, was_in_time)


def hand_in_expired(served: ServedCourse) -> None:
    """Hand in for each student whose time ran out while they were away."""
    course = served.course()
    for name in released_names(course):
        for student in sitting_students(course, name):
            with served.turn_of(student):
                if hand_in_if_over(course, served.gradebook, name, student, datetime.now(UTC)):
                    served.queue.add(name, student)


def _sitting(caller: Caller, name: str) -> Sitting:
    if not caller.course.rules(name).minutes:
        raise FairmarkError(f"{name} is not a timed quiz. Reload the page.")
    return caller.sitting(name)


def _state(sitting: Sitting, was_in_time: bool = True) -> QuizState:
    now, answers = datetime.now(UTC), sitting.answers
    readings = {
        cell.id: input_state(
            msgspec.convert(cell.spec, PublicSpec), answer_source(cell.id, answers.get(cell.id, ""))
        )
        for master in sitting.masters
        for cell in pool(master)
    }
    left = max(0, (sitting.ends - now).total_seconds())
    return QuizState(left, sitting.is_over(now), answers, readings, was_in_time)


def _blocks(master: MasterNotebook, pictures: Images) -> Iterator[QuizBlock]:
    specs = {prompt_id(cell.id): cell.spec for cell in pool(master)}
    for cell in (cell for cell in master.cells if cell.kind == "markdown"):
        text, spec = cell.released, specs.get(cell.id)
        images = images_in(cell, pictures)
        choices = [phrase(names[0]) for names in (spec or {}).get("labels", ())]
        if spec and spec["type"] in ("choice", "several"):  # whose options stand by their inputs
            text = text.replace(options_markdown(spec), "")
            choices = [authored(option["text"], images) for option in spec["options"]]
        yield QuizBlock(str(authored(text, images)), spec, tuple(map(str, choices)))
