"""The cell that lets a downloaded notebook run on its own. Grading never sees it."""

import base64

from fairmark.model.assignment import SKIP_TAG, MasterCell, Role

_FIRST = "# @title Set-up: run this cell first"  # which Colab shows in place of the code
_LAST = "# End of set-up"
_CODE = """{first}
# It unpacks this assignment's files and checks. It installs nothing, and needs no network.
def _set_up(library, files):
    import base64, io, os, sys, tempfile, zipfile

    if "NBGRADER_EXECUTION" in os.environ:
        return
    if sys.version_info < (3, 11):
        raise RuntimeError("The checks need Python 3.11 or later. Choose a newer kernel.")
    folder = tempfile.mkdtemp(prefix="fairmark-checks-")
    zipfile.ZipFile(io.BytesIO(base64.b64decode(library))).extractall(folder)
    sys.path.insert(0, folder)
    from fairmark.student.set_up import set_up

    set_up(folder, {assignment!r}, base64.b64decode(files), {apart!r})


_set_up(
    "{library}",
    "{files}",
)
{last}"""


def set_up_cell(assignment: str, library: bytes, files: bytes, apart: list[str]) -> MasterCell:
    """Return the cell around two zip files. `apart` names the files that were too large for it."""
    code = _CODE.format(
        first=_FIRST,
        last=_LAST,
        assignment=assignment,
        apart=apart,
        library=base64.b64encode(library).decode(),
        files=base64.b64encode(files).decode(),
    )
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}, "tags": [SKIP_TAG]}
    return MasterCell("fairmark-set-up", "code", Role.PLAIN, code, code, metadata=folded)


def without_set_up(source: str) -> str | None:
    """Return what a cell holds besides the set-up, or None if it holds only that."""
    before, first, rest = source.partition(_FIRST)
    _, last, after = rest.partition(_LAST)
    if not (first and last):
        return source
    return (before + after).strip("\r\n") if (before + after).strip() else None
