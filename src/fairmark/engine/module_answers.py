"""Finds a student's versions of the modules that they were to complete."""

from collections.abc import Iterator, Mapping

from fairmark.model.assignment import Assignment, MasterCell
from fairmark.model.submission import Note
from fairmark.notebook.module_definitions import STUBS_KEY, module_text, still_stubs

_MOST_SHOWN = 100_000  # characters


class ModuleAnswers:
    def __init__(self, assignment: Assignment, files: Mapping[str, bytes]) -> None:
        self._stubs = assignment.masters[0].metadata[STUBS_KEY] if assignment.solved_files else {}
        self._texts = {path: module_text(files[path]) for path in self._stubs if path in files}
        self._blank = {
            path: set(still_stubs(text, self._stubs[path])) for path, text in self._texts.items()
        }

    def __bool__(self) -> bool:
        return bool(self._texts)

    def texts(self, cell: MasterCell) -> list[str]:
        """Return the exercise's modules, each under its name, unless its part is left blank."""
        return [
            f"# {path}\n{self._texts[path][:_MOST_SHOWN]}"
            for path, names in cell.modules.items()
            if path in self._texts and not self._blank[path].issuperset(names)
        ]

    def notes(self) -> Iterator[Note]:
        for path in self._stubs:
            if path not in self._texts:
                yield Note(f"{path} was not handed in.", attention=True, lost=True)
