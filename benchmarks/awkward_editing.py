"""A student's copy of a notebook, with the edits and accidents that editors allow."""

import json

from notebook_cells import cell_with_id


def answer(name, text):
    """An instructor's answer cell, in which a function keeps its first line."""
    head, _, body = text.partition(":\n")
    if not body:
        return cell_with_id(name, f"### BEGIN SOLUTION\n{text}\n### END SOLUTION", solution=True)
    source = f"{head}:\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION"
    return cell_with_id(name, source, solution=True)


def checking(name, visible, hidden, points=1):
    source = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    return cell_with_id(name, source, grade=True, locked=True, points=points)


class Editor:
    def __init__(self, data):
        self.notebook = json.loads(data)
        self.cells = self.notebook["cells"]
        self.made = 0
        for entry in self.cells:
            entry["source"] = "".join(entry["source"])

    def __getitem__(self, cell_id):
        return self.cells[self.index(cell_id)]

    def index(self, cell_id):
        return [entry.get("id") for entry in self.cells].index(cell_id)

    def add(self, after, text, kind="code", metadata=None):
        self.made += 1
        new = cell_with_id(f"new{self.made}", text, kind) | {"metadata": metadata or {}}
        self.cells.insert(self.index(after) + 1, new)
        return new["id"]

    def paste(self, cell_id, after, text=None):
        original = self[cell_id]
        text = original["source"] if text is None else text
        return self.add(after, text, original["cell_type"], original["metadata"])

    def delete(self, cell_id):
        return self.cells.pop(self.index(cell_id))

    def move(self, cell_id, after):
        moved = self.delete(cell_id)
        self.cells.insert(self.index(after) + 1, moved)

    def merge(self, first, second, keep):
        self[keep]["source"] = f"{self[first]['source']}\n\n{self[second]['source']}"
        self.delete(second if keep == first else first)

    def split(self, cell_id, line):
        lines = self[cell_id]["source"].split("\n")
        self[cell_id]["source"] = "\n".join(lines[:line])
        return self.paste(cell_id, cell_id, "\n".join(lines[line:]))

    def make_text(self, cell_id, kind):
        """Turn a code cell into Markdown or raw text."""
        entry = self[cell_id]
        entry["cell_type"] = kind
        del entry["outputs"], entry["execution_count"]

    def strip(self, *, labels=True, ids=True):
        for entry in self.cells:
            if labels:
                entry["metadata"] = {}
            if ids:
                entry.pop("id", None)

    def bytes(self):
        return json.dumps(self.notebook, indent=1, sort_keys=True, ensure_ascii=False).encode()
