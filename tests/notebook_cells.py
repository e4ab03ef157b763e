"""Builds notebook cells as JSON, for the tests and the benchmarks."""

_UNMARKED = {"grade": False, "solution": False, "locked": False, "schema_version": 3}


def cell(source, kind="code", grade_id=None, tags=(), **marks):
    """Return a cell. With a `grade_id`, `marks` such as `solution=True` are nbgrader's."""
    made = {"cell_type": kind, "source": source, "metadata": {"tags": list(tags)} if tags else {}}
    if grade_id:
        made["metadata"]["nbgrader"] = {"grade_id": grade_id, **_UNMARKED, **marks}
    return made | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def cell_with_id(name, source, kind="code", **marks):
    """Return a cell whose id is `name`. If it has `marks`, that is its grade id too."""
    return cell(source, kind, name if marks else None, **marks) | {"id": name}
