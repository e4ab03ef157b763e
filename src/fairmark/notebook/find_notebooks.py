"""Finds each of the assignment's notebooks among the files that a student handed in."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from posixpath import basename, dirname

from fairmark.model.assignment import UNSTAMPED, Edition, MasterNotebook, Role
from fairmark.model.course import Limits
from fairmark.model.submission import (
    CHECKPOINTS,
    SECRET,
    TIMESTAMP,
    Note,
    Submission,
    is_checkpoint,
)
from fairmark.model.wording import abridged
from fairmark.notebook.read_submitted import Document, Unreadable, read_document
from fairmark.notebook.repair.cell_text import defined, wanted_names
from fairmark.notebook.repair.restore import is_answered, restore
from fairmark.notebook.variants import stamps_in

_MOST_OTHERS = 20  # other files that are opened in search of a notebook
_FEWEST_TO_JUDGE = 4  # prompts, to tell that a notebook has others


@dataclass(frozen=True)
class Found:
    documents: dict[str, Document]  # by master name; absent when missing or unreadable
    files: dict[str, bytes]  # the rest: helper modules and data
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class _Copy:
    path: str
    master: MasterNotebook
    document: Document
    is_stamped: bool  # with an edition of this assignment

    @property
    def is_checkpoint(self) -> bool:
        return is_checkpoint(self.path)

    @cached_property
    def answers(self) -> set[tuple[str, str]]:
        cells, _ = restore(self.master, self.document)
        return {
            (cell.master.id, cell.source)
            for cell in cells
            if cell.master and cell.master.role is Role.ANSWER and is_answered(cell)
        }


def find_notebooks(
    masters: Sequence[MasterNotebook],
    submission: Submission,
    limits: Limits,
    editions: Sequence[Edition] = (),
) -> Found:
    """Return the file that counts for each notebook, which may be of any of these editions."""
    copies, faults = _read_candidates(masters, submission.files, limits, editions)
    chosen: list[_Copy] = []
    notes: list[Note] = []
    for master in masters:
        if mine := [copy for copy in copies if copy.master is master]:
            chosen.append(_choose(mine))
            notes += _notes_on(chosen[-1], mine, faults)
        else:
            notes.append(_missing(master, faults))
    taken = {*(copy.path for copy in copies), *(master.file_name for master in masters)}
    taken |= set(filter(is_checkpoint, submission.files))
    files = {path: data for path, data in submission.files.items() if path not in taken}
    documents = {copy.master.name: copy.document for copy in chosen}
    return Found(documents, _other_files(chosen, files), tuple(notes))


def _read_candidates(
    masters: Sequence[MasterNotebook],
    files: Mapping[str, bytes],
    limits: Limits,
    editions: Sequence[Edition],
) -> tuple[list[_Copy], dict[str, str]]:
    """Return the files that are one of the notebooks, and why each of the others is not."""
    copies: list[_Copy] = []
    faults = {}
    for path in _candidates(masters, files):
        if is_checkpoint(path) and all(_is_sound(master, copies) for master in masters):
            break
        try:
            document = read_document(files[path], limits)
            stamp = next(stamps_in(document), None)
            named = [e for e in editions if stamp and stamp.edition == e.id != UNSTAMPED]
            released = {old.name: old for edition in named for old in edition.masters}
            best = _master_of([released.get(m.name, m) for m in masters], path, document)
            master = next(master for master in masters if master.name == best.name)
            copies.append(_Copy(path, master, document, is_stamped=bool(named)))
        except Unreadable as fault:
            faults[path] = str(fault)
    return copies, faults


def _is_sound(master: MasterNotebook, copies: Sequence[_Copy]) -> bool:
    """Return whether a whole copy with answers was found, so that no checkpoint is needed."""
    return any(copy.master is master and copy.document.whole and copy.answers for copy in copies)


def _candidates(masters: Sequence[MasterNotebook], files: Mapping[str, bytes]) -> list[str]:
    names = {master.file_name for master in masters}
    paths = [path for path, data in files.items() if _may_be_notebook(path, data)]
    paths.sort(
        key=lambda path: (
            path not in names,
            is_checkpoint(path),
            not any(_is_named_for(master, path) for master in masters),
            path,
        )
    )
    return paths[: len(masters) + _MOST_OTHERS]


def _may_be_notebook(path: str, data: bytes) -> bool:
    name = basename(path).casefold()
    if name.startswith("._"):  # macOS keeps a file's attributes under such a name
        return False
    return ".ipynb" in name or (b'"cell_type"' in data[:2000] and b'"cells"' in data[:2000])


def _is_named_for(master: MasterNotebook, path: str) -> bool:
    return basename(master.name).casefold() in basename(path).casefold()


def _master_of(masters: Sequence[MasterNotebook], path: str, document: Document) -> MasterNotebook:
    """Return the master that this file is a copy of, by its content. Its name settles a tie."""
    scores = [
        (
            _resemblance(master, document),
            path == master.file_name,
            _is_named_for(master, path),
            -len(master.cells),
        )
        for master in masters
    ]
    best = max(scores)
    if not best[0]:
        raise Unreadable("has none of this assignment's exercises; it may belong to another")
    return masters[scores.index(best)]


def _resemblance(master: MasterNotebook, document: Document) -> float:
    """Count the signs that a document is a copy of this master: 0 if none is telling.

    A count, not a share, so that a notebook isn't taken for a shorter one that it includes.
    """
    texts = {cell.source.strip() for cell in document.cells}
    labels = {label for cell in document.cells for label in (cell.grade_id, cell.id) if label}
    same_text = sum(cell.released.strip() in texts for cell in master.cells)
    labelled = [cell.grade_id in labels or cell.id in labels for cell in master.cells]
    score = same_text + sum(labelled)
    answers = [place for place, cell in enumerate(master.cells) if cell.role is Role.ANSWER]
    if not answers:  # nothing to recognise it by, and nothing to lose
        return score or 0.5
    # A course's notebooks share a heading or their imports, which prove nothing.
    if any(labelled[place] for place in answers) or 3 * same_text >= len(master.cells):
        return score
    bound = set().union(*(defined(cell.source) for cell in document.cells))
    retyped = sum(bool(wanted_names(master.cells, place) & bound) for place in answers)
    return score + retyped if retyped else 0


def _is_doubtful(master: MasterNotebook, document: Document) -> bool:
    """Return whether the labels fit and the prompts don't, as in another assignment's `q1`."""
    fixed = [c for c in master.cells if c.role is not Role.ANSWER and c.released.strip()]
    given = [c.released.strip() for c in fixed if c.role is not Role.PLAIN or c.kind != "code"]
    texts = {cell.source.strip() for cell in document.cells}
    if len(given) < _FEWEST_TO_JUDGE or len(texts) < len(given) or not document.whole:
        return False
    return 4 * sum(text in texts for text in given) < len(given)


def _choose(copies: Sequence[_Copy]) -> _Copy:
    """Return the copy that was meant, judged by its name and by whether it was worked in."""
    if len(copies) == 1:
        return copies[0]
    most = max(len(copy.answers) for copy in copies)
    return max(
        copies,
        key=lambda copy: (
            bool(copy.answers),
            copy.document.whole or len(copy.answers) == most,
            not copy.is_checkpoint,
            basename(copy.path) == copy.master.file_name,
            -copy.path.count("/"),
            _is_named_for(copy.master, copy.path),
            [int(number) for number in re.findall(r"[0-9]{1,9}", copy.path)],  # the later download
        ),
    )


def _notes_on(chosen: _Copy, copies: Sequence[_Copy], faults: Mapping[str, str]) -> list[Note]:
    name, path = chosen.master.file_name, _shown(chosen.path)
    notes = [replace(note, text=f"{path} {note.text}.") for note in chosen.document.notes]
    if name in faults:
        notes.append(_missing(chosen.master, faults))
    if chosen.path != name:
        notes.append(Note(f"{path} was graded as {name}.", attention=chosen.is_checkpoint))
    if not chosen.is_stamped and _is_doubtful(chosen.master, chosen.document):
        text = f"{path} has little of this assignment's text; it may belong to another."
        notes.append(Note(text, attention=True))
    others = [copy for copy in copies if copy is not chosen and not copy.is_checkpoint]
    if rivals := [_shown(copy.path) for copy in others if copy.answers - chosen.answers]:
        text = f"{path} was graded, but there are different answers in {abridged(rivals)}."
        notes.append(Note(text, attention=True))
    return notes


def _missing(master: MasterNotebook, faults: Mapping[str, str]) -> Note:
    name = master.file_name
    if name in faults:
        return Note(f"{name} {faults[name]}.", attention=True, lost=True)
    reasons = [f" {_shown(path)} {fault}." for path, fault in faults.items()]
    return Note(f"{name} was not handed in.{''.join(reasons[:3])}", attention=True, lost=True)


def _shown(path: str) -> str:
    return " ".join(path.split())[-120:]


def _other_files(chosen: Iterable[_Copy], files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the files, with those beside each notebook moved to the top folder, where it runs."""
    moved = dict(files)
    for copy in chosen:
        folder = dirname(copy.path).removesuffix(CHECKPOINTS).rstrip("/")
        if folder:
            inside = {path for path in files if path.startswith(f"{folder}/")}
            moved = {path: data for path, data in moved.items() if path not in inside}
            moved |= {path.removeprefix(f"{folder}/"): files[path] for path in sorted(inside)}
    return {path: data for path, data in moved.items() if path not in (TIMESTAMP, SECRET)}
