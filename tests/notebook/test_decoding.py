import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairmark.files.decoding import decode, read_text


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\x1b\ufeff")))
def test_valid_utf_8_is_never_misread(text):
    for prefix in ("", "%PDF-", "# coding: cp1251\n"):
        decoded = decode((prefix + text).encode())
        assert (decoded.text, decoded.is_guess) == (prefix + text, False)


@pytest.mark.parametrize(
    ("line", "encoding"),
    [("Łukasz,Nowak", "cp1250"), ("Zoë,Smith", "cp1252"), ("triées = sorted(x)", "cp1252")],
)
def test_one_accented_word_among_english_is_read(line, encoding):
    text = "first name,last name\r\n" * 20_000 + line
    assert decode(text.encode(encoding)).text.endswith(line)


def test_a_course_s_file_in_a_code_page_is_read_with_a_warning(tmp_path, caplog):
    (tmp_path / "bank.yaml").write_bytes("title: Moyennes pondérées\r\n".encode("cp1252"))
    assert read_text(tmp_path / "bank.yaml") == "title: Moyennes pondérées\n"
    assert "bank.yaml was read as cp1252" in caplog.text
