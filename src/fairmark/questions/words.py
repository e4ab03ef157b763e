"""Finds a number or formula among the words around it.

Only words that can't change its value are passed over. Any other is left in, to be refused.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from fairmark.questions.notation import GREEK, normalised
from fairmark.questions.question import Unreadable
from fairmark.questions.tokens import Names, is_mathematics

_Meaning = TypeVar("_Meaning")

_MOST_TRIES = 3
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_SPOKEN = [
    (re.compile(rf"(?<![^\W\d])(?:{words})(?![^\W\d]){context}", re.IGNORECASE), sign)
    for words, context, sign in (
        ("is equal to|is|it['’]s|are|equals|gives|get|got", ":?(?= )", "="),
        ("(?:must|should|will|would) be|round(?:ed|s)? (?:up|down) to", ":?(?= )", "="),
        ("about|approx|approximately|roughly|around|exactly|at least|at most", r"\.?(?= )", ""),
        ("per ?cent(?:age points?)?", "", "%"),
        ("divided by|over", "(?= )", "/"),
        ("multiplied by|times", "(?= )", "*"),
        ("x", r"(?<=[\d )]x)(?= ?[\w(])(?! ?\d+ ?[=:])", "*"),
        ("(?:the )?(?:square )?root(?: of)?", r"(?= ?[\w(])", "√"),
        ("plus", "", "+"),
        ("minus|negative", "(?= )", "-"),
        ("squared", "", "^2"),
        ("cubed", "", "^3"),
        *((word, "$", str(number)) for number, word in enumerate(_COUNTING.split())),
    )
]
_PREMISE = re.compile(r"^(?:with|at|for|if|since|when|because|given) .*?(?:, | (?=the ))", re.I)
CONCLUSION = re.compile(r"\b(?:so|therefore|hence|thus),? ", re.IGNORECASE)
_REMARK = re.compile(
    r"""(?:[,;.]?\ \(?|\()
        (?:where|when|which|for|if|as|so|since|because|with|using|assuming|i\.e\.)\ (?![-+*/^])
      | ,?\ \(?(?:(?:rounded\ )?to\ )?\d+\ ?(?:d\.?p|s\.?f|decimal|sig(?!ma))
      | \ \([=≈]
      | \ \[\d+\ ?[ds]\.?[pf] | ,?\ I\ (?:think|believe|guess) | \?$
      | (?:\ -\ |\ \(|,\ (?=the\ ))(?!twice|hal[fv]|times)[a-z]{3,}\ [a-z]{3,}[a-z ,']*[).]*$
      | \ \#""",
    re.VERBOSE | re.IGNORECASE,
)
_UNIT = re.compile(r"(?<=[\d)\]}%]),? \(?([a-z]{2,})[a-z .,'()-]*$", re.IGNORECASE)
_LEAD = re.compile(r"(?:[a-z][a-z']+|I|a|\([a-z]\)),? (?![-+*/^] )", re.IGNORECASE)
_CHANGING = re.compile(  # before a number
    r"by|from|than|under|above|below|between|no|never|.*n't|neg|point|double|triple|square|cube"
    rf"|inverse|reciprocal|{'|'.join(_COUNTING.split())}"
)
_QUANTITY = re.compile(
    r"\b(?:hundred|thousand|[mb]il|trillion|dozen|hal[fv]|third|quarter|twice|doubled|root|power"
    r"|factorial|negative|(?:four|fif|six|seven|eigh|nin|ten|twelf)th|(?:bn|not|more|less)\b)",
    re.IGNORECASE,
)


def read_among_words(
    text: str,
    read: Callable[[str], _Meaning],
    agree: Callable[[_Meaning, _Meaning], bool],
    names: Names = (),
) -> _Meaning:
    """`1/4 or 0.25` is one answer, and `1/4 or 1/2` is none."""
    text = _PREMISE.sub("", " ".join(normalised(text).split()))
    spellings = re.split(r",? or ", text, flags=re.IGNORECASE)
    if len(spellings) == 1 and "±" not in text:
        return _without_remark(text, read, names)
    if len(spellings) <= _MOST_TRIES:
        with suppress(Unreadable):
            first, *others = (_without_remark(one, read, names) for one in spellings)
            if all(agree(first, other) for other in others):
                return first
    raise Unreadable("It gives more than one answer. Keep only one.")


def _without_remark(text: str, read: Callable[[str], _Meaning], names: Names) -> _Meaning:
    """What stands before `where ...` or `because ...`, or follows `so`; else the whole."""
    starts = (remark.start() for remark in _REMARK.finditer(text))
    parts = [text[:at] for at in starts if not is_mathematics(text[at:], names)][:_MOST_TRIES]
    conclusion = CONCLUSION.split(text)[1:][-1:]
    is_worked = conclusion and not names and _ends_in_its_number(text)
    first = 0 if is_worked else 1
    for part in (*parts[:first], *conclusion, *parts[first:]):
        with suppress(Unreadable):
            return read(_in_signs(part, names))
    return read(_in_signs(text, names))


def _ends_in_its_number(text: str) -> bool:
    """`4 an epoch, so 32` does. `32 as 30/8 is 3.75, so 4` and `32, so it takes 2 days` don't."""
    working, *_, conclusion = (part.strip(" ,;.(") for part in CONCLUSION.split(text))
    is_comment = is_mathematics(working) and not is_mathematics(without_unit(conclusion))
    return not (is_comment or _REMARK.search(working))


def _in_signs(text: str, names: Names) -> str:
    def signed(sign: str) -> Callable[[re.Match[str]], str]:
        return lambda found: found[0] if is_mathematics(found[0].strip(), names) else sign

    for words, sign in _SPOKEN:
        text = words.sub(signed(sign), text)
    return text


def without_lead(text: str) -> str:
    """`you need 120` is 120, but `half of 7`, `under 7` and `ln 3` are not."""
    while lead := _LEAD.match(text):
        word = lead[0].strip(" ,").lower()
        if _CHANGING.fullmatch(word) or _has_value(word, word):
            break
        text = text[lead.end() :]
    return text


def without_unit(text: str) -> str:
    """`30 gradient evaluations` is 30, but `2 thirds` and `2 pi` are not 2."""
    unit = _UNIT.search(text)
    return text[: unit.start()] if unit and not _has_value(unit[1], unit[0]) else text


def _has_value(first_word: str, words: str) -> bool:
    return first_word in GREEK or is_mathematics(first_word) or bool(_QUANTITY.search(words))
