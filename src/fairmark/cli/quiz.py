from pathlib import Path

import click


@click.command()
@click.argument("topic", required=False)
@click.option("--review", is_flag=True, help="Ask only what you last got wrong.")
@click.option("--progress", is_flag=True, help="Show your progress by concept, and ask nothing.")
def command(topic: str | None, review: bool, progress: bool) -> None:
    """Practise, with an instant verdict on each answer. It carries no points.

    TOPIC is an assignment's name, or a part of it. Without one you choose from a list.
    """
    from fairmark.cli._quiz_dialogue import choose_topic, run_quiz, show_progress
    from fairmark.services.practice import open_practice

    practice = open_practice(Path.cwd(), Path.cwd())
    if not progress:
        topic = topic if topic or review else choose_topic(practice)
        run_quiz(practice, topic, review)
    show_progress(practice, topic)
