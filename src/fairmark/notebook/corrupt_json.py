"""Reads the whole cells of a notebook whose JSON is cut short, corrupt or badly merged."""

import json
import re
from typing import Any

_DECODER = json.JSONDecoder(strict=False)
_CELL_START = re.compile(r'\{\s*"(?:attachments|cell_type|execution_count|id|metadata|source)"')
_CONFLICT_MARK = re.compile(r"^([<|=>])\1{6}(?: .*)?\r?$", re.MULTILINE)
_MOST_FAILURES = 30  # each may cost a pass over the file


def rescue(text: str) -> tuple[dict[str, Any], str]:
    """Parse a notebook, and say what damage was got round: none if it is sound or past saving."""
    try:
        notebook = _DECODER.decode(text)
    except ValueError:
        return _from_broken(text)
    return (notebook if isinstance(notebook, dict) else {}), ""


def _from_broken(text: str) -> tuple[dict[str, Any], str]:
    if _CONFLICT_MARK.search(text):
        cells = _both(_whole_cells(_side(text, "<")), _whole_cells(_side(text, "=")))
        damage = "has an unresolved merge conflict; the cells of both sides were read"
    else:
        cells = _whole_cells(text)
        damage = f"is cut short or corrupt; the cells that are whole ({len(cells)}) were read"
    return ({"cells": cells}, damage) if cells else ({}, "")


def _whole_cells(text: str) -> list[dict[str, Any]]:
    cells, position, failures = [], 0, 0
    while failures < _MOST_FAILURES and (start := _CELL_START.search(text, position)):
        try:
            found, position = _DECODER.raw_decode(text, start.start())
        except ValueError:
            position, failures = start.end(), failures + 1
            continue
        if "cell_type" in found and "source" in found:  # nbgrader's labels hold a type too
            cells.append(found)
        elif isinstance(found.get("cells"), list):  # a whole notebook, with junk around it
            cells += [cell for cell in found["cells"] if isinstance(cell, dict)]
    return cells


def _side(text: str, opening: str) -> str:
    """Return the text with each conflict settled for the side that follows this mark."""
    first, *rest = _CONFLICT_MARK.split(text)
    parts = zip(rest[::2], rest[1::2], strict=True)
    return first + "".join(part for mark, part in parts if mark in (opening, ">"))


def _both(ours: list[dict[str, Any]], theirs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Return the cells of both sides in order, with those that they share once."""
    from rapidfuzz.distance import Indel

    keys = (
        [repr((cell.get("id"), cell.get("source"))) for cell in side] for side in (ours, theirs)
    )
    merged = []
    for tag, start, end, their_start, their_end in Indel.opcodes(*keys).as_list():
        merged += theirs[their_start:their_end] if tag == "insert" else ours[start:end]
    return merged
