"""Works out which key grades an answer to a question that the instructor has since edited.

Two versions share an option when it has the same text, or names the same mistake. Nothing is
matched by resemblance.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from fairmark.model.assignment import Decision
from fairmark.questions.question import Option, Question

Texts = Mapping[str, str]  # an earlier version's option, step or row: the later version's
_Part = tuple[Hashable, tuple[str, ...]]  # a part in the key, and the texts that play it


@dataclass(frozen=True)
class Version:
    """A question as one release had it."""

    question: Question
    context: str  # a digest of the instructor's text above it, which may hold its numbers
    decision: Decision | None = None  # the instructor's, on what this wording is to the last

    @property
    def wording(self) -> Hashable:
        """All that an answer depends on, in whatever order it is shown."""
        q = self.question
        listed = frozenset(q.lettered), frozenset(pair.item for pair in q.pairs)
        return self.context, q.prompt, listed, _form(q)


@dataclass(frozen=True)
class Key:
    """The question, with any mended key, that grades an answer to an earlier version."""

    question: Question | None  # None: the key moved where the student can't be followed
    is_undecided: bool = False  # text and key have changed since, and no release has said why


def key_for(versions: Sequence[Version]) -> Key:
    """Return the first version's question, with every later mend of its key."""
    seen = versions[0].question
    texts = set(_texts(seen))
    now: Texts = {text: text for text in texts}
    for before, after in pairwise(versions):
        decision = _decision_on(before, after, versions)
        if decision == "new" or is_undecided(before, after, versions):
            return Key(seen, is_undecided=decision is None)
        same = _shared_texts(before.question, after.question)
        now = _through(now, same)
        if has_key_moved(before.question, after.question):
            mended = _rekeyed(seen, after.question, now, _flipped(before.question, after.question))
            if mended is None:
                return Key(None)
            seen = mended
        elif texts == now.keys():  # its explanations may have been mended
            seen = _rekeyed(seen, after.question, now, set()) or seen
    return Key(seen)


def _decision_on(before: Version, after: Version, versions: Sequence[Version]) -> Decision | None:
    """Return the instructor's last word on a change of wording."""
    said = [v.decision for v in versions if v.decision and v.wording == after.wording]
    return said[-1] if said and before.wording != after.wording else None


def is_undecided(before: Version, after: Version, versions: Sequence[Version]) -> bool:
    """Return whether text and key changed together, and the instructor has yet to say why."""
    return (
        before.wording != after.wording
        and has_key_moved(before.question, after.question)
        and not _decision_on(before, after, versions)
    )


def has_key_moved(before: Question, after: Question) -> bool:
    """Return whether an answer that fits both versions is now judged differently."""
    if not (before.lettered and after.lettered):
        return _written_key(before) != _written_key(after)
    if [bool(before.options), bool(before.pairs)] != [bool(after.options), bool(after.pairs)]:
        return True
    if before.options:
        return bool(_flipped(before, after))
    same = _shared_texts(before, after)
    if before.steps:
        kept = [same[step] for step in before.steps if step in same]
        return kept != [step for step in after.steps if step in kept]
    matches = {pair.item: pair.match for pair in after.pairs}
    moves = ((p.match, matches[p.item]) for p in before.pairs if p.item in matches)
    return any(old != new and (old in same or new in same) for old, new in moves)


def successors(versions: Sequence[Version]) -> Texts | None:
    """Return what each text of the first version has become, or None for a new question.

    A text that is gone gives way to a new one with the same part in the key. So an answer that is
    moved along these is as right as it was, and is the student's to look over.
    """
    now: Texts = {text: text for text in _texts(versions[0].question)}
    for before, after in pairwise(versions):
        old, new = before.question, after.question
        has_moved = has_key_moved(old, new)
        is_new = _decision_on(before, after, versions) == "new"
        if is_new or (has_moved and _form(old) != _form(new)):
            return None
        same = dict(_shared_texts(old, new))
        if not has_moved:
            _pair_by_part(same, _parts(old, same), _parts(new, {t: t for t in same.values()}))
        now = _through(now, same)
    return now


def _texts(question: Question) -> list[str]:
    return [*question.lettered, *(pair.item for pair in question.pairs)]


def _form(question: Question) -> Hashable:
    """Return what decides how an answer is read."""
    return question.type, question.labels, frozenset(question.variables)


def _written_key(question: Question) -> Hashable:
    texts = frozenset(question.accepted), question.case_sensitive, question.others_are_wrong
    return "".join(question.answer.split()), question.tolerance, texts


def _through(first: Texts, second: Texts) -> Texts:
    return {text: second[middle] for text, middle in first.items() if middle in second}


def _shared_texts(before: Question, after: Question) -> Texts:
    same = {text: text for text in _texts(before) if text in _texts(after)}
    gone, come = (_by_mistake(o for o in q.options if o.text not in same) for q in (before, after))
    return same | {gone[part]: come[part] for part in gone.keys() & come.keys()}


def _by_mistake(options: Iterable[Option]) -> dict[Hashable, str]:
    named = [((o.mistake.id, o.right), o.text) for o in options if o.mistake]
    counts = Counter(part for part, _ in named)
    return {part: text for part, text in named if counts[part] == 1}


def _flipped(before: Question, after: Question) -> set[str]:
    """Return the later version's options that have become right, or wrong."""
    same = _shared_texts(before, after)
    was = {same[option.text]: option.right for option in before.options if option.text in same}
    return {option.text for option in after.options if was.get(option.text) is (not option.right)}


def _rekeyed(seen: Question, later: Question, now: Texts, flipped: set[str]) -> Question | None:
    """Return `seen` with the later key, if that can be said in the texts of `seen`."""
    then = {new: old for old, new in now.items()}
    if not seen.lettered:
        return later if _form(seen) == _form(later) else None
    if seen.options and later.options:
        return _with_options(seen, later, now, flipped)
    if seen.type != later.type or set(seen.steps) - set(now):
        return None
    if seen.steps:
        steps = tuple(step for step in later.steps if step in then)
        misorders = tuple(m for m in later.misorders if {m.before, m.after} <= set(steps))
        return replace(seen, steps=steps, misorders=misorders)
    pairs = {pair.item: pair for pair in later.pairs}
    if not all(pair.item in pairs and pairs[pair.item].match in then for pair in seen.pairs):
        return None
    return replace(seen, pairs=tuple(pairs[pair.item] for pair in seen.pairs))


def _with_options(
    seen: Question, later: Question, now: Texts, flipped: set[str]
) -> Question | None:
    by_text = {option.text: option for option in later.options}
    is_choice = later.type == "choice"  # where the right option settles all the others
    needed = {option.text for option in later.options if option.right} if is_choice else flipped
    if not needed <= set(now.values()):
        return None
    options = tuple(
        replace(by_text[now[o.text]], text=o.text)
        if o.text in now
        else replace(o, right=o.right and not is_choice)
        for o in seen.options
    )
    return replace(seen, options=options) if any(option.right for option in options) else None


def _parts(question: Question, same: Texts) -> list[_Part]:
    """Return the texts that the other version lacks, each with the role that it has in the key."""
    parts: list[_Part] = [(o.right, (o.text,)) for o in question.options]
    for place, step in enumerate(question.steps):
        parts.append((tuple(same[s] for s in question.steps[:place] if s in same), (step,)))
    for pair in question.pairs:
        parts.append(((same.get(pair.item), same.get(pair.match)), (pair.item, pair.match)))
    matches = {pair.match for pair in question.pairs}
    parts += [
        (None, (d.answer,)) for p in question.pairs for d in p.decoys if d.answer not in matches
    ]
    return [(part, texts) for part, texts in parts if not set(texts) <= same.keys()]


def _pair_by_part(same: dict[str, str], gone: Sequence[_Part], come: list[_Part]) -> None:
    for part, texts in gone:
        for other in come:
            pairs = dict(zip(texts, other[1], strict=False))
            clash = any(
                same[old] != new if old in same else new in same.values()
                for old, new in pairs.items()
            )
            if other[0] == part and not clash:
                same |= pairs
                come.remove(other)
                break
