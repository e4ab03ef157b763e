import json
import tracemalloc

import pytest
from damaged_notebooks import EVERYTHING, MASTER, RIGHT, WRONG, Copy, passed
from hypothesis import given, settings
from hypothesis import strategies as st

from fairmark.model.course import Limits
from fairmark.notebook.read_submitted import Unreadable, read_document
from fairmark.notebook.repair.restore import restore
from fairmark.notebook.write_graded import graded_notebook

LIMITS = Limits()
ACCENTED = Copy(RIGHT | {"why": "Parce que c'est carré."})
SOUND = ACCENTED.bytes()
fuzz = settings(derandomize=True, max_examples=200, deadline=None, database=None)


def sources(data):
    return [cell.source for cell in read_document(data, LIMITS).cells]


def graded(data):
    return passed(restore(MASTER, read_document(data, LIMITS))[0])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_unicode_with_a_byte_order_mark_reads_the_same(encoding):
    document = read_document(SOUND.decode().encode(encoding), LIMITS)
    assert document == read_document(SOUND, LIMITS)


@pytest.mark.parametrize(
    ("text", "code_page"), [("C'est carré.", "cp1252"), ("Радиус возведён.", "cp1251")]
)
def test_a_windows_code_page_is_graded_and_needs_attention(text, code_page):
    data = Copy(RIGHT | {"why": text}).bytes().decode().replace("\n", "\r\n").encode(code_page)
    assert graded(data) == EVERYTHING
    assert sources(data)[-1] == text
    (note,) = read_document(data, LIMITS).notes
    assert note.attention
    assert "UTF-8" in note.text


@pytest.mark.parametrize("escape", [rb"\ud800", rb"\udc80", rb"\u0000"])
def test_what_cannot_be_stored_is_replaced(escape):
    assert sources(SOUND.replace("é".encode(), escape))[-1] == "Parce que c'est carr\ufffd."


def test_nan_in_a_saved_output_is_no_damage():
    data = SOUND.replace(b'"outputs": []', b'"outputs": [{"data": NaN}]')
    assert read_document(data, LIMITS) == read_document(SOUND, LIMITS)


def test_reads_format_3():
    cells = [{"cell_type": "heading", "source": "Hi"}, {"cell_type": "code", "input": ["a\n", "b"]}]
    data = json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]}).encode()
    read = [(cell.kind, cell.source) for cell in read_document(data, LIMITS).cells]
    assert read == [("markdown", "Hi"), ("code", "a\nb")]


def test_reads_colabs_ids():
    data = b'{"cells": [{"cell_type": "code", "source": [], "metadata": {"id": "area"}}]}'
    assert read_document(data, LIMITS).cells[0].id == "area"


def test_a_file_cut_anywhere_gives_only_whole_cells():
    whole, longest = sources(SOUND), 0
    for end in range(SOUND.index(b"import math"), len(SOUND) - 1, 7):
        document = read_document(SOUND[:end], LIMITS)
        assert longest <= len(document.cells)
        longest = len(document.cells)
        assert [cell.source for cell in document.cells] == whole[:longest]
        assert document.notes[0].attention
        assert document.notes[0].lost
    assert longest == len(whole)


def test_a_corrupt_cell_costs_only_itself():
    assert graded(SOUND.replace(b"sum(double", b'"\0sum(double')) == {"test_area", "test_double"}


@pytest.mark.parametrize("data", [SOUND + b"\0" * 50, b"HTTP/1.1 200 OK\n\n" + SOUND])
def test_junk_around_a_notebook_is_passed_over(data):
    assert sources(data) == sources(SOUND)


@pytest.mark.parametrize("blank_first", [True, False])
@pytest.mark.parametrize("ancestor", [[], ["||||||| base", '"source": "old"']])
def test_a_merge_conflict_keeps_the_side_with_work(blank_first, ancestor):
    lines = []
    for ours, theirs in zip(
        *(c.bytes().decode().split("\n") for c in (Copy(), Copy({}))), strict=True
    ):
        first, second = (theirs, ours) if blank_first else (ours, theirs)
        conflict = ["<<<<<<< HEAD", first, *ancestor, "=======", second, ">>>>>>> main"]
        lines += [ours] if ours == theirs else conflict
    data = "\n".join(lines).encode()
    assert graded(data) == EVERYTHING
    assert "merge conflict" in read_document(data, LIMITS).notes[0].text


def test_a_conflict_inside_a_cell_needs_attention():
    text = f"<<<<<<< local\n{RIGHT['q3']}\n=======\n{WRONG['q3']}\n>>>>>>> remote"
    assert read_document(Copy({"q3": text}).bytes(), LIMITS).notes[0].attention


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b" \n", "empty"),
        (b"%PDF-1.7\n\xff\xfe", "not a notebook"),
        (b"<!DOCTYPE html>", "not a notebook"),
        (b"[1, 2]", "not a notebook"),
        (b'{"cells": 3}', "not a notebook"),
        (b"[" * 100_000, "nested"),
        (b'{"cells": [], "metadata": ' + b'{"a":' * 101 + b"1" + b"}" * 102, "nested"),
        (b'{"cells": [' + b'{"cell_type": "code"},' * 5000 + b"{}]}", "5,000 cells"),
        (b'{"cells": [' + b"{}," * 3_000_000 + b"{}]}", "values"),
    ],
    ids=range(10),
)
def test_says_why_a_file_is_refused(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read_document(data, LIMITS)


def test_the_limit_on_size_can_be_set():
    with pytest.raises(Unreadable, match="1 MB"):
        read_document(SOUND + b" " * 2**20, Limits(file_mb=1))


def test_saved_outputs_are_never_built():
    data = SOUND.replace(b'"outputs": []', b'"outputs": [' + b"[]," * 3_000_000 + b"[]]", 1)
    tracemalloc.start()
    read = sources(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert read == sources(SOUND)
    assert peak < len(data) / 10


def assert_refused_or_graded(data):
    try:
        document = read_document(data, LIMITS)
    except Unreadable:
        return
    cells, notes = restore(MASTER, document)
    assert len(json.loads(graded_notebook(MASTER, cells, {}, []))["cells"]) >= len(MASTER.cells)
    assert all(note.text.encode() for note in notes)


@fuzz
@given(st.lists(st.tuples(st.integers(0, len(SOUND)), st.integers(0, 40), st.binary(max_size=4))))
def test_survives_any_bytes_overwritten(edits):
    data = bytearray(SOUND)
    for start, length, junk in edits:
        data[start : start + length] = junk
    assert_refused_or_graded(bytes(data))


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    return [slot for key in keys for slot in [(value, key), *slots(value[key])]]


@pytest.mark.parametrize(
    "junk", [None, True, 10**400, "", "\ud800", [], [[1]], {"a": {}}], ids=range(8)
)
def test_survives_a_wrong_type_anywhere(junk):
    notebook = Copy({"area": RIGHT["area"]}).notebook
    for holder, key in slots(notebook):
        sound, holder[key] = holder[key], junk
        assert_refused_or_graded(json.dumps(notebook).encode())
        holder[key] = sound
