"""Names the encoding of text that was not saved as UTF-8."""

import chardet

# What editors and Excel write, by the language of Windows.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp874", "cp932", "gb18030", "cp949", "big5"),
    *(f"cp125{digit}" for digit in range(8)),
)


def encoding_of(data: bytes) -> str | None:
    """None if it is not text."""
    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
