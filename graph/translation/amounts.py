"""Gives each number of an instruction to a field, by its dimension and the words beside it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...tools.errors import InputError
from ...tools.quantities import convert, has_dimension
from ..plan import Reference
from .clauses import Role
from .english import CUES, DESCRIPTIVE, FILLER, GRAMMAR, KNOBS, LITTLE, stems
from .profile import HINT, NAMED, STARTS, STOPS, Profile, Slot
from .tokens import Token, at, occurrences

_RANGE_LINKS = {("to",), ("-",), ("..",), ("through",), ("until",), ("up", "to"), ("out", "to"), (":",)}
_LINKS = stems("= : ( of at is be by to a an the about around approximately roughly exactly")
_LINKS_AFTER_HINT = stems("a an the of about around approximately roughly")
_BEFORE_BARE_VALUE = stems("with at of using use a an and , ( : ;")
_NOT_A_START = CUES["step"] | CUES["point"] | CUES["shot"]
_DIFFERENCES = stems("offset detuning shift span step")
_CARRIER = 5e8
"""In Hz. From here up, a frequency that no word explains is no offset."""
_REACH = 6
"""Tokens between a cue and its value."""
_RANGE, _DIMENSION = 4.0, 0.5
"""Scores for being an end of a range, and for fitting a field by dimension alone."""
_SCHEDULE = re.compile(r"min(ute)?s?|h|hrs?|hours?", re.IGNORECASE)
_MAX_TRIALS = 20_000


@dataclass(frozen=True)
class Placement:
    slot: Slot
    value: float | Reference
    score: float
    cue: frozenset[int] = frozenset()
    """The tokens that point to the field. They can serve one value only."""


def place_amounts(
    tokens: Sequence[Token], roles: Sequence[Role], profile: Profile, used: set[int]
) -> dict[int, Placement]:
    """The one best placement of every amount that is not in `used`, by its token."""
    places = [index for index, token in enumerate(tokens) if token.is_amount and index not in used]
    slots = [slot for slot in profile.slots if slot.is_numeric]
    options: dict[int, list[Placement]] = {}
    for index in places:
        if profile.tool.acts_on != "nothing" and _SCHEDULE.fullmatch(tokens[index].unit or ""):
            raise InputError(f"Cannot place '{tokens[index].text}': no pulse sequence takes that long.")
        if index not in options and roles[index] is not Role.REASON:
            options |= _as_range(tokens, index, slots) or {
                index: _alone(tokens, index, slots, profile, roles)
            }
        if not options.get(index) or len(options) > len(slots):
            raise InputError(_why_not(tokens, index, slots, profile))
    ranked = sorted(_combinations(list(options.values())), key=_total, reverse=True)
    texts = ", ".join(f"'{tokens[index].text}'" for index in places)
    if not ranked:
        raise InputError(f"Cannot place all of {texts}: one field would get two values.")
    for rival in ranked[1:]:
        differs = [one.slot.name for one in rival] != [one.slot.name for one in ranked[0]]
        if differs and _total(ranked[0]) - _total(rival) < 0.015:
            raise InputError(f"Cannot tell which field is meant by {texts}. Name it, as in name=value.")
    return dict(zip(options, ranked[0], strict=True))


def _total(placements: Sequence[Placement]) -> float:
    return sum(placement.score for placement in placements)


def _combinations(options: list[list[Placement]]) -> list[tuple[Placement, ...]]:
    found: list[tuple[Placement, ...]] = [()]
    for choices in options:
        found = [
            (*earlier, new)
            for earlier in found
            for new in choices
            if not any(new.slot is old.slot or new.cue & old.cue for old in earlier)
        ]
        if len(found) > _MAX_TRIALS:
            raise InputError("The values can be read in too many ways. Write them as name=value.")
    return found


def _value(token: Token, slot: Slot) -> float | Reference | None:
    """None if the field cannot hold it."""
    unit = slot.input.unit
    if token.reference:
        fits = token.unit in (None, unit) or not (has_dimension(unit) or has_dimension(token.unit or ""))
        return token.reference if fits else None
    if slot.input.type is int or slot.choices:
        if token.unit == "K":
            return round(1000 * token.value)
        if not unit:
            return int(token.value) if token.is_whole else None
    try:
        return convert(token.value, token.unit or "", unit)
    except InputError:
        return None


def _as_range(tokens: Sequence[Token], index: int, slots: list[Slot]) -> dict[int, list[Placement]]:
    """Both ends of "from 1 to 5 us", "between 1 and 5 us" or "[1, 5] us", if such a range begins here."""
    end = next((other for other in range(index + 1, index + 4) if at(tokens, other).is_amount), index)
    link = tuple(token.text.lower() for token in tokens[index + 1 : end])
    before = [token.stem for token in tokens[max(index - 4, 0) : index] if token.stem not in ("of", "=", ":")]
    enclosed = (link == ("and",) and "between" in before) or (link == (",",) and before[-1:] == ["["])
    if not (link in _RANGE_LINKS or enclosed) or _NOT_A_START.intersection(before[-1:]):
        return {}
    first, last = tokens[index], tokens[end]
    if first.kind == "number" and not first.unit:
        first = replace(first, unit=last.unit if last.kind == "number" else "")
    found = {}
    for place, token, ends in ((index, first, STARTS), (end, last, STOPS)):
        found[place] = [
            Placement(
                slot,
                value,
                _RANGE + 0.3 * len(slot.parts.intersection(before)) - 0.31 * (len(slot.parts) - 1),
                frozenset(range(index + 1, end) if place == end else ()),
            )
            for slot in slots
            if slot.parts & ends and (value := _value(token, slot)) is not None
        ]
    return found if all(found.values()) else {}


def _alone(
    tokens: Sequence[Token], index: int, slots: list[Slot], profile: Profile, roles: Sequence[Role]
) -> list[Placement]:
    token = tokens[index]
    fitting = [(slot, value) for slot in slots if (value := _value(token, slot)) is not None]
    if at(tokens, index - 1).text == "±":
        return [
            Placement(slot, 2 * value, NAMED, frozenset({index - 1}))
            for slot, value in fitting
            if slot.name == "span" and not isinstance(value, Reference)
        ]
    found = [
        Placement(slot, value, score + 0.3 * _qualifiers(tokens, index, slot, cue), cue)
        for slot, value in fitting
        for score, cue in _cues(tokens, index, slot, profile)
    ]
    plain = [pair for pair in fitting if not pair[0].parts & (STARTS | STOPS | {"step"})]
    if token.unit and len(plain) == 1 and roles[index] is Role.COMMAND:
        slot, value = plain[0]
        if _stands_alone(tokens, index, slot, profile) and not _is_carrier(slot, value):
            found.append(Placement(slot, value, _DIMENSION))
    return found


def _is_carrier(slot: Slot, value: float | Reference) -> bool:
    is_difference = bool(slot.parts & _DIFFERENCES) and slot.input.unit == "Hz"
    return is_difference and (isinstance(value, Reference) or abs(value) >= _CARRIER)


def _cues(
    tokens: Sequence[Token], index: int, slot: Slot, profile: Profile
) -> Iterator[tuple[float, frozenset[int]]]:
    token = tokens[index]
    if token.label and (slot.parts <= set(token.label) or slot.cues.get(token.label, 0) > HINT + 0.1):
        yield HINT - 0.2, frozenset()
    counted = at(tokens, index + 1)
    if slot.parts == {"center"} and counted.text == "±":
        yield NAMED, frozenset()
    is_plural = counted.text.endswith("s") and counted.text != "times"
    if slot.parts == {"point"} and KNOBS.get(counted.stem) in profile.swept_units and is_plural:
        yield HINT, frozenset({index + 1})  # "40 delays"
    offset = max(index - _REACH - 3, 0)
    near = tokens[offset : index + _REACH]
    # In "pi amplitude 0.3" the word "amplitude" is part of a result's name.
    results = [set(place) for name in profile.results - slot.cues.keys() for place in occurrences(name, near)]
    for cue, strength in slot.cues.items():
        for place in occurrences(cue, near):
            distance = _distance(near, index - offset, place, slot, is_hint=strength <= HINT + 0.1)
            if distance is None or any(set(place) < result for result in results):
                continue
            if not _is_misleading(near, index - offset, place, slot):
                yield strength + 0.25 * (len(cue) - 1) - 0.1 * distance, frozenset(offset + i for i in place)


def _is_misleading(tokens: Sequence[Token], index: int, cue: range, slot: Slot) -> bool:
    """Whether the words around a cue show that the value is not the field's after all."""
    words = [token.text.lower() for token in tokens]
    last, between, after = words[cue.stop - 1], set(words[cue.stop : index]), at(tokens, index + 1).text
    changes = GRAMMAR["changing"].intersection(words[: cue.start]) and {"by", "of"} & {last, *between}
    counts_steps = (
        last == "steps" and tokens[index].is_whole and tokens[index].value > 1 and "of" not in between
    )
    is_singular = f"{last}s" in (slot.name, *slot.input.aliases) and cue.start < index and between <= {"="}
    follows_shots = at(tokens, cue.start - 1).stem in CUES["shot"] and not at(tokens, cue.start - 2).is_amount
    return bool(
        changes  # "raise the offset by 1 MHz"
        or ("is" in between and between & {"about", "around", "roughly"})  # "the detuning is about 2 MHz"
        or after in GRAMMAR["tolerances"]  # "to 0.1% accuracy"
        or (counts_steps and slot.name == "step")  # "in 50 steps"
        or (is_singular and slot.input.type is int and after != "times")  # "seed 7", "step 2"
        or (follows_shots and slot.input.type is not int)  # "shot interval"
    )


def _distance(tokens: Sequence[Token], index: int, cue: range, slot: Slot, is_hint: bool) -> float | None:
    """How far a cue is from a value, or None if it cannot be about that value."""
    last = tokens[cue.stop - 1]
    if cue.start > index:
        between = [token.stem for token in tokens[index + 1 : cue.start]]
        is_preposition = tokens[cue.start].stem in LITTLE - {"apart"} or last.stem in stems("until every")
        if last.text.lower() == "step" and slot.input.type is int and "step" not in slot.parts:
            return None
        if is_preposition or at(tokens, cue.stop).text == "=":
            return None
        if between[:1] in (["as"], ["for"], ["of"]):
            between = [stem for stem in between[1:] if stem not in ("the", "a")]
        modifiers = (slot.words | DESCRIPTIVE | FILLER | KNOBS.keys() | stems("different distinct")) - LITTLE
        return 0.2 + 1.5 * len(between) if len(between) < 3 and modifiers.issuperset(between) else None
    between = [token.stem for token in tokens[cue.stop : index]]
    if not is_hint:
        passable = _LINKS | KNOBS.keys() | ((FILLER | DESCRIPTIVE | slot.words) - LITTLE) | stems("should up")
        distance = sum(1 if stem in _LINKS | LITTLE else 2 for stem in between)
        return distance if len(between) < _REACH and passable.issuperset(between) else None
    assigns = last.stem == "to" and any(
        token.stem in stems("set equal improve raise") for token in tokens[: cue.start]
    )
    compares = at(tokens, cue.start - 1).text in ("is", "be", "are") and last.stem in ("over", "within")
    if compares or (assigns and len(cue) == 1) or (between and last.stem == "for"):
        return None
    return len(between) if (_LINKS_AFTER_HINT | KNOBS.keys() | {"="}).issuperset(between) else None


def _qualifiers(tokens: Sequence[Token], index: int, slot: Slot, cue: frozenset[int]) -> int:
    """How many more words of a long field name stand by the value, as in "target drive amplitude"."""
    around = {at(tokens, place).stem for place in range(index - 4, index + 3) if place not in cue}
    return len(slot.parts & around) if len(slot.parts) > 1 else 0


def _stands_alone(tokens: Sequence[Token], index: int, slot: Slot, profile: Profile) -> bool:
    """Whether no word beside a value suggests that it is something else, as in "a 40 ns pulse"."""
    names = {word for name in profile.names for word in name}
    start, stop = index, index + 1
    while at(tokens, start - 1).text in ("of", "=", ":") or _is_noun(at(tokens, start - 1)):
        start -= 1
    while _is_noun(at(tokens, stop)):
        stop += 1
    nouns = {token.stem for token in tokens[start:stop] if _is_noun(token)}
    opener = at(tokens, start - 1)
    opens = opener.kind != "word" or opener.stem in _BEFORE_BARE_VALUE | {"the"}
    after = {token.stem for token in tokens[index + 1 : stop]}
    return (
        opens
        and after <= slot.words | stems(f"{profile.tool.name} experiment")
        and nouns <= slot.words | names | stems("run do experiment")
    )


def _is_noun(token: Token) -> bool:
    return token.kind == "word" and token.stem not in LITTLE


def _why_not(tokens: Sequence[Token], index: int, slots: list[Slot], profile: Profile) -> str:
    token = tokens[index]
    meant = [(score, slot.name, slot) for slot in slots for score, _ in _cues(tokens, index, slot, profile)]
    if meant and _value(token, slot := max(meant, key=lambda one: one[:2])[2]) is None:
        unit = slot.input.unit
        wanted = "a whole number" if slot.input.type is int else "a plain number"
        wanted = f"a unit such as {unit}" if has_dimension(unit) else wanted
        return f"Cannot place '{token.text}': {slot.name} needs {wanted}."
    fields = ", ".join(slot.name for slot in profile.slots) or "no arguments"
    return f"Cannot place '{token.text}'. It takes {fields}."
