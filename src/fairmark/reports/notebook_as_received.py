"""Recalls a notebook as one student received it: their edition, numbers and order of options."""

import functools
from dataclasses import dataclass

from markupsafe import Markup

from fairmark.model.assignment import UNSTAMPED, Assignment, MasterCell, MasterNotebook, Parameters
from fairmark.model.grade import Grade
from fairmark.notebook.question_history import keys_for
from fairmark.notebook.variants import SHARED, Stamp, parameters_in, personal_spec, personal_text
from fairmark.questions.answer_keys import key_markdown
from fairmark.questions.edited_questions import Key
from fairmark.questions.question import Spec
from fairmark.reports.cell_outputs import images_in, picture_files
from fairmark.reports.notebook_parts import Part, parts_of, without_title
from fairmark.reports.render_markdown import Images, authored


@dataclass(frozen=True)
class StudentCopy:
    master: MasterNotebook
    parts: list[Part]
    numbers: Parameters
    stamp: Stamp
    pictures: Images

    def part(self, exercise: str) -> Part | None:
        """Return the part that holds an exercise, unless that is newer than this copy."""
        return next((part for part in self.parts if exercise in part.exercise_ids), None)

    def spec(self, part: Part) -> Spec | None:
        """Return the part's question, with its options as they were lettered."""
        spec = _spec_of(part)
        return spec and personal_spec(spec, self.numbers, self.stamp)

    def prompt(self, part: Part) -> Markup:
        return Markup().join(self._shown(cell, _spec_of(part)) for cell in part.prompt)

    def _shown(self, cell: MasterCell, spec: Spec | None) -> Markup:
        text = personal_text(without_title(cell.released), self.numbers, self.stamp, spec)
        return authored(text, images_in(cell, self.pictures))


class StudentCopies:
    """Finds each student's copy of one assignment."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._pictures = picture_files({**assignment.starter_files, **assignment.files})
        self._notebook = functools.cache(self._find_notebook)
        self._keys = functools.cache(self._find_keys)

    def of(self, grade: Grade, notebook: str) -> StudentCopy:
        stamp = Stamp(grade.variant or SHARED, grade.editions.get(notebook, UNSTAMPED))
        edition = self._assignment.edition(stamp.edition)
        numbers = parameters_in(self._assignment, edition, stamp.token)
        return StudentCopy(*self._notebook(edition.id, notebook), numbers, stamp, self._pictures)

    def key(self, copy: StudentCopy, name: str) -> str:
        """Return the key that a question of this copy is graded by, as Markdown."""
        key = self._keys(copy.stamp.edition).get(name)
        if not (key and key.question):
            return "The key has changed in a way that does not apply to this wording."
        return key_markdown(key.question, copy.numbers)

    def _find_keys(self, edition_id: str) -> dict[str, Key]:
        editions = (*self._assignment.editions, self._assignment.draft)
        place = {edition.id: n for n, edition in enumerate(editions)}.get(edition_id, -1)
        return keys_for(editions[-1:]) | keys_for(editions[place:])

    def _find_notebook(self, edition_id: str, name: str) -> tuple[MasterNotebook, list[Part]]:
        assignment = self._assignment
        current = next((m for m in assignment.masters if m.name == name), MasterNotebook(name, ()))
        master = assignment.as_released(current, assignment.edition(edition_id))
        return master, parts_of(master)


def _spec_of(part: Part) -> Spec | None:
    return part.answers[0].spec if part.answers else None
