"""Prints text that students chose, without letting it steer the terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len


def printable(text: str, most: int = 400) -> str:
    """Return the text on one line, with control and invisible characters spelt out."""
    line = " ".join(text.split())
    line = line if len(line) <= most else f"{line[:most]}..."
    if line.isprintable():
        return line
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in line)


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Return the rows in aligned columns, less those that are empty in every row."""
    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    used = [column for column in zip(*lines, strict=True) if any(column[1:])]
    widths = [max(map(cell_len, column)) for column in used]
    padded = [
        [cell + " " * (width - cell_len(cell)) for cell in column]
        for column, width in zip(used, widths, strict=True)
    ]
    return "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))


def section(title: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield f"\n{title}:"
        yield from (f"  {printable(line)}" for line in lines)
