"""Finds the numbers of an instruction, and the fields that could hold each by its dimension."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from ...tools.errors import InputError
from ...tools.quantities import convert, has_dimension
from ..plan import Reference
from .english import LITTLE
from .profile import STARTS, STOPS, Profile, Slot, ToolProfile
from .tokens import Token, at

RANGE_LINKS = {"to", "-", "..", "through", "thru", "until", "till"}
_SHARING_LINKS = RANGE_LINKS | {"and", ",", ":", "up", "out"}
"""Across these the first number takes the unit of the second."""
_LABEL_LINKS = {"=", ":", "of", "at"}
_SMALL = {"one": 1, "two": 2, "three": 3}
_DESCRIPTIVE = re.compile(
    r"[0-3]|01|zero|one|two|three|four|six|nine|sixteen|[-+]?(?:pi|π)(?:/2)?|(?:90|180|ninety) ?(?:°|deg\w*)?"
)
"""Levels, rotations and counts of pulses or bases, which can be part of an explanation."""
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t?ember|ober)?\b"
_DATE = re.compile(
    rf"""(?<![\w.])(?: \d\d?(?:\ :\ \d\d)?\ ?(?:[ap]m|o\ clock)\b | \d\d?\ :\ \d\d\b
    | 20\d\d\ -\ \d\d\ -\ \d\d\b | (?<=since\ )20\d\d\ (?!\w+s\b)
    | \d\d?\ (?:(?:st|nd|rd|th)\ )?(?:of\ )?{_MONTH}(?:\ 20\d\d\b)? | {_MONTH}\ \d\d?\ (?!\w+[sz]\b)
    | \w+\ (?:minute|hour|day|week|month)s?\ ago\b | \w+\ (?:day|week|month)s?\b )""",
    re.IGNORECASE | re.VERBOSE,
)
_REJECTING = re.compile(r"(?:, not|instead of|rather than|opposed to)(?: the)?$")
_OPERATORS = {"*", "^", "≠"}
"""A number beside one of these is not the value."""
_SCHEDULING = {"for", "every", "over", "in", "within", "each", "after"}
_WALL_CLOCK, _MINUTE = 1.0, 60.0
"""In seconds. From the first up, "for" or "every" gives a schedule. From the second up, any time does."""


@dataclass(frozen=True)
class Amount:
    index: int
    token: Token
    values: dict[Slot, float | Reference]
    """What it comes to in each field that could hold it."""
    may_be_idle: bool
    """Whether it could be a state, a date or the like, which sets nothing. No other is ever dropped."""

    @property
    def options(self) -> list[Slot | None]:
        return [*self.values, None] if self.may_be_idle else [*self.values]


def amounts_of(tokens: Sequence[Token], taken: Container[int], profile: Profile) -> list[Amount]:
    """Raises `InputError` for a number that can have no place."""
    in_names = profile.places_of_names(tokens)
    dates, found = _dates(tokens), []
    for index, token in enumerate(tokens):
        if token.kind == "word" and (small := _SMALL.get(token.text.lower())):
            token = replace(token, kind="number", value=float(small))
        if not token.is_amount or index in taken or index in in_names:
            continue
        is_count = at(tokens, index + 1).text.lower() in ("times", "x") or at(tokens, index - 1).text == "="
        describes = _DESCRIPTIVE.fullmatch(token.spelling) or token.stem in profile.usage
        may_be_idle = bool(describes and not is_count and not _is_set(tokens, index, profile))
        may_be_idle |= index in dates or _is_rejected(tokens, index)
        values = {slot: _value_in(tokens, index, token, slot) for slot in _open_to(tokens, index, profile)}
        amount = Amount(index, token, {s: v for s, v in values.items() if v is not None}, may_be_idle)
        if not amount.options or _OPERATORS & {at(tokens, index - 1).text, at(tokens, index + 1).text}:
            raise InputError(why_not(tokens, amount, profile))
        found.append(amount)
    return found


def labels_of(tokens: Sequence[Token], index: int, slot: Slot) -> Iterator[range]:
    """Where the field's name or alias stands right before or after a value, letter for letter."""
    words = [token.spelling for token in tokens]
    end = index
    while at(tokens, end - 1).spelling in _LABEL_LINKS and end > index - 2:
        end -= 1
    for label in slot.labels:
        for stop in range(end, index + 1):
            if label and tuple(words[max(stop - len(label), 0) : stop]) == label and label != ("to",):
                yield range(stop - len(label), index)
        following = tuple(words[index + 1 : index + 1 + len(label)])
        is_plural = tokens[index].unit and following == (*label[:-1], f"{''.join(label[-1:])}s")
        if label and (following == label or is_plural) and label[0] not in LITTLE | RANGE_LINKS:
            yield range(index + 1, index + 1 + len(label))


def is_labelled(token: Token, slot: Slot) -> bool:
    """Whether the variable or earlier value that a token came from bears the field's name."""
    return bool(token.label) and (slot.parts <= set(token.label) or token.label in slot.cues)


def why_not(tokens: Sequence[Token], amount: Amount, profile: Profile) -> str:
    for slot in profile.numeric_slots:
        if slot not in amount.values and any(labels_of(tokens, amount.index, slot)):
            unit = slot.input.unit
            wanted = "a whole number" if slot.input.type is int else "a plain number"
            wanted = f"a unit such as {unit}" if has_dimension(unit) else wanted
            return f"Cannot place '{amount.token.text}': {slot.name} needs {wanted}."
    fields = ", ".join(slot.name for slot in profile.slots) or "no arguments"
    return f"Cannot place '{amount.token.text}'. It takes {fields}."


def _is_rejected(tokens: Sequence[Token], index: int) -> bool:
    """As the second number in "2000 shots, not 500"."""
    before = " ".join(token.spelling for token in tokens[max(index - 3, 0) : index])
    return bool(_REJECTING.search(before)) and any(token.is_amount for token in tokens[:index])


def _is_set(tokens: Sequence[Token], index: int, profile: Profile) -> bool:
    """As in "a detuning of 2", where the number must be the field's or be refused."""
    slots = (slot for slot in profile.numeric_slots if slot.input.unit)
    places = (place for slot in slots for place in labels_of(tokens, index, slot))
    is_label = (tokens[place.start].stem not in LITTLE for place in places if place.start < index)
    return tokens[index].kind == "number" and any(is_label)


def _open_to(tokens: Sequence[Token], index: int, profile: Profile) -> list[Slot]:
    """The fields among which the words leave a choice."""
    slots = profile.numeric_slots
    if named := [slot for slot in slots if _is_assigned(tokens, index, slot)]:
        return [max(named, key=lambda slot: len(slot.parts))]
    if at(tokens, index - 1).text == "±":
        return [slot for slot in slots if slot.is_span]
    link, end = at(tokens, index + 1), at(tokens, index + 2)
    if link.spelling in RANGE_LINKS and end.is_amount and end.unit == tokens[index].unit:
        slots = [slot for slot in slots if not slot.is_span]  # "range: 6.9 GHz to 7.3 GHz"
    if (at(tokens, index - 2).stem, at(tokens, index - 1).spelling) == ("step", "of"):
        return [slot for slot in slots if "step" in slot.parts or slot.input.type is not int]
    if isinstance(profile, ToolProfile) and profile.tool.acts_on != "nothing" and _is_schedule(tokens, index):
        return [slot for slot in slots if not slot.parts <= STARTS | STOPS | {"step"}]
    return slots


def _is_assigned(tokens: Sequence[Token], index: int, slot: Slot) -> bool:
    """As in `stop=5us`, which leaves no choice unless a range follows."""
    name = slot.name.lower().split("_")
    words = [token.spelling for token in tokens[max(index - 1 - len(name), 0) : index]]
    is_whole_name = at(tokens, index - 2 - len(name)).kind != "word" or len(name) > 1
    return words == [*name, "="] and is_whole_name and at(tokens, index + 1).spelling not in RANGE_LINKS


def _value_in(tokens: Sequence[Token], index: int, token: Token, slot: Slot) -> float | Reference | None:
    if at(tokens, index - 1).text == "±":
        value = _value(token, slot)
        return 2 * value if isinstance(value, float | int) else None
    if token.kind == "number" and not token.unit and not slot.parts & (STOPS | {"step"}):
        end = index + 2 + (at(tokens, index + 2).spelling == "to")
        link = at(tokens, index + 1).spelling
        # A lab may call a range's first field `f_lo`, so any frequency may be one.
        could_be_first = slot.input.unit == "Hz" and link in RANGE_LINKS | {"and"}
        is_first = bool(slot.parts & STARTS) and link in _SHARING_LINKS
        if (is_first or could_be_first) and at(tokens, end).kind == "number":
            shared = _value(replace(token, unit=tokens[end].unit), slot)
            return _value(token, slot) if shared is None else shared
    return _value(token, slot)


def _value(token: Token, slot: Slot) -> float | Reference | None:
    """None if the field cannot hold it."""
    unit = slot.input.unit
    if token.reference:
        fits = token.unit in (None, unit) or not (has_dimension(unit) or has_dimension(token.unit or ""))
        return token.reference if fits else None
    if slot.input.type is int or slot.choices:
        if token.unit in ("k", "K"):
            return round(1000 * token.value)
        if not unit:
            return int(token.value) if token.is_whole else None
    try:
        return convert(token.value, token.unit or "", unit)
    except InputError:
        return None


def _is_schedule(tokens: Sequence[Token], index: int) -> bool:
    """Whether it is a time that no pulse sequence takes."""
    token = tokens[index]
    try:
        seconds = convert(token.value, token.unit or "", "s")
    except InputError:
        return False
    is_scheduled = any(at(tokens, index - back).spelling in _SCHEDULING for back in (1, 2))
    return seconds >= (_WALL_CLOCK if is_scheduled else _MINUTE)


def _dates(tokens: Sequence[Token]) -> set[int]:
    starts = list(accumulate((len(token.text) + 1 for token in tokens), initial=0))
    return {
        index
        for found in _DATE.finditer("".join(f"{token.text} " for token in tokens))
        for index in range(bisect_left(starts, found.start()), bisect_left(starts, found.end()))
    }
