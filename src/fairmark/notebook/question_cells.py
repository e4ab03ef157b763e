"""The two cells that a question becomes: its prompt, and a place for the answer."""

from collections.abc import Iterator
from dataclasses import replace

from fairmark.model.assignment import CONCEPT_TAG, SKIP_TAG, MasterCell, Role, Variants, prompt_id
from fairmark.model.errors import FairmarkError
from fairmark.notebook.source_cells import SourceCell, Style, master_cell
from fairmark.notebook.variants import SHARED, parameters_of
from fairmark.notebook.write_released import with_checksum
from fairmark.questions.from_yaml.parse_question import parse_question, sized
from fairmark.questions.parameters import parameter_names
from fairmark.questions.question import Question, Spec
from fairmark.questions.student_view import blank_answer, lettering, prompt_markdown, public_spec


def question_cells(source: SourceCell, style: Style) -> Iterator[MasterCell]:
    """Yield the locked prompt, and then the answer cell, which holds the key."""
    question = parse_question(source.text, source.place)
    order = lettering(question)
    prompt = {
        "cell_type": "markdown",
        "id": prompt_id(question.name),
        "source": prompt_markdown(question, order),
        "metadata": {"nbgrader": {"locked": True, "grade_id": prompt_id(question.name)}},
    }
    yield master_cell(SourceCell(prompt, source.place), style)
    if question.is_prediction:
        yield _prediction_cell(question, public_spec(question, order) | {"source": source.text})
        return

    marks = {"grade": True, "solution": True, "grade_id": question.name, "points": question.points}
    tags = {"tags": [CONCEPT_TAG + question.concept]} if question.concept else {}
    answer = {"cell_type": "code", "source": "", "metadata": {"nbgrader": marks, **tags}}
    blank = blank_answer(question)
    unanswered = replace(style, markers=replace(style.markers, code_stub=blank))
    cell = master_cell(SourceCell(answer, source.place), unanswered)
    metadata = {**cell.metadata, "fairmark": {"question": public_spec(question, order)}}
    yield replace(cell, source=blank, question=source.text, metadata=metadata)


def _prediction_cell(question: Question, spec: Spec) -> MasterCell:
    """Return an ordinary cell, which neither grading nor Submit takes for an answer."""
    blank = blank_answer(question)
    metadata = {"deletable": False, "tags": [SKIP_TAG], "fairmark": {"prediction": spec}}
    return MasterCell(
        question.name, "code", Role.PLAIN, blank, blank, tags=(SKIP_TAG,), metadata=metadata
    )


def sized_cell(cell: MasterCell, variants: Variants) -> MasterCell:
    """Return a question's answer cell, with the size of its key in its spec and its comment."""
    question = parse_question(cell.question or "", cell.id)
    try:
        shared = parameters_of(variants, SHARED)
        known = sized(question, shared)
        if known.size != 1 and not known.labels:  # its length may differ between students
            names = parameter_names(question)
            rows = [row for group in variants.values() for row in group if names & row.keys()]
            known = sized(question, shared, *(shared | row for row in map(dict, rows)))
    except FairmarkError:  # releasing reports a key that has no value
        return cell
    if known == question:
        return cell
    blank = blank_answer(known)
    released = cell.released.replace(blank_answer(question), blank)
    metadata = {**cell.metadata, "fairmark": {"question": public_spec(known, {})}}
    metadata = with_checksum(metadata, cell.kind, released)
    return replace(cell, source=blank, released=released, metadata=metadata)
