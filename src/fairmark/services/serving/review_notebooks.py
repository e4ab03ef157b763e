"""Reviews or updates the notebooks that a student chose on the browser page.

They are read as the grader reads them, since Colab renames a notebook and drops its metadata.
"""

import json
from dataclasses import dataclass

from fairmark.engine.editions import Editions
from fairmark.model.assignment import Assignment, MasterNotebook, Role
from fairmark.model.errors import FairmarkError
from fairmark.model.submission import Submission
from fairmark.notebook.edition_files import is_released_notebook, read_edition
from fairmark.notebook.find_notebooks import find_notebooks
from fairmark.notebook.master import released_master
from fairmark.notebook.read_submitted import Document
from fairmark.notebook.repair.restore import is_answered, restore
from fairmark.notebook.update_notebook import updated_notebook
from fairmark.notebook.variants import parameters_of, personalise, stamps_in, token_of
from fairmark.notebook.write_released import notebook_bytes
from fairmark.questions.answers.read_answer import read_cell
from fairmark.records.stored_editions import stored_editions
from fairmark.services.collect.attempt_archive import Files
from fairmark.services.serving.served_course import Caller
from fairmark.services.serving.standalone_notebooks import Download, self_contained
from fairmark.services.serving.student_requests import opened, own_copy


@dataclass(frozen=True)
class _Upload:
    document: Document
    given: MasterNotebook  # as the student got it
    edition: str
    token: str
    is_own: bool  # or a partner's
    is_latest: bool


def review(caller: Caller, name: str, files: Files) -> list[str]:
    """Return what the student should hear of before they hand these files in."""
    uploads, warnings = _read(caller, name, files)
    blank, unfinished = [], []
    for upload in uploads.values():
        for cell in restore(upload.given, upload.document)[0]:
            if cell.master and cell.master.role is Role.ANSWER:
                spec, exercise = cell.master.spec, cell.master.grade_id or ""
                state = read_cell(spec, cell.source).state if spec else None
                blank += [exercise] * (state == "blank" or not is_answered(cell))
                unfinished += [exercise] * (state in ("partial", "unreadable"))
    if blank:
        warnings.append(f"Not answered: {', '.join(blank)}.")
    if unfinished:
        warnings.append(f"Unfinished, or can't be read: {', '.join(unfinished)}. Run their checks.")
    if not all(upload.is_own for upload in uploads.values()):
        warnings.append("This is not your own copy. Download yours, and work in that.")
    if not all(upload.is_latest for upload in uploads.values()):
        warnings.append("Your instructor has corrected this. Update keeps your answers.")
    return warnings


def update(caller: Caller, name: str, files: Files) -> Download:
    """Return the latest edition around the student's work. Nothing is kept here."""
    uploads, faults = _read(caller, name, files)
    if not uploads:
        raise FairmarkError(f"Nothing was updated. {' '.join(faults)}".replace("handed in", "sent"))
    copy, news = own_copy(caller, name), []
    own = dict(copy.files)
    for file, upload in uploads.items():
        if upload.token != copy.token:
            raise FairmarkError(f"That {file} has other numbers than your copy. Download yours.")
        new, moves = _master(file, own[file]), copy.moves.get(upload.edition, {})
        updated = updated_notebook(upload.document, upload.given, new, moves)
        own[file] = updated.content
        news.append(f"{file} has your answers, the latest text and the latest files.")
        news += updated.changes
    packed = self_contained(name, own).items()
    kept = {n: data for n, data in packed if n in uploads or not is_released_notebook(n)}
    return Download(kept, (*news, "Go on in the new file, with a fresh kernel."))


def _read(caller: Caller, name: str, files: Files) -> tuple[dict[str, _Upload], list[str]]:
    """Return the notebooks under their released names, and what the grader would flag of them."""
    latest = read_edition(opened(caller, name).files)
    policy, student = caller.policy(name), caller.who
    own_tokens = [token_of(name, who) for who in (policy.login(student), *policy.members(student))]
    stored = stored_editions(caller.course, name)
    history = (*(edition for edition in stored if edition.id != latest.id), latest)
    editions = Editions(
        Assignment(name, latest.masters, variants=latest.variants, editions=history)
    )
    limits = caller.course.with_limits_of(name).limits
    found = find_notebooks(latest.masters, Submission(student, files), limits, history)
    uploads = {}
    for notebook, document in found.documents.items():
        seen = next((stamp.token for stamp in stamps_in(document) if stamp.token), own_tokens[0])
        edition, shown = editions.given(notebook, document, seen)
        own = personalise(shown, parameters_of(edition.variants, seen), seen, edition.id)
        uploads[f"{notebook}.ipynb"] = _Upload(
            document,
            _master(notebook, notebook_bytes(own)),  # which leaves out the keys
            edition.id,
            seen,
            is_own=seen in own_tokens,
            is_latest=edition.id == latest.id,
        )
    return uploads, [note.text for note in found.notes if note.attention]


def _master(name: str, released: bytes) -> MasterNotebook:
    return released_master(name, json.loads(released))
