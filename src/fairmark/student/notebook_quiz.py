"""`quiz("topic")` in a notebook: JupyterLab's extension draws it."""

MIME_TYPE = "application/vnd.fairmark.quiz+json"


def quiz(topic: str | None = None) -> None:
    """Show a self-check quiz on one topic, or a choice of them."""
    from IPython.display import display

    command = "fairmark quiz" if topic is None else f"fairmark quiz {topic}"
    fallback = (
        "JupyterLab with Fairmark installed shows a self-check quiz here. In any other editor, "
        f"install Fairmark, open a terminal in this notebook's folder and run:\n\n    {command}"
    )
    display({MIME_TYPE: {"topic": topic}, "text/plain": fallback}, raw=True)
