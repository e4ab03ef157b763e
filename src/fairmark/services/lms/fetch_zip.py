"""Makes a student's own copy of an assignment that came through an LMS, or updates it."""

from collections.abc import Callable
from pathlib import Path

from fairmark.lms.release_zip import read_handout
from fairmark.model.errors import FairmarkError
from fairmark.notebook.variants import token_of
from fairmark.student.update_folder import Fetched, update_folder


def fetch_zip(path: Path, home: Path, student_id: Callable[[str], str]) -> Fetched:
    """Unpack a release's zip in `home`. Where copies differ, `student_id` is asked whose it is."""
    handout = read_handout(path)
    student = student_id(handout.instructions.splitlines()[-1]) if handout.instructions else ""
    folder, token = home / handout.assignment, token_of(handout.assignment, student.strip())
    try:
        return update_folder(folder, handout.files, handout.group_tokens.get(token, token))
    except OSError as error:
        raise FairmarkError(
            f"Can't write {folder}: {error.strerror}. Fetch it in another folder."
        ) from error
