"""The marked regions of an instructor's cell: solutions, hidden tests and mark schemes."""

from dataclasses import dataclass

from fairmark.model.errors import FairmarkError


@dataclass(frozen=True)
class Region:
    """A pair of delimiters. As in nbgrader, a line need only contain one."""

    begin: str
    end: str
    enforced: bool = True  # it is an error in a cell of the wrong type

    def is_in(self, source: str) -> bool:
        return self.begin in source

    def replace(self, source: str, place: str, stub: str | None = None) -> str:
        """Return `source` with each region taken out, and `stub` indented in its place."""
        kept: list[str] = []
        inside = False
        for line in source.split("\n"):
            if self.begin in line:
                if inside:
                    raise self._unclosed(place)
                inside = True
                indent = line[: len(line) - len(line.lstrip())]
                kept += [] if stub is None else [indent + part for part in stub.split("\n")]
            elif self.end in line:
                inside = False
            elif not inside:
                kept.append(line)
        if inside:
            raise self._unclosed(place)
        return "\n".join(kept)

    def spans(self, source: str) -> list[range]:
        """Return the numbers of each region's lines, from 1, with its delimiters."""
        lines = list(enumerate(source.split("\n"), 1))
        starts = [number for number, line in lines if self.begin in line]
        ends = [number for number, line in lines if self.end in line and self.begin not in line]
        return [range(start, end + 1) for start, end in zip(starts, ends, strict=False)]

    def unmarked(self, source: str) -> str:
        """Return `source` without the lines that hold the delimiters."""
        lines = source.split("\n")
        return "\n".join(line for line in lines if self.begin not in line and self.end not in line)

    def _unclosed(self, place: str) -> FairmarkError:
        return FairmarkError(
            f"{place}: {self.begin} has no {self.end} after it. Add it, or mend its spelling."
        )


@dataclass(frozen=True)
class Markers:
    solution: Region = Region("BEGIN SOLUTION", "END SOLUTION")
    hidden_tests: Region = Region("BEGIN HIDDEN TESTS", "END HIDDEN TESTS")
    mark_scheme: Region = Region("BEGIN MARK SCHEME", "END MARK SCHEME")
    code_stub: str = "# YOUR CODE HERE\nraise NotImplementedError()"
    text_stub: str = "YOUR ANSWER HERE"

    @property
    def regions(self) -> tuple[Region, ...]:
        return self.solution, self.hidden_tests, self.mark_scheme

    @property
    def delimiters(self) -> list[str]:
        return [text for region in self.regions for text in (region.begin, region.end)]

    def model_answer(self, source: str, place: str) -> str:
        """Return an answer cell's solution, without its markers and mark scheme."""
        return self.solution.unmarked(self.mark_scheme.replace(source, place))
