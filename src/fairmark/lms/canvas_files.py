"""Undoes Canvas's renaming of uploads, and shapes feedback for the name that Canvas gives it."""

import json
import re
from collections.abc import Iterator, Mapping

from fairmark.lms.zip_files import zipped

# Attachment.make_unique_filename adds -1 to -7 and then a UUID. Older versions went on counting.
_RENAMED = re.compile(
    r"(.+?)-(?:\d{1,3}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.[A-Za-z]\w*)*(?:\.\w*)?)"
)
_METADATA = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}  # or Jupyter asks
_CARRIERS = (".ipynb", ".zip")


def earlier_names(name: str) -> Iterator[str]:
    """Yield what the file may have been called: `u-1.py` and then `u.py`, for `u-1-2.py`."""
    while found := _RENAMED.fullmatch(name):
        yield (name := found[1] + found[2])


def can_carry_feedback(name: str) -> bool:
    return name.lower().endswith(_CARRIERS)


def feedback_file(name: str, pages: Mapping[str, bytes]) -> bytes:
    """Put the pages in a file that opens as `name`, which Canvas calls it whatever we do."""
    if name.lower().endswith(".ipynb"):
        cells = [_output_cell(page.decode()) for page in pages.values()]
        notebook = {"cells": cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(notebook, indent=1).encode()
    return zipped(pages.items())


def _output_cell(page: str) -> dict[str, object]:
    body = re.sub(r"(?s)^.*?<body>|</body>.*", "", page)  # its styles would spread over the editor
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {},
        "source": "# Running this clears your feedback. Trust the notebook to see its formulas.",
        "outputs": [{"output_type": "display_data", "metadata": {}, "data": {"text/html": body}}],
    }
