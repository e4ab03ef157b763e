"""The conversation of `fairmark quiz`."""

import shutil
import textwrap
from contextlib import suppress

import click

from fairmark.cli._terminal import printable, table
from fairmark.model.errors import FairmarkError
from fairmark.services.practice import Practice, PracticeResult
from fairmark.student.plain_text import plain_text
from fairmark.student.practice_cards import Card

_WIDEST = 90
_COMMANDS = "Type an answer, or: hint (?), another (like this one), skip, quit."


def choose_topic(practice: Practice) -> str | None:
    topics = practice.topics()
    if len(topics) < 2:
        return None
    rows = [(t.name, t.title, f"{t.mastered} of {t.questions}", str(t.to_review)) for t in topics]
    click.echo(table(("Topic", "Title", "Mastered", "To review"), rows))
    while topic := _ask("\nTopic (Enter for all)"):
        try:
            practice.progress(topic)
            return topic
        except FairmarkError as error:
            click.echo(error)
    return None


def run_quiz(practice: Practice, topic: str | None, review: bool) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (loading it gives input() its arrow keys)
    card = practice.draw(topic, review)
    if card:
        click.secho(_COMMANDS, dim=True)
    with suppress(click.Abort):  # quit, Ctrl-C or Ctrl-D
        while card:
            again = _pose(practice, card) == "another"
            alike = practice.another(card.id, review) if again else None
            card = alike or practice.draw(topic, review, card.id)
        click.echo("\nThere is nothing left to review.")


def show_progress(practice: Practice, topic: str | None) -> None:
    rows = []
    for each in practice.progress(topic):
        bar = ("#" * round(10 * (each.mastered / each.questions))).ljust(10, ".")
        rows.append(
            (each.concept, bar, f"{each.mastered} of {each.questions}", str(each.to_review))
        )
    click.echo("\n" + table(("Concept", "", "Mastered", "To review"), rows))


def _pose(practice: Practice, card: Card) -> str:
    """Ask one question until the student leaves it, and return the command that they typed."""
    _show(card)
    hints, solution = 0, None
    while (reply := _ask("\nAnswer")).lower() not in ("another", "skip"):
        if reply.lower() in ("hint", "?"):
            _say(_hint(practice, card, hints))
            hints += 1
        elif reply.lower() in ("", "help"):
            click.secho(_COMMANDS, dim=True)
        elif reply.lower() == "solution":
            _say(_worked(solution))
        else:
            outcome = practice.answer(card.id, reply)
            solution = outcome.solution if outcome.readable else solution
            if _tell(outcome):
                return _after_right(outcome.solution)
    return reply.lower()


def _after_right(solution: str) -> str:
    offer = f"\nEnter for the next, or: {'solution, ' * bool(solution)}another, quit"
    while (reply := _ask(offer).lower()) == "solution":
        _say(_worked(solution))
    return reply


def _worked(solution: str | None) -> str:
    if solution is None:
        return "Try an answer first. The worked solution opens after that."
    return plain_text(solution) or "This question has no worked solution."


def _ask(prompt: str) -> str:
    reply: str = click.prompt(prompt, default="", show_default=False).strip()
    if reply.lower() in ("quit", "exit"):
        raise click.Abort
    return reply


def _show(card: Card) -> None:
    click.secho(f"\n{card.topic}: {card.concept}\n", bold=True)
    _say(plain_text(card.prompt))
    for key, mark, form in (("items", "number", "  {}. "), ("options", "letter", "  ({}) ")):
        if key in card.spec:
            click.echo()
        for part in card.spec.get(key, ()):
            _say(plain_text(part["text"]), first=form.format(part[mark]))
    click.echo()
    _say(card.spec["how"].replace('"', ""))


def _hint(practice: Practice, card: Card, index: int) -> str:
    if index >= card.hints:
        return "There is no further hint." if card.hints else "This question has no hints."
    return f"Hint {index + 1} of {card.hints}: {plain_text(practice.hint(card.id, index))}"


def _tell(outcome: PracticeResult) -> bool:
    if outcome.correct:
        click.secho("Right.", fg="green", bold=True)
    elif outcome.readable:
        click.secho("Partly right." if outcome.credit else "Not right.", fg="red", bold=True)
    _say(printable(outcome.evidence))
    for text in filter(None, [*(m.explanation for m in outcome.mistakes), outcome.explanation]):
        _say(plain_text(text))
    if outcome.readable and not outcome.correct:
        offer = "solution, " * bool(outcome.solution)
        click.secho(f"Try again, or: hint, {offer}another, skip.", dim=True)
    return outcome.correct


def _say(text: str, first: str = "") -> None:
    """Print prose wrapped to the window; indented lines, tables and lists keep their shape."""
    width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
    indent, blocks = " " * len(first), list[str]()
    for paragraph in text.split("\n\n"):
        shaped = any(line.startswith(("  ", "|", "- ")) for line in paragraph.splitlines())
        for part in paragraph.splitlines() if shaped else [paragraph]:
            start = indent if blocks else first
            blocks.append(
                textwrap.fill(part, width, initial_indent=start, subsequent_indent=indent)
            )
        blocks.append("")
    click.echo("\n".join(blocks[:-1]))
