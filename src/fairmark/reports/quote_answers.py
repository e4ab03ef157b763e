"""Shows a student's answer, with any letters put into words."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from fairmark.model.assignment import MasterCell, Role
from fairmark.model.result import ExerciseResult
from fairmark.notebook.read_graded import GradedCell
from fairmark.questions.answers.read_answer import read_cell
from fairmark.questions.question import Spec
from fairmark.reports.cell_outputs import attached
from fairmark.reports.highlight_code import highlighted
from fairmark.reports.notebook_as_received import StudentCopy
from fairmark.reports.notebook_parts import Part
from fairmark.reports.render_markdown import phrase, prose

_LONGEST = 20_000
_NO_ANSWER = Markup('<p class="soft">No answer.</p>')


def quote_answer(
    copy: StudentCopy, part: Part, result: ExerciseResult, work: Sequence[GradedCell] = ()
) -> Markup:
    """Return the answer as HTML. `work` is the part's cells in the graded notebook."""
    is_on_module = any(cell.modules and cell.role is Role.TEST for cell in part.exercises)
    if not (part.answers or is_on_module):  # a task is done in cells that the student adds
        return Markup().join(_whole_cell(cell) for cell in work if cell.is_added)
    if not result.answered or not result.answer.strip():
        return _NO_ANSWER
    text = _shortened(result.answer)
    pictured = Markup().join(_whole_cell(c) for c in work if c.is_added and c.attachments)
    if not is_on_module and all(answer.kind == "markdown" for answer in part.answers):
        written = [c for c in work if c.grade_id in {answer.grade_id for answer in part.answers}]
        if any(c.attachments for c in written):
            return Markup().join(map(_whole_cell, written)) + pictured
        return _boxed(prose(text)) + pictured
    if spec := copy.spec(part):
        return _chosen(spec, text) or _listing(_without_instructions(text, part.answers[0]))
    return _listing(text) + pictured


def _whole_cell(cell: GradedCell) -> Markup:
    text = _shortened(cell.text)
    if cell.cell_type == "markdown":
        return _boxed(prose(text, attached(cell.attachments)))
    return _listing(text) if text.strip() else Markup()


def _boxed(content: Markup) -> Markup:
    return Markup('<div class="answer quoted" tabindex="0">{}</div>').format(content)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}\n… (the rest is not shown)"


def _listing(source: str) -> Markup:
    return Markup('<pre class="answer">{}</pre>').format(highlighted(source.strip("\n")))


def _without_instructions(text: str, cell: MasterCell) -> str:
    given = {line for line in cell.released.splitlines() if line.startswith("#")}
    return "\n".join(line for line in text.splitlines() if line not in given)


def _chosen(spec: Spec, text: str) -> Markup | None:
    """Return the chosen options in words, or None if the answer is not letters."""
    if "options" not in spec:
        return None
    chosen = read_cell(spec, text).meaning
    rows = Markup().join(_options(spec, chosen)) if chosen else None
    return rows and _boxed(Markup('<ul class="choices">{}</ul>').format(rows))


def _options(spec: Spec, chosen: tuple[str, ...] | dict[int, str]) -> Iterator[Markup]:
    texts = {option["letter"]: phrase(option["text"]) for option in spec["options"]}
    if isinstance(chosen, dict):
        for number, letter in sorted(chosen.items()):
            item = phrase(spec["items"][number - 1]["text"])
            yield Markup("<li>{} → <b>({})</b> {}</li>").format(item, letter, texts[letter])
    else:
        for letter in chosen:
            yield Markup("<li><b>({})</b> {}</li>").format(letter, texts[letter])
