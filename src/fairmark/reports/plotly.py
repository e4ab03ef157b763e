"""Draws Plotly figures with the course's own copy of plotly.js. A student supplies only data."""

import hashlib
from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from markupsafe import Markup

# A page lists its figures. A frame gets one as its name, since an address is too short for it.
_DRAW = """
for (const node of document.querySelectorAll('[data-plotly]')) {
  const figure = JSON.parse(node.dataset.plotly || window.name);
  node.textContent = '';
  Plotly.newPlot(node, {...figure, config: {responsive: true, displaylogo: false}});
}
"""


@dataclass(frozen=True)
class PlotlyScript:
    source: Markup
    policy: str  # lets this script run, and no other


@cache
def plotly_script() -> PlotlyScript | None:
    """Return the script for a page with figures, or None if Plotly is not installed."""
    package = find_spec("plotly")
    if package is None or package.origin is None:
        return None
    library = Path(package.origin).parent / "package_data" / "plotly.min.js"
    source = f"{library.read_text('utf-8')};{_DRAW}"
    digest = b64encode(hashlib.sha256(source.encode()).digest()).decode()
    return PlotlyScript(Markup(source), f"'sha256-{digest}' 'unsafe-eval'")  # WebGL traces eval
