"""Reads the fields that hold no number: switches, choices and text."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...tools.errors import InputError
from .clauses import Role
from .english import LITTLE, NEGATIONS, stems
from .profile import PART, Slot
from .tokens import Token, at, occurrences, phrase

_OFF_VALUES = {"off", "false", "none", "disabled", "omitted", "skipped", "excluded"}
_OFF = NEGATIONS | stems(" ".join(_OFF_VALUES))
_ON = stems("true yes enable on")
_LINKS = stems("= : is be set to turn switch")
_BEFORE_SWITCH = _LINKS | stems("the any a use using apply do with")

Found = tuple[Any, set[int]]


def read_option(tokens: Sequence[Token], roles: Sequence[Role], slot: Slot) -> Found | None:
    """The field's value and the tokens that gave it, if the words set it."""
    cues = sorted(
        (
            place
            for cue, strength in slot.cues.items()
            if strength >= PART
            for place in occurrences(cue, tokens)
        ),
        key=lambda place: -len(place),
    )
    if slot.input.type is bool:
        found = _switches(tokens, slot, cues)
    elif slot.choices:
        found = _choices(tokens, slot)
    elif slot.input.type is str:
        found = _texts(tokens, cues)
    else:
        return None
    kept: list[Found] = []
    for value, used in found:
        if roles[min(used)] is not Role.REASON and not any(used & earlier for _, earlier in kept):
            kept.append((value, used))
    if len(values := dict.fromkeys(value for value, _ in kept)) > 1:
        raise InputError(f"{slot.name} would get two values: {', '.join(map(str, values))}.")
    return (kept[0][0], {index for _, used in kept for index in used}) if kept else None


def _switches(tokens: Sequence[Token], slot: Slot, cues: list[range]) -> Iterator[Found]:
    for index, token in enumerate(tokens):
        if token.text.lower().startswith("un") and phrase(token.text[2:]) in slot.cues:
            yield False, {index}
    own = slot.words - LITTLE - _OFF
    for cue in cues:
        if (
            slot.cues[tuple(tokens[index].stem for index in cue)] == PART
            and len(slot.parts - _BEFORE_SWITCH) > 1
        ):
            continue  # One word of "active_reset" does not switch it on.
        start, stop = cue.start, cue.stop
        while at(tokens, start - 1).stem in own | _BEFORE_SWITCH:
            start -= 1
        while at(tokens, stop).stem in own | _LINKS:
            stop += 1
        before, after = at(tokens, start - 1), at(tokens, stop)
        used = {index for index in range(start, stop) if index in cue or tokens[index].stem in own | _LINKS}
        is_digit = after.stem in ("0", "1") and tokens[stop - 1].text in "=:"
        # In "with mitigation no offset" the "no" is about the next word, which "off" and "false" never are.
        is_value = after.text.lower() in _OFF_VALUES or tokens[stop - 1].text in "=:"
        is_final = is_value or not _is_content(at(tokens, stop + 1))
        off_after = (after.stem in _OFF - {"without"} and is_final) or (is_digit and after.stem == "0")
        # In "reset=off mitigation=on" the word before belongs to the other field.
        off_before = before.stem in _OFF and at(tokens, start - 2).text != "="
        used |= {start - 1} if off_before or before.stem in _ON else set()
        used |= {stop} if off_after or is_digit or after.stem in _ON else set()
        yield off_before == off_after, used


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
            if (named and not is_possessive) or not LITTLE.issuperset(wanted):
                yield choice, set(place)
        for index, token in enumerate(tokens):
            if token.kind == "quote" and token.text.casefold() == str(choice).casefold():
                yield choice, {index}


def _texts(tokens: Sequence[Token], cues: list[range]) -> Iterator[Found]:
    for cue in cues:
        index = cue.stop + (at(tokens, cue.stop).text in ("=", ":"))
        token, ends = at(tokens, index), not _is_content(at(tokens, index + 1))
        if token.kind == "quote" or (ends and (_is_content(token) or (index > cue.stop and token.text))):
            yield token.text, {*cue, index}
