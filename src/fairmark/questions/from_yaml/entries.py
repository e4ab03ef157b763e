"""Reads YAML so that every scalar is text and every entry knows its line."""

import difflib
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import yaml

from fairmark.model.errors import FairmarkError

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 20

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_BACKSLASH = "double quotes eat LaTeX's backslashes. Use single quotes, or a block after `|`"
_ODD_SPACE = re.compile(r"(?<![^\s:,-])[\t\xa0\u2000-\u200a\u202f\u3000]")  # where layout is
_LAYOUT = (
    "Line up its indentation, and put text that holds `: `, or starts with a bracket or `*`, "
    "in single quotes"
)


@dataclass(frozen=True)
class Entry:
    value: "str | list[Entry] | dict[str, Entry]"
    place: str
    line: int

    @property
    def where(self) -> str:
        return f"{self.place}, line {self.line}"

    def error(self, problem: str) -> FairmarkError:
        return FairmarkError(f"{self.where}: {problem}.")

    def refuse_odd_space(self) -> None:
        """Refuse a tab or a no-break space, which YAML does not take for layout."""
        if isinstance(self.value, str) and (found := _ODD_SPACE.search(self.value)):
            what = "a tab" if found[0] == "\t" else "a no-break space, as pasted text may have,"
            raise self.error(f"{what} is on this line or the next. Type plain spaces in its place")

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.error(f"text is expected here. {_LAYOUT}")
        if not self.value.strip():
            raise self.error("this is empty. Fill it in; text that starts with # needs quotes")
        return self.value.strip()

    def number(self) -> float:
        try:
            number = float(self.text())
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise self.error(f"a number is expected here, not {self.text()!r}")
        return number

    def flag(self) -> bool:
        word = self.text().lower()
        if word not in ("true", "yes", "false", "no"):
            raise self.error(f"true or false is expected here, not {word!r}")
        return word in ("true", "yes")

    def items(self, at_least: int = 0) -> list["Entry"]:
        if not isinstance(self.value, list):
            self.refuse_odd_space()
            raise self.error("a list is expected here. Start each of its lines with `- `")
        if len(self.value) < at_least:
            raise self.error(f"this list is too short. Give at least {at_least}")
        return self.value

    def mapping(self) -> dict[str, "Entry"]:
        if not isinstance(self.value, dict):
            self.refuse_odd_space()
            raise self.error("lines of the form `key: value` are expected here")
        return self.value

    def fields(self, required: Sequence[str], optional: Sequence[str] = ()) -> dict[str, "Entry"]:
        fields, known = self.mapping(), [*required, *optional]
        for key, entry in fields.items():
            if key not in known:
                raise entry.error(f"`{key}` is not a key here. {suggestion(key, known)}")
        for key in required:
            if key not in fields:
                raise self.error(f"`{key}` is missing. Add it")
        return fields


def suggestion(word: str, known: Sequence[str]) -> str:
    nearest = difflib.get_close_matches(word, known, n=1)
    return f"Write `{nearest[0]}` if you meant that" if nearest else f"Use {', '.join(known)}"


def read_entry(text: str, place: str) -> Entry:
    if len(text) > MAX_CHARACTERS:
        raise FairmarkError(f"{place} has over {MAX_CHARACTERS:,} characters. Split it.")
    try:
        return _Builder(text, place).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        above = text.split("\n")[:line][-10:]  # YAML may notice it some lines late
        for back, written in enumerate(reversed(above)):
            Entry(written, place, line - back).refuse_odd_space()
        escape = re.search("escape|hexadecimal|hexdecimal", str(error.problem))
        problem = _BACKSLASH if escape else f"this is not YAML ({error.problem}). {_LAYOUT}"
        raise Entry("", place, line).error(problem) from error
    except (yaml.YAMLError, UnicodeError) as error:
        bad = next((i for i, c in enumerate(text) if not c.isprintable() and c not in "\t\r\n"), 0)
        entry = Entry("", place, text.count("\n", 0, bad) + 1)
        raise entry.error("an invisible control character is here. Type the line again") from error


class _Builder:
    """Builds entries from events, since YAML's own composer has no limit on depth."""

    def __init__(self, text: str, place: str) -> None:
        self.text, self.place = text, place
        self.events: Iterator[yaml.Event] = yaml.parse(text, Loader=_LOADER)

    def document(self) -> Entry:
        found = [self._entry(e, 0) for e in self.events if isinstance(e, yaml.NodeEvent)]
        if len(found) > 1:
            raise found[1].error("a second YAML document starts here. Remove the `---` above it")
        return found[0] if found else Entry("", self.place, 1)

    def _entry(self, event: yaml.Event, depth: int) -> Entry:
        line = event.start_mark.line + 1 if event.start_mark else 1
        here = Entry("", self.place, line)
        if depth > MAX_DEPTH:
            raise here.error(f"this is nested over {MAX_DEPTH} deep. Flatten it")
        if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            raise here.error("YAML gives a leading * or ! a meaning. Put the text in single quotes")
        if isinstance(event, yaml.ScalarEvent):
            if self._loses_backslashes(event):
                raise here.error(_BACKSLASH)
            return Entry(event.value, self.place, line)
        children = list(self._children(depth + 1))
        is_list = isinstance(event, yaml.SequenceStartEvent)
        return Entry(children if is_list else _paired(children), self.place, line)

    def _children(self, depth: int) -> Iterator[Entry]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self._entry(event, depth)

    def _loses_backslashes(self, event: yaml.ScalarEvent) -> bool:
        if event.style != '"' or not event.start_mark or not event.end_mark:
            return False
        written = self.text[event.start_mark.index : event.end_mark.index]
        return "\\" in re.sub(r'\\[\\"\n]', "", written)


def _paired(children: list[Entry]) -> dict[str, Entry]:
    fields: dict[str, Entry] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        key.refuse_odd_space()
        if key.text() in fields:
            raise key.error(f"`{key.text()}` is given twice. Keep one")
        fields[key.text()] = Entry(value.value, key.place, key.line)
    return fields
