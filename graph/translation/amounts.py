"""Gives each number of an instruction to a field, by its dimension and the words beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...tools.errors import InputError
from ...tools.quantities import convert, has_dimension
from ..plan import Reference
from .clauses import Role
from .cues import cues_for, qualifiers
from .english import CUES, GRAMMAR, LITTLE, stems
from .profile import NAMED, PART, STARTS, STOPS, Profile, Slot
from .tokens import Token, at

_RANGE_LINKS = {("to",), ("-",), ("..",), ("through",), ("until",), ("up", "to"), ("out", "to"), (":",)}
_BEFORE_BARE_VALUE = stems("with at of using use a an and , ( : ;")
_LINKS = stems("of = : by at")
_NOT_A_START = CUES["step"] | CUES["point"] | CUES["shot"]
_DIFFERENCES = stems("offset detuning shift span step")
_LEVELS = stems("transition level subspace manifold state")
"""Before these, "1-2" is no range."""
_CARRIER = 5e8
"""In Hz. From here up, a frequency that no word explains is no offset."""
_RANGE, _DIMENSION = 4.0, 0.5
"""Scores for being an end of a range, and for fitting a field by dimension alone."""
_WALL_CLOCK, _MINUTE = 1.0, 60.0
"""In seconds. From the first up, "for" or "every" gives a schedule. From the second up, any time does."""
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
        if profile.tool.acts_on != "nothing" and _is_schedule(tokens, index):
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


def _is_schedule(tokens: Sequence[Token], index: int) -> bool:
    token = tokens[index]
    try:
        seconds = convert(token.value, token.unit or "", "s")
    except InputError:
        return False
    before = {at(tokens, index - back).text.lower() for back in (1, 2)}
    return seconds >= (_WALL_CLOCK if before & GRAMMAR["scheduling"] else _MINUTE)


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
    before = [token.stem for token in tokens[max(index - 4, 0) : index] if token.stem not in _LINKS]
    enclosed = (link == ("and",) and "between" in before) or (link == (",",) and before[-1:] == ["["])
    if not (link in _RANGE_LINKS or enclosed) or _NOT_A_START.intersection(before[-1:]):
        return {}
    first, last = tokens[index], tokens[end]
    counted = at(tokens, end + 1)
    if counted.stem in _LEVELS:
        return {}
    counts = counted.text.endswith("s") and not (
        at(tokens, end + 2).is_amount or at(tokens, end + 2).text in ("=", ":")
    )
    labels = [(first, "".join(before[-1:])), (last, counted.stem if counts else "")]
    if any(_is_labelled(token, label, slot) for token, label in labels for slot in slots):
        return {}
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


def _is_labelled(token: Token, label: str, slot: Slot) -> bool:
    """Whether a value belongs to a field of its own, as the 0.1 does in "amplitude 0.1 up to 300 ns"."""
    is_cued = slot.cues.get((label,), 0) > PART
    return is_cued and not slot.parts & (STARTS | STOPS | {"span"}) and _value(token, slot) is not None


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
        Placement(slot, value, score + 0.3 * qualifiers(tokens, index, slot, cue), cue)
        for slot, value in fitting
        for score, cue in cues_for(tokens, index, slot, profile)
    ]
    plain = [pair for pair in fitting if not pair[0].parts & (STARTS | STOPS | {"step"})]
    if token.unit and len(plain) == 1 and roles[index] is Role.COMMAND:
        slot, value = plain[0]
        # In "readout at 99%" the share may as well be a result, the fidelity.
        could_be_result = token.unit == "%" and any(not out.unit for out in profile.tool.outputs.values())
        if _stands_alone(tokens, index, slot, profile) and not (could_be_result or _is_carrier(slot, value)):
            found.append(Placement(slot, value, _DIMENSION))
    return found


def _is_carrier(slot: Slot, value: float | Reference) -> bool:
    is_difference = bool(slot.parts & _DIFFERENCES) and slot.input.unit == "Hz"
    return is_difference and (isinstance(value, Reference) or abs(value) >= _CARRIER)


def _stands_alone(tokens: Sequence[Token], index: int, slot: Slot, profile: Profile) -> bool:
    """Whether no word beside a value suggests that it is something else, as in "a 40 ns pulse"."""
    names = {word for name in profile.names for word in name}
    start, stop = index, index + 1
    while at(tokens, start - 1).text in ("of", "=", ":") or _is_noun(at(tokens, start - 1)):
        start -= 1
    while _is_noun(at(tokens, stop)):
        stop += 1
    if at(tokens, stop).is_amount or at(tokens, stop).text == "=":
        stop = max(stop - 1, index + 1)  # That word labels the next value.
    nouns = {token.stem for token in tokens[start:stop] if _is_noun(token)}
    opener = at(tokens, start - 1)
    opens = opener.kind != "word" or opener.stem in _BEFORE_BARE_VALUE | {"the"}
    opens |= opener.stem == "to" and "set" in names  # "set the bias to 2 V"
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
    meant = [
        (score, slot.name, slot) for slot in slots for score, _ in cues_for(tokens, index, slot, profile)
    ]
    if meant and _value(token, slot := max(meant, key=lambda one: one[:2])[2]) is None:
        unit = slot.input.unit
        wanted = "a whole number" if slot.input.type is int else "a plain number"
        wanted = f"a unit such as {unit}" if has_dimension(unit) else wanted
        return f"Cannot place '{token.text}': {slot.name} needs {wanted}."
    fields = ", ".join(slot.name for slot in profile.slots) or "no arguments"
    return f"Cannot place '{token.text}'. It takes {fields}."
