"""Groups answers that are equal but for spacing and case, and puts similar groups side by side.

Similarity decides only the order. Case counts in code, in maths and in a letter that stands alone.
"""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from zlib import crc32

from rapidfuzz.distance import Indel

_Words = tuple[str, ...]

_TOKEN = re.compile(
    r"""```[^`]*``` | `[^`]*`
      | (?P<maths>\$\$[^$]*\$\$ | \$[^$]*\$)
      | (?P<word>(?<!\\)[^\W\d_]{2,}\b)
      | \.?\d+(?:[.,]\d+)* | \w+ | \S""",
    re.VERBOSE,
)
_MATHS_TOKEN = re.compile(r"\\[a-zA-Z]+|[\d.]+|\S")
_LONGEST = 50_000  # a longer answer is grouped only with its exact copies
_ALIKE = 0.75  # the share of words that two groups have in common, in order
_SKETCH, _HOLDERS, _COMPARED = 8, 4, 400  # bounds on the work for a group, to keep it all linear


@dataclass(frozen=True)
class Wording:
    text: str
    is_prose: bool = True  # code is only grouped with the very same code
    setting: Hashable = None  # all else that a marker sees; unlike settings are never grouped


@dataclass(frozen=True)
class Group:
    wordings: list[Wording]  # the commonest first
    like: int | None  # the place of an earlier group that it resembles


def group(answers: Sequence[Wording]) -> list[Group]:
    """Return the groups, largest first, each followed by those that resemble it."""
    counts = Counter(answers)
    same: dict[tuple[_Words, Hashable], list[Wording]] = defaultdict(list)
    for wording, _ in counts.most_common():
        words = _words(wording.text) if len(wording.text) <= _LONGEST else ()
        exactly = None if wording.is_prose and words else wording.text
        same[words, (wording.setting, exactly)].append(wording)
    keys = sorted(same, key=lambda key: -sum(counts[wording] for wording in same[key]))
    groups: list[Group] = []
    for head, *others in _families([words[:_COMPARED] for words, _ in keys]):
        place = len(groups)
        groups += [Group(same[keys[head]], None), *(Group(same[keys[n]], place) for n in others)]
    return groups


def _words(text: str) -> _Words:
    return tuple(map(_folded, _TOKEN.finditer(text)))


def _folded(token: re.Match[str]) -> str:
    if token["maths"]:
        return " ".join(_MATHS_TOKEN.findall(token[0]))
    return token[0].lower() if token["word"] else token[0]


def _families(texts: Sequence[_Words]) -> Iterator[list[int]]:
    """Yield the indexes of texts that resemble the first among them."""
    families: dict[int, list[int]] = {}
    holders: dict[int, list[int]] = defaultdict(list)
    for number, words in enumerate(texts):
        sketch = _sketch(words)
        heads = sorted({head for sign in sketch for head in holders[sign]})
        likeness = {head: Indel.normalized_similarity(texts[head], words) for head in heads}
        nearest = max(heads, key=likeness.__getitem__, default=None)
        if nearest is not None and likeness[nearest] >= _ALIKE:
            families[nearest].append(number)
            continue
        families[number] = [number]
        for sign in sketch:
            holders[sign] = [*holders[sign], number][:_HOLDERS]
    return iter(families.values())


def _sketch(words: _Words) -> list[int]:
    """Return the smallest hashes of pairs of words. Similar texts share some of them."""
    pairs = (f"{one} {other}".encode() for one, other in pairwise(words))
    return heapq.nsmallest(_SKETCH, set(map(crc32, pairs)))
