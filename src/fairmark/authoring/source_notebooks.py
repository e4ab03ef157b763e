"""Reads an assignment's notebooks from source/, under the course's nbgrader settings."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from fairmark.authoring.cache import cached, json_digest
from fairmark.files.decoding import read_text
from fairmark.files.listing import walk
from fairmark.model.assignment import MasterNotebook
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.notebook.master import build_master, refit
from fairmark.notebook.solution_markers import Markers, Region
from fairmark.notebook.source_cells import Json, SourceCell, Style, source_cells
from fairmark.notebook.write_released import notebook_bytes

# Steps of nbgrader's that `build_master` does itself.
_STOCK = (
    *("IncludeHeaderFooter", "InstantiateTests", "LockCells", "ClearSolutions", "ClearOutput"),
    *("CheckCellMetadata", "ComputeChecksums", "SaveCells", "ClearHiddenTests", "ClearMarkScheme"),
    "Generate",
)


def read_master(course: Course, path: Path) -> MasterNotebook:
    style = style_of(course)
    cells, metadata = read_cells(course, path)
    before, after = _extra_steps(course, cells)
    if before:
        joined = {"cells": [{**cell.json, "source": cell.text} for cell in cells]}
        changed = _preprocessed(course, path, {**joined, "metadata": metadata}, before)
        cells, metadata = source_cells(changed, course.relative(path)), changed["metadata"]
    master = build_master(path.stem, cells, metadata, style)
    if after:
        released = json.loads(notebook_bytes(master))
        master = refit(master, _preprocessed(course, path, released, after), style)
    return master


def read_cells(course: Course, path: Path) -> tuple[list[SourceCell], Json]:
    """Return a notebook's cells between the course's header and footer, and its metadata."""
    notebook = _read_notebook(course, path)
    _refuse_other_languages(notebook["metadata"], course.relative(path))
    cells = source_cells(notebook, course.relative(path))
    header, footer = _included(course, "header"), _included(course, "footer")
    return [*header, *cells, *footer], notebook["metadata"]


def style_of(course: Course) -> Style:
    plain = Markers()
    stub = course.option("ClearSolutions", "code_stub", {})
    stubs = stub.get_value({}) if hasattr(stub, "get_value") else stub  # set by .update()
    markers = Markers(
        solution=_region(course, "ClearSolutions", "solution", plain.solution),
        hidden_tests=_region(course, "ClearHiddenTests", "test", plain.hidden_tests),
        mark_scheme=_region(course, "ClearMarkScheme", "mark_scheme", plain.mark_scheme),
        code_stub=stubs if isinstance(stubs, str) else stubs.get("python", plain.code_stub),
        text_stub=course.option("ClearSolutions", "text_stub", plain.text_stub),
    )
    locks = [field for field in fields(Style) if field.name.startswith("lock_")]
    return Style(markers, *(course.option("LockCells", f.name, f.default) for f in locks))


def _region(course: Course, section: str, word: str, plain: Region) -> Region:
    return Region(
        course.option(section, f"begin_{word}_delimeter", plain.begin),
        course.option(section, f"end_{word}_delimeter", plain.end),
        course.option(section, "enforce_metadata", True),
    )


def _included(course: Course, which: str) -> list[SourceCell]:
    name = course.option("IncludeHeaderFooter", which, "")
    return source_cells(_read_notebook(course, course.root / name), name) if name else []


def _read_notebook(course: Course, path: Path) -> Json:
    try:
        notebook = json.loads(read_text(path))
        if all("".join(c["source"]) is not None and c["cell_type"] for c in notebook["cells"]):
            return {"metadata": {}, **notebook}
        problem = "a cell has no type"
    except OSError as error:
        raise FairmarkError(
            f"Can't read {course.relative(path)}: {error.strerror}. Check its path and permissions."
        ) from error
    except (ValueError, RecursionError) as error:
        problem = str(error)
    except (KeyError, TypeError):
        problem = "it is not in notebook format 4"
    raise FairmarkError(
        f"{course.relative(path)} is not a readable notebook: {problem}. "
        "Mend it, or open it in JupyterLab and save it again."
    )


def _refuse_other_languages(metadata: Json, place: str) -> None:
    kernel = metadata.get("kernelspec", {})
    language = kernel.get("language") or metadata.get("language_info", {}).get("name") or "python"
    if not language.lower().startswith(("python", "ipython")):
        raise FairmarkError(
            f"{place} is written in {language}, and Fairmark grades only Python notebooks. "
            "Use nbgrader's own commands for this assignment."
        )


def _extra_steps(course: Course, cells: Iterable[SourceCell]) -> tuple[list[Any], list[Any]]:
    """Return the preprocessors that need nbgrader: before solutions are cleared, and after."""
    listed = course.option("GenerateAssignment", "preprocessors", [])
    steps = listed.get_value(list(_STOCK)) if hasattr(listed, "get_value") else list(listed)
    names = [_stock_name(step) for step in steps]
    cleared = names.index("ClearSolutions") if "ClearSolutions" in names else len(steps)
    before = [step for step in steps[:cleared] if not _stock_name(step)]
    word = course.option("InstantiateTests", "autotest_delimiter", "AUTOTEST")
    if any(cell.json["cell_type"] == "code" and word in cell.text for cell in cells):
        before.append("nbgrader.preprocessors.InstantiateTests")
    return before, [step for step in steps[cleared:] if not _stock_name(step)]


def _stock_name(step: Any) -> str | None:
    module, _, name = _dotted(step).rpartition(".")
    ours = not module or module.startswith(("nbgrader.", "fairmark."))
    return name if ours and name in _STOCK else None


def _dotted(step: Any) -> str:
    named = step if hasattr(step, "__name__") else type(step)
    return step if isinstance(step, str) else f"{named.__module__}.{named.__name__}"


def _preprocessed(course: Course, path: Path, notebook: Json, steps: list[Any]) -> Json:
    """Run the steps, or recall their result, since AUTOTEST needs a kernel."""

    def run() -> Json:
        from fairmark.bridge.preprocessing import preprocess

        return preprocess(course, path, notebook, steps)

    names = [_dotted(step) for step in steps]
    tests = course.root / course.option("InstantiateTests", "autotest_filename", "autotests.yml")
    modules = [course.root / f"{name.rpartition('.')[0].replace('.', '/')}.py" for name in names]
    beside = [file for file in walk(path.parent, course.ignore) if file.suffix != ".ipynb"]
    files = [(f.name, f.read_bytes()) for f in (tests, *modules, *beside) if f.is_file()]
    sections = [course.config.get(name.rpartition(".")[2], {}) for name in names]
    content = [_without_outputs(cell) for cell in notebook["cells"]]
    key = json_digest([content, notebook["metadata"], names, files, sections])
    result: Json = cached(course, key, run)
    return result


def _without_outputs(cell: Mapping[str, Any]) -> Json:
    return {key: value for key, value in cell.items() if key not in ("outputs", "execution_count")}
