"""Reads the fields that hold no number: switches, choices and text."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from ...tools.errors import InputError
from .english import LITTLE, NEGATIONS, stem, stems
from .profile import PART, Slot
from .tokens import Token, at, occurrences, phrase

_OFF = {"off", "false", "none", "no", "0", "disabled", "omitted", "skipped", "excluded"}
_ON = {"on", "true", "yes", "1", "enabled"}
_LINKS = {
    "=",
    ":",
    "is",
    "be",
    "set",
    "to",
    "turned",
    "switched",
    "should",
    "must",
    "left",
    "can",
    "stay",
    "kept",
}
_ENDS_NEGATION = stems(", ; . ( ) ! ? but and then just with")
_REACH = 5
"""Words between a negation and the switch that it may be about."""

Found = tuple[Any, set[int]]


def read_option(tokens: Sequence[Token], slot: Slot) -> Found | None:
    """The field's value and the tokens that gave it, if the words set it."""
    if slot.is_numeric:
        return None
    if slot.input.type is bool:
        found = _switches(tokens, slot)
    elif slot.choices:
        found = _choices(tokens, slot)
    elif slot.input.type is str:
        found = _texts(tokens, slot)
    else:
        return None
    kept: list[Found] = []
    for value, used in found:
        if not any(used & earlier for _, earlier in kept):
            kept.append((value, used))
    if len(values := dict.fromkeys(value for value, _ in kept)) > 1:
        raise InputError(f"{slot.name} would get two values: {', '.join(map(str, values))}.")
    return (kept[0][0], {index for _, used in kept for index in used}) if kept else None


def _switches(tokens: Sequence[Token], slot: Slot) -> Iterator[Found]:
    for cue, is_negated in _switch_names(tokens, slot):
        stop = cue.stop
        while at(tokens, stop).spelling in _LINKS:
            stop += 1
        value, is_assigned = at(tokens, stop).spelling, tokens[stop - 1].text in ("=", ":")
        # In "with mitigation no offset" and "mitigation on Q1" the last word is about the next.
        is_value = is_assigned or value not in ("no", "on", "0", "1") or at(tokens, stop + 1).kind == "mark"
        if is_value and value in _OFF | _ON:
            negations = [] if is_assigned else _negations(tokens, cue.start)
            yield (
                (value in _ON) == (len(negations) % 2 == is_negated),
                {*negations, *range(cue.start, stop + 1)},
            )
        else:
            negations = _negations(tokens, cue.start)
            yield len(negations) % 2 == is_negated, {*negations, *cue}


def _switch_names(tokens: Sequence[Token], slot: Slot) -> Iterator[tuple[range, bool]]:
    """Where the words of a label stand together in any order, longest first, and if one begins with "un"."""
    negated = [token.spelling.startswith("un") and token.stem not in slot.words for token in tokens]
    said = [stem(one.spelling[2:]) if un else one.stem for one, un in zip(tokens, negated, strict=True)]
    # One word of "active_reset" does not switch it on.
    labels = (set(cue) - LITTLE for cue, strength in slot.cues.items() if strength > PART)
    for words in sorted(filter(None, labels), key=len, reverse=True):
        for start in (index for index, word in enumerate(said) if word in words):
            stops = range(start + len(words), start + len(words) + 3)
            if stop := next((stop for stop in stops if words.issubset(said[start:stop])), None):
                yield range(start, stop), any(negated[start:stop])


def _negations(tokens: Sequence[Token], start: int) -> list[int]:
    before = range(start - 1, max(start - 1 - _REACH, -1), -1)
    clause = takewhile(lambda i: tokens[i].kind == "word" and tokens[i].stem not in _ENDS_NEGATION, before)
    return [
        index for index in clause if tokens[index].stem in NEGATIONS and at(tokens, index - 1).text != "="
    ]


def _is_content(token: Token) -> bool:
    return token.kind == "word" and token.stem not in LITTLE


def _choices(tokens: Sequence[Token], slot: Slot) -> Iterator[Found]:
    for choice in sorted(slot.choices, key=lambda choice: -len(str(choice))):
        wanted = phrase(str(choice))
        for place in occurrences(wanted, tokens):
            # A choice such as "a" or "on" is also English, so the field's name must stand by it.
            named = any(
                at(tokens, i).stem in slot.parts for i in (place.start - 2, place.start - 1, place.stop)
            )
            is_possessive = at(tokens, place.start - 1).kind == "qubits" and tokens[place.start].text == "s"
            before = place.start - 1 - (at(tokens, place.start - 1).stem in ("the", "a"))
            is_contrast = at(tokens, before).spelling in ("not", "than")
            if not is_contrast and ((named and not is_possessive) or not LITTLE.issuperset(wanted)):
                yield choice, set(place)
        for index, token in enumerate(tokens):
            if token.kind == "quote" and token.text.casefold() == str(choice).casefold():
                yield choice, {index}


def _texts(tokens: Sequence[Token], slot: Slot) -> Iterator[Found]:
    places = (place for cue in slot.cues for place in occurrences(cue, tokens))
    for cue in sorted(places, key=len, reverse=True):
        index = cue.stop + (at(tokens, cue.stop).text in ("=", ":"))
        token, ends = at(tokens, index), not _is_content(at(tokens, index + 1))
        if token.kind == "quote" or (ends and (_is_content(token) or (index > cue.stop and token.text))):
            yield token.text, {*cue, index}
