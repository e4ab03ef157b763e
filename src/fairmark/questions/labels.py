"""Puts the entries of a vector in order, by the labels that a student gave them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from fairmark.questions.notation import normalised, spellings
from fairmark.questions.numeric import Vector, cut, unwrapped, with_commas
from fairmark.questions.question import Labels, Unreadable
from fairmark.questions.words import CONCLUSION

Read = Callable[[str], tuple[Vector, ...]]

_SEPARATORS = (r";", r",? (?:and|then|&|vs\.?) |, ", r",", r" / ")
_HEADING = re.compile(r"([^=:]+)[=:](.*)")  # (q, p) = (2, 1)
_NUMBERED = re.compile(r"([^\W\d_]+)_?[({\[]?(\d{1,3})[)}\]]? ?[=:]")
_WHOLE_VECTOR = re.compile(r"[(\[][^a-zA-Z()\[\]]*\d[,;] ?[-+.\d]")
_JOINT = re.compile(r"^[ '\"),]*(?:[=:→]|->)?")


def by_labels(text: str, labels: Labels, number: Read, vector: Read) -> tuple[Vector, ...]:
    """Nothing, unless each label is used once. `number` and `vector` read what is left."""
    text = with_commas(unwrapped(CONCLUSION.split(normalised(text))[-1].rstrip(".")))
    return _under_heading(text, labels, vector) or _entry_by_entry(text, labels, number)


def numbered_labels(text: str) -> Labels:
    """Those of `w2 = 3, w1 = 9`, lowest first."""
    found = {(stem, int(number)) for stem, number in _NUMBERED.findall(normalised(text))}
    is_one_family = len({stem for stem, _ in found}) == 1
    return tuple((f"{stem}_{number}",) for stem, number in sorted(found) if is_one_family)


def _under_heading(text: str, labels: Labels, vector: Read) -> tuple[Vector, ...]:
    if not (heading := _HEADING.fullmatch(text)):
        return ()
    with suppress(Unreadable):
        for found in _labelled(unwrapped(heading[1]), labels):
            if not any(re.search(r"\d", label.string.replace(label[0], "")) for label in found):
                return tuple(_in_order(typed, found) for typed in vector(heading[2]))
    return ()


def _entry_by_entry(text: str, labels: Labels, number: Read) -> tuple[Vector, ...]:
    if _WHOLE_VECTOR.search(text):  # the labels belong to the working
        return ()
    with suppress(Unreadable):
        for found in _labelled(text, labels):
            entries = [_number_at(label, number) for label in found]
            readings = (tuple(entry[choice][0] for entry in entries) for choice in (0, -1))
            return tuple(dict.fromkeys(_in_order(typed, found) for typed in readings))
    return ()


def _labelled(text: str, labels: Labels) -> Iterator[list[re.Match[str]]]:
    """Each way to cut the text into pieces with a label apiece."""
    for separator in _SEPARATORS:
        pieces = cut(text, separator)
        if len(pieces) == len(labels) > 1:
            found = [label for piece in pieces if (label := _first_label(piece, labels))]
            if len(set(map(_place, found))) == len(labels):
                yield found


def _first_label(piece: str, labels: Labels) -> re.Match[str] | None:
    """Of those that start together, the longest: `mean loss`, not `mean`."""
    found = [
        label
        for place, names in enumerate(labels)
        for name in names
        if (label := re.search(f"(?P<entry{place}>{_pattern(name)})", piece, re.IGNORECASE))
    ]
    return min(found, key=lambda label: (label.start(), -label.end()), default=None)


def _pattern(name: str) -> str:
    """With or without spaces and a plural's s, and not as a part of a longer word or number."""
    forms = (
        " ?".join(map(re.escape, re.findall(r"\w+|\S", re.sub(r"(?<=\w)s$", "", form))))
        for form in sorted(spellings(name), key=len, reverse=True)
    )
    start = r"(?<![\w.])" if name[:1].isalnum() else ""
    end = r"s?(?!\w|\.\d)" if name[-1:].isalnum() else ""
    return f"{start}(?:{'|'.join(forms)}){end}"


def _place(label: re.Match[str]) -> int:
    return int(str(label.lastgroup).removeprefix("entry"))


def _number_at(label: re.Match[str], number: Read) -> tuple[Vector, ...]:
    """The number in `32 updates (8 an epoch)`, or in `after 4 epochs, updates: 32`."""
    before, after = label.string[: label.start()], label.string[label.end() :]
    if re.search(r"\d", before) and not re.match(r" ?(?:[=:]|is |are )", after):
        entry = number(before.rstrip(" ("))
    else:
        entry = number(_JOINT.sub("", after))
    if len(entry[0]) > 1:
        raise Unreadable("One label has several numbers.")
    return entry


def _in_order(typed: Vector, found: list[re.Match[str]]) -> Vector:
    if len(typed) != len(found):
        raise Unreadable("It has not one number for each label.")
    return tuple(number for _, number in sorted(zip(map(_place, found), typed, strict=True)))
