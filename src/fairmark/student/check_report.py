"""What `check` found for one exercise or question, and how it is shown."""

import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fairmark.model.result import Chart, Finding
from fairmark.student.plain_text import plain_text

# Edges and bars only: text keeps the theme's colour, so it is legible in light and dark.
_GREEN, _ORANGE, _GREY, _BLUE = "#009e73", "#d55e00", "#8c8c8c", "#3d9bd5"
_MOST_ROWS, _BAR_PIXELS = 24, 160


@dataclass(frozen=True)
class Checked:
    name: str
    passed: bool
    summary: str  # plain text: it may quote the student
    answered: bool = True
    findings: tuple[Finding, ...] = ()
    hints: tuple[str, ...] = ()
    printed: str = ""  # by the student's code
    judged: bool = True  # False: only read, so a tick would promise too much
    notes: tuple[str, ...] = ()  # Markdown

    @property
    def mark(self) -> str:
        if self.passed:
            return "✓" if self.judged else "●"
        return "✗" if self.answered else "○"


class Report:
    """Shows verdicts as Markdown, because every notebook editor renders the LaTeX in it."""

    def __init__(self, results: Sequence[Checked]) -> None:
        self.results = results

    def __repr__(self) -> str:
        return "\n".join(line for result in self.results for line in _lines(result))

    def _repr_markdown_(self) -> str:
        return "\n\n".join(map(_card, self.results))


def _lines(result: Checked) -> Iterator[str]:
    yield f"{result.mark} {result.name}: {result.summary}"
    for finding in result.findings:
        yield f"  {'✓' if finding.passed else '✗'} {plain_text(finding.title)}"
        details = [finding.evidence, *(plain_text(m.explanation) for m in finding.mistakes)]
        if finding.chart:
            bars = finding.chart.rows(_MOST_ROWS)
            details.append(finding.chart.title)
            details += [f"  {label}: {a:.3g} (wanted {b:.3g})" for label, a, b in bars]
        yield from (textwrap.indent(detail, "    ") for detail in details if detail)
    yield from (textwrap.indent(plain_text(note), "  ") for note in result.notes)
    yield from (f"  Hint: {plain_text(hint)}" for hint in result.hints)
    if result.printed:
        yield f"  Your code printed:\n{textwrap.indent(result.printed, '    ')}"


def _card(result: Checked) -> str:
    colour = {"✓": _GREEN, "●": _BLUE, "✗": _ORANGE, "○": _GREY}[result.mark]
    style = f"border-left: 4px solid {colour}; padding: 4px 12px; margin: 4px 0"
    heading = f"<b>{result.mark} {_as_text(result.name)}</b>: {_as_text(result.summary)}"
    parts = [f"<div>{heading}</div>", *map(_finding, result.findings), *result.notes]
    parts += [_folded("Hint", hint) for hint in result.hints]
    if result.printed:
        parts.append(_folded("What your code printed", f"<pre>{_as_text(result.printed)}</pre>"))
    return f'<div class="fairmark-check" style="{style}">\n\n' + "\n\n".join(parts) + "\n\n</div>"


def _finding(finding: Finding) -> str:
    if finding.passed:
        return f"✓ {finding.title}"
    first, _, rest = finding.evidence.partition("\n")
    details = [f"<p>{_as_text(first)}</p>"] * bool(first)
    details += [f'<pre style="margin: 0 0 1em">{_as_text(rest)}</pre>'] * bool(rest)
    details += [mistake.explanation for mistake in finding.mistakes]
    details += [_chart(finding.chart)] if finding.chart else []
    indented = ['<div style="margin-left: 1.2em">', *details, "</div>"]
    return "\n\n".join([f"✗ **{finding.title}**", *indented])


def _folded(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def _as_text(text: str) -> str:
    """Escape HTML and Markdown. An element of its own hides `$` or `\\` from MathJax."""
    escaped = re.sub(r"[^\w ]|_", lambda found: f"&#{ord(found[0])};", text)
    return re.sub("&#(?:36|92);", r"<span>\g<0></span>", escaped)


def _chart(chart: Chart) -> str:
    bars = chart.rows(_MOST_ROWS)
    sizes = [abs(x) for _, *pair in bars for x in pair if math.isfinite(x)]
    scale = _BAR_PIXELS / (max(sizes, default=0) or 1)

    def row(tag: str, *cells: str) -> str:
        return "".join(f'<{tag} style="text-align: left">{cell}</{tag}>' for cell in cells)

    def bar(value: float, colour: str) -> str:
        width = round(abs(value) * scale) if math.isfinite(value) else 0
        style = f"display: inline-block; height: 10px; width: {width}px; background-color: {colour}"
        return f'<span style="white-space: nowrap"><span style="{style}"></span> {value:.3g}</span>'

    rows = [row("th", _as_text(chart.title), "Yours", "Wanted")]
    rows += [row("td", _as_text(x), bar(a, _ORANGE), bar(b, _BLUE)) for x, a, b in bars]
    body = "".join(f"<tr>{cells}</tr>" for cells in rows)
    return f'<table style="margin-left: 0; table-layout: auto">{body}</table>'
