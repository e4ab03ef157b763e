"""Finds the files that a notebook's code refers to: by name, import, folder or pattern."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from fairmark.files.decoding import decode

_IMPORTING = (
    r"(?:(?:^|[;:])[ \t]*(?:from|import|%run|%load_ext|%aimport)[ \t]+(?:[\w. ]+,[ \t]*)*"
    r"""|import_module\(["'])"""
)
_STRING = re.compile(r"""(["'])([^"'\n]{1,200})\1""")
_COMMAND = re.compile(r"(?m)(?s:\A\s*%%(?:bash|sh|script)\b(.*))|(?:^|=)[ \t]*[!%](.*)")
# A part of a name that is filled in later: {n}, %02d, $n, or " + n + ".
_BLANK = re.compile(r"""\$?\{[^{}\n]*\}|%\d*[sdi]\b|\$\w+|["'] *\+[^"'\n]+\+ *["']""")
_PATH = re.compile(r"[\w*?./\[\]-]+")
_TEST_RUNNER = re.compile(
    r"pytest\.main|(?<!import )(?<!from )\bpytest\b(?!\.)|\bdiscover\b|-m\W+unittest"
)
_FOUND_BY_RUNNERS = ("test*.py", "*_test.py", "conftest.py", "__init__.py")
_SCRIPTS = ("*.py", "*.sh", "Makefile")


def without_comments(source: str) -> str:
    """Return code without its comments, since a mention there does not need a file."""
    return re.sub(r"(?m)(^|\s)#.*", "", source)


def spells(text: str, word: str) -> bool:
    """Return whether the text holds this name of a file or folder, and not as part of another."""
    return word in text and bool(re.search(rf"(?<![\w-]){re.escape(word)}(?!\w)", text))


def names(text: str, name: str) -> bool:
    """Return whether the text spells out the file's name, imports it or runs its folder."""
    path = PurePosixPath(name)
    if spells(text, path.name):
        return True
    modules = [word for word in (path.parts[0].removesuffix(".py"), path.stem) if word in text]
    if path.suffix != ".py" or not modules:
        return False
    importing = rf"{_IMPORTING}(?:{'|'.join(map(re.escape, modules))})\b"
    running = rf"^[ \t]*!.*[ \t]{re.escape(str(path.parent))}/?(?!\S)"
    return bool(re.search(f"{importing}|{running}", text, re.MULTILINE))


def reached(cells: list[str], files: Mapping[str, Path]) -> set[str]:
    """Return the files that these cells may open, and those that scripts among them may."""
    found: set[str] = set()
    texts = list(map(without_comments, cells))
    while texts:
        code, patterns = "\n".join(texts), {p for text in texts for p in _patterns(text)}
        new = [name for name in files.keys() - found if _is_meant(name, code, patterns)]
        found.update(new)
        scripts = (n for n in new if any(map(PurePosixPath(n).match, _SCRIPTS)))
        texts = [_script(name, files[name]) for name in scripts]
    return found


def _script(name: str, path: Path) -> str:
    text = without_comments(decode(path.read_bytes()).text)
    return text if name.endswith(".py") else f"%%sh\n{text}"


def _is_meant(name: str, code: str, patterns: set[str]) -> bool:
    path = PurePosixPath(name)
    if names(code, name):
        return True
    return any(place.match(p) for place in (path, *path.parents[:-1]) for p in patterns)


def _patterns(code: str) -> Iterator[str]:
    """Yield what may be a path, with * for its blanks. A word in a sentence is none."""
    commands = [_BLANK.sub("*", "".join(groups)) for groups in _COMMAND.findall(code)]
    strings = [text for _, text in _STRING.findall(_BLANK.sub("*", code))]
    words = [*strings, *_PATH.findall(" ".join(commands))]
    words += (word for word in _PATH.findall(" ".join(strings)) if "/" in word)
    for word in (word.removeprefix("*/").removeprefix("./").strip("/") for word in words):
        is_too_wide = "*" in word and not re.search(r"\w/|\.\w|\w{3}", word)
        if re.search(r"\w", word) and not is_too_wide:
            yield word
    if _TEST_RUNNER.search(code):
        yield from _FOUND_BY_RUNNERS
